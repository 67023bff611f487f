//! What kind of search a problem calls for.

use crate::rules::tree::{Chooser, Domain, Expression, ExpressionKind, Reading, Statement, StatementKind};
use crate::rules::{Problem, Value};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    /// Whether actions can differ in cost.
    pub(crate) is_weighted: bool,
    /// Whether what an action does can depend on the cost so far.
    pub(crate) reads_cost: bool,
    pub(crate) prints_cost: bool,
    pub(crate) has_chance: bool,
    pub(crate) has_sets: bool,
    /// Whether some action never steps.
    pub(crate) acts_on_the_spot: bool,
    /// Whether some action has a choice of how far to go.
    pub(crate) has_runs: bool,
    /// How many times as long as a plain step a move takes to work out, judged from the size of the rules.
    pub(crate) heaviness: u64,
}

impl Traits {
    pub(crate) fn of(problem: &Problem) -> Self {
        let bodies =
            || problem.actions.iter().map(|action| &action.body).chain(problem.enters.iter().map(|enter| &enter.body));
        let has = |test: fn(&StatementKind) -> bool| bodies().flatten().any(|statement| statement.holds(&test));
        let cost = |cost: &Expression| match cost.kind {
            ExpressionKind::Literal(Value::Integer(cost)) => Some(cost),
            _ => None,
        };
        let first_cost = problem.actions.first().and_then(|action| cost(&action.cost));
        let is_cost = |part: &Expression| matches!(part.reading(), Some(Reading::Cost | Reading::Farthest));
        let is_step = |kind: &StatementKind| matches!(kind, StatementKind::Step(_));
        let is_local = |part: &Expression| matches!(part.reading(), Some(Reading::Local(_)));
        let is_run =
            |kind: &StatementKind| matches!(kind, StatementKind::Repeat(times, _) if times.find(&is_local).is_some());
        Self {
            is_weighted: has(|kind| matches!(kind, StatementKind::Pay(_) | StatementKind::Raise(_)))
                || problem.actions.iter().any(|action| first_cost.is_none() || cost(&action.cost) != first_cost),
            reads_cost: has(|kind| matches!(kind, StatementKind::Raise(_) | StatementKind::Deadline(_))),
            prints_cost: problem.answer.expressions().any(|expression| expression.find(&is_cost).is_some()),
            has_chance: has(|kind| matches!(kind, StatementKind::Choose(Chooser::Chance, ..))),
            has_sets: problem.variables.iter().any(|variable| matches!(variable.domain, Domain::SetOf(_))),
            acts_on_the_spot: problem
                .actions
                .iter()
                .any(|action| !action.body.iter().any(|statement| statement.holds(&is_step))),
            heaviness: 1
                + (bodies().map(|body| size_of_block(body)).sum::<u64>() + problem.goal.as_ref().map_or(0, size_of))
                    .min(600)
                    / 40,
            has_runs: bodies().flatten().any(|statement| statement.holds(&is_run)),
        }
    }
}

/// The rounds that a loop is taken to make.
const ROUNDS: u64 = 4;

fn size_of_block(block: &[Statement]) -> u64 {
    let size = |statement: &Statement| {
        let longest = statement.blocks().into_iter().map(size_of_block).max().unwrap_or(0);
        match &statement.kind {
            StatementKind::Repeat(..) | StatementKind::For(..) => ROUNDS * longest,
            StatementKind::If(value, ..) | StatementKind::Assign(_, value) => size_of(value) + longest,
            _ => 1 + longest,
        }
    };
    block.iter().map(size).sum::<u64>().min(u64::from(u32::MAX))
}

fn size_of(expression: &Expression) -> u64 {
    let rounds = if matches!(expression.kind, ExpressionKind::Quantify(..)) { ROUNDS } else { 1 };
    (1 + rounds * expression.children().iter().map(size_of).sum::<u64>()).min(u64::from(u32::MAX))
}
