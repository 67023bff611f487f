//! Cuts, mirrors and turns a case, keeping its fields in step. The result may be illegal.
//!
//! Rows and columns count from 0. In a grid of layers, a row is that row of every layer.

use std::ops::Range;

use super::lists::set_members;
use super::shape::{COLS, ROWS, SIDES, Shape};
use crate::input::{Case, Grid};
use crate::rules::tree::{Alphabet, FieldKind};
use crate::rules::{Cell, Offset, Problem, Value};

pub(crate) fn without(
    problem: &Problem,
    case: &Case,
    rows: Range<usize>,
    cols: Range<usize>,
) -> Option<Case> {
    cut(problem, case, [0..0, rows, cols])
}

pub(crate) fn without_layer(problem: &Problem, case: &Case, layer: usize) -> Option<Case> {
    cut(problem, case, [layer..layer + 1, 0..0, 0..0])
}

fn cut(problem: &Problem, case: &Case, removed: [Range<usize>; 3]) -> Option<Case> {
    let sides = Shape::of(&problem.layout, case).0;
    let kept = SIDES.map(|side| {
        (0..sides[side])
            .filter(|line| !removed[side].contains(line))
            .collect()
    });
    select(problem, case, &kept).filter(|smaller| smaller.grid.area() < case.grid.area())
}

/// Left and right exchanged, with the arrows and the directions among the fields.
pub(crate) fn mirrored(problem: &Problem, case: &Case) -> Option<Case> {
    let case = reversed(problem, case, COLS)?;
    Some(reorient(problem, case, &[*b"<>", *b"/\\"], |offset| {
        Offset::new(offset.row, -offset.col)
    }))
}

/// Top and bottom exchanged.
pub(crate) fn flipped(problem: &Problem, case: &Case) -> Option<Case> {
    let case = reversed(problem, case, ROWS)?;
    Some(reorient(problem, case, &[*b"^v", *b"/\\"], |offset| {
        Offset::new(-offset.row, offset.col)
    }))
}

fn reversed(problem: &Problem, case: &Case, side: usize) -> Option<Case> {
    let Shape(lengths) = Shape::of(&problem.layout, case);
    let mut kept: [Vec<usize>; 3] = lengths.map(|length| (0..length).collect());
    kept[side].reverse();
    select(problem, case, &kept)
}

/// Rows and columns exchanged.
pub(crate) fn transposed(problem: &Problem, case: &Case) -> Option<Case> {
    let Shape([layers, height, cols]) = Shape::of(&problem.layout, case);
    let source = |row: usize, col: usize| (row / cols * height + col, row % cols);
    let target = |row: usize, col: usize| (row / height * cols + col, row % height);
    let case = rebuild(problem, case, Shape([layers, cols, height]), source, target)?;
    Some(reorient(problem, case, &[*b"<^", *b">v"], |offset| {
        Offset::new(offset.col, offset.row)
    }))
}

/// The case with so many rows in each layer, and so many columns. New cells get the commonest tile.
pub(crate) fn resized(problem: &Problem, case: &Case, rows: usize, cols: usize) -> Option<Case> {
    if rows == 0 || cols == 0 {
        return None;
    }
    let Shape([layers, old_rows, old_cols]) = Shape::of(&problem.layout, case);
    let lines = |count: usize, old: usize| (0..count).map(|line| line.min(old - 1)).collect();
    let kept = [
        lines(layers, layers),
        lines(rows, old_rows),
        lines(cols, old_cols),
    ];
    let mut resized = select(problem, case, &kept)?;
    let codes = (0..case.grid.area()).map(|cell| case.grid.code(cell));
    let commonest = codes.max_by_key(|&code| case.grid.bitmap_of(&[code]).count())?;
    for cell in 0..resized.grid.area() {
        if cell / cols % rows >= old_rows || cell % cols >= old_cols {
            resized.grid.set(cell, commonest);
        }
    }
    Some(resized)
}

/// The case made of these layers, rows and columns. A cell field moves to the nearest kept cell.
pub(super) fn select(
    problem: &Problem,
    case: &Case,
    [layers, rows, cols]: &[Vec<usize>; 3],
) -> Option<Case> {
    let height = Shape::of(&problem.layout, case).0[ROWS];
    let stacked: Vec<usize> = layers
        .iter()
        .flat_map(|layer| rows.iter().map(move |row| layer * height + row))
        .collect();
    let shape = Shape([layers.len(), rows.len(), cols.len()]);
    let source = |row: usize, col: usize| (stacked[row], cols[col]);
    let target = |row: usize, col: usize| (nearest(&stacked, row), nearest(cols, col));
    rebuild(problem, case, shape, source, target)
}

/// The new number of the kept line that is nearest to an old one.
fn nearest(kept: &[usize], old: usize) -> usize {
    (0..kept.len())
        .min_by_key(|&new| kept[new].abs_diff(old))
        .unwrap_or(0)
}

/// `source` gives the old place of a new one, and `target` the new place of an old one.
fn rebuild(
    problem: &Problem,
    case: &Case,
    shape: Shape,
    source: impl Fn(usize, usize) -> (usize, usize),
    target: impl Fn(usize, usize) -> (usize, usize),
) -> Option<Case> {
    let layout = &problem.layout;
    let mut fields = case.fields.clone();
    if !shape.write_into(layout, &mut fields) {
        return None;
    }
    let place_of = |cell: Cell| (cell.row as usize - 1, cell.col as usize - 1);
    let moved = |cell: Cell| {
        let (row, col) = place_of(cell);
        let (row, col) = target(row, col);
        Cell {
            row: row as i32 + 1,
            col: col as i32 + 1,
        }
    };
    let is_kept = |cell: Cell| {
        let (row, col) = place_of(moved(cell));
        source(row, col) == place_of(cell)
    };
    let old_indices = || {
        let places = (0..shape.rows()).flat_map(|row| (0..shape.cols()).map(move |col| (row, col)));
        places
            .map(|(row, col)| source(row, col))
            .map(|(row, col)| row * case.cols() + col)
    };
    for (number, field) in layout.fields.iter().enumerate() {
        match field.kind {
            FieldKind::Board(_) => {
                let tiles = case.fields[number].members();
                fields[number] = Value::list_of(old_indices().map(|index| tiles[index].clone()));
            }
            // A procedure's record goes when its row or column does, if the list may be shorter.
            FieldKind::Cells(..) | FieldKind::List(_) if problem.procedure.is_some() => {
                let members = case.fields[number].members().iter();
                let kept = members
                    .filter(|member| all_cells(member, &is_kept))
                    .cloned()
                    .collect();
                set_members(layout, &mut fields, number, kept);
                fields[number] = map_cells(&fields[number], &moved);
            }
            FieldKind::Cell(_) | FieldKind::Cells(..) | FieldKind::List(_) => {
                fields[number] = map_cells(&fields[number], &moved);
            }
            FieldKind::Integer
            | FieldKind::Word(_)
            | FieldKind::Letters { .. }
            | FieldKind::Integers(_) => {}
        }
        // A list may be as long as a side of the grid.
        if let Some(size) = field.kind.count() {
            let members = fields[number]
                .members()
                .iter()
                .cycle()
                .take(size.among(&fields));
            fields[number] = Value::list_of(members.cloned());
        }
    }
    let mut grid = Grid::filled(shape.rows(), shape.cols(), &layout.grid.alphabet, 0);
    for (index, old_index) in old_indices().enumerate() {
        grid.set(index, case.grid.code(old_index));
    }
    Some(Case { grid, fields })
}

fn all_cells(value: &Value, test: &impl Fn(Cell) -> bool) -> bool {
    match value {
        Value::Cell(cell) => test(*cell),
        Value::List(members) => members.iter().all(|member| all_cells(member, test)),
        _ => true,
    }
}

fn map_cells(value: &Value, change: &impl Fn(Cell) -> Cell) -> Value {
    match value {
        Value::Cell(cell) => Value::Cell(change(*cell)),
        Value::List(members) => {
            Value::list_of(members.iter().map(|member| map_cells(member, change)))
        }
        other => other.clone(),
    }
}

/// Exchanges each pair of arrow tiles, and turns the directions among the fields.
fn reorient(
    problem: &Problem,
    mut case: Case,
    arrows: &[[u8; 2]],
    turn: impl Fn(Offset) -> Offset,
) -> Case {
    if let Alphabet::Characters(tiles) = &problem.layout.grid.alphabet {
        for pair in arrows
            .iter()
            .filter(|pair| pair.iter().all(|arrow| tiles.contains(arrow)))
        {
            let [first, second] = pair.map(i64::from);
            for index in case.grid.holding(&[first, second]) {
                let other = if case.grid.code(index) == first {
                    second
                } else {
                    first
                };
                case.grid.set(index, other);
            }
        }
    }
    for (value, field) in case.fields.iter_mut().zip(&problem.layout.fields) {
        if let Value::Direction(offset) = *value
            && let FieldKind::Word(words) = &field.kind
        {
            let turned = Value::Direction(turn(offset));
            if words.iter().any(|(_, word)| *word == turned) {
                *value = turned;
            }
        }
    }
    case
}
