//! Finds all the cells at which a condition holds, by whole rows of bits where it can.
//!
//! `and`, `or` and `not` work on bitmaps. A test of the row alone is made once for each row, and
//! likewise for the column. A test of the tile at `cell(f(row), g(col))` is the same test of the
//! grid itself, with its rows and columns rearranged: for a hazard that moves, `g` is a rotation,
//! and each row is copied in two pieces. Only what is left is evaluated cell by cell.

use std::ops::Range;

use hashbrown::HashMap;

use super::arithmetic;
use super::code::{Binary, Unary};
use super::graph::Graph;
use super::terms::{Term, TermId, Terms};
use crate::bits::Bitmap;
use crate::rules::{Cell, Span};

/// A condition of more parts is no quicker as bitmaps than it is in a search.
const MOST_PARTS: usize = 64;
/// The same goes for more passes than these, cell by cell, for all conditions together.
const MOST_SLOW_PASSES: usize = 16;

pub(crate) struct ConditionPainter<'a, 'b> {
    graph: &'a mut Graph<'b>,
    /// The cells whose own tile passes each test.
    tested_tiles: HashMap<TileTest, Bitmap>,
    parts_left: usize,
    slow_passes_left: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TileTest {
    /// With the word that stands on the right.
    Compared(Binary, i64),
    /// Whether it is in a known list.
    Listed(usize),
}

/// Columns side by side, which read columns that are side by side too.
struct ColumnRun {
    columns: Range<usize>,
    /// `None` if those lie off the grid.
    first_read: Option<usize>,
}

impl<'a, 'b> ConditionPainter<'a, 'b> {
    pub(crate) fn new(graph: &'a mut Graph<'b>) -> Self {
        Self {
            graph,
            tested_tiles: HashMap::new(),
            parts_left: 0,
            slow_passes_left: MOST_SLOW_PASSES,
        }
    }

    /// A bit for each cell, in reading order. `None` if that would take too long.
    pub(crate) fn paint(&mut self, condition: TermId) -> Option<Bitmap> {
        self.parts_left = MOST_PARTS;
        self.part(condition)
    }

    fn terms(&mut self) -> &mut Terms {
        &mut self.graph.machine.memory.terms
    }

    fn part(&mut self, id: TermId) -> Option<Bitmap> {
        self.parts_left = self.parts_left.checked_sub(1)?;
        if let Some(holds) = self.terms().as_word(id) {
            return Some(Bitmap::filled(self.graph.grid().area(), holds != 0));
        }
        let term = self.terms().get(id);
        let axes = self.terms().axes(id);
        if !axes.col {
            return Some(self.row_by_row(id));
        }
        if !axes.row {
            return Some(self.column_by_column(id));
        }
        if let Term::Unary(Unary::Not, test) = term {
            return Some(self.part(test)?.inverted());
        }
        if let Term::If(test, then, otherwise) = term {
            let test = self.part(test)?;
            let elsewhere = self.part(otherwise)?.and_not(&test);
            return Some(self.part(then)?.and(&test).or(&elsewhere));
        }
        self.rearranged_tiles(term)
            .or_else(|| self.cell_by_cell(id))
    }

    /// The value of a term at each of some cells.
    fn values(&mut self, id: TermId, cells: impl Iterator<Item = Cell>) -> Vec<i64> {
        let formula = self.graph.formula([id]);
        cells
            .map(|cell| self.graph.value_of(id, &formula, cell))
            .collect()
    }

    fn down_the_rows(&mut self, id: TermId) -> Vec<i64> {
        let rows = 1..=self.graph.grid().rows as i32;
        self.values(id, rows.map(|row| Cell { row, col: 1 }))
    }

    fn along_row(&mut self, id: TermId, row: i32) -> Vec<i64> {
        let cols = 1..=self.graph.grid().cols as i32;
        self.values(id, cols.map(|col| Cell { row, col }))
    }

    fn row_by_row(&mut self, id: TermId) -> Bitmap {
        let grid = self.graph.grid();
        let mut cells = Bitmap::filled(grid.area(), false);
        for (row, holds) in self.down_the_rows(id).into_iter().enumerate() {
            if holds != 0 {
                cells.insert_range(row * grid.cols..(row + 1) * grid.cols);
            }
        }
        cells
    }

    fn column_by_column(&mut self, id: TermId) -> Bitmap {
        let grid = self.graph.grid();
        let row = Bitmap::of(&self.along_row(id, 1), |holds| holds != 0);
        let mut cells = Bitmap::with_capacity(grid.area());
        (0..grid.rows).for_each(|_| cells.append(&row));
        cells
    }

    fn cell_by_cell(&mut self, id: TermId) -> Option<Bitmap> {
        self.slow_passes_left = self.slow_passes_left.checked_sub(1)?;
        let grid = self.graph.grid();
        let mut cells = Bitmap::with_capacity(grid.area());
        for row in 1..=grid.rows as i32 {
            cells.append(&Bitmap::of(&self.along_row(id, row), |holds| holds != 0));
        }
        Some(cells)
    }

    /// `None` unless the term tests the tile at `cell(f(row), g(col))`.
    fn rearranged_tiles(&mut self, term: Term) -> Option<Bitmap> {
        let (test, [row, col]) = tile_test(term, self.terms())?;
        if self.terms().axes(row).col || self.terms().axes(col).row {
            return None;
        }
        let grid = self.graph.grid();
        let rows_read = self.down_the_rows(row);
        let runs = column_runs(&self.along_row(col, 1));
        let holds_outside = self.prepare(test)?;
        let tested = &self.tested_tiles[&test];

        let mut cells = Bitmap::filled(grid.area(), false);
        for (row, row_read) in rows_read.into_iter().enumerate() {
            for run in &runs {
                let first = row * grid.cols + run.columns.start;
                match from_zero(row_read, grid.rows).zip(run.first_read) {
                    Some((row_read, col_read)) => {
                        let read = row_read * grid.cols + col_read;
                        cells.insert_part(first, tested, read..read + run.columns.len());
                    }
                    None if holds_outside => cells.insert_range(first..first + run.columns.len()),
                    None => {}
                }
            }
        }
        Some(cells)
    }

    /// Makes a test on every tile of the grid, and tells whether it holds off the grid.
    fn prepare(&mut self, test: TileTest) -> Option<bool> {
        let machine = &self.graph.machine;
        let outside = machine.problem.layout.grid.alphabet.outside().integer();
        let tested = self.tested_tiles.entry(test);
        Some(match test {
            TileTest::Compared(comparison, word) => {
                let holds =
                    |tile| arithmetic::binary(comparison, tile, word, Span::default()) == Ok(1);
                tested.or_insert_with(|| machine.case.grid.bitmap_where(holds));
                holds(outside)
            }
            TileTest::Listed(list) => {
                let tiles = machine.known_members(list)?;
                tested.or_insert_with(|| machine.case.grid.bitmap_of(tiles));
                tiles.contains(&outside)
            }
        })
    }
}

/// What a condition asks of one tile, and the row and the column of that tile.
fn tile_test(condition: Term, terms: &mut Terms) -> Option<(TileTest, [TermId; 2])> {
    let Term::Binary(comparison, left, right) = condition else {
        return None;
    };
    let word = terms.as_word(right)?;
    let (test, tile) = match (comparison, terms.get(left), word) {
        (Binary::NotEqual, Term::Position(list, tile), 0) => (TileTest::Listed(list), tile),
        _ => (TileTest::Compared(comparison, word), left),
    };
    let cell = if let Term::Tile(cell) = terms.get(tile) {
        cell
    } else if let Term::TileNear(near) = terms.get(tile) {
        terms.make(Term::Near(near))?
    } else {
        return None;
    };
    Some((test, terms.coordinates(cell)?))
}

fn column_runs(columns_read: &[i64]) -> Vec<ColumnRun> {
    let read = |&column: &i64| from_zero(column, columns_read.len());
    let goes_on = |one: &i64, next: &i64| read(one).map(|one| one + 1) == read(next);
    let mut runs = Vec::new();
    let mut first = 0;
    for run in columns_read.chunk_by(goes_on) {
        runs.push(ColumnRun {
            columns: first..first + run.len(),
            first_read: read(&run[0]),
        });
        first += run.len();
    }
    runs
}

/// A row or a column, counted from 0, if a grid with so many has it.
fn from_zero(coordinate: i64, count: usize) -> Option<usize> {
    (1..=count as i64)
        .contains(&coordinate)
        .then(|| coordinate as usize - 1)
}
