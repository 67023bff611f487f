//! A picture of the grid: of a board, of regions, or of the pieces that stand on it.

use serde::Serialize;

use crate::input::Grid;
use crate::procedure::Exhibit;
use crate::rules::tree::{GridLayout, Type};
use crate::rules::{Cell, NEVER, Offset, Value};

const NOTHING: &str = "·";
const REGION_NAMES: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/// In the order of [`Offset::NAMED`].
const ARROWS: [&str; 8] = ["↑", "→", "↓", "←", "↗", "↘", "↙", "↖"];

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tableau {
    pub(super) title: String,
    pub(super) cols: usize,
    /// A gap follows so many rows.
    pub(super) floor_height: usize,
    /// In reading order.
    pub(super) spots: Vec<TableauSpot>,
}

/// For the page it is an array, which is a third as long.
#[derive(Clone, PartialEq, Eq, Serialize)]
#[serde(into = "(String, Option<usize>, bool)")]
pub(super) struct TableauSpot {
    pub(super) text: String,
    /// The number of its region, or of its kind of piece.
    pub(super) colour: Option<usize>,
    pub(super) is_marked: bool,
}

impl From<TableauSpot> for (String, Option<usize>, bool) {
    fn from(spot: TableauSpot) -> Self {
        (spot.text, spot.colour, spot.is_marked)
    }
}

/// The rows and columns at the top left of a grid that are drawn.
#[derive(Clone, Copy)]
pub(super) struct GridView<'a> {
    pub(super) grid: &'a Grid,
    pub(super) layout: &'a GridLayout,
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) floor_height: usize,
}

pub(super) fn is_regions(value_type: &Type) -> bool {
    *value_type == Type::Cell.list().list()
}

/// Whether it is a cell or a record with one, or a list of such.
pub(super) fn is_pieces(value_type: &Type) -> bool {
    let member = value_type.member().unwrap_or(value_type);
    *member == Type::Cell
        || member
            .fields()
            .is_some_and(|fields| fields.iter().any(|(_, field)| *field == Type::Cell))
}

impl GridView<'_> {
    fn tableau(self, title: String, text_at: impl Fn(usize) -> String) -> Tableau {
        let indices = (0..self.rows)
            .flat_map(|row| (0..self.cols).map(move |col| row * self.grid.cols + col));
        let spots = indices.map(|index| TableauSpot {
            text: text_at(index),
            colour: None,
            is_marked: false,
        });
        Tableau {
            title,
            cols: self.cols,
            floor_height: self.floor_height,
            spots: spots.collect(),
        }
    }

    fn put(self, tableau: &mut Tableau, cell: Cell, text: String, colour: usize) {
        // Cells count from 1. One above the grid or to its left wraps round, and is out of view.
        let row = (cell.row as usize).wrapping_sub(1);
        let col = (cell.col as usize).wrapping_sub(1);
        if row < self.rows && col < self.cols {
            tableau.spots[row * self.cols + col] = TableauSpot {
                text,
                colour: Some(colour),
                is_marked: false,
            };
        }
    }

    pub(super) fn tiles(self, title: String) -> Tableau {
        self.tableau(title, |index| match self.layout.is_given {
            true => self.grid.tile(index, &self.layout.alphabet).to_string(),
            false => NOTHING.to_owned(),
        })
    }

    pub(super) fn board(self, title: String, board: &Value) -> Tableau {
        self.tableau(title, |index| match &board.members()[index] {
            Value::Integer(NEVER) | Value::Boolean(false) => NOTHING.to_owned(),
            Value::Boolean(true) => "#".to_owned(),
            value => value.to_string(),
        })
    }

    pub(super) fn regions(self, title: String, regions: &Value) -> Tableau {
        let mut tableau = self.tableau(title, |_| NOTHING.to_owned());
        for (number, region) in regions.members().iter().enumerate() {
            let name = char::from(REGION_NAMES[number % REGION_NAMES.len()]);
            for cell in region.members() {
                self.put(&mut tableau, cell.cell(), name.to_string(), number);
            }
        }
        tableau
    }

    /// Each kind goes by the first letter of its name, and the title says which that is. The tiles
    /// lie behind them, unless a board has taken their place.
    pub(super) fn pieces(self, kinds: &[(&Exhibit, &str)], shows_tiles: bool) -> Tableau {
        let mut letters: Vec<char> = Vec::new();
        for (exhibit, _) in kinds {
            let own = exhibit
                .name
                .chars()
                .filter(char::is_ascii_alphabetic)
                .map(|letter| letter.to_ascii_uppercase());
            let free = own
                .chain('A'..='Z')
                .find(|letter| !letters.contains(letter));
            letters.push(free.unwrap_or('@'));
        }
        let legend = kinds
            .iter()
            .zip(&letters)
            .map(|((_, word), letter)| format!("{letter} {word}"));
        let title = legend.collect::<Vec<_>>().join(", ");
        let mut tableau = if shows_tiles {
            self.tiles(title)
        } else {
            self.tableau(title, |_| NOTHING.to_owned())
        };
        // The first kind is drawn last, and so on top.
        for (number, (exhibit, _)) in kinds.iter().enumerate().rev() {
            let pieces = match exhibit.value_type {
                Type::List(_) => exhibit.value.members(),
                _ => std::slice::from_ref(&exhibit.value),
            };
            for piece in pieces {
                let (cell, arrow) = place_and_arrow(piece);
                self.put(
                    &mut tableau,
                    cell,
                    format!("{}{arrow}", letters[number]),
                    number,
                );
            }
        }
        tableau
    }
}

/// The first cell of a piece, and the way that it faces, if it has one.
fn place_and_arrow(piece: &Value) -> (Cell, &'static str) {
    let Value::List(fields) = piece else {
        return (piece.cell(), "");
    };
    let cell = fields
        .iter()
        .find(|field| matches!(field, Value::Cell(_)))
        .expect("a piece has a cell");
    let arrow = Offset::NAMED
        .iter()
        .zip(ARROWS)
        .find(|((_, offset), _)| fields.contains(&Value::Direction(*offset)));
    (cell.cell(), arrow.map_or("", |(_, arrow)| arrow))
}

impl Tableau {
    /// A table, with a heading for each column.
    pub(super) fn of_rows(
        title: String,
        headings: Vec<String>,
        rows: Vec<(Vec<String>, bool)>,
    ) -> Self {
        let cols = headings.len();
        let floor_height = rows.len() + 1;
        let spots_of = |(texts, is_marked): (Vec<String>, bool)| {
            let texts = texts.into_iter().enumerate();
            texts.map(move |(col, text)| TableauSpot {
                text,
                colour: None,
                is_marked: is_marked && col == 0,
            })
        };
        let spots = [(headings, false)]
            .into_iter()
            .chain(rows)
            .flat_map(spots_of)
            .collect();
        Self {
            title,
            cols,
            floor_height,
            spots,
        }
    }

    /// Marks the spots that read otherwise in another picture of the same thing.
    pub(super) fn mark_against(mut self, other: &Self) -> Self {
        for (spot, other) in self.spots.iter_mut().zip(&other.spots) {
            spot.is_marked = spot.text != other.text;
        }
        self
    }

    /// Whether it is that picture, perhaps with pieces on top.
    pub(super) fn shows(&self, other: &Self) -> bool {
        let mut pairs = self.spots.iter().zip(&other.spots);
        self.spots.len() == other.spots.len()
            && pairs.all(|(spot, other)| spot.text == other.text || spot.colour.is_some())
    }

    pub(super) fn has_marks(&self) -> bool {
        self.spots.iter().any(|spot| spot.is_marked)
    }
}
