//! A solver, explainer and offline judge for grid search problems with state.

mod analysis;
mod cases;
mod catalogue;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(test)]
mod corpus;
mod input;
#[cfg(feature = "cli")]
mod judge;
mod model;
mod outcome;
mod reference;
mod report;
mod rules;
mod search;

pub use cases::Cases;
pub use input::Case;
pub use outcome::{Budget, GaveUp, Limit, Outcome, Progress, Region, Route, State, Step};
pub use rules::{Cell, Diagnostic, Offset, Problem, Turn, Value};
pub use search::{Engine, Solution, Solver, Statistics};
