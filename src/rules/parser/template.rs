//! Texts with expressions in braces.

use super::{Parsed, Parser};
use crate::rules::syntax::Piece;
use crate::rules::{Span, lexer};

impl<'a> Parser<'a> {
    /// The text is read again as it was written, so that its expressions have their true places.
    pub(super) fn template(&mut self) -> Parsed<Vec<Piece<'a>>> {
        let (written, span) = (self.text_ahead(0), self.span());
        self.text()?;
        if written.starts_with("\"\"\"") {
            return Err(self.source.error(span, "a text to print stands on one line").help("a line break is `\\n`"));
        }
        let end = span.range().end - 1;
        let mut rest = &written[1..written.len() - 1];
        let (mut pieces, mut text) = (Vec::new(), String::new());
        while let Some(first) = rest.chars().next() {
            let at = end - rest.len();
            rest = &rest[first.len_utf8()..];
            match first {
                '\\' => {
                    text.extend(rest.chars().next().and_then(lexer::escaped));
                    rest = &rest[1..];
                }
                '{' | '}' if rest.starts_with(first) => {
                    text.push(first);
                    rest = &rest[1..];
                }
                '{' | '}' => {
                    let length = rest.find('}').filter(|_| first == '{').ok_or_else(|| {
                        let error = self.source.error(Span::new(at, at + 1), format!("this `{first}` has no partner"));
                        error.help(format!("to print it, write `{first}{first}`"))
                    })?;
                    let mut inner = Parser::new(self.source, Span::new(at + 1, at + 1 + length))?;
                    pieces.extend([Piece::Text(std::mem::take(&mut text)), Piece::Value(inner.expression()?)]);
                    if !inner.is_at_end() {
                        return Err(inner.expected("`}`"));
                    }
                    rest = &rest[length + 1..];
                }
                _ => text.push(first),
            }
        }
        pieces.push(Piece::Text(text));
        pieces.retain(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()));
        Ok(pieces)
    }
}
