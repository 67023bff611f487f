//! How an input is laid out.

use super::Type;
use crate::rules::{NEVER, OUTSIDE, Value};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) framing: Framing,
    /// The lines of one case, or the arguments of the function. The grid is among them exactly once.
    pub(crate) lines: Vec<Line>,
    pub(crate) fields: Vec<Field>,
    pub(crate) grid: GridLayout,
}

impl Layout {
    /// If the fields of a line are lists that are read side by side: how many records there are, and how many numbers
    /// each has. A record is a line of text or a flat JSON array, with one member of every list.
    pub(crate) fn records(&self, line: &[usize]) -> Option<(Size, usize)> {
        let kinds = line.iter().map(|&field| &self.fields[field].kind);
        let count =
            kinds.clone().find_map(|kind| if let FieldKind::Cells(count, _) = kind { Some(*count) } else { None })?;
        Some((count, kinds.map(|kind| 1 + usize::from(kind.cell_format().is_some())).sum()))
    }
}

/// How cases follow each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    Single,
    Counted,
    UntilSentinel(Vec<i64>),
    UntilEnd,
    /// One case, as the JSON arguments of a function.
    Call {
        function: String,
        site: Site,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    LeetCode,
    Programmers,
}

#[derive(Clone, Debug)]
pub(crate) enum Line {
    /// Field numbers. With a `Cells` field among them, they are [records](Layout::records).
    Fields(Vec<usize>),
    Grid,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) kind: FieldKind,
}

#[derive(Clone, Debug)]
pub(crate) enum FieldKind {
    Integer,
    Cell(CellFormat),
    /// Each word, and the value that it stands for.
    Word(Vec<(String, Value)>),
    /// A word of these letters, as a list of tiles; `none` is the word for the empty list.
    Letters {
        letters: Vec<u8>,
        none: Option<String>,
    },
    /// In JSON the array gives its own length, which must still match.
    Integers(Size),
    Cells(Size, CellFormat),
}

impl FieldKind {
    pub(crate) fn cell_format(&self) -> Option<CellFormat> {
        match *self {
            Self::Cell(format) | Self::Cells(_, format) => Some(format),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellFormat {
    /// How the input numbers the first row and column: 0 or 1.
    pub(crate) origin: i64,
    pub(crate) column_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Fixed(usize),
    /// An integer field that is read earlier.
    Field(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct GridLayout {
    /// The name of the function's argument.
    pub(crate) name: String,
    /// The rows of one layer, and the columns; `None` where the rows themselves tell.
    pub(crate) size: Option<(Size, Size)>,
    /// How many layers are stacked.
    pub(crate) layers: Option<Size>,
    /// Whether a blank line follows each layer.
    pub(crate) parts_layers: bool,
    /// `false` for a board with no map, whose only tile is `.`.
    pub(crate) is_given: bool,
    pub(crate) alphabet: Alphabet,
    /// Whether spaces part the tiles; in JSON, whether a row of characters is an array.
    pub(crate) spaced: bool,
}

/// The tiles of a grid. A tile's *code* is its ASCII value, or the integer itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// In the order of the rules file, without repeats.
    Characters(Vec<u8>),
    Integers {
        least: i64,
        most: i64,
    },
}

impl Alphabet {
    pub(crate) fn tile_type(&self) -> Type {
        match self {
            Self::Characters(_) => Type::Tile,
            Self::Integers { .. } => Type::Integer,
        }
    }

    pub(crate) fn contains(&self, code: i64) -> bool {
        match self {
            Self::Characters(tiles) => u8::try_from(code).is_ok_and(|tile| tiles.contains(&tile)),
            Self::Integers { least, most } => (*least..=*most).contains(&code),
        }
    }

    /// Every code, if all of them are below 128. A grid then takes one byte for each cell.
    pub(crate) fn bytes(&self) -> Option<Vec<u8>> {
        match *self {
            Self::Characters(ref tiles) => Some(tiles.clone()),
            Self::Integers { least, most } => self.is_narrow().then(|| (least as u8..=most as u8).collect()),
        }
    }

    pub(crate) fn is_narrow(&self) -> bool {
        !matches!(*self, Self::Integers { least, most } if least < 0 || most > 127)
    }

    pub(crate) fn value(&self, code: i64) -> Value {
        match self {
            Self::Characters(_) => Value::Tile(code as u8 as char),
            Self::Integers { .. } => Value::Integer(code),
        }
    }

    pub(crate) fn outside(&self) -> Value {
        match self {
            Self::Characters(_) => Value::Tile(OUTSIDE),
            Self::Integers { .. } => Value::Integer(NEVER),
        }
    }
}
