//! What the operations on boards, records and lists of cells give.

use super::interpreter::{Evaluated, Interpreter};
use super::operation::{member_at, moved};
use crate::outcome::Fault;
use crate::rules::tree::{BoardOperation, Expression, Type};
use crate::rules::{Cell, NEVER, OUTSIDE, Offset, Span, Value};

/// Where a move ends that leaves its layer.
const NOWHERE: Cell = Cell { row: 0, col: 0 };

impl Interpreter<'_> {
    /// `member` is the type of the board's values, which says what lies off the grid.
    pub(super) fn board_at(&self, board: &Value, cell: &Value, member: &Type) -> Value {
        match (self.case.grid.index(cell.cell()), member) {
            (Some(index), _) => board.members()[index].clone(),
            (None, Type::Tile) => Value::Tile(OUTSIDE),
            (None, Type::Boolean) => Value::Boolean(false),
            (None, _) => Value::Integer(NEVER),
        }
    }

    pub(super) fn operate_on_boards(
        &mut self,
        operation: BoardOperation,
        operands: &[Value],
        whole: &Expression,
    ) -> Evaluated<Value> {
        let span = whole.span;
        let grid = &self.case.grid;
        let list = |at: usize| operands[at].members();
        let members: Vec<Value> = match operation {
            BoardOperation::FieldOf(number) => return Ok(list(0)[number].clone()),
            BoardOperation::Shift => {
                let landing = self.in_layers(operands[0].cell(), operands[1].direction(), false);
                return Ok(Value::Cell(landing.unwrap_or(NOWHERE)));
            }
            BoardOperation::MakeRecord => operands.to_vec(),
            BoardOperation::Grid => (0..grid.area())
                .map(|index| self.tile_at(grid.cell(index)))
                .collect(),
            BoardOperation::BoardAtEach => {
                let member = whole.value_type.member().unwrap_or(&Type::Nothing);
                list(1)
                    .iter()
                    .map(|cell| self.board_at(&operands[0], cell, member))
                    .collect()
            }
            BoardOperation::MembersAt => {
                let member = |position: &Value| member_at(list(0), position.integer(), span);
                list(1).iter().map(member).collect::<Evaluated<_>>()?
            }
            BoardOperation::Near => self
                .neighbours(operands[0].cell(), list(1))
                .into_iter()
                .map(Value::Cell)
                .collect(),
            BoardOperation::Line => self.line(operands, span)?,
            BoardOperation::Rectangle => {
                let [first, second] = [0, 1].map(|corner| operands[corner].cell());
                let rows = first.row.min(second.row).max(1)
                    ..=first.row.max(second.row).min(grid.rows as i32);
                let cols = first.col.min(second.col).max(1)
                    ..=first.col.max(second.col).min(grid.cols as i32);
                rows.flat_map(|row| cols.clone().map(move |col| Value::Cell(Cell { row, col })))
                    .collect()
            }
            BoardOperation::Subsets => self.subsets(operands[0].integer(), list(1), span)?,
            BoardOperation::Labels => {
                let mut labels = vec![Value::Integer(0); grid.area()];
                for (region, position) in list(0).iter().zip(1..) {
                    for index in region
                        .members()
                        .iter()
                        .filter_map(|cell| grid.index(cell.cell()))
                    {
                        labels[index] = Value::Integer(position);
                    }
                }
                labels
            }
            BoardOperation::Reversed => list(0).iter().rev().cloned().collect(),
            BoardOperation::Flatten => {
                let lengths = list(0).iter().map(|inner| inner.members().len() as u64);
                self.burn(lengths.sum(), span)?;
                list(0).iter().flat_map(Value::members).cloned().collect()
            }
        };
        self.burn(members.len() as u64, span)?;
        Ok(Value::list_of(members))
    }

    /// Where each of the moves ends, if anywhere.
    pub(super) fn neighbours(&self, cell: Cell, moves: &[Value]) -> Vec<Cell> {
        let landing = |offset: Offset| {
            if self.problem.has_layers_apart() {
                return self.in_layers(cell, offset, self.problem.edges_wrap);
            }
            self.landing(moved(cell, offset))
        };
        moves
            .iter()
            .map(Value::direction)
            .filter_map(landing)
            .collect()
    }

    /// Where a move ends in a grid whose layers are apart. Only the sides of a layer can wrap.
    fn in_layers(&self, cell: Cell, offset: Offset, wraps: bool) -> Option<Cell> {
        let grid = &self.case.grid;
        grid.index(cell)?;
        let height = self.case.layer_height(&self.problem.layout) as i32;
        let (layers, rows) = offset.layers_and_rows();
        let layer = (cell.row - 1) / height + layers;
        let mut row = (cell.row - 1) % height + rows;
        let mut col = cell.col - 1 + offset.col;
        if wraps {
            row = row.rem_euclid(height);
            col = col.rem_euclid(grid.cols as i32);
        }
        let is_inside = (0..grid.rows as i32 / height).contains(&layer)
            && (0..height).contains(&row)
            && (0..grid.cols as i32).contains(&col);
        is_inside.then(|| Cell {
            row: layer * height + row + 1,
            col: col + 1,
        })
    }

    fn line(&mut self, corners: &[Value], span: Span) -> Evaluated<Vec<Value>> {
        let mut cells = vec![corners[0].clone()];
        for pair in corners.windows(2) {
            let mut at = pair[0].cell();
            let end = pair[1].cell();
            let rows = at.row.abs_diff(end.row);
            let cols = at.col.abs_diff(end.col);
            if rows != 0 && cols != 0 && rows != cols {
                return Err(Fault::no_line(at, end, span));
            }
            self.burn(cells.len() as u64 + u64::from(rows.max(cols)), span)?;
            while at != end {
                at.row += (end.row - at.row).signum();
                at.col += (end.col - at.col).signum();
                cells.push(Value::Cell(at));
            }
        }
        Ok(cells)
    }

    /// The subsets of this size, in the order of their positions. They grow one member at a time,
    /// each by every later member that leaves enough for the rest.
    fn subsets(&mut self, size: i64, members: &[Value], span: Span) -> Evaluated<Vec<Value>> {
        let Some(size) = usize::try_from(size)
            .ok()
            .filter(|&size| size <= members.len())
        else {
            return Ok(Vec::new());
        };
        let mut subsets: Vec<Vec<usize>> = vec![Vec::new()];
        for still_to_come in (0..size).rev() {
            let mut longer = Vec::new();
            for subset in &subsets {
                let first = subset.last().map_or(0, |last| last + 1);
                let nexts = first..members.len() - still_to_come;
                longer.extend(nexts.map(|next| [&subset[..], &[next]].concat()));
                self.check_length(longer.len() * size, span)?;
            }
            subsets = longer;
        }
        let values =
            |subset: Vec<usize>| Value::list_of(subset.into_iter().map(|at| members[at].clone()));
        Ok(subsets.into_iter().map(values).collect())
    }
}
