//! The shape of a case's grid, and where moves on it end.

use std::ops::Range;

use super::values::{Numbers, cell_at, col_of, offset_of, pack, row_of};
use crate::bits::Bitmap;
use crate::input::Case;
use crate::rules::Problem;

/// Cells and moves are packed words. An *index* is a cell's number in reading order.
#[derive(Clone, Copy)]
pub(super) struct Terrain {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// The rows of one layer, if layers are apart.
    height: Option<i64>,
    wraps: bool,
}

impl Terrain {
    pub(super) fn of(problem: &Problem, case: &Case) -> Self {
        let height = problem
            .has_layers_apart()
            .then(|| case.layer_height(&problem.layout) as i64);
        Self {
            rows: case.rows(),
            cols: case.cols(),
            height,
            wraps: problem.edges_wrap,
        }
    }

    pub(super) fn area(self) -> usize {
        self.rows * self.cols
    }

    #[inline]
    pub(super) fn index(self, cell: i64) -> Option<usize> {
        // A coordinate below 1 wraps around to a huge number.
        let row = (row_of(cell) - 1) as usize;
        let col = (col_of(cell) - 1) as usize;
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    /// What a board holds at a cell, which may be off the grid.
    #[inline]
    pub(super) fn read(self, board: &Numbers, cell: i64, outside: i64) -> i64 {
        self.index(cell).map_or(outside, |index| board.get(index))
    }

    #[inline]
    pub(super) fn cell(self, index: usize) -> i64 {
        cell_at(index, self.cols)
    }

    /// The cells of some rows, which are counted from 0.
    pub(super) fn cells_of(self, rows: Range<usize>) -> impl Iterator<Item = i64> {
        rows.flat_map(move |row| (1..=self.cols as i64).map(move |col| pack(row as i64 + 1, col)))
    }

    /// Where a move of `near` or of a sweep ends.
    #[inline]
    pub(super) fn landing(self, cell: i64, step: i64) -> Option<i64> {
        if self.is_plain() {
            return self.index(cell + step).map(|_| cell + step);
        }
        self.general_landing(cell, step, self.wraps)
    }

    /// `cell + step`, where layers are apart.
    pub(super) fn shifted(self, cell: i64, step: i64) -> i64 {
        self.general_landing(cell, step, false)
            .unwrap_or(pack(0, 0))
    }

    /// The general form of a move, which knows of layers and of edges that wrap.
    fn general_landing(self, cell: i64, step: i64, wraps: bool) -> Option<i64> {
        if self.height.is_some() {
            self.index(cell)?;
        }
        let row = self.row_after(row_of(cell) - 1, step, wraps)?;
        let col = within(col_of(cell) - 1 + col_of(step), self.cols as i64, wraps)?;
        Some(pack(row + 1, col + 1))
    }

    /// The row in which a move from a row ends. Both are counted from 0.
    fn row_after(self, row: i64, step: i64, wraps: bool) -> Option<i64> {
        let Some(height) = self.height else {
            return within(row + row_of(step), self.rows as i64, wraps);
        };
        let (layers, rows) = offset_of(step).layers_and_rows();
        let layer = within(
            row / height + i64::from(layers),
            self.rows as i64 / height,
            false,
        )?;
        Some(layer * height + within(row % height + i64::from(rows), height, wraps)?)
    }

    /// The same move as rows and columns of the whole grid, for as long as it stays on it.
    pub(super) fn flattened(self, step: i64) -> i64 {
        let Some(height) = self.height else {
            return step;
        };
        let (layers, rows) = offset_of(step).layers_and_rows();
        pack(i64::from(layers) * height + i64::from(rows), col_of(step))
    }

    /// How much a move adds to an index, for as long as it stays on the grid.
    pub(super) fn stride(self, step: i64) -> isize {
        let step = self.flattened(step);
        (row_of(step) * self.cols as i64 + col_of(step)) as isize
    }

    /// Whether a move is a fixed step on the whole grid, until it leaves it.
    pub(super) fn is_plain(self) -> bool {
        self.height.is_none() && !self.wraps
    }

    /// For each cell of some rows, whether a move from it stays on the grid. The edges must not wrap.
    pub(super) fn staying_on_grid(self, rows: Range<usize>, step: i64) -> Bitmap {
        let sideways = col_of(step);
        let length = self.cols.saturating_sub(sideways.unsigned_abs() as usize);
        let mut staying = Bitmap::filled(rows.len() * self.cols, false);
        for (number, row) in rows.enumerate() {
            if self.row_after(row as i64, step, false).is_some() {
                let first = number * self.cols + (-sideways).max(0) as usize;
                staying.insert_range(first..first + length);
            }
        }
        staying
    }
}

/// A coordinate on a side of this length, counted from 0. `None` if it is off a side that does
/// not wrap.
fn within(place: i64, side: i64, wraps: bool) -> Option<i64> {
    if wraps {
        Some(place.rem_euclid(side))
    } else {
        (0..side).contains(&place).then_some(place)
    }
}
