//! Dijkstra's algorithm, with a bit for each state in place of a distance.

use super::visited::Visited;
use super::{STATES_PER_CHECK, Search, Searched};
use crate::outcome::Meter;
use crate::search::buckets::Buckets;

/// The queue's size from which it pays to keep repeats out of it.
const CROWDED: usize = 1 << 12;
const RECENT_BITS: u32 = 14;

impl Search<'_, '_> {
    pub(super) fn cheapest_first(
        &mut self,
        visited: &mut impl Visited,
        queue: &mut Buckets,
        meter: &mut Meter,
    ) -> Searched {
        queue.clear();
        self.starts.iter().for_each(|&(state, cost)| queue.push(state, cost));
        // Some of the states in the queue, each with its cost there.
        let mut recent: Vec<(u64, i64)> = Vec::new();
        let mut unchecked = 0;
        while let Some((state, cost)) = queue.pop() {
            if !visited.insert(state) {
                continue;
            }
            self.settle(state, cost);
            unchecked += 1;
            let mut report = |successor: u64, cost: i64| {
                if visited.contains(successor) {
                    return;
                }
                if let Some(queued) =
                    recent.get_mut((successor.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize)
                {
                    if queued.0 == successor && queued.1 <= cost {
                        return;
                    }
                    *queued = (successor, cost);
                }
                queue.push(successor, cost);
            };
            if self.expander.expand(state, cost, &mut report)? {
                meter.count(unchecked as u64);
                return Ok(Some((state, cost)));
            }
            if unchecked == STATES_PER_CHECK || self.expander.graph.has_toiled() {
                meter.advance(std::mem::take(&mut unchecked) as u64, cost)?;
                meter.hold(self.bytes() + visited.bytes() + queue.bytes())?;
                if recent.is_empty() && queue.len() > CROWDED {
                    recent = vec![(u64::MAX, 0); 1 << RECENT_BITS];
                }
            }
        }
        meter.count(unchecked as u64);
        Ok(None)
    }
}
