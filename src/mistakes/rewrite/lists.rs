//! Mistakes that miss a member of a list of moves or tiles, or have one too many.

use super::build::{list, with_slip};
use super::rewriter::Rewriter;
use crate::mistakes::kind::{Context, RuleMistake, Section};
use crate::rules::tree::{Expression, SweepSlip, Type};
use crate::rules::{Offset, Turn, Value};

/// Of a longer list of tiles or numbers, only the ends are dropped.
const MOST_DROPPED: usize = 4;
/// The same for a list of moves.
const MOST_MOVES: usize = 32;
/// A longer list is left alone, since each mutant spells out all the members that it keeps.
const MOST_MEMBERS: usize = 10_000;

/// Rewrites a list whose members are the same in every case.
pub(super) fn rewrite(
    rewriter: &mut Rewriter,
    part: &Expression,
    parent: Option<&Expression>,
    members: &[Value],
    context: &Context,
) {
    let Some(member_type) = part.value_type.member() else {
        return;
    };
    if !(2..=MOST_MEMBERS).contains(&members.len()) {
        return;
    }
    let mut changes = without_one(rewriter, part, members, context);
    changes.extend(other_moves(rewriter, part, members, context));
    let flood = parent.filter(|parent| parent.finds_regions() && are_reversible(members));
    for (mistake, changed) in changes {
        let changed = list(changed, member_type);
        match (flood, &mistake) {
            // In the rules a move joins two cells either way, but a flood fill needs both moves.
            (Some(flood), RuleMistake::Overlooks(..)) => {
                rewriter.replace(mistake, flood, |flood| {
                    with_slip(flood, SweepSlip::OneWay, changed.clone())
                })
            }
            // `sweeps` already derives this mutant, as a slip.
            (Some(_), RuleMistake::OnlyRightAndDown(_)) => {}
            _ => rewriter.replace(mistake, part, |_| changed.clone()),
        }
    }
}

/// Whether these are moves, and each has its opposite among them.
fn are_reversible(members: &[Value]) -> bool {
    members.iter().all(|member| {
        let Value::Direction(step) = member else {
            return false;
        };
        members.contains(&Value::Direction(step.turned(Turn::Back)))
    })
}

fn without_one(
    rewriter: &Rewriter,
    part: &Expression,
    members: &[Value],
    context: &Context,
) -> Vec<(RuleMistake, Vec<Value>)> {
    let are_moves = part.value_type.member() == Some(&Type::Direction);
    let is_short = members.len() <= if are_moves { MOST_MOVES } else { MOST_DROPPED };
    let mut changes = Vec::new();
    for member in members {
        let is_end = members.first() == Some(member) || members.last() == Some(member);
        if !is_short && !is_end {
            continue;
        }
        // A list of tiles that stands alone, as after `enter`, is best known by its own text.
        let context = match (member, &context.expression) {
            (Value::Tile(_), None) => rewriter.context(Some(part), &Section::Elsewhere),
            _ => context.clone(),
        };
        let rest = members
            .iter()
            .filter(|other| *other != member)
            .cloned()
            .collect();
        changes.push((RuleMistake::Overlooks(member.clone(), context), rest));
    }
    changes
}

/// Other sets of turns, distances and directions that a reader of the statement might assume.
fn other_moves(
    rewriter: &Rewriter,
    part: &Expression,
    members: &[Value],
    context: &Context,
) -> Vec<(RuleMistake, Vec<Value>)> {
    let with = |more: &[Value]| [members, more].concat();
    let has = |offset: &Offset| members.contains(&Value::Direction(*offset));
    let has_compass = Offset::COMPASS.iter().all(has);
    let is_alone_in_action =
        context.expression.is_none() && matches!(context.section, Section::Action(_));
    let half_turn = Value::Turn(Turn::Back);
    match members.last() {
        Some(Value::Turn(_)) if !members.contains(&half_turn) => {
            vec![(
                RuleMistake::AllowsHalfTurn(context.clone()),
                with(&[half_turn]),
            )]
        }
        Some(Value::Integer(most)) if is_alone_in_action && members.len() <= MOST_MOVES => {
            let further = most.saturating_add(1);
            vec![(
                RuleMistake::GoesUpTo(further, rewriter.quote(part.span)),
                with(&[Value::Integer(further)]),
            )]
        }
        Some(Value::Direction(_)) if has_compass && Offset::DIAGONALS.iter().all(has) => {
            let straight = members
                .iter()
                .filter(|member| !Offset::DIAGONALS.contains(&member.direction()));
            vec![(
                RuleMistake::NoDiagonals(context.clone()),
                straight.cloned().collect(),
            )]
        }
        Some(Value::Direction(_)) if has_compass && !has(&Offset::STAY) => {
            let [_, east, south, _] = Offset::COMPASS.map(Value::Direction);
            vec![
                (
                    RuleMistake::AddsDiagonals(context.clone()),
                    with(&Offset::DIAGONALS.map(Value::Direction)),
                ),
                (
                    RuleMistake::OnlyRightAndDown(context.clone()),
                    vec![east, south],
                ),
            ]
        }
        _ => Vec::new(),
    }
}
