//! The hardest cases at the limits, one for each [`Aim`].
//!
//! A full-sized case is too dear to draw and solve for every recipe, so recipes first compete on a
//! smaller grid. The winners are drawn at full size and, where that is cheap enough, improved by
//! hill climbing. They are the best found, and not proven worst cases.

use rand::RngExt;

use super::aim::{aims_for, score};
use super::contest::{Contestant, contest};
use super::purpose::{Aim, Purpose};
use super::trial::Trial;
use super::worker::Worker;
use super::worker_pool::{WORKERS, WorkerPool};
use crate::generate::budgets::BUDGETS;
use crate::generate::chance::one_of;
use crate::generate::draw::{Generator, Recipe, Texture};
use crate::generate::weights;
use crate::input::Case;
use crate::mistakes::Solved;
use crate::outcome::{Budget, Outcome};
use crate::search::Solver;

/// The hardest cases, and a file full of them.
pub(super) fn extremes(workers: &mut WorkerPool) -> Vec<Trial> {
    let mut trials = hardest(workers);
    let mut worker = workers.worker();
    if trials.is_empty() {
        let case = worker.build(&Recipe::bare(Texture::Open), worker.generator.largest());
        trials.extend(case.map(|case| Trial::new(Purpose::Largest, case)));
    }
    let count = hardest_cases_per_file(&worker.generator);
    let cases: Vec<Case> = trials
        .iter()
        .flat_map(|trial| &trial.cases)
        .cycle()
        .take(count)
        .cloned()
        .collect();
    if cases.len() > 1 {
        trials.push(Trial {
            purpose: Purpose::HardestFile(cases.len()),
            cases,
        });
    }
    trials
}

fn hardest_cases_per_file(generator: &Generator) -> usize {
    let affordable = BUDGETS.hardest_file_cells / generator.largest().area();
    let count = generator.most_cases().min(affordable);
    // A limit that is only assumed would make the file harder than any that the judge has.
    if generator.problem().is_case_count_published() {
        count
    } else {
        count.min(BUDGETS.unpublished_hardest_cases)
    }
}

/// How the contest went for one aim.
struct Ranking<'a> {
    aim: Aim,
    /// The contestants that scored, with the best first.
    contestants: Vec<&'a Contestant>,
    /// Whether the winner would be cheap enough at full size to be solved many times.
    is_climbable: bool,
}

impl<'a> Ranking<'a> {
    /// `position` is that of the aim among each contestant's scores.
    fn new(aim: Aim, position: usize, all: &'a [Contestant], largest_area: usize) -> Self {
        let mut contestants: Vec<&Contestant> = all
            .iter()
            .filter(|each| each.scores[position] > 0.0)
            .collect();
        contestants
            .sort_by(|first, second| second.scores[position].total_cmp(&first.scores[position]));
        let growth = (largest_area / BUDGETS.contest_area).max(1) as u64;
        let full_work = contestants
            .first()
            .map(|winner| winner.work.saturating_mul(growth));
        let is_climbable = full_work.is_some_and(|work| work <= BUDGETS.climbable_case_work);
        Self {
            aim,
            contestants,
            is_climbable,
        }
    }

    /// Two aims that are not climbed need only one case if they have the same winner.
    fn shares_case_with(&self, other: &Self) -> bool {
        let winners = self.contestants.first().zip(other.contestants.first());
        let has_same_winner = winners.is_some_and(|(&own, &others)| std::ptr::eq(own, others));
        has_same_winner && !self.is_climbable && !other.is_climbable
    }
}

fn hardest(workers: &mut WorkerPool) -> Vec<Trial> {
    let aims = aims_for(workers.traits);
    let contestants = workers
        .in_parallel(WORKERS, |number, worker| contest(worker, number, &aims))
        .concat();
    let largest_area = workers.generator.largest().area();
    let rankings: Vec<Ranking> = aims
        .iter()
        .enumerate()
        .map(|(position, &aim)| Ranking::new(aim, position, &contestants, largest_area))
        .collect();

    let trials = workers.in_parallel(rankings.len(), |position, worker| {
        hardest_for(worker, &rankings, position)
    });
    trials.into_iter().flatten().collect()
}

/// The case for the ranking at this position, unless it shares that of an earlier one.
fn hardest_for(worker: &mut Worker, rankings: &[Ranking], position: usize) -> Option<Trial> {
    let ranking = &rankings[position];
    let shares_case = |other: &Ranking| other.shares_case_with(ranking);
    if rankings[..position].iter().any(shares_case) {
        return None;
    }
    let case = if ranking.is_climbable {
        climb(worker, ranking)?
    } else {
        enlarge_best(worker, ranking)?
    };
    let sharing = rankings[position + 1..]
        .iter()
        .filter(|later| shares_case(later));
    let mut aims = vec![ranking.aim];
    aims.extend(sharing.map(|later| later.aim));
    Some(Trial::new(Purpose::Extreme(aims), case))
}

/// A full-sized case from the best recipe that gives one.
fn enlarge_best(worker: &mut Worker, ranking: &Ranking) -> Option<Case> {
    for contestant in ranking.contestants.iter().take(BUDGETS.enlarged_recipes) {
        if worker.work() >= BUDGETS.enlarge_work {
            break;
        }
        if let Some(case) = enlarge(worker, contestant) {
            return Some(case);
        }
    }
    None
}

/// The recipe at full size, unless chance has made that trivial or it is out of reach.
fn enlarge(worker: &mut Worker, contestant: &Contestant) -> Option<Case> {
    // It is trivial if it takes less than half the work of the small case in the contest.
    let trivial_work =
        (contestant.work / 2 / worker.traits.heaviness).min(BUDGETS.trivial_extreme_work);
    for _ in 0..BUDGETS.enlarge_attempts {
        let case = worker.build(&contestant.recipe, worker.generator.largest())?;
        let is_trivial = worker.is_solved_within(&case, trivial_work);
        if !is_trivial {
            return is_within_reach(worker, &case).then_some(case);
        }
    }
    None
}

/// Whether an ordinary solution could solve the case. Only sets can give it too many states.
pub(super) fn is_within_reach(worker: &mut Worker, case: &Case) -> bool {
    if !worker.traits.has_sets {
        return true;
    }
    let most_states = BUDGETS
        .reach_states
        .min(BUDGETS.reach_states_per_cell * case.grid.area() as u64);
    let mut solver = Solver::new(worker.generator.problem())
        .with_budget(Budget::ample().with_states(most_states));
    let Ok(solution) = solver.solve(case) else {
        return true;
    };
    worker
        .oracle
        .charge(BUDGETS.reach_charge_per_state * solution.statistics.states);
    !matches!(solution.outcome, Outcome::GaveUp(_))
}

/// Hill climbing at full size, from the best case that the leading recipes give.
fn climb(worker: &mut Worker, ranking: &Ranking) -> Option<Case> {
    let aim = ranking.aim;
    let largest = worker.generator.largest();
    let work_limit = if aim == Aim::LongestRoute {
        BUDGETS.longest_route_work
    } else {
        BUDGETS.extreme_work
    };
    let mut starts = ranking.contestants.iter().take(BUDGETS.extreme_starts);
    let mut best: Option<Solved> = None;
    let mut best_score = f64::NEG_INFINITY;
    let mut steps_without_gain = 0;
    while worker.work() < work_limit && steps_without_gain < BUDGETS.extreme_patience {
        steps_without_gain += 1;
        let case = match starts.next() {
            Some(start) => worker.build(&start.recipe, largest),
            None => mutate_late_on_route(worker, best.as_ref()?),
        };
        let Some(case) = case.filter(|case| case.grid.area() == largest.area()) else {
            continue;
        };
        let Some(solved) = worker.oracle.solve_within(case, BUDGETS.extreme_case_work) else {
            continue;
        };
        let score = score(aim, &solved, worker);
        if score > best_score {
            steps_without_gain = 0;
        }
        if score >= best_score {
            best = Some(solved);
            best_score = score;
        }
    }
    let best = best?;
    let needs_route = matches!(aim, Aim::LongestRoute | Aim::LargestAnswer);
    if needs_route && best.profile.has_no_route() {
        with_exit_at_end(worker, best)
    } else {
        Some(best.case)
    }
}

/// A change late on the route keeps most of what has been gained.
fn mutate_late_on_route(worker: &mut Worker, solved: &Solved) -> Option<Case> {
    let route = solved.profile.focus();
    let most_kept = route.len() * one_of(weights::KEPT_TENTHS, &mut worker.random) / 10;
    let kept = worker.random.random_range(most_kept / 2..=most_kept);
    worker.mutate_around(&solved.case, &route[kept..], 0)
}

/// Puts an exit on the cell that is reached last, if the rules have such a tile.
fn with_exit_at_end(worker: &mut Worker, solved: Solved) -> Option<Case> {
    let mut case = solved.case;
    if let Some(&exit) = worker.generator.palette().exits.first()
        && let Some(&end) = solved.profile.focus().last()
    {
        case.grid.set(end as usize, exit);
        return worker.repair(case);
    }
    Some(case)
}
