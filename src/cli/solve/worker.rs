//! One thread's share of the cases.

use std::time::{Duration, Instant};

use serde_json::json;

use super::Job;
use super::feed::Batch;
use super::printer::Answers;
use crate::cli::{Failure, limits};
use crate::input::Case;
use crate::outcome::{GaveUp, Limit, Outcome};
use crate::search::{Solution, Solver};
use crate::text::printable_json;

/// About how long a batch should take: long enough to hide the locks, and short enough to share the last ones out.
const BATCH_TIME: Duration = Duration::from_micros(500);
const MOST_IN_BATCH: usize = 256;

/// Less work than any of these is done before another thread would have started.
const SMALL_INPUT: usize = 64 << 10;
const SMALL_GRID: usize = 20_000;
const SHORT_TIME: Duration = Duration::from_millis(1);

/// A solver keeps its memory for the next case, outside the budget. After a search that took more, it is replaced.
const MOST_KEPT: u64 = 64 << 20;

const UNPOISONED: &str = "no thread has panicked";

pub(super) struct Worker<'a, 'b> {
    job: &'b Job<'a>,
    solver: Option<Solver<'a>>,
    /// For each search.
    threads: usize,
    is_alone: bool,
    batch_size: usize,
}

impl<'a, 'b> Worker<'a, 'b> {
    pub(super) fn new(job: &'b Job<'a>) -> Self {
        Self { job, solver: None, threads: 1, is_alone: false, batch_size: 1 }
    }

    /// Works as the first thread. Once there is enough to share, it calls `recruit`, which tells how many will help.
    pub(super) fn run(mut self, input_bytes: usize, recruit: impl FnOnce() -> usize) {
        let (started, mut recruit) = (Instant::now(), Some(recruit));
        self.is_alone = true;
        while let Some(mut batch) = self.deal() {
            let is_large = batch.cases.iter().any(|case| case.grid.area() > SMALL_GRID);
            if batch.position == 0 {
                self.job.printer.lock().expect(UNPOISONED).warn(&std::mem::take(&mut batch.warnings));
                if batch.is_last && is_large {
                    self.threads = self.job.options.threads();
                }
            }
            let is_worth_sharing = is_large || input_bytes > SMALL_INPUT || started.elapsed() > SHORT_TIME;
            if let Some(recruit) = recruit.take_if(|_| is_worth_sharing && !batch.is_last) {
                self.is_alone = recruit() == 0;
            }
            if !self.answer(batch) {
                return;
            }
        }
    }

    pub(super) fn help(mut self) {
        while self.deal().is_some_and(|batch| self.answer(batch)) {}
    }

    fn deal(&self) -> Option<Batch> {
        self.job.feed.lock().expect(UNPOISONED).deal(self.batch_size)
    }

    /// Solves a batch and hands it to the printer. Tells whether later cases still matter.
    fn answer(&mut self, batch: Batch) -> bool {
        let (started, mut answers) = (Instant::now(), Answers { warnings: batch.warnings, ..Answers::default() });
        let mut cases = batch.cases.iter().zip(batch.first..);
        let mut shared = self.job.pool.read().expect(UNPOISONED);
        while let Some((case, number)) = cases.next().filter(|_| answers.failure.is_none()) {
            let began = self.job.options.stats.then(Instant::now);
            let mut solution = self.solve(case);
            if !self.is_alone && solution.as_ref().is_ok_and(ran_out_of_memory) {
                // Other threads may have held what was missing, and the output must not depend on that.
                drop(shared);
                let alone = self.job.pool.write().expect(UNPOISONED);
                solution = self.solve(case);
                drop(alone);
                shared = self.job.pool.read().expect(UNPOISONED);
            }
            if let (Some(began), Ok(solution)) = (began, &solution) {
                answers.tally.add(solution, began.elapsed());
            }
            answers.failure =
                solution.and_then(|solution| self.write(case, number, &solution, &mut answers.text)).err();
        }
        drop(shared);
        answers.failure = answers.failure.or(batch.error.map(Failure::from));
        self.batch_size = match started.elapsed() {
            time if time < BATCH_TIME => (self.batch_size * 2).min(MOST_IN_BATCH),
            _ => self.batch_size.div_ceil(2),
        };
        let goes_on = answers.failure.is_none();
        self.job.printer.lock().expect(UNPOISONED).accept(batch.position, answers);
        goes_on
    }

    fn solve(&mut self, case: &Case) -> Result<Solution, Failure> {
        let (job, threads) = (self.job, self.threads);
        let solver = self.solver.get_or_insert_with(|| {
            let solver = Solver::new(job.problem).with_budget(job.budget.clone()).with_threads(threads);
            let solver = if job.options.json { solver } else { solver.for_output_only() };
            job.options.engine.into_iter().fold(solver, Solver::with_engine)
        });
        let solution = solver.solve(case)?;
        if !self.is_alone && (solution.statistics.memory > MOST_KEPT || ran_out_of_memory(&solution)) {
            self.solver = None;
        }
        Ok(solution)
    }

    fn write(&self, case: &Case, number: usize, solution: &Solution, text: &mut String) -> Result<(), Failure> {
        let (problem, outcome) = (self.job.problem, &solution.outcome);
        if let Outcome::GaveUp(gave_up) = outcome {
            return Err(limits::gave_up(number, gave_up));
        }
        let output = problem.output(case, number, outcome)?.unwrap_or_default();
        if self.job.options.json {
            let cost = if let Outcome::Reached { cost, .. } = outcome { *cost } else { None };
            let (reachable, engine) = (*outcome != Outcome::NoRoute, solution.engine.name());
            let record =
                json!({ "case": number, "output": output, "reachable": reachable, "cost": cost, "engine": engine });
            *text += &printable_json(record.to_string());
        } else {
            if number > 1 && problem.answer.blank_line_between_cases {
                text.push('\n');
            }
            *text += &output;
        }
        text.push('\n');
        Ok(())
    }
}

fn ran_out_of_memory(solution: &Solution) -> bool {
    matches!(solution.outcome, Outcome::GaveUp(GaveUp { limit: Limit::Memory(_), .. }))
}
