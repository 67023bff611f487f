//! Ways of writing a test that a trace could not follow as they stand, and what they come to.

use crate::rules::tree::{Expression, ExpressionKind, Operation, Type, build};

/// A longer list is quicker to search than to compare member by member.
const MOST_COMPARED: usize = 8;

/// An expression with the same value and the same faults, if there is a plainer one.
pub(super) fn plainer(expression: &Expression) -> Option<Expression> {
    let [cell, list] = expression.operands_of(Operation::In)? else {
        return None;
    };
    // The cell is written out more than once, which must not happen again within it.
    if cell.value_type != Type::Cell || cell.holds(|part| part.operation() == Some(Operation::In)) {
        return None;
    }
    let span = expression.span;
    let test = |operation, operands: Vec<Expression>| {
        build::apply(operation, operands, Type::Boolean, span)
    };

    // Marking the cells of the border takes far less than marking all the others.
    if list.operation() == Some(Operation::Inside) {
        let is_in = |cells| {
            let cells = build::apply(cells, [], list.value_type.clone(), list.span);
            test(Operation::In, vec![cell.clone(), cells])
        };
        let is_off_border = test(Operation::Not, vec![is_in(Operation::Border)]);
        return Some(Expression {
            kind: ExpressionKind::And(Box::new([is_in(Operation::Everywhere), is_off_border])),
            value_type: Type::Boolean,
            span,
        });
    }

    // A class can say whether a cell is a fixed one, but not where a fixed cell stands in a list.
    let members = list.operands_of(Operation::MakeList)?;
    if members.len() > MOST_COMPARED || list.varying_part().is_none() {
        return None;
    }
    let is_cell = |member: &Expression| test(Operation::Equal, vec![cell.clone(), member.clone()]);
    // Unlike `or`, the larger of two evaluates both, as making the list does.
    let either = |one, other| test(Operation::Maximum, vec![one, other]);
    members.iter().map(is_cell).reduce(either)
}
