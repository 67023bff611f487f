//! The grid as classes, with a margin, so that a move needs no test of bounds.

use super::class_set::{ClassSet, MOST_CLASSES};
use super::classes::{ANY_TILE, Classes, TILE_BYTES};
use super::guard::MARGIN;
use crate::input::{Grid, Tiles};
use crate::rules::{Cell, Offset};

// Tables hold for one stride. So that small grids can share them, theirs is rounded up.
const SHARED_STRIDE_STEP: usize = 32;
const WIDEST_SHARED_STRIDE: usize = 64;
const MOST_ROWS_WITH_SHARED_STRIDE: usize = 1000;

const LAST_CLASS: u8 = (MOST_CLASSES - 1) as u8;

/// A *spot* is a cell's number on the board.
#[derive(Default)]
pub(crate) struct Board {
    /// The spots in a row, with its margins.
    pub(crate) stride: usize,
    pub(crate) classes: Vec<u8>,
    /// If the edges wrap, the spot on the grid that each spot stands for. Otherwise it is empty.
    pub(crate) wrapped: Vec<u32>,
    rows: usize,
    cols: usize,
}

impl Board {
    fn stride_for(grid: &Grid) -> usize {
        let least = grid.cols + 2 * MARGIN;
        let is_small = least <= WIDEST_SHARED_STRIDE && grid.rows <= MOST_ROWS_WITH_SHARED_STRIDE;
        if is_small {
            least.next_multiple_of(SHARED_STRIDE_STEP)
        } else {
            least
        }
    }

    pub(crate) fn spots_for(grid: &Grid) -> usize {
        Self::stride_for(grid) * (grid.rows + 2 * MARGIN)
    }

    pub(crate) fn bytes_for(grid: &Grid, edges_wrap: bool) -> usize {
        let wrapped_bytes = if edges_wrap { size_of::<u32>() } else { 0 };
        Self::spots_for(grid) * (size_of::<u8>() + wrapped_bytes)
    }

    /// Fills the board from a grid. With no classes, only the numbering of spots is of use.
    pub(crate) fn lay(&mut self, grid: &Grid, classes: Option<&Classes>, edges_wrap: bool) {
        if (self.rows, self.cols) != (grid.rows, grid.cols) {
            self.resize(grid, edges_wrap);
        }
        let Some(classes) = classes else { return };
        // With the length fixed, the loop needs no test of bounds.
        let of_tile = &classes.of_tile[..TILE_BYTES];
        let lines = self.classes.chunks_mut(self.stride).skip(MARGIN);
        for (row, line) in lines.take(grid.rows).enumerate() {
            let line = &mut line[MARGIN..MARGIN + grid.cols];
            let Tiles::Narrow(tiles) = &grid.tiles else {
                line.fill(of_tile[usize::from(ANY_TILE)]);
                continue;
            };
            for (class, &tile) in line.iter_mut().zip(&tiles[row * grid.cols..]) {
                *class = of_tile[usize::from(tile)];
            }
        }
        for &(cell, class) in &classes.marks {
            let spot = self.spot(cell);
            self.classes[spot] = class;
        }
        if edges_wrap {
            self.fill_margin();
        }
    }

    fn resize(&mut self, grid: &Grid, edges_wrap: bool) {
        self.rows = grid.rows;
        self.cols = grid.cols;
        self.stride = Self::stride_for(grid);
        self.classes = vec![0; Self::spots_for(grid)];
        self.wrapped.clear();
        if edges_wrap {
            let cols: Vec<u32> = (0..self.stride)
                .map(|col| wrap_onto_grid(col, grid.cols) as u32)
                .collect();
            self.wrapped.reserve_exact(self.classes.len());
            for row in 0..grid.rows + 2 * MARGIN {
                let first = (wrap_onto_grid(row, grid.rows) * self.stride) as u32;
                self.wrapped.extend(cols.iter().map(|col| first + col));
            }
        }
    }

    /// Copies into the margin the classes from across each edge: first beside the rows, and then
    /// whole lines above and below.
    fn fill_margin(&mut self) {
        let stride = self.stride;
        let right = MARGIN + self.cols;
        let below = MARGIN + self.rows;
        for first in (MARGIN..below).map(|row| row * stride) {
            for spot in (0..MARGIN).flat_map(|col| [first + col, first + right + col]) {
                self.classes[spot] = self.classes[self.wrapped[spot] as usize];
            }
        }
        for first in (0..MARGIN).flat_map(|row| [row * stride, (below + row) * stride]) {
            let source = self.wrapped[first + MARGIN] as usize - MARGIN;
            self.classes.copy_within(source..source + stride, first);
        }
    }

    /// The spot of a cell that is numbered in reading order.
    #[inline]
    pub(crate) fn spot(&self, cell: usize) -> usize {
        // Dividing in 32 bits is quicker.
        let row = (cell as u32 / self.cols as u32) as usize;
        let col = (cell as u32 % self.cols as u32) as usize;
        (row + MARGIN) * self.stride + col + MARGIN
    }

    /// The cell at a spot of the grid.
    #[inline]
    pub(crate) fn cell(&self, spot: usize) -> usize {
        let row = (spot as u32 / self.stride as u32) as usize;
        let col = (spot as u32 % self.stride as u32) as usize;
        (row - MARGIN) * self.cols + col - MARGIN
    }

    /// The same, as a row and a column.
    #[inline]
    pub(crate) fn place(&self, spot: usize) -> Cell {
        let before_the_first = MARGIN as i32 - 1;
        Cell {
            row: (spot as u32 / self.stride as u32) as i32 - before_the_first,
            col: (spot as u32 % self.stride as u32) as i32 - before_the_first,
        }
    }

    /// The spots of the grid whose class is in a set, in reading order.
    pub(crate) fn spots_of(&self, classes: ClassSet) -> impl Iterator<Item = usize> {
        let is_wanted: [bool; MOST_CLASSES] =
            std::array::from_fn(|class| classes >> class & 1 != 0);
        let least = classes.trailing_zeros() as u8;
        let most = LAST_CLASS.wrapping_sub(classes.leading_zeros() as u8);
        let lines = (MARGIN..MARGIN + self.rows).map(|row| row * self.stride + MARGIN);
        // Wanted classes are rare, and this test of a line takes only a few vector instructions.
        let may_hold = move |&first: &usize| {
            let line = &self.classes[first..first + self.cols];
            line.iter().fold(false, |any, &class| {
                any | (least <= class) & (class <= most)
            })
        };
        let spots = lines
            .filter(may_hold)
            .flat_map(|first| first..first + self.cols);
        spots.filter(move |&spot| is_wanted[usize::from(self.classes[spot] & LAST_CLASS)])
    }

    /// What an offset adds to a spot.
    pub(crate) fn distance(&self, offset: Offset) -> isize {
        offset.row as isize * self.stride as isize + offset.col as isize
    }
}

/// The row or column of the board that one in the margin stands for, on a grid with so many.
fn wrap_onto_grid(line: usize, count: usize) -> usize {
    // Adding a multiple of the count keeps the difference from going below 0.
    (line + count * MARGIN - MARGIN) % count + MARGIN
}
