//! The grid in blocks of 8 by 8 cells, with a ring of spare blocks around it.
//!
//! A block's bits run down its columns: the cell in row `r` and column `c` is bit `8 * c + r`.

use std::array;

use crate::bits::{Bitmap, ones_of};
use crate::input::Grid;
use crate::rules::{Cell, Offset};
use crate::search::decline::DeclineReason;

/// The cells along one side of a block.
pub(super) const SIDE: usize = 8;

/// How a grid is cut into blocks, which are numbered in reading order.
#[derive(Clone, Copy)]
pub(super) struct BlockGrid {
    /// In cells.
    cols: usize,
    /// In blocks, the spare ones included.
    pub(super) across: usize,
    down: usize,
}

/// Where the word of each block and *layer* stands in one array. A layer is a mode or a plane.
#[derive(Clone, Copy)]
pub(super) struct Interleaving {
    pub(super) per_block: usize,
    per_layer: usize,
}

impl Interleaving {
    #[inline(always)]
    pub(super) fn index(self, block: usize, layer: usize) -> usize {
        block * self.per_block + layer * self.per_layer
    }
}

/// Some cells of a block, in one mode.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) block: u32,
    pub(super) mode: u32,
    pub(super) cells: u64,
}

/// The cells of a block that an offset takes into one other block.
#[derive(Clone, Copy)]
pub(super) struct BlockPart {
    pub(super) cells: u64,
    /// Rotating them left by this gives their bits in that block.
    pub(super) rotation: u32,
    /// How many blocks further on they land.
    pub(super) distance: isize,
}

impl BlockGrid {
    pub(super) fn of(grid: &Grid) -> Self {
        Self {
            cols: grid.cols,
            across: grid.cols.div_ceil(SIDE) + 2,
            down: grid.rows.div_ceil(SIDE) + 2,
        }
    }

    pub(super) fn blocks(self) -> usize {
        self.across * self.down
    }

    /// The blocks in a *band*, which is a row of blocks without the spare ones.
    pub(super) fn band_width(self) -> usize {
        self.across - 2
    }

    /// The first block of each band.
    pub(super) fn bands(self) -> impl Iterator<Item = usize> {
        (1..self.down - 1).map(move |band| band * self.across + 1)
    }

    /// A few layers of a block share its cache lines. Of many, a level uses only some, so then
    /// each layer is kept together.
    pub(super) fn interleaving(self, layers: usize) -> Interleaving {
        const FEW_LAYERS: usize = 32;
        let (per_block, per_layer) = match layers {
            ..=FEW_LAYERS => (layers, 1),
            _ => (1, self.blocks()),
        };
        Interleaving {
            per_block,
            per_layer,
        }
    }

    /// The cells of a patch, each with its bit.
    #[inline]
    pub(super) fn cells(self, patch: Patch) -> impl Iterator<Item = (usize, Cell)> {
        let top = (patch.block / self.across as u32 - 1) as usize * SIDE;
        let left = (patch.block % self.across as u32 - 1) as usize * SIDE;
        ones_of(patch.cells).map(move |bit| {
            let (row, col) = (top + bit % SIDE + 1, left + bit / SIDE + 1);
            (
                bit,
                Cell {
                    row: row as i32,
                    col: col as i32,
                },
            )
        })
    }

    /// The cells of a bitmap of the grid that lie in a band, which is counted from 0.
    /// Beyond the last column, the words may hold anything.
    pub(super) fn read_band(self, cells: &Bitmap, band: usize, blocks: &mut [u64]) {
        for (number, blocks) in blocks.chunks_mut(SIDE).enumerate() {
            let first = |row: usize| (band * SIDE + row) * self.cols + number * SIDE * SIDE;
            let rows: [_; SIDE] =
                array::from_fn(|row| cells.word_at(first(row) as isize).to_le_bytes());
            for (across, block) in blocks.iter_mut().enumerate() {
                *block = transposed(u64::from_le_bytes(rows.map(|row| row[across])));
            }
        }
    }

    /// A patch of one cell, which is numbered in reading order.
    pub(super) fn patch(self, cell: usize, mode: usize) -> Patch {
        let row = cell / self.cols;
        let col = cell % self.cols;
        let block = (row / SIDE + 1) * self.across + col / SIDE + 1;
        let bit = col % SIDE * SIDE + row % SIDE;
        Patch {
            block: block as u32,
            mode: mode as u32,
            cells: 1 << bit,
        }
    }

    /// The up to four parts into which an offset splits a block.
    pub(super) fn parts(self, offset: Offset) -> Result<Vec<BlockPart>, DeclineReason> {
        check_reach(offset)?;
        let side = SIDE as i32;
        let mut parts: Vec<BlockPart> = Vec::new();
        for bit in 0..side * side {
            let row = bit % side + offset.row;
            let col = bit / side + offset.col;
            let distance = row.div_euclid(side) as isize * self.across as isize
                + col.div_euclid(side) as isize;
            let landing_bit = col.rem_euclid(side) * side + row.rem_euclid(side);
            let rotation = (landing_bit - bit).rem_euclid(side * side) as u32;
            match parts.iter_mut().find(|part| part.distance == distance) {
                Some(part) => part.cells |= 1 << bit,
                None => parts.push(BlockPart {
                    cells: 1 << bit,
                    rotation,
                    distance,
                }),
            }
        }
        Ok(parts)
    }
}

/// Declines an offset that goes beyond the neighbouring blocks.
pub(super) fn check_reach(offset: Offset) -> Result<(), DeclineReason> {
    DeclineReason::ReachesBeyondBlock.when(offset.reach() > SIDE)
}

/// Turns a byte for each row into a byte for each column, by swapping ever larger squares of bits.
fn transposed(mut block: u64) -> u64 {
    let swaps = [
        (7, 0x00AA_00AA_00AA_00AA),
        (14, 0x0000_CCCC_0000_CCCC),
        (28, 0x0000_0000_F0F0_F0F0),
    ];
    for (distance, squares) in swaps {
        let differences = (block ^ block >> distance) & squares;
        block ^= differences ^ differences << distance;
    }
    block
}
