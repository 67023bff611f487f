//! `=`, `+=` and `-=` on a variable of a run, or on a part of one.

use super::context::Checker;
use super::error::{CheckError, Checked};
use crate::rules::Span;
use crate::rules::syntax::{Name, NodeKind, SyntaxNode};
use crate::rules::tree::build::apply;
use crate::rules::tree::{BoardOperation, Expression, Operation, StatementKind, Target, Type};
use crate::text::message;

impl<'a> Checker<'a> {
    pub(super) fn store(
        &mut self,
        written: &'a SyntaxNode<'a>,
        operation: Option<Operation>,
        value: &'a SyntaxNode<'a>,
        span: Span,
    ) -> Checked<StatementKind> {
        let name = root_of(written).ok_or_else(|| self.no_place(written.span))?;
        let (target, _) = self.target(name)?;
        let place = self.expression(written)?;
        let value = self.expression(value)?;
        if place.is_several_parts() && is_one_place(&place.children()[0]) {
            return self.store_in_several(target, place, operation, value);
        }
        if !is_one_place(&place) {
            return Err(self.no_place(place.span));
        }
        if let Some(operation) = operation {
            return self.change_in_place(target, place, operation, value, span);
        }
        self.check_assignable(&value, &place.value_type)?;
        Ok(StatementKind::Store(target, None, Box::new([place, value])))
    }

    fn no_place(&self, span: Span) -> CheckError {
        let message = message!(
            "only a part of a board, a list or a record can be assigned",
            "값을 넣을 수 있는 것은 보드, 리스트, 레코드의 일부뿐입니다"
        );
        self.error(span, message)
    }

    /// `+=` or `-=`. A list takes one member as well as a list of them.
    pub(super) fn change_in_place(
        &self,
        target: Target,
        place: Expression,
        operation: Operation,
        mut amount: Expression,
        span: Span,
    ) -> Checked<StatementKind> {
        if place.value_type.member().is_some() && amount.value_type.is_plain() {
            let list_type = amount.value_type.clone().list();
            let list_span = amount.span;
            amount = apply(Operation::MakeList, [amount], list_type, list_span);
        }
        let expected = place.value_type.clone();
        let changed = self.operator(operation, vec![place, amount], span)?;
        self.check_assignable(&changed, &expected)?;
        let (Some(operation), [place, amount]) = (changed.operation(), changed.children()) else {
            unreachable!("a sum or a difference has two operands")
        };
        let pair = Box::new([place.clone(), amount.clone()]);
        Ok(StatementKind::Store(target, Some(operation), pair))
    }

    /// `board[cells] = 0`, or with a list that has a value for each.
    fn store_in_several(
        &self,
        target: Target,
        place: Expression,
        operation: Option<Operation>,
        value: Expression,
    ) -> Checked<StatementKind> {
        let member = self.member_type(&place)?;
        if !member.is_plain() || operation.is_some() && member != Type::Integer {
            return Err(self.mismatch(&place, Type::Integer.list()));
        }
        let expected = if value.value_type.member().is_some() {
            member.list()
        } else {
            member
        };
        self.check_assignable(&value, &expected)?;
        Ok(StatementKind::Store(
            target,
            operation,
            Box::new([place, value]),
        ))
    }
}

/// The name before all `[…]` and `.field`.
fn root_of<'a>(place: &SyntaxNode<'a>) -> Option<Name<'a>> {
    match place.kind {
        NodeKind::Name(text) => Some(Name {
            text,
            span: place.span,
        }),
        NodeKind::Index | NodeKind::Member(_) => root_of(&place.parts[0]),
        _ => None,
    }
}

fn is_one_place(place: &Expression) -> bool {
    match place.operation() {
        Some(
            Operation::Index | Operation::BoardAt | Operation::OnBoards(BoardOperation::FieldOf(_)),
        ) => is_one_place(&place.children()[0]),
        _ => place.reading().is_some(),
    }
}
