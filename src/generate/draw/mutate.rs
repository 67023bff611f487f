//! Small random changes to a case. The result needs repair.

use rand::RngExt;

use super::palette::Palette;
use super::shape::Shape;
use super::{edit, fields, lists};
use crate::generate::chance::{Amount, Random, one_of, percent, weighted};
use crate::generate::weights::{self, CaseMutation, TileSource};
use crate::input::{Case, Grid};
use crate::rules::tree::FieldKind;
use crate::rules::{Cell, Problem, Value};

/// Changes a field or some tiles, mostly at or beside one of the cells in `focus`.
pub(super) fn mutate(
    problem: &Problem,
    palette: &Palette,
    case: &mut Case,
    focus: &[u32],
    random: &mut Random,
) {
    let anywhere = random.random_range(0..case.grid.area());
    let is_focused = !focus.is_empty() && percent(weights::FOCUS_CHANCE, random);
    let index = if is_focused {
        near_focus(&case.grid, focus, random)
    } else {
        anywhere
    };
    let mutation = weighted(weights::MUTATIONS, random);

    let free = fields::free(problem);
    let has_only_fields = !problem.layout.grid.is_given;
    if !free.is_empty() && (mutation == CaseMutation::ChangeField || has_only_fields) {
        return change_field(problem, case, *one_of(&free, random), random);
    }
    let grid = &mut case.grid;
    match mutation {
        // Where there is no field to change, a marker moves instead.
        CaseMutation::ChangeField | CaseMutation::MoveMarker => {
            let markers =
                grid.holding(&[&palette.scarce[..], &palette.needed, &palette.exits].concat());
            let other = if markers.is_empty() {
                anywhere
            } else {
                *one_of(&markers, random)
            };
            swap(grid, index, other);
        }
        CaseMutation::SwapNeighbours => {
            let other = beside(grid, index, random);
            swap(grid, index, other);
        }
        CaseMutation::PaintLine => paint_line(palette, grid, index, random),
        CaseMutation::PaintCell => {
            let code = new_tile(palette, grid, random);
            grid.set(index, code);
            if let Some(twin) = palette.twin(code)
                && percent(weights::PAINT_TWIN_CHANCE, random)
            {
                grid.set(anywhere, twin);
            }
        }
    }
}

fn near_focus(grid: &Grid, focus: &[u32], random: &mut Random) -> usize {
    // The grid may have shrunk since the focus was taken.
    let index = (*one_of(focus, random) as usize).min(grid.area() - 1);
    if percent(weights::ON_FOCUS_CHANCE, random) {
        index
    } else {
        beside(grid, index, random)
    }
}

/// The cell itself or one of the eight around it.
fn beside(grid: &Grid, index: usize, random: &mut Random) -> usize {
    let cell = grid.cell(index);
    let row = cell.row + random.random_range(-1..=1);
    let col = cell.col + random.random_range(-1..=1);
    grid.index(Cell { row, col }).unwrap_or(index)
}

fn swap(grid: &mut Grid, first: usize, second: usize) {
    let first_code = grid.code(first);
    grid.set(first, grid.code(second));
    grid.set(second, first_code);
}

/// Paints a few cells to the right or downwards, sparing needed tiles.
fn paint_line(palette: &Palette, grid: &mut Grid, first: usize, random: &mut Random) {
    let code = new_tile(palette, grid, random);
    let stride = *one_of(&[1, grid.cols], random);
    let length = random.random_range(weights::LINE_LENGTHS);
    for index in (first..grid.area()).step_by(stride).take(length) {
        if !palette.needed.contains(&grid.code(index)) {
            grid.set(index, code);
        }
    }
}

fn new_tile(palette: &Palette, grid: &Grid, random: &mut Random) -> i64 {
    let present = grid.code(random.random_range(0..grid.area()));
    match weighted(weights::TILE_SOURCES, random) {
        TileSource::Floor => palette.floor,
        TileSource::Wall => palette.wall.unwrap_or(present),
        TileSource::Grid if !palette.scarce.contains(&present) => present,
        TileSource::Grid | TileSource::Alphabet => palette.any_tile(random),
    }
}

fn change_field(problem: &Problem, case: &mut Case, field: usize, random: &mut Random) {
    let kind = &problem.layout.fields[field].kind;
    let is_list = matches!(kind, FieldKind::List(_) | FieldKind::Cells(..));
    if is_list && problem.procedure.is_some() {
        return lists::mutate(problem, case, field, random);
    }
    // A word may stand for a number, but none need stand for the next one.
    let is_word = matches!(kind, FieldKind::Word(_));
    match case.fields[field] {
        Value::Integer(integer) if !is_word && percent(weights::NUDGE_INTEGER_CHANCE, random) => {
            let (least, most) = fields::range(problem, case, field);
            let nudged = integer.saturating_add(*one_of(&[-1, 1], random));
            case.fields[field] = Value::Integer(nudged.min(most).max(least));
            fields::fit_lists(problem, case, Amount::Any, random);
        }
        Value::Cell(cell) if percent(weights::NUDGE_CELL_CHANCE, random) => {
            let index = case.grid.index(cell).unwrap_or(0);
            let nudged = beside(&case.grid, index, random);
            case.fields[field] = Value::Cell(case.grid.cell(nudged));
        }
        _ => fields::redraw(problem, case, field, random),
    }
}

#[derive(Clone, Copy)]
pub(super) enum Resizing {
    Grow,
    Shrink,
}

/// The case with one row or column doubled or removed, or with one of each.
pub(super) fn resize(
    problem: &Problem,
    case: &Case,
    resizing: Resizing,
    random: &mut Random,
) -> Option<Case> {
    let Shape([layers, rows, cols]) = Shape::of(&problem.layout, case);
    let resized = Some(resizing);
    let (of_rows, of_cols) = *one_of(
        &[(resized, None), (None, resized), (resized, resized)],
        random,
    );
    let kept = [
        kept_lines(layers, None, random),
        kept_lines(rows, of_rows, random),
        kept_lines(cols, of_cols, random),
    ];
    edit::select(problem, case, &kept)
}

/// The numbers up to `count`, with a random one doubled or removed if the side is resized.
fn kept_lines(count: usize, resizing: Option<Resizing>, random: &mut Random) -> Vec<usize> {
    let mut kept: Vec<usize> = (0..count).collect();
    let line = random.random_range(0..count);
    match resizing {
        Some(Resizing::Grow) => kept.insert(line, line),
        Some(Resizing::Shrink) => {
            kept.remove(line);
        }
        None => {}
    }
    kept
}
