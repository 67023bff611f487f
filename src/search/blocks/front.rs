//! One side of the search.

use super::geometry::{BlockGrid, Interleaving, Patch};
use super::planes::Planes;
use super::shifts::{Destination, MOST_TERMS, ShiftTerm, Shifts};
use crate::bits::zeros;

/// How many patches go to one destination before the next, so that their words stay in the cache.
/// The `robot` workloads bear on it.
const BATCH: usize = 64;
/// A page of blocks, so that the lists of the two fronts never share a cache line.
const SPARE_BLOCKS: usize = 1024;

// The two words of a block and mode: the cells reached, and those of them that belong to the level
// being built.
const REACHED: usize = 0;
const BUILDING: usize = 1;

/// The blocks of the level being built, in one mode. Only the first `used` of the vector count.
///
/// It is written all the time, so it is aligned to a cache line of its own, which the other thread
/// never reads.
#[derive(Clone, Default)]
#[repr(align(128))]
struct TouchedBlocks {
    blocks: Vec<u32>,
    used: usize,
}

/// A breadth-first search from one end. It is aligned for the same reason as [`TouchedBlocks`].
#[repr(align(128))]
pub(super) struct Front<'a> {
    shifts: &'a Shifts,
    interleaving: Interleaving,
    /// Two for each block and mode.
    words: Vec<[u64; 2]>,
    /// One for each mode.
    touched: Vec<TouchedBlocks>,
    /// The levels of this round, end to end.
    patches: Vec<Patch>,
    /// Where each of them begins.
    levels: Vec<usize>,
    /// The depth of the first of them, which was the last of the round before.
    first_depth: i64,
    states: u64,
}

impl<'a> Front<'a> {
    pub(super) fn new(
        shifts: &'a Shifts,
        geometry: BlockGrid,
        modes: usize,
        seeds: impl Iterator<Item = Patch>,
    ) -> Self {
        let mut front = Self {
            shifts,
            interleaving: geometry.interleaving(modes),
            words: zeros(modes * geometry.blocks()),
            touched: vec![TouchedBlocks::default(); modes],
            patches: Vec::new(),
            levels: Vec::new(),
            first_depth: 0,
            states: 0,
        };
        for Patch { block, mode, cells } in seeds {
            let TouchedBlocks { blocks, used } = &mut front.touched[mode as usize];
            // `reach` needs room for one more.
            blocks.push(0);
            reach(
                &mut front.words[front.interleaving.index(block as usize, mode as usize)],
                cells,
                block,
                blocks,
                used,
            );
        }
        front.close_level();
        front
    }

    /// Begins a round, and adds whole levels until it has spread at least so many patches.
    pub(super) fn advance(&mut self, planes: &Planes, work: usize) {
        self.first_depth = self.depth();
        self.patches.drain(..self.newest_start());
        self.levels.clear();
        self.levels.push(0);
        while self.newest_start() < work.min(self.patches.len()) {
            let level = &self.patches[self.newest_start()..];
            let by_mode = level.chunk_by(|patch, next| patch.mode == next.mode);
            for patches in by_mode.flat_map(|same| same.chunks(BATCH)) {
                for destination in &self.shifts.of_mode[patches[0].mode as usize] {
                    let spread = match (destination.terms.len(), self.shifts.is_backwards) {
                        (0, _) => spread::<0, false>,
                        (1, false) => spread::<1, false>,
                        (1, true) => spread::<1, true>,
                        (2, false) => spread::<2, false>,
                        (2, true) => spread::<2, true>,
                        (_, false) => spread::<MOST_TERMS, false>,
                        (_, true) => spread::<MOST_TERMS, true>,
                    };
                    let words = &mut self.words[self.interleaving.index(0, destination.mode)..];
                    let touched = &mut self.touched[destination.mode];
                    spread(
                        patches,
                        destination,
                        planes,
                        words,
                        self.interleaving.per_block,
                        touched,
                    );
                }
            }
            self.close_level();
        }
    }

    /// Turns the level being built into patches, mode by mode.
    fn close_level(&mut self) {
        self.levels.push(self.patches.len());
        for (mode, TouchedBlocks { blocks, used }) in self.touched.iter_mut().enumerate() {
            self.patches
                .extend(blocks[..std::mem::take(used)].iter().map(|&block| {
                    let cells = std::mem::take(
                        &mut self.words[self.interleaving.index(block as usize, mode)][BUILDING],
                    );
                    self.states += u64::from(cells.count_ones());
                    Patch {
                        block,
                        mode: mode as u32,
                        cells,
                    }
                }));
        }
    }

    fn newest_start(&self) -> usize {
        self.levels[self.levels.len() - 1]
    }

    pub(super) fn newest(&self) -> &[Patch] {
        &self.patches[self.newest_start()..]
    }

    /// The depth of the newest level.
    pub(super) fn depth(&self) -> i64 {
        self.first_depth + self.levels.len() as i64 - 1
    }

    pub(super) fn has_reached(&self, patch: &Patch) -> bool {
        self.words[self.index_of(patch)][REACHED] & patch.cells != 0
    }

    fn index_of(&self, patch: &Patch) -> usize {
        self.interleaving
            .index(patch.block as usize, patch.mode as usize)
    }

    /// Adds one cell to the newest level, unless it has been reached.
    pub(super) fn add_to_newest(&mut self, patch: Patch) {
        if !self.has_reached(&patch) {
            let index = self.index_of(&patch);
            self.words[index][REACHED] |= patch.cells;
            self.patches.push(patch);
        }
    }

    /// The cells that are taken out of these still count as reached, and go no further.
    pub(super) fn newest_mut(&mut self) -> &mut [Patch] {
        let start = self.newest_start();
        &mut self.patches[start..]
    }

    /// The patches of this round with their depths, from the level that it began with.
    pub(super) fn this_round(&self) -> impl Iterator<Item = (&Patch, i64)> {
        let ends = self.levels[1..].iter().copied().chain([self.patches.len()]);
        let levels = self.levels.iter().zip(ends).zip(self.first_depth..);
        levels.flat_map(|((&first, end), depth)| {
            self.patches[first..end]
                .iter()
                .map(move |patch| (patch, depth))
        })
    }

    /// The states reached since this was last asked.
    pub(super) fn take_states(&mut self) -> u64 {
        std::mem::take(&mut self.states)
    }

    /// What it holds beyond its words.
    pub(super) fn bytes(&self) -> usize {
        let touched: usize = self
            .touched
            .iter()
            .map(|touched| touched.blocks.capacity())
            .sum();
        size_of::<Patch>() * self.patches.capacity() + size_of::<u32>() * touched
    }
}

/// Moves a batch of patches to one destination.
///
/// `words` begins at the destination's mode, so a block's words are at `block * per_block`. With the
/// number of terms known at compile time, they all stay in registers.
fn spread<const TERMS: usize, const BACKWARDS: bool>(
    patches: &[Patch],
    destination: &Destination,
    planes: &Planes,
    words: &mut [[u64; 2]],
    per_block: usize,
    TouchedBlocks { blocks, used }: &mut TouchedBlocks,
) {
    if blocks.len() < *used + BATCH {
        blocks.resize(2 * (*used + BATCH) + SPARE_BLOCKS, 0);
    }
    let blocks = &mut blocks[..];
    let mut filled = *used;
    let Destination {
        distance, plane, ..
    } = *destination;
    let terms: [ShiftTerm; TERMS] = std::array::from_fn(|index| destination.terms[index]);
    for patch in patches {
        let block = patch.block as usize;
        let mut there = block;
        let mut cells = patch.cells;
        if TERMS > 0 {
            there = block.wrapping_add_signed(distance);
            if BACKWARDS {
                cells &= planes.word(block, plane);
            }
            let mut moved = 0;
            for term in &terms {
                let part = cells & term.cells;
                moved |= match BACKWARDS {
                    false => (part & planes.word(block, term.plane)).rotate_left(term.rotation),
                    true => part.rotate_left(term.rotation) & planes.word(there, term.plane),
                };
            }
            cells = match BACKWARDS {
                false => moved & planes.word(there, plane),
                true => moved,
            };
        }
        reach(
            &mut words[there * per_block],
            cells,
            there as u32,
            blocks,
            &mut filled,
        );
    }
    *used = filled;
}

/// Adds the cells that are new to the level being built.
///
/// Always writing the block, and counting it only if it is new to the level, spares a branch that
/// cannot be predicted.
#[inline(always)]
fn reach(
    [reached, building]: &mut [u64; 2],
    cells: u64,
    block: u32,
    blocks: &mut [u32],
    used: &mut usize,
) {
    let fresh = cells & !*reached;
    blocks[*used] = block;
    *used += usize::from((fresh != 0) & (*building == 0));
    *reached |= fresh;
    *building |= fresh;
}
