//! Limits on searches, the meter that enforces them, and how far the searches have come.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::{GaveUp, Limit};

/// The memory of [`Budget::ample`], in bytes.
const AMPLE_MEMORY: u64 = 2 << 30;

/// What searches may spend.
///
/// Clones share one clock and one pool of memory. The default has no limits.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    deadline: Option<(Instant, Duration)>,
    memory: Option<u64>,
    states: Option<u64>,
    progress: Progress,
}

impl Budget {
    /// Gives up once this much time has passed, counted from now.
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.deadline = Instant::now()
            .checked_add(timeout)
            .map(|deadline| (deadline, timeout));
        self
    }

    /// Gives up before the searches that run at one time would hold more than this many bytes.
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Gives up on a search that visits more states than this. Unlike time, this repeats exactly.
    pub fn with_states(mut self, states: u64) -> Self {
        self.states = Some(states);
        self
    }

    /// A view of the searches under this budget, for another thread to watch.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// For a search that no option sets a limit on.
    ///
    /// It is the same on every machine, so that a seed repeats.
    pub(crate) fn ample() -> Self {
        Self::default().with_memory(AMPLE_MEMORY)
    }

    pub(crate) fn counts_states(&self) -> bool {
        self.states.is_some()
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter {
            budget: self,
            states: 0,
            bytes: 0,
            peak: 0,
            cost: 0,
        }
    }
}

/// How far the searches under a [`Budget`] have come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    counters: Arc<Counters>,
}

#[derive(Debug, Default)]
struct Counters {
    states: AtomicU64,
    bytes: AtomicU64,
}

impl Progress {
    /// The states visited so far.
    pub fn states(&self) -> u64 {
        self.counters.states.load(Relaxed)
    }

    /// The bytes held now.
    pub fn bytes(&self) -> u64 {
        self.counters.bytes.load(Relaxed)
    }
}

/// One search's account with its budget. The memory goes back to the pool when it is dropped.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    pub(crate) states: u64,
    bytes: u64,
    /// The most bytes that it has held.
    pub(crate) peak: u64,
    /// All states below this cost have been visited.
    cost: i64,
}

impl<'a> Meter<'a> {
    /// Adds the last states of a search that has its outcome.
    pub(crate) fn count(&mut self, states: u64) {
        self.states += states;
        self.budget
            .progress
            .counters
            .states
            .fetch_add(states, Relaxed);
    }

    /// Adds states to the count, and checks the clock. All states below `cost` have been visited.
    pub(crate) fn advance(&mut self, states: u64, cost: i64) -> Result<(), GaveUp> {
        self.count(states);
        self.cost = cost;
        match (self.budget.states, self.budget.deadline) {
            (Some(most), _) if self.states > most => Err(self.gave_up(Limit::States(most))),
            (_, Some((deadline, timeout))) if Instant::now() >= deadline => {
                Err(self.gave_up(Limit::Time(timeout)))
            }
            _ => Ok(()),
        }
    }

    /// Declares how many bytes the search holds in all, before it allocates them.
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), GaveUp> {
        // The arithmetic wraps, so that one addition serves for growing and for shrinking.
        let change = (bytes as u64).wrapping_sub(self.bytes);
        if change == 0 {
            return Ok(());
        }
        let pool = &self.budget.progress.counters.bytes;
        let pooled = pool.fetch_add(change, Relaxed).wrapping_add(change);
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
        self.budget.memory.map_or(usize::MAX, |bytes| {
            usize::try_from(bytes).unwrap_or(usize::MAX)
        })
    }

    pub(crate) fn gave_up(&self, limit: Limit) -> GaveUp {
        GaveUp {
            limit,
            states: self.states,
            lower_bound: self.cost,
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget
            .progress
            .counters
            .bytes
            .fetch_sub(self.bytes, Relaxed);
    }
}
