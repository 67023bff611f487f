//! The engines, and the planner that picks one.

mod blocks;
mod buckets;
mod dominance;
mod engine;
mod flood;
mod general;
mod guided;
mod landmarks;
mod planner;
mod solver;
mod supersets;
mod task;
#[cfg(test)]
mod tests;
mod threads;

pub use engine::Engine;
pub(crate) use general::Expander;
pub use solver::{Solution, Solver, Statistics};
