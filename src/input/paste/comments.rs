//! Comments at the end of a line, as in `5 6 // N, M`. SWEA prints its samples with them.

use crate::rules::tree::{Alphabet, FieldKind, Layout};

/// Tells a comment from data, where `/` may be data too.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::input) struct Comments {
    /// With no header, a title and its comment could pass for a row, so nothing is a comment.
    is_headerless: bool,
    /// Bit `n` tells whether the ASCII character `n` can be data. It is 0 unless `/` can.
    data: u128,
}

impl Comments {
    pub fn of(layout: &Layout) -> Self {
        let mut characters = tile_characters(&layout.grid.alphabet).to_vec();
        for field in layout.fields_and_parts() {
            match &field.kind {
                FieldKind::Word(words) => {
                    characters.extend(words.iter().flat_map(|(word, _)| word.bytes()));
                }
                FieldKind::Letters { letters, none } => {
                    characters.extend(letters);
                    characters.extend(none.iter().flat_map(|word| word.bytes()));
                }
                FieldKind::Board(grid) => characters.extend(tile_characters(&grid.alphabet)),
                _ => {}
            }
        }
        if characters.contains(&b'/') {
            characters.extend(b"0123456789-,[]\"");
        } else {
            characters.clear();
        }
        Self {
            is_headerless: layout.grid.size.is_none() && !layout.is_call(),
            data: characters
                .iter()
                .fold(0, |data, character| data | 1 << character),
        }
    }

    /// Where the comment of a line starts. A line that is nothing else is left to count as a title.
    pub(super) fn start_in(self, line: &str) -> Option<usize> {
        let slash = memchr::memchr(b'/', line.as_bytes()).filter(|_| !self.is_headerless)?;
        let start = if self.data == 0 {
            slash + line[slash..].find("//")?
        } else {
            line.find(" //")?
        };
        let (before, comment) = line.split_at(start);
        let is_data = |byte: u8| byte == b' ' || byte.is_ascii() && self.data >> byte & 1 == 1;
        (!before.trim().is_empty() && !comment.bytes().all(is_data)).then_some(start)
    }
}

/// Integer tiles give none: they are written in digits, whatever characters their codes are.
fn tile_characters(alphabet: &Alphabet) -> &[u8] {
    match alphabet {
        Alphabet::Characters(tiles) => tiles,
        Alphabet::Integers { .. } => &[],
    }
}
