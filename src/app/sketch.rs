//! Painting an input: the grid of its first case, and that text again after a change.

use serde::{Deserialize, Serialize};

use crate::generate::edit;
use crate::input::{self, Case, Reader};
use crate::rules::Problem;
use crate::rules::tree::Alphabet;
use crate::text::{Diagnostic, message};

/// The page makes an element for each cell.
const MOST_PAINTED_SIDE: usize = 50;
/// With more tiles, the page has a field for a number in place of a brush for each.
const MOST_BRUSHES: usize = 64;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum SketchChange {
    /// Cells by their numbers in reading order, from 0.
    Paint { cells: Vec<usize>, tile: String },
    /// The rows are those of one floor.
    Resize { rows: usize, cols: usize },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Sketch {
    /// The whole input, if there was a change.
    input: Option<String>,
    floor_height: usize,
    cols: usize,
    tiles: Vec<String>,
    /// Empty where there are too many.
    brushes: Vec<String>,
}

pub(super) fn sketch(
    problem: &Problem,
    text: &str,
    change: Option<SketchChange>,
) -> Result<Sketch, Diagnostic> {
    // The rules' conditions are not checked: whoever moves the start has two for a moment, or none.
    let cases = Reader::new(problem, "input", text.as_bytes());
    let mut cases = cases.collect::<Result<Vec<Case>, _>>()?;
    let is_paintable = |case: &&mut Case| {
        problem.layout.grid.is_given && case.rows().max(case.cols()) <= MOST_PAINTED_SIDE
    };
    let case = cases
        .first_mut()
        .filter(is_paintable)
        .ok_or_else(cannot_paint)?;
    match &change {
        Some(SketchChange::Paint { cells, tile }) => paint(problem, case, cells, tile)?,
        Some(SketchChange::Resize { rows, cols }) => *case = resize(problem, case, *rows, *cols)?,
        None => {}
    }
    let case = &cases[0];
    let alphabet = &problem.layout.grid.alphabet;
    let text_of = |code| alphabet.value(code).to_string();
    let has_few_tiles = alphabet.codes().nth(MOST_BRUSHES).is_none();
    Ok(Sketch {
        input: change.map(|_| input::write(problem, &cases)),
        floor_height: case.layer_height(&problem.layout),
        cols: case.cols(),
        tiles: (0..case.grid.area())
            .map(|cell| text_of(case.grid.code(cell)))
            .collect(),
        brushes: if has_few_tiles {
            alphabet.codes().map(text_of).collect()
        } else {
            Vec::new()
        },
    })
}

fn paint(
    problem: &Problem,
    case: &mut Case,
    cells: &[usize],
    tile: &str,
) -> Result<(), Diagnostic> {
    let alphabet = &problem.layout.grid.alphabet;
    let code = match alphabet {
        Alphabet::Characters(_) => tile.parse::<char>().ok().map(|tile| tile as i64),
        Alphabet::Integers { .. } => tile.trim().parse().ok(),
    };
    let code = code
        .filter(|&code| alphabet.contains(code))
        .ok_or_else(|| {
            Diagnostic::error(message!(
                "the grid never holds `{tile}`",
                "격자에 나올 수 없는 타일입니다: `{tile}`"
            ))
        })?;
    let area = case.grid.area();
    for &cell in cells.iter().filter(|&&cell| cell < area) {
        case.grid.set(cell, code);
    }
    Ok(())
}

/// A grid that has to be square follows the side that has changed.
fn resize(problem: &Problem, case: &Case, rows: usize, cols: usize) -> Result<Case, Diagnostic> {
    let floors = case.rows() / case.layer_height(&problem.layout);
    if rows.saturating_mul(floors).max(cols) > MOST_PAINTED_SIDE {
        return Err(cannot_paint());
    }
    let side = if cols == case.cols() { rows } else { cols };
    let resized = edit::resized(problem, case, rows, cols);
    let resized = resized.or_else(|| edit::resized(problem, case, side, side));
    resized.ok_or_else(|| {
        Diagnostic::error(message!(
            "this problem's grid cannot have that size",
            "이 문제의 격자는 그 크기가 될 수 없습니다"
        ))
    })
}

fn cannot_paint() -> Diagnostic {
    Diagnostic::error(message!(
        "only a grid that the input spells out, of up to {MOST_PAINTED_SIDE} rows and columns, can be painted",
        "입력에 적혀 있고 행과 열이 {MOST_PAINTED_SIDE}개 이하인 격자만 칠할 수 있습니다"
    ))
}
