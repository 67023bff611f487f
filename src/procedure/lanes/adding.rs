//! `board[…] += amount` in many lanes.
//!
//! Nearly all lanes are often active: all but those at an edge, or beside an obstacle. The amounts
//! are then added in all lanes, and taken back in the few others. That pass waits until the end of
//! the batch, so that giving a share to each of four neighbours takes it from the giver only once,
//! and so that a cell is loaded and stored once for all the passes.
//!
//! The loop still reads the old board, so the sums go to a copy. That is made just ahead of the
//! additions, which then find their cells in the processor's cache.

use std::borrow::Cow;
use std::rc::Rc;

use multiversion::multiversion;

use super::values::{Lanes, blend, extremes, fall_back};
use crate::bits::{Bitmap, WORD_BITS, ones_of};
use crate::procedure::runtime::Unstopped;
use crate::procedure::values::{Data, Numbers, SMALL_NEVER};

/// Amounts so small add up without overflow in any order, on values that are as small.
const SAFE_IN_ANY_ORDER: u64 = 1 << 32;
/// Taking an amount back in one lane takes as long as masking so many.
const LANES_PER_CORRECTION: usize = 16;
/// Each pass that waits holds on to its amounts.
const MOST_WAITING: usize = 16;
/// The sums of so many cells fit in the vector registers.
const STRIP: usize = 64;

pub(crate) struct Addition<'a> {
    /// The board's slot.
    pub(crate) slot: usize,
    /// The index of the first lane's cell. It may be off the board, but no active lane's is.
    pub(crate) first: isize,
    pub(crate) amounts: Lanes,
    pub(crate) active: &'a Bitmap,
    /// 1, or -1 to subtract.
    pub(crate) times: i32,
}

/// An addition in all lanes whose cells are on the board.
struct WaitingPass {
    first: isize,
    amounts: Lanes,
    len: usize,
    times: i32,
}

/// The same, with its amounts as a slice.
struct AddingPass<'a> {
    first: isize,
    amounts: Cow<'a, [i32]>,
    times: i32,
}

/// The additions of one loop, by board.
#[derive(Default)]
pub(crate) struct Additions {
    boards: Vec<NextBoard>,
}

/// A board of small values, as it will be after the loop.
#[derive(Default)]
struct NextBoard {
    slot: usize,
    /// The first cells only: those up to the last that an addition has touched.
    values: Vec<i32>,
    /// No value was further from 0 than the first, and none has changed by more than the second.
    /// While their sum is small, no addition has to be checked.
    largest: i64,
    most_change: i64,
    waiting: Vec<WaitingPass>,
}

impl Additions {
    pub(crate) fn add(&mut self, addition: Addition, slots: &mut [Data]) -> Unstopped<()> {
        let slot = addition.slot;
        if let Numbers::Small(old) = &**slots[slot].board() {
            let known = self.boards.iter().position(|board| board.slot == slot);
            let number = known.unwrap_or_else(|| {
                self.boards.push(NextBoard::new(slot, old.len()));
                self.boards.len() - 1
            });
            let board = &mut self.boards[number];
            if board.make_ready(&addition, old) {
                board.add(addition);
                return Ok(());
            }
            self.boards.swap_remove(number).finish(slots);
        }
        add_wide(&addition, slots[slot].board_mut().widen())
    }

    /// Makes the passes that wait. It is called after each batch.
    pub(crate) fn settle(&mut self) {
        self.boards.iter_mut().for_each(NextBoard::settle);
    }

    /// Puts the new boards in the place of the old.
    pub(crate) fn finish(&mut self, slots: &mut [Data]) {
        self.boards.drain(..).for_each(|board| board.finish(slots));
    }
}

impl NextBoard {
    fn new(slot: usize, area: usize) -> Self {
        Self {
            slot,
            values: Vec::with_capacity(area),
            ..Self::default()
        }
    }

    /// Copies the cells that an addition touches, and tells whether its sums will be small.
    fn make_ready(&mut self, addition: &Addition, old: &[i32]) -> bool {
        let size = |[least, most]: [i64; 2]| most.max(-least);
        let end = addition.first + addition.active.len() as isize;
        let end = end.clamp(0, old.len() as isize) as usize;
        if end > self.values.len() {
            let more = &old[self.values.len()..end];
            self.largest = self.largest.max(size(extremes(more).map(i64::from)));
            self.values.extend_from_slice(more);
        }
        let Some(bounds) = addition.amounts.bounds() else {
            return false;
        };
        self.most_change += size(bounds);
        self.largest + self.most_change < i64::from(SMALL_NEVER)
    }

    fn add(&mut self, addition: Addition) {
        let Addition {
            first,
            amounts,
            active,
            times,
            ..
        } = addition;
        let len = active.len();
        let small = amounts.small(len).expect("they have bounds");
        let Some(idle) = idle_lanes(active, len / LANES_PER_CORRECTION) else {
            let amounts = blend(active, &small, &vec![0; len]).into();
            let pass = AddingPass {
                first,
                amounts,
                times,
            };
            return add_passes(&mut self.values, &[pass]);
        };
        for lane in idle {
            if let Some(value) = self.values.get_mut(lane.wrapping_add_signed(first)) {
                *value -= times * small[lane];
            }
        }
        let is_alike =
            |pass: &&mut WaitingPass| pass.first == first && pass.amounts.is_shared_with(&amounts);
        match self.waiting.iter_mut().find(is_alike) {
            Some(pass) => pass.times += times,
            None => self.waiting.push(WaitingPass {
                first,
                amounts,
                len,
                times,
            }),
        }
        if self.waiting.len() == MOST_WAITING {
            self.settle();
        }
    }

    fn settle(&mut self) {
        if !self.waiting.is_empty() {
            let passes = Vec::from_iter(self.waiting.iter().map(WaitingPass::ready));
            add_passes(&mut self.values, &passes);
            self.waiting.clear();
        }
    }

    fn finish(mut self, slots: &mut [Data]) {
        self.settle();
        let Numbers::Small(old) = &**slots[self.slot].board() else {
            unreachable!("no board is widened before its copy is finished")
        };
        self.values.extend_from_slice(&old[self.values.len()..]);
        slots[self.slot] = Data::Board(Rc::new(Numbers::Small(self.values)));
    }
}

impl WaitingPass {
    fn ready(&self) -> AddingPass<'_> {
        AddingPass {
            first: self.first,
            amounts: self.amounts.small(self.len).expect("they have bounds"),
            times: self.times,
        }
    }
}

/// The lanes that are not active. `None` if there are more than so many.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn idle_lanes(active: &Bitmap, most: usize) -> Option<Vec<usize>> {
    let count = active.len() - active.count();
    if count > most {
        return None;
    }
    let mut idle = Vec::with_capacity(count);
    if count > 0 {
        // Testing 64 words at a time leaves no branch to mispredict between the few that matter.
        let words = active.words();
        for number in Bitmap::of(words, |word| word != u64::MAX).ones() {
            let lanes = ones_of(!words[number]).map(|bit| number * WORD_BITS + bit);
            idle.extend(lanes.filter(|&lane| lane < active.len()));
        }
    }
    Some(idle)
}

fn add_wide(addition: &Addition, words: &mut [i64]) -> Unstopped<()> {
    let amounts = addition.amounts.words(addition.active.len());
    for lane in addition.active.ones() {
        let word = &mut words[lane.wrapping_add_signed(addition.first)];
        if word.unsigned_abs().max(amounts[lane].unsigned_abs()) > SAFE_IN_ANY_ORDER {
            return Err(fall_back());
        }
        *word += i64::from(addition.times) * amounts[lane];
    }
    Ok(())
}

/// Goes through the board in strips, and makes all the passes over each.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn add_passes(values: &mut [i32], passes: &[AddingPass]) {
    let on_board = |index: isize| index.clamp(0, values.len() as isize) as usize;
    let (mut start, mut end) = (values.len(), 0);
    for pass in passes {
        start = start.min(on_board(pass.first));
        end = end.max(on_board(pass.first + pass.amounts.len() as isize));
    }
    let (strips, rest) = values[start..end].as_chunks_mut::<STRIP>();
    let mut index = start as isize;
    for strip in strips {
        let mut gains = [0; STRIP];
        for pass in passes {
            let lane = (index - pass.first) as usize;
            match pass
                .amounts
                .get(lane..)
                .and_then(<[_]>::first_chunk::<STRIP>)
            {
                Some(amounts) => add_times(&mut gains, amounts, pass.times),
                None => add_overlap(strip, index, pass),
            }
        }
        add_times(strip, &gains, 1);
        index += STRIP as isize;
    }
    for pass in passes {
        add_overlap(rest, index, pass);
    }
}

/// Makes as much of a pass as falls on some cells, the first of which has this index.
#[inline(always)]
fn add_overlap(values: &mut [i32], index: isize, pass: &AddingPass) {
    let start = (pass.first - index).clamp(0, values.len() as isize) as usize;
    let skipped = (index - pass.first).clamp(0, pass.amounts.len() as isize) as usize;
    add_times(&mut values[start..], &pass.amounts[skipped..], pass.times);
}

#[inline(always)]
fn add_times(values: &mut [i32], amounts: &[i32], times: i32) {
    for (value, amount) in values.iter_mut().zip(amounts) {
        *value += times * amount;
    }
}
