//! What all engines share: outcomes, routes, budgets and progress.

mod budget;
mod ceilings;
mod ending;
mod fault;
mod meter;
mod region;
mod route;
mod stop;

pub use budget::{Budget, Progress};
pub(crate) use ceilings::{MOST_ANSWER_BYTES, MOST_SET_MEMBERS, fuel_for};
pub use ending::Outcome;
pub(crate) use fault::Fault;
pub(crate) use meter::Meter;
pub use region::Region;
pub use route::{Route, State, Step};
pub(crate) use stop::Stop;
pub use stop::{GaveUp, Limit};
