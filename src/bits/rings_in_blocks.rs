//! Rings on a large grid, in blocks of 8 by 8 cells.
//!
//! A ring's part in a block is one word, with a byte for each row, so a few shifts move all those
//! cells in all four directions. A frame of closed blocks stands around the grid, and no move needs
//! a test of bounds.

use multiversion::multiversion;

use super::bitmap::{Bitmap, WORD_BITS};

const SIDE: usize = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << (SIDE - 1);

#[derive(Clone, Copy, Default)]
struct Block {
    /// The cells that may be entered, and have not been.
    open: u64,
    /// Those of the ring that is being gathered.
    entered: u64,
}

/// A block's part of a ring.
#[derive(Clone, Copy, Default)]
struct RingPart {
    cells: u64,
    block: u32,
}

pub(super) struct RingSearch {
    cols: usize,
    /// The blocks in a row of blocks, with the frame.
    across: usize,
    blocks: Vec<Block>,
    ring: Vec<RingPart>,
    /// The blocks that the next ring has cells in. Only a prefix is in use.
    touched: Vec<u32>,
}

impl RingSearch {
    pub(super) fn new(cols: usize, open: &Bitmap, sources: &[u32]) -> Self {
        let rows = open.len() / cols;
        let across = cols.div_ceil(SIDE) + 2;
        let mut search = Self {
            cols,
            across,
            blocks: vec![Block::default(); across * (rows.div_ceil(SIDE) + 2)],
            ring: Vec::new(),
            touched: Vec::new(),
        };
        (0..rows).for_each(|row| search.lay_row(row, open));
        sources
            .iter()
            .for_each(|&source| search.add_source(source as usize));
        for part in &mut search.ring {
            part.cells = std::mem::take(&mut search.blocks[part.block as usize].entered);
        }
        search
    }

    fn lay_row(&mut self, row: usize, open: &Bitmap) {
        let first = (row / SIDE + 1) * self.across + 1;
        let blocks = &mut self.blocks[first..first + self.across - 2];
        let starts = (0..self.cols).step_by(WORD_BITS);
        for (blocks, col) in blocks.chunks_mut(WORD_BITS / SIDE).zip(starts) {
            let beyond_the_row = (col + WORD_BITS).saturating_sub(self.cols);
            let word = open.word_at((row * self.cols + col) as isize) & u64::MAX >> beyond_the_row;
            for (block, byte) in blocks.iter_mut().zip(word.to_le_bytes()) {
                block.open |= u64::from(byte) << (row % SIDE * SIDE);
            }
        }
    }

    fn add_source(&mut self, source: usize) {
        let (row, col) = (source / self.cols, source % self.cols);
        let number = (row / SIDE + 1) * self.across + col / SIDE + 1;
        let cell = 1 << (row % SIDE * SIDE + col % SIDE);
        let block = &mut self.blocks[number];
        if block.entered == 0 {
            self.ring.push(RingPart {
                cells: 0,
                block: number as u32,
            });
        }
        block.entered |= cell;
        block.open &= !cell;
    }

    /// Writes a distance for the cells of the ring at hand, and moves on to the next ring. Gives
    /// the number of those cells, which is 0 once the search is over.
    pub(super) fn write_ring(&mut self, distances: &mut [i32], distance: i32) -> usize {
        write_and_advance(self, distances, distance)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn write_and_advance(search: &mut RingSearch, distances: &mut [i32], distance: i32) -> usize {
    /// A block has itself and four neighbours to spread into.
    const DESTINATIONS: usize = 5;
    let (cols, across) = (search.cols, search.across);
    let room = DESTINATIONS * search.ring.len() + 1;
    if search.touched.len() < room {
        search.touched.resize(2 * room, 0);
    }
    let (blocks, touched) = (&mut search.blocks[..], &mut search.touched[..]);
    let mut touched_count = 0;
    let mut cell_count = 0;
    for &RingPart { cells, block } in &search.ring {
        let top = (block / across as u32 - 1) as usize * SIDE;
        let left = (block % across as u32 - 1) as usize * SIDE;
        write_block(&mut distances[top * cols + left..], cols, cells, distance);
        cell_count += cells.count_ones() as usize;

        // Always writing the block, and counting it only if it is new to the ring, spares a branch
        // that cannot be predicted.
        let mut enter = |number: usize, wanted: u64| {
            let block = &mut blocks[number];
            let fresh = wanted & block.open;
            touched[touched_count] = number as u32;
            touched_count += usize::from((block.entered == 0) & (fresh != 0));
            block.open ^= fresh;
            block.entered |= fresh;
        };
        let block = block as usize;
        let sideways = (cells & !LAST_COLUMN) << 1 | (cells & !FIRST_COLUMN) >> 1;
        enter(block, sideways | cells << SIDE | cells >> SIDE);
        enter(block + 1, (cells & LAST_COLUMN) >> (SIDE - 1));
        enter(block - 1, (cells & FIRST_COLUMN) << (SIDE - 1));
        enter(block + across, cells >> (WORD_BITS - SIDE));
        enter(block - across, cells << (WORD_BITS - SIDE));
    }
    let next = touched[..touched_count].iter().map(|&block| RingPart {
        cells: std::mem::take(&mut blocks[block as usize].entered),
        block,
    });
    search.ring.clear();
    search.ring.extend(next);
    cell_count
}

/// Most parts have up to four cells, so they are written four at a time. The last cell fills up a
/// pass, since writing it again is cheaper than mispredicting where the loop ends.
#[inline(always)]
fn write_block(distances: &mut [i32], cols: usize, mut cells: u64, distance: i32) {
    const WRITES_IN_A_PASS: usize = 4;
    let last_cell = 1 << cells.ilog2();
    while cells != 0 {
        for _ in 0..WRITES_IN_A_PASS {
            let bit = (cells | last_cell).trailing_zeros() as usize;
            distances[bit / SIDE * cols + bit % SIDE] = distance;
            cells &= cells.wrapping_sub(1);
        }
    }
}
