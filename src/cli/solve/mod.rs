//! `gridproof solve`.
//!
//! Threads take turns to read a batch of cases, solve it, and hand its text to the printer, which restores the order.
//! So reading overlaps with solving, and only a few cases are in memory at a time.

mod feed;
mod printer;
mod statistics;
mod worker;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, RwLock};
use std::thread;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use super::input::Input;
use super::limits::LimitArguments;
use super::problem::ProblemArgument;
use super::progress::Spinner;
use super::{Failure, Status, machine};
use crate::outcome::Budget;
use crate::rules::Problem;
use crate::search::Engine;
use feed::Feed;
use printer::Printer;
use worker::Worker;

/// There is at most one thread for so much memory. Each reserves a stack and a heap, which count under `ulimit -v`.
const BYTES_PER_THREAD: u64 = 256 << 20;

#[derive(Args)]
#[command(after_help = "Examples:\n  gridproof solve keys maze.txt\n  gridproof solve halt --json < programs.txt\n  \
                        gridproof solve mine.rules huge.txt --timeout 60 --max-memory 4G --stats")]
pub(super) struct Solve {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The input; standard input if it is left out or is `-`
    file: Option<PathBuf>,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
    /// Say on standard error which engine ran, why the others declined, and the states, time and memory
    #[arg(long)]
    stats: bool,
    /// Use this engine, not the one that suits each case best
    #[arg(long, value_name = "NAME", value_parser = engine_names())]
    engine: Option<Engine>,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    limits: LimitArguments,
}

/// What the threads share.
struct Job<'a> {
    options: &'a Solve,
    problem: &'a Problem,
    budget: Budget,
    feed: Mutex<Feed<'a>>,
    printer: Mutex<Printer>,
    /// Held shared while cases are solved, and alone by a case that needs all the memory.
    pool: RwLock<()>,
}

impl Solve {
    pub(super) fn run(self) -> Result<Status, Failure> {
        self.limits.fence();
        let (problem, input) = (self.problem.load()?, Input::open(self.file.as_deref().unwrap_or(Path::new("-")))?);
        let budget = self.limits.budget();
        let job = Job {
            options: &self,
            problem: &problem,
            feed: Mutex::new(Feed::new(input.cases(&problem))),
            printer: Mutex::new(Printer::new(Spinner::start(&budget), self.stats)),
            budget,
            pool: RwLock::new(()),
        };
        thread::scope(|scope| {
            Worker::new(&job).run(input.bytes().len(), || {
                // If the system has no thread to give, those that run do all the work.
                let spawn = |_| thread::Builder::new().spawn_scoped(scope, || Worker::new(&job).help()).ok();
                (1..self.threads()).map_while(spawn).count()
            });
        });
        job.printer.into_inner().expect("no thread has panicked").finish()
    }

    fn threads(&self) -> usize {
        let wanted = self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        wanted.min((machine::memory() / BYTES_PER_THREAD) as usize).max(1)
    }
}

fn engine_names() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.iter().map(|engine| engine.name())).try_map(|name| name.parse::<Engine>())
}
