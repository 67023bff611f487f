//! Runs lowered code: on a real state, or traced, on a mode with the cells around it left open.
//!
//! One interpreter does both, chosen by the constant `TRACED`, so the two cannot drift apart.

mod distances;
mod evaluate;
mod formula;
mod leaving_open;
mod lists;
mod load;
mod memory;
mod run;
mod variables;

pub(super) use memory::{Halt, Machine, Memory};
pub(super) use run::{PathEnd, StartingState};
