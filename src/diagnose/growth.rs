//! Why a program is slow, told from the inputs on which it is.
//!
//! Each way to be slow predicts its own work for every case: an open grid has many best routes and
//! no walls, a corridor has one route and many walls. The program is timed on cases of one size for
//! which these predictions are far apart. A cause is named if it alone puts every slow case well
//! above every quick one, and the mere size does not.

use hashbrown::HashSet;

use super::cause::Slowness;
use super::workloads::{Workload, plain_work};
use crate::generate::{WorkerPool, contrasts, fingerprint};
use crate::input::Case;
use crate::mistakes::Solved;
use crate::rules::Problem;

/// For each workload, so many of the cases with the most work are timed, and as many with the
/// least.
const CASES_AT_EACH_END: usize = 2;
/// So many of the other inputs on which the program was too slow are timed too.
const MOST_EARLIER_FAILURES: usize = 2;

/// There must be so many slow cases, and as many quick ones.
const LEAST_OF_EACH_PACE: usize = 2;
/// Every slow case must be this many times the work of every quick one.
const LEAST_GAP: f64 = 3.0;

/// How a run went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    Slow,
    Quick,
    /// Neither, so it is no evidence.
    Middling,
}

pub(crate) struct TimingExperiment<'a> {
    problem: &'a Problem,
    workloads: Vec<Workload>,
    /// The first is the failure.
    probes: Vec<Solved>,
}

impl<'a> TimingExperiment<'a> {
    /// `None` if the failure's work cannot be measured, or no known cause fits it.
    pub(crate) fn design(
        problem: &'a Problem,
        seed: u64,
        failure: &Case,
        earlier_failures: &[&Case],
        has_list_as_queue: bool,
    ) -> Option<Self> {
        let mut workers = WorkerPool::new(problem, seed).ok()?;
        let solved = workers.worker().measure(failure.clone())?;
        let mut workloads = Workload::all(problem, &solved, has_list_as_queue);
        workloads.retain(|workload| workload.on(&solved) >= workload.least_that_is_slow());
        if workloads.is_empty() {
            return None;
        }

        let mut probes = vec![solved];
        let others = earlier_failures.iter().filter(|&&case| case != failure);
        for &case in others.take(MOST_EARLIER_FAILURES) {
            probes.extend(workers.worker().measure(case.clone()));
        }
        let mut candidates = contrasts(&mut workers, failure);
        // Where the rules have few tiles, several recipes give the same grid.
        let mut seen = HashSet::new();
        candidates.retain(|candidate| seen.insert(fingerprint(&candidate.case)));
        for workload in &workloads {
            for candidate in at_both_ends(workload, &candidates) {
                if probes.iter().all(|known| known.case != candidate.case) {
                    probes.push(candidate.clone());
                }
            }
        }
        Some(Self {
            problem,
            workloads,
            probes,
        })
    }

    /// The cases to time.
    pub(crate) fn cases(&self) -> Vec<Case> {
        self.probes.iter().map(|it| it.case.clone()).collect()
    }

    /// `paces` has one for each case.
    pub(crate) fn conclude(&self, paces: &[Pace]) -> Option<Slowness> {
        let with_pace = |wanted| {
            let probes = self.probes.iter().zip(paces);
            let matching = probes.filter(|&(_, &pace)| pace == wanted);
            matching.map(|(probe, _)| probe).collect::<Vec<_>>()
        };
        let (slow, quick) = (with_pace(Pace::Slow), with_pace(Pace::Quick));
        if slow.len().min(quick.len()) < LEAST_OF_EACH_PACE {
            return None;
        }
        let least_slow = |work: &dyn Fn(&Solved) -> f64| {
            slow.iter().map(|it| work(it)).fold(f64::INFINITY, f64::min)
        };
        let parts_them = |work: &dyn Fn(&Solved) -> f64| {
            let most_quick = quick.iter().map(|it| work(it)).fold(0.0, f64::max);
            least_slow(work) > LEAST_GAP * most_quick
        };
        if parts_them(&plain_work) {
            return None;
        }
        let mut fitting = self.workloads.iter().filter(|workload| {
            let work = |solved: &Solved| workload.on(solved);
            // On a large grid, even much work may be less than reading it takes.
            let outweighs_size = slow.iter().all(|it| work(it) > plain_work(it));
            parts_them(&work)
                && outweighs_size
                && least_slow(&work) >= workload.least_that_is_slow()
        });
        let best = fitting.next()?;
        // These two win even if others fit: a list used as the queue was seen in the source, and
        // all routes include the dead ends.
        let outranks_others = matches!(best, Workload::QueueLength | Workload::AllRoutes);
        let slowness = best.slowness(self.problem);
        let is_alone = fitting.all(|other| other.slowness(self.problem) == slowness);
        (outranks_others || is_alone).then_some(slowness)
    }
}

/// The candidates with the least work, one from the middle, and those with the most.
fn at_both_ends<'a>(workload: &Workload, candidates: &'a [Solved]) -> Vec<&'a Solved> {
    let mut ranked: Vec<(f64, &Solved)> = candidates
        .iter()
        .map(|candidate| (workload.on(candidate), candidate))
        .collect();
    // Of those with little work, the largest say most: they show that size is not the cause.
    ranked.sort_by(|(first, one), (second, other)| {
        let by_size = plain_work(other).total_cmp(&plain_work(one));
        first.total_cmp(second).then(by_size)
    });
    let count = ranked.len();
    let is_picked = |place: usize| {
        place < CASES_AT_EACH_END || place == count / 2 || place + CASES_AT_EACH_END >= count
    };
    let picked = (0..count).filter(|&place| is_picked(place));
    picked.map(|place| ranked[place].1).collect()
}
