//! Makes expressions.

use super::{
    BoardOperation, Expression, ExpressionKind, Operation, Quantifier, Reading, Size, Type,
};
use crate::rules::{Span, Value};

pub(crate) fn literal(value: Value, value_type: Type, span: Span) -> Expression {
    Expression {
        kind: ExpressionKind::Literal(value),
        value_type,
        span,
    }
}

pub(crate) fn integer(value: i64, span: Span) -> Expression {
    literal(Value::Integer(value), Type::Integer, span)
}

pub(crate) fn read(reading: Reading, value_type: Type, span: Span) -> Expression {
    Expression {
        kind: ExpressionKind::Read(reading),
        value_type,
        span,
    }
}

pub(crate) fn apply(
    operation: Operation,
    operands: impl Into<Vec<Expression>>,
    value_type: Type,
    span: Span,
) -> Expression {
    Expression {
        kind: ExpressionKind::Apply(operation, operands.into()),
        value_type,
        span,
    }
}

pub(crate) fn quantify(
    quantifier: Quantifier,
    slot: usize,
    list_and_body: [Expression; 2],
    value_type: Type,
    span: Span,
) -> Expression {
    Expression {
        kind: ExpressionKind::Quantify(quantifier, slot, Box::new(list_and_body)),
        value_type,
        span,
    }
}

/// The number of a cell's layer, from 1.
pub(in crate::rules) fn layer_of(cell: Expression, height: Size, span: Span) -> Expression {
    let height = match height {
        Size::Fixed(height) => integer(height as i64, span),
        Size::Field(field) => read(Reading::Field(field), Type::Integer, span),
    };
    let arithmetic =
        |operation, operands: [Expression; 2]| apply(operation, operands, Type::Integer, span);
    let row = apply(Operation::Row, [cell], Type::Integer, span);
    let rows_before = arithmetic(Operation::Subtract, [row, integer(1, span)]);
    let layers_before = arithmetic(Operation::Divide, [rows_before, height]);
    arithmetic(Operation::Add, [layers_before, integer(1, span)])
}

/// A cell plus or minus a direction, in either order, where layers are apart.
pub(crate) fn shifted(
    operation: Operation,
    mut operands: Vec<Expression>,
    span: Span,
) -> Expression {
    // The cell comes first.
    operands.sort_by_key(|operand| operand.value_type == Type::Direction);
    if operation == Operation::Subtract {
        let direction = operands.remove(1);
        operands.push(apply(Operation::Negate, [direction], Type::Direction, span));
    }
    apply(
        Operation::OnBoards(BoardOperation::Shift),
        operands,
        Type::Cell,
        span,
    )
}
