//! The search itself.

use super::steps::Step;
use crate::outcome::{GaveUp, Meter};

const STATES_PER_CHECK: u64 = 1 << 14;

/// A bit for each mode. The search waits mostly for memory, so few modes get small words.
pub(super) trait Modes: Copy + Default + Into<u64> {
    fn from_bits(bits: u64) -> Self;
}

impl Modes for u16 {
    fn from_bits(bits: u64) -> Self {
        bits as Self
    }
}

impl Modes for u64 {
    fn from_bits(bits: u64) -> Self {
        bits
    }
}

pub(super) struct Dial<'a> {
    pub(super) steps: &'a [Vec<Step>],
    pub(super) classes: &'a [u8],
    pub(super) prices: [u8; 64],
    pub(super) start_cost: i64,
    pub(super) bytes: usize,
}

impl Dial<'_> {
    /// The least cost of the goal, from spots and modes of which none is a goal.
    pub(super) fn search<Word: Modes>(
        &self,
        starts: &[(usize, usize)],
        meter: &mut Meter,
    ) -> Result<Option<i64>, GaveUp> {
        let mut marked = vec![Word::default(); self.classes.len()];
        let ring = (usize::from(self.prices.into_iter().max().unwrap_or(0)) + 1).next_power_of_two();
        let mut buckets: Vec<Vec<u32>> = vec![Vec::new(); ring];
        for &(spot, mode) in starts {
            marked[spot] = Word::from_bits(marked[spot].into() | 1 << mode);
            buckets[0].push((spot << 6 | mode) as u32);
        }
        let (mut level, mut cost, mut best, mut unchecked) = (Vec::new(), 0, usize::MAX, 0);
        while let Some(next) = (cost..best.min(cost + ring)).find(|next| !buckets[next & (ring - 1)].is_empty()) {
            cost = next;
            std::mem::swap(&mut level, &mut buckets[cost & (ring - 1)]);
            best = best.min(self.expand(&level, cost, &mut marked, &mut buckets));
            unchecked += level.len() as u64;
            level.clear();
            if unchecked >= STATES_PER_CHECK {
                meter.advance(std::mem::take(&mut unchecked), self.start_cost + cost as i64)?;
                meter.hold(self.bytes + 4 * buckets.iter().map(Vec::capacity).sum::<usize>())?;
            }
        }
        meter.count(unchecked);
        Ok((best < usize::MAX).then(|| self.start_cost + best as i64))
    }

    /// Queues the new successors of some states, and gives the least cost of a goal among them.
    #[inline(never)]
    fn expand<Word: Modes>(&self, states: &[u32], cost: usize, marked: &mut [Word], buckets: &mut [Vec<u32>]) -> usize {
        let (classes, mut best) = (&self.classes[..marked.len()], usize::MAX);
        for &state in states {
            for step in &self.steps[state as usize & 63] {
                let landing = (state >> 6).wrapping_add_signed(step.distance);
                let modes: u64 = marked[landing as usize].into();
                if modes >> step.mode & 1 != 0 {
                    continue;
                }
                let class = classes[landing as usize] & 63;
                if step.classes >> class & 1 != 0 {
                    marked[landing as usize] = Word::from_bits(modes | step.covers);
                    let arrival = cost + usize::from(self.prices[usize::from(class)]);
                    match step.goals >> class & 1 {
                        0 => buckets[arrival & (buckets.len() - 1)].push(landing << 6 | step.mode),
                        _ => best = best.min(arrival),
                    }
                }
            }
        }
        best
    }
}
