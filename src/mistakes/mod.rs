//! The truth about a case, and solvers that are wrong in the ways that people's are.
//!
//! This is mutation testing. A *mistake* is derived from the rules, and each of its variants is a
//! *mutant*: either the rules with one thing rewritten, or one textbook search with a wrong habit.
//! An input *exposes* a mutant if the mutant answers it wrongly.
//!
//! Other folders ask for the truth, and for what a mutant answers, through the traits in `oracle`.
//! The two functions here choose the implementation.

mod derived;
mod ends;
mod feature;
mod habits;
mod kind;
mod marks;
mod memoised;
mod mistake;
mod oracle;
mod parting;
mod printed_route;
mod procedure_mutation;
mod profile;
mod rewrite;
mod route_mutation;
mod route_profile;
mod searches;
mod solver_oracle;
mod state_cache;
#[cfg(test)]
mod tests;
mod textbook;
mod traits;

use crate::outcome::Budget;
use crate::rules::Problem;
pub(crate) use derived::Mistakes;
pub(crate) use feature::Feature;
pub(crate) use kind::{
    Border, Context, MistakeKind, ProcedureMistake, Quote, RuleMistake, SearchMistake, Section,
    TileList,
};
pub(crate) use mistake::Mutant;
pub(crate) use oracle::{MutationOracle, Oracle, Reply, RightAnswer, Solved};
pub(crate) use parting::Parting;
pub(crate) use printed_route::RouteFlaw;
use procedure_mutation::ProcedureMutationOracle;
pub(crate) use profile::Profile;
#[cfg(test)]
pub(crate) use rewrite::has_slip;
use route_mutation::RouteMutationOracle;
pub(crate) use route_profile::RouteProfile;
use solver_oracle::SolverOracle;
pub(crate) use traits::Traits;

/// The oracle for a problem. It gives up on a case that the budget does not cover.
pub(crate) fn oracle(problem: &Problem, budget: Budget) -> Box<dyn Oracle + '_> {
    Box::new(SolverOracle::new(problem, budget))
}

/// An oracle for one thread's work on a problem's mistakes.
pub(crate) fn mutation_oracle(mistakes: &Mistakes) -> Box<dyn MutationOracle + '_> {
    match ProcedureMutationOracle::of(mistakes) {
        Some(oracle) => Box::new(oracle),
        None => Box::new(RouteMutationOracle::new(mistakes)),
    }
}
