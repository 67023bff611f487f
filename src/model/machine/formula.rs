//! Evaluates terms for a real cell.

use super::memory::Machine;
use crate::model::terms::{Formula, Term, TermId};
use crate::model::{arithmetic, word};
use crate::rules::{Cell, Span};

impl Machine<'_> {
    /// Leaves each term's value in its register.
    ///
    /// No term fails at a cell from which its move can be made. Elsewhere, it may give any value.
    #[inline]
    pub(in crate::model) fn evaluate(&mut self, formula: &Formula, here: Cell) {
        let grid = &self.case.grid;
        for &(id, term) in &formula.0 {
            let values = &self.memory.terms.values;
            let value = |part: TermId| values[part.register()];
            let result = match term {
                Term::Word(word) => word,
                Term::Row => here.row.into(),
                Term::Col => here.col.into(),
                Term::Near(near) => word::place(here.row + near.row, here.col + near.col),
                Term::TileNear(near) => {
                    let (row, col) = (here.row + near.row, here.col + near.col);
                    let index = grid.index(Cell { row, col });
                    grid.code(index.unwrap_or(0))
                }
                Term::Place(row, col) => word::place(value(row) as i32, value(col) as i32),
                Term::Tile(cell) => self.tile(value(cell)),
                Term::IsOnGrid(cell) => grid.index(word::cell(value(cell))).is_some().into(),
                Term::Distance(board, cell) => {
                    self.distance(self.known(board).unwrap_or(0), value(cell))
                }
                Term::Position(list, member) => self.position(list, value(member)).unwrap_or(0),
                Term::Unary(unary, operand) => {
                    arithmetic::unary(unary, value(operand), Span::default()).unwrap_or(0)
                }
                Term::Binary(binary, left, right) => {
                    arithmetic::binary(binary, value(left), value(right), Span::default())
                        .unwrap_or(0)
                }
                Term::If(test, then, otherwise) => {
                    value(if value(test) != 0 { then } else { otherwise })
                }
            };
            self.memory.terms.values[id.register()] = result;
        }
    }
}
