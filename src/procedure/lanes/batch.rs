//! A batch of cells, and what its lanes read of a board.

use std::ops::Range;
use std::rc::Rc;

use multiversion::multiversion;

use super::adding::Additions;
use super::values::Lanes;
use crate::bits::Bitmap;
use crate::input::Tiles;
use crate::procedure::runtime::{Runtime, Unstopped, unless_faulty};
use crate::procedure::terrain::Terrain;
use crate::procedure::values::{Data, Numbers};
use crate::rules::Span;

/// A batch has about so many cells, which stay in the second-level cache.
/// Tests take fewer, so that their grids too have several batches.
const BATCH_CELLS: usize = if cfg!(test) { 256 } else { 1 << 15 };
/// Fewer lanes cost more than they save.
const LEAST_LANES: usize = 12;
/// So many lanes take the time of one pass of a loop.
const LANES_PER_WORK: usize = 4;

pub(crate) type LaneClosure<T = Lanes> =
    Box<dyn Fn(&mut Runtime, &mut CellBatch) -> Unstopped<T> + Send + Sync>;

pub(crate) struct CellBatch {
    terrain: Terrain,
    /// Counted from 0.
    pub(crate) rows: Range<usize>,
    /// If it is set, there is a lane for each of these regions, and not for each cell.
    pub(crate) regions: Option<Data>,
    /// By slot: what each local holds that differs from lane to lane.
    slots: Vec<LaneSlot>,
    pub(crate) additions: Additions,
    /// If it is set, the values of only these lanes are used, and the others may fail.
    pub(crate) counting: Option<Bitmap>,
}

#[derive(Clone, Default)]
pub(crate) struct LaneSlot {
    /// For a cell at a fixed move from each lane's own, that move.
    pub(crate) step: i64,
    /// For any other local.
    pub(crate) held: Option<Lanes>,
}

/// Calls a function for every batch of the grid, and tells whether lanes did the whole job.
pub(crate) fn in_batches(
    runtime: &mut Runtime,
    span: Span,
    mut each: impl FnMut(&mut Runtime, &mut CellBatch) -> Unstopped<()>,
) -> Unstopped<bool> {
    let terrain = runtime.terrain;
    if terrain.area() < LEAST_LANES {
        return Ok(false);
    }
    let mut batch = CellBatch::new(runtime, None);
    let height = BATCH_CELLS.div_ceil(terrain.cols);
    for first in (0..terrain.rows).step_by(height) {
        batch.rows = first..terrain.rows.min(first + height);
        batch.charge(runtime, span)?;
        if unless_faulty(each(runtime, &mut batch))?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The cells for which a test holds. `None` if lanes cannot do the job.
pub(crate) fn flags_of_grid(
    runtime: &mut Runtime,
    span: Span,
    test: &LaneClosure,
) -> Unstopped<Option<Bitmap>> {
    let mut all = Bitmap::default();
    let is_done = in_batches(runtime, span, |runtime, batch| {
        let flags = test(runtime, batch)?.into_flags(batch.len());
        match batch.rows.start {
            0 => all = flags,
            _ => all.append(&flags),
        }
        Ok(())
    })?;
    Ok(is_done.then_some(all))
}

/// The value of an expression for each of some regions. `None` if lanes cannot do the job.
pub(crate) fn for_each_region(
    runtime: &mut Runtime,
    span: Span,
    regions: &Data,
    expression: &LaneClosure,
) -> Unstopped<Option<Lanes>> {
    if regions.len() < LEAST_LANES || regions.as_regions().is_none() {
        return Ok(None);
    }
    let mut batch = CellBatch::new(runtime, Some(regions.clone()));
    runtime.spend(regions.len(), span)?;
    unless_faulty(expression(runtime, &mut batch))
}

impl CellBatch {
    fn new(runtime: &Runtime, regions: Option<Data>) -> Self {
        Self {
            terrain: runtime.terrain,
            rows: 0..0,
            regions,
            slots: Vec::new(),
            additions: Additions::default(),
            counting: None,
        }
    }

    pub(crate) fn step(&self, slot: usize) -> i64 {
        self.slots.get(slot).map_or(0, |slot| slot.step)
    }

    pub(crate) fn slot(&mut self, slot: usize) -> &mut LaneSlot {
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, LaneSlot::default());
        }
        &mut self.slots[slot]
    }

    pub(crate) fn len(&self) -> usize {
        match &self.regions {
            Some(regions) => regions.len(),
            None => self.rows.len() * self.terrain.cols,
        }
    }

    /// Evaluates what counts only in some lanes, as a branch of an `if` does. Those lanes are
    /// worked out only if it fails.
    pub(crate) fn guarded<T>(
        &mut self,
        runtime: &mut Runtime,
        branch: &LaneClosure<T>,
        lanes: impl FnOnce() -> Bitmap,
    ) -> Unstopped<T> {
        let counting = match &self.counting {
            Some(outer) => lanes().and(outer),
            None => match unless_faulty(branch(runtime, self))? {
                Some(values) => return Ok(values),
                None => lanes(),
            },
        };
        let outer = self.counting.replace(counting);
        let values = branch(runtime, self);
        self.counting = outer;
        values
    }

    /// Pays for one pass over the lanes.
    pub(crate) fn charge(&self, runtime: &mut Runtime, span: Span) -> Unstopped<()> {
        runtime.spend(1 + self.len() / LANES_PER_WORK, span)
    }

    /// The lanes from which a move stays on the grid.
    pub(crate) fn on_grid(&self, step: i64) -> Bitmap {
        self.terrain.staying_on_grid(self.rows.clone(), step)
    }

    /// The index at which a move from the first lane's cell would end, if there were no edges.
    pub(crate) fn first_index(&self, step: i64) -> isize {
        (self.rows.start * self.terrain.cols) as isize + self.terrain.stride(step)
    }

    /// What a board holds a move away from each cell. A lane from which the move leaves the grid
    /// gets what some other cell holds.
    pub(crate) fn read_board(&self, board: &Rc<Numbers>, step: i64) -> Lanes {
        let first = self.first_index(step);
        if let Ok(first) = usize::try_from(first)
            && first + self.len() <= board.len()
        {
            return Lanes::of_part(Rc::clone(board), first..first + self.len());
        }
        match &**board {
            Numbers::Small(values) => Numbers::Small(copy_part(values, first, self.len())),
            Numbers::Wide(words) => Numbers::Wide(copy_part(words, first, self.len())),
        }
        .into()
    }

    /// The same for the grid.
    pub(crate) fn read_tiles(&self, tiles: &Tiles, step: i64) -> Lanes {
        tiles_as_numbers(tiles, self.first_index(step), self.len()).into()
    }
}

/// So many tiles from an index on.
pub(crate) fn tiles_as_numbers(tiles: &Tiles, first: isize, len: usize) -> Numbers {
    match tiles {
        Tiles::Narrow(codes) => Numbers::Small(copy_part(codes, first, len)),
        Tiles::Medium(codes) => Numbers::Small(copy_part(codes, first, len)),
        Tiles::Wide(codes) => Numbers::Wide(copy_part(codes, first, len)),
    }
}

/// So many values from an index on. The first value fills in for those that are not there.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn copy_part<T: Copy, U: Copy + From<T>>(values: &[T], first: isize, len: usize) -> Vec<U> {
    let [start, end] =
        [first, first + len as isize].map(|index| index.clamp(0, values.len() as isize) as usize);
    let mut part = Vec::with_capacity(len);
    part.resize((-first).clamp(0, len as isize) as usize, values[0].into());
    part.extend(values[start..end].iter().map(|&value| U::from(value)));
    part.resize(len, values[0].into());
    part
}
