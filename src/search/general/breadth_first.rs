//! Level by level, for actions that all cost the same.

use super::visited::Visited;
use super::{STATES_PER_CHECK, Search, Searched};
use crate::model::{Board, Packing, Tables};
use crate::outcome::Meter;

/// The most states that go through the plain lookups at one time.
const RUN: usize = 128;

/// A level with more states than this no longer fits the nearest caches.
const WIDE: usize = 1 << 12;

/// The states of one cost. The vector is longer than what it holds.
#[derive(Default)]
pub(super) struct Level {
    states: Vec<u64>,
    filled: usize,
}

impl Level {
    fn make_room(&mut self, more: usize) {
        if self.states.len() < self.filled + more {
            self.states.resize(2 * self.filled + more, 0);
        }
    }

    fn admit(&mut self, state: u64, visited: &mut impl Visited) {
        if visited.insert(state) {
            self.make_room(1);
            self.states[self.filled] = state;
            self.filled += 1;
        }
    }

    /// Admits the successors of as many of the states as need only plain lookups, and counts those states.
    #[inline(never)]
    fn admit_successors<const WRAPS: bool>(
        &mut self,
        tables: &Tables,
        board: &Board,
        (states, cost): (&[u64], i64),
        visited: &mut impl Visited,
    ) -> usize {
        self.make_room(states.len() * tables.most_successors());
        let (room, mut filled) = (&mut self.states[..], self.filled);
        // Always writing, and counting only what is new, spares a branch that cannot be predicted.
        let done = tables.look_up_plain::<WRAPS>(board, states, cost, |successor| {
            room[filled] = successor;
            filled += usize::from(visited.insert(successor));
        });
        self.filled = filled;
        done
    }
}

impl Search<'_, '_> {
    pub(super) fn breadth_first(
        &mut self,
        step: i64,
        visited: &mut impl Visited,
        levels: &mut [Level; 2],
        meter: &mut Meter,
    ) -> Searched {
        let [level, next] = levels;
        level.filled = 0;
        self.starts.iter().for_each(|&(state, _)| level.admit(state, visited));
        let (mut cost, mut unchecked) = (self.starts.first().map_or(0, |&(_, cost)| cost), 0);
        while level.filled > 0 {
            next.filled = 0;
            let mut waiting = &level.states[..level.filled];
            while !waiting.is_empty() {
                let (tables, board, run) =
                    (&*self.expander.tables, self.expander.board, &waiting[..waiting.len().min(RUN)]);
                if level.filled > WIDE {
                    warm(run, board, self.expander.packing, visited);
                }
                let plain = match board.wrapped.is_empty() {
                    true => next.admit_successors::<false>(tables, board, (run, cost), visited),
                    false => next.admit_successors::<true>(tables, board, (run, cost), visited),
                };
                let done = run.len().min(plain + 1);
                if self.region.is_some() || self.log.is_some() {
                    run[..done].iter().for_each(|&state| self.settle(state, cost));
                }
                (waiting, unchecked) = (&waiting[done..], unchecked + done);
                if let Some(&state) = run.get(plain)
                    && self.expander.expand(state, cost, &mut |successor, _| next.admit(successor, visited))?
                {
                    meter.count(unchecked as u64);
                    return Ok(Some((state, cost)));
                }
                if unchecked >= STATES_PER_CHECK || self.expander.graph.has_toiled() {
                    meter.advance(std::mem::take(&mut unchecked) as u64, cost)?;
                    meter.hold(self.bytes() + visited.bytes() + 8 * level.states.len() + 16 * next.states.len())?;
                }
            }
            std::mem::swap(level, next);
            // An overflow would have been a fault of the action that led to the next level.
            cost = cost.saturating_add(step);
        }
        meter.count(unchecked as u64);
        Ok(None)
    }
}

/// Reads the rows around some states. Here the processor waits for many such reads at once, and among lookups for few.
#[inline(never)]
fn warm(states: &[u64], board: &Board, packing: Packing, visited: &impl Visited) {
    let (row, mut read) = ((board.stride as u64) << packing.mode_bits, 0);
    for &state in states {
        for near in [state - row, state, state + row] {
            read ^= visited.peek(near) ^ u64::from(board.classes[packing.spot(near)]);
        }
    }
    std::hint::black_box(read);
}
