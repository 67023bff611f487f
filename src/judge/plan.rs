//! What a judging is given.

use std::time::Duration;

use super::limits::Limits;
use super::runner::{Rebuilder, Runner};
use super::trusted::Trusted;
use crate::generate::{Purpose, Stage, Trial};
use crate::input::Case;
use crate::rules::Problem;
use crate::submission::Submission;

/// Which program is judged on which problem, and how it is run.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) submission: &'a Submission,
    pub(crate) limits: Limits,
    pub(crate) runner: &'a dyn Runner,
    /// `None` for a submission that is a command, and for a program that is itself a rebuild.
    pub(crate) rebuilder: Option<&'a dyn Rebuilder>,
    /// Where the right answers come from, if not from the rules.
    pub(crate) trusted: Option<Trusted<'a>>,
}

#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) seed: u64,
    /// About how long to look; `None` leaves it to the language. With zero, nothing is drawn.
    pub(crate) duration: Option<Duration>,
    /// Whether a failure is shrunk and diagnosed, or only confirmed.
    pub(crate) investigates: bool,
    /// Whether the same goes for a program that is too slow. It is no use if another interpreter
    /// will be tried.
    pub(crate) investigates_slowness: bool,
    /// Files that run even before the examples.
    pub(crate) first: Vec<Given>,
    /// Files that run after the examples.
    pub(crate) next: Vec<Given>,
    /// Files whose cases run after those, many to a process if they can.
    pub(crate) packed: Vec<Given>,
}

/// A legal file to run the program on.
#[derive(Clone)]
pub(crate) struct Given {
    pub(crate) group: Group,
    pub(crate) origin: Origin,
    pub(crate) cases: Vec<Case>,
}

/// The kinds of file, as the list of what was tried counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Own,
    Saved,
    Suite,
    Examples,
    SlowOnCPython,
    Drawn(Stage),
}

/// Where one file came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File(String),
    /// Counted from 1.
    Example(usize),
    Drawn(Purpose),
}

impl From<Trial> for Given {
    fn from(Trial { purpose, cases }: Trial) -> Self {
        Self {
            group: Group::Drawn(purpose.stage()),
            origin: Origin::Drawn(purpose),
            cases,
        }
    }
}

pub(super) fn cells(cases: &[Case]) -> usize {
    cases.iter().map(|case| case.grid.area()).sum()
}
