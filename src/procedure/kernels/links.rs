//! The moves that a sweep may make from each cell.

use std::mem;

use super::range_test::RangeTestCode;
use crate::bits::{Bitmap, WORD_BITS, bits_as_bytes};
use crate::procedure::lanes::{LaneClosure, flags_of_grid, in_batches};
use crate::procedure::runtime::{Closure, Runtime, Unstopped};
use crate::procedure::terrain::Terrain;
use crate::procedure::values::Data;
use crate::rules::Span;
use crate::rules::tree::{SweepKind, SweepSlip};

/// A sweep, with its parts compiled.
pub(in crate::procedure) struct SweepCode {
    pub(in crate::procedure) kind: SweepKind,
    pub(in crate::procedure) slip: Option<SweepSlip>,
    /// The slots of the two ends of a move.
    pub(in crate::procedure) from: usize,
    pub(in crate::procedure) to: usize,
    pub(in crate::procedure) cells: Closure<Data>,
    pub(in crate::procedure) moves: Closure<Data>,
    pub(in crate::procedure) allows: Closure<i64>,
    pub(in crate::procedure) allows_in_lanes: Option<LaneClosure>,
    /// Whether `allows` looks only at where a move ends.
    pub(in crate::procedure) ignores_from: bool,
    pub(in crate::procedure) extra: Closure<i64>,
    /// `allows` and `extra` of `nearest`, if both have that form.
    pub(in crate::procedure) range_tests: Option<[RangeTestCode; 2]>,
    pub(in crate::procedure) span: Span,
}

/// A mask has a bit for each move.
const MOST_MASKED_MOVES: usize = u8::BITS as usize;

pub(super) struct Links<'c> {
    pub(super) code: &'c SweepCode,
    pub(super) moves: Data,
    pub(super) allowed: AllowedMoves,
    /// For each cell, a bit for each move that stays on the grid and is allowed. Without them,
    /// each move is tested when it is tried.
    masks: Option<Vec<u8>>,
    /// What each of those moves adds to an index.
    strides: [isize; MOST_MASKED_MOVES],
}

/// What lanes have found out about all moves.
pub(super) enum AllowedMoves {
    Unknown,
    /// The cells at which a move may end.
    Into(Bitmap),
    /// For each move, the cells from which it stays on the grid and is allowed.
    From(Vec<Bitmap>),
}

impl<'c> Links<'c> {
    pub(super) fn new(code: &'c SweepCode, runtime: &mut Runtime) -> Unstopped<Self> {
        let moves = (code.moves)(runtime)?;
        let allowed = match &code.allows_in_lanes {
            Some(_) if moves.len() > MOST_MASKED_MOVES => None,
            Some(allows) if code.ignores_from => {
                flags_of_grid(runtime, code.span, allows)?.map(AllowedMoves::Into)
            }
            Some(allows) => test_each_move(code, allows, moves.words(), runtime)?,
            None => None,
        };
        Ok(Self {
            code,
            moves,
            allowed: allowed.unwrap_or(AllowedMoves::Unknown),
            masks: None,
            strides: Default::default(),
        })
    }

    /// Each move, with the cells from which it stays on the grid and is allowed.
    pub(super) fn take_origins(&mut self, terrain: Terrain) -> Option<Vec<(i64, Bitmap)>> {
        let steps = self.moves.words().iter().copied();
        match mem::replace(&mut self.allowed, AllowedMoves::Unknown) {
            AllowedMoves::Unknown => None,
            AllowedMoves::From(origins) => Some(steps.zip(origins).collect()),
            AllowedMoves::Into(open) => {
                let origins = |step| {
                    let staying = terrain.staying_on_grid(0..terrain.rows, step);
                    (step, open.looking_ahead(terrain.stride(step)).and(&staying))
                };
                Some(steps.map(origins).collect())
            }
        }
    }

    /// Makes `follow` quick, if lanes have tested the moves. It transposes a bitmap for each move
    /// into a byte for each cell, eight cells at a time.
    pub(super) fn with_masks(mut self, terrain: Terrain) -> Self {
        let Some(origins) = self.take_origins(terrain) else {
            return self;
        };
        let mut masks = Vec::with_capacity(terrain.area().next_multiple_of(WORD_BITS));
        for word in 0..terrain.area().div_ceil(WORD_BITS) {
            let mut eights = [0; size_of::<u64>()];
            for (bit, (_, cells)) in origins.iter().enumerate() {
                for (eight, byte) in eights.iter_mut().zip(cells.words()[word].to_le_bytes()) {
                    *eight |= bits_as_bytes(byte) << bit;
                }
            }
            masks.extend(eights.map(u64::to_le_bytes).as_flattened());
        }
        self.masks = Some(masks);
        for (stride, (step, _)) in self.strides.iter_mut().zip(origins) {
            *stride = terrain.stride(step);
        }
        self
    }

    /// Calls `take` for each allowed move from a cell, in the order of the moves. A move to a cell
    /// that `wants` refuses is not tested.
    #[inline(always)]
    pub(super) fn follow<S: ?Sized>(
        &self,
        runtime: &mut Runtime,
        from: usize,
        state: &mut S,
        wants: impl Fn(&S, usize) -> bool,
        mut take: impl FnMut(&mut S, usize),
    ) -> Unstopped<()> {
        let Some(masks) = &self.masks else {
            return self.follow_as(runtime, [from, from], state, wants, take);
        };
        let mut mask = masks[from];
        while mask != 0 {
            let to = from.wrapping_add_signed(self.strides[mask.trailing_zeros() as usize]);
            mask &= mask - 1;
            if wants(state, to) {
                take(state, to);
            }
        }
        Ok(())
    }

    /// As `follow`, but each move is tested as if it came from the second cell.
    pub(super) fn follow_as<S: ?Sized>(
        &self,
        runtime: &mut Runtime,
        [from, tested]: [usize; 2],
        state: &mut S,
        wants: impl Fn(&S, usize) -> bool,
        mut take: impl FnMut(&mut S, usize),
    ) -> Unstopped<()> {
        let terrain = runtime.terrain;
        let [from, tested] = [from, tested].map(|index| terrain.cell(index));
        runtime.spend(self.moves.len(), self.code.span)?;
        for &step in self.moves.words() {
            let Some(landing) = terrain.landing(from, step) else {
                continue;
            };
            let Some(to) = terrain.index(landing).filter(|&to| wants(state, to)) else {
                continue;
            };
            if self.evaluate(&self.code.allows, tested, landing, runtime)? != 0 {
                take(state, to);
            }
        }
        Ok(())
    }

    /// Where the allowed moves from a cell end.
    #[inline(always)]
    pub(super) fn targets(
        &self,
        runtime: &mut Runtime,
        from: usize,
        targets: &mut Vec<usize>,
    ) -> Unstopped<()> {
        targets.clear();
        self.follow(runtime, from, targets, |_, _| true, Vec::push)
    }

    /// The sweep's extra part, for the move between two indices.
    pub(super) fn extra(&self, from: usize, to: usize, runtime: &mut Runtime) -> Unstopped<i64> {
        let terrain = runtime.terrain;
        self.evaluate(
            &self.code.extra,
            terrain.cell(from),
            terrain.cell(to),
            runtime,
        )
    }

    /// A part of the sweep, for the move between two cells.
    #[inline]
    fn evaluate(
        &self,
        part: &Closure<i64>,
        from: i64,
        to: i64,
        runtime: &mut Runtime,
    ) -> Unstopped<i64> {
        runtime.set_word(self.code.from, from);
        runtime.set_word(self.code.to, to);
        part(runtime)
    }

    /// Pays for so many cells.
    pub(super) fn charge(&self, cells: usize, runtime: &mut Runtime) -> Unstopped<()> {
        runtime.spend(cells, self.code.span)
    }
}

fn test_each_move(
    code: &SweepCode,
    allows: &LaneClosure,
    moves: &[i64],
    runtime: &mut Runtime,
) -> Unstopped<Option<AllowedMoves>> {
    let area = runtime.terrain.area();
    let mut origins: Vec<Bitmap> = moves.iter().map(|_| Bitmap::with_capacity(area)).collect();
    let is_done = in_batches(runtime, code.span, |runtime, batch| {
        for (origins, &step) in origins.iter_mut().zip(moves) {
            batch.charge(runtime, code.span)?;
            batch.slot(code.to).step = step;
            let allowed = allows(runtime, batch)?.into_flags(batch.len());
            origins.append(&allowed.and(&batch.on_grid(step)));
        }
        Ok(())
    })?;
    Ok(is_done.then_some(AllowedMoves::From(origins)))
}
