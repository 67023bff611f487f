//! How the tiles of an alphabet are written.

use crate::rules::tree::Alphabet;

/// How many codes are checked at once. The compiler turns a loop over so many into vector instructions.
const LANES: usize = 64;

#[derive(Debug)]
pub(super) struct TileSet<'a> {
    pub(super) alphabet: &'a Alphabet,
    /// Whether each tile is one character, so that a row needs no spaces.
    pub(super) is_single_width: bool,
    /// What a tile's character is above its code.
    pub(super) bias: u8,
    /// Bit `n` tells whether `n` is the code of a tile of one character.
    members: u128,
    /// The same as runs: the first code of each, and how many more follow.
    runs: Vec<(u8, u8)>,
}

impl<'a> TileSet<'a> {
    pub(super) fn new(alphabet: &'a Alphabet) -> Self {
        let (is_single_width, bias, mut codes) = match *alphabet {
            Alphabet::Characters(ref tiles) => (true, 0, tiles.clone()),
            Alphabet::Integers { least, most } => {
                (least >= 0 && most <= 9, b'0', (0..=9).filter(|&digit| alphabet.contains(digit.into())).collect())
            }
        };
        codes.sort_unstable();
        let members = codes.iter().fold(0, |members, &code| members | 1 << code);
        let runs = codes.chunk_by(|a, b| a + 1 == *b).map(|run| (run[0], run.len() as u8 - 1)).collect();
        Self { alphabet, is_single_width, bias, members, runs }
    }

    pub(super) fn are_integers(&self) -> bool {
        self.bias != 0
    }

    /// The code of the tile that a word stands for.
    pub(super) fn code(&self, word: &str) -> Option<i64> {
        match *word.as_bytes() {
            [byte] => Some(byte.wrapping_sub(self.bias)).filter(|&code| self.has(code)).map(i64::from),
            _ if self.is_single_width => None,
            _ => word.parse().ok().filter(|&code| self.alphabet.contains(code)),
        }
    }

    /// Whether a character can be part of a tile.
    pub(super) fn uses(&self, character: char) -> bool {
        if self.is_single_width {
            u8::try_from(character).is_ok_and(|byte| self.has(byte.wrapping_sub(self.bias)))
        } else {
            character.is_ascii_digit() || character == '-'
        }
    }

    /// How many tiles a line would be.
    pub(super) fn width(&self, line: &str) -> usize {
        if self.is_single_width { marks(line).count() } else { line.split_ascii_whitespace().count() }
    }

    /// Whether a line has nothing but tiles and spaces.
    pub(super) fn make_up(&self, line: &str) -> bool {
        marks(line).all(|character| self.uses(character))
    }

    /// Whether at least half of a line is tiles.
    pub(super) fn resemble(&self, line: &str) -> bool {
        2 * marks(line).filter(|&character| self.uses(character)).count() >= marks(line).count()
    }

    /// Whether all the codes are those of tiles of one character.
    pub(super) fn has_all(&self, codes: &[u8]) -> bool {
        let Some(last) = codes.last_chunk() else { return codes.iter().all(|&code| self.has(code)) };
        // How far each lane has been from the nearest run, at the worst.
        let mut worst = [0; LANES];
        for chunk in codes.as_chunks::<LANES>().0.iter().chain([last]) {
            let mut distances = [u8::MAX; LANES];
            for &(first, more) in &self.runs {
                for lane in 0..LANES {
                    distances[lane] = distances[lane].min(chunk[lane].wrapping_sub(first).saturating_sub(more));
                }
            }
            for lane in 0..LANES {
                worst[lane] |= distances[lane];
            }
        }
        worst == [0; LANES]
    }

    /// What a message says was expected.
    pub(super) fn describe(&self) -> String {
        match self.alphabet {
            Alphabet::Characters(tiles) => format!("one of the tiles `{}`", String::from_utf8_lossy(tiles)),
            Alphabet::Integers { least, most } => format!("a tile from {least} to {most}"),
        }
    }

    /// The tile that was probably meant by one that is none.
    pub(super) fn suggest(&self, word: &str) -> Option<char> {
        let &[byte] = word.as_bytes() else { return None };
        let typed = char::from(byte);
        let alike = ["0Oo", "1lI|", ".,"].into_iter().filter(|group| group.contains(typed)).flat_map(str::chars);
        let mut guesses = [typed.to_ascii_lowercase(), typed.to_ascii_uppercase()].into_iter().chain(alike);
        guesses.find(|&guess| self.is_single_width && self.uses(guess))
    }

    fn has(&self, code: u8) -> bool {
        code < 128 && self.members >> code & 1 == 1
    }
}

/// The characters of a line without its spaces.
fn marks(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&character| character != ' ')
}
