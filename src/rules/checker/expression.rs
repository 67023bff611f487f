//! The types of expressions.

use super::{Checked, Checker, apply, integer, literal};
use crate::rules::syntax::{Name, Node, NodeKind};
use crate::rules::tree::{Expression, ExpressionKind, Operation, Type};
use crate::rules::{DEEPEST_NESTING, Span, Value};

/// Inlining can double the tree with every function.
const MOST_NODES: usize = 100_000;

impl<'a> Checker<'a> {
    pub(super) fn expression(&mut self, node: &'a Node<'a>) -> Checked<Expression> {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            let message = format!("with every function written out, the rules have over {MOST_NODES} parts");
            return Err(self.error(node.span, message));
        }
        self.depth += 1;
        self.reach_depth(self.depth, node.span)?;
        let checked = self.by_kind(node);
        self.depth -= 1;
        checked
    }

    pub(super) fn reach_depth(&mut self, depth: usize, span: Span) -> Checked<()> {
        self.deepest = self.deepest.max(depth);
        if depth > DEEPEST_NESTING { Err(self.source.nested_too_deeply(span)) } else { Ok(()) }
    }

    fn by_kind(&mut self, node: &'a Node<'a>) -> Checked<Expression> {
        let (parts, span) = (&node.parts[..], node.span);
        match node.kind {
            NodeKind::Integer(value) => Ok(integer(value, span)),
            NodeKind::Tile(tile) => Ok(literal(Value::Tile(tile), Type::Tile, span)),
            NodeKind::Text(ref text) => self.tiles_of_text(text, span),
            NodeKind::Name(text) => self.named(Name { text, span }),
            NodeKind::List => self.list(parts, span),
            NodeKind::Table => self.table(parts, span),
            NodeKind::Operator(operation) => {
                let operands = parts.iter().map(|part| self.expression(part)).collect::<Checked<_>>()?;
                self.operator(operation, operands, span)
            }
            NodeKind::And => self.connective(ExpressionKind::And, parts, span),
            NodeKind::Or => self.connective(ExpressionKind::Or, parts, span),
            NodeKind::If => self.conditional(parts, span),
            NodeKind::Call(function) => self.call(function, parts, span),
            NodeKind::Quantify(function, member) => self.quantified(function, member, parts, span),
            NodeKind::Index => self.indexed(parts, span),
            NodeKind::Member(member) => self.member(&parts[0], member, span),
            NodeKind::Distance => self.distance_field(parts, span),
        }
    }

    fn connective(
        &mut self,
        kind: fn(Box<[Expression; 2]>) -> ExpressionKind,
        parts: &'a [Node<'a>],
        span: Span,
    ) -> Checked<Expression> {
        let sides = [self.typed(&parts[0], &Type::Boolean)?, self.typed(&parts[1], &Type::Boolean)?];
        Ok(Expression { kind: kind(Box::new(sides)), value_type: Type::Boolean, span })
    }

    fn conditional(&mut self, parts: &'a [Node<'a>], span: Span) -> Checked<Expression> {
        let condition = self.typed(&parts[0], &Type::Boolean)?;
        let sides = [self.expression(&parts[1])?, self.expression(&parts[2])?];
        let value_type = self.shared_type(&sides)?;
        let [then, otherwise] = sides;
        Ok(Expression { kind: ExpressionKind::If(Box::new([condition, then, otherwise])), value_type, span })
    }

    fn indexed(&mut self, parts: &'a [Node<'a>], span: Span) -> Checked<Expression> {
        if matches!(parts[0].kind, NodeKind::Name("grid")) {
            let cell = self.typed(&parts[1], &Type::Cell)?;
            return Ok(apply(Operation::TileAt, [cell], self.alphabet.tile_type(), span));
        }
        if matches!(parts[0].kind, NodeKind::Index) && matches!(parts[0].parts[0].kind, NodeKind::Name("grid")) {
            return Err(self.error(span, "the grid takes one index, a cell").help("write `grid[cell(row, col)]`"));
        }
        let whole = self.expression(&parts[0])?;
        let (operation, key, result) = match whole.value_type.clone() {
            Type::List(member) if *member != Type::Nothing => (Operation::Index, Type::Integer, *member),
            Type::Table(key, value) => (Operation::Lookup, *key, *value),
            Type::Distances => (Operation::DistanceAt, Type::Cell, Type::Integer),
            _ => return Err(self.mismatch(&whole, "a list, a table or a distance field")),
        };
        let key = self.typed(&parts[1], &key)?;
        Ok(apply(operation, [whole, key], result, span))
    }

    fn member(&mut self, whole: &'a Node<'a>, member: Name, span: Span) -> Checked<Expression> {
        let whole = self.expression(whole)?;
        if !matches!(whole.value_type, Type::Cell | Type::Direction) {
            return Err(self.mismatch(&whole, "a cell or a direction"));
        }
        let operation = match member.text {
            "row" => Operation::Row,
            "col" => Operation::Col,
            other => return Err(self.error(member.span, format!("expected `row` or `col`, found `{other}`"))),
        };
        Ok(apply(operation, [whole], Type::Integer, span))
    }

    fn distance_field(&mut self, parts: &'a [Node<'a>], span: Span) -> Checked<Expression> {
        let sources = self.places(&parts[..1])?;
        let moves = self.spread(&parts[1..2], &Type::Direction)?;
        let avoided = if parts.len() > 2 { self.tiles(&parts[2..])? } else { self.list(&[], span)? };
        self.fixed(
            apply(Operation::DistanceField, [sources, moves, avoided], Type::Distances, span),
            "a distance field",
        )
    }
}
