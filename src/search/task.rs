//! What an engine is given.

use crate::model::{Automaton, Board, Edge, Graph, MARGIN};
use crate::outcome::{Fault, GaveUp, Meter, Outcome, Stop};

/// One case, loaded.
pub(super) struct Task<'a> {
    pub(super) graph: Graph<'a>,
    pub(super) starts: &'a [Edge],
    /// It is left from the last case until it is laid.
    pub(super) board: &'a mut Board,
    pub(super) wishes: Wishes,
}

/// What is wanted beyond a yes or a no, and how many threads may work on it.
#[derive(Clone, Copy)]
pub(super) struct Wishes {
    pub(super) cost: bool,
    pub(super) route: bool,
    pub(super) threads: usize,
}

/// Why a specialised engine has no outcome.
pub(super) enum Refusal {
    Declined(&'static str),
    Stopped(Stop),
}

impl From<&'static str> for Refusal {
    fn from(reason: &'static str) -> Self {
        Self::Declined(reason)
    }
}

impl From<GaveUp> for Refusal {
    fn from(gave_up: GaveUp) -> Self {
        Self::Stopped(gave_up.into())
    }
}

impl From<Box<Fault>> for Refusal {
    fn from(fault: Box<Fault>) -> Self {
        Self::Stopped(fault.into())
    }
}

/// The outcome of a search that finds the least cost, if there is one, and no route.
pub(super) fn outcome_of(cost: Option<i64>) -> Outcome {
    cost.map_or(Outcome::NoRoute, |cost| Outcome::Reached { cost: Some(cost), route: None })
}

impl Task<'_> {
    /// The cell and the automaton's mode of each start.
    pub(super) fn starts_in(&self, automaton: &Automaton) -> impl Iterator<Item = (usize, usize)> {
        self.starts.iter().filter_map(|start| Some((start.to.cell as usize, automaton.index(start.to.mode)?)))
    }

    /// The cost of every start. It leaves room for any route of an automaton.
    pub(super) fn start_cost(&self) -> Result<i64, &'static str> {
        match self.starts.first().map_or(0, |start| start.cost) {
            cost if cost > 1 << 60 => Err("the start's cost is very large"),
            cost if self.starts.iter().any(|start| start.cost != cost) => Err("starts differ in cost"),
            cost => Ok(cost),
        }
    }

    pub(super) fn check_edges_block(&self) -> Result<(), &'static str> {
        if self.graph.problem().edges_wrap { Err("the edges wrap") } else { Ok(()) }
    }

    /// Gives the bytes that the board takes.
    pub(super) fn lay_board(&mut self, meter: &mut Meter) -> Result<usize, GaveUp> {
        let (grid, edges_wrap) = (self.graph.grid(), self.graph.problem().edges_wrap);
        let bytes = Board::bytes_for(grid, edges_wrap);
        meter.hold(bytes)?;
        self.board.lay(grid, self.graph.classes(), edges_wrap);
        Ok(bytes)
    }
}

/// Declines if an engine's fixed memory would not leave room to search; a leaner engine may still fit.
pub(super) fn check_room(bytes: usize, meter: &Meter) -> Result<(), &'static str> {
    if bytes > meter.room() / 4 * 3 { Err("its arrays would not fit in memory") } else { Ok(()) }
}

/// Declines if an action could leave the board's margin.
pub(super) fn check_moves_are_short(automaton: &Automaton) -> Result<(), &'static str> {
    let is_short = automaton.transitions.iter().all(|transition| transition.offset.reach() <= MARGIN);
    if is_short { Ok(()) } else { Err("an action moves more than three cells") }
}
