//! What a judging is asked to try.

use std::time::Duration;

use crate::input::Case;

pub(crate) struct Plan {
    pub(crate) seed: u64,
    /// About how long to look for a failure; `None` leaves it to the language. With zero, nothing is drawn.
    pub(crate) duration: Option<Duration>,
    /// Whether a failure is shrunk and put to mistaken solvers, or only confirmed.
    pub(crate) investigates: bool,
    /// Files that run even before the examples.
    pub(crate) first: Vec<Given>,
    /// Files that run after the examples.
    pub(crate) next: Vec<Given>,
}

/// A legal file that was not drawn.
#[derive(Clone)]
pub(crate) struct Given {
    /// What such files are called in the list of what was tried.
    pub(crate) group: &'static str,
    /// What this one is called, such as "example 2".
    pub(crate) origin: String,
    pub(crate) cases: Vec<Case>,
}
