//! What kind of search a problem calls for.

use crate::rules::Problem;
use crate::rules::tree::{
    Action, Chooser, Expression, ExpressionKind, NodeEffect, Reading, Statement, StatementKind,
    Storage, Type,
};

/// The rounds that a loop is taken to make.
const ROUNDS: u64 = 4;
/// So many nodes of the rules take as long as a plain step.
const NODES_FOR_A_STEP: u64 = 40;
/// More nodes than this do not count, or large rules would get too few inputs.
const MOST_COUNTED_NODES: u64 = 600;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    pub(crate) is_procedure: bool,
    /// Whether actions can differ in cost.
    pub(crate) is_weighted: bool,
    /// Whether what an action does can depend on the cost so far.
    pub(crate) reads_cost: bool,
    pub(super) prints_cost: bool,
    pub(crate) has_chance: bool,
    pub(crate) has_sets: bool,
    pub(crate) has_counters: bool,
    /// Whether some action never steps.
    pub(super) acts_on_the_spot: bool,
    /// Whether some action has a choice of how far to go.
    pub(super) has_runs: bool,
    /// How many plain steps it takes to work out one move, judged by the size of the rules.
    pub(crate) heaviness: u64,
}

impl Traits {
    pub(crate) fn of(problem: &Problem) -> Self {
        let goal_size = problem.goal.as_ref().map_or(0, size_of_expression);
        let size = problem.bodies().map(size_of_block).sum::<u64>() + goal_size;
        Self {
            is_procedure: problem.procedure.is_some(),
            is_weighted: problem.cost_of_every_action().is_none(),
            reads_cost: problem.has_statement(|kind| kind.may(NodeEffect::Reads(Storage::Cost))),
            prints_cost: problem.answer.reads_cost(),
            has_chance: problem
                .has_statement(|kind| matches!(kind, StatementKind::Choose(Chooser::Chance, ..))),
            has_sets: (0..problem.variables.len()).any(|variable| problem.is_set(variable)),
            has_counters: problem
                .variables
                .iter()
                .any(|variable| variable.value_type == Type::Integer),
            acts_on_the_spot: !problem.actions.iter().all(steps),
            has_runs: problem.has_statement(repeats_as_chosen),
            heaviness: 1 + size.min(MOST_COUNTED_NODES) / NODES_FOR_A_STEP,
        }
    }
}

fn steps(action: &Action) -> bool {
    action
        .body
        .iter()
        .any(|statement| statement.holds(&|kind| kind.may(NodeEffect::RunsEnterRules)))
}

fn repeats_as_chosen(kind: &StatementKind) -> bool {
    let StatementKind::Repeat(times, _) = kind else {
        return false;
    };
    times.reads(|reading| matches!(reading, Reading::Local(_)))
}

/// Sizes are capped, so that nested loops cannot make them overflow.
fn size_of_block(block: &[Statement]) -> u64 {
    block
        .iter()
        .map(size_of_statement)
        .sum::<u64>()
        .min(u64::from(u32::MAX))
}

fn size_of_statement(statement: &Statement) -> u64 {
    let longest = statement
        .blocks()
        .into_iter()
        .map(size_of_block)
        .max()
        .unwrap_or(0);
    match &statement.kind {
        kind if kind.may(NodeEffect::Loops) => ROUNDS * longest,
        StatementKind::If(value, ..) | StatementKind::Assign(_, value) => {
            size_of_expression(value) + longest
        }
        _ => 1 + longest,
    }
}

fn size_of_expression(expression: &Expression) -> u64 {
    let rounds = if matches!(expression.kind, ExpressionKind::Quantify(..)) {
        ROUNDS
    } else {
        1
    };
    let parts: u64 = expression.children().iter().map(size_of_expression).sum();
    (1 + rounds * parts).min(u64::from(u32::MAX))
}
