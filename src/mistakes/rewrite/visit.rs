//! Reaches every block and every expression that the rules run.

use std::mem::discriminant;

use crate::mistakes::kind::{Section, TileList};
use crate::rules::tree::{
    Answer, Expression, ExpressionKind, Operation, Piece, Procedure, Reading, RoundSchedule,
    Statement, StatementKind, Type,
};
use crate::rules::{Problem, Source, Span};

/// Visits the blocks in a fixed order, each before those inside it. The start's is the first.
pub(super) fn blocks(problem: &mut Problem, visit: &mut impl FnMut(&mut Vec<Statement>, &Section)) {
    let source = &problem.source;
    descend(source, &mut problem.start.body, &Section::Start, visit);
    for action in &mut problem.actions {
        descend(
            source,
            &mut action.body,
            &Section::Action(action.name.clone()),
            visit,
        );
    }
    for enter in &mut problem.enters {
        let section = match &enter.tiles {
            Some(tiles) => Section::Tiles(TileList::of(source, tiles.span)),
            None => Section::Elsewhere,
        };
        descend(source, &mut enter.body, &section, visit);
    }
    if let Some(Procedure {
        opening,
        rounds,
        closing,
        ..
    }) = &mut problem.procedure
    {
        let body = rounds.as_mut().map(|rounds| &mut rounds.body);
        for block in [Some(opening), body, Some(closing)].into_iter().flatten() {
            descend(source, block, &Section::Elsewhere, visit);
        }
    }
}

fn descend(
    source: &Source,
    block: &mut Vec<Statement>,
    section: &Section,
    visit: &mut impl FnMut(&mut Vec<Statement>, &Section),
) {
    visit(block, section);
    for statement in block {
        match &mut statement.kind {
            StatementKind::If(_, then, otherwise) => {
                descend(source, then, section, visit);
                descend(source, otherwise, section, visit);
            }
            StatementKind::Match(subject, arms) => {
                for arm in arms {
                    let section = match &arm.values {
                        Some(tiles) if is_tile_here(subject) => {
                            Section::Tiles(TileList::of(source, tiles.span))
                        }
                        _ => section.clone(),
                    };
                    descend(source, &mut arm.body, &section, visit);
                }
            }
            StatementKind::Repeat(_, body)
            | StatementKind::For(_, _, body)
            | StatementKind::ForAtOnce(_, _, body) => descend(source, body, section, visit),
            StatementKind::Step(_)
            | StatementKind::Block
            | StatementKind::Assign(..)
            | StatementKind::Choose(..)
            | StatementKind::Insert(..)
            | StatementKind::Remove(..)
            | StatementKind::Pay(_)
            | StatementKind::Raise(_)
            | StatementKind::Deadline(_)
            | StatementKind::Store(..)
            | StatementKind::Break => {}
        }
    }
}

/// Visits each whole expression of the rules, and of the constants that they use.
pub(super) fn expressions(
    problem: &mut Problem,
    visit: &mut impl FnMut(&mut Expression, &Section),
) {
    let mut is_used = vec![false; problem.constants.len()];
    let mut visit = |expression: &mut Expression, section: &Section, is_used: &mut [bool]| {
        mark_constants(expression, is_used);
        visit(expression, section);
    };
    blocks(problem, &mut |block, section| {
        for expression in block.iter_mut().flat_map(Statement::expressions_mut) {
            visit(expression, section, &mut is_used);
        }
    });
    for action in &mut problem.actions {
        let section = Section::Action(action.name.clone());
        for parameter in &mut action.parameters {
            visit(&mut parameter.options, &section, &mut is_used);
        }
    }
    let entered_tiles = problem
        .enters
        .iter_mut()
        .filter_map(|enter| enter.tiles.as_mut());
    for expression in entered_tiles.chain(&mut problem.goal) {
        visit(expression, &Section::Elsewhere, &mut is_used);
    }
    if let Some(procedure) = &mut problem.procedure {
        for expression in around_the_blocks(procedure, &mut problem.answer) {
            visit(expression, &Section::Elsewhere, &mut is_used);
        }
    }
    // A constant uses only earlier ones, so going backwards finds every use in time.
    for (number, constant) in problem.constants.iter_mut().enumerate().rev() {
        if is_used[number] {
            visit(&mut constant.value, &Section::Elsewhere, &mut is_used);
        }
    }
}

/// The expressions of a procedure that stand in no statement.
fn around_the_blocks<'a>(
    procedure: &'a mut Procedure,
    answer: &'a mut Answer,
) -> Vec<&'a mut Expression> {
    let mut expressions = Vec::new();
    if let Some(rounds) = &mut procedure.rounds {
        expressions.extend(&mut rounds.until);
        if let RoundSchedule::Each(_, list) = &mut rounds.schedule {
            expressions.push(list);
        }
    }
    expressions.extend(
        procedure
            .objective
            .as_mut()
            .map(|objective| &mut objective.value),
    );
    expressions.extend(&mut answer.condition);
    for piece in answer.found.iter_mut().chain(&mut answer.otherwise) {
        if let Piece::Value(value) | Piece::Lines(value) = piece {
            expressions.push(value);
        }
    }
    expressions
}

/// Every part of every expression of the rules, once however often a function is used.
pub(super) fn all_parts(problem: &Problem) -> Vec<Expression> {
    let mut found: Vec<Expression> = Vec::new();
    expressions(&mut problem.clone(), &mut |whole, _| {
        parts(whole, &mut |part| {
            let is_leaf = matches!(
                part.kind,
                ExpressionKind::Literal(_) | ExpressionKind::Read(_)
            );
            if !is_leaf && !found.iter().any(|other| is_copy_of(other, part)) {
                found.push(part.clone());
            }
        });
    });
    found
}

/// Every statement, each before those inside it.
pub(super) fn all_statements(problem: &Problem) -> Vec<Statement> {
    let mut found = Vec::new();
    blocks(&mut problem.clone(), &mut |block, _| {
        found.extend(block.iter().cloned())
    });
    found
}

/// Changes what the statement that stands at this place does.
pub(super) fn replace_statement(problem: &mut Problem, span: Span, kind: &StatementKind) {
    let mut is_done = false;
    blocks(problem, &mut |block, _| {
        if let Some(statement) = block
            .iter_mut()
            .find(|statement| statement.span == span && !is_done)
        {
            statement.kind = kind.clone();
            is_done = true;
        }
    });
}

fn mark_constants(expression: &Expression, is_used: &mut [bool]) {
    if let Some(Reading::Constant(number)) = expression.reading() {
        is_used[number] = true;
    }
    for child in expression.children() {
        mark_constants(child, is_used);
    }
}

/// Applies a change to every part of an expression, innermost first.
pub(super) fn parts(expression: &mut Expression, change: &mut impl FnMut(&mut Expression)) {
    for child in expression.children_mut() {
        parts(child, change);
    }
    change(expression);
}

/// Changes a part wherever it stands. Functions are inlined, so that can be in several places.
pub(super) fn replace(
    problem: &mut Problem,
    part: &Expression,
    change: &impl Fn(&Expression) -> Expression,
) {
    expressions(problem, &mut |whole, _| {
        parts(whole, &mut |other| {
            if is_copy_of(other, part) {
                *other = change(other);
            }
        });
    });
}

fn is_copy_of(other: &Expression, part: &Expression) -> bool {
    other.span == part.span
        && other.value_type == part.value_type
        && discriminant(&other.kind) == discriminant(&part.kind)
        && operand_types(other).eq(operand_types(part))
}

/// A function may be used with several types.
fn operand_types(part: &Expression) -> impl Iterator<Item = &Type> {
    part.children().iter().map(|operand| &operand.value_type)
}

/// Whether an expression is just `tile`.
pub(super) fn is_tile_here(expression: &Expression) -> bool {
    let operands = expression.operands_of(Operation::TileAt);
    matches!(operands, Some([cell]) if cell.reading() == Some(Reading::Here))
}
