//! What can be told from the rules without a case.

use crate::rules::tree::{Chooser, Expression, ExpressionKind, Reading, Statement, StatementKind};
use crate::rules::{Problem, Span};

/// Whether, once started, the agent has nothing to choose.
pub(crate) fn is_program(problem: &Problem) -> bool {
    matches!(&problem.actions[..], [only] if only.parameters.is_empty())
        && !moves(problem)
            .any(|statement| statement.holds(&|kind| matches!(kind, StatementKind::Choose(Chooser::Agent, ..))))
}

pub(super) fn has_deadline(problem: &Problem) -> bool {
    moves(problem).any(|statement| statement.holds(&|kind| matches!(kind, StatementKind::Deadline(_))))
}

/// The outermost statements of the actions and of the `enter` blocks.
fn moves(problem: &Problem) -> impl Iterator<Item = &Statement> {
    problem.actions.iter().flat_map(|action| &action.body).chain(problem.enters.iter().flat_map(|enter| &enter.body))
}

/// The condition of the innermost `if` around the statement that has this span.
pub(super) fn guard_of(problem: &Problem, span: Span) -> Option<&Expression> {
    moves(problem).chain(&problem.start.body).find_map(|statement| guard_within(statement, span))
}

fn guard_within(statement: &Statement, span: Span) -> Option<&Expression> {
    let mut inner = statement.blocks().into_iter().flatten();
    inner.find_map(|inner| match &statement.kind {
        StatementKind::If(condition, ..) if inner.span == span => Some(condition),
        _ => guard_within(inner, span),
    })
}

pub(super) fn gather_conditions<'a>(statement: &'a Statement, conditions: &mut Vec<&'a Expression>) {
    if let StatementKind::If(condition, ..) = &statement.kind {
        conditions.push(condition);
    }
    statement.blocks().into_iter().flatten().for_each(|inner| gather_conditions(inner, conditions));
}

/// Whether an expression reads a variable whose number passes the test.
pub(super) fn reads(expression: &Expression, test: impl Fn(usize) -> bool) -> bool {
    expression
        .find(&|part| matches!(part.kind, ExpressionKind::Read(Reading::Variable(number)) if test(number)))
        .is_some()
}

pub(super) fn is_set(problem: &Problem, variable: usize) -> bool {
    !problem.variables[variable].value_type.is_scalar()
}
