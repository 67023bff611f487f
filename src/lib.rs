//! A solver, explainer and offline judge for grid problems.
//!
//! A [`Problem`] comes from the catalogue ([`Problem::find`]) or from the text of a rules file
//! ([`Problem::parse`]). It reads an input into [`Case`]s, a [`Solver`] finds the [`Outcome`] of
//! each, and [`Problem::output`] words it as the judge does. The library's text is always English.
//!
//! ```
#![doc = include_str!("../examples/route.rs")]
//! ```
//!
//! Without the default feature `cli`, the crate neither prints nor starts processes, and builds
//! for WebAssembly.

// Much of the crate serves only the command line. The default build still reports unused code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "cli")]
mod app;
mod bits;
mod catalogue;
#[cfg(feature = "cli")]
mod cli;
#[cfg(test)]
mod corpus;
#[cfg(feature = "cli")]
mod diagnose;
mod generate;
mod input;
#[cfg(feature = "cli")]
mod judge;
mod mistakes;
mod model;
#[cfg(feature = "cli")]
mod native;
mod outcome;
mod procedure;
mod reference;
#[cfg(feature = "cli")]
mod report;
mod rules;
mod search;
mod shrink;
#[cfg(feature = "cli")]
mod submission;
mod text;
mod threads;
mod validate;
#[cfg(feature = "cli")]
mod workflow;

pub use input::Case;
pub use outcome::{Budget, Computed, GaveUp, Limit, Outcome, Progress, Region, Route, State, Step};
pub use rules::{Cell, Offset, Problem, Turn, Value};
pub use search::{Engine, Solution, Solver, Statistics};
pub use text::Diagnostic;
pub use validate::Cases;

/// What the binary and the benchmarks of this package need. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::generate::{MutationScore, Survivor};
    #[cfg(feature = "cli")]
    pub use crate::{
        cli::run,
        diagnose::{DiagnosisScore, FalseDiagnosis},
        native::Allocator,
    };
}
