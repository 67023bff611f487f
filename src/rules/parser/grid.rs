//! The grid's line in the input section.

use super::input::Section;
use super::{Parsed, Parser};
use crate::rules::token::TokenKind;
use crate::rules::tree::{Alphabet, GridLayout};

/// Well below `never`, which stands for `outside`.
const LARGEST_TILE: i64 = 1_000_000_000_000_000_000;

impl Parser<'_> {
    pub(super) fn grid(&mut self, section: &Section) -> Parsed<GridLayout> {
        let name = self.name("the name of the grid")?.text.to_owned();
        if self.take(":") {
            self.expect("grid")?;
        }
        let (mut size, mut layers) = (None, None);
        if !self.sees("of") {
            let first = self.size(section)?;
            self.expect("by")?;
            let second = self.size(section)?;
            (layers, size) = match self.take_on_line("by") {
                true => (Some(first), Some((second, self.size(section)?))),
                false => (None, Some((first, second))),
            };
        }
        let is_given = self.take_on_line("of");
        let alphabet = match self.ahead(0).kind {
            _ if !is_given => Alphabet::Characters(vec![b'.']),
            TokenKind::Text(_) | TokenKind::Tile(_) => Alphabet::Characters(self.characters(true)?),
            TokenKind::Word => return Err(self.expected("tiles, such as \".#\" or 0..9")),
            _ => {
                let (least, most) = self.integer_range(-LARGEST_TILE..=LARGEST_TILE)?;
                Alphabet::Integers { least, most }
            }
        };
        let spaced = is_given && self.take_on_line("spaced");
        let is_unparted = layers.is_some() && self.take_on_line("with");
        if is_unparted {
            for word in ["no", "blank", "lines"] {
                self.expect(word)?;
            }
        }
        let parts_layers = layers.is_some() && !is_unparted;
        Ok(GridLayout { name, size, layers, parts_layers, is_given, alphabet, spaced })
    }

    /// Texts, tiles and ranges of tiles, without repeats.
    pub(super) fn characters(&mut self, is_last_on_line: bool) -> Parsed<Vec<u8>> {
        let start = self.span();
        let mut characters = Vec::new();
        loop {
            let (span, mut part) = (self.span(), String::new());
            match self.ahead(0).kind {
                TokenKind::Text(_) => part = self.text()?,
                _ => {
                    let first = self.tile()?;
                    part.extend(first..=if self.take("..") { self.tile()? } else { first });
                }
            }
            if !part.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(self.source.error(span, "tiles are printable ASCII characters other than the space"));
            }
            for byte in part.bytes() {
                if !characters.contains(&byte) {
                    characters.push(byte);
                }
            }
            let goes_on = is_last_on_line || matches!(self.ahead(1).kind, TokenKind::Text(_) | TokenKind::Tile(_));
            if !(goes_on && self.take(",")) {
                break;
            }
        }
        if characters.is_empty() {
            return Err(self.source.error(self.since(start), "there are no tiles here"));
        }
        Ok(characters)
    }

    fn tile(&mut self) -> Parsed<char> {
        let TokenKind::Tile(tile) = self.ahead(0).kind else { return Err(self.expected("a tile in `'`")) };
        self.advance();
        Ok(tile)
    }
}
