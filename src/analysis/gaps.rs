//! What the goal asks about and no reachable state has.

use hashbrown::HashSet;

use super::shape::reads;
use crate::input::Case;
use crate::reference::Interpreter;
use crate::rules::tree::{Domain, Type};
use crate::rules::{Problem, Value};

/// Values that a boolean never takes, or members that a set never holds.
pub(crate) struct Gap {
    pub(crate) variable: usize,
    pub(crate) values: Vec<Value>,
}

/// For each variable, every value that it takes in some states, or for a set every member that it holds in them.
pub(super) fn ever_held(problem: &Problem, states: impl Iterator<Item = Vec<Value>>) -> Vec<HashSet<Value>> {
    let mut held = vec![HashSet::new(); problem.variables.len()];
    for values in states {
        for (held, value) in held.iter_mut().zip(values) {
            match value {
                Value::List(members) => held.extend(members.iter().cloned()),
                _ => held.extend([value]),
            }
        }
    }
    held
}

pub(super) fn gaps(problem: &Problem, case: &Case, interpreter: &mut Interpreter, held: &[HashSet<Value>]) -> Vec<Gap> {
    let is_on_the_grid =
        |value: &Value| !matches!(value, Value::Tile(tile) if case.grid.holding(&[*tile as i64]).is_empty());
    let asked =
        (0..held.len()).filter(|&variable| problem.goal.iter().any(|goal| reads(goal, |read| read == variable)));
    let gaps = asked.filter_map(|number| {
        let variable = &problem.variables[number];
        let mut values = match &variable.domain {
            Domain::SetOf(members) => interpreter.evaluate(members).ok()?.members().to_vec(),
            _ if variable.value_type == Type::Boolean => vec![Value::Boolean(false), Value::Boolean(true)],
            _ => return None,
        };
        values.retain(|value| !held[number].contains(value) && is_on_the_grid(value));
        (!values.is_empty()).then_some(Gap { variable: number, values })
    });
    gaps.collect()
}
