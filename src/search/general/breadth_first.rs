//! Level by level, for actions that all cost the same.

use super::visited::Visited;
use super::{STATES_PER_CHECK, Search, Searched};
use crate::outcome::Meter;

impl Search<'_, '_> {
    pub(super) fn breadth_first(
        &mut self,
        step: i64,
        visited: &mut impl Visited,
        levels: &mut [Vec<u64>; 2],
        meter: &mut Meter,
    ) -> Searched {
        let [level, next] = levels;
        level.clear();
        level.extend(self.starts.iter().map(|&(state, _)| state).filter(|&state| visited.insert(state)));
        let (mut cost, mut width) = (self.starts.first().map_or(0, |&(_, cost)| cost), level.len());
        let mut unchecked = 0;
        while width > 0 {
            let mut filled = 0;
            for states in level[..width].chunks(STATES_PER_CHECK) {
                // Always writing, and counting only what is new, spares a branch that cannot be predicted.
                let mut report = |successor: u64, _| {
                    if filled == next.len() {
                        grow(next);
                    }
                    next[filled] = successor;
                    filled += usize::from(visited.insert(successor));
                };
                for (index, &state) in states.iter().enumerate() {
                    self.settle(state, cost);
                    if self.expander.expand(state, cost, &mut report)? {
                        meter.count((unchecked + index + 1) as u64);
                        return Ok(Some((state, cost)));
                    }
                }
                unchecked += states.len();
                if unchecked >= STATES_PER_CHECK {
                    meter.advance(std::mem::take(&mut unchecked) as u64, cost)?;
                    meter.hold(self.bytes() + visited.bytes() + 8 * level.len() + 16 * next.len())?;
                }
            }
            std::mem::swap(level, next);
            // An overflow would have been a fault of the action that led to the next level.
            (cost, width) = (cost.saturating_add(step), filled);
        }
        meter.count(unchecked as u64);
        Ok(None)
    }
}

#[cold]
fn grow(level: &mut Vec<u64>) {
    level.resize(2 * level.len() + 256, 0);
}
