//! `gridproof judge`.

mod bar;
mod building;
mod given;
mod json;
mod page;
mod repeat;
mod saved;
mod text;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};

pub(super) use bar::Bar;
pub(super) use building::BuildArguments;
use saved::Saved;
pub(super) use text::describe;

use super::problem::ProblemArgument;
use super::{Failure, Status, limits, terminal};
use crate::judge::{self, Interrupts, Plan, Program, Submission, Verdict};

const EXAMPLES: &str = "Examples:
  gridproof judge keys Main.java
  gridproof judge programmers-67259 solution.py
  gridproof judge robot --input big.txt robot.cpp
  gridproof judge halt -- ./a.out

The program runs with your rights: this is no sandbox.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Judge {
    #[command(flatten)]
    problem: ProblemArgument,
    /// A solution in C, C++, Java, Kotlin, Python, JavaScript or Rust, or an executable file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Any command that reads an input and prints its answer
    #[arg(last = true, conflicts_with_all = ["compiler", "flags"])]
    command: Vec<OsString>,
    /// Draw the same inputs as an earlier run [default: a new seed]
    #[arg(long, value_name = "N", value_hint = ValueHint::Other)]
    seed: Option<u64>,
    /// Run your own input first, or every .in file of a folder, and shrink it if it fails
    #[arg(long, value_name = "FILE|DIR")]
    input: Vec<PathBuf>,
    /// Look for about this long; 0 runs only examples and given inputs [default: 10, or 30 for slower languages]
    #[arg(long, value_name = "SECONDS", value_hint = ValueHint::Other, value_parser = parse_duration)]
    duration: Option<Duration>,
    /// Report the first failure as it is found, without shrinking it or looking for the mistake
    #[arg(long)]
    no_shrink: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write a page that replays the best route on the failing input
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// The folder in which failing inputs are saved, and from which they are run again
    #[arg(long, value_name = "DIR", default_value = "gridproof-failures")]
    save: PathBuf,
    #[command(flatten)]
    build: BuildArguments,
}

impl Judge {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let problem = self.problem.load()?;
        judge::check_examples(&problem)?;
        let saved = Saved::new(&self.save, &problem);
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let (first, next) = (given::own(&problem, &self.input)?, given::earlier(&problem, &saved.inputs()));
        let plan = Plan { seed, duration: self.duration, investigates: !self.no_shrink, first, next };

        let _interrupts = Interrupts::defer();
        let (limits, report) = {
            let bar = Bar::new();
            let program =
                Program::prepare(&problem, &self.submission(), self.build.overrides(), &|event| bar.show(event))?;
            (program.limits, judge::judge(&problem, &program, &plan, &|event| bar.show(event))?)
        };

        let files = report.finding.as_ref().and_then(|finding| saved.add(finding));
        let repeat = repeat::command(seed, self.seed.is_some());
        let printed = if self.json {
            terminal::print(&json::object(&report, seed, files.as_ref(), &repeat))
        } else {
            terminal::print_styled(
                &(describe(&problem, &report, &limits) + &text::closing(&report, files.as_ref(), &repeat)),
            )
        };
        // The verdict stands, whether or not anybody read it to the end.
        printed.or_else(|failure| if matches!(failure, Failure::ClosedPipe) { Ok(()) } else { Err(failure) })?;
        if let Some(path) = &self.html {
            page::write(path, &problem, &report)?;
        }
        Ok(if report.verdict() == Verdict::Accepted { Status::Done } else { Status::Wrong })
    }

    fn submission(&self) -> Submission {
        match self.command.split_first() {
            Some((program, arguments)) => self.build.command(program.into(), arguments.to_vec()),
            None => self.build.file(self.source.clone().unwrap_or_default()),
        }
    }
}

fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    if text == "0" { Ok(Duration::ZERO) } else { limits::parse_seconds(text) }
}
