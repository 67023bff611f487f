//! What several parts of the crate ask about the rules.
//!
//! Whatever depends on what a node does is derived from its [`NodeEffect`]s.

use std::ops::RangeInclusive;

use super::{
    Binding, Condition, ConditionKind, Domain, Expression, NodeEffect, Problem, Reading, Statement,
    StatementKind, Storage,
};

impl Problem {
    /// A condition as it is written, on one line.
    pub(crate) fn quote_condition(&self, condition: &Condition) -> String {
        let written = self.source.quote_on_one_line(condition.span);
        match &condition.kind {
            // `start at 'S'` requires such a tile without saying so.
            ConditionKind::TileCount { tiles, .. } if tiles.span == condition.span => {
                format!("some {written}")
            }
            _ => written,
        }
    }

    /// The input and the output of each `example` in the rules.
    pub fn examples(&self) -> impl Iterator<Item = (&str, &str)> {
        self.about
            .examples
            .iter()
            .map(|example| (example.input.as_str(), example.output.as_str()))
    }

    /// The bodies of the actions and of the `enter`s.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = &[Statement]> {
        self.actions
            .iter()
            .map(|action| &action.body[..])
            .chain(self.enters.iter().map(|enter| &enter.body[..]))
    }

    /// Whether any statement of an action or an `enter` passes the test.
    pub(crate) fn has_statement(&self, test: impl Fn(&StatementKind) -> bool) -> bool {
        self.bodies()
            .flatten()
            .any(|statement| statement.holds(&test))
    }

    /// Whether the cost so far can decide where an action leads, and not only what it costs.
    pub(crate) fn has_deadline(&self) -> bool {
        self.has_statement(|kind| {
            kind.may(NodeEffect::Reads(Storage::Cost)) && kind.has_effect(decides_successors)
        })
    }

    /// What every action costs, if the rules spell out one amount and never add to it.
    pub(crate) fn cost_of_every_action(&self) -> Option<i64> {
        let first = self.actions.first()?.cost.literal()?;
        let is_shared = self
            .actions
            .iter()
            .all(|action| action.cost.literal() == Some(first));
        let adds = self.has_statement(|kind| kind.may(NodeEffect::Writes(Storage::Cost)));
        (is_shared && !adds).then(|| first.integer())
    }

    pub(crate) fn is_set(&self, variable: usize) -> bool {
        matches!(self.variables[variable].domain, Domain::SetOf(_))
    }

    /// The condition that demands a route.
    pub(crate) fn solvable(&self) -> Option<&Condition> {
        self.conditions
            .iter()
            .find(|condition| matches!(condition.kind, ConditionKind::Solvable))
    }

    /// Each condition on the number of cases in a file, with the numbers that it allows.
    pub(crate) fn case_counts(&self) -> impl Iterator<Item = (&Condition, RangeInclusive<usize>)> {
        self.conditions
            .iter()
            .filter_map(|condition| match condition.kind {
                ConditionKind::CaseCount { least, most } => Some((condition, least..=most)),
                _ => None,
            })
    }

    /// The conditions that only solving a case can decide.
    pub(crate) fn promises(&self) -> impl Iterator<Item = &Condition> {
        self.conditions.iter().filter(|condition| {
            matches!(
                condition.kind,
                ConditionKind::Solvable | ConditionKind::Afterwards(_)
            )
        })
    }

    /// Whether any part of an expression, or of a constant that it reads, passes the test.
    pub(crate) fn reaches(
        &self,
        expression: &Expression,
        test: &impl Fn(&Expression) -> bool,
    ) -> bool {
        let passes = |part: &Expression, passing_constants: &[bool]| match part.reading() {
            Some(Reading::Constant(number)) => passing_constants[number],
            _ => test(part),
        };
        // A constant reads only earlier ones.
        let mut passing = Vec::new();
        for constant in &self.constants {
            passing.push(constant.value.holds(|part| passes(part, &passing)));
        }
        expression.holds(|part| passes(part, &passing))
    }

    /// Whether the grid has layers between which only `above` and `below` lead.
    pub(crate) fn has_layers_apart(&self) -> bool {
        self.procedure.is_some() && self.layout.grid.layers.is_some()
    }

    /// Whether the judge has said how many cases a file may hold.
    pub(crate) fn is_case_count_published(&self) -> bool {
        self.case_counts()
            .any(|(condition, _)| condition.binding != Binding::Assumed)
    }
}

impl Expression {
    /// The first part that makes the value depend on more than the case: on the state, or on a
    /// local that is bound outside.
    pub(crate) fn varying_part(&self) -> Option<&Self> {
        self.varying_part_given(&mut Vec::new())
    }

    /// Whether the value depends on nothing but the case and this local.
    pub(crate) fn varies_only_with(&self, local: usize) -> bool {
        self.varying_part_given(&mut vec![local]).is_none()
    }

    fn varying_part_given(&self, bound_locals: &mut Vec<usize>) -> Option<&Self> {
        if self.kind.has_effect(|effect| varies(effect, bound_locals)) {
            return Some(self);
        }
        let outer_count = bound_locals.len();
        bound_locals.extend(self.kind.bound_locals());
        let found = self
            .children()
            .iter()
            .find_map(|child| child.varying_part_given(bound_locals));
        bound_locals.truncate(outer_count);
        found
    }
}

/// Whether an effect keeps an expression from being worked out once for a whole case.
#[deny(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants
)]
fn varies(effect: NodeEffect, bound_locals: &[usize]) -> bool {
    match effect {
        NodeEffect::ReadsCase(_)
        | NodeEffect::UsesCoordinates
        | NodeEffect::Branches
        | NodeEffect::Loops
        | NodeEffect::Fails => false,
        NodeEffect::Reads(Storage::Local(slot)) => !bound_locals.contains(&slot),
        NodeEffect::Reads(_)
        | NodeEffect::ReadsResults
        | NodeEffect::Writes(_)
        | NodeEffect::AddsMember(_)
        | NodeEffect::RunsEnterRules
        | NodeEffect::Blocks
        | NodeEffect::Forks
        | NodeEffect::LeavesLoop => true,
    }
}

/// Whether an effect bears on which states an action leads to.
#[deny(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants
)]
fn decides_successors(effect: NodeEffect) -> bool {
    match effect {
        NodeEffect::ReadsCase(_)
        | NodeEffect::Reads(_)
        | NodeEffect::ReadsResults
        | NodeEffect::UsesCoordinates
        | NodeEffect::Writes(Storage::Cost)
        | NodeEffect::Fails => false,
        NodeEffect::Writes(_)
        | NodeEffect::AddsMember(_)
        | NodeEffect::RunsEnterRules
        | NodeEffect::Blocks
        | NodeEffect::Branches
        | NodeEffect::Forks
        | NodeEffect::Loops
        | NodeEffect::LeavesLoop => true,
    }
}
