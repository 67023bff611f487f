//! The `FILE` argument, and the bytes behind it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::terminal::{self, say};
use crate::input::{Case, MOST_INPUT_BYTES, too_large};
use crate::native::{Mapping, open_file};
use crate::rules::Problem;
use crate::text::Diagnostic;
use crate::validate::{Cases, blame};

/// A stream is read into a buffer of this size, which doubles whenever it is full.
const FIRST_BUFFER_BYTES: usize = 16 << 10;

/// The files that were named, or else standard input.
pub(super) fn paths(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    let stdin = files.is_empty().then_some(Path::new("-"));
    files.iter().map(PathBuf::as_path).chain(stdin)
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
        let is_stdin = path == Path::new("-");
        let name = if is_stdin {
            "<stdin>".to_owned()
        } else {
            path.display().to_string()
        };
        let contents = if is_stdin {
            Contents::of_stdin()
        } else {
            open_file(path).and_then(Contents::of)
        };
        let contents = contents.map_err(|error| Failure::reading(Path::new(&name), &error))?;
        let contents = contents.ok_or_else(|| too_large(&name))?;
        Ok(Self { name, contents })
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

    /// The failure to show where the rules fail on the case with this number.
    pub(super) fn blame(&self, problem: &Problem, number: usize, fault: Diagnostic) -> Failure {
        blame(problem, &self.name, self.bytes(), number, fault).into()
    }

    /// Every case. The warnings are shown.
    pub(super) fn read_all(&self, problem: &Problem) -> Result<Vec<Case>, Failure> {
        let mut cases = self.cases(problem);
        let all: Result<Vec<Case>, _> = cases.by_ref().collect();
        cases.take_warnings().iter().for_each(terminal::report);
        Ok(all?)
    }
}

/// Each gives `None` for an input that is over the limit.
impl Contents {
    fn of(file: File) -> io::Result<Option<Self>> {
        if file.metadata()?.len() > MOST_INPUT_BYTES as u64 {
            return Ok(None);
        }
        match Mapping::of(&file) {
            Some(mapping) => Ok(Some(Self::Mapped(mapping))),
            None => Self::read(file),
        }
    }

    fn of_stdin() -> io::Result<Option<Self>> {
        let stdin = io::stdin();
        if stdin.is_terminal() {
            terminal::remark(&paste_prompt());
            return Self::read(stdin);
        }
        // Standard input may be a redirected file, which can be mapped.
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&stdin);
        #[cfg(windows)]
        let handle = std::os::windows::io::AsHandle::as_handle(&stdin);
        match handle.try_clone_to_owned().map(File::from) {
            Ok(file) if file.metadata().is_ok_and(|metadata| metadata.is_file()) => Self::of(file),
            _ => Self::read(stdin),
        }
    }

    /// Unlike `read_to_end` alone, this never grows the buffer past the limit.
    fn read(stream: impl Read) -> io::Result<Option<Self>> {
        let mut bytes = Vec::with_capacity(FIRST_BUFFER_BYTES);
        let mut stream = stream.take(MOST_INPUT_BYTES as u64);
        loop {
            let room = bytes.capacity() - bytes.len();
            let count = stream.by_ref().take(room as u64).read_to_end(&mut bytes)?;
            if count < room {
                return Ok(Some(Self::Read(bytes)));
            }
            if stream.limit() == 0 {
                let is_at_end = stream.into_inner().read(&mut [0])? == 0;
                return Ok(is_at_end.then_some(Self::Read(bytes)));
            }
            bytes.reserve_exact(bytes.len().min(stream.limit() as usize));
        }
    }
}

fn paste_prompt() -> String {
    if cfg!(windows) {
        say!(
            "Paste or type the input, then press Ctrl-Z and Enter on an empty line.",
            "입력을 붙여 넣거나 직접 쓴 뒤, 빈 줄에서 Ctrl-Z 키와 Enter 키를 차례로 누르세요."
        )
    } else {
        say!(
            "Paste or type the input, then press Ctrl-D on an empty line.",
            "입력을 붙여 넣거나 직접 쓴 뒤, 빈 줄에서 Ctrl-D 키를 누르세요."
        )
    }
}
