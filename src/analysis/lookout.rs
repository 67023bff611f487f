//! Looks at the grid of an explanation as it is at one moment.
//!
//! A picture shows few cells at few moments, so these are worked out only when it asks.

use super::cast::Moment;
use super::explanation::Explanation;
use super::roles::Role;
use crate::outcome::{Fault, State};
use crate::reference::Interpreter;
use crate::rules::Value;
use crate::rules::tree::Type;

pub(crate) struct Lookout<'a> {
    explanation: &'a Explanation<'a>,
    interpreter: Interpreter<'a>,
    /// One cell of each tile that may stand open.
    gates: Vec<usize>,
    /// The first rule of the picture that failed. From then on, no actor is seen.
    pub(crate) fault: Option<Box<Fault>>,
}

impl<'a> Lookout<'a> {
    pub(crate) fn new(explanation: &'a Explanation<'a>) -> Self {
        Self {
            explanation,
            interpreter: Interpreter::new(explanation.problem, explanation.case),
            gates: gates(explanation),
            fault: None,
        }
    }

    /// For each actor, its cells. Any that is not `wanted` may be left out.
    pub(crate) fn actors(
        &mut self,
        moment: Moment,
        wanted: impl Iterator<Item = usize> + Clone,
    ) -> Vec<Vec<usize>> {
        let Explanation { case, cast, .. } = self.explanation;
        let mut places = Vec::new();
        for actor in &cast.actors {
            let cells = match self.fault {
                Some(_) => Ok(Vec::new()),
                None => actor.cells(&mut self.interpreter, &case.grid, moment, wanted.clone()),
            };
            places.push(cells.unwrap_or_else(|fault| {
                self.fault = Some(fault);
                Vec::new()
            }));
        }
        places
    }

    /// Whether a hazard or a moving wall is on one of some cells.
    pub(crate) fn sees_hazard_on(&mut self, cells: &[usize], moment: Moment) -> bool {
        let Explanation { case, cast, .. } = self.explanation;
        // The picture of this moment would meet a fault too, and tell of it.
        cast.in_the_way(&mut self.interpreter, &case.grid, moment, cells)
            .is_ok_and(|actor| actor.is_some())
    }

    /// The tiles of the doors and walls that let an agent with these values through for nothing.
    pub(crate) fn open_tiles(&mut self, values: &[Value]) -> Vec<i64> {
        let grid = &self.explanation.case.grid;
        let mut open = Vec::new();
        for &cell in &self.gates {
            let state = State {
                here: grid.cell(cell),
                values: values.to_vec(),
            };
            // The state may not be reachable, so a rule that fails in it is no error.
            if self.interpreter.enters_freely(&state).unwrap_or(false) {
                open.push(grid.code(cell));
            }
        }
        open
    }

    /// The cells that the sets among these values hold: what has been picked up or opened.
    pub(crate) fn taken_cells(&self, values: &[Value]) -> Vec<usize> {
        let sets = values.iter().filter(|it| matches!(it, Value::List(_)));
        let cells = sets
            .flat_map(Value::members)
            .filter_map(|member| match member {
                Value::Cell(cell) => self.explanation.case.grid.index(*cell),
                _ => None,
            });
        cells.collect()
    }
}

/// One cell of each tile that is a door, or a wall that can be passed.
fn gates(explanation: &Explanation) -> Vec<usize> {
    let Explanation {
        problem,
        case,
        roles,
        ..
    } = explanation;
    // Where a set holds cells, two doors of one tile can differ, and that set tells which are open.
    let cells = Type::Cell.list();
    if problem.variables.iter().any(|it| it.value_type == cells) {
        return Vec::new();
    }
    let codes = roles.codes.iter();
    let gates = codes.filter(|&&code| matches!(roles.of(code), Role::Door | Role::Obstacle));
    gates.map(|&code| case.grid.holding(&[code])[0]).collect()
}
