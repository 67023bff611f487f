//! What is said about an exported suite.

use std::path::Path;

use crate::cases::{Suite, SuiteFile};
use crate::input::counted;
use crate::rules::{Problem, printable};

pub(super) const NAME: &str = "NOTES.md";

/// What each file is for, and what the suite does not catch.
pub(super) fn text(problem: &Problem, suite: &Suite, seed: u64, unexposed: &[String]) -> String {
    let title = problem.about.title.as_ref().unwrap_or(&problem.about.id);
    let mut text = format!(
        "# Tests for {}\n\nWritten by gridproof {} with seed {seed}.\n",
        inline(title),
        env!("CARGO_PKG_VERSION")
    );
    if problem.answer.prints_route() {
        text += "\nEach `.out` file holds one right route. Others may be right too, so judge with a checker.\n";
    }
    text += "\n| file | size | what it is for |\n|---|---|---|\n";
    for file in &suite.files {
        text += &format!("| `{}` | {} | {} |\n", file.name, size(file), inline(&file.note).replace('|', "\\|"));
    }
    text += &format!("\n## Mistakes\n\n{}\n", coverage(suite));
    let list = |entries: &[String]| entries.iter().map(|entry| format!("- {}\n", inline(entry))).collect::<String>();
    if !suite.survivors.is_empty() {
        text += "\nThese were never wrong on any input tried. Most make no difference within the limits.\n\n";
        text += &list(&suite.survivors);
    }
    if !unexposed.is_empty() {
        text += &format!("\nNo case was found that exposes these solutions:\n\n{}", list(unexposed));
    }
    text
}

pub(super) fn summary(suite: &Suite, folder: &Path) -> String {
    let (count, notes) = (counted(suite.files.len(), "test"), folder.join(NAME));
    format!("Wrote {count} to {}; {} says what each is for.\n{}\n", folder.display(), notes.display(), coverage(suite))
}

fn coverage(suite: &Suite) -> String {
    let derived = counted(suite.exposed + suite.survivors.len(), "mistake");
    format!("The suite exposes {} of the {derived} derived from the rules.", suite.exposed)
}

fn size(file: &SuiteFile) -> String {
    match &file.cases[..] {
        [case] => format!("{} by {}", case.rows(), case.cols()),
        cases => counted(cases.len(), "case"),
    }
}

/// On one line, and with no tag outside backquotes.
fn inline(text: &str) -> String {
    let text = printable(text).replace('\n', " ");
    let escape =
        |(number, part): (usize, &str)| if number % 2 == 0 { part.replace('<', "&lt;") } else { part.to_owned() };
    text.split('`').enumerate().map(escape).collect::<Vec<_>>().join("`")
}
