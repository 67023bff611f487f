//! The fast form of formulas and runs.
//!
//! The checked tree is compiled once into closures, in which every single value is a 64-bit word
//! and every name a slot. Three things make that quick:
//!
//! - What depends on the case alone is worked out once, wherever it stands.
//! - An expression over all cells is evaluated for thousands of cells at a time, in *lanes*, so a
//!   call is paid for once a batch. If anything fails there, the same is done again cell by cell,
//!   which finds the true fault or none.
//! - Each sweep is a *kernel*: a plain loop over arrays, given a bit for each allowed move.
//!
//! A run that chooses is replayed from the start of the round for each way through its choices, so
//! no statement needs to know about forks.

mod activity;
mod arithmetic;
mod chronicle;
mod compile;
mod history;
mod kernels;
mod lanes;
mod making;
mod marks;
mod program;
mod run;
mod runtime;
mod terrain;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use activity::RunActivity;
pub(crate) use chronicle::{Chronicle, Exhibit, ExhibitRole, Frame, FrameStage};
pub(crate) use program::CompiledProcedure;
pub(crate) use run::Performance;
