//! The engines, and the planner that picks one.
//!
//! A [`Solver`] hands each case to the planner, which offers it to every `Specialist` in turn, and
//! to the general engine if they all decline. Each engine's file opens with how it works, why it is
//! exact, and what it accepts.
//!
//! The engines share these terms with `model/`:
//!
//! - A *state* is a cell and a *mode*, which is all the rest: a heading, a set of keys.
//! - A *class* holds the cells that no rule can tell apart.
//! - A *spot* is a cell's index on the `Board`, which is the grid with a margin around it.
//! - The `Automaton` lists each mode's *transitions*: if the cells nearby are of these classes (the
//!   *guards*), move by this offset into that mode, at this cost.

mod blocks;
mod buckets;
mod decline;
mod dominance;
mod engine;
mod expander;
mod flood;
mod general;
mod guided;
mod landmarks;
mod planner;
mod solver;
mod specialist;
mod supersets;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use decline::{DeclineReason, SlowRule};
pub use engine::Engine;
pub(crate) use expander::Expander;
#[cfg(test)]
pub(crate) use planner::SearchError;
pub use solver::{Solution, Solver, Statistics};
