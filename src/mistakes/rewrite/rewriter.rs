//! Collects rewritten rules, and answers what every kind of rewrite asks about the true ones.

use super::{build, visit};
use crate::input::Case;
use crate::mistakes::kind::{Context, MistakeKind, Quote, Section};
use crate::mistakes::mistake::{Mistake, Variant};
use crate::reference::Interpreter;
use crate::rules::tree::{ConditionKind, Domain, Expression, Operation, Type};
use crate::rules::{NEVER, Problem, Span, Value};

/// How many locals each mutant of a procedure gets for the rewrites' own use.
const SPARE_LOCALS: usize = 3;

pub(super) struct Rewriter<'a> {
    pub(super) problem: &'a Problem,
    sample: &'a Case,
    mistakes: Vec<Mistake>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(problem: &'a Problem, sample: &'a Case) -> Self {
        Self {
            problem,
            sample,
            mistakes: Vec::new(),
        }
    }

    pub(super) fn into_mistakes(self) -> Vec<Mistake> {
        self.mistakes
    }

    /// Adds a mutant: a copy of the rules, changed. It joins the others of its kind.
    pub(super) fn add(
        &mut self,
        mistake: impl Into<MistakeKind>,
        change: impl FnOnce(&mut Problem),
    ) {
        let mut changed = self.problem.clone();
        if changed.procedure.is_some() {
            changed
                .locals
                .extend([const { String::new() }; SPARE_LOCALS]);
        }
        change(&mut changed);
        widen_ranges(&mut changed);
        let variant = Variant::Rules(Box::new(changed));
        let kind = mistake.into();
        match self.mistakes.iter_mut().find(|known| known.kind == kind) {
            Some(known) => {
                known.variants.push(variant);
                known.typical += 1;
            }
            None => self.mistakes.push(Mistake {
                kind,
                variants: vec![variant],
                typical: 1,
            }),
        }
    }

    /// Adds the mutant in which one part of an expression is changed.
    pub(super) fn replace(
        &mut self,
        mistake: impl Into<MistakeKind>,
        part: &Expression,
        change: impl Fn(&Expression) -> Expression,
    ) {
        self.add(mistake, |problem| visit::replace(problem, part, &change));
    }

    /// A local that no rule uses, and that every mutant of a procedure has.
    pub(super) fn spare_local(&self, number: usize) -> usize {
        debug_assert!(number < SPARE_LOCALS);
        self.problem.locals.len() + number
    }

    pub(super) fn quote(&self, span: Span) -> Quote {
        Quote::of(&self.problem.source, span)
    }

    pub(super) fn context(&self, parent: Option<&Expression>, section: &Section) -> Context {
        Context {
            expression: parent.map(|parent| self.quote(parent.span)),
            section: section.clone(),
        }
    }

    /// The members of a list of single values that is the same in every case.
    pub(super) fn fixed_members(&self, list: &Expression) -> Option<Vec<Value>> {
        let member = list.value_type.member()?;
        let reads_boards =
            list.holds(|part| matches!(part.operation(), Some(Operation::OnBoards(_))));
        if list.reads(|_| true) || reads_boards || !member.is_scalar() || *member == Type::Cell {
            return None;
        }
        let value = Interpreter::new(self.problem, self.sample)
            .evaluate(list)
            .ok()?;
        Some(value.members().to_vec())
    }

    /// Whether the layout gives the rows and the columns by the same size.
    pub(super) fn is_laid_out_square(&self) -> bool {
        matches!(self.problem.layout.grid.size, Some((rows, cols)) if rows == cols)
    }

    /// Whether a grid holds at most one of these tiles.
    pub(super) fn is_unique(&self, wanted: &[Value]) -> bool {
        self.problem.conditions.iter().any(|condition| {
            let ConditionKind::TileCount {
                tiles,
                each: false,
                most,
                ..
            } = &condition.kind
            else {
                return false;
            };
            most.literal() == Some(&Value::Integer(1))
                && self
                    .fixed_members(tiles)
                    .is_some_and(|tiles| wanted.iter().all(|tile| tiles.contains(tile)))
        })
    }
}

/// A solution that counts one too far has room for that, so its variables must not fail on it.
fn widen_ranges(problem: &mut Problem) {
    for variable in &mut problem.variables {
        if let Domain::Range(least, most) = &variable.domain {
            // One more than `never` would overflow.
            let ends = [most.clone(), build::integer(NEVER - 1)];
            let most = build::arithmetic(Operation::Minimum, ends);
            variable.domain = Domain::Range(build::plus(least, -1), build::plus(&most, 1));
        }
    }
}
