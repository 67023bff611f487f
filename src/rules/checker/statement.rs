//! Statements.

use super::context::Checker;
use super::error::{CheckError, Checked};
use crate::rules::Span;
use crate::rules::syntax::{
    Assigned, Name, SyntaxNode, WrittenArm, WrittenStatement, WrittenStatementKind as Written,
};
use crate::rules::tree::{
    Arm, Chooser, Domain, Expression, Operation, Reading, Statement, StatementKind, Target, Type,
};
use crate::text::message;

/// What a block lies inside.
#[derive(Clone, Copy, Default)]
pub(super) struct Within {
    pub(super) enter: bool,
    pub(super) a_loop: bool,
    pub(super) at_once: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn block(
        &mut self,
        block: &'a [WrittenStatement<'a>],
        within: Within,
    ) -> Checked<Vec<Statement>> {
        self.scoped(|checker| checker.statements(block, within))
    }

    /// Their locals stay in sight.
    pub(super) fn statements(
        &mut self,
        block: &'a [WrittenStatement<'a>],
        within: Within,
    ) -> Checked<Vec<Statement>> {
        let mut statements = Vec::new();
        for written in block {
            self.check_is_allowed_here(written, within)?;
            let kind = self.statement(&written.kind, written.span, within)?;
            statements.push(Statement {
                kind,
                span: written.span,
            });
        }
        Ok(statements)
    }

    /// Refuses a statement that belongs to the other form of rules, or that cannot be done at once.
    fn check_is_allowed_here(&self, written: &WrittenStatement, within: Within) -> Checked<()> {
        let span = written.span;
        let chooser = match &written.kind {
            Written::Let(_, assigned) | Written::Assign(_, assigned) => assigned.chooser,
            _ => None,
        };
        let needs_agent = match written.kind {
            Written::Store(..) | Written::ForAtOnce(..) => return self.need_boards(span),
            Written::Step(_) => "step",
            Written::Pay(_) => "pay",
            Written::Raise(_) => "raise",
            Written::Deadline(_) => "deadline",
            _ if chooser == Some(Chooser::Chance) => "random",
            _ if chooser.is_some() && within.at_once => {
                let message = message!(
                    "what is done `at once` cannot choose",
                    "`at once` 반복문 안에서는 선택할 수 없습니다"
                );
                return Err(self.error(span, message));
            }
            _ => return Ok(()),
        };
        if self.is_procedure {
            return Err(self.no_agent(needs_agent, span));
        }
        Ok(())
    }

    fn statement(
        &mut self,
        written: &'a Written<'a>,
        span: Span,
        within: Within,
    ) -> Checked<StatementKind> {
        let looping = Within {
            a_loop: true,
            ..within
        };
        Ok(match written {
            Written::Step(_) if within.enter => {
                let message = message!(
                    "`enter` cannot `step`, since that would run it again",
                    "`enter` 안에서는 `step` 문을 쓸 수 없습니다. \
                     `enter` 규칙이 다시 실행되기 때문입니다"
                );
                let error = self.error(span, message);
                return Err(error.help(message!(
                    "move with `here = …`, or `repeat` the step in the action",
                    "`here = …`처럼 옮기거나, \
                     행동 안에서 `repeat` 문으로 `step` 문을 반복하세요"
                )));
            }
            Written::Break if !within.a_loop => {
                let message = message!(
                    "`break` stands outside a loop",
                    "`break` 문이 반복문 밖에 있습니다"
                );
                return Err(self.error(span, message));
            }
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
            Written::Store(place, operation, value) => {
                self.store(place, *operation, value, span)?
            }
            Written::ForAtOnce(member, list, body) => {
                self.at_once(*member, list, body, within, span)?
            }
            Written::Change(name, operation, amount) => {
                self.change(*name, *operation, amount, span)?
            }
            Written::Pay(amount) => StatementKind::Pay(self.typed(amount, &Type::Integer)?),
            Written::Raise(amount) => StatementKind::Raise(self.typed(amount, &Type::Integer)?),
            Written::Deadline(amount) => {
                StatementKind::Deadline(self.typed(amount, &Type::Integer)?)
            }
            Written::If(condition, then, otherwise) => {
                let condition = self.typed(condition, &Type::Boolean)?;
                StatementKind::If(
                    condition,
                    self.block(then, within)?,
                    self.block(otherwise, within)?,
                )
            }
            Written::Match(subject, arms) => self.matching(subject, arms, within)?,
            Written::Repeat(count, body) => StatementKind::Repeat(
                self.typed(count, &Type::Integer)?,
                self.block(body, looping)?,
            ),
            Written::For(member, list, body) => self.scoped(|checker| {
                let list = checker.expression(list)?;
                let slot = checker.bind(*member, checker.member_type(&list)?, false)?;
                Ok(StatementKind::For(
                    slot,
                    list,
                    checker.block(body, looping)?,
                ))
            })?,
        })
    }

    fn at_once(
        &mut self,
        member: Name<'a>,
        list: &'a SyntaxNode<'a>,
        body: &'a [WrittenStatement<'a>],
        within: Within,
        span: Span,
    ) -> Checked<StatementKind> {
        if within.at_once {
            let message = message!(
                "this is already done `at once`",
                "이미 `at once` 반복문 안입니다"
            );
            return Err(self.error(span, message));
        }
        let list = self.expression(list)?;
        // Only variables have a value from before the loop, so the locals around it stay as they are.
        let outer_scope = self.scope.clone();
        for (_, local) in &mut self.scope {
            local.can_change = false;
        }
        let slot = self.bind(member, self.member_type(&list)?, false)?;
        let within = Within {
            a_loop: true,
            at_once: true,
            ..within
        };
        let body = self.block(body, within)?;
        self.scope = outer_scope;
        Ok(StatementKind::ForAtOnce(slot, list, body))
    }

    pub(super) fn assignment(
        &self,
        target: Target,
        expected: &Type,
        assigned: &Assigned,
        value: Expression,
    ) -> Checked<StatementKind> {
        let expected = if assigned.chooser.is_some() {
            expected.clone().list()
        } else {
            expected.clone()
        };
        self.check_assignable(&value, &expected)?;
        Ok(match assigned.chooser {
            Some(chooser) => StatementKind::Choose(chooser, target, value),
            None => StatementKind::Assign(target, value),
        })
    }

    /// Stricter than `fit`: a local that began as `[]` must stay empty, since whatever reads it
    /// was checked without knowing the type of its members.
    pub(super) fn check_assignable(&self, value: &Expression, expected: &Type) -> Checked<()> {
        if value.value_type.unify(expected).as_ref() == Some(expected) {
            return Ok(());
        }
        let error = self.mismatch(value, expected);
        if self.is_procedure && *expected == Type::Nothing.list() {
            return Err(error.help(message!(
                "say what the empty list will hold, as in `[] of integer`",
                "`[] of integer`처럼 빈 리스트에 무엇을 담을지 적으세요"
            )));
        }
        Err(error)
    }

    /// What can be assigned to under a name, and the expression that reads it.
    pub(super) fn target(&mut self, name: Name<'a>) -> Checked<(Target, Expression)> {
        let current = self.named(name)?;
        let target = match (self.local(name.text), current.reading()) {
            (Some(local), Some(Reading::Local(slot))) if local.can_change => Target::Local(slot),
            (None, Some(Reading::Here)) if name.text == "here" => Target::Here,
            (None, Some(Reading::Variable(number))) if self.variables[number].name == name.text => {
                Target::Variable(number)
            }
            _ => return Err(self.cannot_change(name)),
        };
        Ok((target, current))
    }

    fn cannot_change(&self, name: Name) -> CheckError {
        let Name { text, span } = name;
        let help = match text {
            "grid" if self.is_procedure => message!(
                "the grid never changes; change a copy, such as `state room = grid`",
                "격자는 바뀌지 않습니다. `state room = grid`처럼 복사본을 만들어 바꾸세요"
            ),
            _ if self.is_procedure => message!(
                "only a `state` and a `let` inside a block can, \
                 and `at once` not a `let` from outside it",
                "바꿀 수 있는 것은 `state` 변수와 블록 안의 `let` 변수뿐입니다. \
                 `at once` 반복문에서는 그 밖에서 선언한 `let` 변수도 바꿀 수 없습니다"
            ),
            "tile" => message!(
                "the grid never changes; keep the cells that have in a `set of cells(…)`",
                "격자는 바뀌지 않습니다. 달라진 칸은 `set of cells(…)` 집합에 담아 두세요"
            ),
            _ => message!(
                "only `here`, a `state` and a `let` inside a block can",
                "바꿀 수 있는 것은 `here`, `state` 변수, 블록 안의 `let` 변수뿐입니다"
            ),
        };
        let message = message!("`{text}` cannot change", "`{text}` 값은 바꿀 수 없습니다");
        self.error(span, message).help(help)
    }

    /// `+=` or `-=`.
    fn change(
        &mut self,
        name: Name<'a>,
        operation: Operation,
        amount: &'a SyntaxNode<'a>,
        span: Span,
    ) -> Checked<StatementKind> {
        let (target, current) = self.target(name)?;
        let amount = self.expression(amount)?;
        if self.is_procedure {
            return self.change_in_place(target, current, operation, amount, span);
        }
        if let Target::Variable(number) = target
            && matches!(self.variables[number].domain, Domain::SetOf(_))
            && amount.value_type.is_scalar()
        {
            let member = self.fit(amount, &self.member_type(&current)?)?;
            let kind = if operation == Operation::Add {
                StatementKind::Insert
            } else {
                StatementKind::Remove
            };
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
        subject: &'a SyntaxNode<'a>,
        arms: &'a [WrittenArm<'a>],
        within: Within,
    ) -> Checked<StatementKind> {
        let subject = self.scalar(subject)?;
        let mut checked = Vec::new();
        for arm in arms {
            let values = match &arm.values[..] {
                [] => None,
                values => Some(self.spread(values, &subject.value_type)?),
            };
            checked.push(Arm {
                values,
                body: self.block(&arm.body, within)?,
                span: arm.span,
            });
        }
        Ok(StatementKind::Match(subject, checked))
    }
}
