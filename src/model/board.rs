//! The grid as classes, with a margin, so that a move needs no test of bounds.

use super::{ClassSet, Classes};
use crate::input::{Grid, Tiles};
use crate::rules::Offset;

/// How far beyond a cell of the grid it is safe to read.
pub(crate) const MARGIN: usize = 3;

/// A *spot* is a cell's number on the board.
#[derive(Default)]
pub(crate) struct Board {
    pub(crate) stride: usize,
    pub(crate) classes: Vec<u8>,
    /// If the edges wrap, the spot on the grid that each spot stands for. Otherwise it is empty.
    pub(crate) wrapped: Vec<u32>,
    rows: usize,
    cols: usize,
}

impl Board {
    /// Small grids share a stride, so that they can share tables.
    fn stride_for(grid: &Grid) -> usize {
        let least = grid.cols + 2 * MARGIN;
        if least <= 64 && grid.rows <= 1000 { least.next_multiple_of(32) } else { least }
    }

    pub(crate) fn spots_for(grid: &Grid) -> usize {
        Self::stride_for(grid) * (grid.rows + 2 * MARGIN)
    }

    pub(crate) fn bytes_for(grid: &Grid, edges_wrap: bool) -> usize {
        Self::spots_for(grid) * if edges_wrap { 5 } else { 1 }
    }

    /// With no classes, only the numbering of spots is of use.
    pub(crate) fn lay(&mut self, grid: &Grid, classes: Option<&Classes>, edges_wrap: bool) {
        if (self.rows, self.cols) != (grid.rows, grid.cols) {
            (self.rows, self.cols, self.stride) = (grid.rows, grid.cols, Self::stride_for(grid));
            self.classes = vec![0; Self::spots_for(grid)];
            self.wrapped.clear();
            if edges_wrap {
                let back = |place: usize, side: usize| (place + side * MARGIN - MARGIN) % side + MARGIN;
                let cols: Vec<u32> = (0..self.stride).map(|col| back(col, grid.cols) as u32).collect();
                self.wrapped.reserve_exact(self.classes.len());
                for row in 0..grid.rows + 2 * MARGIN {
                    let first = (back(row, grid.rows) * self.stride) as u32;
                    self.wrapped.extend(cols.iter().map(|col| first + col));
                }
            }
        }
        let (Some(classes), Tiles::Narrow(tiles)) = (classes, &grid.tiles) else { return };
        let of_tile = &classes.of_tile[..256];
        for (line, tiles) in self.classes.chunks_mut(self.stride).skip(MARGIN).zip(tiles.chunks(grid.cols)) {
            line[MARGIN..].iter_mut().zip(tiles).for_each(|(class, &tile)| *class = of_tile[usize::from(tile)]);
        }
        for &(cell, class) in &classes.marks {
            let spot = self.spot(cell);
            self.classes[spot] = class;
        }
        if edges_wrap {
            self.fill_margin();
        }
    }

    fn fill_margin(&mut self) {
        let (stride, end) = (self.stride, self.cols + MARGIN);
        for first in (MARGIN..MARGIN + self.rows).map(|row| row * stride) {
            for spot in (0..MARGIN).flat_map(|col| [first + col, first + end + col]) {
                self.classes[spot] = self.classes[self.wrapped[spot] as usize];
            }
        }
        for first in (0..MARGIN).flat_map(|row| [row * stride, (MARGIN + self.rows + row) * stride]) {
            let source = self.wrapped[first + MARGIN] as usize - MARGIN;
            self.classes.copy_within(source..source + stride, first);
        }
    }

    /// The spot of a cell that is numbered in reading order.
    #[inline]
    pub(crate) fn spot(&self, cell: usize) -> usize {
        let (cell, cols) = (cell as u32, self.cols as u32);
        (cell / cols + MARGIN as u32) as usize * self.stride + (cell % cols) as usize + MARGIN
    }

    #[inline]
    pub(crate) fn cell(&self, spot: usize) -> usize {
        let (spot, stride) = (spot as u32, self.stride as u32);
        ((spot / stride) as usize - MARGIN) * self.cols + (spot % stride) as usize - MARGIN
    }

    /// The spots of the grid whose class is in a set, in reading order.
    pub(crate) fn spots_of(&self, classes: ClassSet) -> impl Iterator<Item = usize> {
        let is_wanted: [bool; 128] = std::array::from_fn(|class| classes >> class & 1 != 0);
        let (least, most) = (classes.trailing_zeros() as u8, 127_u8.wrapping_sub(classes.leading_zeros() as u8));
        let lines = (MARGIN..MARGIN + self.rows).map(|row| row * self.stride + MARGIN);
        // Wanted classes are rare, and this test of a whole line takes only a few vector instructions.
        let may_hold = move |&first: &usize| {
            self.classes[first..first + self.cols]
                .iter()
                .fold(false, |any, &class| any | (least <= class) & (class <= most))
        };
        let spots = lines.filter(may_hold).flat_map(|first| first..first + self.cols);
        spots.filter(move |&spot| is_wanted[usize::from(self.classes[spot] & 127)])
    }

    pub(crate) fn distance(&self, offset: Offset) -> isize {
        offset.row as isize * self.stride as isize + offset.col as isize
    }
}
