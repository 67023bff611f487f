//! Calls of functions, turns and quantifiers.

use super::builtin::{self, QUANTIFIERS, SIGNATURES};
use super::names::{Global, Local};
use super::{Checked, Checker, apply};
use crate::rules::Span;
use crate::rules::syntax::{Name, Node, NodeKind};
use crate::rules::tree::{Expression, ExpressionKind, Operation, Quantifier, Type};
use crate::text::counted;

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, function: Name<'a>, arguments: &'a [Node<'a>], span: Span) -> Checked<Expression> {
        let name = function.text;
        let global = self.global(name).filter(|_| self.local(name).is_none());
        if let Some((number, Global::Function { parameters, body })) = global {
            self.check_count(function, arguments, parameters.len(), span)?;
            return self.inline(number, parameters, body, arguments, span);
        }
        // A value never hides a function, so a field may be named `count`.
        let is_turn = |value: &Expression| value.value_type == Type::Turn;
        match self.named(function) {
            Ok(turn) if is_turn(&turn) => self.turned(turn, function, arguments, span),
            _ if builtin::functions().any(|known| known == name) => self.built_in(function, arguments, span),
            Ok(value) => match builtin::value(name, self.alphabet, function.span).filter(is_turn) {
                Some(turn) => self.turned(turn, function, arguments, span),
                None => Err(self.mismatch(&value, "a function or a turn")),
            },
            Err(error) => Err(error),
        }
    }

    fn check_count(&self, function: Name, arguments: &[Node], expected: usize, span: Span) -> Checked<()> {
        if arguments.len() == expected {
            return Ok(());
        }
        let message = format!("`{}` takes {}, not {}", function.text, counted(expected, "argument"), arguments.len());
        Err(self.error(span, message))
    }

    fn turned(&mut self, turn: Expression, name: Name, arguments: &'a [Node<'a>], span: Span) -> Checked<Expression> {
        self.check_count(name, arguments, 1, span)?;
        let direction = self.typed(&arguments[0], &Type::Direction)?;
        Ok(apply(Operation::Turned, [turn, direction], Type::Direction, span))
    }

    /// A function has no types of its own: its body is checked for each call, with that call's arguments.
    fn inline(
        &mut self,
        number: usize,
        parameters: &[Name<'a>],
        body: &'a Node<'a>,
        arguments: &'a [Node<'a>],
        span: Span,
    ) -> Checked<Expression> {
        let arguments: Vec<Expression> = arguments.iter().map(|node| self.expression(node)).collect::<Checked<_>>()?;
        let caller = (std::mem::take(&mut self.scope), self.visible, self.depth);
        self.visible = number;
        self.depth += arguments.len();
        let mut bindings = Vec::new();
        for (&parameter, argument) in parameters.iter().zip(arguments) {
            if matches!(argument.kind, ExpressionKind::Literal(_) | ExpressionKind::Read(_)) {
                self.scope.push((parameter.text, Local { value: argument, can_change: false }));
            } else {
                bindings.push((self.bind(parameter, argument.value_type.clone(), false)?, argument));
            }
        }
        let body = self.expression(body);
        (self.scope, self.visible, self.depth) = caller;
        let body = body.map_err(|error| match self.depth {
            ..=8 => error.note(format!("in the call on line {}", self.source.line(span))),
            _ => error,
        })?;
        let whole = bindings.into_iter().rev().fold(body, |inner, (slot, argument)| {
            let value_type = inner.value_type.clone();
            Expression { kind: ExpressionKind::Bind(slot, Box::new([argument, inner])), value_type, span }
        });
        Ok(Expression { span, ..whole })
    }

    fn built_in(&mut self, function: Name, arguments: &'a [Node<'a>], span: Span) -> Checked<Expression> {
        if let Some((_, operation, types, result)) = SIGNATURES.iter().find(|(name, ..)| *name == function.text) {
            self.check_count(function, arguments, types.len(), span)?;
            let operands = arguments.iter().zip(*types).map(|(node, expected)| self.typed(node, expected));
            return Ok(apply(*operation, operands.collect::<Checked<Vec<_>>>()?, result.clone(), span));
        }
        match function.text {
            "cells" if !arguments.is_empty() => {
                Ok(apply(Operation::Cells, [self.tiles(arguments)?], Type::Cell.list(), span))
            }
            "around" | "cells" => {
                self.check_count(function, arguments, 1, span)?;
                Ok(apply(Operation::Around, [self.typed(&arguments[0], &Type::Integer)?], Type::Direction.list(), span))
            }
            "count" => {
                self.check_count(function, arguments, 1, span)?;
                Ok(apply(Operation::Length, [self.typed(&arguments[0], &Type::Nothing.list())?], Type::Integer, span))
            }
            "position" => {
                self.check_count(function, arguments, 2, span)?;
                let operands = vec![self.expression(&arguments[0])?, self.expression(&arguments[1])?];
                let membership = self.operator(Operation::In, operands, span)?;
                Ok(apply(Operation::Position, membership.children(), Type::Integer, span))
            }
            name => {
                Err(self.error(span, format!("`{name}` goes over a list")).help(format!("write `{name}(x in xs: …)`")))
            }
        }
    }

    pub(super) fn quantified(
        &mut self,
        function: Name,
        member: Name<'a>,
        parts: &'a [Node<'a>],
        span: Span,
    ) -> Checked<Expression> {
        let Some(&(_, quantifier)) = QUANTIFIERS.iter().find(|(name, _)| *name == function.text) else {
            let error = self.error(function.span, format!("`{}` does not go over a list", function.text));
            return Err(error.suggesting(function.text, QUANTIFIERS.map(|(name, _)| name)));
        };
        let list = self.expression(&parts[0])?;
        let member_type = self.member_type(&list)?;
        let (slot, body) =
            self.scoped(|checker| Ok((checker.bind(member, member_type, false)?, checker.expression(&parts[1])?)))?;
        let (expected, value_type) = match quantifier {
            Quantifier::Any | Quantifier::All => (Type::Boolean, Type::Boolean),
            Quantifier::Count => (Type::Boolean, Type::Integer),
            Quantifier::Filter => (Type::Boolean, list.value_type.clone()),
            Quantifier::Sum | Quantifier::Minimum | Quantifier::Maximum => (Type::Integer, Type::Integer),
            Quantifier::Map => (Type::Nothing, body.value_type.clone().list()),
        };
        let pair = Box::new([list, self.fit(body, &expected)?]);
        Ok(Expression { kind: ExpressionKind::Quantify(quantifier, slot, pair), value_type, span })
    }

    /// Finds an unknown name in a function's body, which is not checked further until it is called.
    pub(super) fn check_names(&self, node: &Node<'a>, bound: &mut Vec<&'a str>) -> Checked<()> {
        let used = match node.kind {
            NodeKind::Name(text) => Some(Name { text, span: node.span }),
            NodeKind::Call(function) => Some(function),
            _ => None,
        };
        if let Some(Name { text, span }) = used
            && !bound.contains(&text)
            && self.global(text).is_none()
            && !builtin::values().chain(builtin::functions()).any(|known| known == text)
        {
            return Err(self.unknown(text, span, bound));
        }
        let length = bound.len();
        if let NodeKind::Quantify(_, member) = node.kind {
            bound.push(member.text);
        }
        node.parts.iter().try_for_each(|part| self.check_names(part, bound))?;
        bound.truncate(length);
        Ok(())
    }
}
