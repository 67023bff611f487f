//! All that was found out about one case.

use super::barriers::{Barrier, BarrierCause};
use super::cast::Cast;
use super::distances::Distances;
use super::goal::MissingValues;
use super::prospects::Odds;
use super::roles::Roles;
use super::story::Story;
use super::unknown::Unknown;
use crate::input::Case;
use crate::outcome::{Outcome, Region, Step};
use crate::rules::Problem;
use crate::search::Engine;

/// A cell is its number in reading order.
pub(crate) struct Explanation<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) case: &'a Case,
    /// From 1.
    pub(crate) number: usize,
    /// Without its route, which is in `route`.
    pub(crate) outcome: Outcome,
    pub(crate) engine: Engine,
    /// The judge's text, unless the search gave up.
    pub(crate) output: Option<String>,
    pub(crate) roles: Roles,
    pub(crate) cast: Cast,
    pub(crate) goals: Vec<usize>,
    pub(crate) route: Option<Story>,
    /// The cells that can be reached. Only where there is no route, or no goal.
    pub(crate) region: Option<Result<Region, Unknown>>,
    pub(crate) barriers: Vec<Barrier>,
    pub(crate) missing: Vec<MissingValues>,
    pub(crate) dead_end: Option<DeadEnd>,
    /// With hazards and no route: the way to the state that costs the most to reach.
    pub(crate) last_stand: Option<Story>,
    /// The cheapest way to a state from which the goal cannot be reached.
    /// It has no steps if every start is blocked.
    pub(crate) trap: Result<Option<Story>, Unknown>,
    /// What is left after that way, where that was worked out.
    pub(crate) aftermath: Option<Aftermath>,
    /// `None` where the agent has a choice, or no goal.
    pub(crate) odds: Result<Option<Odds>, Unknown>,
    /// Only if layers were asked for.
    pub(crate) distances: Option<Distances>,
}

impl Explanation<'_> {
    /// The region, if one was wanted and was worked out.
    pub(crate) fn known_region(&self) -> Option<&Region> {
        self.region.as_ref()?.as_ref().ok()
    }

    /// The cells at which the agent is stopped for want of a key.
    pub(crate) fn shut_doors(&self) -> impl Iterator<Item = usize> {
        self.barrier_cells(|cause| matches!(cause, BarrierCause::LacksKey { .. }))
    }

    /// The cells that a hazard takes before the agent can.
    pub(crate) fn lost_cells(&self) -> impl Iterator<Item = usize> {
        self.barrier_cells(|cause| matches!(cause, BarrierCause::Overtaken(_)))
    }

    fn barrier_cells(&self, test: fn(&BarrierCause) -> bool) -> impl Iterator<Item = usize> {
        self.barriers
            .iter()
            .filter(move |barrier| test(&barrier.cause))
            .flat_map(|barrier| barrier.cells.iter().copied())
    }

    /// The step whose moment a picture of the region shows: the last stand, or else the start.
    pub(crate) fn still(&self) -> Option<&Step> {
        match (&self.last_stand, &self.trap) {
            (Some(story), _) => story.route.steps.last(),
            (None, Ok(Some(story))) => story.route.steps.first(),
            _ => None,
        }
    }

    /// The rows of one floor, if the grid has several.
    pub(crate) fn floor_height(&self) -> Option<usize> {
        let height = self.case.layer_height(&self.problem.layout);
        (height < self.case.rows()).then_some(height)
    }
}

/// Why the goal cannot be reached from a trap.
pub(crate) struct Aftermath {
    /// For each cell, whether it can still be reached.
    pub(crate) is_reached: Vec<bool>,
    pub(crate) barriers: Vec<Barrier>,
    pub(crate) missing: Vec<MissingValues>,
}

/// Where a run with no choices ends up if it cannot reach the goal: a set of states that it
/// never leaves.
pub(crate) struct DeadEnd {
    /// To the first state of the set.
    pub(crate) approach: Story,
    /// The shortest way from that state back to itself, unless every action is blocked there.
    pub(crate) lap: Option<Story>,
    /// The size of the set.
    pub(crate) states: usize,
    /// How many other dead ends can be reached.
    pub(crate) others: usize,
}

impl DeadEnd {
    /// Whether chance has no say in where the run ends up, nor in what it does there.
    pub(crate) fn is_the_whole_run(&self) -> bool {
        self.others == 0
            && self
                .lap
                .as_ref()
                .is_none_or(|lap| lap.actions() == self.states)
    }
}
