//! Limits on a search, and the meter that enforces them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

/// What searches may spend. Clones share one clock and one pool of memory. The default has no limits.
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
        self.deadline = Instant::now().checked_add(timeout).map(|deadline| (deadline, timeout));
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

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { budget: self, states: 0, bytes: 0, peak: 0, cost: 0 }
    }
}

/// How far the searches under a [`Budget`] have come.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counters>);

#[derive(Debug, Default)]
struct Counters {
    states: AtomicU64,
    bytes: AtomicU64,
}

impl Progress {
    /// The states visited so far.
    pub fn states(&self) -> u64 {
        self.0.states.load(Relaxed)
    }

    /// The bytes held now.
    pub fn bytes(&self) -> u64 {
        self.0.bytes.load(Relaxed)
    }
}

/// One search's account with its budget. The memory goes back to the pool when it is dropped.
#[derive(Debug)]
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    pub(crate) states: u64,
    bytes: u64,
    pub(crate) peak: u64,
    cost: i64,
}

impl Meter<'_> {
    /// Adds the last states of a search that has its outcome.
    pub(crate) fn count(&mut self, states: u64) {
        self.states += states;
        self.budget.progress.0.states.fetch_add(states, Relaxed);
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
        let pooled = self.budget.progress.0.bytes.fetch_add(change, Relaxed).wrapping_add(change);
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
        GaveUp { limit, states: self.states, cost: self.cost }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.progress.0.bytes.fetch_sub(self.bytes, Relaxed);
    }
}

/// The limit at which a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The timeout.
    Time(Duration),
    /// The bytes of memory.
    Memory(u64),
    /// The number of states.
    States(u64),
}

/// How far a search came before it stopped at a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GaveUp {
    /// The limit.
    pub limit: Limit,
    /// The states visited.
    pub states: u64,
    /// No route costs less than this.
    pub cost: i64,
}

impl fmt::Display for GaveUp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.limit {
            Limit::Time(time) => write!(formatter, "gave up at the time limit of {} s", time.as_secs_f64())?,
            Limit::Memory(bytes) if bytes < 1 << 20 => {
                write!(formatter, "gave up at the memory limit of {bytes} bytes")?
            }
            Limit::Memory(bytes) => write!(formatter, "gave up at the memory limit of {} MiB", bytes >> 20)?,
            Limit::States(states) => write!(formatter, "gave up at the limit of {states} states")?,
        }
        write!(formatter, ", after {} states", self.states)?;
        if self.cost > 0 {
            write!(formatter, ", having ruled out every cost below {}", self.cost)?;
        }
        Ok(())
    }
}
