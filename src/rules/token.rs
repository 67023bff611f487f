//! The words and marks of a rules file.

use super::Span;

/// Longer ones come first.
pub(super) const SYMBOLS: [&str; 26] = [
    "..", "==", "!=", "<=", ">=", "+=", "-=", "=>", "=", "<", ">", "+", "-", "*", "/", "%", "(", ")", "[", "]", "{",
    "}", ",", ";", ":", ".",
];

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) span: Span,
    pub(super) starts_line: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Word,
    Symbol,
    Integer(i64),
    Tile(char),
    Text(String),
    End,
}
