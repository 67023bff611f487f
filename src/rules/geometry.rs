//! Cells, and the offsets between them.

use std::fmt;

use crate::text::{Locale, Worded};

/// No row, column or offset may be further from 0, so that two of them always add up in 32 bits.
pub(crate) const FARTHEST_COORDINATE: i64 = (1 << 30) - 1;

/// A place on the grid or off it. The top left cell is row 1, column 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The row, counted downwards.
    pub row: i32,
    /// The column, counted to the right.
    pub col: i32,
}

/// A direction, or any other move from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Offset {
    /// Rows downwards.
    pub row: i32,
    /// Columns to the right.
    pub col: i32,
}

impl Offset {
    pub(crate) const STAY: Self = Self::new(0, 0);
    pub(crate) const COMPASS: [Self; 4] = [
        Self::new(-1, 0),
        Self::new(0, 1),
        Self::new(1, 0),
        Self::new(0, -1),
    ];
    pub(crate) const DIAGONALS: [Self; 4] = [
        Self::new(-1, 1),
        Self::new(1, 1),
        Self::new(1, -1),
        Self::new(-1, -1),
    ];
    /// An offset has no third number, so a move between layers is kept as so many rows for each
    /// layer. A move within a layer spans less than half as many, so the two can be told apart.
    const ROWS_FOR_A_LAYER: i32 = 1 << 24;
    /// To the same place in the layer before, and in the layer after.
    pub(super) const BELOW: Self = Self::new(-Self::ROWS_FOR_A_LAYER, 0);
    pub(super) const ABOVE: Self = Self::new(Self::ROWS_FOR_A_LAYER, 0);
    pub(crate) const NAMED: [(&str, Self); 9] = [
        ("north", Self::COMPASS[0]),
        ("east", Self::COMPASS[1]),
        ("south", Self::COMPASS[2]),
        ("west", Self::COMPASS[3]),
        ("northeast", Self::DIAGONALS[0]),
        ("southeast", Self::DIAGONALS[1]),
        ("southwest", Self::DIAGONALS[2]),
        ("northwest", Self::DIAGONALS[3]),
        ("stay", Self::STAY),
    ];

    /// Whether some moves are the four of the compass, in any order.
    pub(crate) fn are_compass(moves: impl ExactSizeIterator<Item = Self> + Clone) -> bool {
        let is_among_them = |wanted: &Self| moves.clone().any(|step| step == *wanted);
        moves.len() == Self::COMPASS.len() && Self::COMPASS.iter().all(is_among_them)
    }

    pub(crate) const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// Where layers are apart: the layers that it crosses, and the rows within one.
    pub(crate) fn layers_and_rows(self) -> (i32, i32) {
        let half = Self::ROWS_FOR_A_LAYER / 2;
        let layers = (self.row + half).div_euclid(Self::ROWS_FOR_A_LAYER);
        (layers, self.row - layers * Self::ROWS_FOR_A_LAYER)
    }

    /// The rows or the columns that it spans, whichever are more.
    pub(crate) fn reach(self) -> usize {
        self.row.unsigned_abs().max(self.col.unsigned_abs()) as usize
    }

    pub(crate) fn turned(self, turn: Turn) -> Self {
        match turn {
            Turn::Left => Self::new(-self.col, self.row),
            Turn::Right => Self::new(self.col, -self.row),
            Turn::Back => Self::new(-self.row, -self.col),
        }
    }
}

/// A turn on the spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Turn {
    /// A quarter turn anticlockwise.
    Left,
    /// A quarter turn clockwise.
    Right,
    /// A half turn.
    Back,
}

impl Turn {
    pub(crate) const NAMED: [(&str, Self); 3] = [
        ("left", Self::Left),
        ("right", Self::Right),
        ("back", Self::Back),
    ];
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "row {}, column {}", self.row, self.col)
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, offset)| offset == self) {
            Some((name, _)) => formatter.write_str(name),
            None if *self == Self::ABOVE => formatter.write_str("above"),
            None if *self == Self::BELOW => formatter.write_str("below"),
            None => write!(formatter, "({:+}, {:+})", self.row, self.col),
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(Self::NAMED[*self as usize].0)
    }
}

impl Worded for Cell {
    fn worded(&self, locale: Locale) -> String {
        match locale {
            Locale::English => self.to_string(),
            Locale::Korean => format!("{}행 {}열", self.row, self.col),
        }
    }
}

impl Worded for Offset {
    fn worded(&self, locale: Locale) -> String {
        const KOREAN_NAMES: [&str; Offset::NAMED.len()] = [
            "북쪽",
            "동쪽",
            "남쪽",
            "서쪽",
            "북동쪽",
            "남동쪽",
            "남서쪽",
            "북서쪽",
            "제자리",
        ];
        match Self::NAMED.iter().position(|(_, offset)| offset == self) {
            Some(named) => locale
                .pick(Self::NAMED[named].0, KOREAN_NAMES[named])
                .to_owned(),
            None if *self == Self::ABOVE => locale.pick("above", "위층").to_owned(),
            None if *self == Self::BELOW => locale.pick("below", "아래층").to_owned(),
            None => self.to_string(),
        }
    }
}

impl Worded for Turn {
    fn worded(&self, locale: Locale) -> String {
        let korean = match self {
            Self::Left => "왼쪽",
            Self::Right => "오른쪽",
            Self::Back => "뒤쪽",
        };
        locale.pick(self.to_string(), korean.to_owned())
    }
}
