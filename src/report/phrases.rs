//! Cells, actions and values in words.

use crate::analysis::Explanation;
use crate::input::Grid;
use crate::rules::Value;
use crate::text::counted;

/// `row 3, column 5`, and how many others there are. A sample does not tell how many.
pub(super) fn places(grid: &Grid, cells: &[usize], is_sample: bool) -> String {
    let first = grid.cell(cells[0]);
    match cells.len() - 1 {
        0 => first.to_string(),
        _ if is_sample => format!("{first} (and elsewhere)"),
        others => format!("{first} (and {})", counted(others, "other cell")),
    }
}

/// A variable's value. In a set, a cell goes by its tile too: `{a(3,1), a(2,3)}`.
pub(super) fn shown(explanation: &Explanation, value: &Value) -> String {
    let Value::List(members) = value else { return value.to_string() };
    format!("{{{}}}", members.iter().map(|value| member(explanation, value)).collect::<Vec<_>>().join(", "))
}

pub(super) fn member(explanation: &Explanation, value: &Value) -> String {
    match (value, tile_of(explanation, value)) {
        (Value::Cell(cell), Some(tile)) => format!("{tile}({},{})", cell.row, cell.col),
        _ => value.to_string(),
    }
}

/// The tile at a value, if that is a cell of the grid.
pub(super) fn tile_of(explanation: &Explanation, value: &Value) -> Option<Value> {
    let (grid, Value::Cell(cell)) = (&explanation.case.grid, value) else { return None };
    Some(grid.tile(grid.index(*cell)?, &explanation.problem.layout.grid.alphabet))
}
