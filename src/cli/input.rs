//! The `FILE` argument, and the bytes behind it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::Args;

use super::mapping::Mapping;
use super::{Failure, terminal};
use crate::cases::Cases;
use crate::input::{Case, MOST_INPUT_BYTES};
use crate::rules::Problem;

#[derive(Args)]
pub(super) struct InputArgument {
    /// The input; standard input if it is left out or is `-`
    file: Option<PathBuf>,
}

impl InputArgument {
    pub(super) fn load(&self) -> Result<Input, Failure> {
        Input::open(self.file.as_deref().unwrap_or(Path::new("-")))
    }
}

/// An input, and the name by which messages call it.
pub(super) struct Input {
    pub(super) name: String,
    contents: Contents,
}

enum Contents {
    Read(Vec<u8>),
    Mapped(Mapping),
}

impl Input {
    /// A file, or standard input for `-`.
    pub(super) fn open(path: &Path) -> Result<Self, Failure> {
        let (name, contents) = if path == Path::new("-") {
            if io::stdin().is_terminal() {
                let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                terminal::remark(&format!("Paste or type the input, then press {keys} on an empty line."));
            }
            ("<stdin>".to_owned(), Mapping::of_stdin().map_or_else(|| read(io::stdin().lock()), mapped))
        } else {
            let contents = File::open(path).and_then(|file| Mapping::of(&file).map_or_else(|| read(file), mapped));
            (path.display().to_string(), contents)
        };
        Ok(Self { contents: contents.map_err(|error| Failure::file("read", Path::new(&name), &error))?, name })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        match &self.contents {
            Contents::Read(bytes) => bytes,
            Contents::Mapped(mapping) => mapping.bytes(),
        }
    }

    pub(super) fn cases<'a>(&'a self, problem: &'a Problem) -> Cases<'a> {
        let mut cases = problem.read(&self.name, self.bytes());
        if let Contents::Mapped(mapping) = &self.contents {
            cases.reader.release_to(mapping);
        }
        cases
    }

    /// Every case. The warnings are shown.
    pub(super) fn read_all(&self, problem: &Problem) -> Result<Vec<Case>, Failure> {
        let mut cases = self.cases(problem);
        let all: Result<Vec<Case>, _> = cases.by_ref().collect();
        cases.take_warnings().iter().for_each(terminal::report);
        Ok(all?)
    }
}

fn mapped(mapping: Mapping) -> io::Result<Contents> {
    Ok(Contents::Mapped(mapping))
}

/// Reads one byte more than the limit at most, so that an endless stream is refused.
fn read(stream: impl Read) -> io::Result<Contents> {
    let mut bytes = Vec::with_capacity(16 << 10);
    stream.take(MOST_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Contents::Read(bytes))
}
