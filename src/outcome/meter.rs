//! What enforces a budget.

use std::sync::atomic::Ordering::Relaxed;

use web_time::Instant;

use super::{Budget, GaveUp, Limit};

/// One search's account with its budget. The memory goes back to the pool when it is dropped.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    pub(crate) states: u64,
    bytes: u64,
    pub(crate) peak: u64,
    cost: i64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { budget, states: 0, bytes: 0, peak: 0, cost: 0 }
    }

    /// Adds the last states of a search that has its outcome.
    pub(crate) fn count(&mut self, states: u64) {
        self.states += states;
        self.budget.progress.counters.states.fetch_add(states, Relaxed);
    }

    /// Adds states to the count, and checks the clock. All states below `cost` have been visited.
    pub(crate) fn advance(&mut self, states: u64, cost: i64) -> Result<(), GaveUp> {
        self.count(states);
        self.cost = cost;
        match (self.budget.states, self.budget.deadline) {
            (Some(most), _) if self.states > most => Err(self.gave_up(Limit::States(most))),
            (_, Some((deadline, timeout))) if Instant::now() >= deadline => Err(self.gave_up(Limit::Time(timeout))),
            _ => Ok(()),
        }
    }

    /// Declares how many bytes the search holds in all, before it allocates them.
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), GaveUp> {
        let change = (bytes as u64).wrapping_sub(self.bytes);
        if change == 0 {
            return Ok(());
        }
        let pooled = self.budget.progress.counters.bytes.fetch_add(change, Relaxed).wrapping_add(change);
        let grows = bytes as u64 > self.bytes;
        self.bytes = bytes as u64;
        self.peak = self.peak.max(self.bytes);
        match self.budget.memory {
            Some(most) if grows && pooled > most => Err(self.gave_up(Limit::Memory(most))),
            _ => Ok(()),
        }
    }

    /// The most bytes that the search could hold if it ran alone.
    pub(crate) fn room(&self) -> usize {
        self.budget.memory.map_or(usize::MAX, |bytes| usize::try_from(bytes).unwrap_or(usize::MAX))
    }

    pub(crate) fn gave_up(&self, limit: Limit) -> GaveUp {
        GaveUp { limit, states: self.states, lower_bound: self.cost }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.progress.counters.bytes.fetch_sub(self.bytes, Relaxed);
    }
}
