//! The engines, and the planner that picks one.

mod buckets;
mod engine;
mod general;
mod planner;
mod solver;
mod task;

pub use engine::Engine;
pub use solver::{Solution, Solver, Statistics};
