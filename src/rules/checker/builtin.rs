//! The built-in values and functions.

use super::{apply, integer, literal, read};
use crate::rules::tree::{Alphabet, Expression, Operation, Quantifier, Reading, Type};
use crate::rules::{NEVER, Offset, Span, Turn, Value};

const VALUES: [&str; 19] = [
    "here",
    "tile",
    "grid",
    "rows",
    "cols",
    "true",
    "false",
    "never",
    "outside",
    "top_left",
    "top_right",
    "bottom_left",
    "bottom_right",
    "compass",
    "diagonals",
    "knight",
    "everywhere",
    "border",
    "inside",
];

pub(super) const QUANTIFIERS: [(&str, Quantifier); 8] = [
    ("any", Quantifier::Any),
    ("all", Quantifier::All),
    ("count", Quantifier::Count),
    ("filter", Quantifier::Filter),
    ("sum", Quantifier::Sum),
    ("min", Quantifier::Minimum),
    ("max", Quantifier::Maximum),
    ("map", Quantifier::Map),
];

const TWO_INTEGERS: &[Type] = &[Type::Integer, Type::Integer];

/// The functions whose types are fixed: the name, the operation, its operands and its result.
pub(super) static SIGNATURES: [(&str, Operation, &[Type], Type); 10] = [
    ("abs", Operation::Absolute, &[Type::Integer], Type::Integer),
    ("min", Operation::Minimum, TWO_INTEGERS, Type::Integer),
    ("max", Operation::Maximum, TWO_INTEGERS, Type::Integer),
    ("gcd", Operation::GreatestCommonDivisor, TWO_INTEGERS, Type::Integer),
    ("lcm", Operation::LeastCommonMultiple, TWO_INTEGERS, Type::Integer),
    ("lower", Operation::Lower, &[Type::Tile], Type::Tile),
    ("upper", Operation::Upper, &[Type::Tile], Type::Tile),
    ("digit", Operation::Digit, &[Type::Tile], Type::Integer),
    ("cell", Operation::MakeCell, TWO_INTEGERS, Type::Cell),
    ("offset", Operation::MakeOffset, TWO_INTEGERS, Type::Direction),
];

pub(super) fn values() -> impl Iterator<Item = &'static str> {
    VALUES.into_iter().chain(Offset::NAMED.map(|(name, _)| name)).chain(Turn::NAMED.map(|(name, _)| name))
}

pub(super) fn functions() -> impl Iterator<Item = &'static str> {
    let simple = SIGNATURES.iter().map(|(name, ..)| *name);
    simple.chain(["around", "cells", "position"]).chain(QUANTIFIERS.map(|(name, _)| name))
}

pub(super) fn directions(offsets: &[Offset], span: Span) -> Expression {
    let members = offsets.iter().map(|&offset| literal(Value::Direction(offset), Type::Direction, span));
    apply(Operation::MakeList, members.collect::<Vec<_>>(), Type::Direction.list(), span)
}

pub(super) fn value(name: &str, alphabet: &Alphabet, span: Span) -> Option<Expression> {
    let one = || integer(1, span);
    let rows = || read(Reading::Rows, Type::Integer, span);
    let cols = || read(Reading::Cols, Type::Integer, span);
    let here = || read(Reading::Here, Type::Cell, span);
    let cell = |row, col| apply(Operation::MakeCell, [row, col], Type::Cell, span);
    let cells = |operation| apply(operation, [], Type::Cell.list(), span);
    Some(match name {
        "here" => here(),
        "tile" => apply(Operation::TileAt, [here()], alphabet.tile_type(), span),
        "rows" => rows(),
        "cols" => cols(),
        "true" | "false" => literal(Value::Boolean(name == "true"), Type::Boolean, span),
        "never" => integer(NEVER, span),
        "outside" => literal(alphabet.outside(), alphabet.tile_type(), span),
        "top_left" => cell(one(), one()),
        "top_right" => cell(one(), cols()),
        "bottom_left" => cell(rows(), one()),
        "bottom_right" => cell(rows(), cols()),
        "compass" => directions(&Offset::COMPASS, span),
        "diagonals" => directions(&Offset::DIAGONALS, span),
        "knight" => {
            let jumps = [(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)];
            directions(&jumps.map(|(row, col)| Offset::new(row, col)), span)
        }
        "everywhere" => cells(Operation::Everywhere),
        "border" => cells(Operation::Border),
        "inside" => cells(Operation::Inside),
        _ => {
            if let Some(&(_, offset)) = Offset::NAMED.iter().find(|(known, _)| *known == name) {
                return Some(literal(Value::Direction(offset), Type::Direction, span));
            }
            let &(_, turn) = Turn::NAMED.iter().find(|(known, _)| *known == name)?;
            literal(Value::Turn(turn), Type::Turn, span)
        }
    })
}
