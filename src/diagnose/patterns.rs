//! What can be said about a program's failures when no mistake can be named.

use super::cause::{Bias, Cause, Pattern};
use super::evidence::Evidence;
use crate::mistakes::{Feature, MutationOracle};

/// Fewer failures, or fewer passes, than this share too much by chance.
const LEAST_INPUTS: usize = 6;
/// A feature is worth telling only if at most one in so many of the passing inputs has it.
const RARITY: usize = 3;

/// How one answer is wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Miss {
    TooLarge,
    NoRoute,
    TooSmall,
}

/// Whether the program always prints the same. This is checked before any mistake is named, since
/// such a program agrees with every mutant that is broken enough.
pub(super) fn constant_answer(evidence: &[Evidence]) -> Option<Cause> {
    let first = evidence.first()?;
    let printed = first.output.as_deref()?.trim();
    let is_constant = evidence
        .iter()
        .all(|run| run.output.as_deref().map(str::trim) == Some(printed));
    let truth_varies = evidence
        .iter()
        .any(|run| run.solved.answer != first.solved.answer);
    let failures = evidence.iter().filter(|run| !run.is_right).count();
    let is_proven = is_constant && truth_varies && failures >= LEAST_INPUTS;
    is_proven.then_some(Cause::ConstantAnswer {
        inputs: evidence.len(),
    })
}

/// A feature counts only if `is_tested` says that a round has tried to refute it.
pub(super) fn shared_by_failures(
    oracle: &dyn MutationOracle,
    evidence: &[Evidence],
    is_tested: impl Fn(&Feature) -> bool,
) -> Option<Pattern> {
    let (passes, failures): (Vec<&Evidence>, Vec<&Evidence>) =
        evidence.iter().partition(|run| run.is_right);
    if failures.len() < LEAST_INPUTS {
        return None;
    }
    let feature = telling_feature(oracle, &failures, &passes).filter(is_tested);
    let bias = bias(oracle, &failures);
    (feature.is_some() || bias.is_some()).then_some(Pattern {
        failures: failures.len(),
        feature,
        bias,
    })
}

/// Of the features that all failures have, the one that is rarest among the passes.
fn telling_feature(
    oracle: &dyn MutationOracle,
    failures: &[&Evidence],
    passes: &[&Evidence],
) -> Option<Feature> {
    let features = |runs: &[&Evidence]| {
        runs.iter()
            .map(|run| oracle.features(&run.solved))
            .collect::<Vec<_>>()
    };
    let failing = features(failures);
    let passing = features(passes);
    let passes_with = |feature: &Feature| {
        passing
            .iter()
            .filter(|features| features.contains(feature))
            .count()
    };

    let shared = failing[0]
        .iter()
        .filter(|feature| failing.iter().all(|features| features.contains(feature)));
    let rarest = shared.min_by_key(|feature| passes_with(feature))?;
    let is_rare = passes.len() >= LEAST_INPUTS && passes_with(rarest) * RARITY <= passes.len();
    is_rare.then(|| rarest.clone())
}

fn bias(oracle: &dyn MutationOracle, failures: &[&Evidence]) -> Option<Bias> {
    let misses: Vec<Miss> = failures
        .iter()
        .map(|run| miss(oracle, run))
        .collect::<Option<_>>()?;
    let without_route = failures
        .iter()
        .filter(|run| run.solved.profile.has_no_route())
        .count();
    if without_route == failures.len() {
        // "There is no route" says it better, and is a feature.
        return None;
    }
    let has = |miss| misses.contains(&miss);
    match (has(Miss::TooLarge), has(Miss::NoRoute), has(Miss::TooSmall)) {
        (true, false, false) => Some(Bias::TooLarge),
        (false, true, false) => Some(Bias::MissesRoute),
        (true, true, false) => Some(Bias::TooLargeOrMissesRoute),
        (false, false, true) if without_route == 0 => Some(Bias::TooSmall),
        (false, false, true) => Some(Bias::TooSmallOrInventsRoute),
        _ => None,
    }
}

/// `None` unless one side says "no route", or the first words that differ are different numbers.
fn miss(oracle: &dyn MutationOracle, run: &Evidence) -> Option<Miss> {
    let printed = run.output.as_deref()?.trim();
    let right = &run.solved.answer;
    match oracle.answer_without_route(&run.solved.case) {
        Some(no_route) if printed == no_route => return Some(Miss::NoRoute),
        Some(no_route) if *right == no_route => return Some(Miss::TooSmall),
        _ => {}
    }
    let mut words = printed.split_whitespace().zip(right.split_whitespace());
    let (printed, right) = words.find(|(printed, right)| printed != right)?;
    let printed: i64 = printed.parse().ok()?;
    let right: i64 = right.parse().ok()?;
    (printed != right).then_some(if printed > right {
        Miss::TooLarge
    } else {
        Miss::TooSmall
    })
}
