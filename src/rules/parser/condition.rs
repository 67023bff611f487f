//! What follows `require`, `limit` and `assume`.

use super::{Parsed, Parser};
use crate::rules::NEVER;
use crate::rules::syntax::{Condition, ConditionKind, NodeKind};
use crate::rules::token::TokenKind;
use crate::rules::tree::{Binding, Operation};

const AMOUNTS: [(&str, i64, i64); 3] = [("no", 0, 0), ("one", 1, 1), ("some", 1, NEVER)];

impl<'a> Parser<'a> {
    pub(super) fn condition(&mut self, binding: Binding) -> Parsed<Condition<'a>> {
        let start = self.span();
        let kind = self.condition_kind()?;
        let span = self.since(start);
        if binding == Binding::Required && matches!(kind, ConditionKind::Solvable | ConditionKind::CaseCount { .. }) {
            return Err(self.source.error(span, "rules cannot rely on this").help("write `limit` or `assume`"));
        }
        Ok(Condition { binding, kind, span })
    }

    fn condition_kind(&mut self) -> Parsed<ConditionKind<'a>> {
        let start = self.span();
        if self.take("solvable") {
            return Ok(ConditionKind::Solvable);
        }
        if self.take("cases") {
            self.expect("in")?;
            let (least, most) = self.integer_range(0..=1_000_000_000)?;
            return Ok(ConditionKind::CaseCount { least: least as usize, most: most as usize });
        }
        let tiles_follow = match self.text_ahead(1) {
            "in" | "is" | "not" | "and" | "or" => false,
            next => next == "[" || self.ahead(1).kind != TokenKind::Symbol,
        };
        let amount = if tiles_follow && let Some(&(_, least, most)) = AMOUNTS.iter().find(|(word, ..)| self.take(word))
        {
            let ends = [least, most].map(|end| self.node(NodeKind::Integer(end), Vec::new(), start));
            self.take("of");
            self.node(NodeKind::Operator(Operation::Range), ends.into_iter().collect::<Parsed<_>>()?, start)?
        } else {
            let first = self.expression()?;
            if self.take_on_line("is") {
                return Ok(ConditionKind::Region { cells: first, tiles: self.expression()? });
            }
            if !self.take_on_line("of") {
                return Ok(ConditionKind::Holds(first));
            }
            first
        };
        Ok(ConditionKind::TileCount { amount, each: self.take("each"), tiles: self.expression()? })
    }
}
