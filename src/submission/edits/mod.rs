//! Small edits to somebody's source, each of which undoes a common slip.
//!
//! They are found from the tokens alone, so some do not compile. That only costs an attempt.

mod names;
mod numbers;
mod operators;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::code::tokens;
use super::source::{SourceFile, SourceMark};

/// In the order in which they are tried if nothing points at one: the likely and the few first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EditKind {
    /// A word in a text that is printed.
    Spelling,
    /// A library that is used wrongly, such as `sort()` on numbers in JavaScript.
    Library,
    /// The number of rows for that of columns.
    Size,
    /// `<` for `<=`.
    Strictness,
    /// `pop` for `popleft`, `break` for `continue`, `min` for `max`, `elif` for `if`.
    Word,
    /// A number that is off by one.
    Number,
    /// `1` for `-1`, or `+` for `-`.
    Sign,
    /// `&&` for `||`.
    Connective,
    /// `x` for `y`.
    Coordinate,
    /// `<` for `>`, or `==` for `!=`.
    Opposite,
}

/// Some bytes of a source, and what is put in their place. Every line keeps its number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceEdit {
    pub(crate) kind: EditKind,
    range: Range<usize>,
    replacement: String,
}

impl SourceEdit {
    fn new(kind: EditKind, place: usize, old: &str, new: impl Into<String>) -> Self {
        Self {
            kind,
            range: place..place + old.len(),
            replacement: new.into(),
        }
    }

    /// The whole text, once it is edited.
    pub(crate) fn applied_to(&self, source: &SourceFile) -> String {
        let mut text = source.text.clone();
        text.replace_range(self.range.clone(), &self.replacement);
        text
    }

    /// What it changes.
    pub(crate) fn mark_in(&self, source: &SourceFile) -> SourceMark {
        source.mark(self.range.clone())
    }

    /// Its line, once it is edited.
    pub(crate) fn edited_line(&self, source: &SourceFile) -> String {
        let SourceMark { line, range, .. } = self.mark_in(source);
        let mut text = line.text;
        text.replace_range(range, &self.replacement);
        text
    }
}

/// The names and marks of a source's code, each with its place.
struct CodeTokens<'a> {
    source: &'a SourceFile,
    all: Vec<(usize, &'a str)>,
}

impl<'a> CodeTokens<'a> {
    /// Lines that only import are left out.
    fn of(source: &'a SourceFile) -> Self {
        let only_imports = |place: usize| {
            let start = source.code[..place].rfind('\n').map_or(0, |end| end + 1);
            let line = source.code[start..].lines().next().unwrap_or_default();
            let openings = ["#include", "import ", "from ", "package "];
            let is_alone = line.trim_end().trim_end_matches(';').find(';').is_none();
            is_alone && openings.iter().any(|it| line.trim_start().starts_with(it))
        };
        let mut all = tokens(&source.code);
        all.retain(|&(place, _)| !only_imports(place));
        Self { source, all }
    }

    /// The token so many after this one, or before it. Empty beyond either end.
    fn near(&self, number: usize, offset: isize) -> &'a str {
        let other = number.checked_add_signed(offset);
        other
            .and_then(|other| self.all.get(other))
            .map_or("", |&(_, token)| token)
    }

    fn has(&self, name: &str) -> bool {
        self.all.iter().any(|&(_, token)| token == name)
    }

    /// Whether a value ends just before this token, so that a `-` there subtracts.
    fn follows_value(&self, number: usize) -> bool {
        const BEFORE_A_VALUE: [&str; 8] =
            ["return", "in", "else", "if", "and", "or", "not", "case"];
        let before = self.near(number, -1);
        let ends_value = |last: char| last.is_alphanumeric() || "_)]'\"".contains(last);
        before.ends_with(ends_value) && !BEFORE_A_VALUE.contains(&before)
    }
}

/// Every small edit, in the order of their kinds.
pub(crate) fn small_edits(source: &SourceFile) -> Vec<SourceEdit> {
    let tokens = CodeTokens::of(source);
    let mut edits = names::edits(&tokens);
    edits.extend(operators::edits(&tokens));
    edits.extend(numbers::edits(&tokens));
    edits.retain(|edit| !names::disables_marking(&tokens, edit));
    edits.sort_by_key(|edit| edit.kind);
    edits
}

/// An edit for each place at which a misspelt word stands.
pub(crate) fn respellings(source: &SourceFile, found: &str, wanted: &str) -> Vec<SourceEdit> {
    let respell = |(place, _)| SourceEdit::new(EditKind::Spelling, place, found, wanted);
    source.text.match_indices(found).map(respell).collect()
}

/// The edit that lets `cin` and `cout` share their buffers with `scanf` and `printf` again.
///
/// `None` unless the source turns that off, and then uses both on one stream.
pub(crate) fn resynchronising(source: &SourceFile) -> Option<SourceEdit> {
    let tokens = CodeTokens::of(source);
    let uses = |names: &[&str]| names.iter().any(|name| tokens.has(name));
    let mixes_input = source.has("cin >>") && uses(&["scanf", "getchar", "fgets"]);
    let mixes_output = source.has("cout <<") && uses(&["printf", "puts", "putchar"]);
    let is_switch = |&number: &usize| tokens.near(number, -2) == "sync_with_stdio";
    let (place, argument) = tokens.all[(0..tokens.all.len()).find(is_switch)?];
    let is_off = ["false", "0", "NULL"].contains(&argument);
    (is_off && (mixes_input || mixes_output))
        .then(|| SourceEdit::new(EditKind::Library, place, argument, "true"))
}
