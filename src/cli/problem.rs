//! The `PROBLEM` argument.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};

use super::failure::Failure;
use super::terminal::say;
use crate::native::open_file;
use crate::rules::Problem;
use crate::text::{Diagnostic, Message, message};
use crate::{catalogue, input};

/// Far above any rules file, so that an endless one is refused and not read.
const MOST_BYTES: u64 = 16 << 20;

/// Checks a rules file, given its name and its text.
type Parse = fn(&str, &str) -> Result<Problem, Diagnostic>;

#[derive(Args)]
pub(super) struct ProblemArgument {
    #[arg(id = "problem", value_name = "PROBLEM")]
    #[arg(value_parser = AnyName, hide_possible_values = true)]
    #[arg(help = say!(
        "An id (boj-1194), an alias (keys), a judge's number (2178), or the path of a .rules file",
        "문제 ID(boj-1194), 별칭(keys), 채점 사이트의 문제 번호(2178) 또는 .rules 파일의 경로"
    ))]
    name: PathBuf,
}

impl From<PathBuf> for ProblemArgument {
    fn from(name: PathBuf) -> Self {
        Self { name }
    }
}

impl ProblemArgument {
    /// The argument as it was typed, for a message that shows another command.
    pub(super) fn name(&self) -> String {
        self.name.display().to_string()
    }

    pub(super) fn path(&self) -> &Path {
        &self.name
    }

    pub(super) fn load(&self) -> Result<Problem, Failure> {
        self.load_with(Problem::parse)
    }

    /// The catalogue's entry, or the file if the name looks like a path or the catalogue lacks it.
    pub(super) fn load_with(&self, parse: Parse) -> Result<Problem, Failure> {
        let path = &self.name;
        if path
            .extension()
            .is_some_and(|extension| extension == "rules")
        {
            return read(path, parse);
        }
        // A path is not looked up: a failed lookup parses the whole catalogue for its suggestions.
        if path.components().count() <= 1 || catalogue::is_address(&self.name()) {
            match catalogue::lookup(&self.name()) {
                Ok(entry) => return Ok(entry.parse()?),
                Err(error) if !path.is_file() => return Err(error.note(other_problems()).into()),
                Err(_) => {}
            }
        }
        let hint = message!(
            "PROBLEM comes first, so this file was read as rules",
            "첫 번째 인자는 PROBLEM 자리이므로 이 파일을 규칙으로 읽었습니다"
        );
        read(path, parse).map_err(|failure| {
            if path.is_file() {
                failure.noting(hint)
            } else {
                failure
            }
        })
    }
}

fn read(path: &Path, parse: Parse) -> Result<Problem, Failure> {
    let mut bytes = Vec::new();
    open_file(path)
        .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
        .map_err(|error| Failure::reading(path, &error))?;
    let name = path.display().to_string();
    let text = input::decode_rules(&name, &bytes)?;
    Ok(parse(&name, &text)?)
}

fn other_problems() -> Message {
    message!(
        "`gridproof list` shows the catalogue, \
         and any entry's rules (`show ID --rules`) can start a new problem",
        "`gridproof list` 명령으로 문제 목록을 볼 수 있고, \
         목록에 있는 문제의 규칙(`show ID --rules`)을 고쳐서 새 문제를 만들 수도 있습니다"
    )
}

/// Takes any name, and offers the catalogue's to a shell's completion.
#[derive(Clone)]
pub(super) struct AnyName;

impl TypedValueParser for AnyName {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        PathBufValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(catalogue::names().map(PossibleValue::new)))
    }
}
