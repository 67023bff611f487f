//! Makes the workers of a search for inputs, and runs them side by side.

use std::thread;

use super::worker::Worker;
use crate::generate::chance::random;
use crate::generate::draw::Generator;
use crate::generate::scale::Scale;
use crate::mistakes::{Mistakes, Traits, mutation_oracle};
use crate::rules::Problem;
use crate::text::Diagnostic;
use crate::threads;

/// How many workers share a stage. It is fixed, so that a seed does not depend on the cores.
pub(super) const WORKERS: usize = 4;

/// Each worker is made afresh with the next stream of random numbers. So making one more, even an
/// idle one, changes what all later workers draw.
pub(crate) struct WorkerPool<'a> {
    pub(crate) generator: Generator<'a>,
    pub(crate) mistakes: Mistakes,
    pub(super) traits: Traits,
    /// The most workers that run at one time. No input depends on it.
    pub(super) threads: usize,
    seed: u64,
    streams_used: u64,
}

impl<'a> WorkerPool<'a> {
    pub(crate) fn new(problem: &'a Problem, seed: u64) -> Result<Self, Diagnostic> {
        let mut generator = Generator::new(problem)?;
        let sample = generator.draw(Scale::Least, &mut random(0, 0))?;
        let mistakes = Mistakes::derive(problem, &sample);
        Ok(Self {
            generator,
            mistakes,
            traits: Traits::of(problem),
            threads: thread::available_parallelism().map_or(1, usize::from),
            seed,
            streams_used: 0,
        })
    }

    pub(crate) fn worker(&mut self) -> Worker<'_> {
        self.streams_used += 1;
        self.worker_on(self.streams_used)
    }

    fn worker_on(&self, stream: u64) -> Worker<'_> {
        Worker {
            generator: self.generator.fork(),
            oracle: mutation_oracle(&self.mistakes),
            traits: self.traits,
            random: random(self.seed, stream),
        }
    }

    /// Runs a job in each of so many workers, side by side, and gives the results in order.
    pub(super) fn in_parallel<T: Send>(
        &mut self,
        count: usize,
        job: impl Fn(usize, &mut Worker) -> T + Sync,
    ) -> Vec<T> {
        let first = self.streams_used + 1;
        self.streams_used += count as u64;
        let mut jobs: Vec<WorkerJob<T>> = (first..=self.streams_used)
            .enumerate()
            .map(|(number, stream)| WorkerJob {
                number,
                worker: Some(self.worker_on(stream)),
                result: None,
            })
            .collect();
        threads::for_each(self.threads, &mut jobs, |own| {
            // A worker's cache of states is freed as soon as its job is done.
            let worker = own.worker.take();
            own.result = worker.map(|mut worker| job(own.number, &mut worker));
        });
        jobs.into_iter().filter_map(|done| done.result).collect()
    }
}

/// One worker's part in a parallel job.
struct WorkerJob<'a, T> {
    number: usize,
    worker: Option<Worker<'a>>,
    result: Option<T>,
}
