//! The two orders in which states are settled: level by level, and cheapest first.

use super::backtrack::SettledLog;
use super::visited::VisitedSet;
use crate::model::{Board, Packing, SuccessorSink, Tables};
use crate::outcome::{Meter, Region, Stop};
use crate::search::buckets::Buckets;
use crate::search::expander::Expander;

/// How many states go by between looks at the budget.
const STATES_PER_CHECK: usize = 1024;

// With `general` forced, the `robot` and `keys` workloads of `benches/speed` bear on these two.
/// The most states that go through the plain lookups at one time.
const BATCH: usize = 128;
/// A level with more states than this does not fit the nearest caches, so it is prefetched.
const WIDE_LEVEL: usize = 1 << 12;

// The `crucible` workload bears on these two.
/// The queue's size from which it pays to keep repeats out of it.
const CROWDED_QUEUE: usize = 1 << 12;
/// The table of recently queued states has two to the power of this many slots.
const RECENT_BITS: u32 = 14;

/// 2^64 divided by the golden ratio, for Fibonacci hashing.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
const NO_STATE: u64 = u64::MAX;

/// The queues of both orders. Their memory is kept from case to case.
#[derive(Default)]
pub(super) struct Queues {
    levels: [Level; 2],
    buckets: Buckets,
}

/// One case's search.
pub(super) struct Traversal<'a, 'b> {
    pub(super) expander: Expander<'a, 'b>,
    /// The packed start states, with their costs.
    pub(super) starts: Vec<(u64, i64)>,
    /// The cells reached, if there is no goal.
    pub(super) region: Option<Region>,
    /// Only if a route is wanted.
    pub(super) log: Option<SettledLog>,
    /// What the board and the region take.
    pub(super) fixed_bytes: usize,
}

impl Traversal<'_, '_> {
    /// Settles states until one is a goal, and gives its cost.
    pub(super) fn run(
        &mut self,
        visited: &mut impl VisitedSet,
        queues: &mut Queues,
        meter: &mut Meter,
    ) -> Result<Option<i64>, Stop> {
        let starts_cost_the_same = self
            .starts
            .iter()
            .all(|&(_, cost)| cost == self.starts[0].1);
        match self.expander.graph.problem().cost_of_every_action() {
            Some(step_cost) if starts_cost_the_same => {
                self.breadth_first(step_cost, visited, &mut queues.levels, meter)
            }
            _ => self.cheapest_first(visited, &mut queues.buckets, meter),
        }
    }

    /// Level by level, for actions that all cost the same. A state is marked when it is queued.
    fn breadth_first(
        &mut self,
        step_cost: i64,
        visited: &mut impl VisitedSet,
        levels: &mut [Level; 2],
        meter: &mut Meter,
    ) -> Result<Option<i64>, Stop> {
        let [level, next] = levels;
        level.filled = 0;
        self.starts
            .iter()
            .for_each(|&(state, _)| level.admit(state, visited));
        let mut cost = self.starts.first().map_or(0, |&(_, cost)| cost);
        let mut unchecked = 0;
        while level.filled > 0 {
            next.filled = 0;
            let mut waiting = &level.states[..level.filled];
            // How many states were left when the last prefetching ended.
            let mut unfetched = waiting.len();
            while !waiting.is_empty() {
                let tables = &*self.expander.tables;
                let board = self.expander.board;
                let batch = &waiting[..waiting.len().min(BATCH)];
                if level.filled > WIDE_LEVEL && waiting.len() <= unfetched {
                    prefetch(batch, board, self.expander.packing, visited);
                    unfetched = waiting.len() - batch.len();
                }
                let plain = match board.wrapped.is_empty() {
                    true => next.admit_successors::<false>(tables, board, batch, cost, visited),
                    false => next.admit_successors::<true>(tables, board, batch, cost, visited),
                };
                // The first state that needs more than plain lookups is expanded in full, and ends
                // the batch.
                let done = batch.len().min(plain + 1);
                if self.region.is_some() || self.log.is_some() {
                    batch[..done]
                        .iter()
                        .for_each(|&state| self.settle(state, cost));
                }
                waiting = &waiting[done..];
                unchecked += done;
                if let Some(&state) = batch.get(plain)
                    && self
                        .expander
                        .expand(state, cost, &mut IntoLevel { next, visited })?
                {
                    meter.count(unchecked as u64);
                    return Ok(Some(cost));
                }
                if unchecked >= STATES_PER_CHECK || self.expander.graph.has_toiled() {
                    meter.advance(std::mem::take(&mut unchecked) as u64, cost)?;
                    // The next level may yet double.
                    let level_bytes =
                        size_of::<u64>() * (level.states.len() + 2 * next.states.len());
                    meter.hold(self.bytes() + visited.bytes() + level_bytes)?;
                }
            }
            std::mem::swap(level, next);
            // An overflow would have been a fault of the action that led to the next level.
            cost = cost.saturating_add(step_cost);
        }
        meter.count(unchecked as u64);
        Ok(None)
    }

    /// Dijkstra's algorithm. A state is marked when it is settled, so it may be queued many times.
    fn cheapest_first(
        &mut self,
        visited: &mut impl VisitedSet,
        queue: &mut Buckets,
        meter: &mut Meter,
    ) -> Result<Option<i64>, Stop> {
        queue.clear();
        self.starts
            .iter()
            .for_each(|&(state, cost)| queue.push(state, cost));
        // A cache of queued states and their costs, empty until the queue is crowded. A state that
        // has lost its slot is merely queued again.
        let mut recent: Vec<(u64, i64)> = Vec::new();
        let mut unchecked = 0;
        while let Some((state, cost)) = queue.pop() {
            if !visited.insert(state) {
                continue;
            }
            self.settle(state, cost);
            unchecked += 1;
            let mut sink = IntoQueue {
                queue,
                recent: &mut recent,
                visited,
            };
            if self.expander.expand(state, cost, &mut sink)? {
                meter.count(unchecked as u64);
                return Ok(Some(cost));
            }
            if unchecked == STATES_PER_CHECK || self.expander.graph.has_toiled() {
                meter.advance(std::mem::take(&mut unchecked) as u64, cost)?;
                meter.hold(self.bytes() + visited.bytes() + queue.bytes())?;
                if recent.is_empty() && queue.len() > CROWDED_QUEUE {
                    recent = vec![(NO_STATE, 0); 1 << RECENT_BITS];
                }
            }
        }
        meter.count(unchecked as u64);
        Ok(None)
    }

    /// Notes that a state's cost is settled. States come in order of cost.
    #[inline]
    fn settle(&mut self, state: u64, cost: i64) {
        if let Some(region) = &mut self.region {
            region.visit(
                self.expander.board.cell(self.expander.packing.spot(state)),
                cost,
            );
        }
        if let Some(log) = &mut self.log {
            log.add(state, cost);
        }
    }

    fn bytes(&self) -> usize {
        self.fixed_bytes
            + self.expander.graph.bytes()
            + self.expander.tables.bytes()
            + self.log.as_ref().map_or(0, SettledLog::bytes)
    }
}

struct IntoLevel<'a, V> {
    next: &'a mut Level,
    visited: &'a mut V,
}

impl<V: VisitedSet> SuccessorSink for IntoLevel<'_, V> {
    #[inline(always)]
    fn take(&mut self, successor: u64, _: i64) {
        self.next.admit(successor, self.visited);
    }

    #[inline(always)]
    fn wants(&self, successor: u64) -> bool {
        !self.visited.contains(successor)
    }
}

struct IntoQueue<'a, V> {
    queue: &'a mut Buckets,
    recent: &'a mut [(u64, i64)],
    visited: &'a V,
}

impl<V: VisitedSet> SuccessorSink for IntoQueue<'_, V> {
    #[inline(always)]
    fn take(&mut self, successor: u64, cost: i64) {
        if !self.wants(successor) {
            return;
        }
        let slot = successor.wrapping_mul(HASH_MULTIPLIER) >> (u64::BITS - RECENT_BITS);
        if let Some((queued, queued_cost)) = self.recent.get_mut(slot as usize) {
            if *queued == successor && *queued_cost <= cost {
                return;
            }
            *queued = successor;
            *queued_cost = cost;
        }
        self.queue.push(successor, cost);
    }

    #[inline(always)]
    fn wants(&self, successor: u64) -> bool {
        !self.visited.contains(successor)
    }
}

/// The states of one cost. Only the first `filled` of the vector count.
#[derive(Default)]
struct Level {
    states: Vec<u64>,
    filled: usize,
}

impl Level {
    fn make_room(&mut self, more: usize) {
        if self.states.len() < self.filled + more {
            self.states.resize(2 * self.filled + more, 0);
        }
    }

    /// Adds a state if it is new.
    fn admit(&mut self, state: u64, visited: &mut impl VisitedSet) {
        if visited.insert(state) {
            self.make_room(1);
            self.states[self.filled] = state;
            self.filled += 1;
        }
    }

    /// Admits the successors of states, up to the first state that needs more than plain lookups.
    /// It gives the number of states before that one.
    #[inline(never)]
    fn admit_successors<const WRAPS: bool>(
        &mut self,
        tables: &Tables,
        board: &Board,
        states: &[u64],
        cost: i64,
        visited: &mut impl VisitedSet,
    ) -> usize {
        self.make_room(states.len() * tables.most_successors());
        let room = &mut self.states[..];
        let mut filled = self.filled;
        // Always writing, and counting only what is new, spares a branch that cannot be predicted.
        let done = tables.look_up_plain::<WRAPS>(board, states, cost, |successor| {
            room[filled] = successor;
            filled += usize::from(visited.insert(successor));
        });
        self.filled = filled;
        done
    }
}

/// Brings the rows around some states into the cache.
///
/// These reads do not depend on each other, so the processor waits for many of them at once. In the
/// midst of the lookups it could overlap only a few.
#[inline(never)]
fn prefetch(states: &[u64], board: &Board, packing: Packing, visited: &impl VisitedSet) {
    let row = (board.stride as u64) << packing.mode_bits;
    let mut read = 0;
    for &state in states {
        for near in [state - row, state, state + row] {
            read ^= visited.peek(near) ^ u64::from(board.classes[packing.spot(near)]);
        }
    }
    std::hint::black_box(read);
}
