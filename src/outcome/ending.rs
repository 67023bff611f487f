//! How a search ends.

use super::{GaveUp, Region, Route};

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The goal can be reached.
    #[non_exhaustive]
    Reached {
        /// The least cost. It is `None` only if neither the answer nor the caller asked for it.
        cost: Option<i64>,
        /// A route of that cost, if the answer or the caller asked for one.
        route: Option<Route>,
    },
    /// The goal cannot be reached.
    NoRoute,
    /// The rules have no goal, and every state that can be reached was visited.
    Explored(Region),
    /// The search stopped at a limit, so nothing is known.
    GaveUp(GaveUp),
}
