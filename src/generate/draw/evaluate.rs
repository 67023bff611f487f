//! What the parts of a condition come to in a case. Each is `None` where the rules fail on it.

use crate::input::Case;
use crate::reference::Interpreter;
use crate::rules::tree::Expression;
use crate::rules::{Problem, Value};

pub(super) fn value(problem: &Problem, expression: &Expression, case: &Case) -> Option<Value> {
    Interpreter::new(problem, case).evaluate(expression).ok()
}

/// The two ends of a range.
pub(super) fn bounds(interpreter: &mut Interpreter, ends: [&Expression; 2]) -> Option<(i64, i64)> {
    let [least, most] = ends.map(|end| interpreter.evaluate(end).ok());
    Some((least?.integer(), most?.integer()))
}

/// The codes of the members of a list that are tiles of the grid.
pub(super) fn tile_codes(problem: &Problem, tiles: &Value) -> Vec<i64> {
    let alphabet = &problem.layout.grid.alphabet;
    tiles
        .members()
        .iter()
        .map(Value::integer)
        .filter(|&code| alphabet.contains(code))
        .collect()
}

/// Some cells, and the tiles that they may hold.
pub(super) struct TileRegion {
    pub(super) indices: Vec<usize>,
    pub(super) allowed: Vec<i64>,
}

/// `None` also if no tiles could meet the condition: a cell is off the grid, or no tile is allowed.
pub(super) fn region(
    problem: &Problem,
    cells: &Expression,
    tiles: &Expression,
    case: &Case,
) -> Option<TileRegion> {
    let cells = value(problem, cells, case)?;
    let indices = cells
        .members()
        .iter()
        .map(|cell| case.grid.index(cell.cell()))
        .collect::<Option<_>>()?;
    let allowed = tile_codes(problem, &value(problem, tiles, case)?);
    (!allowed.is_empty()).then_some(TileRegion { indices, allowed })
}
