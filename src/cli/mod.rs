//! The command line. Printing and exiting belong here, though `native` also ends the process when
//! memory runs out or a signal arrives.

mod check;
mod columns;
mod completions;
mod explain;
mod failure;
mod input;
mod judge;
mod korean_errors;
mod korean_help;
mod limits;
mod list;
mod locale_flag;
mod man;
mod open;
mod page_file;
mod problem;
mod progress;
mod show;
mod solve;
mod suite;
mod terminal;
mod ticker;
mod validate;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::native::{atomic, locale};
use crate::text::{Locale, printable};
use failure::{Failure, Status};
use locale_flag::CommandLine;
use terminal::say;

#[derive(Parser)]
#[command(name = "gridproof", version, max_term_width = 100)]
#[command(arg = locale_flag::argument(), after_help = overview())]
#[command(about = say!(
    "Solves, explains and judges grid problems",
    "격자 문제를 풀고, 설명하고, 채점합니다"
))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

// Deferring builds only the flags of the command that runs, which shortens start-up.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    #[command(about = say!(
        "Open the app, a page to paste a solution into",
        "풀이를 붙여 넣어 채점하는 앱을 브라우저에서 엽니다"
    ))]
    Open(open::Open),
    #[command(about = say!(
        "Print exactly what the judge expects for an input",
        "입력에 대한 정답을 채점 사이트의 출력 형식 그대로 출력합니다"
    ))]
    Solve(solve::Solve),
    #[command(about = say!(
        "Draw the best route or say why there is none, with traps and odds",
        "최적 경로를 그리거나 경로가 없는 이유를 설명하고, 함정과 확률도 보여 줍니다"
    ))]
    Explain(explain::Explain),
    #[command(about = say!(
        "Find a small input on which a solution fails, and name the mistake",
        "풀이가 틀리는 작은 반례를 찾고, 어떤 실수인지 알려 줍니다"
    ))]
    Judge(judge::Judge),
    #[command(about = say!(
        "Write a small, strong test suite",
        "작지만 강력한 테스트 모음을 만듭니다"
    ))]
    Tests(suite::Tests),
    #[command(about = say!(
        "Check an input strictly, by the judge's layout and limits",
        "입력이 채점 사이트의 형식과 제한에 맞는지 엄격하게 검사합니다"
    ))]
    Validate(validate::Validate),
    #[command(about = say!(
        "Say whether an output is right for an input, also where several are",
        "출력이 그 입력의 정답인지 확인합니다. 정답이 여러 개인 문제에도 쓸 수 있습니다"
    ))]
    Check(check::Check),
    #[command(about = say!("Search the catalogue of problems", "문제 목록을 검색합니다"))]
    List(list::List),
    #[command(about = say!(
        "Print a problem's statement, limits and examples, or its rules",
        "문제의 설명, 제한, 예제를 출력하거나 규칙을 출력합니다"
    ))]
    Show(show::Show),
    #[command(about = say!(
        "Print a completion script for a shell",
        "셸의 자동 완성 스크립트를 출력합니다"
    ))]
    Completions(completions::Completions),
    #[command(about = say!("Print the manual page", "매뉴얼 페이지를 출력합니다"))]
    Man(man::Man),
}

impl Command {
    fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Open(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Tests(command) => command.run(),
            Self::Validate(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Completions(command) => command.run(Arguments::command()),
            Self::Man(command) => command.run(Arguments::command()),
        }
    }
}

fn overview() -> String {
    say!(
        "Language:
  --locale en|ko  before or after any command; else GRIDPROOF_LOCALE, else the system's

Examples:
  gridproof open                       do it all in the browser
  gridproof list maze                  find a problem
  gridproof show boj-2206              read it
  gridproof judge boj-2206 Main.java   look for an input that your solution gets wrong
  gridproof explain boj-2206 in.txt    see the best route for an input

Exit status:
  0  done; \"no route\" is an answer
  1  the program judged or the input validated is wrong, or --fail-on hit
  2  bad usage, input or rules
  3  gave up at a limit",
        "언어:
  --locale en|ko  명령 앞이나 뒤에 씁니다. 없으면 GRIDPROOF_LOCALE, 그다음 시스템 언어를 따릅니다

예:
  gridproof open                       브라우저에서 쓰기
  gridproof list 미로                  문제 찾기
  gridproof show boj-2206              문제 읽기
  gridproof judge boj-2206 Main.java   내 풀이의 반례 찾기
  gridproof explain boj-2206 in.txt    입력의 최적 경로 보기

종료 코드:
  0  완료 (\"경로 없음\"도 답입니다)
  1  채점한 프로그램이나 검사한 입력이 틀림, 또는 --fail-on 조건에 해당
  2  잘못된 사용법, 입력 또는 규칙
  3  제한에 걸려 중단"
    )
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    atomic::survive_size_limits();
    parse_and_run()
        .unwrap_or_else(terminal::report_failure)
        .into()
}

fn parse_and_run() -> Result<Status, Failure> {
    // The shells of Windows leave wildcards to the program.
    let line = CommandLine::of(wild::args_os());
    line.choose_locale()?;
    #[cfg(windows)]
    if std::env::args_os().len() == 1 && crate::native::is_started_by_double_click() {
        return open::Open::default().run();
    }
    match Arguments::try_parse_from(line.for_clap()) {
        Ok(arguments) => arguments.command.run(),
        Err(error) => show_usage(error, line.for_clap()),
    }
}

/// Prints the help, the version or a usage error.
fn show_usage(error: clap::Error, words: &[OsString]) -> Result<Status, Failure> {
    let is_korean = locale::current() == Locale::Korean;
    let mut program = Arguments::command();
    if is_korean {
        program = korean_help::for_terminal(program);
    }
    // An error quotes the arguments, so it is made again from printable ones.
    let safe = words
        .iter()
        .map(|word| printable(&word.to_string_lossy()).into_owned());
    let error = program.try_get_matches_from(safe).err().unwrap_or(error);

    if !error.use_stderr() {
        error.print().map_err(Failure::printing)?;
        return Ok(Status::Done);
    }
    if is_korean && let Some(text) = korean_errors::describe(&error) {
        terminal::remark_styled(&text);
    } else {
        error.print().ok();
    }
    Ok(Status::Refused)
}
