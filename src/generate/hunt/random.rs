//! Random cases in which something happens, small and large.

use super::extremes;
use super::purpose::Purpose;
use super::trial::Trial;
use super::worker::Worker;
use super::worker_pool::{WORKERS, WorkerPool};
use crate::generate::budgets::BUDGETS;
use crate::generate::scale::Scale;
use crate::generate::weights;
use crate::input::Case;

pub(super) fn small(workers: &mut WorkerPool) -> Vec<Trial> {
    let shares = workers.in_parallel(WORKERS, |_, worker| {
        let kinds = weights::SMALL_RANDOM_KINDS
            .into_iter()
            .cycle()
            .take(BUDGETS.small_random_inputs / WORKERS);
        worker.draw_many(kinds, BUDGETS.small_random_work)
    });
    let cases = shares.into_iter().flatten().map(|solved| solved.case);
    smallest_first(cases.collect())
}

pub(super) fn large(workers: &mut WorkerPool) -> Vec<Trial> {
    let shares = workers.in_parallel(WORKERS, |number, worker| {
        let ranks = (number..BUDGETS.large_random_inputs).step_by(WORKERS);
        // The smallest go first, so that one large case cannot use up the work for all.
        ranks
            .rev()
            .filter_map(|rank| draw_large(worker, rank))
            .collect::<Vec<_>>()
    });
    smallest_first(shares.concat())
}

/// A case that is neither trivial nor out of reach. Rank 0 is the largest.
fn draw_large(worker: &mut Worker, rank: usize) -> Option<Case> {
    let area = area_of_rank(rank, worker.generator.largest().area());
    let scale = if rank == 0 {
        Scale::Largest
    } else {
        Scale::Cells(area)
    };
    let trivial_work = (area as u64).min(BUDGETS.trivial_random_work);
    for _ in 0..BUDGETS.large_random_attempts {
        if worker.work() > BUDGETS.large_random_work {
            return None;
        }
        let case = worker.generator.draw(scale, &mut worker.random).ok()?;
        let is_trivial = worker.is_solved_within(&case, trivial_work);
        if !is_trivial && extremes::is_within_reach(worker, &case) {
            return Some(case);
        }
    }
    None
}

/// Large areas fall steeply, so that all ranks together cost little more than the first.
fn area_of_rank(rank: usize, largest: usize) -> usize {
    let ranks = BUDGETS.large_random_inputs;
    let steeply = largest >> (weights::HALVINGS_PER_RANK * rank);
    let evenly = largest.min(weights::EVENLY_SPACED_AREA) * (ranks - rank) / ranks;
    steeply.max(evenly)
}

fn smallest_first(mut cases: Vec<Case>) -> Vec<Trial> {
    cases.sort_by_key(|case| case.grid.area());
    cases
        .into_iter()
        .map(|case| Trial::new(Purpose::Random, case))
        .collect()
}
