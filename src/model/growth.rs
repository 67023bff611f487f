//! Finds the sets that only grow, and whose members only ever help. A key ring is one; keys that are spent are not.

use crate::rules::Problem;
use crate::rules::tree::{
    Expression, ExpressionKind, Operation, Quantifier, Reading, Statement, StatementKind, Target,
};

/// Whether the actions only add to a variable, and read it only to block when something is missing.
///
/// A state can then do all that it could with fewer members, at the same cost and to the same effect.
pub(crate) fn only_helps(problem: &Problem, variable: usize) -> bool {
    let set = Set(variable);
    let actions_agree = problem.actions.iter().all(|action| {
        let mut heads = action.parameters.iter().map(|parameter| &parameter.options).chain([&action.cost]);
        heads.all(|head| set.is_absent(head)) && set.only_helps(&action.body)
    });
    problem.is_set(variable) && actions_agree && problem.enters.iter().all(|enter| set.only_helps(&enter.body))
}

/// Whether a goal that holds still holds with more members.
pub(crate) fn goal_lasts(problem: &Problem, variable: usize) -> bool {
    problem.goal.as_ref().is_none_or(|goal| Set(variable).follows(goal, true))
}

/// The same, given that the goal holds somewhere with the fullest set that can be had. It may then also ask for an
/// exact set or size, which must be that one's.
pub(crate) fn goal_lasts_below_fullest(goal: &Expression, variable: usize) -> bool {
    let set = Set(variable);
    let is_whole =
        |side: &Expression| set.is(side) || side.operands_of(Operation::Length).is_some_and(|list| set.is(&list[0]));
    match &goal.kind {
        ExpressionKind::And(pair) => pair.iter().all(|side| goal_lasts_below_fullest(side, variable)),
        ExpressionKind::Apply(Operation::SameMembers | Operation::Equal, sides) if sides.iter().any(is_whole) => {
            sides.iter().any(|side| side.varying_part().is_none())
        }
        _ => set.follows(goal, true),
    }
}

#[derive(Clone, Copy)]
struct Set(usize);

impl Set {
    fn is(self, expression: &Expression) -> bool {
        expression.reading() == Some(Reading::Variable(self.0))
    }

    fn is_absent(self, expression: &Expression) -> bool {
        !expression.holds(|part| self.is(part))
    }

    /// Whether more members can turn a condition only to `towards`.
    fn follows(self, condition: &Expression, towards: bool) -> bool {
        match &condition.kind {
            ExpressionKind::Apply(Operation::In, operands) if self.is(&operands[1]) => {
                towards && self.is_absent(&operands[0])
            }
            ExpressionKind::Apply(Operation::Not, operand) => self.follows(&operand[0], !towards),
            ExpressionKind::And(pair) | ExpressionKind::Or(pair) => pair.iter().all(|side| self.follows(side, towards)),
            ExpressionKind::Bind(_, pair) | ExpressionKind::Quantify(Quantifier::Any | Quantifier::All, _, pair) => {
                self.is_absent(&pair[0]) && self.follows(&pair[1], towards)
            }
            _ => self.is_absent(condition),
        }
    }

    fn only_helps(self, block: &[Statement]) -> bool {
        use StatementKind as Is;
        block.iter().all(|statement| {
            let head_agrees = match &statement.kind {
                Is::If(condition, then, otherwise) if matches!(then[..], [Statement { kind: Is::Block, .. }]) => {
                    return self.follows(condition, false) && self.only_helps(otherwise);
                }
                Is::Assign(Target::Variable(variable), _)
                | Is::Choose(_, Target::Variable(variable), _)
                | Is::Remove(variable, _)
                    if *variable == self.0 =>
                {
                    false
                }
                _ => statement.expressions().into_iter().all(|value| self.is_absent(value)),
            };
            head_agrees && statement.blocks().into_iter().all(|inner| self.only_helps(inner))
        })
    }
}
