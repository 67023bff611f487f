//! Where each state can still lead. Everything here is read off the graph; only odds between 0 and 1 are computed.

use std::mem::size_of;

use super::components::{BYTES_PER_STATE, for_each_component};
use super::graph::StateGraph;
use super::{Chance, Ending, Odds, odds};
use crate::outcome::{GaveUp, Meter};

/// Bits of a state's fate.
const WINS: u8 = 1;
const LOSES: u8 = 2;
const SETTLED: u8 = 4;

pub(super) struct Fates {
    /// The cheapest state from which the goal cannot be reached.
    pub(super) trap: Option<u32>,
    /// Of the components that are never left and hold no goal, the one that is reached first, cheapest state first.
    pub(super) sink: Vec<u32>,
    pub(super) sinks: usize,
    /// If the graph has odds.
    pub(super) odds: Option<Result<Odds, GaveUp>>,
}

impl Fates {
    pub(super) fn of(graph: &StateGraph, meter: &mut Meter) -> Result<Self, GaveUp> {
        let chance_count = if graph.has_odds() { graph.len() } else { 0 };
        let held = graph.bytes() + graph.len() * (BYTES_PER_STATE + 1) + chance_count * size_of::<Chance>();
        meter.hold(held)?;
        let mut fates = vec![0; graph.len()];
        let mut chances = Ok(vec![Chance::ZERO; chance_count]);
        let (mut sink, mut sinks, mut can_go_on) = (Vec::new(), 0, graph.redraws);
        let rank = |&state: &u32| (graph.cost(state), state);

        for_each_component(graph, meter, |component, meter| {
            let mut fate = if graph.is_goal(component[0]) { WINS | SETTLED } else { 0 };
            for &next in component.iter().flat_map(|&state| graph.successors(state)) {
                fate |= fates[next as usize];
                can_go_on |= fates[next as usize] == 0;
            }
            if fate == 0 {
                fate = LOSES | SETTLED;
                sinks += 1;
                if graph.has_odds()
                    && sink.first().is_none_or(|first| component.iter().any(|state| rank(state) < rank(first)))
                {
                    sink = component.to_vec();
                    sink.sort_unstable_by_key(rank);
                }
            }
            component.iter().for_each(|&state| fates[state as usize] = fate);
            // Odds that pass a limit do not take the traps with them.
            if let (true, Ok(known)) = (graph.has_odds() && fate & WINS != 0, &mut chances) {
                if fate & LOSES == 0 {
                    component.iter().for_each(|&state| known[state as usize] = Chance::ONE);
                } else if let Err(gave_up) = odds::settle(graph, component, known, meter, held) {
                    chances = Err(gave_up);
                }
            }
            Ok(())
        })?;

        let ending = match graph.starts.iter().fold(0, |fate, &(start, _)| fate | fates[start as usize]) {
            fate if fate & WINS == 0 => Ending::Never,
            fate if fate & LOSES != 0 => Ending::Maybe,
            _ if can_go_on => Ending::AlmostSurely,
            _ => Ending::Always,
        };
        let odds = chances.map(|chances| Odds { ending, probability: from_the_start(graph, &chances, ending) });
        let trap = (0..graph.len() as u32).filter(|&state| fates[state as usize] & WINS == 0).min_by_key(rank);
        Ok(Self { trap, sink, sinks, odds: graph.has_odds().then_some(odds) })
    }
}

fn from_the_start(graph: &StateGraph, chances: &[Chance], ending: Ending) -> Chance {
    match ending {
        Ending::Always | Ending::AlmostSurely => Chance::ONE,
        Ending::Maybe if graph.has_odds() => {
            let (mut won, mut total) = (Chance::ZERO, Chance::ZERO);
            for &(start, odds) in &graph.starts {
                won += Chance::new(odds) * chances[start as usize];
                total += Chance::new(odds);
            }
            won / total
        }
        _ => Chance::ZERO,
    }
}
