//! Why there is no route, traps and odds, worked out from the rules alone.
//!
//! The solver gives the route. Everything else is read off the graph of all states that can be
//! reached, and the interpreter is asked only about the few states whose details matter.
//! All results are typed values, which `report` words.

mod barriers;
mod cast;
mod components;
mod conditions;
mod distances;
mod draft;
mod explainer;
mod explanation;
mod exploration;
mod goal;
mod graph;
mod lookout;
mod odds;
mod probability;
mod prospects;
mod roles;
mod story;
mod survey;
#[cfg(test)]
mod tests;
mod unknown;

pub(crate) use barriers::{Barrier, BarrierCause, KeySupply};
pub(crate) use cast::{Actor, ActorKind, Moment};
pub(crate) use conditions::is_program;
pub(crate) use distances::Distances;
pub(crate) use explainer::Explainer;
pub(crate) use explanation::{Aftermath, DeadEnd, Explanation};
pub(crate) use goal::MissingValues;
pub(crate) use lookout::Lookout;
pub(crate) use probability::Probability;
pub(crate) use prospects::Termination;
pub(crate) use roles::{Role, TileNoun};
pub(crate) use story::{Story, StoryEvent, heading};
pub(crate) use unknown::Unknown;
