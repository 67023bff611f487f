//! Finds small cases on which mutants answer wrongly.

use rand::RngExt;

use super::purpose::Purpose;
use super::richness::richness;
use super::worker::Worker;
use super::worker_pool::{WORKERS, WorkerPool};
use crate::generate::budgets::BUDGETS;
use crate::generate::chance::{one_of, percent};
use crate::generate::scale::Scale;
use crate::generate::set_cover::greedy_cover;
use crate::generate::weights;
use crate::mistakes::{Mistakes, Mutant, Solved};

/// A case, and the mutants that it was picked for.
#[derive(Clone, Debug)]
pub(crate) struct Counterexample {
    pub(crate) solved: Solved,
    /// There is at least one.
    pub(crate) exposes: Vec<Mutant>,
}

impl Counterexample {
    /// It names only the first mistake.
    pub(crate) fn purpose(&self, mistakes: &Mistakes) -> Purpose {
        let kind = mistakes.kind(self.exposes[0].mistake);
        Purpose::Exposes(vec![kind.clone()])
    }
}

/// For each case, the mutants that it exposes. A mutant is left alone once `enough` cases have.
pub(crate) fn exposures(
    workers: &mut WorkerPool,
    mutants: &[Mutant],
    cases: &[Solved],
    enough: usize,
) -> Vec<Vec<Mutant>> {
    let shares = workers.in_parallel(WORKERS, |number, worker| {
        let share: Vec<Mutant> = mutants
            .iter()
            .copied()
            .skip(number)
            .step_by(WORKERS)
            .collect();
        exposures_in_worker(worker, &share, cases, enough)
    });
    let mut exposed = vec![Vec::new(); cases.len()];
    for share in shares {
        for (all, some) in exposed.iter_mut().zip(share) {
            all.extend(some);
        }
    }
    exposed
}

fn exposures_in_worker(
    worker: &mut Worker,
    mutants: &[Mutant],
    cases: &[Solved],
    enough: usize,
) -> Vec<Vec<Mutant>> {
    let mut exposed = vec![Vec::new(); cases.len()];
    let mut times_exposed = vec![0; mutants.len()];
    for (position, solved) in cases.iter().enumerate() {
        for (&mutant, times) in mutants.iter().zip(&mut times_exposed) {
            if *times < enough && worker.oracle.exposes(mutant, solved) {
                *times += 1;
                exposed[position].push(mutant);
            }
        }
    }
    exposed
}

/// Picks counterexamples from samples that are sorted by area: small ones wherever they will do.
pub(super) fn pick(
    workers: &mut WorkerPool,
    unexposed: &mut Vec<Mutant>,
    samples: &[Solved],
) -> Vec<Counterexample> {
    let mut exposed = exposures(workers, unexposed, samples, BUDGETS.exposures_among_samples);
    let small_count = samples
        .partition_point(|solved| solved.case.grid.area() <= BUDGETS.small_counterexample_area);
    let mut picks = greedy_cover(&exposed[..small_count]);
    for mutants in &mut exposed {
        mutants.retain(|mutant| picks.iter().all(|pick| !pick.gain.contains(mutant)));
    }
    picks.extend(greedy_cover(&exposed));
    let found = picks.into_iter().map(|pick| Counterexample {
        solved: samples[pick.position].clone(),
        exposes: pick.gain,
    });
    strike_off(unexposed, found.collect())
}

/// Climbs towards a counterexample for each mistake in turn, until the work is spent.
pub(crate) fn seek(
    workers: &mut WorkerPool,
    unexposed: &mut Vec<Mutant>,
    work: u64,
) -> Vec<Counterexample> {
    let shares = workers.in_parallel(WORKERS, |number, worker| {
        let first_turn = number * unexposed.len() / WORKERS;
        seek_in_worker(worker, unexposed.clone(), first_turn, work)
    });
    let mut found = shares.concat();
    found.sort_by_key(|counterexample| counterexample.solved.case.grid.area());
    strike_off(unexposed, found)
}

/// `all_work` is that of all workers together.
fn seek_in_worker(
    worker: &mut Worker,
    mut unexposed: Vec<Mutant>,
    mut turn: usize,
    all_work: u64,
) -> Vec<Counterexample> {
    let climb_work = (all_work / BUDGETS.least_climbs).min(BUDGETS.climb_work);
    let mut found = Vec::new();
    while !unexposed.is_empty() && worker.work() < all_work / WORKERS as u64 {
        // Each mistake gets as many turns, however many of its mutants are left.
        let by_mistake: Vec<&[Mutant]> = unexposed
            .chunk_by(|first, second| first.mistake == second.mistake)
            .collect();
        let target = *one_of(by_mistake[turn % by_mistake.len()], &mut worker.random);
        turn += 1;
        let most_area = room_to_climb(worker);
        let Some(mut solved) = climb(worker, target, most_area, climb_work) else {
            continue;
        };
        // The case may expose other mutants than the target, and more again once it is shrunk.
        while let Some(&first) = unexposed
            .iter()
            .find(|&&mutant| worker.oracle.exposes(mutant, &solved))
        {
            solved = shrink(worker, first, solved);
            let is_exposed =
                |mutant: &mut Mutant| *mutant == first || worker.oracle.exposes(*mutant, &solved);
            let exposes = unexposed.extract_if(.., is_exposed).collect();
            found.push(Counterexample {
                solved: solved.clone(),
                exposes,
            });
        }
    }
    found
}

fn room_to_climb(worker: &mut Worker) -> usize {
    worker.generator.least_area() + one_of(weights::CLIMB_HEADROOMS, &mut worker.random)
}

/// Up to `most` cases, each of which exposes one of these mutants.
pub(crate) fn counterexamples_for(
    worker: &mut Worker,
    mutants: &[Mutant],
    most: usize,
) -> Vec<Solved> {
    let work_limit = worker.work() + BUDGETS.suspect_case_work;
    let mut found = Vec::new();
    while !mutants.is_empty() && found.len() < most && worker.work() < work_limit {
        let mutant = *one_of(mutants, &mut worker.random);
        let most_area = room_to_climb(worker);
        let best = climb(worker, mutant, most_area, BUDGETS.suspect_climb_work);
        found.extend(best.filter(|solved| worker.oracle.exposes(mutant, solved)));
    }
    found
}

/// Cases that expose a mutant and have fewer cells than `area`, with the smallest first.
///
/// They are drawn anew, so they can be of a shape that no cut of a known case would give.
pub(crate) fn smaller_counterexamples(
    worker: &mut Worker,
    mutant: Mutant,
    mut area: usize,
) -> Vec<Solved> {
    let work_limit = worker.work() + BUDGETS.smaller_case_work;
    let mut found = Vec::new();
    while area > worker.generator.least_area() && worker.work() < work_limit {
        if let Some(solved) = climb(worker, mutant, area - 1, BUDGETS.smaller_climb_work)
            && solved.case.grid.area() < area
            && worker.oracle.exposes(mutant, &solved)
        {
            area = solved.case.grid.area();
            found.insert(0, solved);
        }
    }
    found
}

/// Removes what the counterexamples expose from the list, and drops those that add nothing.
fn strike_off(unexposed: &mut Vec<Mutant>, mut found: Vec<Counterexample>) -> Vec<Counterexample> {
    found.retain_mut(|counterexample| {
        let is_exposed = |mutant: &mut Mutant| counterexample.exposes.contains(mutant);
        counterexample.exposes = unexposed.extract_if(.., is_exposed).collect();
        !counterexample.exposes.is_empty()
    });
    found
}

/// Hill climbing on how rich a case is and how far the mutant strays in it.
///
/// It gives a counterexample if it meets one, and otherwise the best case.
fn climb(worker: &mut Worker, mutant: Mutant, most_area: usize, work: u64) -> Option<Solved> {
    let work_limit = worker.work() + work;
    let fresh_draws = *one_of(weights::FRESH_DRAWS, &mut worker.random);
    let slack = *one_of(weights::SLACKS, &mut worker.random);
    let mut best: Option<Solved> = None;
    let mut best_score = 0;
    for step in 0..BUDGETS.climb_steps {
        let next = match &best {
            Some(best) if step >= fresh_draws => worker.mutate(best, most_area),
            _ => {
                let least_area = most_area * weights::FRESH_AREA_THIRDS / 3;
                let area = worker.random.random_range(least_area..=most_area);
                worker.draw(Scale::Cells(area))
            }
        };
        if let Some(next) = next {
            if worker.oracle.exposes(mutant, &next) {
                return Some(next);
            }
            let score = richness(&next) + worker.oracle.divergence(mutant, &next);
            let allowed_loss = if percent(weights::SLACK_CHANCE, &mut worker.random) {
                slack
            } else {
                0
            };
            if score + allowed_loss >= best_score {
                best = Some(next);
                best_score = score;
            }
        }
        if worker.work() > work_limit {
            break;
        }
    }
    best
}

/// A smaller counterexample for the same mutant, unless this one is small already.
///
/// Cuts are mixed with other changes that keep the mutant exposed, as those may allow a new cut.
fn shrink(worker: &mut Worker, mutant: Mutant, mut best: Solved) -> Solved {
    let small_enough = BUDGETS
        .small_counterexample_area
        .max(worker.generator.least_area());
    let work_limit = worker.work() + BUDGETS.shrink_work;
    while best.case.grid.area() > small_enough && worker.work() < work_limit {
        let mutates = percent(weights::MUTATE_WHILE_SHRINKING_CHANCE, &mut worker.random);
        let next = if mutates {
            worker.mutate(&best, 0)
        } else {
            worker.cut(&best)
        };
        if let Some(next) = next
            && next.case.grid.area() <= best.case.grid.area()
            && worker.oracle.exposes(mutant, &next)
        {
            best = next;
        }
    }
    best
}
