//! The operations on single values, written once for one value and for many.

#![deny(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants
)]

use std::ops::RangeInclusive;

use super::values::{checked_pack, col_of, offset_of, pack, row_of, turn_of};
use crate::outcome::Fault;
use crate::rules::tree::{Expression, Operation, Type};
use crate::rules::{OUTSIDE, Span, Value};

/// An operation on two words, which gives `None` where it fails. One that takes a single operand
/// ignores the second.
pub(super) trait WordFunction:
    Fn(i64, i64) -> Option<i64> + Copy + Send + Sync + 'static
{
}
impl<F: Fn(i64, i64) -> Option<i64> + Copy + Send + Sync + 'static> WordFunction for F {}

/// Builds code around an operation. Each gets a copy of that code, with the operation inlined.
pub(super) trait CodeBuilder {
    type Built;
    fn build(self, function: impl WordFunction) -> Self::Built;
}

/// `None` unless the operation takes single values and gives one.
pub(super) fn build<B: CodeBuilder>(
    operation: Operation,
    operands: &[Expression],
    builder: B,
) -> Option<B::Built> {
    if operands.is_empty()
        || !operands
            .iter()
            .all(|operand| operand.value_type.is_scalar())
    {
        return None;
    }
    let left = &operands[0].value_type;
    let right = &operands[operands.len() - 1].value_type;
    let is_place = matches!(left, Type::Cell | Type::Direction);
    Some(match operation {
        Operation::Not => builder.build(|a, _| Some(a ^ 1)),
        Operation::Equal => builder.build(|a, b| Some((a == b).into())),
        Operation::NotEqual => builder.build(|a, b| Some((a != b).into())),
        Operation::Less => builder.build(|a, b| Some((a < b).into())),
        Operation::LessOrEqual => builder.build(|a, b| Some((a <= b).into())),
        Operation::Greater => builder.build(|a, b| Some((a > b).into())),
        Operation::GreaterOrEqual => builder.build(|a, b| Some((a >= b).into())),

        Operation::Add if is_place => {
            builder.build(|a, b| checked_pack(row_of(a + b), col_of(a + b)))
        }
        Operation::Add if *left == Type::Tile => {
            builder.build(|a, b| ascii(tile(a)?.checked_add(b)?))
        }
        Operation::Add => builder.build(i64::checked_add),
        Operation::Subtract if is_place => {
            builder.build(|a, b| checked_pack(row_of(a - b), col_of(a - b)))
        }
        Operation::Subtract if *right == Type::Tile => {
            builder.build(|a, b| Some(tile(a)? - tile(b)?))
        }
        Operation::Subtract if *left == Type::Tile => {
            builder.build(|a, b| ascii(tile(a)?.checked_sub(b)?))
        }
        Operation::Subtract => builder.build(i64::checked_sub),
        Operation::Negate => builder.build(|a, _| a.checked_neg()),
        Operation::Multiply if is_place => {
            builder.build(|a, b| checked_pack(row_of(a).checked_mul(b)?, col_of(a).checked_mul(b)?))
        }
        Operation::Multiply => builder.build(i64::checked_mul),
        Operation::Divide => builder.build(i64::checked_div_euclid),
        Operation::Remainder => builder.build(i64::checked_rem_euclid),
        Operation::Absolute => builder.build(|a, _| a.checked_abs()),
        Operation::Minimum => builder.build(|a, b| Some(a.min(b))),
        Operation::Maximum => builder.build(|a, b| Some(a.max(b))),
        Operation::GreatestCommonDivisor => builder.build(|a, b| gcd(a, b).try_into().ok()),
        Operation::LeastCommonMultiple => builder.build(|a, b| {
            let reduced = a.unsigned_abs() / gcd(a, b).max(1);
            reduced.checked_mul(b.unsigned_abs())?.try_into().ok()
        }),

        Operation::Lower => {
            builder.build(|a, _| Some(u8::try_from(a).map_or(a, |a| a.to_ascii_lowercase().into())))
        }
        Operation::Upper => {
            builder.build(|a, _| Some(u8::try_from(a).map_or(a, |a| a.to_ascii_uppercase().into())))
        }
        Operation::Digit => {
            builder.build(|a, _| Some(a - i64::from(b'0')).filter(|digit| (0..=9).contains(digit)))
        }
        Operation::MakeCell | Operation::MakeOffset => builder.build(checked_pack),
        Operation::Row => builder.build(|a, _| Some(row_of(a))),
        Operation::Col => builder.build(|a, _| Some(col_of(a))),
        Operation::Turned => builder.build(|turn, direction| {
            let turned = offset_of(direction).turned(turn_of(turn));
            Some(pack(turned.row.into(), turned.col.into()))
        }),

        Operation::TileAt
        | Operation::In
        | Operation::Position
        | Operation::MakeList
        | Operation::Range
        | Operation::Join
        | Operation::Without
        | Operation::SameMembers
        | Operation::Length
        | Operation::Index
        | Operation::Lookup
        | Operation::Around
        | Operation::Cells
        | Operation::Everywhere
        | Operation::Border
        | Operation::Inside
        | Operation::DistanceField
        | Operation::BoardAt
        | Operation::OnBoards(_) => return None,
    })
}

/// An operation in the rules, with what it takes to say why that gave `None`.
#[derive(Clone, Copy)]
pub(super) struct FaultSite {
    operation: Operation,
    is_on_tile: bool,
    span: Span,
}

impl FaultSite {
    pub(super) fn of(operation: Operation, first: &Expression, span: Span) -> Self {
        Self {
            operation,
            is_on_tile: first.value_type == Type::Tile,
            span,
        }
    }

    #[cold]
    pub(super) fn fault(self, left: i64, right: i64) -> Box<Fault> {
        let divides = matches!(self.operation, Operation::Divide | Operation::Remainder);
        if divides && right == 0 {
            Fault::division_by_zero(self.span)
        } else if self.operation == Operation::Digit {
            Fault::not_a_digit(
                &Value::Tile(char::from_u32(left as u32).unwrap_or(OUTSIDE)),
                self.span,
            )
        } else if self.is_on_tile {
            Fault::not_a_tile(self.span)
        } else {
            Fault::overflow(self.span)
        }
    }
}

fn tile(code: i64) -> Option<i64> {
    (code != OUTSIDE as i64).then_some(code)
}

fn ascii(code: i64) -> Option<i64> {
    (0..128).contains(&code).then_some(code)
}

fn gcd(left: i64, right: i64) -> u64 {
    fn of(dividend: u64, divisor: u64) -> u64 {
        dividend
            .checked_rem(divisor)
            .map_or(dividend, |rest| of(divisor, rest))
    }
    of(left.unsigned_abs(), right.unsigned_abs())
}

/// The values that pass a comparison with a bound on their right. `None` if they are no range.
#[expect(
    clippy::wildcard_enum_match_arm,
    reason = "other operations get the general code"
)]
pub(super) fn passing(comparison: Operation, bound: i64) -> Option<RangeInclusive<i64>> {
    let nothing = RangeInclusive::new(1, 0);
    Some(match comparison {
        Operation::Equal => bound..=bound,
        Operation::LessOrEqual => i64::MIN..=bound,
        Operation::GreaterOrEqual => bound..=i64::MAX,
        Operation::Less if bound == i64::MIN => nothing,
        Operation::Less => i64::MIN..=bound - 1,
        Operation::Greater if bound == i64::MAX => nothing,
        Operation::Greater => bound + 1..=i64::MAX,
        _ => return None,
    })
}
