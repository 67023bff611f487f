//! The tiles of a case.

use multiversion::multiversion;

use crate::bits::Bitmap;
use crate::rules::tree::Alphabet;
use crate::rules::{Cell, Value};

/// The most cells in a grid: with any padding, a cell's number then fits in 31 bits.
pub(crate) const MOST_CELLS: usize = 250_000_000;

/// At least one row and one column of tile codes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) tiles: Tiles,
}

/// The rows of all layers together, and the columns.
#[derive(Clone, Copy)]
pub(super) struct GridSize {
    pub(super) rows: usize,
    pub(super) cols: usize,
}

impl GridSize {
    pub(super) fn area(self) -> usize {
        self.rows * self.cols
    }
}

/// Codes in reading order, in the fewest bytes that every code of the alphabet fits in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tiles {
    Narrow(Vec<u8>),
    Medium(Vec<i32>),
    Wide(Vec<i64>),
}

/// Does the same with the codes, whatever their width.
macro_rules! with_codes {
    ($tiles:expr, $codes:ident => $body:expr) => {
        match $tiles {
            Tiles::Narrow($codes) => $body,
            Tiles::Medium($codes) => $body,
            Tiles::Wide($codes) => $body,
        }
    };
}

impl Tiles {
    /// No codes yet.
    pub(super) fn for_alphabet(alphabet: &Alphabet) -> Self {
        // The largest `i32` is left out, since a board keeps it for `never`.
        let is_medium = |code: i64| i32::try_from(code).is_ok_and(|code| code < i32::MAX);
        match *alphabet {
            _ if alphabet.is_narrow() => Self::Narrow(Vec::new()),
            Alphabet::Integers { least, most, .. } if is_medium(least) && is_medium(most) => {
                Self::Medium(Vec::new())
            }
            _ => Self::Wide(Vec::new()),
        }
    }

    /// `None` if the memory is not there.
    pub(super) fn with_room(mut self, length: usize) -> Option<Self> {
        with_codes!(&mut self, codes => codes.try_reserve_exact(length).ok()?);
        Some(self)
    }

    pub(super) fn len(&self) -> usize {
        with_codes!(self, codes => codes.len())
    }

    #[inline]
    pub(super) fn push(&mut self, code: i64) {
        with_codes!(self, codes => codes.push(code as _));
    }

    pub(super) fn extend(&mut self, more: &[i64]) {
        match self {
            Self::Narrow(codes) => codes.extend(more.iter().map(|&code| code as u8)),
            Self::Medium(codes) => codes.extend(more.iter().map(|&code| code as i32)),
            Self::Wide(codes) => codes.extend_from_slice(more),
        }
    }

    pub(super) fn are_all_in(&self, alphabet: &Alphabet) -> bool {
        with_codes!(self, codes => has_all_codes(alphabet, codes))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn has_all_codes<T: Copy + Into<i64>>(alphabet: &Alphabet, codes: &[T]) -> bool {
    let &Alphabet::Integers {
        least,
        most,
        listed: None,
    } = alphabet
    else {
        return codes.iter().all(|&code| alphabet.contains(code.into()));
    };
    // With no early exit, the loop takes vector instructions.
    let mut are_all_tiles = true;
    for &code in codes {
        are_all_tiles &= (least <= code.into()) & (code.into() <= most);
    }
    are_all_tiles
}

impl Grid {
    pub(crate) fn filled(rows: usize, cols: usize, alphabet: &Alphabet, code: i64) -> Self {
        let mut tiles = Tiles::for_alphabet(alphabet);
        with_codes!(&mut tiles, codes => codes.resize(rows * cols, code as _));
        Self { rows, cols, tiles }
    }

    /// The grid that a board's values make, of the size of this one.
    pub(crate) fn holding_board(&self, board: &Value, alphabet: &Alphabet) -> Self {
        let mut grid = Self::filled(self.rows, self.cols, alphabet, 0);
        for (index, tile) in board.members().iter().enumerate() {
            grid.set(index, tile.integer());
        }
        grid
    }

    pub(crate) fn to_board(&self, alphabet: &Alphabet) -> Value {
        Value::list_of((0..self.area()).map(|index| self.tile(index, alphabet)))
    }

    pub(super) fn size(&self) -> GridSize {
        GridSize {
            rows: self.rows,
            cols: self.cols,
        }
    }

    pub(crate) fn area(&self) -> usize {
        self.rows * self.cols
    }

    /// A cell's number in reading order, or `None` off the grid.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        // A coordinate below 1 wraps around to a huge number.
        let row = (cell.row as usize).wrapping_sub(1);
        let col = (cell.col as usize).wrapping_sub(1);
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell {
            row: (index / self.cols + 1) as i32,
            col: (index % self.cols + 1) as i32,
        }
    }

    #[inline]
    pub(crate) fn code(&self, index: usize) -> i64 {
        match &self.tiles {
            Tiles::Narrow(codes) => codes[index].into(),
            Tiles::Medium(codes) => codes[index].into(),
            Tiles::Wide(codes) => codes[index],
        }
    }

    pub(crate) fn tile(&self, index: usize, alphabet: &Alphabet) -> Value {
        alphabet.value(self.code(index))
    }

    pub(crate) fn set(&mut self, index: usize, code: i64) {
        with_codes!(&mut self.tiles, codes => codes[index] = code as _);
    }

    /// The numbers of the cells that hold one of the codes, in reading order.
    pub(crate) fn holding(&self, wanted: &[i64]) -> Vec<usize> {
        match (&self.tiles, wanted) {
            (Tiles::Narrow(codes), &[only @ 0..128]) => {
                memchr::memchr_iter(only as u8, codes).collect()
            }
            _ => self.bitmap_of(wanted).ones().collect(),
        }
    }

    /// The same, as a bit for each cell.
    pub(crate) fn bitmap_of(&self, wanted: &[i64]) -> Bitmap {
        with_codes!(&self.tiles, codes => Bitmap::of_members(codes, wanted))
    }

    /// The cells whose codes pass a test.
    pub(crate) fn bitmap_where(&self, test: impl Fn(i64) -> bool) -> Bitmap {
        with_codes!(&self.tiles, codes => Bitmap::of(codes, |code| test(code as _)))
    }
}
