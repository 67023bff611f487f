//! Operations on single values.

use super::{Evaluated, Interpreter};
use crate::outcome::Fault;
use crate::rules::tree::Operation;
use crate::rules::{Cell, FARTHEST_COORDINATE, OUTSIDE, Offset, Span, Value};

impl Interpreter<'_> {
    pub(super) fn operate(&mut self, operation: Operation, operands: &[Value], span: Span) -> Evaluated<Value> {
        use Operation as Is;
        use Value::{Boolean, Direction, Integer, Tile};

        let result = match (operation, operands) {
            (Is::Not, [Boolean(holds)]) => Some(Boolean(!holds)),
            (Is::Equal, [left, right]) => Some(Boolean(left == right)),
            (Is::NotEqual, [left, right]) => Some(Boolean(left != right)),
            (Is::Less, [left, right]) => Some(Boolean(left < right)),
            (Is::LessOrEqual, [left, right]) => Some(Boolean(left <= right)),
            (Is::Greater, [left, right]) => Some(Boolean(left > right)),
            (Is::GreaterOrEqual, [left, right]) => Some(Boolean(left >= right)),

            (Is::Divide | Is::Remainder, [_, Integer(0)]) => return Err(Fault::division_by_zero(span)),
            (Is::Negate, [Integer(only)]) => only.checked_neg().map(Integer),
            (Is::Absolute, [Integer(only)]) => only.checked_abs().map(Integer),
            (Is::Add, [Integer(left), Integer(right)]) => left.checked_add(*right).map(Integer),
            (Is::Subtract, [Integer(left), Integer(right)]) => left.checked_sub(*right).map(Integer),
            (Is::Multiply, [Integer(left), Integer(right)]) => left.checked_mul(*right).map(Integer),
            (Is::Divide, [Integer(left), Integer(right)]) => left.checked_div_euclid(*right).map(Integer),
            (Is::Remainder, [Integer(left), Integer(right)]) => left.checked_rem_euclid(*right).map(Integer),
            (Is::Minimum, [left, right]) => Some(left.min(right).clone()),
            (Is::Maximum, [left, right]) => Some(left.max(right).clone()),
            (Is::GreatestCommonDivisor, &[Integer(left), Integer(right)]) => {
                divisor(left, right).try_into().ok().map(Integer)
            }
            (Is::LeastCommonMultiple, &[Integer(left), Integer(right)]) => {
                let product = (i128::from(left) * i128::from(right)).abs();
                (product / i128::from(divisor(left, right).max(1))).try_into().ok().map(Integer)
            }

            (Is::Add | Is::Subtract, [Tile(OUTSIDE), _] | [_, Tile(OUTSIDE)]) => return Err(Fault::not_a_tile(span)),
            (Is::Subtract, [Tile(left), Tile(right)]) => Some(Integer(*left as i64 - *right as i64)),
            (Is::Add | Is::Subtract, [Tile(tile), Integer(distance)]) => {
                let code = *tile as i128 + i128::from(sign(operation)) * i128::from(*distance);
                let code = u8::try_from(code).ok().filter(u8::is_ascii).ok_or_else(|| Fault::not_a_tile(span))?;
                Some(Tile(code.into()))
            }
            (Is::Lower, [Tile(tile)]) => Some(Tile(tile.to_ascii_lowercase())),
            (Is::Upper, [Tile(tile)]) => Some(Tile(tile.to_ascii_uppercase())),
            (Is::Digit, [only @ Tile(tile)]) => {
                Some(Integer(tile.to_digit(10).ok_or_else(|| Fault::not_a_digit(only, span))?.into()))
            }

            (Is::MakeCell, &[Integer(row), Integer(col)]) => cell(row, col),
            (Is::MakeOffset, &[Integer(row), Integer(col)]) => offset(row, col),
            (Is::Row, [place]) => Some(Integer(parts(place).0)),
            (Is::Col, [place]) => Some(Integer(parts(place).1)),
            (Is::Turned, [Value::Turn(turn), Direction(direction)]) => Some(Direction(direction.turned(*turn))),
            (Is::Negate, [Direction(only)]) => Some(Direction(Offset::new(-only.row, -only.col))),
            (Is::Multiply, [direction, Integer(times)]) => {
                let (row, col) = parts(direction);
                offset(row.saturating_mul(*times), col.saturating_mul(*times))
            }
            (Is::Add | Is::Subtract, [left, right]) => {
                let (from, by) = (parts(left), parts(right));
                let (row, col) = (from.0 + sign(operation) * by.0, from.1 + sign(operation) * by.1);
                if matches!(operands, [Value::Cell(_), Direction(_)]) { cell(row, col) } else { offset(row, col) }
            }
            (Is::TileAt, [place]) => Some(self.tile_at(place.cell())),
            _ => return self.operate_on_lists(operation, operands, span),
        };
        result.ok_or_else(|| Fault::overflow(span))
    }
}

fn sign(operation: Operation) -> i64 {
    if operation == Operation::Add { 1 } else { -1 }
}

fn divisor(left: i64, right: i64) -> u64 {
    let (mut left, mut right) = (left.unsigned_abs(), right.unsigned_abs());
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}

fn parts(place: &Value) -> (i64, i64) {
    match place {
        Value::Cell(cell) => (cell.row.into(), cell.col.into()),
        _ => (place.direction().row.into(), place.direction().col.into()),
    }
}

fn offset(row: i64, col: i64) -> Option<Value> {
    let allowed = -FARTHEST_COORDINATE..=FARTHEST_COORDINATE;
    (allowed.contains(&row) && allowed.contains(&col)).then(|| Value::Direction(Offset::new(row as i32, col as i32)))
}

fn cell(row: i64, col: i64) -> Option<Value> {
    offset(row, col).map(|_| Value::Cell(Cell { row: row as i32, col: col as i32 }))
}
