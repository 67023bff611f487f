//! The flags that say how a solution is built, and what it may use.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};

use crate::cli::limits::{parse_seconds, parse_size};
use crate::judge::{Language, Overrides, Submission};

#[derive(Args)]
#[command(next_help_heading = "Building and running")]
pub(in crate::cli) struct BuildArguments {
    /// The language, if the file's extension or the command's name does not tell
    #[arg(long, ignore_case = true)]
    language: Option<Language>,
    /// Another compiler or interpreter, such as clang++ or pypy3
    #[arg(long, value_name = "PATH")]
    compiler: Option<PathBuf>,
    /// Its flags, in place of the usual ones, such as "-O2 -std=c++20"
    #[arg(long, allow_hyphen_values = true, value_parser = parse_flags)]
    flags: Option<Flags>,
    /// For one input [default: the problem's, with an allowance for slower languages]
    #[arg(long, value_name = "SECONDS", value_hint = ValueHint::Other, value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Resident memory, such as 256M [default: the problem's, with an allowance]
    #[arg(long, value_name = "SIZE", value_hint = ValueHint::Other, value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// [default: the problem's memory limit]
    #[arg(long, value_name = "SIZE", value_hint = ValueHint::Other, value_parser = parse_size)]
    stack_limit: Option<u64>,
    /// [default: 64M]
    #[arg(long, value_name = "SIZE", value_hint = ValueHint::Other, value_parser = parse_size)]
    output_limit: Option<u64>,
}

#[derive(Clone)]
struct Flags(Vec<String>);

impl BuildArguments {
    pub(in crate::cli) fn file(&self, path: PathBuf) -> Submission {
        let flags = self.flags.clone().map(|flags| flags.0);
        Submission::File { path, language: self.language, compiler: self.compiler.clone(), flags }
    }

    pub(super) fn command(&self, program: PathBuf, arguments: Vec<OsString>) -> Submission {
        Submission::Command { program, arguments, language: self.language }
    }

    pub(in crate::cli) fn overrides(&self) -> Overrides {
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
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
    shlex::split(&text).map(Flags).ok_or("a quote is not closed")
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    Some(parse_seconds(text)?).filter(|time| time.as_secs() <= 86_400).ok_or("expected at most a day, 86400")
}
