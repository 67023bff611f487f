//! The words that judges use.

use crate::judge::process::Ending;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    pub(super) fn of(ending: &Ending, is_right: bool) -> Self {
        match ending {
            Ending::Finished if is_right => Self::Accepted,
            Ending::Finished => Self::WrongAnswer,
            Ending::Crashed(_) => Self::RuntimeError,
            Ending::OutOfTime | Ending::Stalled => Self::TimeLimit,
            Ending::OutOfMemory => Self::MemoryLimit,
            Ending::Flooded => Self::OutputLimit,
        }
    }

    pub(crate) fn code(self) -> &'static str {
        self.words().0
    }

    pub(crate) fn name(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "Accepted"),
            Self::WrongAnswer => ("WA", "Wrong answer"),
            Self::TimeLimit => ("TLE", "Time limit exceeded"),
            Self::MemoryLimit => ("MLE", "Memory limit exceeded"),
            Self::RuntimeError => ("RE", "Runtime error"),
            Self::OutputLimit => ("OLE", "Output limit exceeded"),
            Self::CompileError => ("CE", "Compile error"),
        }
    }

    /// Which of these stops a runaway program first is a matter of chance.
    pub(super) fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }

    pub(super) fn is_like(self, other: Self) -> bool {
        self == other || self.is_limit() && other.is_limit()
    }
}
