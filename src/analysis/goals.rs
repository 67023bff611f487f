//! The cells to mark as the goal.

use crate::input::Case;
use crate::outcome::State;
use crate::reference::Interpreter;
use crate::rules::tree::Reading;
use crate::rules::{Problem, Value};

/// The most states that are put to the goal. One pass over the grid is always allowed.
const MOST_TRIES: usize = 100_000;
/// A goal that holds in more cells is no place to point at.
const MOST_GOALS: usize = 200;

/// The cells at which the goal holds with one of these values of the variables.
pub(super) fn goal_cells(
    problem: &Problem,
    case: &Case,
    interpreter: &mut Interpreter,
    variations: impl Iterator<Item = Vec<Value>>,
) -> Vec<usize> {
    let grid = &case.grid;
    let is_placed = problem.goal.iter().any(|goal| goal.reads(|reading| reading == Reading::Here));
    let mut goals = Vec::new();
    for values in variations.take(if is_placed { (MOST_TRIES / grid.area()).clamp(1, 64) } else { 0 }) {
        let mut state = State { here: grid.cell(0), values };
        for cell in 0..grid.area() {
            state.here = grid.cell(cell);
            // These states may not be reachable, so a rule that fails in one is no error.
            if interpreter.is_goal(&state).unwrap_or(false) && !goals.contains(&cell) {
                goals.push(cell);
            }
            if goals.len() > MOST_GOALS {
                return Vec::new();
            }
        }
    }
    goals
}
