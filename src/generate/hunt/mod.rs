//! Finds the inputs that are most likely to expose a wrong solution.
//!
//! The idea is *mutation testing*. The solution is unknown, but the usual mistakes are not: each
//! is built into a solver, a *mutant*. An input on which a mutant answers wrongly probably also
//! exposes a person who made that mistake. Running somebody's program is slow and solving here is
//! quick, so thousands of cases are tried for each one that is handed out.
//!
//! Random cases expose most mutants, and *greedy set cover* picks a few that expose them all. For
//! the rest there is *hill climbing*: a case is changed a little at a time, and a change is kept if
//! the mutant strays further from the true search. The same climb, with a score such as the length
//! of the best route, finds the [`extremes`] that expose slow solutions.
//!
//! [`schedule`] has the order of the stages, with the cheap ones first.

mod aim;
mod branches;
mod bulk;
mod contest;
mod contrasts;
mod counterexamples;
mod edges;
mod extremes;
mod faults;
mod purpose;
mod random;
mod richness;
mod schedule;
mod sequences;
#[cfg(test)]
mod tests;
mod trial;
mod worker;
mod worker_pool;

pub(crate) use bulk::bulk;
pub(crate) use contrasts::contrasts;
pub(crate) use counterexamples::{counterexamples_for, smaller_counterexamples};
pub(super) use counterexamples::{exposures, seek};
pub(crate) use purpose::{Aim, Branch, EdgeCase, GridEdge, Purpose, Sequence, Stage, Symmetry};
pub(crate) use schedule::{Hunt, HuntPart};
#[cfg(test)]
pub(super) use tests::TOLLS;
pub(crate) use trial::Trial;
pub(crate) use worker::Worker;
pub(crate) use worker_pool::WorkerPool;
