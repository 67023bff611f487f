//! A file to start a solution from.

mod dialect;
mod function;
mod program;

use super::Language;
use super::function::Signature;
use crate::rules::{Diagnostic, Problem};

/// Names that a rules file may give a field, and that one of the languages keeps for itself.
const RESERVED: &str = "as auto bool break case catch char class const continue def default del delete do double enum \
                        final float fn from fun function global goto import input int is lambda long loop main mod \
                        move new object pass print range ref return self short static struct super switch this try \
                        type use val var void when where while with yield";

/// A program that reads the input, or the function that the site asks for. It leaves out only the search.
pub(crate) fn template(problem: &Problem, language: Language) -> Result<String, Diagnostic> {
    match Signature::of(problem) {
        Some(signature) => Signature::check_language(language).map(|()| function::write(&signature, language)),
        None => Ok(program::write(problem, language)),
    }
}

fn identifier(name: &str) -> String {
    if RESERVED.split(' ').any(|word| word == name) { format!("{name}_") } else { name.to_owned() }
}
