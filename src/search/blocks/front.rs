//! One side of the search.

use super::layout::Layout;
use super::planes::Planes;
use super::shifts::{Destination, MOST_TERMS, Shifts, Term};

const BATCH: usize = 64;
/// A page of blocks, so that the lists of the two fronts never share a cache line.
const SPARE_BLOCKS: usize = 1024;

/// Some cells of a block, in one mode.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) block: u32,
    pub(super) mode: u32,
    pub(super) cells: u64,
}

/// Room for the blocks of the level being built, and how much of it is used.
///
/// It is written all the time, so it has a cache line to itself, which the other thread never reads.
#[derive(Clone, Default)]
#[repr(align(128))]
struct Touched(Vec<u32>, usize);

/// Aligned for the same reason as `Touched`.
#[repr(align(128))]
pub(super) struct Front<'a> {
    shifts: &'a Shifts,
    modes: usize,
    /// For each block and mode, the cells reached, and those of them that belong to the level being built.
    words: Vec<[u64; 2]>,
    /// One for each mode.
    touched: Vec<Touched>,
    /// The levels of this round, end to end, and where each begins.
    patches: Vec<Patch>,
    levels: Vec<usize>,
    first_depth: i64,
    states: u64,
}

impl<'a> Front<'a> {
    pub(super) fn new(shifts: &'a Shifts, layout: Layout, modes: usize, seeds: impl Iterator<Item = Patch>) -> Self {
        let (words, touched) = (layout.zeroed(modes), vec![Touched::default(); modes]);
        let mut front =
            Self { shifts, modes, words, touched, patches: Vec::new(), levels: Vec::new(), first_depth: 0, states: 0 };
        for Patch { block, mode, cells } in seeds {
            let Touched(blocks, used) = &mut front.touched[mode as usize];
            blocks.push(0);
            reach(&mut front.words[block as usize * modes + mode as usize], cells, block, blocks, used);
        }
        front.close_level();
        front
    }

    /// Begins a round, and adds whole levels until it has spread at least so many patches.
    pub(super) fn advance(&mut self, planes: &Planes, work: usize) {
        self.first_depth = self.depth();
        self.patches.drain(..self.newest_start());
        self.levels = vec![0];
        while self.newest_start() < work.min(self.patches.len()) {
            let level = &self.patches[self.newest_start()..];
            // A few patches at a time, so that their words are still near for each further destination.
            for patches in level.chunk_by(|patch, next| patch.mode == next.mode).flat_map(|same| same.chunks(BATCH)) {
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
                    let words = &mut self.words[destination.mode..];
                    spread(patches, destination, planes, (words, self.modes), &mut self.touched[destination.mode]);
                }
            }
            self.close_level();
        }
    }

    fn close_level(&mut self) {
        self.levels.push(self.patches.len());
        for (mode, Touched(blocks, used)) in self.touched.iter_mut().enumerate() {
            self.patches.extend(blocks[..std::mem::take(used)].iter().map(|&block| {
                let cells = std::mem::take(&mut self.words[block as usize * self.modes + mode][1]);
                self.states += u64::from(cells.count_ones());
                Patch { block, mode: mode as u32, cells }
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
        self.words[patch.block as usize * self.modes + patch.mode as usize][0] & patch.cells != 0
    }

    /// The patches of this round with their depths, from the level that it began with.
    pub(super) fn this_round(&self) -> impl Iterator<Item = (&Patch, i64)> {
        let ends = self.levels[1..].iter().copied().chain([self.patches.len()]);
        let levels = self.levels.iter().zip(ends).zip(self.first_depth..);
        levels.flat_map(|((&first, end), depth)| self.patches[first..end].iter().map(move |patch| (patch, depth)))
    }

    /// The states reached since this was last asked.
    pub(super) fn take_states(&mut self) -> u64 {
        std::mem::take(&mut self.states)
    }

    /// What it holds beyond its words.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Patch>() * self.patches.capacity()
            + self.touched.iter().map(|Touched(blocks, _)| 4 * blocks.capacity()).sum::<usize>()
    }
}

/// With the number of terms known, they all stay in registers.
fn spread<const TERMS: usize, const BACKWARDS: bool>(
    patches: &[Patch],
    destination: &Destination,
    planes: &Planes,
    (words, modes): (&mut [[u64; 2]], usize),
    Touched(blocks, used): &mut Touched,
) {
    if blocks.len() < *used + BATCH {
        blocks.resize(2 * (*used + BATCH) + SPARE_BLOCKS, 0);
    }
    let (blocks, mut filled) = (&mut blocks[..], *used);
    let Destination { distance, plane, .. } = *destination;
    let terms: [Term; TERMS] = std::array::from_fn(|index| destination.terms[index]);
    for patch in patches {
        let block = patch.block as usize;
        let (mut there, mut cells) = (block, patch.cells);
        if TERMS > 0 {
            there = block.wrapping_add_signed(distance);
            let moved = terms.map(|term| match BACKWARDS {
                false => {
                    (cells & term.cells & planes.word(block, term.plane)).rotate_left(term.rotation)
                        & planes.word(there, plane)
                }
                true => {
                    (cells & planes.word(block, plane) & term.cells).rotate_left(term.rotation)
                        & planes.word(there, term.plane)
                }
            });
            cells = moved.iter().fold(0, |all, cells| all | cells);
        }
        reach(&mut words[there * modes], cells, there as u32, blocks, &mut filled);
    }
    *used = filled;
}

/// Always writing the block, and counting it only if it is new to the level, spares a branch that cannot be predicted.
#[inline(always)]
fn reach([reached, building]: &mut [u64; 2], cells: u64, block: u32, blocks: &mut [u32], used: &mut usize) {
    let fresh = cells & !*reached;
    blocks[*used] = block;
    *used += usize::from((fresh != 0) & (*building == 0));
    *reached |= fresh;
    *building |= fresh;
}
