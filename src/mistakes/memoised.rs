//! A recursion with a memo, which never steps onto a cell of its own path.
//!
//! What it finds from a state depends on the path that led there, and the memo forgets that. So a
//! later visit by another path is given a cost that is too high.

use hashbrown::HashMap;

use super::ends::StraightWay;
use super::habits::Habits;
use super::state_cache::StateCache;
use super::textbook::{arrange, reached};
use crate::model::Graph;
use crate::outcome::Outcome;

/// The recursion is as deep as the path is long, and must fit a thread's stack.
const MOST_CELLS: usize = 2000;
const NO_ROUTE: i64 = i64::MAX;

/// Searches the open case. `None` if a rule fails, or it takes more work than `most_work`.
pub(super) fn search(
    cache: &mut StateCache,
    graph: &mut Graph,
    habits: Habits,
    straight_way: Option<StraightWay>,
    most_work: u64,
) -> Option<Outcome> {
    let area = graph.grid().area();
    if area > MOST_CELLS {
        return None;
    }
    let mut recursion = Recursion {
        habits,
        straight_way,
        work_limit: cache.work + most_work,
        is_on_path: vec![false; area],
        memo: HashMap::new(),
    };
    let mut best = NO_ROUTE;
    for place in cache.starts.clone() {
        let start = cache.moves[place];
        let rest = recursion.cost_from(cache, graph, start.to)?;
        best = best.min(rest.saturating_add(start.price));
    }
    Some(if best == NO_ROUTE {
        Outcome::NoRoute
    } else {
        reached(best)
    })
}

struct Recursion {
    habits: Habits,
    straight_way: Option<StraightWay>,
    work_limit: u64,
    is_on_path: Vec<bool>,
    memo: HashMap<u32, i64>,
}

impl Recursion {
    fn cost_from(&mut self, cache: &mut StateCache, graph: &mut Graph, state: u32) -> Option<i64> {
        if cache.state(state).is_goal {
            return Some(0);
        }
        let straight = self
            .straight_way
            .and_then(|way| way.steps_from(cache, state));
        if let Some(known) = straight.or_else(|| self.memo.get(&state).copied()) {
            return Some(known);
        }
        let range = cache
            .expand(graph, state, 0)
            .filter(|_| cache.work <= self.work_limit)?;
        let mut moves = cache.moves[range].to_vec();
        arrange(&mut moves, cache, self.habits, state);

        let cell = cache.state(state).cell() as usize;
        self.is_on_path[cell] = true;
        let mut best = NO_ROUTE;
        for step in moves {
            if !self.is_on_path[cache.state(step.to).cell() as usize] {
                let rest = self.cost_from(cache, graph, step.to)?;
                best = best.min(rest.saturating_add(step.price));
            }
        }
        self.is_on_path[cell] = false;
        self.memo.insert(state, best);
        Some(best)
    }
}
