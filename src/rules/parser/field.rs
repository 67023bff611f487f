//! The fields of an input.

use super::input::Section;
use super::{Parsed, Parser};
use crate::rules::Value;
use crate::rules::token::TokenKind;
use crate::rules::tree::{CellFormat, Field, FieldKind, Size};

impl<'a> Parser<'a> {
    /// Adds a field to the section, and gives its number.
    pub(super) fn field(&mut self, section: &mut Section<'a>) -> Parsed<usize> {
        let name = self.name("the name of a field")?;
        let mut values = Vec::new();
        let kind = if !self.take(":") || self.take("integer") {
            FieldKind::Integer
        } else if self.take("cell") {
            FieldKind::Cell(self.cell_format()?)
        } else if self.take("letters") {
            let letters = self.characters(false)?;
            FieldKind::Letters { letters, none: if self.take("or") { Some(self.input_word()?) } else { None } }
        } else if self.take("{") {
            let mut words: Vec<(String, Value)> = Vec::new();
            values = self.bracketed("}", |parser| {
                let (span, word) = (parser.span(), parser.input_word()?);
                if words.iter().any(|(earlier, _)| *earlier == word) {
                    return Err(parser.source.error(span, format!("`{word}` already has a value")));
                }
                words.push((word, Value::Integer(0)));
                parser.expect(":")?;
                parser.expression()
            })?;
            if words.is_empty() {
                return Err(self.source.error(self.since(name.span), "this field has no words"));
            }
            FieldKind::Word(words)
        } else if matches!(self.text_ahead(1), "integers" | "cells") {
            let count = self.size(section)?;
            match self.one_of(&[("integers", true), ("cells", false)])? {
                true => FieldKind::Integers(count),
                false => FieldKind::Cells(count, self.cell_format()?),
            }
        } else {
            let error = self.expected("`cell`, `letters`, words in `{ }`, or a count and `integers` or `cells`");
            return Err(error.suggesting(self.text_ahead(0), ["cell", "letters", "integer"]));
        };
        section.fields.push(Field { name: name.text.to_owned(), kind });
        section.names.push((name, values));
        Ok(section.fields.len() - 1)
    }

    /// A word as it stands in an input.
    fn input_word(&mut self) -> Parsed<String> {
        let span = self.span();
        let word = match self.ahead(0).kind {
            TokenKind::Text(_) => self.text()?,
            TokenKind::Tile(tile) => {
                self.advance();
                tile.to_string()
            }
            TokenKind::Word => return Err(self.expected("a number, or a word in `\"`")),
            _ => self.integer()?.to_string(),
        };
        if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(self.source.error(span, "a word of an input is printable ASCII, with no spaces"));
        }
        Ok(word)
    }

    fn cell_format(&mut self) -> Parsed<CellFormat> {
        let origin = if self.take_on_line("from") { self.one_of(&[("0", 0), ("1", 1)])? } else { 1 };
        let column_first = self.take_on_line("column");
        if column_first {
            self.expect("first")?;
        }
        Ok(CellFormat { origin, column_first })
    }

    pub(super) fn size(&mut self, section: &Section) -> Parsed<Size> {
        if let TokenKind::Integer(size) = self.ahead(0).kind {
            if !(1..=10_000).contains(&size) {
                return Err(self.source.error(self.span(), "a fixed size is from 1 to 10000"));
            }
            self.advance();
            return Ok(Size::Fixed(size as usize));
        }
        let name = self.name("a size")?;
        let is_size = |field: &&Field| matches!(field.kind, FieldKind::Integer);
        let found = section.fields.iter().position(|field| is_size(&field) && field.name == name.text);
        found.map(Size::Field).ok_or_else(|| {
            let error = self.source.error(name.span, format!("no integer field `{}` comes before this", name.text));
            error.suggesting(name.text, section.fields.iter().filter(is_size).map(|field| field.name.as_str()))
        })
    }
}
