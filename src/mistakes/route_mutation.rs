//! The truth about small cases of a problem that asks for a route, and what its mutants answer.

use hashbrown::HashMap;

use super::derived::Mistakes;
use super::ends::StraightWay;
use super::feature::{Feature, features};
use super::habits::Habits;
use super::memoised;
use super::mistake::{Mutant, Variant};
use super::oracle::{MutationOracle, Reply, Solved};
use super::profile::Profile;
use super::route_profile::{RouteProfile, Visited};
use super::state_cache::StateCache;
use super::textbook::Textbook;
use super::traits::Traits;
use crate::input::Case;
use crate::model::Model;
use crate::outcome::{Fault, Outcome};
use crate::rules::Problem;

/// The work for the truth about an ordinary case: a base, more for each cell, and a ceiling.
const BASE_WORK: u64 = 15_000;
const WORK_FOR_A_CELL: u64 = 400;
const MOST_WORK: u64 = 150_000;

/// The work for mistaken rules: a base, and more for each state that the true search visited.
const REWRITTEN_BASE_WORK: u64 = 8000;
const REWRITTEN_WORK_FOR_A_STATE: u64 = 80;
/// What loading a case into the model of mistaken rules counts as.
const LOADING_WORK: u64 = 50;

/// A mistake's work is halved each time it has run out so often, but only so many times. Otherwise
/// one that wanders among endless states would take the whole budget.
const OVERRUNS_FOR_A_HALVING: u32 = 4;
const MOST_HALVINGS: u32 = 8;

/// What mistaken rules add to their divergence with another outcome, and with other states.
const OTHER_OUTCOME: usize = 24;
const OTHER_STATES: usize = 16;

/// What a mistaken search adds for each state that it misses or reaches too dearly, and for at most
/// how many: on the best route, and anywhere.
const LOST_ON_ROUTE: usize = 6;
const MOST_LOST_ON_ROUTE: usize = 4;
const LOST_ANYWHERE: usize = 2;
const MOST_LOST_ANYWHERE: usize = 6;

pub(super) struct RouteMutationOracle<'a> {
    mistakes: &'a Mistakes,
    model: Model<'a>,
    /// The states under the true rules. It also holds the count of all work.
    cache: StateCache,
    textbook: Textbook,
    reversed_model: Option<Model<'a>>,
    rewritten_models: HashMap<Mutant, Model<'a>>,
    rewritten_cache: StateCache,
    /// How the last search under mistaken rules went.
    last_rewritten: Option<RouteProfile>,
    /// For each mistake, how often it has run out of work.
    overruns: Vec<u32>,
}

impl<'a> RouteMutationOracle<'a> {
    pub(super) fn new(mistakes: &'a Mistakes) -> Self {
        Self {
            mistakes,
            model: Model::new(&mistakes.plain),
            cache: StateCache::new(Traits::of(&mistakes.plain).reads_cost),
            textbook: Textbook::default(),
            reversed_model: None,
            rewritten_models: HashMap::new(),
            rewritten_cache: StateCache::new(true),
            last_rewritten: None,
            overruns: vec![0; mistakes.list.len()],
        }
    }

    fn solve_rewritten(
        &mut self,
        mutant: Mutant,
        rules: &'a Problem,
        solved: &Solved,
        most_work: u64,
    ) -> Reply {
        self.last_rewritten = None;
        let model = self
            .rewritten_models
            .entry(mutant)
            .or_insert_with(|| Model::new(rules));
        let Ok(mut graph) = model.load(&solved.case) else {
            return Reply::Fault;
        };

        let fair_work =
            REWRITTEN_BASE_WORK + REWRITTEN_WORK_FOR_A_STATE * truth(solved).states as u64;
        let most_work = most_work.min(fair_work).min(MOST_WORK);
        let cache = &mut self.rewritten_cache;
        cache.forget();
        let is_open = cache.open(&mut graph, &solved.case);
        let profile = is_open.and_then(|()| RouteProfile::of(cache, &mut graph, most_work));
        let work = std::mem::take(&mut cache.work);
        self.cache.work += LOADING_WORK + work;

        match profile {
            Some(profile) => reply(rules, solved, &self.last_rewritten.insert(profile).outcome),
            None if work > most_work => Reply::Unknown,
            None => Reply::Fault,
        }
    }

    fn solve_with_habits(&mut self, habits: Habits, solved: &Solved, most_work: u64) -> Reply {
        let plain = &self.mistakes.plain;
        let outcome = if habits.is_reversed {
            self.search_reversed(habits, &solved.case, most_work)
        } else {
            self.search(habits, &solved.case, most_work)
        };
        match outcome {
            // Equal regions can still differ in their farthest cell, so only routes skip the text.
            Some(outcome) if plain.goal.is_some() && outcome == truth(solved).outcome => {
                Reply::Right
            }
            Some(outcome) => reply(plain, solved, &outcome),
            None => Reply::Unknown,
        }
    }

    fn search(&mut self, habits: Habits, case: &Case, most_work: u64) -> Option<Outcome> {
        let graph = &mut self.model.load(case).ok()?;
        let cache = &mut self.cache;
        cache.open(graph, case)?;
        let straight_way = habits
            .short_cut
            .and_then(|short_cut| StraightWay::of(short_cut, &self.mistakes.plain, case));
        if habits.is_memoised {
            memoised::search(cache, graph, habits, straight_way, most_work)
        } else {
            self.textbook
                .search(cache, graph, habits, straight_way, most_work)
        }
    }

    fn search_reversed(&mut self, habits: Habits, case: &Case, most_work: u64) -> Option<Outcome> {
        let rules = self.mistakes.reversed.as_ref()?;
        let model = self.reversed_model.get_or_insert_with(|| Model::new(rules));
        let graph = &mut model.load(case).ok()?;
        let cache = &mut self.rewritten_cache;
        cache.forget();
        let outcome = cache
            .open(graph, case)
            .and_then(|()| self.textbook.search(cache, graph, habits, None, most_work));
        self.cache.work += LOADING_WORK + std::mem::take(&mut cache.work);
        outcome
    }

    /// How many of these states the last textbook search missed, or reached too dearly.
    ///
    /// Only those that are cheaper than the goal count.
    fn count_lost(&self, states: &[Visited], truth: &RouteProfile) -> usize {
        let matters = |visited: &&Visited| visited.cost < truth.cost || !truth.is_reached();
        let is_lost = |visited: &&Visited| self.textbook.is_cheapest(visited.state, visited.cost);
        states.iter().filter(matters).filter(is_lost).count()
    }
}

impl MutationOracle for RouteMutationOracle<'_> {
    fn mistakes(&self) -> &Mistakes {
        self.mistakes
    }

    fn work(&self) -> u64 {
        self.cache.work
    }

    fn charge(&mut self, work: u64) {
        self.cache.work += work;
    }

    fn solve(&mut self, case: Case) -> Option<Solved> {
        let fair_work = BASE_WORK + WORK_FOR_A_CELL * case.grid.area() as u64;
        self.solve_within(case, fair_work.min(MOST_WORK))
    }

    fn solve_within(&mut self, case: Case, most_work: u64) -> Option<Solved> {
        let mut graph = self.model.load(&case).ok()?;
        self.cache.open(&mut graph, &case)?;
        let profile = RouteProfile::of(&mut self.cache, &mut graph, most_work)?;
        let answer = self
            .mistakes
            .plain
            .output(&case, 1, &profile.outcome)
            .ok()??;
        Some(Solved {
            case,
            answer,
            profile: Profile::Route(profile),
        })
    }

    fn fault_on(&mut self, case: &Case) -> Option<Box<Fault>> {
        self.cache.fault = self.model.load(case).err();
        self.solve(case.clone());
        self.cache.fault.take()
    }

    fn solve_as(&mut self, mutant: Mutant, solved: &Solved) -> Reply {
        let halvings = self.overruns[mutant.mistake] / OVERRUNS_FOR_A_HALVING;
        let most_work = (2 * MOST_WORK) >> halvings.min(MOST_HALVINGS);
        let reply = match self.mistakes.variant(mutant) {
            Variant::Rules(rules) => self.solve_rewritten(mutant, rules, solved, most_work),
            Variant::Search(habits) => self.solve_with_habits(*habits, solved, most_work),
        };
        if reply == Reply::Unknown {
            self.overruns[mutant.mistake] += 1;
        }
        reply
    }

    fn divergence(&self, mutant: Mutant, solved: &Solved) -> usize {
        let truth = truth(solved);
        match self.mistakes.variant(mutant) {
            Variant::Rules(_) => self.last_rewritten.as_ref().map_or(0, |rewritten| {
                OTHER_OUTCOME * usize::from(rewritten.outcome != truth.outcome)
                    + OTHER_STATES * usize::from(rewritten.states != truth.states)
            }),
            // These leave no record of the true rules' states.
            Variant::Search(habits) if habits.is_reversed || habits.is_memoised => 0,
            Variant::Search(_) => {
                let on_route = self.count_lost(&truth.path, truth).min(MOST_LOST_ON_ROUTE);
                let anywhere = self
                    .count_lost(&truth.visits, truth)
                    .min(MOST_LOST_ANYWHERE);
                LOST_ON_ROUTE * on_route + LOST_ANYWHERE * anywhere
            }
        }
    }

    fn chance(&mut self, solved: &Solved) -> Option<f64> {
        let mut graph = self.model.load(&solved.case).ok()?;
        if !self.cache.is_about(&graph, &solved.case) {
            return None;
        }
        truth(solved).chance(&mut self.cache, &mut graph)
    }

    fn features(&self, solved: &Solved) -> Vec<Feature> {
        features(
            &solved.case,
            solved.profile.route(),
            &self.mistakes.plain.layout.grid.alphabet,
        )
    }

    fn answer_without_route(&self, case: &Case) -> Option<String> {
        let plain = &self.mistakes.plain;
        plain.goal.as_ref()?;
        plain.output(case, 1, &Outcome::NoRoute).ok()?
    }
}

fn truth(solved: &Solved) -> &RouteProfile {
    solved.profile.route().expect("this oracle solved the case")
}

/// Compares what some rules print for an outcome with the truth.
fn reply(rules: &Problem, solved: &Solved, outcome: &Outcome) -> Reply {
    match rules.output(&solved.case, 1, outcome) {
        Ok(Some(answer)) if answer == solved.answer => Reply::Right,
        Ok(Some(answer)) => Reply::Wrong(answer),
        Ok(None) => Reply::Unknown,
        Err(_) => Reply::Fault,
    }
}
