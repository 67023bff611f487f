//! A solver, explainer and offline judge for grid search problems with state.
//!
//! A [`Problem`] comes from the catalogue ([`Problem::find`]) or from the text of a rules file ([`Problem::parse`]).
//! It reads an input into [`Case`]s, a [`Solver`] finds the [`Outcome`] of each, and [`Problem::output`] words it
//! as the judge does.
//!
//! ```
#![doc = include_str!("../examples/route.rs")]
//! ```
//!
//! Without the default feature `cli`, the crate neither prints nor starts processes, and builds for WebAssembly.

// Much of the crate serves only the command line. The default build still reports whatever nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod cases;
mod catalogue;
#[cfg(feature = "cli")]
mod cli;
#[cfg(test)]
mod corpus;
mod input;
#[cfg(feature = "cli")]
mod judge;
mod model;
mod outcome;
mod reference;
mod report;
mod rules;
mod search;
mod text;

pub use cases::Cases;
pub use input::Case;
pub use outcome::{Budget, GaveUp, Limit, Outcome, Progress, Region, Route, State, Step};
pub use rules::{Cell, Diagnostic, Offset, Problem, Turn, Value};
pub use search::{Engine, Solution, Solver, Statistics};

/// What the binary and the benchmarks of this package need. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::cases::Coverage;
    #[cfg(feature = "cli")]
    pub use crate::cli::{Allocator, run};
}
