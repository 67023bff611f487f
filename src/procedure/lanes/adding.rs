//! `board[…] += amount` in many lanes.
//!
//! Nearly all lanes are often active: all but those at an edge, or beside an obstacle. The amounts
//! are then added in all lanes, and taken back in the few others. That pass waits until the end of
//! the batch, so that giving a share to each of four neighbours takes it from the giver only once.

use multiversion::multiversion;

use super::values::{Lanes, blend, extremes, retreat};
use crate::bits::{Bitmap, WORD_BITS, ones_of};
use crate::procedure::runtime::Unstopped;
use crate::procedure::values::{Data, Numbers, SMALL_NEVER};

/// Amounts so small add up without overflow in any order, on values that are as small.
const SAFE_IN_ANY_ORDER: u64 = 1 << 32;
/// Taking an amount back in one lane takes as long as masking so many.
const LANES_PER_CORRECTION: usize = 16;
/// Each pass that waits holds on to its amounts.
const MOST_WAITING: usize = 16;

pub(crate) struct Addition<'a> {
    /// That of the board.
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
    slot: usize,
    first: isize,
    amounts: Lanes,
    len: usize,
    times: i32,
}

/// Those of one loop.
#[derive(Default)]
pub(crate) struct Additions {
    /// By slot: how much any cell can still gain or lose, and stay small. It is measured at the
    /// first addition to a board, and each uses some of it up, so no sum has to be checked.
    headroom: Vec<Option<i64>>,
    waiting: Vec<WaitingPass>,
}

impl Additions {
    pub(crate) fn add(&mut self, addition: Addition, slots: &mut [Data]) -> Unstopped<()> {
        self.headroom.resize(slots.len(), None);
        if let Numbers::Small(values) = slots[addition.slot].board_mut()
            && let Some(bounds) = addition.amounts.bounds()
        {
            let size = |[least, most]: [i64; 2]| most.max(-least);
            let measure = || i64::from(SMALL_NEVER) - size(extremes(values).map(i64::from));
            let headroom = self.headroom[addition.slot].get_or_insert_with(measure);
            *headroom -= size(bounds);
            if *headroom > 0 {
                self.add_small(addition, values);
                return Ok(());
            }
        }
        self.settle(slots);
        add_wide(&addition, slots[addition.slot].board_mut().widen())
    }

    fn add_small(&mut self, addition: Addition, values: &mut [i32]) {
        let Addition {
            slot,
            first,
            amounts,
            active,
            times,
        } = addition;
        let len = active.len();
        let small = amounts.small(len).expect("they have bounds");
        if (len - active.count()) * LANES_PER_CORRECTION > len {
            return add_all(values, first, &blend(active, &small, &vec![0; len]), times);
        }
        for (number, &word) in active.words().iter().enumerate() {
            for lane in ones_of(!word).map(|bit| number * WORD_BITS + bit) {
                let value = values.get_mut(lane.wrapping_add_signed(first));
                if let Some((value, amount)) = value.zip(small.get(lane)) {
                    *value -= times * amount;
                }
            }
        }
        let is_alike = |pass: &&mut WaitingPass| {
            (pass.slot, pass.first) == (slot, first) && pass.amounts.is_shared_with(&amounts)
        };
        match self.waiting.iter_mut().find(is_alike) {
            Some(pass) => pass.times += times,
            None => self.waiting.push(WaitingPass {
                slot,
                first,
                amounts,
                len,
                times,
            }),
        }
        if self.waiting.len() > MOST_WAITING {
            self.waiting.swap_remove(MOST_WAITING).make(values);
        }
    }

    /// Makes the passes that wait. Until then, the boards are wrong.
    pub(crate) fn settle(&mut self, slots: &mut [Data]) {
        for pass in self.waiting.drain(..) {
            let Numbers::Small(values) = slots[pass.slot].board_mut() else {
                unreachable!("no board is widened while a pass waits")
            };
            pass.make(values);
        }
    }
}

impl WaitingPass {
    fn make(self, values: &mut [i32]) {
        let amounts = self.amounts.small(self.len).expect("they have bounds");
        add_all(values, self.first, &amounts, self.times);
    }
}

fn add_wide(addition: &Addition, words: &mut [i64]) -> Unstopped<()> {
    let amounts = addition.amounts.words(addition.active.len());
    for lane in addition.active.ones() {
        let word = &mut words[lane.wrapping_add_signed(addition.first)];
        if word.unsigned_abs().max(amounts[lane].unsigned_abs()) > SAFE_IN_ANY_ORDER {
            return Err(retreat());
        }
        *word += i64::from(addition.times) * amounts[lane];
    }
    Ok(())
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn add_all(values: &mut [i32], first: isize, amounts: &[i32], times: i32) {
    let start = first.clamp(0, values.len() as isize) as usize;
    let skipped = (-first).clamp(0, amounts.len() as isize) as usize;
    let pairs = values[start..].iter_mut().zip(&amounts[skipped..]);
    if times == 1 {
        pairs.for_each(|(value, amount)| *value += amount);
    } else {
        pairs.for_each(|(value, amount)| *value += times * amount);
    }
}
