//! The conditions on an input.

use super::context::Checker;
use super::error::Checked;
use super::fixed::FixedPart;
use crate::rules::NEVER;
use crate::rules::syntax::{
    NodeKind, SyntaxNode, WrittenCondition, WrittenConditionKind as Written,
};
use crate::rules::tree::build::{apply, integer};
use crate::rules::tree::{
    Binding, Condition, ConditionKind, Expression, MemberRule, Operation, Reading, Type,
};
use crate::text::message;

impl<'a> Checker<'a> {
    pub(super) fn condition(&mut self, condition: &'a WrittenCondition<'a>) -> Checked<Condition> {
        let kind = match &condition.kind {
            &Written::CaseCount { least, most } => ConditionKind::CaseCount { least, most },
            Written::Solvable => ConditionKind::Solvable,
            Written::TileCount {
                amount,
                each,
                tiles,
            } => {
                let amount = self.expression(amount)?;
                let amount = self.fixed(amount, FixedPart::Condition)?;
                let (least, most) = match amount.operands_of(Operation::Range) {
                    Some([least, most]) => (least.clone(), most.clone()),
                    _ => (amount.clone(), amount),
                };
                let least = self.fit(least, &Type::Integer)?;
                ConditionKind::TileCount {
                    tiles: self.fixed_tiles(tiles)?,
                    each: *each,
                    least,
                    most,
                }
            }
            Written::Region { cells, tiles } => {
                let cells = self.spread(std::slice::from_ref(cells), &Type::Cell)?;
                ConditionKind::Region {
                    cells: self.fixed(cells, FixedPart::Condition)?,
                    tiles: self.fixed_tiles(tiles)?,
                }
            }
            Written::Piece {
                tiles,
                shapes,
                places,
            } => self.piece(tiles, shapes, places.as_ref())?,
            Written::Different(list) => {
                let list = self.fixed_expression(list)?;
                // Records can be told apart too. Anything else must be a single value.
                if self.member_type(&list)?.fields().is_none() {
                    self.scalar_member_type(&list)?;
                }
                ConditionKind::Members(list, MemberRule::Different)
            }
            Written::Rising(list) => {
                let list = self.fixed_expression(list)?;
                ConditionKind::Members(self.fit(list, &Type::Integer.list())?, MemberRule::Rising)
            }
            Written::Holds(node) => match self.bounds_on_members(node)? {
                Some(bounds) => bounds,
                None => self.holds(node, condition.binding)?,
            },
        };
        Ok(Condition {
            binding: condition.binding,
            kind,
            span: condition.span,
        })
    }

    fn holds(&mut self, node: &'a SyntaxNode<'a>, binding: Binding) -> Checked<ConditionKind> {
        let holds = self.typed(node, &Type::Boolean)?;
        if self.is_procedure && binding != Binding::Required && holds.varying_part().is_some() {
            return Ok(ConditionKind::Afterwards(holds));
        }
        let holds = self.fixed(holds, FixedPart::Condition)?;
        Ok(as_within(&holds).unwrap_or(ConditionKind::Holds(holds)))
    }

    /// `sizes in 1..9`, if `sizes` is a list.
    fn bounds_on_members(&mut self, node: &'a SyntaxNode<'a>) -> Checked<Option<ConditionKind>> {
        let (NodeKind::Operator(Operation::In), [list, range]) = (&node.kind, &node.parts[..])
        else {
            return Ok(None);
        };
        let (NodeKind::Operator(Operation::Range), [least, most]) = (&range.kind, &range.parts[..])
        else {
            return Ok(None);
        };
        let list = self.expression(list)?;
        if list.value_type != Type::Integer.list() {
            return Ok(None);
        }
        let mut end = |node| {
            let end = self.fixed_expression(node)?;
            self.fit(end, &Type::Integer)
        };
        let rule = MemberRule::Between(Box::new([end(least)?, end(most)?]));
        let list = self.fixed(list, FixedPart::Condition)?;
        Ok(Some(ConditionKind::Members(list, rule)))
    }

    fn piece(
        &mut self,
        tiles: &'a SyntaxNode<'a>,
        shapes: &'a SyntaxNode<'a>,
        places: Option<&'a SyntaxNode<'a>>,
    ) -> Checked<ConditionKind> {
        let tiles = self.fixed_tiles(tiles)?;
        let shape_type = Type::Direction.list();
        let mut shapes = self.fixed_expression(shapes)?;
        let span = shapes.span;
        if shapes.value_type == shape_type {
            shapes = apply(
                Operation::MakeList,
                [shapes],
                shape_type.clone().list(),
                span,
            );
        }
        if shapes.value_type != shape_type.list() {
            let expected = message!(
                "a list of directions, or a list of such lists",
                "방향 리스트 또는 그런 리스트의 리스트"
            );
            return Err(self.mismatch(&shapes, expected));
        }
        let places = match places {
            Some(node) => self.spread(std::slice::from_ref(node), &Type::Cell)?,
            None => apply(Operation::Everywhere, [], Type::Cell.list(), span),
        };
        let places = self.fixed(places, FixedPart::Condition)?;
        Ok(ConditionKind::Piece {
            tiles,
            shapes,
            places,
        })
    }

    fn fixed_expression(&mut self, node: &'a SyntaxNode<'a>) -> Checked<Expression> {
        let expression = self.expression(node)?;
        self.fixed(expression, FixedPart::Condition)
    }

    fn fixed_tiles(&mut self, node: &'a SyntaxNode<'a>) -> Checked<Expression> {
        let tiles = self.tiles(std::slice::from_ref(node))?;
        self.fixed(tiles, FixedPart::Condition)
    }

    /// What `start at 'S'` requires, unless the rules say so already.
    pub(super) fn some_start(&self, tiles: &Expression, stated: &[Condition]) -> Option<Condition> {
        let span = tiles.span;
        let says_so = |condition: &Condition| match &condition.kind {
            ConditionKind::TileCount { tiles, .. } if condition.binding == Binding::Required => {
                self.source.quote(tiles.span) == self.source.quote(span)
            }
            _ => false,
        };
        let least = integer(1, span);
        let most = integer(NEVER, span);
        let kind = ConditionKind::TileCount {
            tiles: tiles.clone(),
            each: false,
            least,
            most,
        };
        (!stated.iter().any(says_so)).then_some(Condition {
            binding: Binding::Required,
            kind,
            span,
        })
    }
}

/// `rows in 1..50` and its like, which random inputs are built to fit.
fn as_within(holds: &Expression) -> Option<ConditionKind> {
    let [subject, range] = holds.operands_of(Operation::In)? else {
        return None;
    };
    let [least, most] = range.operands_of(Operation::Range)? else {
        return None;
    };
    let is_read = matches!(
        subject.reading()?,
        Reading::Rows | Reading::Cols | Reading::Field(_)
    );
    (is_read && subject.value_type == Type::Integer).then(|| ConditionKind::Within {
        subject: subject.clone(),
        least: least.clone(),
        most: most.clone(),
    })
}
