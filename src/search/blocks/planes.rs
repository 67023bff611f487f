//! A plane has a bit for each cell, which tells whether some guards hold there.

use hashbrown::HashMap;

use super::geometry::{BlockGrid, BlockPart, Interleaving, Patch, SIDE, check_reach};
use crate::bits::{Bitmap, zeros};
use crate::input::{Grid, Tiles};
use crate::model::{
    ANY_TILE, ClassSet, Classes, ConditionPainter, Graph, Guard, OUTSIDE_CLASS, TermId,
};
use crate::outcome::Meter;
use crate::rules::Offset;
use crate::search::decline::DeclineReason;
use crate::search::specialist::Refusal;

/// The tiles of a grid that has classes are below this.
const TILE_LIMIT: u8 = 128;

/// The planes that are needed. Each also asks that the agent can stand on the cell.
pub(super) struct PlaneSpecs {
    standing: ClassSet,
    planes: Vec<PlaneSpec>,
    numbers: HashMap<PlaneSpec, usize>,
    /// Each set of classes that some guard asks for, once.
    class_sets: Vec<ClassSet>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct PlaneSpec {
    guards: Vec<Guard>,
    condition: Option<TermId>,
}

impl PlaneSpecs {
    pub(super) fn new(standing: ClassSet) -> Self {
        Self {
            standing,
            planes: Vec::new(),
            numbers: HashMap::new(),
            class_sets: Vec::new(),
        }
    }

    /// The number of the plane for some guards and a condition, which is added if it is new.
    pub(super) fn plane(
        &mut self,
        guards: &[Guard],
        condition: Option<TermId>,
    ) -> Result<usize, DeclineReason> {
        guards
            .iter()
            .try_for_each(|guard| check_reach(guard.offset))?;
        let own = guards
            .iter()
            .find(|guard| guard.offset == Offset::STAY)
            .map_or(ClassSet::MAX, |guard| guard.classes);
        let mut spec = vec![Guard {
            offset: Offset::STAY,
            classes: own & self.standing,
        }];
        spec.extend(guards.iter().filter(|guard| guard.offset != Offset::STAY));
        let spec = PlaneSpec {
            guards: spec,
            condition,
        };
        if let Some(&known) = self.numbers.get(&spec) {
            return Ok(known);
        }
        for guard in &spec.guards {
            if !self.class_sets.contains(&guard.classes) {
                self.class_sets.push(guard.classes);
            }
        }
        self.numbers.insert(spec.clone(), self.planes.len());
        self.planes.push(spec);
        Ok(self.planes.len() - 1)
    }

    pub(super) fn count(&self) -> usize {
        self.planes.len()
    }

    pub(super) fn class_sets(&self) -> usize {
        self.class_sets.len()
    }
}

pub(super) struct Planes {
    words: Vec<u64>,
    interleaving: Interleaving,
    blocks: usize,
}

impl Planes {
    pub(super) fn draw(
        specs: &PlaneSpecs,
        geometry: BlockGrid,
        graph: &mut Graph,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let mut planes = Self::of_guards(specs, geometry, graph.grid(), graph.needed_classes()?);
        let mut painter = ConditionPainter::new(graph);
        let mut holds = vec![0; geometry.band_width()];
        for (plane, spec) in specs.planes.iter().enumerate() {
            let Some(condition) = spec.condition else {
                continue;
            };
            meter.advance(0, 0)?;
            let cells = painter.paint(condition);
            let cells = cells.ok_or(DeclineReason::ConditionsTooSlow)?;
            for (band, first) in geometry.bands().enumerate() {
                geometry.read_band(&cells, band, &mut holds);
                for (block, holds) in (first..).zip(&holds) {
                    planes.words[planes.interleaving.index(block, plane)] &= holds;
                }
            }
        }
        Ok(planes)
    }

    fn of_guards(specs: &PlaneSpecs, geometry: BlockGrid, grid: &Grid, classes: &Classes) -> Self {
        let cells_of_sets: Vec<Vec<u64>> = specs
            .class_sets
            .iter()
            .map(|&set| cells_of(set, geometry, grid, classes))
            .collect();
        let count = specs.count().max(1);
        let mut words = zeros(count * geometry.blocks());
        let interleaving = geometry.interleaving(count);
        let reader_of = |guard: &Guard| {
            let set = specs
                .class_sets
                .iter()
                .position(|&set| set == guard.classes);
            GuardReader {
                cells: &cells_of_sets[set.expect("every guard's set is listed")],
                parts: geometry.parts(guard.offset).unwrap_or_default(),
            }
        };
        let readers: Vec<Vec<GuardReader>> = specs
            .planes
            .iter()
            .map(|spec| spec.guards.iter().map(reader_of).collect())
            .collect();

        let mut all_hold = vec![0; geometry.band_width()];
        let mut one_holds = vec![0; geometry.band_width()];
        for first in geometry.bands() {
            for (plane, readers) in readers.iter().enumerate() {
                all_hold.fill(u64::MAX);
                for reader in readers {
                    reader.read_row(first, &mut one_holds);
                    all_hold
                        .iter_mut()
                        .zip(&one_holds)
                        .for_each(|(all, one)| *all &= one);
                }
                let row = words[interleaving.index(first, plane)..]
                    .iter_mut()
                    .step_by(interleaving.per_block);
                row.zip(&all_hold).for_each(|(word, holds)| *word = *holds);
            }
        }
        Self {
            words,
            interleaving,
            blocks: geometry.blocks(),
        }
    }

    #[inline(always)]
    pub(super) fn word(&self, block: usize, plane: usize) -> u64 {
        self.words[self.interleaving.index(block, plane)]
    }

    /// All the cells of a plane, in one mode.
    pub(super) fn patches(&self, plane: usize, mode: usize) -> impl Iterator<Item = Patch> {
        let patches = (0..self.blocks).map(move |block| Patch {
            block: block as u32,
            mode: mode as u32,
            cells: self.word(block, plane),
        });
        patches.filter(|patch| patch.cells != 0)
    }
}

/// Finds the cells on which one guard holds.
struct GuardReader<'a> {
    /// For each block, its cells of the guard's classes.
    cells: &'a [u64],
    /// How the guard's offset splits a block.
    parts: Vec<BlockPart>,
}

impl GuardReader<'_> {
    /// Fills in a word for each block from `first` on.
    fn read_row(&self, first: usize, holds: &mut [u64]) {
        holds.fill(0);
        for part in &self.parts {
            let there = &self.cells[first.wrapping_add_signed(part.distance)..][..holds.len()];
            for (holds, there) in holds.iter_mut().zip(there) {
                *holds |= there.rotate_right(part.rotation) & part.cells;
            }
        }
    }
}

/// For each block, its cells whose class is in a set.
fn cells_of(set: ClassSet, geometry: BlockGrid, grid: &Grid, classes: &Classes) -> Vec<u64> {
    // With the outside in the set, it is simpler to find the cells that are not in it.
    if set & OUTSIDE_CLASS != 0 {
        return cells_of(!set, geometry, grid, classes)
            .into_iter()
            .map(|cells| !cells)
            .collect();
    }
    let mut blocks = vec![0; geometry.blocks()];
    let wanted: Vec<u8> = (0..TILE_LIMIT)
        .filter(|&tile| set >> classes.of_tile[usize::from(tile)] & 1 != 0)
        .collect();
    if let Tiles::Narrow(tiles) = &grid.tiles
        && !wanted.is_empty()
    {
        // A band of eight rows becomes a byte for each column, and eight such bytes are a block.
        let mut columns = vec![0_u8; grid.cols.next_multiple_of(SIDE)];
        let rows_of_blocks = blocks.chunks_mut(geometry.across).skip(1);
        for (band, blocks) in tiles.chunks(SIDE * grid.cols).zip(rows_of_blocks) {
            columns.fill(0);
            for (row, tiles) in band.chunks(grid.cols).enumerate() {
                mark_wanted(&mut columns, tiles, &wanted, 1 << row);
            }
            for (block, bytes) in blocks[1..].iter_mut().zip(columns.as_chunks().0) {
                *block = u64::from_le_bytes(*bytes);
            }
        }
    }
    if !matches!(grid.tiles, Tiles::Narrow(_)) && wanted.contains(&ANY_TILE) {
        let all = Bitmap::filled(grid.area(), true);
        let beyond_last_column = SIDE * (grid.cols.next_multiple_of(SIDE) - grid.cols);
        for (band, first) in geometry.bands().enumerate() {
            let blocks = &mut blocks[first..first + geometry.band_width()];
            geometry.read_band(&all, band, blocks);
            blocks[blocks.len() - 1] &= u64::MAX >> beyond_last_column;
        }
    }
    // A cell that some rule singles out has a class other than its tile's.
    for &(cell, class) in &classes.marks {
        let Patch { block, cells, .. } = geometry.patch(cell, 0);
        let word = &mut blocks[block as usize];
        *word = if set >> class & 1 != 0 {
            *word | cells
        } else {
            *word & !cells
        };
    }
    blocks
}

/// Sets a bit in the byte of each column whose tile is among the wanted ones, which ascend.
///
/// Comparing a whole row with one range of tiles at a time compiles to vector code.
fn mark_wanted(columns: &mut [u8], tiles: &[u8], wanted: &[u8], bit: u8) {
    for range in wanted.chunk_by(|tile, next| tile + 1 == *next) {
        let first = range[0];
        let length = range.len() as u8;
        for (column, tile) in columns.iter_mut().zip(tiles) {
            *column |= if tile.wrapping_sub(first) < length {
                bit
            } else {
                0
            };
        }
    }
}
