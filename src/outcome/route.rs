//! A witness: the actions that lead somewhere, and the state after each.

use crate::rules::{Cell, Problem, Value};

/// Where the agent is, and the values of the declared variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    /// The agent's cell.
    pub here: Cell,
    /// The variables, in the order of their declarations.
    pub values: Vec<Value>,
}

/// The start, or one action.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The action's number among the problem's actions, or `None` for the start.
    pub(crate) action: Option<usize>,
    /// The values of the action's parameters.
    pub arguments: Vec<Value>,
    /// The state afterwards.
    pub state: State,
    /// The cost so far.
    pub cost: i64,
}

/// The start, and then one step for each action.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The steps; there is always at least the start.
    pub steps: Vec<Step>,
}

impl Step {
    /// The action in words, such as `go 3`, or `start`.
    pub fn describe(&self, problem: &Problem) -> String {
        self.action.map_or_else(|| "start".to_owned(), |action| problem.action_in_words(action, &self.arguments))
    }
}

impl State {
    /// The state in words, such as `row 2, column 5, keys = {a, f}`.
    pub fn describe(&self, problem: &Problem) -> String {
        let variables = problem.variables.iter().zip(&self.values);
        variables
            .fold(self.here.to_string(), |words, (variable, value)| format!("{words}, {} = {value}", variable.name))
    }
}
