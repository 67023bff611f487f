//! The engines, and the planner that picks one.

mod engine;
mod solver;

pub use engine::Engine;
pub use solver::{Solution, Solver, Statistics};
