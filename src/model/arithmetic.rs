//! Checked operations on words.

use super::code::{Binary, Unary};
use super::word::{self, TILE_CODES};
use crate::outcome::Fault;
use crate::rules::tree::Type;
use crate::rules::{OUTSIDE, Span, Turn};

#[inline(always)]
pub(super) fn unary(unary: Unary, operand: i64, span: Span) -> Result<i64, Box<Fault>> {
    let letter = u8::try_from(operand).ok();
    let result = match unary {
        Unary::Not => Some(operand ^ 1),
        Unary::Negate => operand.checked_neg(),
        Unary::Absolute => operand.checked_abs(),
        Unary::Lower => Some(letter.map_or(operand, |letter| letter.to_ascii_lowercase().into())),
        Unary::Upper => Some(letter.map_or(operand, |letter| letter.to_ascii_uppercase().into())),
        Unary::Digit if letter.is_some_and(|letter| letter.is_ascii_digit()) => {
            Some(operand - i64::from(b'0'))
        }
        Unary::Digit => {
            return Err(Fault::not_a_digit(
                &word::decode(operand, &Type::Tile),
                span,
            ));
        }
        Unary::Row => Some(word::offset(operand).row.into()),
        Unary::Col => Some(word::offset(operand).col.into()),
    };
    result.ok_or_else(|| Fault::overflow(span))
}

#[inline(always)]
pub(super) fn binary(binary: Binary, left: i64, right: i64, span: Span) -> Result<i64, Box<Fault>> {
    let result = match binary {
        Binary::Add => left.checked_add(right),
        Binary::Subtract => left.checked_sub(right),
        Binary::Multiply => left.checked_mul(right),
        Binary::Divide | Binary::Remainder if right == 0 => {
            return Err(Fault::division_by_zero(span));
        }
        Binary::Divide => left.checked_div_euclid(right),
        Binary::Remainder => left.checked_rem_euclid(right),
        Binary::Minimum => Some(left.min(right)),
        Binary::Maximum => Some(left.max(right)),
        Binary::GreatestCommonDivisor => common_divisor(left.unsigned_abs(), right.unsigned_abs())
            .try_into()
            .ok(),
        Binary::LeastCommonMultiple => {
            let multiple = common_multiple(left.unsigned_abs(), right.unsigned_abs());
            multiple.and_then(|multiple| multiple.try_into().ok())
        }
        Binary::Equal => Some((left == right).into()),
        Binary::NotEqual => Some((left != right).into()),
        Binary::Less => Some((left < right).into()),
        Binary::LessOrEqual => Some((left <= right).into()),
        Binary::Greater => Some((left > right).into()),
        Binary::GreaterOrEqual => Some((left >= right).into()),
        Binary::ShiftTile(sign) => {
            let code = left.saturating_add(right.saturating_mul(sign.into()));
            let is_tile = left != OUTSIDE as i64 && TILE_CODES.contains(&code);
            return if is_tile {
                Ok(code)
            } else {
                Err(Fault::not_a_tile(span))
            };
        }
        Binary::TileDistance if left.max(right) == OUTSIDE as i64 => {
            return Err(Fault::not_a_tile(span));
        }
        Binary::TileDistance => Some(left - right),
        Binary::MakePlace => word::checked_place(left, right),
        // Scaling by 1 only checks that the place is not too far out.
        Binary::AddPlaces => scaled(left + right, 1),
        Binary::SubtractPlaces => scaled(left - right, 1),
        Binary::Scale => scaled(left, right),
        Binary::Turned => {
            let turned = word::offset(right).turned(Turn::NAMED[left as usize].1);
            Some(word::place(turned.row, turned.col))
        }
    };
    result.ok_or_else(|| Fault::overflow(span))
}

#[inline]
fn scaled(place: i64, times: i64) -> Option<i64> {
    let offset = word::offset(place);
    word::checked_place(
        times.saturating_mul(offset.row.into()),
        times.saturating_mul(offset.col.into()),
    )
}

#[inline]
fn common_multiple(left: u64, right: u64) -> Option<u64> {
    (left / common_divisor(left, right).max(1)).checked_mul(right)
}

fn common_divisor(left: u64, right: u64) -> u64 {
    if right == 0 {
        left
    } else {
        common_divisor(right, left % right)
    }
}
