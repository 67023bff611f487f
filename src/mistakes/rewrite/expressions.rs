//! Mistakes that change one part of an expression.
//!
//! An operation that no rewrite here knows is left as it is. That only loses a mutant.

use hashbrown::HashSet;

use super::build::{
    add_enter, apply, arithmetic, choice, integer, length, literal, only_end_of, plus, statement,
    test,
};
use super::rewriter::Rewriter;
use super::{lists, visit};
use crate::mistakes::kind::{RuleMistake, Section, TileList};
use crate::rules::tree::{Domain, Expression, ExpressionKind, Operation, StatementKind, Type};
use crate::rules::{Offset, Source, Span, Turn, Value};

/// A part of an expression, and where it stands.
#[derive(Clone, Copy)]
struct Subexpression<'a> {
    part: &'a Expression,
    parent: Option<&'a Expression>,
    section: &'a Section,
}

pub(super) fn rewrite(rewriter: &mut Rewriter) {
    let mut wholes = Vec::new();
    visit::expressions(&mut rewriter.problem.clone(), &mut |whole, section| {
        wholes.push((whole.clone(), section.clone()));
    });
    let mut seen = HashSet::new();
    for (whole, section) in &wholes {
        let at = Subexpression {
            part: whole,
            parent: None,
            section,
        };
        rewrite_tree(rewriter, at, &mut seen);
    }
}

/// `seen` holds the parts that are done, since a function's parts stand wherever it is used.
fn rewrite_tree(rewriter: &mut Rewriter, at: Subexpression, seen: &mut HashSet<(Span, Type)>) {
    let Subexpression {
        part,
        parent,
        section,
    } = at;
    let is_new = seen.insert((part.span, part.value_type.clone()));
    if !parent.is_some_and(is_positional)
        && let Some(members) = rewriter.fixed_members(part)
    {
        if is_new {
            let context = rewriter.context(parent, section);
            lists::rewrite(rewriter, part, parent, &members, &context);
        }
        return;
    }
    if is_new {
        rewrite_part(rewriter, at);
    }
    for child in part.children() {
        let at = Subexpression {
            part: child,
            parent: Some(part),
            section,
        };
        rewrite_tree(rewriter, at, seen);
    }
}

fn rewrite_part(rewriter: &mut Rewriter, at: Subexpression) {
    let Subexpression { part, section, .. } = at;
    match &part.kind {
        ExpressionKind::And(pair) | ExpressionKind::Or(pair) => {
            for kept in [0, 1] {
                let mistake =
                    RuleMistake::SkipsCheck(rewriter.quote(pair[1 - kept].span), section.clone());
                rewriter.replace(mistake, part, |part| operand(part, kept));
            }
        }
        ExpressionKind::If(_) => {
            let mistake = RuleMistake::SwapsBranches(rewriter.quote(part.span), section.clone());
            rewriter.replace(mistake, part, |part| {
                choice(operand(part, 0), operand(part, 2), operand(part, 1))
            });
        }
        ExpressionKind::Literal(Value::Direction(offset)) => {
            reverse_direction(rewriter, at, *offset)
        }
        ExpressionKind::Literal(Value::Integer(number)) => shift_amount(rewriter, at, *number),
        ExpressionKind::Apply(operation, operands) => {
            rewrite_operation(rewriter, at, *operation, operands)
        }
        ExpressionKind::Literal(_)
        | ExpressionKind::Read(_)
        | ExpressionKind::Bind(..)
        | ExpressionKind::Sweep(_)
        | ExpressionKind::Quantify(..) => {}
    }
}

fn rewrite_operation(
    rewriter: &mut Rewriter,
    at: Subexpression,
    operation: Operation,
    operands: &[Expression],
) {
    let Subexpression { part, section, .. } = at;
    match (operation, operands) {
        (_, [first, _]) if compares_amounts(operation, first) => {
            for change in [-1, 1] {
                let mistake = RuleMistake::OffByOne(rewriter.quote(part.span), section.clone());
                rewriter.replace(mistake, part, |part| {
                    test(
                        operation,
                        [operand(part, 0), plus(&operand(part, 1), change)],
                    )
                });
            }
        }
        (Operation::Absolute, _) => {
            let mistake = RuleMistake::DropsAbs(rewriter.quote(part.span));
            rewriter.replace(mistake, part, |part| operand(part, 0));
        }
        (Operation::In, _) => weaken_membership(rewriter, part, section),
        // `not in` is two parts with one span, so the inner one will count as seen.
        (Operation::Not, [inner]) if inner.span == part.span => {
            weaken_membership(rewriter, inner, section)
        }
        (Operation::DistanceField, _) => spread_from_one_source(rewriter, part),
        (Operation::Remainder, _) => {
            clamp_for_remainder(rewriter, part);
            let_remainder_go_negative(rewriter, part);
        }
        _ => {}
    }
}

fn reverse_direction(rewriter: &mut Rewriter, at: Subexpression, right: Offset) {
    let wrong = right.turned(Turn::Back);
    if wrong != right {
        let context = rewriter.context(at.parent, at.section);
        let mistake = RuleMistake::ReversesDirection {
            right,
            wrong,
            context,
        };
        rewriter.replace(mistake, at.part, |_| {
            literal(Value::Direction(wrong), Type::Direction)
        });
    }
}

fn shift_amount(rewriter: &mut Rewriter, at: Subexpression, right: i64) {
    if !is_amount(&rewriter.problem.source, at) {
        return;
    }
    for wrong in [right.saturating_sub(1), right.saturating_add(1)] {
        let context = rewriter.context(at.parent, at.section);
        let mistake = RuleMistake::WrongNumber {
            right,
            wrong,
            context,
        };
        rewriter.replace(mistake, at.part, |_| integer(wrong));
    }
}

/// For `x in table[key]`: only whether the table has anything for the key.
fn weaken_membership(rewriter: &mut Rewriter, part: &Expression, section: &Section) {
    let Some([_, list]) = part.operands_of(Operation::In) else {
        return;
    };
    if list.operands_of(Operation::Lookup).is_some() {
        let mistake = RuleMistake::ChecksOnlyNotEmpty(
            rewriter.quote(list.span),
            rewriter.context(Some(part), section),
        );
        rewriter.replace(mistake, part, |part| {
            test(Operation::NotEqual, [length(&operand(part, 1)), integer(0)])
        });
    }
}

fn spread_from_one_source(rewriter: &mut Rewriter, field: &Expression) {
    let [sources, moves, avoided] = field.children() else {
        return;
    };
    let Some([tiles]) = sources.operands_of(Operation::Cells) else {
        return;
    };
    if rewriter
        .fixed_members(tiles)
        .is_none_or(|tiles| rewriter.is_unique(&tiles))
    {
        return;
    }
    // In most solutions the sources that are left out still stand in the way.
    let avoided = apply(
        Operation::Join,
        [avoided.clone(), tiles.clone()],
        tiles.value_type.clone(),
    );
    for is_last in [false, true] {
        let one_or_none = only_end_of(sources, is_last);
        let changed = apply(
            Operation::DistanceField,
            [one_or_none, moves.clone(), avoided.clone()],
            Type::Integer.board(),
        );
        let mistake =
            RuleMistake::SpreadsFromOneSource(TileList::of(&rewriter.problem.source, tiles.span));
        rewriter.add(mistake, |problem| {
            visit::replace(problem, field, &|_| changed.clone());
            add_enter(
                problem,
                Some(tiles.clone()),
                statement(StatementKind::Block),
            );
        });
    }
}

fn clamp_for_remainder(rewriter: &mut Rewriter, part: &Expression) {
    let mistake = RuleMistake::ClampsForRemainder(rewriter.quote(part.span));
    rewriter.replace(mistake, part, |part| {
        let floored = arithmetic(Operation::Maximum, [operand(part, 0), integer(0)]);
        arithmetic(Operation::Minimum, [floored, plus(&operand(part, 1), -1)])
    });
}

fn let_remainder_go_negative(rewriter: &mut Rewriter, part: &Expression) {
    if !part.children()[0].uses(Operation::Subtract) {
        return;
    }
    let mistake = RuleMistake::NegativeRemainder(rewriter.quote(part.span));
    rewriter.add(mistake, |problem| {
        visit::replace(problem, part, &signed_remainder);
        // The variables need room for the negative results.
        for variable in &mut problem.variables {
            if let Domain::Range(least, most) = &mut variable.domain {
                *least = arithmetic(Operation::Minimum, [least.clone(), negated(most.clone())]);
            }
        }
    });
}

/// `%` as in C and Java, where it takes the sign of what is divided.
fn signed_remainder(remainder: &Expression) -> Expression {
    let dividend = operand(remainder, 0);
    let divisor = operand(remainder, 1);
    let mirrored = arithmetic(Operation::Remainder, [negated(dividend.clone()), divisor]);
    let is_negative = test(Operation::Less, [dividend, integer(0)]);
    choice(is_negative, negated(mirrored), remainder.clone())
}

/// Whether this compares integers as amounts. `tile == 1` only tells kinds of tiles apart.
fn compares_amounts(operation: Operation, first: &Expression) -> bool {
    use Operation::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    let is_tile = first.operands_of(Operation::TileAt).is_some();
    first.value_type == Type::Integer
        && match operation {
            Equal | NotEqual => !is_tile,
            Less | LessOrEqual | Greater | GreaterOrEqual => true,
            _ => false,
        }
}

/// Whether a number stands in the rules as an amount that no other rewrite moves.
fn is_amount(source: &Source, at: Subexpression) -> bool {
    use Operation::{Add, Maximum, Minimum, Remainder};
    // The checker makes some numbers itself, such as the 1 that an action costs by default.
    if !source
        .quote(at.part.span)
        .starts_with(|first: char| first.is_ascii_digit())
    {
        return false;
    }
    match at.parent {
        Some(parent) => matches!(
            parent.kind,
            ExpressionKind::Apply(Add | Remainder | Minimum | Maximum, _)
        ),
        None => {
            let before = source.text[..at.part.span.start as usize].trim_end();
            let is_first_payment = before.ends_with("pay") && *at.section == Section::Start;
            !before.ends_with("deadline") && !is_first_payment
        }
    }
}

/// Whether the positions in this expression's lists carry meaning, so that none can be dropped.
fn is_positional(parent: &Expression) -> bool {
    matches!(parent.value_type, Type::Table(..)) || parent.operands_of(Operation::Index).is_some()
}

fn operand(part: &Expression, number: usize) -> Expression {
    part.children()[number].clone()
}

fn negated(number: Expression) -> Expression {
    apply(Operation::Negate, [number], Type::Integer)
}
