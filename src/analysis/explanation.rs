//! All that was found out about one case.

use super::{Barrier, Cause, Chance, Distances, Gap, Roles, Story};
use crate::input::Case;
use crate::outcome::{Limit, Outcome, Region};
use crate::rules::Problem;
use crate::search::Engine;

/// A cell is its number in reading order.
pub(crate) struct Explanation<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) case: &'a Case,
    /// From 1.
    pub(crate) number: usize,
    /// Its route has moved to `route`.
    pub(crate) outcome: Outcome,
    pub(crate) engine: Engine,
    /// The judge's text, unless the search gave up.
    pub(crate) output: Option<String>,
    pub(crate) roles: Roles,
    pub(crate) goals: Vec<usize>,
    pub(crate) route: Option<Story>,
    /// Where there is no route, or no goal.
    pub(crate) region: Option<Result<Region, Unknown>>,
    pub(crate) barriers: Vec<Barrier>,
    pub(crate) gaps: Vec<Gap>,
    pub(crate) doom: Option<Doom>,
    /// The cheapest way to a state from which the goal cannot be reached. It has no steps if every start is blocked.
    pub(crate) trap: Result<Option<Story>, Unknown>,
    /// `None` where the agent has a choice, or no goal.
    pub(crate) odds: Result<Option<Odds>, Unknown>,
    /// Only if layers were asked for.
    pub(crate) distances: Option<Distances>,
}

/// Why something was not worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unknown {
    /// It depends on the time of arrival.
    Deadline,
    /// It takes more than the usual effort.
    Effort,
    Limit(Limit),
    /// A rule cannot be carried out in some state that the best route does not need.
    Fault(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Odds {
    pub(crate) ending: Ending,
    pub(crate) probability: Chance,
}

/// Whether a run with no choices reaches the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Always,
    AlmostSurely,
    Maybe,
    Never,
}

/// Where a run with no choices ends up, if it cannot reach the goal.
pub(crate) struct Doom {
    /// To the first state of a set that is never left.
    pub(crate) approach: Story,
    /// The shortest way from that state back to itself, unless every action is blocked there.
    pub(crate) lap: Option<Story>,
    /// The size of the set, and how many other such sets can be reached.
    pub(crate) states: usize,
    pub(crate) others: usize,
}

impl Doom {
    /// Whether chance has no say in where the run ends up, nor in what it does there.
    pub(crate) fn is_the_whole_run(&self) -> bool {
        self.others == 0 && self.lap.as_ref().is_none_or(|lap| lap.actions() == self.states)
    }
}

impl Explanation<'_> {
    /// The cells at which the agent is stopped for want of something.
    pub(crate) fn shut_doors(&self) -> impl Iterator<Item = usize> {
        let doors = self.barriers.iter().filter(|barrier| matches!(barrier.cause, Cause::Lacks { .. }));
        doors.flat_map(|barrier| barrier.cells.iter().copied())
    }
}
