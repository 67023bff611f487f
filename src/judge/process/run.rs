//! What a process did.

use std::time::Duration;

#[derive(Clone, Debug)]
pub(in crate::judge) struct Run {
    pub(in crate::judge) ending: Ending,
    pub(in crate::judge) output: String,
    /// The start and the end of standard error.
    pub(in crate::judge) errors: String,
    /// The lesser of processor time and elapsed time: a busy machine inflates the one, helper threads the other.
    pub(in crate::judge) time: Duration,
    /// The most bytes that were seen resident.
    pub(in crate::judge) memory: u64,
    /// Whether it moved on in the standard input that it was given. Opening `/dev/stdin` anew does not count.
    pub(in crate::judge) has_read: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::judge) enum Ending {
    Finished,
    /// How, in words that follow "the program".
    Crashed(String),
    OutOfTime,
    /// It neither ended nor used the processor.
    Stalled,
    OutOfMemory,
    Flooded,
}

/// What a process and its children have used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) processor: Duration,
    pub(super) memory: u64,
}

impl Usage {
    pub(super) fn max(self, other: Self) -> Self {
        Self { processor: self.processor.max(other.processor), memory: self.memory.max(other.memory) }
    }
}
