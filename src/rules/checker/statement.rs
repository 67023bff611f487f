//! Statements.

use super::{Checked, Checker};
use crate::rules::Span;
use crate::rules::syntax::{self, Assigned, Name, Node, StatementKind as Written};
use crate::rules::tree::{Arm, Domain, Expression, Operation, Reading, Statement, StatementKind, Target, Type};

/// What a block lies inside.
#[derive(Clone, Copy, Default)]
pub(super) struct Within {
    pub(super) enter: bool,
    pub(super) repeat: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn block(&mut self, block: &'a [syntax::Statement<'a>], within: Within) -> Checked<Vec<Statement>> {
        self.scoped(|checker| {
            let checked = |written: &'a syntax::Statement| {
                Ok(Statement { kind: checker.statement(&written.kind, written.span, within)?, span: written.span })
            };
            block.iter().map(checked).collect()
        })
    }

    fn statement(&mut self, written: &'a Written<'a>, span: Span, within: Within) -> Checked<StatementKind> {
        let looping = Within { repeat: true, ..within };
        Ok(match written {
            Written::Step(_) if within.enter => {
                let error = self.error(span, "`enter` cannot `step`, since that would run it again");
                return Err(error.help("move with `here = …`, or `repeat` the step in the action"));
            }
            Written::Break if !within.repeat => return Err(self.error(span, "`break` stands outside a loop")),
            Written::Step(offset) => StatementKind::Step(self.typed(offset, &Type::Direction)?),
            Written::Block => StatementKind::Block,
            Written::Break => StatementKind::Break,
            Written::Let(name, assigned) => {
                let value = self.expression(&assigned.value)?;
                let value_type = match assigned.chooser {
                    Some(_) => self.member_type(&value)?,
                    None => value.value_type.clone(),
                };
                let slot = self.bind(*name, value_type.clone(), true)?;
                self.assignment(Target::Local(slot), &value_type, assigned, value)?
            }
            Written::Assign(name, assigned) => {
                let (target, current) = self.target(*name)?;
                let value = self.expression(&assigned.value)?;
                self.assignment(target, &current.value_type, assigned, value)?
            }
            Written::Change(name, operation, amount) => self.change(*name, *operation, amount, span)?,
            Written::Pay(amount) => StatementKind::Pay(self.typed(amount, &Type::Integer)?),
            Written::Raise(amount) => StatementKind::Raise(self.typed(amount, &Type::Integer)?),
            Written::Deadline(amount) => StatementKind::Deadline(self.typed(amount, &Type::Integer)?),
            Written::If(condition, then, otherwise) => {
                let condition = self.typed(condition, &Type::Boolean)?;
                StatementKind::If(condition, self.block(then, within)?, self.block(otherwise, within)?)
            }
            Written::Match(subject, arms) => self.matching(subject, arms, within)?,
            Written::Repeat(count, body) => {
                StatementKind::Repeat(self.typed(count, &Type::Integer)?, self.block(body, looping)?)
            }
            Written::For(member, list, body) => self.scoped(|checker| {
                let list = checker.expression(list)?;
                let slot = checker.bind(*member, checker.member_type(&list)?, false)?;
                Ok(StatementKind::For(slot, list, checker.block(body, looping)?))
            })?,
        })
    }

    pub(super) fn assignment(
        &self,
        target: Target,
        expected: &Type,
        assigned: &Assigned,
        value: Expression,
    ) -> Checked<StatementKind> {
        let expected = if assigned.chooser.is_some() { expected.clone().list() } else { expected.clone() };
        // Not `fit`: a local that began as `[]` must not come to hold members of a type unknown to its readers.
        if value.value_type.unify(&expected).as_ref() != Some(&expected) {
            return Err(self.mismatch(&value, expected));
        }
        Ok(match assigned.chooser {
            Some(chooser) => StatementKind::Choose(chooser, target, value),
            None => StatementKind::Assign(target, value),
        })
    }

    /// What can be assigned to under a name, and the expression that reads it.
    fn target(&mut self, name: Name<'a>) -> Checked<(Target, Expression)> {
        let current = self.named(name)?;
        let target = match (self.local(name.text), current.reading()) {
            (Some(local), Some(Reading::Local(slot))) if local.can_change => Target::Local(slot),
            (None, Some(Reading::Here)) if name.text == "here" => Target::Here,
            (None, Some(Reading::Variable(number))) if self.variables[number].name == name.text => {
                Target::Variable(number)
            }
            _ => {
                let error = self.error(name.span, format!("`{}` cannot change", name.text));
                return Err(error.help(match name.text {
                    "tile" => "the grid never changes; keep the cells that have in a `set of cells(…)`",
                    _ => "only `here`, a `state` and a `let` inside a block can",
                }));
            }
        };
        Ok((target, current))
    }

    fn change(
        &mut self,
        name: Name<'a>,
        operation: Operation,
        amount: &'a Node<'a>,
        span: Span,
    ) -> Checked<StatementKind> {
        let (target, current) = self.target(name)?;
        let amount = self.expression(amount)?;
        if let Target::Variable(number) = target
            && matches!(self.variables[number].domain, Domain::SetOf(_))
            && amount.value_type.is_scalar()
        {
            let member = self.fit(amount, &self.member_type(&current)?)?;
            let kind = if operation == Operation::Add { StatementKind::Insert } else { StatementKind::Remove };
            return Ok(kind(number, member));
        }
        let expected = current.value_type.clone();
        let changed = self.operator(operation, vec![current, amount], span)?;
        if changed.value_type != expected {
            return Err(self.mismatch(&changed, expected));
        }
        Ok(StatementKind::Assign(target, changed))
    }

    fn matching(
        &mut self,
        subject: &'a Node<'a>,
        arms: &'a [syntax::Arm<'a>],
        within: Within,
    ) -> Checked<StatementKind> {
        let subject = self.expression(subject)?;
        if !subject.value_type.is_scalar() {
            return Err(self.mismatch(&subject, "a single value"));
        }
        let arms = arms.iter().map(|arm| {
            let values = (!arm.values.is_empty()).then(|| self.spread(&arm.values, &subject.value_type)).transpose()?;
            Ok(Arm { values, body: self.block(&arm.body, within)?, span: arm.span })
        });
        let arms = arms.collect::<Checked<_>>()?;
        Ok(StatementKind::Match(subject, arms))
    }
}
