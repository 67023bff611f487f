//! Whether an output is right.

mod examples;
mod key;
mod presentation;
mod route;

pub(crate) use examples::check_examples;
pub(crate) use key::expected_output;
pub(super) use key::{Key, Mismatch};
pub(super) use presentation::{last_word, slip_of_presentation};

use crate::text::quoted;

/// The lines of a text, without the white space that ends each of them and the whole.
fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// A line in backquotes, cut short if it is long.
fn quote(line: &str) -> String {
    if line.is_empty() { "an empty line".to_owned() } else { quoted(line, 60) }
}
