//! From a solution's name to its verdict.

use std::hash::{BuildHasher, RandomState};

use super::judged::Judged;
use super::pypy::judge_with_second_chance;
use crate::judge::{self, Hunts, Overrides, Plan, Report, Trusted, Watcher};
use crate::native::{self, Named};
use crate::rules::Problem;
use crate::text::Diagnostic;

/// A new seed is below this, to be easy to type again.
const SEEDS: u64 = 1_000_000;

pub(crate) fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % SEEDS
}

/// Builds a solution and judges it as its site would.
pub(crate) fn judge_solution(
    problem: &Problem,
    solution: &Named,
    overrides: Overrides,
    trusted: Option<Trusted>,
    plan: &Plan,
    watcher: Watcher,
) -> Result<Judged, Diagnostic> {
    let judge = |solution: &Named, plan: &Plan| {
        let hunts = Hunts::begin(problem, plan);
        let prepared = native::prepare(problem, solution, overrides, watcher)?;
        let report = match prepared.setting(problem, trusted) {
            Ok(setting) => judge::judge(setting, plan, hunts, watcher)?,
            Err(error) => Report::of_compile_error(error.clone(), prepared.limits),
        };
        Ok(Judged { prepared, report })
    };
    judge_with_second_chance(problem, solution, plan, judge)
}
