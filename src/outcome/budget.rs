//! Limits on searches, and how far they have come.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::Meter;

/// What searches may spend. Clones share one clock and one pool of memory. The default has no limits.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub(super) deadline: Option<(Instant, Duration)>,
    pub(super) memory: Option<u64>,
    pub(super) states: Option<u64>,
    pub(super) progress: Progress,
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

    /// For a search that no option sets a limit on. It is the same on every machine, so that a seed repeats.
    pub(crate) fn ample() -> Self {
        Self::default().with_memory(2 << 30)
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter::new(self)
    }
}

/// How far the searches under a [`Budget`] have come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub(super) counters: Arc<Counters>,
}

#[derive(Debug, Default)]
pub(super) struct Counters {
    pub(super) states: AtomicU64,
    pub(super) bytes: AtomicU64,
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
