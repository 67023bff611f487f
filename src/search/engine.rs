//! The names of the engines.

use std::fmt;
use std::str::FromStr;

use crate::text::{Diagnostic, message};

/// A way to search. All give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// For a yes or no: all the modes of a cell at once, from the goal.
    Flood,
    /// For what can be reached with sets that only help: it drops a state once a fuller one has
    /// been there.
    Supersets,
    /// For modes that change on few cells, such as keys: A* with a bound from floods.
    Guided,
    /// For one set of things to collect, however many: A* on a graph of the keys, doors and exits.
    Landmarks,
    /// For actions of equal cost: 64 cells at once, from both ends.
    Blocks,
    /// For cells with a price: buckets, leaving out modes that an earlier one makes needless.
    Dominance,
    /// The compiled form that takes every problem, and the only one that takes a formula or a run.
    General,
    /// The interpreter that defines what rules mean. It is slow.
    Reference,
}

impl Engine {
    /// Every engine, in the order in which the planner tries them.
    pub const ALL: &[Self] = &[
        Self::Flood,
        Self::Supersets,
        Self::Guided,
        Self::Landmarks,
        Self::Blocks,
        Self::Dominance,
        Self::General,
        Self::Reference,
    ];

    /// The name that `--engine` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flood => "flood",
            Self::Supersets => "supersets",
            Self::Guided => "guided",
            Self::Landmarks => "landmarks",
            Self::Blocks => "blocks",
            Self::Dominance => "dominance",
            Self::General => "general",
            Self::Reference => "reference",
        }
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
        Self::ALL
            .iter()
            .copied()
            .find(|engine| engine.name() == name)
            .ok_or_else(|| {
                let names: Vec<&str> = Self::ALL.iter().map(|engine| engine.name()).collect();
                let list = names.join(", ");
                Diagnostic::error(message!(
                    "there is no engine `{name}`",
                    "`{name}` 엔진은 없습니다"
                ))
                .note(message!("the engines are {list}", "엔진 목록: {list}"))
                .suggesting(name, names)
            })
    }
}
