//! Lists, tables, and the places where several values may stand for a list.

use super::{Checked, Checker, apply, literal};
use crate::rules::syntax::{Node, NodeKind};
use crate::rules::tree::{Expression, ExpressionKind, Operation, Type};
use crate::rules::{Span, Value};

impl<'a> Checker<'a> {
    pub(super) fn shared_type(&self, values: &[Expression]) -> Checked<Type> {
        values.iter().try_fold(Type::Nothing, |so_far, value| {
            so_far.unify(&value.value_type).ok_or_else(|| self.mismatch(value, &so_far))
        })
    }

    /// The type of a list's members.
    pub(super) fn member_type(&self, list: &Expression) -> Checked<Type> {
        match list.value_type.member() {
            Some(Type::Nothing) => Err(self.error(list.span, "this list is always empty")),
            Some(member) => Ok(member.clone()),
            None => Err(self.mismatch(list, "a list")),
        }
    }

    pub(super) fn tiles_of_text(&self, text: &str, span: Span) -> Checked<Expression> {
        if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(self.error(span, "tiles are printable ASCII characters other than the space"));
        }
        let tiles: Vec<_> = text.chars().map(|tile| literal(Value::Tile(tile), Type::Tile, span)).collect();
        Ok(apply(Operation::MakeList, tiles, Type::Tile.list(), span))
    }

    /// `[a, b, c..d]`.
    pub(super) fn list(&mut self, nodes: &'a [Node<'a>], span: Span) -> Checked<Expression> {
        self.gather(nodes, &Type::Nothing, span, |node, _| matches!(node.kind, NodeKind::Operator(Operation::Range)))
    }

    /// Values and lists of them, as one list: `'a'..'f', '#'`. There is at least one node.
    pub(super) fn spread(&mut self, nodes: &'a [Node<'a>], member: &Type) -> Checked<Expression> {
        let span = nodes[0].span.to(nodes[nodes.len() - 1].span);
        self.gather(nodes, member, span, |_, value| value.value_type.member().is_some())
    }

    fn gather(
        &mut self,
        nodes: &'a [Node<'a>],
        member: &Type,
        span: Span,
        is_spread: fn(&Node, &Expression) -> bool,
    ) -> Checked<Expression> {
        let mut member = member.clone();
        let mut pieces: Vec<(bool, Vec<Expression>)> = Vec::new();
        for node in nodes {
            let value = self.expression(node)?;
            let is_spread = is_spread(node, &value);
            let found = value.value_type.member().filter(|_| is_spread).unwrap_or(&value.value_type);
            member = member.unify(found).ok_or_else(|| self.mismatch(&value, &member))?;
            match pieces.last_mut() {
                Some((false, members)) if !is_spread => members.push(value),
                _ => pieces.push((is_spread, vec![value])),
            }
        }
        let list_type = member.list();
        let mut lists: Vec<Expression> = Vec::new();
        for (is_spread, values) in pieces {
            match is_spread {
                true => lists.extend(values),
                false => lists.push(apply(Operation::MakeList, values, list_type.clone(), span)),
            }
        }
        Ok(match lists.len() {
            0 => apply(Operation::MakeList, [], list_type, span),
            1 => lists.remove(0),
            _ => apply(Operation::Join, lists, list_type, span),
        })
    }

    /// A list of this grid's tiles.
    pub(super) fn tiles(&mut self, nodes: &'a [Node<'a>]) -> Checked<Expression> {
        let tiles = self.spread(nodes, &self.alphabet.tile_type())?;
        self.check_tiles_exist(&tiles)?;
        Ok(tiles)
    }

    /// A tile that is named and that no grid can hold is a slip. A range may be wider than the grid's.
    fn check_tiles_exist(&self, tiles: &Expression) -> Checked<()> {
        match &tiles.kind {
            ExpressionKind::Apply(Operation::MakeList | Operation::Join, parts) => {
                parts.iter().try_for_each(|part| self.check_tiles_exist(part))
            }
            ExpressionKind::Literal(tile) if !self.alphabet.contains(tile.integer()) => {
                let error = self.error(tiles.span, format!("the grid never holds `{tile}`"));
                Err(if *tile == self.alphabet.outside() {
                    error
                } else {
                    error.help("its tiles are listed after `of`")
                })
            }
            _ => Ok(()),
        }
    }

    /// A list of cells, given as cells or by their tiles.
    pub(super) fn places(&mut self, nodes: &'a [Node<'a>]) -> Checked<Expression> {
        let list = self.spread(nodes, &Type::Nothing)?;
        let (member, span) = (self.member_type(&list)?, list.span);
        if member == Type::Cell {
            Ok(list)
        } else if member == self.alphabet.tile_type() {
            self.check_tiles_exist(&list)?;
            Ok(apply(Operation::Cells, [list], Type::Cell.list(), span))
        } else {
            Err(self.mismatch(&Expression { value_type: member, ..list }, "cells, or tiles of the grid"))
        }
    }

    pub(super) fn table(&mut self, nodes: &'a [Node<'a>], span: Span) -> Checked<Expression> {
        let (mut keys, mut values) = (Vec::<Expression>::new(), Vec::new());
        let mut written = hashbrown::HashSet::new();
        for entry in nodes.chunks(2) {
            let key = self.expression(&entry[0])?;
            if !key.value_type.is_scalar() {
                return Err(self.mismatch(&key, "a single value"));
            }
            if !written.insert(self.source.quote(key.span)) {
                return Err(self.error(key.span, "this key is already in the table"));
            }
            keys.push(key);
            values.push(self.expression(&entry[1])?);
        }
        let (key, value) = (self.shared_type(&keys)?, self.shared_type(&values)?);
        let keys = apply(Operation::MakeList, keys, key.clone().list(), span);
        let values = apply(Operation::MakeList, values, value.clone().list(), span);
        Ok(apply(Operation::MakeList, [keys, values], Type::Table(Box::new(key), Box::new(value)), span))
    }
}
