//! The user's own inputs.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::Failure;
use crate::cli::input::Input;
use crate::judge::{Given, Group};
use crate::rules::Problem;
use crate::text::{Diagnostic, message};
use crate::workflow::given::of_cases;

/// The inputs that `--input` names. One that cannot be used is an error.
pub(super) fn own(problem: &Problem, paths: &[PathBuf]) -> Result<Vec<Given>, Failure> {
    let mut given = Vec::new();
    for path in paths {
        let files = if path.is_dir() {
            inputs_in(path)?
        } else {
            vec![path.clone()]
        };
        for file in files {
            let input = Input::open(&file)?;
            let cases = input.read_all(problem)?;
            given.push(of_cases(problem, input.name, cases, Group::Own)?);
        }
    }
    Ok(given)
}

/// The .in files of a folder, or else its .txt files.
fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = fs::read_dir(folder).map_err(|error| Diagnostic::unreadable(folder, &error))?;
    let mut files: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect();
    files.sort();
    for wanted in ["in", "txt"] {
        let is_wanted = |file: &PathBuf| {
            file.extension()
                .is_some_and(|extension| extension == wanted)
        };
        if files.iter().any(is_wanted) {
            files.retain(is_wanted);
            return Ok(files);
        }
    }
    let name = folder.display();
    Err(Diagnostic::error(message!(
        "`{name}` holds no .in or .txt file",
        "`{name}` 폴더에 .in 파일도 .txt 파일도 없습니다"
    )))
}
