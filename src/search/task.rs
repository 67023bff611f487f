//! What an engine is given.

use crate::model::{Board, Edge, Graph};
use crate::outcome::{GaveUp, Meter};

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

impl Task<'_> {
    /// Gives the bytes that the board takes.
    pub(super) fn lay_board(&mut self, meter: &mut Meter) -> Result<usize, GaveUp> {
        let (grid, edges_wrap) = (self.graph.grid(), self.graph.problem().edges_wrap);
        let bytes = Board::bytes_for(grid, edges_wrap);
        meter.hold(bytes)?;
        self.board.lay(grid, self.graph.classes(), edges_wrap);
        Ok(bytes)
    }
}
