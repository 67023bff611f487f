//! A line as it was meant, whatever an editor or a keyboard made of it.

use std::ops::Range;

use super::look_alike::{is_invisible, is_space, push_ascii_for};

/// A look-alike character, and what stands for it in the tidied line.
#[derive(Debug)]
pub(super) struct Replacement {
    pub(super) character: char,
    pub(super) range: Range<usize>,
}

/// Appends the text with plain spaces, no invisible characters, and ASCII for what looks like it.
pub(super) fn tidy(text: &str, line: &mut String, replacements: &mut Vec<Replacement>) {
    // A word in Russian or Greek is a title, not a row of look-alikes.
    let is_foreign = |letter: char| ('Α'..='я').contains(&letter) && !push_ascii_for(letter, &mut String::new());
    let replaces = !text.chars().any(is_foreign);
    for character in text.chars().filter(|&character| !is_invisible(character)) {
        let start = line.len();
        if is_space(character) {
            line.push(' ');
        } else if character.is_ascii() || !replaces || !push_ascii_for(character, line) {
            line.push(character);
        } else if replacements.iter().all(|earlier| earlier.character != character) {
            replacements.push(Replacement { character, range: start..line.len() });
        }
    }
}
