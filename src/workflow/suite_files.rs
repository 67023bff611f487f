//! The files of a test suite, with a checker where several outputs are right.

use std::env;
use std::path::Path;

use crate::generate::{Suite, SuiteFile};
use crate::native::{atomic, locale};
use crate::outcome::Budget;
use crate::report::{self, CHECKER_FILE, NOTES_FILE, RULES_FILE, WrongSolution};
use crate::rules::Problem;
use crate::text::{Diagnostic, message};
use crate::{input, judge, mistakes};

/// Names and texts.
pub(crate) fn of_suite(
    problem: &Problem,
    suite: &Suite,
    seed: u64,
    wrong: &[WrongSolution],
) -> Result<Vec<(String, String)>, Diagnostic> {
    let mut oracle = mistakes::oracle(problem, Budget::ample());
    let notes = report::suite_notes(problem, suite, seed, wrong, locale::current());
    let mut files = vec![(NOTES_FILE.to_owned(), notes)];
    for SuiteFile { name, cases, .. } in &suite.files {
        files.push((
            format!("{name}.out"),
            judge::expected_output(problem, &mut *oracle, cases)?,
        ));
        files.push((format!("{name}.in"), input::write(problem, cases)));
    }
    if problem.answer.prints_route() {
        files.extend(checker(problem));
    }
    Ok(files)
}

/// The rules are copied, so that the suite does not change when they do.
fn checker(problem: &Problem) -> [(String, String); 2] {
    let script = format!(
        "#!/bin/sh\n\
         # checker INPUT OUTPUT [EXPECTED]\n\
         exec {} check \"$(dirname -- \"$0\")/{RULES_FILE}\" \"$@\"\n",
        program()
    );
    [
        (CHECKER_FILE.to_owned(), script),
        (RULES_FILE.to_owned(), problem.source.text.to_string()),
    ]
}

/// The bare name works on any machine that has gridproof, so a path stands only where it must.
fn program() -> String {
    let own_path = || {
        let path = env::current_exe().ok()?;
        Some(shlex::try_quote(path.to_str()?).ok()?.into_owned())
    };
    let is_installed = which::which("gridproof").is_ok();
    let path = if is_installed { None } else { own_path() };
    path.unwrap_or_else(|| "gridproof".to_owned())
}

pub(crate) fn make_checker_executable(folder: &Path) -> Result<(), Diagnostic> {
    let path = folder.join(CHECKER_FILE);
    atomic::make_executable(&path).map_err(|error| {
        let name = path.display();
        let deed = message!(
            "cannot make `{name}` executable",
            "`{name}` 파일에 실행 권한을 줄 수 없습니다"
        );
        Diagnostic::failed(deed, &error)
    })
}
