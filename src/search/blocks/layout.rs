//! The grid in blocks of 8 by 8 cells, with a ring of spare blocks around it. A block's bits run down its columns.

use super::front::Patch;
use crate::input::Grid;
use crate::rules::Offset;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    cols: usize,
    pub(super) across: usize,
    down: usize,
}

/// The cells of a block that an offset takes into one other block.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) cells: u64,
    pub(super) rotation: u32,
    /// How many blocks further on they land.
    pub(super) distance: isize,
}

impl Layout {
    pub(super) fn of(grid: &Grid) -> Self {
        Self { cols: grid.cols, across: grid.cols.div_ceil(8) + 2, down: grid.rows.div_ceil(8) + 2 }
    }

    pub(super) fn blocks(self) -> usize {
        self.across * self.down
    }

    /// So many zeros for each block, written out now. Memory that is merely promised to be zero faults once when it is
    /// read and again when it is written, and the second fault stops the other thread too.
    pub(super) fn zeroed<T: Clone + Default>(self, each: usize) -> Vec<T> {
        let mut zeros = std::hint::black_box(Vec::with_capacity(each * self.blocks()));
        zeros.resize(each * self.blocks(), T::default());
        zeros
    }

    /// A patch of one cell, which is numbered in reading order.
    pub(super) fn patch(self, cell: usize, mode: usize) -> Patch {
        let (row, col) = (cell / self.cols, cell % self.cols);
        let block = (row / 8 + 1) * self.across + col / 8 + 1;
        Patch { block: block as u32, mode: mode as u32, cells: 1 << (col % 8 * 8 + row % 8) }
    }

    /// The up to four parts into which an offset splits a block.
    pub(super) fn parts(self, offset: Offset) -> Result<Vec<Part>, &'static str> {
        check_reach(offset)?;
        let mut parts: Vec<Part> = Vec::new();
        for bit in 0..64 {
            let (row, col) = (bit % 8 + offset.row, bit / 8 + offset.col);
            let distance = row.div_euclid(8) as isize * self.across as isize + col.div_euclid(8) as isize;
            let rotation = (col.rem_euclid(8) * 8 + row.rem_euclid(8) - bit).rem_euclid(64) as u32;
            match parts.iter_mut().find(|part| part.distance == distance) {
                Some(part) => part.cells |= 1 << bit,
                None => parts.push(Part { cells: 1 << bit, rotation, distance }),
            }
        }
        Ok(parts)
    }
}

/// Declines an offset that goes beyond the neighbouring blocks.
pub(super) fn check_reach(offset: Offset) -> Result<(), &'static str> {
    if offset.reach() > 8 { Err("an action reaches further than eight cells") } else { Ok(()) }
}
