//! Whether a case meets a condition.

use super::{Evaluated, Interpreter};
use crate::rules::tree::{Condition, ConditionKind, Expression, Reading, Size};
use crate::rules::{Cell, Value};

/// How a case fails a condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    /// A clause such as "`rows` is 51" or "the grid has 2 of `0`".
    pub(crate) found: String,
    /// The cell at fault.
    pub(crate) cell: Option<Cell>,
    /// The field at fault.
    pub(crate) field: Option<usize>,
}

impl Interpreter<'_> {
    /// `Solvable` needs a search and `CaseCount` a whole input, so both pass here.
    pub(crate) fn check(&mut self, condition: &Condition) -> Evaluated<Option<Breach>> {
        match &condition.kind {
            ConditionKind::Solvable | ConditionKind::CaseCount { .. } => Ok(None),
            ConditionKind::Within { subject, least, most } => {
                let value = self.evaluate(subject)?;
                let fits = (self.evaluate(least)?..=self.evaluate(most)?).contains(&value);
                let found = || format!("`{}` is {value}", self.problem.source.quote(subject.span));
                Ok((!fits).then(|| Breach { found: found(), cell: None, field: self.field_in(subject) }))
            }
            ConditionKind::Holds(holds) => {
                let fails = !self.evaluate(holds)?.boolean();
                Ok(fails.then(|| Breach { found: "it does not hold".into(), cell: None, field: self.field_in(holds) }))
            }
            ConditionKind::Region { cells, tiles } => self.check_region(cells, tiles),
            ConditionKind::TileCount { tiles, each, least, most } => {
                let (least, most) = (self.evaluate(least)?.integer(), self.evaluate(most)?.integer());
                let tiles = self.evaluate(tiles)?;
                Ok(match each {
                    true => tiles.members().chunks(1).find_map(|tile| self.check_count(tile, least, most)),
                    false => self.check_count(tiles.members(), least, most),
                })
            }
        }
    }

    fn check_region(&mut self, cells: &Expression, tiles: &Expression) -> Evaluated<Option<Breach>> {
        let (region, allowed) = (self.evaluate(cells)?, self.evaluate(tiles)?);
        let wrong = region.members().iter().map(Value::cell).find_map(|cell| match self.case.grid.index(cell) {
            None => Some((format!("{cell} is off the grid"), None)),
            Some(_) if allowed.members().contains(&self.tile_at(cell)) => None,
            Some(_) => Some((format!("{cell} holds `{}`", self.tile_at(cell)), Some(cell))),
        });
        Ok(wrong.map(|(found, cell)| Breach { found, cell, field: self.field_in(cells) }))
    }

    fn check_count(&self, tiles: &[Value], least: i64, most: i64) -> Option<Breach> {
        let grid = &self.case.grid;
        let holding = grid.holding(&tiles.iter().map(Value::integer).collect::<Vec<_>>());
        if (least..=most).contains(&(holding.len() as i64)) {
            return None;
        }
        let names: Vec<String> = tiles.iter().map(|tile| format!("`{tile}`")).collect();
        let what = if names.len() <= 3 { names.join(" or ") } else { "these tiles".to_owned() };
        let amount = if holding.is_empty() { "none".to_owned() } else { holding.len().to_string() };
        let first_too_many = usize::try_from(most).ok().and_then(|most| holding.get(most));
        let cell = first_too_many.map(|&index| grid.cell(index));
        Some(Breach { found: format!("the grid has {amount} of {what}"), cell, field: None })
    }

    /// The first field that an expression reads.
    fn field_in(&self, expression: &Expression) -> Option<usize> {
        let size = self.problem.layout.grid.size;
        let field = |part: &Expression| match (part.reading()?, size) {
            (Reading::Field(field), _)
            | (Reading::Rows, Some((Size::Field(field), _)))
            | (Reading::Cols, Some((_, Size::Field(field)))) => Some(field),
            _ => None,
        };
        field(expression.find(&|part| field(part).is_some())?)
    }
}
