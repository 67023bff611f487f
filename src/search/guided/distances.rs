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
        let (mut level, mut next, mut width) = (targets.to_vec(), Vec::new(), targets.len());
        for distance in 1..UNREACHED {
            if width == 0 {
                break;
            }
            next.resize(next.len().max(width * moves.len()), 0);
            let mut filled = 0;
            for &spot in &level[..width] {
                for &offset in moves {
                    let before = (spot as usize).wrapping_sub(offset as usize);
                    let known = &mut steps[before];
                    next[filled] = before as u32;
                    filled += usize::from(*known == UNREACHED);
                    *known = distance.min(*known);
                }
            }
            std::mem::swap(&mut level, &mut next);
            width = filled;
        }
        Self { steps, was_cut_off: width > 0 }
    }

    /// A bound from below, or `None` if no target can be reached.
    #[inline(always)]
    pub(super) fn at(&self, spot: usize) -> Option<i64> {
        Some(self.steps[spot]).filter(|&steps| steps != UNREACHED || self.was_cut_off).map(i64::from)
    }
}
