//! Every value as one 64-bit word. A list is a handle into the [`Heap`](super::heap::Heap).

use crate::rules::tree::Type;
use crate::rules::{Cell, FARTHEST_COORDINATE, OUTSIDE, Offset, Turn, Value};

/// A cell or an offset. The packing is linear, so adding words adds rows and columns.
#[inline]
pub(super) fn place(row: i32, col: i32) -> i64 {
    (i64::from(row) << 32) + i64::from(col)
}

#[inline]
pub(super) fn offset(word: i64) -> Offset {
    let col = word as i32;
    Offset::new(((word - i64::from(col)) >> 32) as i32, col)
}

#[inline]
pub(super) fn cell(word: i64) -> Cell {
    let Offset { row, col } = offset(word);
    Cell { row, col }
}

#[inline]
pub(super) fn checked_place(row: i64, col: i64) -> Option<i64> {
    let allowed = -FARTHEST_COORDINATE..=FARTHEST_COORDINATE;
    (allowed.contains(&row) && allowed.contains(&col)).then(|| place(row as i32, col as i32))
}

/// The word of a value that is not a list.
pub(super) fn encode(value: &Value) -> i64 {
    match *value {
        Value::Boolean(holds) => holds.into(),
        Value::Cell(Cell { row, col }) | Value::Direction(Offset { row, col }) => place(row, col),
        Value::Turn(turn) => turn as i64,
        _ => value.integer(),
    }
}

pub(super) fn decode(word: i64, value_type: &Type) -> Value {
    match value_type {
        Type::Boolean => Value::Boolean(word != 0),
        Type::Tile => Value::Tile(char::from_u32(word as u32).unwrap_or(OUTSIDE)),
        Type::Cell => Value::Cell(cell(word)),
        Type::Direction => Value::Direction(offset(word)),
        Type::Turn => Value::Turn(Turn::NAMED[word as usize].1),
        _ => Value::Integer(word),
    }
}
