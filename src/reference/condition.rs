//! Whether a case meets a condition.

use std::ops::RangeInclusive;

use hashbrown::HashSet;

use super::interpreter::{Evaluated, Interpreter};
use super::operation::moved;
use crate::rules::tree::{Condition, ConditionKind, Expression, MemberRule, Reading, Size};
use crate::rules::{Cell, Span, Value};

/// How a case fails a condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    pub(crate) kind: BreachKind,
    /// The cell at fault.
    pub(crate) cell: Option<Cell>,
    /// The field at fault.
    pub(crate) field: Option<usize>,
}

/// What was found in place of what a condition asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BreachKind {
    /// The size or the field that is named at `subject` has this value.
    OutOfRange {
        subject: Span,
        value: i64,
    },
    DoesNotHold,
    OffGrid(Cell),
    WrongTile(Cell, Value),
    /// The grid has so many of these tiles in all.
    TileCount {
        tiles: Vec<Value>,
        count: usize,
    },
    /// The member at this position, from 1.
    Member(usize, Value),
    CaseCount(usize),
    NoRoute,
}

impl Breach {
    /// A breach for which no one cell or field is at fault.
    pub(crate) fn new(kind: BreachKind) -> Self {
        Self {
            kind,
            cell: None,
            field: None,
        }
    }
}

impl Interpreter<'_> {
    /// How the case fails a condition. One that only a solver or a whole input can decide passes.
    pub(crate) fn check(&mut self, condition: &Condition) -> Evaluated<Option<Breach>> {
        match &condition.kind {
            ConditionKind::Solvable
            | ConditionKind::Afterwards(_)
            | ConditionKind::CaseCount { .. } => Ok(None),
            ConditionKind::Piece {
                tiles,
                shapes,
                places,
            } => self.check_piece(tiles, shapes, places),
            ConditionKind::Members(list, rule) => {
                let members = self.evaluate(list)?;
                let first = self.offenders(members.members(), rule)?.first().copied();
                Ok(first.map(|offset| Breach {
                    kind: BreachKind::Member(offset + 1, members.members()[offset].clone()),
                    cell: None,
                    field: self.field_in(list),
                }))
            }
            ConditionKind::Within {
                subject,
                least,
                most,
            } => {
                let value = self.evaluate(subject)?.integer();
                if self.integers_between(least, most)?.contains(&value) {
                    return Ok(None);
                }
                let kind = BreachKind::OutOfRange {
                    subject: subject.span,
                    value,
                };
                Ok(Some(Breach {
                    kind,
                    cell: None,
                    field: self.field_in(subject),
                }))
            }
            ConditionKind::Holds(holds) => {
                if self.evaluate(holds)?.boolean() {
                    return Ok(None);
                }
                let kind = BreachKind::DoesNotHold;
                Ok(Some(Breach {
                    kind,
                    cell: None,
                    field: self.field_in(holds),
                }))
            }
            ConditionKind::Region { cells, tiles } => self.check_region(cells, tiles),
            ConditionKind::TileCount {
                tiles,
                each,
                least,
                most,
            } => {
                let allowed = self.integers_between(least, most)?;
                let tiles = self.evaluate(tiles)?;
                Ok(if *each {
                    tiles
                        .members()
                        .chunks(1)
                        .find_map(|tile| self.check_count(tile, &allowed))
                } else {
                    self.check_count(tiles.members(), &allowed)
                })
            }
        }
    }

    /// The offsets of the members that break a rule.
    pub(crate) fn offenders(
        &mut self,
        members: &[Value],
        rule: &MemberRule,
    ) -> Evaluated<Vec<usize>> {
        let offsets = 0..members.len();
        Ok(match rule {
            MemberRule::Between(ends) => {
                let allowed = self.integers_between(&ends[0], &ends[1])?;
                offsets
                    .filter(|&at| !allowed.contains(&members[at].integer()))
                    .collect()
            }
            MemberRule::Different => {
                let mut seen = HashSet::new();
                offsets.filter(|&at| !seen.insert(&members[at])).collect()
            }
            MemberRule::Rising => offsets
                .skip(1)
                .filter(|&at| members[at] <= members[at - 1])
                .collect(),
        })
    }

    fn check_piece(
        &mut self,
        tiles: &Expression,
        shapes: &Expression,
        places: &Expression,
    ) -> Evaluated<Option<Breach>> {
        let grid = &self.case.grid;
        let codes: Vec<i64> = self
            .evaluate(tiles)?
            .members()
            .iter()
            .map(Value::integer)
            .collect();
        let piece: HashSet<Cell> = grid
            .holding(&codes)
            .into_iter()
            .map(|index| grid.cell(index))
            .collect();
        let shapes = self.evaluate(shapes)?;
        let is_laid = |shape: &Value, place: Cell| {
            let offsets = shape.members().iter().map(Value::direction);
            let cells = offsets.map(|offset| moved(place, offset));
            cells.clone().all(|cell| piece.contains(&cell))
                && cells.collect::<HashSet<_>>() == piece
        };
        let holds = self.evaluate(places)?.members().iter().any(|place| {
            shapes
                .members()
                .iter()
                .any(|shape| is_laid(shape, place.cell()))
        });
        Ok((!holds).then(|| Breach {
            kind: BreachKind::DoesNotHold,
            cell: piece.iter().min().copied(),
            field: None,
        }))
    }

    fn integers_between(
        &mut self,
        least: &Expression,
        most: &Expression,
    ) -> Evaluated<RangeInclusive<i64>> {
        Ok(self.evaluate(least)?.integer()..=self.evaluate(most)?.integer())
    }

    fn check_region(
        &mut self,
        cells: &Expression,
        tiles: &Expression,
    ) -> Evaluated<Option<Breach>> {
        let region = self.evaluate(cells)?;
        let allowed = self.evaluate(tiles)?;
        for cell in region.members().iter().map(Value::cell) {
            if self.case.grid.index(cell).is_none() {
                let kind = BreachKind::OffGrid(cell);
                return Ok(Some(Breach {
                    kind,
                    cell: None,
                    field: self.field_in(cells),
                }));
            }
            let tile = self.tile_at(cell);
            if !allowed.members().contains(&tile) {
                let kind = BreachKind::WrongTile(cell, tile);
                return Ok(Some(Breach {
                    kind,
                    cell: Some(cell),
                    field: self.field_in(cells),
                }));
            }
        }
        Ok(None)
    }

    fn check_count(&self, tiles: &[Value], allowed: &RangeInclusive<i64>) -> Option<Breach> {
        let grid = &self.case.grid;
        let holding = grid.holding(&tiles.iter().map(Value::integer).collect::<Vec<_>>());
        if allowed.contains(&(holding.len() as i64)) {
            return None;
        }
        let first_too_many = usize::try_from(*allowed.end())
            .ok()
            .and_then(|most| holding.get(most));
        let cell = first_too_many.map(|&index| grid.cell(index));
        let kind = BreachKind::TileCount {
            tiles: tiles.to_vec(),
            count: holding.len(),
        };
        Some(Breach {
            kind,
            cell,
            field: None,
        })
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
