//! The types of records, and of the operations on boards and lists that a search does not have.

use super::context::Checker;
use super::error::Checked;
use crate::rules::Span;
use crate::rules::syntax::{Name, SyntaxNode};
use crate::rules::tree::build::{apply, quantify, read};
use crate::rules::tree::{BoardOperation, Expression, Operation, Quantifier, Reading, Type};
use crate::text::message;

pub(super) fn on_boards(
    operation: BoardOperation,
    operands: impl Into<Vec<Expression>>,
    value_type: Type,
    span: Span,
) -> Expression {
    apply(Operation::OnBoards(operation), operands, value_type, span)
}

/// The keys of `sorted` or `distinct`, as one record whose fields have no names.
fn record_of_keys(keys: Vec<Expression>, span: Span) -> Expression {
    let fields = keys
        .iter()
        .map(|key| (String::new(), key.value_type.clone()));
    let value_type = Type::Record(fields.collect());
    on_boards(BoardOperation::MakeRecord, keys, value_type, span)
}

impl<'a> Checker<'a> {
    pub(super) fn record(
        &mut self,
        names: &[Name],
        values: &'a [SyntaxNode<'a>],
        span: Span,
    ) -> Checked<Expression> {
        self.need_boards(span)?;
        let mut fields: Vec<(String, Type)> = Vec::new();
        let mut operands = Vec::new();
        for (&name, value) in names.iter().zip(values) {
            if fields.iter().any(|(earlier, _)| earlier == name.text) {
                return Err(self.declared_twice(name));
            }
            let value = self.scalar(value)?;
            fields.push((name.text.to_owned(), value.value_type.clone()));
            operands.push(value);
        }
        Ok(on_boards(
            BoardOperation::MakeRecord,
            operands,
            Type::Record(fields.into()),
            span,
        ))
    }

    pub(super) fn field_of(
        &self,
        record: Expression,
        name: Name,
        span: Span,
    ) -> Checked<Expression> {
        let fields = record.value_type.fields().unwrap_or_default();
        let Some(number) = fields.iter().position(|(field, _)| field == name.text) else {
            let message = message!(
                "{record} has no field `{name}`",
                "{record}에는 `{name}` 필드가 없습니다",
                record = record.value_type,
                name = name.text
            );
            let names = fields.iter().map(|(field, _)| field.as_str());
            return Err(self
                .source
                .error(name.span, message)
                .suggesting(name.text, names)
                .into());
        };
        let value_type = fields[number].1.clone();
        Ok(on_boards(
            BoardOperation::FieldOf(number),
            [record],
            value_type,
            span,
        ))
    }

    /// `sharks.size`, which is short for `map(s in sharks: s.size)`.
    pub(super) fn member_of_each(
        &mut self,
        list: Expression,
        name: Name,
        span: Span,
    ) -> Checked<Expression> {
        let slot = self.hidden_local();
        let member = read(Reading::Local(slot), self.member_type(&list)?, list.span);
        let body = self.member_of(member, name, span)?;
        let value_type = body.value_type.clone().list();
        Ok(quantify(
            Quantifier::Map,
            slot,
            [list, body],
            value_type,
            span,
        ))
    }

    /// A board or a list, with a list as its index.
    pub(super) fn several_parts(
        &self,
        whole: Expression,
        keys: Expression,
        span: Span,
    ) -> Checked<Expression> {
        let (operation, key, member) = match &whole.value_type {
            Type::Board(member) => (BoardOperation::BoardAtEach, Type::Cell, (**member).clone()),
            _ => (
                BoardOperation::MembersAt,
                Type::Integer,
                self.member_type(&whole)?,
            ),
        };
        let keys = self.fit(keys, &key.list())?;
        Ok(on_boards(operation, [whole, keys], member.list(), span))
    }

    pub(super) fn board_function(
        &mut self,
        operation: BoardOperation,
        function: Name,
        arguments: &'a [SyntaxNode<'a>],
        span: Span,
    ) -> Checked<Expression> {
        self.need_boards(span)?;
        let cells = Type::Cell.list();
        let any_list = Type::Nothing.list();
        let expected = match operation {
            BoardOperation::Near => vec![Type::Cell, Type::Direction.list()],
            BoardOperation::Line => vec![Type::Cell; arguments.len().max(2)],
            BoardOperation::Rectangle => vec![Type::Cell; 2],
            BoardOperation::Subsets => vec![Type::Integer, any_list],
            BoardOperation::Labels => vec![cells.clone().list()],
            BoardOperation::Flatten => vec![any_list.list()],
            _ => vec![any_list],
        };
        self.check_count(function, arguments, expected.len(), span)?;
        let mut operands = Vec::new();
        for (argument, expected) in arguments.iter().zip(&expected) {
            operands.push(self.typed(argument, expected)?);
        }
        let value_type = match operation {
            BoardOperation::Subsets => operands[1].value_type.clone().list(),
            BoardOperation::Labels => Type::Integer.board(),
            BoardOperation::Flatten => self.member_type(&operands[0])?,
            BoardOperation::Reversed => operands[0].value_type.clone(),
            _ => cells,
        };
        Ok(on_boards(operation, operands, value_type, span))
    }

    /// `max(xs)` and `sorted(xs)`, in which each member stands for itself.
    pub(super) fn over_members(
        &mut self,
        quantifier: Quantifier,
        list: &'a SyntaxNode<'a>,
        span: Span,
    ) -> Checked<Expression> {
        let list = self.expression(list)?;
        let slot = self.hidden_local();
        let member = read(Reading::Local(slot), self.member_type(&list)?, list.span);
        self.quantified_by(quantifier, slot, list, vec![member], span)
    }

    /// The keys as one record. A key that is a record gives its fields.
    pub(super) fn keys(&self, written: Vec<Expression>, span: Span) -> Checked<Expression> {
        let mut keys = Vec::new();
        for key in written {
            if key.value_type.is_scalar() {
                keys.push(key);
                continue;
            }
            let Some(fields) = key.value_type.fields() else {
                let expected = message!("a single value or a record", "단일 값 또는 레코드");
                return Err(self.mismatch(&key, expected));
            };
            for (number, (_, field)) in fields.iter().enumerate() {
                let operation = BoardOperation::FieldOf(number);
                keys.push(on_boards(operation, [key.clone()], field.clone(), key.span));
            }
        }
        Ok(record_of_keys(keys, span))
    }
}
