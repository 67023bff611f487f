//! The type of an expression, by its kind. Operators, lists and calls have files of their own.

use super::context::Checker;
use super::error::Checked;
use crate::rules::syntax::{Name, NodeKind, SyntaxNode};
use crate::rules::tree::build::{apply, integer, layer_of, literal};
use crate::rules::tree::{Expression, ExpressionKind, Operation, Type};
use crate::rules::{Span, Value};
use crate::text::message;

/// Inlining can double the tree with every function, so its size needs a limit of its own.
const MOST_NODES: usize = 100_000;

impl<'a> Checker<'a> {
    pub(super) fn expression(&mut self, node: &'a SyntaxNode<'a>) -> Checked<Expression> {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            let message = message!(
                "with every function written out, the rules have over {MOST_NODES} parts",
                "함수를 모두 펼치면 규칙의 구성 요소가 {MOST_NODES}개를 넘습니다"
            );
            return Err(self.error(node.span, message));
        }
        self.depth += 1;
        self.reach_depth(self.depth, node.span)?;
        let checked = self.by_kind(node);
        self.depth -= 1;
        checked
    }

    /// An expression that must have this type.
    pub(super) fn typed(
        &mut self,
        node: &'a SyntaxNode<'a>,
        expected: &Type,
    ) -> Checked<Expression> {
        let found = self.expression(node)?;
        self.fit(found, expected)
    }

    pub(super) fn fit(&self, found: Expression, expected: &Type) -> Checked<Expression> {
        match found.value_type.unify(expected) {
            Some(_) => Ok(found),
            // It fits a list of anything.
            None if *expected == Type::Nothing.list() => {
                Err(self.mismatch(&found, message!("a list", "리스트")))
            }
            None => Err(self.mismatch(&found, expected)),
        }
    }

    /// An expression that must be a single value.
    pub(super) fn scalar(&mut self, node: &'a SyntaxNode<'a>) -> Checked<Expression> {
        let found = self.expression(node)?;
        if !found.value_type.is_scalar() {
            return Err(self.mismatch(&found, message!("a single value", "단일 값")));
        }
        Ok(found)
    }

    pub(super) fn expressions(&mut self, nodes: &'a [SyntaxNode<'a>]) -> Checked<Vec<Expression>> {
        nodes.iter().map(|node| self.expression(node)).collect()
    }

    fn by_kind(&mut self, node: &'a SyntaxNode<'a>) -> Checked<Expression> {
        let parts = &node.parts[..];
        let span = node.span;
        match node.kind {
            NodeKind::Integer(value) => Ok(integer(value, span)),
            NodeKind::Tile(tile) => Ok(literal(Value::Tile(tile), Type::Tile, span)),
            NodeKind::Text(ref text) => self.tiles_of_text(text, span),
            NodeKind::Name(text) => self.named(Name { text, span }),
            NodeKind::List => self.list(parts, span),
            NodeKind::Table => self.table(parts, span),
            NodeKind::Operator(operation) => {
                let operands = self.expressions(parts)?;
                self.operator(operation, operands, span)
            }
            NodeKind::And => self.connective(ExpressionKind::And, parts, span),
            NodeKind::Or => self.connective(ExpressionKind::Or, parts, span),
            NodeKind::If => self.conditional(parts, span),
            NodeKind::Call(function) => self.call(function, parts, span),
            NodeKind::Quantify(function, member) => self.quantified(function, member, parts, span),
            NodeKind::Index => self.indexed(parts, span),
            NodeKind::Member(member) => self.member(&parts[0], member, span),
            NodeKind::Everywhere => Ok(apply(Operation::Everywhere, [], Type::Cell.list(), span)),
            NodeKind::Record(ref names) => self.record(names, parts, span),
            NodeKind::Empty(ref member) => {
                self.need_boards(span)?;
                Ok(apply(Operation::MakeList, [], member.clone().list(), span))
            }
            NodeKind::Sweep(kind) => self.sweep(kind, parts, span),
            NodeKind::Clause(..) => unreachable!("a sweep checks its own clauses"),
        }
    }

    fn connective(
        &mut self,
        kind: fn(Box<[Expression; 2]>) -> ExpressionKind,
        parts: &'a [SyntaxNode<'a>],
        span: Span,
    ) -> Checked<Expression> {
        let sides = [
            self.typed(&parts[0], &Type::Boolean)?,
            self.typed(&parts[1], &Type::Boolean)?,
        ];
        Ok(Expression {
            kind: kind(Box::new(sides)),
            value_type: Type::Boolean,
            span,
        })
    }

    fn conditional(&mut self, parts: &'a [SyntaxNode<'a>], span: Span) -> Checked<Expression> {
        let condition = self.typed(&parts[0], &Type::Boolean)?;
        let sides = [self.expression(&parts[1])?, self.expression(&parts[2])?];
        let value_type = self.shared_type(&sides)?;
        let [then, otherwise] = sides;
        Ok(Expression {
            kind: ExpressionKind::If(Box::new([condition, then, otherwise])),
            value_type,
            span,
        })
    }

    fn indexed(&mut self, parts: &'a [SyntaxNode<'a>], span: Span) -> Checked<Expression> {
        if matches!(parts[0].kind, NodeKind::Name("grid")) {
            let cell = self.expression(&parts[1])?;
            if self.has_boards() && cell.value_type.member().is_some() {
                let grid = self.expression(&parts[0])?;
                return self.several_parts(grid, cell, span);
            }
            let cell = self.fit(cell, &Type::Cell)?;
            return Ok(apply(
                Operation::TileAt,
                [cell],
                self.alphabet.tile_type(),
                span,
            ));
        }
        if matches!(parts[0].kind, NodeKind::Index)
            && matches!(parts[0].parts[0].kind, NodeKind::Name("grid"))
        {
            let message = message!(
                "the grid takes one index, a cell",
                "격자의 인덱스는 칸 하나뿐입니다"
            );
            let error = self.error(span, message);
            return Err(error.help(message!(
                "write `grid[cell(row, col)]`",
                "`grid[cell(row, col)]`처럼 쓰세요"
            )));
        }
        let whole = self.expression(&parts[0])?;
        let (operation, key_type, result) = match whole.value_type.clone() {
            Type::List(member) if *member != Type::Nothing => {
                (Operation::Index, Type::Integer, *member)
            }
            Type::Table(key, value) => (Operation::Lookup, *key, *value),
            Type::Board(member) => (Operation::BoardAt, Type::Cell, *member),
            _ => {
                return Err(self.mismatch(
                    &whole,
                    message!("a list, a table or a board", "리스트, 테이블 또는 보드"),
                ));
            }
        };
        let key = self.expression(&parts[1])?;
        if self.has_boards() && operation != Operation::Lookup && key.value_type.member().is_some()
        {
            return self.several_parts(whole, key, span);
        }
        let key = self.fit(key, &key_type)?;
        Ok(apply(operation, [whole, key], result, span))
    }

    fn member(
        &mut self,
        whole: &'a SyntaxNode<'a>,
        member: Name,
        span: Span,
    ) -> Checked<Expression> {
        let whole = self.expression(whole)?;
        self.member_of(whole, member, span)
    }

    pub(super) fn member_of(
        &mut self,
        whole: Expression,
        member: Name,
        span: Span,
    ) -> Checked<Expression> {
        match (&whole.value_type, self.layer_height) {
            (Type::Record(_), _) => return self.field_of(whole, member, span),
            (Type::List(_), _) if self.has_boards() => {
                return self.member_of_each(whole, member, span);
            }
            (Type::Cell, Some(height)) if member.text == "layer" => {
                return Ok(layer_of(whole, height, span));
            }
            _ => {}
        }
        if !matches!(whole.value_type, Type::Cell | Type::Direction) {
            return Err(self.mismatch(&whole, message!("a cell or a direction", "칸 또는 방향")));
        }
        let operation = match member.text {
            "row" => Operation::Row,
            "col" => Operation::Col,
            other => {
                let message = message!(
                    "expected `row` or `col`, found `{other}`",
                    "이 자리에 필요한 것은 `row` 또는 `col`인데, 실제로는 `{other}`입니다"
                );
                return Err(self.error(member.span, message));
            }
        };
        Ok(apply(operation, [whole], Type::Integer, span))
    }

    /// The one type that all the values have.
    pub(super) fn shared_type(&self, values: &[Expression]) -> Checked<Type> {
        values.iter().try_fold(Type::Nothing, |so_far, value| {
            so_far
                .unify(&value.value_type)
                .ok_or_else(|| self.mismatch(value, &so_far))
        })
    }
}
