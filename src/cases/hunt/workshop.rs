//! Makes the lanes of a search for inputs, and runs them side by side.

use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use super::Lane;
use crate::cases::draw::{Drawer, Scale, random};
use crate::cases::mistakes::{Examiner, Mistakes};
use crate::rules::{Diagnostic, Problem};

/// How many lanes share a stage. It does not follow the cores, so that a seed gives the same inputs everywhere.
pub(super) const LANES: usize = 4;

/// What lanes are made from.
pub(crate) struct Workshop<'a> {
    pub(crate) drawer: Drawer<'a>,
    pub(crate) mistakes: Mistakes,
    seed: u64,
    streams: u64,
}

impl<'a> Workshop<'a> {
    pub(crate) fn new(problem: &'a Problem, seed: u64) -> Result<Self, Diagnostic> {
        let mut drawer = Drawer::new(problem)?;
        let sample = drawer.draw(Scale::Least, &mut random(0, 0))?;
        Ok(Self { mistakes: Mistakes::derive(problem, &sample), drawer, seed, streams: 0 })
    }

    pub(crate) fn lane(&mut self) -> Lane<'_> {
        self.lanes(1).remove(0)
    }

    fn lanes(&mut self, count: usize) -> Vec<Lane<'_>> {
        let first = self.streams + 1;
        self.streams += count as u64;
        let lane = |stream| Lane {
            drawer: self.drawer.fork(),
            examiner: Examiner::new(&self.mistakes),
            random: random(self.seed, stream),
        };
        (first..=self.streams).map(lane).collect()
    }

    /// Runs a job in each of so many lanes, side by side, and gives the results in order.
    pub(crate) fn in_lanes<T: Send>(&mut self, count: usize, job: impl Fn(usize, &mut Lane) -> T + Sync) -> Vec<T> {
        self.lanes(count)
            .into_par_iter()
            .with_max_len(1)
            .enumerate()
            .map(|(number, mut lane)| job(number, &mut lane))
            .collect()
    }
}
