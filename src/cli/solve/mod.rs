//! `gridproof solve`.
//!
//! Threads take turns to read a batch of cases, solve it, and hand its text to the printer, which
//! restores the order. So reading overlaps with solving, and only a few cases are in memory at a
//! time.

mod feed;
mod printer;
mod rescue;
mod statistics;
mod threads;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use super::failure::{Failure, Status};
use super::input::Input;
use super::limits::LimitArguments;
use super::problem::ProblemArgument;
use super::terminal::say;
use crate::native::keep_freed_memory;
use crate::search::Engine;
use threads::SolveOptions;

const EXAMPLES: &str = "
  gridproof solve keys maze.txt
  gridproof solve halt --json < programs.txt
  gridproof solve mine.rules huge.txt --timeout 60 --max-memory 4G --stats";

#[derive(Args)]
#[command(after_help = say!("Examples:{EXAMPLES}", "예:{EXAMPLES}"))]
pub(super) struct Solve {
    #[command(flatten)]
    problem: ProblemArgument,
    #[arg(help = say!(
        "The input; standard input if it is left out or is `-`",
        "입력 파일. 생략하거나 `-`만 쓰면 표준 입력을 읽습니다"
    ))]
    file: Option<PathBuf>,
    #[arg(long, help = say!(
        "Print one JSON object for each case",
        "케이스마다 JSON 객체를 하나씩 출력합니다"
    ))]
    json: bool,
    #[arg(long, help = say!(
        "Say on standard error which engine ran, why the others declined, \
         and the states, time and memory",
        "실행한 엔진, 다른 엔진을 쓰지 못한 이유, 상태 수, 시간, 메모리를 표준 에러에 출력합니다"
    ))]
    stats: bool,
    #[arg(long, value_name = "NAME", value_parser = engine_names(), help = say!(
        "Use this engine, not the one that suits each case best",
        "케이스마다 가장 알맞은 엔진을 고르는 대신 이 엔진을 씁니다"
    ))]
    engine: Option<Engine>,
    #[arg(long, value_name = "N", value_hint = ValueHint::Other, help = say!(
        "Use at most this many threads [default: one for each core]",
        "스레드를 이 개수까지만 씁니다 [기본값: 코어마다 하나]"
    ))]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    limits: LimitArguments,
}

impl Solve {
    pub(super) fn run(self) -> Result<Status, Failure> {
        self.limits.fence();
        let problem = self.problem.load()?;
        if problem.procedure.is_some() {
            keep_freed_memory();
        }
        let input = Input::open(self.file.as_deref().unwrap_or(Path::new("-")))?;
        let options = SolveOptions {
            json: self.json,
            stats: self.stats,
            engine: self.engine,
            threads: self.threads,
            budget: self.limits.budget(),
        };
        threads::solve_all(&problem, &input, options)
    }
}

fn engine_names() -> impl TypedValueParser<Value = Engine> {
    let names = Engine::ALL.iter().map(|engine| engine.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Engine>())
}
