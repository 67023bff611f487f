//! The `PROBLEM` argument.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};

use super::Failure;
use crate::rules::Problem;
use crate::{catalogue, input};

/// Far above any rules file, so that an endless one is refused and not read.
const MOST_BYTES: u64 = 16 << 20;

const OTHERS: &str =
    "`gridproof list` shows the catalogue, and any entry's rules (`show ID --rules`) can start a new problem";

#[derive(Args)]
pub(super) struct ProblemArgument {
    /// An id (boj-1194), an alias (keys), a judge's number (2178), or the path of a .rules file
    #[arg(id = "problem", value_name = "PROBLEM", value_parser = AnyName, hide_possible_values = true)]
    name: PathBuf,
}

impl ProblemArgument {
    /// The argument as it was typed, for a message that shows another command.
    pub(super) fn name(&self) -> String {
        self.name.display().to_string()
    }

    /// The catalogue's entry, or the file if the name looks like a path or the catalogue lacks it.
    pub(super) fn load(&self) -> Result<Problem, Failure> {
        let path = &self.name;
        if path.extension().is_some_and(|extension| extension == "rules") {
            return read(path);
        }
        // A path is not looked up: a failed lookup parses the whole catalogue for its suggestions.
        if path.components().count() <= 1 || catalogue::is_address(&self.name()) {
            match catalogue::lookup(&self.name()) {
                Ok(entry) => return Ok(entry.parse()?),
                Err(error) if !path.is_file() => return Err(error.note(OTHERS).into()),
                Err(_) => {}
            }
        }
        let hint = "PROBLEM comes first, so this file was read as rules";
        read(path).map_err(|failure| if path.is_file() { failure.noting(hint) } else { failure })
    }
}

fn read(path: &Path) -> Result<Problem, Failure> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| Failure::file("read", path, &error))?;
    let name = path.display().to_string();
    Ok(Problem::parse(&name, &input::decode_rules(&name, &bytes)?)?)
}

/// Takes any name, and offers the catalogue's to a shell's completion.
#[derive(Clone)]
struct AnyName;

impl TypedValueParser for AnyName {
    type Value = PathBuf;

    fn parse_ref(&self, command: &Command, argument: Option<&Arg>, value: &OsStr) -> Result<PathBuf, clap::Error> {
        PathBufValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(catalogue::names().map(PossibleValue::new)))
    }
}
