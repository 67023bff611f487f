//! The warm processes of one build. There are as many as have been needed at one time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::server::WarmServer;
use super::worker::{Served, WarmWorker};
use crate::judge::{Job, Limits, Run};
use crate::submission::Calls;

/// A miss (a warm run with no result) is repeated in a new process. Screening stops once the misses
/// exceed `FREE_MISSES`, plus one for every `RESULTS_PER_MISS` results.
const FREE_MISSES: usize = 3;
const RESULTS_PER_MISS: usize = 16;

pub(in crate::native) struct WarmPool {
    server: WarmServer,
    /// The processes are started with this stack and this memory.
    limits: Limits,
    state: Mutex<PoolState>,
}

#[derive(Default)]
struct PoolState {
    idle: Vec<WarmWorker>,
    results: usize,
    misses: usize,
}

impl WarmPool {
    pub(in crate::native) fn new(server: WarmServer, limits: Limits) -> Self {
        Self {
            server,
            limits,
            state: Mutex::default(),
        }
    }

    /// Whether it still takes jobs.
    pub(in crate::native) fn is_open(&self) -> bool {
        let state = self.state();
        state.misses <= FREE_MISSES + state.results / RESULTS_PER_MISS
    }

    /// `None` if the job needs a process of its own.
    pub(in crate::native) fn run(&self, job: &Job, served: Served) -> Option<Run> {
        let sizes = |limits: &Limits| (limits.stack, limits.memory);
        if job.calls != Calls::Fresh || sizes(&job.limits) != sizes(&self.limits) || !self.is_open()
        {
            return None;
        }
        let idle = self.state().idle.pop();
        let mut worker = idle.or_else(|| WarmWorker::start(&self.server, served, &self.limits));
        let run = worker.as_mut().and_then(|worker| worker.run(job, served));
        let mut state = self.state();
        if run.is_some() {
            state.results += 1;
            state.idle.extend(worker);
        } else {
            state.misses += 1;
        }
        run
    }

    fn state(&self) -> MutexGuard<'_, PoolState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
