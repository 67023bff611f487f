//! What an engine is given.

use super::decline::DeclineReason;
use crate::model::{Automaton, Board, Edge, Graph};
use crate::outcome::{GaveUp, Meter};

/// With fewer states than this, the general engine is done before another has prepared.
///
/// No workload of `benches/speed` measures it: the only one with small cases goes to `flood`.
const FEW_STATES: u64 = 1 << 15;

/// Up to this, the cost of any route of an automaton can be added without overflow.
pub(super) const HIGHEST_START_COST: i64 = 1 << 60;

/// A hash table that grows holds its old array and one twice as large at the same time.
pub(super) const GROWING_TABLE_FACTOR: usize = 3;

/// One case, loaded.
pub(super) struct Task<'a> {
    pub(super) graph: Graph<'a>,
    pub(super) starts: &'a [Edge],
    /// It holds an earlier case until [`Task::lay_board`] is called.
    pub(super) board: &'a mut Board,
    pub(super) wishes: Wishes,
    /// The engine was asked for by name, so it takes even a case that another would solve sooner.
    pub(super) is_forced: bool,
    /// The cells times the modes.
    pub(super) possible_states: u64,
    /// The same, summed over this case and the earlier ones that share its automaton.
    pub(super) possible_states_so_far: u64,
}

/// What is wanted beyond a yes or a no, and how many threads may work on it.
#[derive(Clone, Copy)]
pub(super) struct Wishes {
    pub(super) cost: bool,
    pub(super) route: bool,
    pub(super) threads: usize,
}

/// A state as the engines that work on an automaton see it.
#[derive(Clone, Copy)]
pub(super) struct BoardState {
    pub(super) spot: usize,
    /// In the automaton's numbering.
    pub(super) mode: usize,
}

impl Task<'_> {
    pub(super) fn check_no_route_is_wanted(&self) -> Result<(), DeclineReason> {
        DeclineReason::RouteWanted.when(self.wishes.route)
    }

    pub(super) fn check_no_cost_is_wanted(&self) -> Result<(), DeclineReason> {
        DeclineReason::CostWanted.when(self.wishes.cost)
    }

    pub(super) fn check_has_goal(&self) -> Result<(), DeclineReason> {
        DeclineReason::NoGoal.when(self.graph.problem().goal.is_none())
    }

    pub(super) fn check_is_large(&self) -> Result<(), DeclineReason> {
        DeclineReason::SmallCase.when(!self.is_forced && self.possible_states < FEW_STATES)
    }

    pub(super) fn check_edges_do_not_wrap(&self) -> Result<(), DeclineReason> {
        DeclineReason::EdgesWrap.when(self.graph.problem().edges_wrap)
    }

    /// The cost that all starts share.
    pub(super) fn start_cost(&self) -> Result<i64, DeclineReason> {
        let cost = self.starts.first().map_or(0, |start| start.cost);
        DeclineReason::StartCostTooLarge.when(cost > HIGHEST_START_COST)?;
        DeclineReason::StartCostsDiffer.when(self.starts.iter().any(|start| start.cost != cost))?;
        Ok(cost)
    }

    /// The cell and the automaton's mode of each start.
    pub(super) fn starts_in(&self, automaton: &Automaton) -> impl Iterator<Item = (usize, usize)> {
        self.starts
            .iter()
            .filter_map(|start| Some((start.to.cell as usize, automaton.index(start.to.mode)?)))
    }

    /// The starts, once the board is laid.
    pub(super) fn starts_on_board(
        &self,
        automaton: &Automaton,
    ) -> impl Iterator<Item = BoardState> {
        self.starts_in(automaton).map(|(cell, mode)| BoardState {
            spot: self.board.spot(cell),
            mode,
        })
    }

    /// Fills the board with this case's classes, and gives the bytes that it takes.
    pub(super) fn lay_board(&mut self, meter: &mut Meter) -> Result<usize, GaveUp> {
        let grid = self.graph.grid();
        let edges_wrap = self.graph.problem().edges_wrap;
        let bytes = Board::bytes_for(grid, edges_wrap);
        meter.hold(bytes)?;
        self.board.lay(grid, self.graph.classes(), edges_wrap);
        Ok(bytes)
    }
}
