//! The order in which inputs are sought and handed out.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::counterexamples::Counterexample;
use super::purpose::{Purpose, Stage, Symmetry};
use super::trial::Trial;
use super::worker::Worker;
use super::worker_pool::{WORKERS, WorkerPool};
use super::{branches, counterexamples, edges, extremes, faults, random, sequences};
use crate::generate::budgets::BUDGETS;
use crate::generate::draw::edit;
use crate::generate::fingerprint::fingerprint;
use crate::generate::weights;
use crate::input::Case;
use crate::mistakes::{Mutant, Solved};
use crate::rules::Problem;
use crate::text::Diagnostic;

#[derive(Clone, Copy, PartialEq, Eq)]
enum HuntStep {
    /// It also draws the samples, from which the next three steps pick.
    Edges,
    PickCounterexamples,
    Branches,
    Sequences,
    /// With this much work.
    SeekCounterexamples(u64),
    TurnCounterexamples,
    SmallRandom,
    Extremes,
    LargeRandom,
}

const STEPS: [HuntStep; 10] = [
    HuntStep::Edges,
    HuntStep::PickCounterexamples,
    HuntStep::Branches,
    HuntStep::Sequences,
    HuntStep::SeekCounterexamples(BUDGETS.first_seek_work),
    HuntStep::TurnCounterexamples,
    HuntStep::SmallRandom,
    HuntStep::Extremes,
    HuntStep::SeekCounterexamples(BUDGETS.second_seek_work),
    HuntStep::LargeRandom,
];

/// The judge runs the extremes even when time is short, so it asks for them apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HuntPart {
    Whole,
    Extremes,
    AllButExtremes,
}

impl HuntPart {
    fn includes(self, step: HuntStep) -> bool {
        match self {
            Self::Whole => true,
            Self::Extremes => step == HuntStep::Extremes,
            Self::AllButExtremes => step != HuntStep::Extremes,
        }
    }
}

/// The inputs for one problem and one seed. A stage runs when its first input is asked for.
pub(crate) struct Hunt<'a> {
    pub(in crate::generate) workers: WorkerPool<'a>,
    /// The mutants for which no counterexample has been found so far.
    pub(in crate::generate) unexposed: Vec<Mutant>,
    /// Small random cases for the first stages to pick from, sorted by area.
    samples: Vec<Solved>,
    counterexamples: Vec<Case>,
    part: HuntPart,
    steps_done: usize,
    ready: VecDeque<Trial>,
    /// The fingerprints of the inputs so far. A hash collision is harmless: it skips one input.
    handed_out: HashSet<u64>,
}

impl<'a> Hunt<'a> {
    pub(crate) fn new(problem: &'a Problem, seed: u64) -> Result<Self, Diagnostic> {
        Self::of_part(problem, seed, HuntPart::Whole)
    }

    pub(crate) fn of_part(
        problem: &'a Problem,
        seed: u64,
        part: HuntPart,
    ) -> Result<Self, Diagnostic> {
        let mut workers = WorkerPool::new(problem, seed)?;
        faults::check(&mut workers.worker())?;
        Ok(Self {
            unexposed: workers.mistakes.typical(),
            workers,
            samples: Vec::new(),
            counterexamples: Vec::new(),
            part,
            steps_done: 0,
            ready: VecDeque::new(),
            handed_out: HashSet::new(),
        })
    }

    fn run(&mut self, step: HuntStep) -> Vec<Trial> {
        match step {
            HuntStep::Edges => {
                self.draw_samples();
                edges::edges(&mut self.workers.worker(), &self.samples)
            }
            HuntStep::PickCounterexamples => self.pick_counterexamples(),
            HuntStep::Branches => {
                branches::branches(self.workers.generator.problem(), &self.samples)
            }
            HuntStep::Sequences => sequences::sequences(&mut self.workers.worker(), &self.samples),
            HuntStep::SeekCounterexamples(work) => self.seek_counterexamples(work),
            HuntStep::TurnCounterexamples => self.turn_counterexamples(),
            HuntStep::SmallRandom => random::small(&mut self.workers),
            HuntStep::Extremes => extremes::extremes(&mut self.workers),
            HuntStep::LargeRandom => random::large(&mut self.workers),
        }
    }

    fn draw_samples(&mut self) {
        let shares = self.workers.in_parallel(WORKERS, |_, worker| {
            let kinds = weights::SAMPLE_KINDS
                .into_iter()
                .cycle()
                .take(BUDGETS.samples / WORKERS);
            worker.draw_many(kinds, BUDGETS.sample_work / WORKERS as u64)
        });
        self.samples = shares.concat();
        self.samples.sort_by_key(|solved| solved.case.grid.area());
    }

    fn pick_counterexamples(&mut self) -> Vec<Trial> {
        let found = counterexamples::pick(&mut self.workers, &mut self.unexposed, &self.samples);
        self.record(found)
    }

    fn seek_counterexamples(&mut self, work: u64) -> Vec<Trial> {
        let found = counterexamples::seek(&mut self.workers, &mut self.unexposed, work);
        self.record(found)
    }

    /// Makes trials of the counterexamples, and keeps them for turning.
    fn record(&mut self, found: Vec<Counterexample>) -> Vec<Trial> {
        let mut trials = Vec::new();
        for counterexample in found {
            let purpose = counterexample.purpose(&self.workers.mistakes);
            self.counterexamples
                .push(counterexample.solved.case.clone());
            trials.push(Trial::new(purpose, counterexample.solved.case));
        }
        trials
    }

    /// A solution may have a mutant's mistake but try its moves in another order.
    fn turn_counterexamples(&mut self) -> Vec<Trial> {
        let mut worker = self.workers.worker();
        let mut trials = Vec::new();
        // The last counterexamples were the hardest to find.
        for case in self.counterexamples.iter().rev() {
            for symmetry in [
                Symmetry::Transposed,
                Symmetry::HalfTurned,
                Symmetry::Mirrored,
            ] {
                if let Some(image) = legal_image(&mut worker, case, symmetry) {
                    trials.push(Trial::new(Purpose::Turned(symmetry), image));
                }
            }
        }
        trials.truncate(BUDGETS.turned_inputs);
        trials
    }

    /// Adds cases until the file has as many as it must: small ones, unless it is meant to be hard.
    fn pad(&self, trial: &mut Trial) {
        let missing = self
            .workers
            .generator
            .least_cases()
            .saturating_sub(trial.cases.len());
        let padding: Vec<Case> = if trial.stage() == Stage::Extreme || self.samples.is_empty() {
            trial.cases.iter().cycle().take(missing).cloned().collect()
        } else {
            // Each file takes the samples after those of the last.
            let first = self.handed_out.len() * missing % self.samples.len();
            let samples = self.samples.iter().cycle().skip(first);
            samples
                .take(missing)
                .map(|solved| solved.case.clone())
                .collect()
        };
        trial.cases.extend(padding);
    }
}

impl Iterator for Hunt<'_> {
    type Item = Trial;

    fn next(&mut self) -> Option<Trial> {
        loop {
            let Some(mut trial) = self.ready.pop_front() else {
                let step = *STEPS.get(self.steps_done)?;
                self.steps_done += 1;
                if self.part.includes(step) {
                    self.ready = self.run(step).into();
                }
                continue;
            };
            if self.handed_out.insert(fingerprint(&trial.cases)) {
                self.pad(&mut trial);
                return Some(trial);
            }
        }
    }
}

/// The case turned or mirrored, if that can be made legal and the agent still moves in it.
fn legal_image(worker: &mut Worker, case: &Case, symmetry: Symmetry) -> Option<Case> {
    let problem = worker.generator.problem();
    let image = match symmetry {
        Symmetry::Transposed => edit::transposed(problem, case)?,
        Symmetry::HalfTurned => edit::flipped(problem, &edit::mirrored(problem, case)?)?,
        Symmetry::Mirrored => edit::mirrored(problem, case)?,
    };
    let image = worker.repair(image)?;
    let solved = worker.oracle.solve(image)?;
    solved
        .profile
        .route()
        .is_none_or(|route| route.steps() > 0)
        .then_some(solved.case)
}
