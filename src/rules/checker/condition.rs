//! Conditions on the input.

use super::{Checked, Checker, integer};
use crate::rules::NEVER;
use crate::rules::syntax::{self, ConditionKind as Written, Node};
use crate::rules::tree::{Binding, Condition, ConditionKind, Expression, Operation, Reading, Type};

impl<'a> Checker<'a> {
    pub(super) fn condition(&mut self, condition: &'a syntax::Condition<'a>) -> Checked<Condition> {
        let kind = match &condition.kind {
            &Written::CaseCount { least, most } => ConditionKind::CaseCount { least, most },
            Written::Solvable => ConditionKind::Solvable,
            Written::TileCount { amount, each, tiles } => {
                let amount = self.expression(amount)?;
                let amount = self.fixed(amount, "a condition")?;
                let (least, most) = match amount.operands_of(Operation::Range) {
                    Some([least, most]) => (least.clone(), most.clone()),
                    _ => (amount.clone(), amount),
                };
                let least = self.fit(least, &Type::Integer)?;
                ConditionKind::TileCount { tiles: self.fixed_tiles(tiles)?, each: *each, least, most }
            }
            Written::Region { cells, tiles } => {
                let cells = self.spread(std::slice::from_ref(cells), &Type::Cell)?;
                ConditionKind::Region { cells: self.fixed(cells, "a condition")?, tiles: self.fixed_tiles(tiles)? }
            }
            Written::Holds(node) => {
                let holds = self.typed(node, &Type::Boolean)?;
                let holds = self.fixed(holds, "a condition")?;
                as_within(&holds).unwrap_or(ConditionKind::Holds(holds))
            }
        };
        Ok(Condition { binding: condition.binding, kind, span: condition.span })
    }

    fn fixed_tiles(&mut self, node: &'a Node<'a>) -> Checked<Expression> {
        let tiles = self.tiles(std::slice::from_ref(node))?;
        self.fixed(tiles, "a condition")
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
        let (least, most) = (integer(1, span), integer(NEVER, span));
        let kind = ConditionKind::TileCount { tiles: tiles.clone(), each: false, least, most };
        (!stated.iter().any(says_so)).then_some(Condition { binding: Binding::Required, kind, span })
    }
}

fn as_within(holds: &Expression) -> Option<ConditionKind> {
    let [subject, range] = holds.operands_of(Operation::In)? else { return None };
    let [least, most] = range.operands_of(Operation::Range)? else { return None };
    let is_read = matches!(subject.reading()?, Reading::Rows | Reading::Cols | Reading::Field(_));
    (is_read && subject.value_type == Type::Integer).then(|| ConditionKind::Within {
        subject: subject.clone(),
        least: least.clone(),
        most: most.clone(),
    })
}
