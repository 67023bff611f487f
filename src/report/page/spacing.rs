//! The page leaves a blank row between two floors, and counts its cells too.

use super::packing::pack;
use crate::analysis::Explanation;

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    cols: usize,
    floor_area: usize,
}

impl Spacing {
    pub(super) fn of(explanation: &Explanation) -> Self {
        let grid = &explanation.case.grid;
        Self {
            cols: grid.cols,
            floor_area: explanation.floor_height().unwrap_or(grid.rows) * grid.cols,
        }
    }

    /// The number that a cell of the grid has on the page.
    pub(super) fn place(self, cell: usize) -> usize {
        cell + cell / self.floor_area * self.cols
    }

    pub(super) fn places(self, cells: impl IntoIterator<Item = usize>) -> Vec<usize> {
        cells.into_iter().map(|cell| self.place(cell)).collect()
    }

    /// A number for some cells, in reading order, as one text.
    pub(super) fn pack(self, numbers: impl Iterator<Item = (usize, i64)>) -> String {
        pack(numbers.map(|(cell, number)| (self.place(cell), number)))
    }
}
