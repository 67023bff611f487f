//! Why there is no route, traps and odds, worked out from the rules alone.
//!
//! The solver gives the route. Everything else is read off the graph of all states that can be reached, and the
//! interpreter is asked only about the few states whose details matter.

mod barriers;
mod chance;
mod components;
mod distances;
mod explainer;
mod explanation;
mod exploration;
mod fates;
mod gaps;
mod goals;
mod graph;
mod inference;
mod numbers;
mod odds;
mod roles;
mod shape;
mod story;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use barriers::{Barrier, Cause, Supply};
pub(crate) use chance::Chance;
pub(crate) use distances::Distances;
pub(crate) use explainer::Explainer;
pub(crate) use explanation::{Doom, Ending, Explanation, Odds, Unknown};
pub(crate) use gaps::Gap;
pub(crate) use roles::{Role, Roles};
pub(crate) use shape::is_program;
pub(crate) use story::{Story, heading};
