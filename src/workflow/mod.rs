//! Whole tasks on this machine, which the command line and the app both carry out.

pub(crate) mod given;
mod judged;
mod judging;
mod pypy;
mod saved;
pub(crate) mod suite_files;

pub(crate) use judged::{Judged, REPAIR_TIME};
pub(crate) use judging::{judge_solution, new_seed};
pub(crate) use saved::Saved;
