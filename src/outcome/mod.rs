//! What all engines share: outcomes, routes, faults, budgets and progress.

mod budget;
mod ceilings;
mod ending;
mod fault;
mod route;
mod stop;

pub(crate) use budget::Meter;
pub use budget::{Budget, Progress};
pub(crate) use ceilings::{
    FUEL_PER_CELL, MOST_ANSWER_BYTES, MOST_SET_MEMBERS, fuel_for, fuel_for_a_round,
    most_open_rounds,
};
pub use ending::{Computed, Outcome, Region};
pub(crate) use fault::Fault;
pub use route::{Route, State, Step};
pub(crate) use stop::Stop;
pub use stop::{GaveUp, Limit};
