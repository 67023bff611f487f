//! Builds pieces of a checked tree that stand nowhere in the rules file.

use crate::rules::tree::{
    BoardOperation, Enter, Expression, ExpressionKind, Operation, Quantifier, Reading, Statement,
    StatementKind, Sweep, SweepSlip, Type, build,
};
use crate::rules::{Problem, Span, Value};

pub(super) fn literal(value: Value, value_type: Type) -> Expression {
    build::literal(value, value_type, Span::default())
}

pub(super) fn integer(integer: i64) -> Expression {
    literal(Value::Integer(integer), Type::Integer)
}

pub(super) fn boolean(boolean: bool) -> Expression {
    literal(Value::Boolean(boolean), Type::Boolean)
}

pub(super) fn read(reading: Reading, value_type: Type) -> Expression {
    build::read(reading, value_type, Span::default())
}

pub(super) fn here() -> Expression {
    read(Reading::Here, Type::Cell)
}

pub(super) fn apply(
    operation: Operation,
    operands: impl Into<Vec<Expression>>,
    value_type: Type,
) -> Expression {
    build::apply(operation, operands, value_type, Span::default())
}

pub(super) fn test(operation: Operation, operands: impl Into<Vec<Expression>>) -> Expression {
    apply(operation, operands, Type::Boolean)
}

pub(super) fn plus(number: &Expression, change: i64) -> Expression {
    apply(
        Operation::Add,
        [number.clone(), integer(change)],
        Type::Integer,
    )
}

pub(super) fn and(first: Expression, second: Expression) -> Expression {
    Expression {
        kind: ExpressionKind::And(Box::new([first, second])),
        ..boolean(true)
    }
}

pub(super) fn choice(condition: Expression, then: Expression, otherwise: Expression) -> Expression {
    let value_type = then.value_type.clone();
    Expression {
        kind: ExpressionKind::If(Box::new([condition, then, otherwise])),
        value_type,
        span: Span::default(),
    }
}

pub(super) fn list(members: impl IntoIterator<Item = Value>, member_type: &Type) -> Expression {
    let members: Vec<Expression> = members
        .into_iter()
        .map(|member| literal(member, member_type.clone()))
        .collect();
    apply(Operation::MakeList, members, member_type.clone().list())
}

pub(super) fn length(list: &Expression) -> Expression {
    apply(Operation::Length, [list.clone()], Type::Integer)
}

/// The first member of a list, or its last.
pub(super) fn end_of(list: &Expression, is_last: bool) -> Expression {
    let position = if is_last { length(list) } else { integer(1) };
    apply(
        Operation::Index,
        [list.clone(), position],
        list.value_type.member().cloned().unwrap_or(Type::Nothing),
    )
}

/// A list of only the first member, or only the last. An empty list stays empty.
pub(super) fn only_end_of(list: &Expression, is_last: bool) -> Expression {
    let is_empty = test(Operation::Equal, [length(list), integer(0)]);
    let end = end_of(list, is_last);
    let only_end = apply(Operation::MakeList, [end], list.value_type.clone());
    choice(is_empty, list.clone(), only_end)
}

/// The value, with each of two words taken for the other.
pub(super) fn exchanged(value: &Expression, one: &Value, other: &Value) -> Expression {
    let [one, other] = [one, other].map(|word| literal(word.clone(), value.value_type.clone()));
    let is = |word: &Expression| test(Operation::Equal, [value.clone(), word.clone()]);
    let otherwise = choice(is(&other), one.clone(), value.clone());
    choice(is(&one), other, otherwise)
}

pub(super) fn statement(kind: StatementKind) -> Statement {
    Statement {
        kind,
        span: Span::default(),
    }
}

pub(super) fn block_if(condition: Expression) -> Statement {
    statement(StatementKind::If(
        condition,
        vec![statement(StatementKind::Block)],
        Vec::new(),
    ))
}

pub(super) fn add_enter(problem: &mut Problem, tiles: Option<Expression>, statement: Statement) {
    problem.enters.push(Enter {
        tiles,
        body: vec![statement],
        span: Span::default(),
    });
}

pub(super) fn local(slot: usize, value_type: &Type) -> Expression {
    read(Reading::Local(slot), value_type.clone())
}

pub(super) fn arithmetic(operation: Operation, operands: [Expression; 2]) -> Expression {
    apply(operation, operands, Type::Integer)
}

pub(super) fn on_boards(
    operation: BoardOperation,
    operands: impl Into<Vec<Expression>>,
    value_type: Type,
) -> Expression {
    apply(Operation::OnBoards(operation), operands, value_type)
}

/// A quantifier, whose body is made from the expression that reads the member.
pub(super) fn over(
    quantifier: Quantifier,
    slot: usize,
    list: &Expression,
    body: impl FnOnce(Expression) -> Expression,
) -> Expression {
    let body = body(local(
        slot,
        list.value_type.member().unwrap_or(&Type::Nothing),
    ));
    let value_type = match quantifier {
        Quantifier::Filter | Quantifier::Sorted | Quantifier::Distinct => list.value_type.clone(),
        Quantifier::Map => body.value_type.clone().list(),
        Quantifier::Board => body.value_type.clone().board(),
        Quantifier::Any | Quantifier::All => Type::Boolean,
        Quantifier::Count | Quantifier::Sum | Quantifier::Minimum | Quantifier::Maximum => {
            Type::Integer
        }
    };
    build::quantify(
        quantifier,
        slot,
        [list.clone(), body],
        value_type,
        Span::default(),
    )
}

/// The body, with a value that is worked out once.
pub(super) fn with(
    slot: usize,
    value: &Expression,
    body: impl FnOnce(Expression) -> Expression,
) -> Expression {
    let body = body(local(slot, &value.value_type));
    Expression {
        value_type: body.value_type.clone(),
        kind: ExpressionKind::Bind(slot, Box::new([value.clone(), body])),
        span: Span::default(),
    }
}

pub(super) fn everywhere() -> Expression {
    apply(Operation::Everywhere, [], Type::Cell.list())
}

pub(super) fn reversed(list: &Expression) -> Expression {
    on_boards(
        BoardOperation::Reversed,
        [list.clone()],
        list.value_type.clone(),
    )
}

/// The list without so many members at its start, and at its end.
pub(super) fn trimmed(slot: usize, list: &Expression, [at_start, at_end]: [i64; 2]) -> Expression {
    with(slot, list, |list| {
        let ends = [integer(1 + at_start), plus(&length(&list), -at_end)];
        let positions = apply(Operation::Range, ends, Type::Integer.list());
        let value_type = list.value_type.clone();
        on_boards(BoardOperation::MembersAt, [list, positions], value_type)
    })
}

/// A copy with one of its parts replaced.
pub(super) fn with_part(whole: &Expression, number: usize, part: Expression) -> Expression {
    let mut changed = whole.clone();
    changed.children_mut()[number] = part;
    changed
}

/// A sweep that makes a slip, with these moves.
pub(super) fn with_slip(sweep: &Expression, slip: SweepSlip, moves: Expression) -> Expression {
    let mut changed = with_part(sweep, Sweep::MOVES, moves);
    if let ExpressionKind::Sweep(sweep) = &mut changed.kind {
        sweep.slip = Some(slip);
    }
    changed
}
