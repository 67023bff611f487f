//! The threads that solve the cases.
//!
//! The first thread starts alone, since most inputs are done before another could start. It
//! recruits the others once there is enough to share.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};
use std::time::{Duration, Instant};
use std::{mem, thread};

use serde_json::json;

use super::feed::{Batch, Feed};
use super::printer::{Answers, Printer};
use super::rescue::{self, Unfinished};
use crate::cli::failure::{Failure, Status};
use crate::cli::input::Input;
use crate::cli::limits;
use crate::cli::progress::Spinner;
use crate::input::Case;
use crate::native::machine;
use crate::outcome::{Budget, GaveUp, Limit, Outcome};
use crate::rules::Problem;
use crate::search::{Engine, Solution, Solver};
use crate::text::{Diagnostic, printable_json};

/// There is at most one thread for so much memory. Each reserves a stack and a heap, which count
/// under `ulimit -v`.
const BYTES_PER_THREAD: u64 = 256 << 20;

/// About how long a batch should take: long enough that the locks cost little, and short enough
/// that all threads end together.
const BATCH_TIME: Duration = Duration::from_micros(500);
const MOST_IN_BATCH: usize = 256;

/// Work below all of these is done before another thread would have started.
const SMALL_INPUT_BYTES: usize = 64 << 10;
const SMALL_GRID_CELLS: usize = 20_000;
const SHORT_TIME: Duration = Duration::from_millis(1);

/// A solver keeps its memory for the next case, outside the budget. After a search that took more
/// than this, it is replaced.
const MOST_KEPT_BYTES: u64 = 64 << 20;

const UNPOISONED: &str = "no thread has panicked";

/// What the flags ask for.
pub(super) struct SolveOptions {
    pub(super) json: bool,
    pub(super) stats: bool,
    pub(super) engine: Option<Engine>,
    pub(super) threads: Option<NonZeroUsize>,
    pub(super) budget: Budget,
}

impl SolveOptions {
    fn most_threads(&self) -> usize {
        let wanted = self
            .threads
            .or_else(|| thread::available_parallelism().ok());
        let affordable = (machine::memory() / BYTES_PER_THREAD) as usize;
        wanted.map_or(1, usize::from).min(affordable).max(1)
    }
}

/// Prints the answer to every case of the input.
pub(super) fn solve_all(
    problem: &Problem,
    input: &Input,
    options: SolveOptions,
) -> Result<Status, Failure> {
    let printer = Printer::new(Spinner::start(&options.budget), options.stats);
    let pipeline = Pipeline {
        problem,
        input,
        feed: Mutex::new(Feed::new(input.cases(problem))),
        printer: Arc::new(Mutex::new(printer)),
        memory_lock: RwLock::new(()),
        options,
    };
    thread::scope(|scope| {
        let recruit = || {
            // If the system has no thread to give, those that run do all the work.
            let help = || SolvingThread::new(&pipeline).help();
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            (1..pipeline.options.most_threads())
                .map_while(spawn)
                .count()
        };
        SolvingThread::new(&pipeline).lead(input.bytes().len(), recruit);
    });
    pipeline.printer.lock().expect(UNPOISONED).finish()
}

/// What the threads share.
struct Pipeline<'a> {
    problem: &'a Problem,
    input: &'a Input,
    options: SolveOptions,
    feed: Mutex<Feed<'a>>,
    printer: Arc<Mutex<Printer>>,
    /// Held shared while cases are solved, and alone by a case that needs all the memory.
    memory_lock: RwLock<()>,
}

impl<'a> Pipeline<'a> {
    fn new_solver(&self, threads: usize) -> Solver<'a> {
        let budget = self.options.budget.clone();
        let mut solver = Solver::new(self.problem)
            .with_budget(budget)
            .with_threads(threads);
        if !self.options.json {
            solver = solver.for_output_only();
        }
        match self.options.engine {
            Some(engine) => solver.with_engine(engine),
            None => solver,
        }
    }

    fn blame(&self, number: usize, fault: Diagnostic) -> Failure {
        self.input.blame(self.problem, number, fault)
    }

    /// What is printed for the case with this number.
    fn text_of(&self, case: &Case, number: usize, solution: &Solution) -> Result<String, Failure> {
        if let Outcome::GaveUp(gave_up) = &solution.outcome {
            return Err(limits::gave_up(number, gave_up));
        }
        let mut text = self
            .problem
            .output(case, number, &solution.outcome)
            .map_err(|fault| self.blame(number, fault))?
            .unwrap_or_default();
        if self.options.json {
            text = json_record(number, &text, solution);
        } else if number > 1 && self.problem.answer.blank_line_between_cases {
            text.insert(0, '\n');
        }
        text.push('\n');
        Ok(text)
    }
}

struct SolvingThread<'a, 'b> {
    pipeline: &'b Pipeline<'a>,
    solver: Option<Solver<'a>>,
    threads_per_search: usize,
    is_alone: bool,
    batch_size: usize,
    unfinished: Rc<RefCell<Unfinished>>,
}

impl<'a, 'b> SolvingThread<'a, 'b> {
    fn new(pipeline: &'b Pipeline<'a>) -> Self {
        Self {
            pipeline,
            solver: None,
            threads_per_search: 1,
            is_alone: false,
            batch_size: 1,
            unfinished: rescue::arrange(pipeline.printer.clone()),
        }
    }

    /// Works as the first thread. `recruit` starts the others, and tells how many it started.
    fn lead(mut self, input_bytes: usize, recruit: impl FnOnce() -> usize) {
        let started = Instant::now();
        let mut recruit = Some(recruit);
        self.is_alone = true;
        while let Some(mut batch) = self.next_batch() {
            let is_large = batch
                .cases
                .iter()
                .any(|case| case.grid.area() > SMALL_GRID_CELLS);
            if batch.position == 0 {
                let warnings = mem::take(&mut batch.warnings);
                self.pipeline
                    .printer
                    .lock()
                    .expect(UNPOISONED)
                    .warn(&warnings);
                // With one large case there is nothing to share but the search itself.
                // The forks of a run may be many on any grid.
                if batch.is_last && (is_large || self.pipeline.problem.procedure.is_some()) {
                    self.threads_per_search = self.pipeline.options.most_threads();
                }
            }
            let is_worth_sharing =
                is_large || input_bytes > SMALL_INPUT_BYTES || started.elapsed() > SHORT_TIME;
            if let Some(recruit) = recruit.take_if(|_| is_worth_sharing && !batch.is_last) {
                self.is_alone = recruit() == 0;
            }
            if !self.answer(batch) {
                return;
            }
        }
    }

    fn help(mut self) {
        while let Some(batch) = self.next_batch() {
            if !self.answer(batch) {
                return;
            }
        }
    }

    fn next_batch(&self) -> Option<Batch> {
        self.pipeline
            .feed
            .lock()
            .expect(UNPOISONED)
            .next_batch(self.batch_size)
    }

    /// Solves a batch and hands it to the printer. Tells whether later cases still matter.
    fn answer(&mut self, batch: Batch) -> bool {
        let started = Instant::now();
        let mut answers = Answers {
            warnings: batch.warnings,
            ..Answers::default()
        };
        self.unfinished.borrow_mut().position = Some(batch.position);
        let solved = self.solve_each(&batch.cases, batch.first_number, &mut answers);
        answers.text = self.unfinished.take().text;
        answers.failure = solved.err().or(batch.error.map(Failure::from));

        self.batch_size = if started.elapsed() < BATCH_TIME {
            (self.batch_size * 2).min(MOST_IN_BATCH)
        } else {
            self.batch_size.div_ceil(2)
        };
        let goes_on = answers.failure.is_none();
        self.pipeline
            .printer
            .lock()
            .expect(UNPOISONED)
            .accept(batch.position, answers);
        goes_on
    }

    fn solve_each(
        &mut self,
        cases: &[Case],
        first_number: usize,
        answers: &mut Answers,
    ) -> Result<(), Failure> {
        let pipeline = self.pipeline;
        let mut shared = pipeline.memory_lock.read().expect(UNPOISONED);
        for (case, number) in cases.iter().zip(first_number..) {
            let started = pipeline.options.stats.then(Instant::now);
            let mut solution = self.solve(case, number)?;
            if !self.is_alone && ran_out_of_memory(&solution) {
                // Other threads may have held the missing memory. The output must not depend on
                // that, so the case is tried again while they wait.
                drop(shared);
                let alone = pipeline.memory_lock.write().expect(UNPOISONED);
                solution = self.solve(case, number)?;
                drop(alone);
                shared = pipeline.memory_lock.read().expect(UNPOISONED);
            }
            if let Some(started) = started {
                answers
                    .tally
                    .add(pipeline.problem, &solution, started.elapsed());
            }
            let text = pipeline.text_of(case, number, &solution)?;
            self.unfinished.borrow_mut().text += &text;
        }
        Ok(())
    }

    fn solve(&mut self, case: &Case, number: usize) -> Result<Solution, Failure> {
        let solver = self
            .solver
            .get_or_insert_with(|| self.pipeline.new_solver(self.threads_per_search));
        let solution = solver
            .solve(case)
            .map_err(|fault| self.pipeline.blame(number, fault))?;
        let keeps_too_much =
            solution.statistics.memory > MOST_KEPT_BYTES || ran_out_of_memory(&solution);
        if keeps_too_much && !self.is_alone {
            self.solver = None;
        }
        Ok(solution)
    }
}

fn ran_out_of_memory(solution: &Solution) -> bool {
    matches!(
        solution.outcome,
        Outcome::GaveUp(GaveUp {
            limit: Limit::Memory(_),
            ..
        })
    )
}

fn json_record(number: usize, output: &str, solution: &Solution) -> String {
    let cost = match solution.outcome {
        Outcome::Reached { cost, .. } => cost,
        _ => None,
    };
    let is_reachable = match &solution.outcome {
        Outcome::Computed(computed) => computed.is_found(),
        outcome => *outcome != Outcome::NoRoute,
    };
    let record = json!({
        "case": number,
        "output": output,
        "reachable": is_reachable,
        "cost": cost,
        "engine": solution.engine.name(),
    });
    printable_json(record.to_string())
}
