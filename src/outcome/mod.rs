//! What all engines share: outcomes, routes, budgets and progress.

mod budget;
mod fault;
mod route;
mod verdict;

pub(crate) use budget::Meter;
pub use budget::{Budget, GaveUp, Limit, Progress};
pub(crate) use fault::{Fault, Stop, fuel_for};
pub use route::{Route, State, Step};
pub use verdict::{Outcome, Region};
