//! Edits that put one name for another.

use super::{CodeTokens, EditKind, SourceEdit};
use crate::submission::Language;

/// What people call the numbers of rows and of columns, and the two halves of a place.
const SIZES: [[&str; 2]; 5] = [
    ["n", "m"],
    ["r", "c"],
    ["h", "w"],
    ["row", "col"],
    ["height", "width"],
];
const COORDINATES: [[&str; 2]; 2] = [["x", "y"], ["i", "j"]];

/// A longer name has to be of several words, such as `next_x`, for one letter of it to count.
const LONGEST_ABBREVIATION: usize = 3;

const OPPOSITES: [[&str; 2]; 4] = [
    ["break", "continue"],
    ["min", "max"],
    ["true", "false"],
    ["True", "False"],
];

/// The two ends of a deque.
fn ends(language: Language) -> &'static [[&'static str; 2]] {
    match language {
        Language::Python => &[["pop", "popleft"], ["append", "appendleft"]],
        Language::JavaScript => &[["pop", "shift"], ["push", "unshift"]],
        Language::Java | Language::Kotlin => &[
            ["pollFirst", "pollLast"],
            ["removeFirst", "removeLast"],
            ["addFirst", "addLast"],
            ["offerFirst", "offerLast"],
            ["push", "add"],
        ],
        Language::C | Language::Cpp | Language::Rust => &[
            ["push_front", "push_back"],
            ["pop_front", "pop_back"],
            ["front", "back"],
        ],
    }
}

pub(super) fn edits(tokens: &CodeTokens) -> Vec<SourceEdit> {
    let language = tokens.source.language;
    let mut edits = Vec::new();
    for (number, &(place, name)) in tokens.all.iter().enumerate() {
        let mut add = |kind, new: &str| edits.push(SourceEdit::new(kind, place, name, new));
        for pair in OPPOSITES.iter().chain(ends(language)) {
            if let Some(position) = pair.iter().position(|&word| word == name) {
                add(EditKind::Word, pair[1 - position]);
            }
        }
        // Two tests that were chained, though both can hold.
        match (name, tokens.near(number, 1)) {
            ("elif", _) => add(EditKind::Word, "if"),
            ("else", "if") if language != Language::Python => add(EditKind::Word, ""),
            _ => {}
        }
        if !is_declared_here(tokens, number) {
            for sibling in siblings(tokens, name, &SIZES) {
                // `nr` and `dc` are no sizes.
                let is_size = sibling.len() == 1 || sibling.len() >= LONGEST_ABBREVIATION;
                let kind = if is_size {
                    EditKind::Size
                } else {
                    EditKind::Coordinate
                };
                add(kind, &sibling);
            }
            for sibling in siblings(tokens, name, &COORDINATES) {
                add(EditKind::Coordinate, &sibling);
            }
        }
        edits.extend(library_edit(tokens, number));
    }
    // In `c < rows` either name could be changed, and it is the bound that people get wrong.
    let is_bound = |edit: &SourceEdit| {
        let before = tokens.source.code[..edit.range.start].trim_end();
        before.ends_with(['<', '>', '='])
    };
    edits.sort_by_key(|edit| !is_bound(edit));
    edits
}

/// Whether this name is being declared. Renaming it there would only break the build.
fn is_declared_here(tokens: &CodeTokens, number: usize) -> bool {
    ["int", "long", "auto", "let", "const", "var", "mut", "for"].contains(&tokens.near(number, -1))
}

/// The names in the source that differ from this one only in the halves of a pair.
fn siblings(tokens: &CodeTokens, name: &str, pairs: &[[&str; 2]]) -> Vec<String> {
    let is_compound = name.contains('_') || name.chars().skip(1).any(char::is_uppercase);
    let mut siblings = Vec::new();
    for &[first, second] in pairs {
        if first.len() == 1 && name.len() > LONGEST_ABBREVIATION && !is_compound {
            continue;
        }
        for (from, to) in [(first, second), (second, first)] {
            for case in [str::to_lowercase, str::to_uppercase, capitalised] {
                let (from, to) = (case(from), case(to));
                let others = name
                    .match_indices(&from)
                    .map(|(place, _)| [&name[..place], &to, &name[place + from.len()..]].concat());
                siblings.extend(others.filter(|other| tokens.has(other)));
            }
        }
    }
    siblings.dedup();
    siblings
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

fn library_edit(tokens: &CodeTokens, number: usize) -> Option<SourceEdit> {
    let (place, token) = tokens.all[number];
    let before = [-2, -1].map(|offset| tokens.near(number, offset));
    let new = match (tokens.source.language, before, token) {
        (Language::JavaScript, ["sort", "("], ")") => "(a, b) => a - b)",
        (Language::Python, ["pop", "("], ")") => "0)",
        (Language::Java, [_, "new"], "ArrayList") if tokens.source.has("remove(0)") => {
            "java.util.LinkedList"
        }
        _ => return None,
    };
    Some(SourceEdit::new(EditKind::Library, place, token, new))
}

/// Whether the edit turns the only `visited[…] = true` of an array to `false`. A search often
/// passes without its visited array, at great cost in time, and that says nothing of its mistake.
pub(super) fn disables_marking(tokens: &CodeTokens, edit: &SourceEdit) -> bool {
    let marked_array = |number| array_marked_by(tokens, number);
    let number = tokens
        .all
        .partition_point(|&(place, _)| place < edit.range.start);
    marked_array(number).is_some_and(|array| {
        let markings = (0..tokens.all.len()).filter(|&other| marked_array(other) == Some(array));
        markings.count() == 1
    })
}

/// The name of the array, if this token is the `true` of `name[…][…] = true`.
fn array_marked_by<'a>(tokens: &CodeTokens<'a>, number: usize) -> Option<&'a str> {
    let near = |offset| tokens.near(number, offset);
    if !matches!((near(-2), near(-1), near(0)), ("]", "=", "true" | "True")) {
        return None;
    }
    let mut depth = 0;
    for &(_, token) in tokens.all[..number - 1].iter().rev() {
        match token {
            "]" => depth += 1,
            "[" => depth -= 1,
            name if depth == 0 => return Some(name),
            _ => {}
        }
    }
    None
}
