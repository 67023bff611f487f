//! The names of the engines.

use std::fmt;
use std::str::FromStr;

use crate::rules::Diagnostic;

/// A way to search. All give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The compiled search that takes every problem.
    General,
    /// The interpreter that defines what rules mean. It is slow.
    Reference,
}

impl Engine {
    /// Every engine, in the order in which the planner tries them.
    pub const ALL: &[Self] = &[Self::General, Self::Reference];

    /// The name that `--engine` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::General => "general",
            Self::Reference => "reference",
        }
    }

    /// Whether it may decline a problem or a case.
    pub fn is_specialised(self) -> bool {
        !matches!(self, Self::General | Self::Reference)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Engine {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        Self::ALL.iter().copied().find(|engine| engine.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|engine| engine.name()).collect();
            let error = Diagnostic::error(format!("there is no engine `{name}`"));
            error.note(format!("the engines are {}", names.join(", "))).suggesting(name, names)
        })
    }
}
