//! Lists and tables that are written out, among them lists of tiles and of places.

use hashbrown::HashSet;

use super::context::Checker;
use super::error::Checked;
use crate::rules::syntax::{NodeKind, SyntaxNode};
use crate::rules::tree::build::{apply, literal};
use crate::rules::tree::{Expression, ExpressionKind, Operation, Type};
use crate::rules::{Span, Value};
use crate::text::message;

/// A stretch of a list that is being put together.
enum ListPart {
    Members(Vec<Expression>),
    /// A list whose members are spread out.
    Spread(Expression),
}

impl<'a> Checker<'a> {
    /// The type of a list's members.
    pub(super) fn member_type(&self, list: &Expression) -> Checked<Type> {
        match list.value_type.member() {
            Some(Type::Nothing) => {
                let message = message!(
                    "this list is always empty",
                    "이 리스트는 항상 비어 있습니다"
                );
                Err(self.error(list.span, message))
            }
            Some(member) => Ok(member.clone()),
            None => Err(self.mismatch(list, message!("a list", "리스트"))),
        }
    }

    /// The type of a list's members, which must be single values.
    pub(super) fn scalar_member_type(&self, list: &Expression) -> Checked<Type> {
        let member = self.member_type(list)?;
        if !member.is_scalar() {
            return Err(self.mismatch(
                list,
                message!("a list of single values", "단일 값의 리스트"),
            ));
        }
        Ok(member)
    }

    pub(super) fn tiles_of_text(&self, text: &str, span: Span) -> Checked<Expression> {
        self.source.check_tiles(text, span)?;
        let tiles: Vec<_> = text
            .chars()
            .map(|tile| literal(Value::Tile(tile), Type::Tile, span))
            .collect();
        Ok(apply(Operation::MakeList, tiles, Type::Tile.list(), span))
    }

    /// `[a, b, c..d]`.
    pub(super) fn list(&mut self, nodes: &'a [SyntaxNode<'a>], span: Span) -> Checked<Expression> {
        self.gather(nodes, &Type::Nothing, span, |node, _| {
            matches!(node.kind, NodeKind::Operator(Operation::Range))
        })
    }

    /// Values and lists of them, as one list: `'a'..'f', '#'`. There is at least one node.
    pub(super) fn spread(
        &mut self,
        nodes: &'a [SyntaxNode<'a>],
        member: &Type,
    ) -> Checked<Expression> {
        let span = nodes[0].span.to(nodes[nodes.len() - 1].span);
        self.gather(nodes, member, span, |_, value| {
            value.value_type.member().is_some()
        })
    }

    /// One list of all the nodes. Those that pass `is_spread` give their members, not themselves.
    fn gather(
        &mut self,
        nodes: &'a [SyntaxNode<'a>],
        member: &Type,
        span: Span,
        is_spread: fn(&SyntaxNode, &Expression) -> bool,
    ) -> Checked<Expression> {
        let mut member = member.clone();
        let mut parts = Vec::new();
        for node in nodes {
            let value = self.expression(node)?;
            let is_spread = is_spread(node, &value);
            let found = match value.value_type.member() {
                Some(inner) if is_spread => inner,
                _ => &value.value_type,
            };
            member = member
                .unify(found)
                .ok_or_else(|| self.mismatch(&value, &member))?;
            match parts.last_mut() {
                _ if is_spread => parts.push(ListPart::Spread(value)),
                Some(ListPart::Members(members)) => members.push(value),
                _ => parts.push(ListPart::Members(vec![value])),
            }
        }
        let list_type = member.list();
        let lists = parts.into_iter().map(|part| match part {
            ListPart::Members(members) => {
                apply(Operation::MakeList, members, list_type.clone(), span)
            }
            ListPart::Spread(list) => list,
        });
        let mut lists: Vec<Expression> = lists.collect();
        Ok(match lists.len() {
            0 => apply(Operation::MakeList, [], list_type, span),
            1 => lists.remove(0),
            _ => apply(Operation::Join, lists, list_type, span),
        })
    }

    /// A list of this grid's tiles.
    pub(super) fn tiles(&mut self, nodes: &'a [SyntaxNode<'a>]) -> Checked<Expression> {
        let tiles = self.spread(nodes, &self.alphabet.tile_type())?;
        self.check_tiles_exist(&tiles)?;
        Ok(tiles)
    }

    /// Refuses a tile that no grid can hold. A range is not checked: it may well be wider.
    fn check_tiles_exist(&self, tiles: &Expression) -> Checked<()> {
        match &tiles.kind {
            ExpressionKind::Apply(Operation::MakeList | Operation::Join, parts) => parts
                .iter()
                .try_for_each(|part| self.check_tiles_exist(part)),
            ExpressionKind::Literal(tile) if !self.alphabet.contains(tile.integer()) => {
                let message = message!(
                    "the grid never holds `{tile}`",
                    "격자에 나올 수 없는 타일입니다: `{tile}`"
                );
                let error = self.error(tiles.span, message);
                if *tile == self.alphabet.outside() {
                    return Err(error);
                }
                Err(error.help(message!(
                    "its tiles are listed after `of`",
                    "격자의 타일은 `of` 뒤에 적은 것뿐입니다"
                )))
            }
            _ => Ok(()),
        }
    }

    /// A list of cells, given as cells or by their tiles.
    pub(super) fn places(&mut self, nodes: &'a [SyntaxNode<'a>]) -> Checked<Expression> {
        let list = self.spread(nodes, &Type::Nothing)?;
        let member = self.member_type(&list)?;
        let span = list.span;
        if member == Type::Cell {
            Ok(list)
        } else if member == self.alphabet.tile_type() {
            self.check_tiles_exist(&list)?;
            Ok(apply(Operation::Cells, [list], Type::Cell.list(), span))
        } else {
            Err(self.mismatch(
                &Expression {
                    value_type: member,
                    ..list
                },
                message!("cells, or tiles of the grid", "칸 또는 격자의 타일"),
            ))
        }
    }

    pub(super) fn table(&mut self, nodes: &'a [SyntaxNode<'a>], span: Span) -> Checked<Expression> {
        let mut keys = Vec::new();
        let mut values = Vec::new();
        let mut written = HashSet::new();
        for entry in nodes.chunks(2) {
            let key = self.scalar(&entry[0])?;
            if !written.insert(self.source.quote(key.span)) {
                let message = message!(
                    "this key is already in the table",
                    "테이블에 이미 있는 키입니다"
                );
                return Err(self.error(key.span, message));
            }
            keys.push(key);
            values.push(self.expression(&entry[1])?);
        }
        let key = self.shared_type(&keys)?;
        let value = self.shared_type(&values)?;
        let keys = apply(Operation::MakeList, keys, key.clone().list(), span);
        let values = apply(Operation::MakeList, values, value.clone().list(), span);
        let table_type = Type::Table(Box::new(key), Box::new(value));
        Ok(apply(Operation::MakeList, [keys, values], table_type, span))
    }
}
