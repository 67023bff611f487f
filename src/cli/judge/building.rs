//! The flags that say how a solution is built and what it may use, and judging it under them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};

use crate::cli::limits::{parse_seconds, parse_size};
use crate::cli::terminal::say;
use crate::judge::{Overrides, Plan, Trusted, Watcher};
use crate::native::{Named, locale};
use crate::rules::Problem;
use crate::submission::Language;
use crate::text::Diagnostic;
use crate::workflow::{Judged, judge_solution};

const SECONDS_IN_A_DAY: u64 = 86_400;

#[derive(Args)]
#[command(next_help_heading = locale::current().pick("Building and running", "빌드와 실행"))]
pub(in crate::cli) struct BuildArguments {
    #[arg(long, ignore_case = true, help = say!(
        "The language, if the file's extension or the command's name does not tell",
        "파일 확장자나 명령 이름으로 알 수 없을 때 지정하는 언어"
    ))]
    language: Option<Language>,

    #[arg(long, value_name = "PATH", help = say!(
        "Another compiler or interpreter, such as clang++ or pypy3",
        "다른 컴파일러나 인터프리터 (예: clang++, pypy3)"
    ))]
    compiler: Option<PathBuf>,

    #[arg(long, allow_hyphen_values = true, value_parser = parse_flags, help = say!(
        "Its flags, in place of the usual ones, such as \"-O2 -std=c++20\"",
        "기본 옵션 대신 쓸 컴파일 옵션 (예: \"-O2 -std=c++20\")"
    ))]
    flags: Option<Flags>,

    #[arg(long, value_name = "SECONDS", value_hint = ValueHint::Other, value_parser = parse_time)]
    #[arg(help = say!(
        "For one input [default: the problem's, with its site's allowance for the language]",
        "입력 하나의 시간 제한 [기본값: 문제의 제한에 사이트의 언어별 추가 시간을 더한 값]"
    ))]
    time_limit: Option<Duration>,

    #[arg(long, value_name = "SIZE", value_hint = ValueHint::Other, value_parser = parse_size)]
    #[arg(help = say!(
        "Resident memory, such as 256M [default: the problem's, with an allowance]",
        "실제 사용 메모리의 제한 (예: 256M) [기본값: 문제의 제한에 추가 메모리를 더한 값]"
    ))]
    memory_limit: Option<u64>,

    #[arg(long, value_name = "SIZE", value_hint = ValueHint::Other, value_parser = parse_size)]
    #[arg(help = say!(
        "[default: the site's, or else the problem's memory limit]",
        "스택 크기의 제한 [기본값: 사이트의 제한, 없으면 문제의 메모리 제한]"
    ))]
    stack_limit: Option<u64>,

    #[arg(long, value_name = "SIZE", value_hint = ValueHint::Other, value_parser = parse_size)]
    #[arg(help = say!("[default: 64M]", "출력 크기의 제한 [기본값: 64M]"))]
    output_limit: Option<u64>,
}

#[derive(Clone)]
struct Flags(Vec<String>);

impl BuildArguments {
    pub(in crate::cli) fn file(&self, path: PathBuf) -> Named {
        let flags = self.flags.clone().map(|flags| flags.0);
        Named::File {
            path,
            language: self.language,
            compiler: self.compiler.clone(),
            flags,
        }
    }

    pub(super) fn command(&self, program: PathBuf, arguments: Vec<OsString>) -> Named {
        Named::Command {
            program,
            arguments,
            language: self.language,
        }
    }

    pub(in crate::cli) fn judge(
        &self,
        problem: &Problem,
        solution: &Named,
        trusted: Option<Trusted>,
        plan: &Plan,
        watcher: Watcher,
    ) -> Result<Judged, Diagnostic> {
        judge_solution(problem, solution, self.overrides(), trusted, plan, watcher)
    }

    fn overrides(&self) -> Overrides {
        Overrides {
            time: self.time_limit,
            memory: self.memory_limit,
            stack: self.stack_limit,
            output: self.output_limit,
        }
    }
}

fn parse_flags(text: &str) -> Result<Flags, &'static str> {
    // On Windows a backslash parts folders, and escapes nothing.
    let text = if cfg!(windows) {
        text.replace('\\', "/")
    } else {
        text.to_owned()
    };
    let unclosed = locale::current().pick("a quote is not closed", "따옴표가 닫히지 않았습니다");
    shlex::split(&text).map(Flags).ok_or(unclosed)
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let time = parse_seconds(text)?;
    if time.as_secs() > SECONDS_IN_A_DAY {
        return Err(locale::current().pick(
            "expected at most a day, 86400",
            "하루(86400초) 이하여야 합니다",
        ));
    }
    Ok(time)
}
