//! A plane has a bit for each cell, which tells whether some guards hold there.

use super::front::Patch;
use super::layout::{Layout, check_reach};
use crate::input::{Grid, Tiles};
use crate::model::{ClassSet, Classes, Guard, OUTSIDE_CLASS};
use crate::rules::Offset;

/// The planes that are needed. Each also asks that the agent can stand on the cell.
pub(super) struct Recipes {
    standing: ClassSet,
    planes: Vec<Vec<Guard>>,
    class_sets: Vec<ClassSet>,
}

impl Recipes {
    pub(super) fn new(standing: ClassSet) -> Self {
        Self { standing, planes: Vec::new(), class_sets: Vec::new() }
    }

    /// The number of the plane for some guards.
    pub(super) fn plane(&mut self, guards: &[Guard]) -> Result<usize, &'static str> {
        guards.iter().try_for_each(|guard| check_reach(guard.offset))?;
        let own = guards.iter().find(|guard| guard.offset == Offset::STAY).map_or(ClassSet::MAX, |guard| guard.classes);
        let mut recipe = vec![Guard { offset: Offset::STAY, classes: own & self.standing }];
        recipe.extend(guards.iter().filter(|guard| guard.offset != Offset::STAY));
        Ok(self.planes.iter().position(|known| *known == recipe).unwrap_or_else(|| {
            for guard in &recipe {
                if !self.class_sets.contains(&guard.classes) {
                    self.class_sets.push(guard.classes);
                }
            }
            self.planes.push(recipe);
            self.planes.len() - 1
        }))
    }

    pub(super) fn count(&self) -> usize {
        self.planes.len()
    }

    pub(super) fn class_sets(&self) -> usize {
        self.class_sets.len()
    }
}

/// The words of all planes, block by block, so that those of a block share a cache line.
pub(super) struct Planes {
    words: Vec<u64>,
    count: usize,
}

impl Planes {
    pub(super) fn draw(recipes: &Recipes, layout: Layout, grid: &Grid, classes: &Classes) -> Self {
        let bases: Vec<Vec<u64>> = recipes.class_sets.iter().map(|&set| cells_of(set, layout, grid, classes)).collect();
        let count = recipes.count().max(1);
        let mut words = layout.zeroed(count);
        let readings = |recipe: &Vec<Guard>| {
            let base =
                |guard: &Guard| &bases[recipes.class_sets.iter().take_while(|set| **set != guard.classes).count()];
            recipe.iter().map(|guard| (base(guard), layout.parts(guard.offset).unwrap_or_default())).collect::<Vec<_>>()
        };
        let recipes: Vec<_> = recipes.planes.iter().map(readings).collect();
        let inner = layout.across - 2;
        let (mut holds, mut read) = (vec![0; inner], vec![0; inner]);
        for first in (layout.across + 1..layout.blocks() - layout.across).step_by(layout.across) {
            for (plane, readings) in recipes.iter().enumerate() {
                holds.fill(u64::MAX);
                for (base, parts) in readings {
                    read.fill(0);
                    for part in parts {
                        let there = &base[first.wrapping_add_signed(part.distance)..][..inner];
                        read.iter_mut()
                            .zip(there)
                            .for_each(|(read, there)| *read |= there.rotate_right(part.rotation) & part.cells);
                    }
                    holds.iter_mut().zip(&read).for_each(|(holds, read)| *holds &= read);
                }
                words[first * count + plane..]
                    .iter_mut()
                    .step_by(count)
                    .zip(&holds)
                    .for_each(|(word, holds)| *word = *holds);
            }
        }
        Self { words, count }
    }

    #[inline(always)]
    pub(super) fn word(&self, block: usize, plane: usize) -> u64 {
        self.words[block * self.count + plane]
    }

    pub(super) fn patches(&self, plane: usize, mode: usize) -> impl Iterator<Item = Patch> {
        let blocks = self.words[plane..].iter().step_by(self.count).zip(0..);
        blocks.filter(|(cells, _)| **cells != 0).map(move |(&cells, block)| Patch { block, mode: mode as u32, cells })
    }
}

/// For each block, its cells whose class is in a set.
fn cells_of(set: ClassSet, layout: Layout, grid: &Grid, classes: &Classes) -> Vec<u64> {
    // With the outside in the set, it is simpler to find the cells that are not in it.
    if set & OUTSIDE_CLASS != 0 {
        return cells_of(!set, layout, grid, classes).into_iter().map(|cells| !cells).collect();
    }
    let mut blocks = vec![0; layout.blocks()];
    let wanted: Vec<u8> = (0..128).filter(|&tile| set >> classes.of_tile[usize::from(tile)] & 1 != 0).collect();
    if let Tiles::Narrow(tiles) = &grid.tiles
        && !wanted.is_empty()
    {
        // A byte for each column of eight rows: comparing whole rows with ranges of tiles compiles to vector code.
        let mut columns = vec![0_u8; grid.cols.next_multiple_of(8)];
        for (band, blocks) in tiles.chunks(8 * grid.cols).zip(blocks.chunks_mut(layout.across).skip(1)) {
            columns.fill(0);
            for (row, tiles) in band.chunks(grid.cols).enumerate() {
                for run in wanted.chunk_by(|tile, next| tile + 1 == *next) {
                    let (first, length, bit) = (run[0], run.len() as u8, 1 << row);
                    let mark = |(column, tile): (&mut u8, &u8)| {
                        *column |= if tile.wrapping_sub(first) < length { bit } else { 0 }
                    };
                    columns.iter_mut().zip(tiles).for_each(mark);
                }
            }
            blocks[1..]
                .iter_mut()
                .zip(columns.as_chunks().0)
                .for_each(|(block, bytes)| *block = u64::from_le_bytes(*bytes));
        }
    }
    for &(cell, class) in &classes.marks {
        let Patch { block, cells, .. } = layout.patch(cell, 0);
        let word = &mut blocks[block as usize];
        *word = if set >> class & 1 != 0 { *word | cells } else { *word & !cells };
    }
    blocks
}
