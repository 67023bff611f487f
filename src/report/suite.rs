//! What is said about an exported suite.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::verdict::verdict_text;
use super::words::naming::Naming;
use super::words::{Words, words};
use crate::generate::{Suite, SuiteFile};
use crate::judge::{Report, Verdict};
use crate::rules::Problem;
use crate::text::{Locale, printable};

// These have no extension, since online-judge-tools refuses a folder with any but `.in` and `.out`.
pub(crate) const NOTES_FILE: &str = "NOTES";
pub(crate) const CHECKER_FILE: &str = "checker";
pub(crate) const RULES_FILE: &str = "RULES";

/// The width of the column that gives each file's size.
const SIZE_WIDTH: usize = 12;

/// What became of a solution that is known to be wrong.
pub(crate) struct WrongSolution {
    pub(crate) name: String,
    pub(crate) exposure: Exposure,
}

pub(crate) enum Exposure {
    /// The suite's file of this name earns it this verdict.
    By {
        file: String,
        verdict: Verdict,
    },
    NoneIn {
        runs: usize,
    },
}

/// What each file is for, and what the suite does not catch.
pub(crate) fn suite_notes(
    problem: &Problem,
    suite: &Suite,
    seed: u64,
    wrong: &[WrongSolution],
    locale: Locale,
) -> String {
    let words = words(locale);
    let about = &problem.about;
    let title = locale
        .pick(None, about.korean_title.as_ref())
        .or(about.title.as_ref())
        .unwrap_or(&about.id);
    let mut text = words.notes_heading(title, env!("CARGO_PKG_VERSION"), seed) + "\n\n";
    if problem.answer.prints_route() {
        text += &format!(
            "{}\n\n",
            words.needs_checker(&Path::new(".").join(CHECKER_FILE))
        );
    }

    let name_width = suite
        .files
        .iter()
        .map(|file| file.name.len())
        .max()
        .unwrap_or(0);
    for file in &suite.files {
        let size = size(file, words);
        let padding = " ".repeat(SIZE_WIDTH.saturating_sub(size.width()));
        text += &format!(
            "{:name_width$}  {size}{padding}  {}\n",
            file.name,
            uses(file, problem, wrong, words)
        );
    }

    text += &format!("\n{}\n", exposed_share(suite, words));
    if !suite.survivors.is_empty() {
        text += &format!("{}\n", words.survivors_heading());
        for survivor in &suite.survivors {
            text += &format!(
                "- {}\n",
                words.mistake(survivor, Naming::for_setter(problem))
            );
        }
    }
    let unexposed: Vec<_> = wrong
        .iter()
        .filter(|wrong| matches!(wrong.exposure, Exposure::NoneIn { .. }))
        .collect();
    if !unexposed.is_empty() {
        text += &format!("\n{}\n", words.unexposed_heading());
        for solution in unexposed {
            text += &format!("- {}\n", solution.name);
        }
    }
    printable(&text).into_owned()
}

/// What `tests` prints once it has written the suite.
pub(crate) fn suite_summary(
    problem: &Problem,
    suite: &Suite,
    folder: &Path,
    wrong: &[WrongSolution],
    locale: Locale,
) -> String {
    let words = words(locale);
    let mut lines = vec![
        words.suite_written(suite.files.len(), folder, &folder.join(NOTES_FILE)),
        exposed_share(suite, words),
    ];
    if problem.answer.prints_route() {
        lines.push(words.needs_checker(&folder.join(CHECKER_FILE)));
    }
    lines.extend(
        wrong
            .iter()
            .map(|WrongSolution { name, exposure }| match exposure {
                Exposure::By { file, verdict } => {
                    words.file_exposes_solution(file, name, words.verdict(*verdict))
                }
                Exposure::NoneIn { runs } => words.nothing_exposes(name, *runs),
            }),
    );
    lines.join("\n") + "\n"
}

/// Whether a solution that should be right passes the suite, with a terminal's colours.
pub(crate) fn suite_check(
    problem: &Problem,
    source: &Path,
    report: &Report,
    locale: Locale,
) -> String {
    let name = source.to_string_lossy();
    let name = printable(&name);
    match report.verdict() {
        Verdict::Accepted => words(locale).passes_suite(&name) + "\n",
        _ => format!(
            "\n{}\n\n{}",
            words(locale).fails_suite(&name),
            verdict_text(problem, report, None, locale)
        ),
    }
}

/// A file's purpose, and the wrong solutions that it exposes.
fn uses(file: &SuiteFile, problem: &Problem, wrong: &[WrongSolution], words: &dyn Words) -> String {
    let mut uses: Vec<String> = file
        .purpose
        .iter()
        .map(|purpose| words.purpose(purpose, problem))
        .collect();
    for solution in wrong {
        if let Exposure::By {
            file: name,
            verdict,
        } = &solution.exposure
            && *name == file.name
        {
            uses.push(words.exposes_solution(&solution.name, words.verdict(*verdict)));
        }
    }
    uses.join("; ")
}

fn exposed_share(suite: &Suite, words: &dyn Words) -> String {
    words.exposed_share(suite.exposed, suite.exposed + suite.survivors.len())
}

fn size(file: &SuiteFile, words: &dyn Words) -> String {
    match &file.cases[..] {
        [case] => words.grid_size(case.rows(), case.cols()),
        cases => words.case_count(cases.len()),
    }
}
