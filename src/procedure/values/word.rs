//! A single value as a word.

use crate::outcome::Fault;
use crate::rules::tree::Type;
use crate::rules::{Cell, FARTHEST_COORDINATE, NEVER, OUTSIDE, Offset, Span, Turn, Value};

pub(crate) fn word_of(value: &Value) -> i64 {
    match *value {
        Value::Boolean(boolean) => boolean.into(),
        Value::Cell(Cell { row, col }) | Value::Direction(Offset { row, col }) => {
            pack(row.into(), col.into())
        }
        Value::Turn(turn) => turn as i64,
        Value::Integer(_) | Value::Tile(_) | Value::List(_) => value.integer(),
    }
}

/// What a board of this type holds off the grid.
pub(crate) fn outside_of(member: &Type) -> i64 {
    match member {
        Type::Tile => OUTSIDE as i64,
        Type::Boolean => 0,
        _ => NEVER,
    }
}

/// A cell or a direction. Such words add up as their parts do, and sort in reading order.
#[inline]
pub(crate) fn pack(row: i64, col: i64) -> i64 {
    (row << 32) + col
}

#[inline]
pub(crate) fn checked_pack(row: i64, col: i64) -> Option<i64> {
    let allowed = -FARTHEST_COORDINATE..=FARTHEST_COORDINATE;
    (allowed.contains(&row) && allowed.contains(&col)).then(|| pack(row, col))
}

#[inline]
pub(crate) fn col_of(word: i64) -> i64 {
    (word as i32).into()
}

#[inline]
pub(crate) fn row_of(word: i64) -> i64 {
    (word - col_of(word)) >> 32
}

pub(crate) fn cell_of(word: i64) -> Cell {
    Cell {
        row: row_of(word) as i32,
        col: col_of(word) as i32,
    }
}

#[inline]
pub(crate) fn offset_of(word: i64) -> Offset {
    Offset::new(row_of(word) as i32, col_of(word) as i32)
}

pub(crate) fn turn_of(word: i64) -> Turn {
    Turn::NAMED[word as usize].1
}

/// The offset of a position, which counts from 1, in a list of this length.
#[inline]
pub(crate) fn offset_in(length: usize, position: i64, span: Span) -> Result<usize, Box<Fault>> {
    if !(1..=length as i64).contains(&position) {
        return Err(Fault::no_such_position(position, length, span));
    }
    Ok(position as usize - 1)
}

/// The cell with this number in reading order.
#[inline]
pub(crate) fn cell_at(index: usize, cols: usize) -> i64 {
    // An index fits in 32 bits, whose division is quicker.
    let (index, cols) = (index as u32, cols as u32);
    pack((index / cols + 1).into(), (index % cols + 1).into())
}
