//! The last resort: a cut, after a few random edits that may keep the failure alive despite it.
//!
//! The dice are seeded by the grid's size, so the same case always gets the same edits.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::change::{Change, tile_counts};
use super::passes::fields;
use crate::generate::{Random, one_of, random};
use crate::input::Case;
use crate::rules::{Problem, Value};

/// The sizes at which random edits have a fair chance, and are worth their runs.
const AREAS: RangeInclusive<usize> = 5..=100;
const ATTEMPTS: usize = 600;
const EDITS_BEFORE_A_CUT: RangeInclusive<i32> = 1..=3;
/// How often a cut moves the rare tiles out of its way.
const RESCUE_CHANCE: f64 = 0.7;

#[derive(Clone, Copy)]
enum RandomEdit {
    /// Puts down any tile of the alphabet.
    AnyTile,
    /// Puts down floor, or a tile that the grid holds already.
    PresentTile,
    Field,
    Swap,
}

/// Each face of this die is as likely.
const EDIT_DIE: [RandomEdit; 7] = {
    use RandomEdit::{AnyTile, Field, PresentTile, Swap};
    [AnyTile, PresentTile, Field, Field, Swap, Swap, Swap]
};

/// What the edits of one case pick from.
struct EditChoices {
    area: usize,
    all_tiles: Vec<u8>,
    present_tiles: Vec<i64>,
    field_changes: Vec<Change>,
}

pub(super) fn cuts_after_random_edits(problem: &Problem, case: &Case, floor: i64) -> Vec<Change> {
    if !AREAS.contains(&case.grid.area()) {
        return Vec::new();
    }
    let choices = EditChoices::of(problem, case, floor);
    let mut random = random(case.rows() as u64, case.cols() as u64);
    let mut attempts = Vec::new();
    for _ in 0..ATTEMPTS {
        let mut change = random_cut(case, &mut random);
        for _ in 0..random.random_range(EDITS_BEFORE_A_CUT) {
            change = Change::Both(Box::new([choices.pick(&mut random), change]));
        }
        attempts.push(change);
    }
    attempts
}

impl EditChoices {
    fn of(problem: &Problem, case: &Case, floor: i64) -> Self {
        let area = case.grid.area();
        let mut field_changes = fields(problem, case, floor);
        for (field, value) in case.fields.iter().enumerate() {
            if matches!(value, Value::Cell(_)) {
                field_changes.extend(
                    (0..area).map(|index| Change::Field(field, Value::Cell(case.grid.cell(index)))),
                );
            }
        }
        Self {
            area,
            all_tiles: problem.layout.grid.alphabet.bytes().unwrap_or_default(),
            present_tiles: tile_counts(&case.grid)
                .into_iter()
                .map(|(code, _)| code)
                .chain([floor])
                .collect(),
            field_changes,
        }
    }

    fn pick(&self, random: &mut Random) -> Change {
        let index = random.random_range(0..self.area);
        match EDIT_DIE[random.random_range(0..EDIT_DIE.len() as i32) as usize] {
            RandomEdit::AnyTile if !self.all_tiles.is_empty() => {
                Change::Tile(index, i64::from(*one_of(&self.all_tiles, random)))
            }
            RandomEdit::AnyTile | RandomEdit::PresentTile => {
                Change::Tile(index, *one_of(&self.present_tiles, random))
            }
            RandomEdit::Field if !self.field_changes.is_empty() => {
                one_of(&self.field_changes, random).clone()
            }
            RandomEdit::Field | RandomEdit::Swap => {
                Change::Swap(index, random.random_range(0..self.area))
            }
        }
    }
}

/// A row, a column, or on a square both.
fn random_cut(case: &Case, random: &mut Random) -> Change {
    let row = random.random_range(0..case.rows());
    let col = random.random_range(0..case.cols());
    let ways = if case.rows() == case.cols() { 3 } else { 2 };
    let (rows, cols) = match random.random_range(0..ways) {
        0 => (row..row + 1, 0..0),
        1 => (0..0, col..col + 1),
        _ => (row..row + 1, col..col + 1),
    };
    Change::Cut {
        rows,
        cols,
        rescues: random.random_bool(RESCUE_CHANCE),
    }
}
