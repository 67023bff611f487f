//! Dijkstra's algorithm over whole states, as in the textbook.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::{Attempt, Interpreter};
use crate::input::Case;
use crate::outcome::{Meter, Outcome, Region, Route, State, Step, Stop};
use crate::rules::{Problem, Value};

#[derive(Default)]
struct Search {
    /// Each way found to a state that was cheaper than any before, and the arrival that it came from.
    arrivals: Vec<(Step, Option<usize>)>,
    cheapest: HashMap<State, i64>,
    queue: BinaryHeap<Reverse<(i64, usize)>>,
    bytes: usize,
}

pub(crate) fn search(problem: &Problem, case: &Case, meter: &mut Meter) -> Result<Outcome, Stop> {
    let mut interpreter = Interpreter::new(problem, case);
    let mut region = problem.goal.is_none().then(|| Region::empty(case.grid.area()));
    let mut search = Search::default();
    search.add(interpreter.starts()?, None, meter)?;
    while let Some(Reverse((cost, arrival))) = search.queue.pop() {
        let state = search.arrivals[arrival].0.state.clone();
        if search.cheapest[&state] < cost {
            continue;
        }
        meter.advance(1, cost)?;
        if interpreter.is_goal(&state)? {
            return Ok(Outcome::Reached { cost: Some(cost), route: Some(search.route_to(arrival)) });
        }
        if let Some((region, index)) = region.as_mut().zip(case.grid.index(state.here)) {
            region.visit(index, cost);
        }
        search.add(interpreter.attempts(&state, cost)?, Some(arrival), meter)?;
    }
    Ok(region.map_or(Outcome::NoRoute, Outcome::Explored))
}

impl Search {
    fn add(&mut self, attempts: Vec<Attempt>, from: Option<usize>, meter: &mut Meter) -> Result<(), Stop> {
        for attempt in attempts.into_iter().filter(|attempt| attempt.blocked.is_none()) {
            if self.cheapest.get(&attempt.state).is_none_or(|&known| attempt.cost < known) {
                self.bytes += bytes_for(&attempt);
                meter.hold(self.bytes)?;
                self.cheapest.insert(attempt.state.clone(), attempt.cost);
                self.queue.push(Reverse((attempt.cost, self.arrivals.len())));
                self.arrivals.push((attempt.into_step(), from));
            }
        }
        Ok(())
    }

    fn route_to(&self, last: usize) -> Route {
        let arrivals = std::iter::successors(Some(last), |&arrival| self.arrivals[arrival].1);
        let mut steps: Vec<Step> = arrivals.map(|arrival| self.arrivals[arrival].0.clone()).collect();
        steps.reverse();
        Route { steps }
    }
}

/// An estimate from above of what an arrival takes, with the room that growing tables keep spare.
fn bytes_for(attempt: &Attempt) -> usize {
    let size = |value: &Value| if let Value::List(members) = value { 3 + members.len() } else { 2 };
    let values: usize = attempt.state.values.iter().chain(&attempt.arguments).map(size).sum();
    2 * size_of::<(Step, Option<usize>)>() + 4 * size_of::<(State, i64)>() + (4 + values) * size_of::<Value>()
}
