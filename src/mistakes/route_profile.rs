//! A correct search, Dijkstra's, that also measures what makes a case hard.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::state_cache::StateCache;
use crate::model::Graph;
use crate::outcome::{Outcome, Region};
use crate::rules::Value;

/// How often chances are passed on along all moves. Each pass adds the runs with one more loop.
const CHANCE_PASSES: usize = 6;

/// The number of routes grows exponentially, and must stay finite to be compared.
const MOST_WAYS: f64 = 1e300;

/// What happens in a case.
#[derive(Clone, Debug)]
pub(crate) struct RouteProfile {
    pub(super) outcome: Outcome,
    /// The cells of a best route to the goal or, with none, to the cell that is reached last.
    pub(crate) route: Vec<u32>,
    pub(crate) cost: i64,
    /// How often the variables change along that route.
    pub(crate) changes: usize,
    /// The most actions on a best route to any state.
    pub(crate) depth: u32,
    pub(crate) states: usize,
    /// The most states that wait at one time.
    pub(crate) widest: usize,
    /// How many best routes lead to the states, in all: the work of a search that marks too late.
    pub(crate) ways: f64,
    /// How high the counters rise and how full the sets get: anywhere, plus along the route.
    pub(crate) counted: i64,
    /// The states in the order visited.
    pub(super) visits: Vec<Visited>,
    /// The states of the route.
    pub(super) path: Vec<Visited>,
}

/// A state of the cache, and its least cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visited {
    pub(super) state: u32,
    pub(super) cost: i64,
}

impl RouteProfile {
    /// Searches the open case. `None` if a rule fails, or it takes more work than `most_work`.
    pub(super) fn of(cache: &mut StateCache, graph: &mut Graph, most_work: u64) -> Option<Self> {
        let work_limit = cache.work + most_work;
        let mut search = Dijkstra::default();
        let mut region = Region::empty(graph.grid().area());
        let mut visits = Vec::new();
        let mut depth = 0;
        let mut ways = 0.0;
        let mut last_on_a_new_cell = None;
        let mut goal = None;

        search.relax(cache, None, cache.starts.clone())?;
        while let Some(visited @ Visited { state, cost }) = search.pop() {
            let arrival = search.arrivals[state as usize];
            depth = depth.max(arrival.steps);
            ways += arrival.ways;
            visits.push(visited);

            let cell = cache.state(state).cell() as usize;
            if !region.is_reached[cell] {
                last_on_a_new_cell = Some(state);
            }
            region.visit(cell, cost);
            if cache.state(state).is_goal {
                goal = Some(state);
                break;
            }
            let moves = cache
                .expand(graph, state, cost)
                .filter(|_| cache.work <= work_limit)?;
            search.relax(cache, Some(state), moves)?;
        }

        let path = search.path_to(goal.or(last_on_a_new_cell));
        let cost = path.last().map_or(0, |last| last.cost);
        let outcome = match goal {
            Some(_) => Outcome::Reached {
                cost: Some(cost),
                route: None,
            },
            None if graph.problem().goal.is_some() => Outcome::NoRoute,
            None => Outcome::Explored(region),
        };
        let mode = |visited: &Visited| cache.state(visited.state).mode;
        Some(Self {
            outcome,
            route: path
                .iter()
                .map(|visited| cache.state(visited.state).cell())
                .collect(),
            cost,
            changes: path
                .windows(2)
                .filter(|pair| mode(&pair[0]) != mode(&pair[1]))
                .count(),
            depth,
            states: visits.len(),
            widest: search.widest,
            ways,
            counted: most_counted(cache.modes.iter().map(Vec::as_slice))
                .saturating_add(most_counted(path.iter().map(|on| cache.values(on.state)))),
            visits,
            path,
        })
    }

    pub(crate) fn is_reached(&self) -> bool {
        matches!(self.outcome, Outcome::Reached { .. })
    }

    /// Whether there is a goal, and it is out of reach.
    pub(crate) fn has_no_route(&self) -> bool {
        self.outcome == Outcome::NoRoute
    }

    /// The number of actions on the route.
    pub(crate) fn steps(&self) -> usize {
        self.route.len().saturating_sub(1)
    }

    /// Roughly the chance that a run reaches the goal soon, if the agent too chooses at random.
    pub(super) fn chance(&self, cache: &mut StateCache, graph: &mut Graph) -> Option<f64> {
        let mut chances = vec![0.0; cache.states.len()];
        for start in &cache.moves[cache.starts.clone()] {
            chances[start.to as usize] = 1.0;
        }
        for &Visited { state, cost } in std::iter::repeat_n(&self.visits, CHANCE_PASSES).flatten() {
            if cache.state(state).is_goal {
                continue;
            }
            let moves = cache.expand(graph, state, cost)?;
            let moves = &cache.moves[moves];
            let here = std::mem::take(&mut chances[state as usize]);
            let total: f32 = moves.iter().map(|step| step.odds).sum();
            for step in moves {
                chances[step.to as usize] += here * f64::from(step.odds / total.max(1.0));
            }
        }
        let at_goals = chances
            .iter()
            .zip(&cache.states)
            .filter(|(_, state)| state.is_goal);
        Some(at_goals.map(|(chance, _)| chance).sum())
    }
}

/// The largest sum of the integers, and of the sizes of the sets, in any of these modes.
fn most_counted<'a>(modes: impl Iterator<Item = &'a [Value]>) -> i64 {
    let amount = |value: &Value| match value {
        Value::Integer(integer) => *integer,
        Value::List(members) => members.len() as i64,
        _ => 0,
    };
    let total = |values: &[Value]| values.iter().map(amount).fold(0, i64::saturating_add);
    modes.map(total).max().unwrap_or(0)
}

/// The cheapest way into a state that is known so far.
#[derive(Clone, Copy)]
struct CheapestWay {
    cost: i64,
    from: Option<u32>,
    steps: u32,
    /// How many routes are as cheap.
    ways: f64,
}

impl CheapestWay {
    const UNSEEN: Self = Self {
        cost: i64::MAX,
        from: None,
        steps: 0,
        ways: 0.0,
    };
    const BEFORE_THE_START: Self = Self {
        cost: 0,
        from: None,
        steps: 0,
        ways: 1.0,
    };
}

#[derive(Default)]
struct Dijkstra {
    arrivals: Vec<CheapestWay>,
    queue: BinaryHeap<Reverse<(i64, u32)>>,
    widest: usize,
}

impl Dijkstra {
    /// Follows the moves from a state, or the starts. `None` if a cost overflows.
    fn relax(&mut self, cache: &StateCache, from: Option<u32>, moves: Range<usize>) -> Option<()> {
        self.arrivals
            .resize(cache.states.len(), CheapestWay::UNSEEN);
        let here = from.map_or(CheapestWay::BEFORE_THE_START, |from| {
            self.arrivals[from as usize]
        });
        let steps = here.steps + u32::from(from.is_some());
        for step in &cache.moves[moves] {
            let cost = here.cost.checked_add(step.price)?;
            let known = &mut self.arrivals[step.to as usize];
            if cost < known.cost {
                *known = CheapestWay {
                    cost,
                    from,
                    steps,
                    ways: here.ways,
                };
                self.queue.push(Reverse((cost, step.to)));
            } else if cost == known.cost {
                known.ways = (known.ways + here.ways).min(MOST_WAYS);
            }
        }
        self.widest = self.widest.max(self.queue.len());
        Some(())
    }

    /// The cheapest waiting state. Entries that a cheaper way has overtaken are dropped.
    fn pop(&mut self) -> Option<Visited> {
        loop {
            let Reverse((cost, state)) = self.queue.pop()?;
            if cost == self.arrivals[state as usize].cost {
                return Some(Visited { state, cost });
            }
        }
    }

    fn path_to(&self, end: Option<u32>) -> Vec<Visited> {
        let backwards = std::iter::successors(end, |&state| self.arrivals[state as usize].from);
        let mut path: Vec<Visited> = backwards
            .map(|state| Visited {
                state,
                cost: self.arrivals[state as usize].cost,
            })
            .collect();
        path.reverse();
        path
    }
}
