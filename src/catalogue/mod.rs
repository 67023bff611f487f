//! The problems that are built in, and how a name finds one.

mod entry;
mod lookup;

pub(crate) use entry::{ENTRIES, Entry};
pub(crate) use lookup::lookup;

use crate::rules::{Diagnostic, Problem};

impl Problem {
    /// The catalogue's problem with this id (`boj-1194`), alias (`keys`) or judge's number (`1194`).
    ///
    /// The error for an unknown name suggests the nearest ones.
    pub fn find(name: &str) -> Result<Self, Diagnostic> {
        lookup(name)?.parse()
    }

    /// The id of every problem in the catalogue.
    pub fn catalogue() -> impl Iterator<Item = &'static str> {
        ENTRIES.iter().map(|entry| entry.id)
    }
}

/// Whether one of a problem's titles holds a word, whatever their case and spacing.
pub(crate) fn is_titled(problem: &Problem, word: &str) -> bool {
    let fold = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
    let titles = [&problem.about.title, &problem.about.korean_title];
    titles.into_iter().flatten().any(|title| fold(title).contains(&fold(word)))
}

/// Gives way to the inherent `Problem::parse` once the parser is there.
pub(crate) trait Unparsed {
    fn parse(_: &str, _: &str) -> Result<Problem, Diagnostic> {
        Err(Diagnostic::error("the parser is not written yet"))
    }
}

impl Unparsed for Problem {}
