//! The fewest steps from every spot to some targets, with every door open.

use crate::model::{Board, ClassSet};

const UNREACHED: u16 = u16::MAX;

#[derive(Default)]
pub(super) struct Distances {
    steps: Vec<u16>,
    /// Whether the flood was cut off, so that what it did not reach may merely be far.
    was_cut_off: bool,
}

impl Distances {
    /// Floods backwards from the targets, over the open classes.
    pub(super) fn flood(board: &Board, open: ClassSet, moves: &[isize], targets: &[u32]) -> Self {
        // What is closed counts as reached, so the flood needs no second array.
        let first: [u16; 256] =
            std::array::from_fn(|class| if class < 128 && open >> class & 1 != 0 { UNREACHED } else { 0 });
        let mut steps: Vec<u16> = board.classes.iter().map(|&class| first[usize::from(class)]).collect();
        targets.iter().for_each(|&target| steps[target as usize] = 0);
        let (mut level, mut next) = (targets.to_vec(), Vec::new());
        for distance in 1..UNREACHED {
            if level.is_empty() {
                break;
            }
            next.clear();
            // Testing 64 spots into a word, and then acting on its bits, leaves few branches to mispredict.
            for (spots, &offset) in level.chunks(64).flat_map(|spots| moves.iter().map(move |offset| (spots, offset))) {
                let before = |spot: u32| spot.wrapping_sub(offset as u32);
                let mut fresh = spots
                    .iter()
                    .rfold(0_u64, |bits, &spot| 2 * bits + u64::from(steps[before(spot) as usize] == UNREACHED));
                next.extend((0..fresh.count_ones()).map(|_| {
                    let spot = before(spots[fresh.trailing_zeros() as usize]);
                    fresh &= fresh - 1;
                    steps[spot as usize] = distance;
                    spot
                }));
            }
            std::mem::swap(&mut level, &mut next);
        }
        Self { steps, was_cut_off: !level.is_empty() }
    }

    /// A bound from below, or `None` if no target can be reached.
    #[inline(always)]
    pub(super) fn at(&self, spot: usize) -> Option<i64> {
        Some(self.steps[spot]).filter(|&steps| steps != UNREACHED || self.was_cut_off).map(i64::from)
    }
}
