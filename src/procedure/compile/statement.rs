//! Statements.

#![deny(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants
)]

use std::mem;

use super::at_once::{run_in_lanes, sets_locals_once};
use super::compiler::{Compiler, NoteSite};
use crate::procedure::runtime::{Closure, Flow, Runtime, Unstopped};
use crate::procedure::values::Data;
use crate::rules::Span;
use crate::rules::tree::{
    Arm, Expression, Operation, RoundSchedule, Rounds, Statement, StatementKind, Target, Type,
};

impl Compiler<'_> {
    pub(in crate::procedure) fn block(&mut self, block: &[Statement]) -> Closure<Flow> {
        let mut statements: Vec<_> = block
            .iter()
            .map(|statement| self.statement(statement))
            .collect();
        if statements.len() == 1 {
            return statements.remove(0);
        }
        Box::new(move |runtime| {
            for statement in &statements {
                let flow = statement(runtime)?;
                if flow != Flow::Next {
                    return Ok(flow);
                }
            }
            Ok(Flow::Next)
        })
    }

    /// The body of the rounds. The member that a round is for is shown with it.
    pub(in crate::procedure) fn round(&mut self, rounds: &Rounds) -> Closure<Flow> {
        let RoundSchedule::Each(local, list) = &rounds.schedule else {
            return self.block(&rounds.body);
        };
        let member_type = list.value_type.member().unwrap_or(&Type::Nothing);
        let site = self.note_site(Target::Local(*local), member_type, false);
        let slot = self.local(*local);
        let body = self.block(&rounds.body);
        Box::new(move |runtime| {
            if let Some(notes) = &mut runtime.notes {
                notes.push((site, runtime.slots[slot].clone()));
            }
            body(runtime)
        })
    }

    fn statement(&mut self, statement: &Statement) -> Closure<Flow> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Block => Box::new(|_| Ok(Flow::Blocked)),
            StatementKind::Break => Box::new(|_| Ok(Flow::Break)),
            StatementKind::Assign(target, value) => self.assign(*target, value),
            StatementKind::Choose(_, target, options) => self.choose(*target, options),
            StatementKind::Store(target, operation, pair) => self.store(*target, *operation, pair),
            StatementKind::If(test, then, otherwise) => {
                let branch = self.branch(test.span);
                let test = self.word(test);
                let blocks = [otherwise, then].map(|block| self.block(block));
                Box::new(move |runtime| {
                    let holds = usize::from(test(runtime)? != 0);
                    runtime.activity.branches[branch][holds] = true;
                    blocks[holds](runtime)
                })
            }
            StatementKind::Match(subject, arms) => self.matching(subject, arms),
            StatementKind::Repeat(count, body) => {
                let count = self.word(count);
                let body = self.loop_body(body);
                Box::new(move |runtime| passes(0..count(runtime)?, &body, runtime, span, |_, _| {}))
            }
            StatementKind::For(local, list, body) => self.for_each(*local, list, body, span),
            StatementKind::ForAtOnce(local, list, body) => self.at_once(*local, list, body, span),
            StatementKind::Step(_)
            | StatementKind::Insert(..)
            | StatementKind::Remove(..)
            | StatementKind::Pay(_)
            | StatementKind::Raise(_)
            | StatementKind::Deadline(_) => unreachable!("a procedure has no agent"),
        }
    }

    /// The number of the `if` with this condition.
    pub(super) fn branch(&mut self, condition: Span) -> usize {
        self.branches
            .iter()
            .position(|&known| known == condition)
            .unwrap_or_else(|| {
                self.branches.push(condition);
                self.branches.len() - 1
            })
    }

    fn note_site(&mut self, target: Target, value_type: &Type, is_choice: bool) -> usize {
        let name = match target {
            Target::Local(local) => self.problem.locals[local].clone(),
            Target::Variable(number) => self.problem.variables[number].name.clone(),
            Target::Here => unreachable!("a procedure has no agent"),
        };
        self.note_sites.push(NoteSite {
            name,
            value_type: value_type.clone(),
            is_choice,
        });
        self.note_sites.len() - 1
    }

    fn assign(&mut self, target: Target, value: &Expression) -> Closure<Flow> {
        let slot = self.target(target);
        let is_shown = matches!(target, Target::Local(_)) && !self.is_in_loop;
        let site = is_shown.then(|| self.note_site(target, &value.value_type, false));
        let value = self.data(value);
        Box::new(move |runtime| {
            let value = value(runtime)?;
            if let Some((site, notes)) = site.zip(runtime.notes.as_mut()) {
                notes.push((site, value.clone()));
            }
            runtime.slots[slot] = value;
            Ok(Flow::Next)
        })
    }

    fn choose(&mut self, target: Target, options: &Expression) -> Closure<Flow> {
        let slot = self.target(target);
        let site = self.note_site(
            target,
            options.value_type.member().unwrap_or(&Type::Nothing),
            true,
        );
        let options = self.data(options);
        Box::new(move |runtime| {
            let mut pick = runtime.choices.replay(site);
            if pick.is_none() {
                let options = options(runtime)?;
                pick = runtime.choices.begin(site, options);
            }
            let Some(pick) = pick else {
                return Ok(Flow::Blocked);
            };
            if let Some(notes) = &mut runtime.notes {
                notes.push((site, pick.clone()));
            }
            runtime.slots[slot] = pick;
            Ok(Flow::Next)
        })
    }

    fn matching(&mut self, subject: &Expression, arms: &[Arm]) -> Closure<Flow> {
        let subject = self.data(subject);
        let compile = |arm: &Arm| {
            (
                arm.values.as_ref().map(|values| self.membership(values)),
                self.block(&arm.body),
            )
        };
        let arms: Vec<_> = arms.iter().map(compile).collect();
        Box::new(move |runtime| {
            let subject = subject(runtime)?;
            for (fits, body) in &arms {
                if fits
                    .as_ref()
                    .map_or(Ok(true), |fits| fits(runtime, &subject))?
                {
                    return body(runtime);
                }
            }
            Ok(Flow::Next)
        })
    }

    fn loop_body(&mut self, body: &[Statement]) -> Closure<Flow> {
        let outer = mem::replace(&mut self.is_in_loop, true);
        let body = self.block(body);
        self.is_in_loop = outer;
        body
    }

    fn for_each(
        &mut self,
        local: usize,
        list: &Expression,
        body: &[Statement],
        span: Span,
    ) -> Closure<Flow> {
        let painting = self.painting_of_regions(local, list, body);
        let list = self.data(list);
        let pass_over = self.pass_over(local, body, span);
        Box::new(move |runtime| {
            let list = list(runtime)?;
            match &painting {
                Some(paint) if paint(&list, runtime)? => Ok(Flow::Next),
                _ => pass_over(list, runtime),
            }
        })
    }

    fn pass_over(
        &mut self,
        local: usize,
        body: &[Statement],
        span: Span,
    ) -> impl Fn(Data, &mut Runtime) -> Unstopped<Flow> + use<> {
        let slot = self.local(local);
        let body = self.loop_body(body);
        move |list, runtime| {
            passes(list.members(), &body, runtime, span, |runtime, member| {
                runtime.slots[slot] = member
            })
        }
    }

    fn at_once(
        &mut self,
        local: usize,
        list: &Expression,
        body: &[Statement],
        span: Span,
    ) -> Closure<Flow> {
        let variables = self.problem.variables.len();
        let suits_lanes = list.operation() == Some(Operation::Everywhere)
            && sets_locals_once(body, &mut Vec::new());
        let list = self.data(list);
        self.is_frozen = true;
        let pass_over = self.pass_over(local, body, span);
        let scope = self.lane_scope(&[local]).filter(|_| suits_lanes);
        let in_lanes = scope.and_then(|scope| self.block_in_lanes(&scope, body));
        self.is_frozen = false;
        Box::new(move |runtime| {
            let (now, before) = runtime.slots.split_at_mut(variables);
            before[..variables].clone_from_slice(now);
            let flow = match &in_lanes {
                Some(body) if run_in_lanes(body, variables, runtime, span)? => Flow::Next,
                _ => pass_over(list(runtime)?, runtime)?,
            };
            // Drop the old values: while they are held, changing a variable means copying it.
            runtime.slots[variables..2 * variables].fill(Data::Word(0));
            Ok(flow)
        })
    }
}

/// Runs the body of a loop once for each item.
#[inline]
fn passes<T>(
    items: impl Iterator<Item = T>,
    body: &Closure<Flow>,
    runtime: &mut Runtime,
    span: Span,
    prepare: impl Fn(&mut Runtime, T),
) -> Unstopped<Flow> {
    for item in items {
        runtime.spend(1, span)?;
        prepare(runtime, item);
        match body(runtime)? {
            Flow::Next => {}
            Flow::Break => break,
            Flow::Blocked => return Ok(Flow::Blocked),
        }
    }
    Ok(Flow::Next)
}
