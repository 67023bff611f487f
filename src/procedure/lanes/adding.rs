//! `board[…] += amount` in many lanes.

use multiversion::multiversion;

use super::values::{Lanes, blend, extremes, retreat};
use crate::bits::Bitmap;
use crate::procedure::runtime::Unstopped;
use crate::procedure::values::{Numbers, SMALL_NEVER};

/// Amounts so small add up without overflow in any order, on values that are as small.
const SAFE_IN_ANY_ORDER: u64 = 1 << 32;
/// Active lanes are taken a stretch at a time, if the stretches have so many on average.
const LONG_STRETCH: usize = 32;

pub(crate) struct Addition<'a> {
    /// The index of the first lane's cell. It may be off the board, but no active lane's is.
    pub(crate) first: isize,
    pub(crate) amounts: Lanes,
    pub(crate) active: &'a Bitmap,
    pub(crate) subtracts: bool,
}

impl Addition<'_> {
    /// `headroom` is how much any cell can still gain or lose, and stay small. It is measured at
    /// the first addition to a board, and each uses some of it up, so no sum has to be checked.
    pub(crate) fn apply(&self, board: &mut Numbers, headroom: &mut Option<i64>) -> Unstopped<()> {
        let len = self.active.len();
        if let Numbers::Small(values) = board
            && let Some(bounds) = self.amounts.bounds()
            && let Some(amounts) = self.amounts.small(len)
        {
            let size = |[least, most]: [i64; 2]| most.max(-least);
            let measure = || i64::from(SMALL_NEVER) - size(extremes(values).map(i64::from));
            let headroom = headroom.get_or_insert_with(measure);
            *headroom -= size(bounds);
            if *headroom > 0 {
                add_small(values, &amounts, self);
                return Ok(());
            }
        }

        let (words, amounts) = (board.widen(), self.amounts.words(len));
        for lane in self.active.ones() {
            let word = &mut words[lane.wrapping_add_signed(self.first)];
            let amount = amounts[lane];
            if word.unsigned_abs().max(amount.unsigned_abs()) > SAFE_IN_ANY_ORDER {
                return Err(retreat());
            }
            *word += if self.subtracts { -amount } else { amount };
        }
        Ok(())
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn add_small(values: &mut [i32], amounts: &[i32], addition: &Addition) {
    let &Addition {
        first,
        active,
        subtracts,
        ..
    } = addition;
    let words = active.words().iter();
    let stretches: u32 = words.map(|word| (!word & word << 1).count_ones()).sum();
    if stretches as usize * LONG_STRETCH <= active.len() {
        active.for_each_run(
            #[inline(always)]
            |lanes| {
                let values = &mut values[lanes.start.wrapping_add_signed(first)..];
                add_all(values, &amounts[lanes], subtracts);
            },
        );
        return;
    }
    let zeros = vec![0; amounts.len()];
    let amounts = blend(active, amounts, &zeros);
    let skipped = (-first).max(0) as usize;
    add_all(
        &mut values[first.max(0) as usize..],
        &amounts[skipped..],
        subtracts,
    );
}

#[inline(always)]
fn add_all(values: &mut [i32], amounts: &[i32], subtracts: bool) {
    let pairs = values.iter_mut().zip(amounts);
    if subtracts {
        pairs.for_each(|(value, amount)| *value -= amount);
    } else {
        pairs.for_each(|(value, amount)| *value += amount);
    }
}
