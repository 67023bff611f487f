//! Where each state can still lead: traps, dead ends, and whether a random run ends.
//!
//! All states of a strongly connected component can reach the same states, and the components form
//! a graph without cycles, the condensation. So one pass over it, last component first, settles two
//! facts for each state: whether it can reach the goal, and whether it can reach a sink, which is a
//! component that has no goal and no way out. A trap is a state that cannot reach the goal.
//!
//! A random run is a Markov chain, which ends up at the goal or in a sink with probability 1. So a
//! state that can reach only the goal has the odds 1, and one that can reach only sinks has 0,
//! exactly and with no arithmetic. Only those that can reach both go to `odds`.
//!
//! Say that a leads to the goal and to b, and b only to itself. Then b is a sink and a trap, and a
//! can reach both.

use super::components::{BYTES_PER_STATE, for_each_component};
use super::graph::StateGraph;
use super::odds;
use super::probability::Probability;
use crate::outcome::{GaveUp, Meter};

/// What a state can reach, as bits. It is `UNSETTLED` until its component's turn.
const UNSETTLED: u8 = 0;
const GOAL: u8 = 1;
const SINK: u8 = 2;

pub(super) struct Prospects {
    /// The cheapest state from which the goal cannot be reached.
    pub(super) trap: Option<u32>,
    /// If the graph has odds: the sink that is cheapest to reach, with its cheapest state first.
    pub(super) first_sink: Vec<u32>,
    pub(super) sinks: usize,
    /// If the graph has odds. Giving up on them leaves the trap known.
    pub(super) odds: Option<Result<Odds, GaveUp>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Odds {
    pub(crate) termination: Termination,
    pub(crate) probability: Probability,
}

/// Whether a run with no choices reaches the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Termination {
    Always,
    AlmostSurely,
    Maybe,
    Never,
}

impl Prospects {
    pub(super) fn of(graph: &StateGraph, meter: &mut Meter) -> Result<Self, GaveUp> {
        let states_with_odds = if graph.has_odds() { graph.len() } else { 0 };
        let held_bytes = graph.bytes()
            + graph.len() * (BYTES_PER_STATE + 1)
            + states_with_odds * size_of::<Probability>();
        meter.hold(held_bytes)?;
        let mut pass = BackwardPass {
            graph,
            held_bytes,
            reaches: vec![UNSETTLED; graph.len()],
            probabilities: Ok(vec![Probability::ZERO; states_with_odds]),
            first_sink: Vec::new(),
            sinks: 0,
            has_cycle: graph.redraws,
        };
        for_each_component(graph, meter, |component, meter| {
            pass.settle(component, meter);
            Ok(())
        })?;
        Ok(Self {
            trap: pass.cheapest_trap(),
            odds: graph.has_odds().then(|| pass.odds()),
            first_sink: pass.first_sink,
            sinks: pass.sinks,
        })
    }
}

struct BackwardPass<'a> {
    graph: &'a StateGraph,
    held_bytes: usize,
    /// For each state, its bits.
    reaches: Vec<u8>,
    /// For each state, that of reaching the goal.
    probabilities: Result<Vec<Probability>, GaveUp>,
    first_sink: Vec<u32>,
    sinks: usize,
    /// Whether a run can go on for ever. Drawing a blocked pick again is a cycle too.
    has_cycle: bool,
}

impl BackwardPass<'_> {
    /// Every other component that this one leads to is settled already.
    #[inline]
    fn settle(&mut self, component: &[u32], meter: &mut Meter) {
        let graph = self.graph;
        let mut reach = if graph.is_goal(component[0]) {
            GOAL
        } else {
            UNSETTLED
        };
        for &next in component.iter().flat_map(|&state| graph.successors(state)) {
            reach |= self.reaches[next as usize];
            self.has_cycle |= self.reaches[next as usize] == UNSETTLED;
        }
        if reach == UNSETTLED {
            reach = SINK;
            self.note_sink(component);
        }
        for &state in component {
            self.reaches[state as usize] = reach;
        }
        if graph.has_odds() && reach & GOAL != 0 {
            self.settle_odds(component, reach, meter);
        }
    }

    fn note_sink(&mut self, component: &[u32]) {
        self.sinks += 1;
        let graph = self.graph;
        if !graph.has_odds() {
            return;
        }
        let is_first = self.first_sink.first().is_none_or(|&known| {
            component
                .iter()
                .any(|&state| by_cost(graph, state) < by_cost(graph, known))
        });
        if is_first {
            self.first_sink = component.to_vec();
            self.first_sink
                .sort_unstable_by_key(|&state| by_cost(graph, state));
        }
    }

    /// For a component that can reach the goal.
    fn settle_odds(&mut self, component: &[u32], reach: u8, meter: &mut Meter) {
        let Ok(probabilities) = &mut self.probabilities else {
            return;
        };
        if reach & SINK == 0 {
            for &state in component {
                probabilities[state as usize] = Probability::ONE;
            }
        } else if let Err(gave_up) =
            odds::settle(self.graph, component, probabilities, meter, self.held_bytes)
        {
            self.probabilities = Err(gave_up);
        }
    }

    fn cheapest_trap(&self) -> Option<u32> {
        let is_trap = |&state: &u32| self.reaches[state as usize] & GOAL == 0;
        let cheapest = (0..self.graph.len() as u32)
            .filter(is_trap)
            .min_by_key(|&state| by_cost(self.graph, state))?;
        // Where actions are free, an earlier state on the way there may be a trap already.
        self.graph.path_to(cheapest).into_iter().find(is_trap)
    }

    fn termination(&self) -> Termination {
        let starts = self.graph.starts.iter();
        let reach = starts.fold(UNSETTLED, |reach, &(start, _)| {
            reach | self.reaches[start as usize]
        });
        if reach & GOAL == 0 {
            Termination::Never
        } else if reach & SINK != 0 {
            Termination::Maybe
        } else if self.has_cycle {
            Termination::AlmostSurely
        } else {
            Termination::Always
        }
    }

    fn odds(&self) -> Result<Odds, GaveUp> {
        let probabilities = self.probabilities.as_ref().map_err(|&gave_up| gave_up)?;
        let termination = self.termination();
        let probability = match termination {
            Termination::Always | Termination::AlmostSurely => Probability::ONE,
            Termination::Maybe => mean_over_starts(self.graph, probabilities),
            Termination::Never => Probability::ZERO,
        };
        Ok(Odds {
            termination,
            probability,
        })
    }
}

/// Orders states by cost, and those of one cost by discovery.
fn by_cost(graph: &StateGraph, state: u32) -> (i64, u32) {
    (graph.cost(state), state)
}

fn mean_over_starts(graph: &StateGraph, probabilities: &[Probability]) -> Probability {
    let mut won = Probability::ZERO;
    let mut total = Probability::ZERO;
    for &(start, odds) in &graph.starts {
        won += Probability::new(odds) * probabilities[start as usize];
        total += Probability::new(odds);
    }
    won / total
}
