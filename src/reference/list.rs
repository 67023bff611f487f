//! Operations on lists, tables and distance fields.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::{Evaluated, Interpreter};
use crate::outcome::Fault;
use crate::rules::tree::Operation;
use crate::rules::{Cell, NEVER, OUTSIDE, Offset, Span, Value};

impl Interpreter<'_> {
    pub(super) fn operate_on_lists(
        &mut self,
        operation: Operation,
        operands: &[Value],
        span: Span,
    ) -> Evaluated<Value> {
        use Operation as Is;
        use Value::{Integer, List, Tile};

        if matches!(operation, Is::Join | Is::Without | Is::SameMembers) {
            self.burn(operands.iter().map(|list| list.members().len() as u64).sum(), span)?;
        }
        Ok(match (operation, operands) {
            (Is::MakeList, _) => Value::list_of(operands.iter().cloned()),
            (Is::Join, _) => Value::list_of(operands.iter().flat_map(Value::members).cloned()),
            (Is::Without, [List(all), List(unwanted)]) => {
                let unwanted: HashSet<&Value> = unwanted.iter().collect();
                Value::list_of(all.iter().filter(|member| !unwanted.contains(member)).cloned())
            }
            (Is::SameMembers, [List(left), List(right)]) => {
                Value::Boolean(left.iter().collect::<HashSet<_>>() == right.iter().collect())
            }
            (Is::Range, [Tile(OUTSIDE), _] | [_, Tile(OUTSIDE)]) => return Err(Fault::not_a_tile(span)),
            (Is::Range, &[Tile(first), Tile(last)]) => Value::list_of((first..=last).map(Tile)),
            (Is::Range, &[Integer(first), Integer(last)]) => {
                self.burn(last.saturating_sub(first).max(0) as u64, span)?;
                Value::list_of((first..=last).map(Integer))
            }
            (Is::Around, &[Integer(reach)]) => {
                self.burn((reach.max(0) as u64).saturating_mul(2).saturating_add(1).saturating_pow(2), span)?;
                let side = || -(reach.max(0) as i32)..=reach.max(0) as i32;
                let offsets = side().flat_map(|row| side().map(move |col| Offset::new(row, col)));
                Value::list_of(offsets.filter(|offset| *offset != Offset::STAY).map(Value::Direction))
            }
            (Is::Length, [List(members)]) => Integer(members.len() as i64),
            (Is::Position, [value, List(members)]) => {
                Integer(self.position(value, members, span)?.map_or(0, |at| at as i64 + 1))
            }
            (Is::Index, [List(members), Integer(position)]) => {
                let member = usize::try_from(*position).ok().and_then(|position| members.get(position.checked_sub(1)?));
                member.ok_or_else(|| Fault::no_such_position(*position, members.len(), span))?.clone()
            }
            (Is::Lookup, [List(table), key]) => {
                let at = self.position(key, table[0].members(), span)?.ok_or_else(|| Fault::no_such_key(key, span))?;
                table[1].members()[at].clone()
            }
            (Is::DistanceAt, [List(distances), place]) => {
                self.case.grid.index(place.cell()).map_or(Integer(NEVER), |index| distances[index].clone())
            }
            (Is::Cells | Is::Everywhere | Is::Border | Is::Inside | Is::DistanceField, _) => {
                let key = (operation, operands.to_vec());
                if !self.places.contains_key(&key) {
                    self.burn(self.case.grid.area() as u64 / 16, span)?;
                    let list = self.survey(operation, operands, span)?;
                    self.places.insert(key.clone(), list);
                }
                self.places[&key].clone()
            }
            _ => unreachable!("{operation:?} was checked to take other operands than {operands:?}"),
        })
    }

    fn position(&mut self, value: &Value, members: &[Value], span: Span) -> Evaluated<Option<usize>> {
        self.burn(members.len() as u64 / 64, span)?;
        Ok(members.iter().position(|member| member == value))
    }

    /// A list that takes a pass over the grid.
    fn survey(&mut self, operation: Operation, operands: &[Value], span: Span) -> Evaluated<Value> {
        let grid = &self.case.grid;
        let is_on_border =
            |cell: &Cell| [1, grid.rows as i32].contains(&cell.row) || [1, grid.cols as i32].contains(&cell.col);
        let everywhere = (0..grid.area()).map(|index| grid.cell(index));
        let cells: Vec<Cell> = match (operation, operands) {
            (Operation::DistanceField, [sources, moves, avoided]) => {
                self.burn((grid.area() * moves.members().len()) as u64 / 8, span)?;
                return Ok(self.distances(sources.members(), moves.members(), avoided.members()));
            }
            (Operation::Cells, [tiles]) => {
                let codes: Vec<i64> = tiles.members().iter().map(Value::integer).collect();
                grid.holding(&codes).into_iter().map(|index| grid.cell(index)).collect()
            }
            (Operation::Border, _) => everywhere.filter(is_on_border).collect(),
            (Operation::Inside, _) => everywhere.filter(|cell| !is_on_border(cell)).collect(),
            _ => everywhere.collect(),
        };
        self.burn(cells.len() as u64, span)?;
        Ok(Value::list_of(cells.into_iter().map(Value::Cell)))
    }

    fn distances(&self, sources: &[Value], moves: &[Value], avoided: &[Value]) -> Value {
        let grid = &self.case.grid;
        let avoided: HashSet<&Value> = avoided.iter().collect();
        let mut distances = vec![NEVER; grid.area()];
        let mut queue = VecDeque::new();
        let mut visit = |cell: Cell, distance: i64, queue: &mut VecDeque<_>| {
            if let Some(index) = grid.index(cell).filter(|&index| distances[index] == NEVER) {
                distances[index] = distance;
                queue.push_back((cell, distance));
            }
        };
        sources.iter().for_each(|source| visit(source.cell(), 0, &mut queue));
        while let Some((cell, distance)) = queue.pop_front() {
            for offset in moves.iter().map(Value::direction) {
                let landing = self.landing(Cell { row: cell.row + offset.row, col: cell.col + offset.col });
                if let Some(landing) = landing.filter(|&landing| !avoided.contains(&self.tile_at(landing))) {
                    visit(landing, distance + 1, &mut queue);
                }
            }
        }
        Value::list_of(distances.into_iter().map(Value::Integer))
    }
}
