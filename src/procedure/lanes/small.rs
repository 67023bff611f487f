//! Operations on lanes of 32 bits.

use multiversion::multiversion;

use super::values::Lanes;
use crate::bits::Bitmap;
use crate::procedure::arithmetic::passing;
use crate::procedure::values::{Numbers, narrowed};
use crate::rules::tree::Operation;

/// An operation on integers, or a comparison of any single values. `None` where it has to be done
/// on whole words.
pub(crate) fn apply_to_small(
    operation: Operation,
    [left, right]: [&Lanes; 2],
    len: usize,
) -> Option<Lanes> {
    if operation.is_comparison() {
        return compare(operation, [left, right], len).map(Lanes::Flags);
    }
    let lefts = &left.small(len)?;
    let rights = || right.small(len);
    match operation {
        Operation::Minimum => {
            return Some(Numbers::Small(map_pairs(lefts, &rights()?, i32::min)).into());
        }
        Operation::Maximum => {
            return Some(Numbers::Small(map_pairs(lefts, &rights()?, i32::max)).into());
        }
        _ => {}
    }
    let bounds = bounds_of_result(operation, left.bounds()?, right.bounds()?)?;
    let results = match (operation, right) {
        (Operation::Add, _) => map_pairs(lefts, &rights()?, i32::wrapping_add),
        (Operation::Subtract, _) => map_pairs(lefts, &rights()?, i32::wrapping_sub),
        (Operation::Multiply, _) => map_pairs(lefts, &rights()?, i32::wrapping_mul),
        (Operation::Negate, _) => map_pairs(lefts, lefts, |it, _| it.wrapping_neg()),
        (Operation::Absolute, _) => map_pairs(lefts, lefts, |it, _| it.wrapping_abs()),
        (Operation::Divide, &Lanes::Same(divisor)) => quotients(lefts, divisor as u64),
        (Operation::Remainder, &Lanes::Same(divisor)) => {
            let rest = move |dividend, quotient| dividend - quotient * divisor as i32;
            map_pairs(lefts, &quotients(lefts, divisor as u64), rest)
        }
        _ => return None,
    };
    Some(Lanes::with_bounds(results, bounds))
}

/// Interval arithmetic. `None` unless every result is small.
fn bounds_of_result(
    operation: Operation,
    [least, most]: [i64; 2],
    [right_least, right_most]: [i64; 2],
) -> Option<[i32; 2]> {
    let can_divide = least >= 0 && right_least > 0;
    let bounds = match operation {
        Operation::Add => [least + right_least, most + right_most],
        Operation::Subtract => [least - right_most, most - right_least],
        Operation::Multiply => {
            let size = most.max(-least) * right_most.max(-right_least);
            let is_never_negative = least >= 0 && right_least >= 0;
            [if is_never_negative { 0 } else { -size }, size]
        }
        Operation::Negate => [-most, -least],
        Operation::Absolute => [0, most.max(-least)],
        Operation::Divide if can_divide => [0, most / right_least],
        Operation::Remainder if can_divide => [0, right_most - 1],
        _ => return None,
    };
    Some([narrowed(bounds[0])?, narrowed(bounds[1])?])
}

fn compare(operation: Operation, [left, right]: [&Lanes; 2], len: usize) -> Option<Bitmap> {
    match (operation, left, right) {
        (Operation::NotEqual, ..) => {
            compare(Operation::Equal, [left, right], len).map(Bitmap::inverted)
        }
        (_, _, &Lanes::Same(bound)) => Some(left.within(passing(operation, bound)?, len)),
        (_, Lanes::Same(_), _) | (Operation::Greater | Operation::GreaterOrEqual, ..) => {
            compare(operation.mirrored()?, [right, left], len)
        }
        _ => {
            let (lefts, rights) = (&left.small(len)?, &right.small(len)?);
            Some(match operation {
                Operation::Less => Bitmap::of_pairs(lefts, rights, |left, right| left < right),
                Operation::Equal => Bitmap::of_pairs(lefts, rights, |left, right| left == right),
                _ => Bitmap::of_pairs(lefts, rights, |left, right| left <= right),
            })
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn map_pairs<F: Fn(i32, i32) -> i32>(lefts: &[i32], rights: &[i32], function: F) -> Vec<i32> {
    let mut results = vec![0; lefts.len()];
    for (result, (&left, &right)) in results.iter_mut().zip(lefts.iter().zip(rights)) {
        *result = function(left, right);
    }
    results
}

/// Divides by multiplying with the divisor's reciprocal, rounded up (Granlund and Montgomery).
/// The reciprocal has enough digits that its error never changes a quotient.
fn quotients(dividends: &[i32], divisor: u64) -> Vec<i32> {
    // No dividend is below 0.
    const DIVIDEND_BITS: u32 = i32::BITS - 1;
    let shift = DIVIDEND_BITS + divisor.next_power_of_two().ilog2();
    let reciprocal = (1_u64 << shift).div_ceil(divisor) as u32;
    map_pairs(dividends, dividends, move |dividend, _| {
        ((u64::from(dividend as u32) * u64::from(reciprocal)) >> shift) as i32
    })
}
