//! Finds the route afterwards, so that the search itself keeps no parents.
//!
//! A state's predecessor was settled before it, so one pass backwards through the log meets every step.

use super::{STATES_PER_CHECK, Search};
use crate::outcome::{Meter, Route, Stop};

/// The settled states, in order.
#[derive(Default)]
pub(super) struct Log {
    states: Vec<u64>,
    /// Each cost, with the index of its first state.
    costs: Vec<(usize, i64)>,
}

impl Log {
    pub(super) fn add(&mut self, state: u64, cost: i64) {
        if self.costs.last().is_none_or(|&(_, last)| last != cost) {
            self.costs.push((self.states.len(), cost));
        }
        self.states.push(state);
    }

    pub(super) fn bytes(&self) -> usize {
        8 * self.states.capacity() + 16 * self.costs.capacity()
    }

    fn backwards(&self) -> impl Iterator<Item = (u64, i64)> {
        let mut end = self.states.len();
        self.costs.iter().rev().flat_map(move |&(first, cost)| {
            let states = &self.states[first..std::mem::replace(&mut end, first)];
            states.iter().rev().map(move |&state| (state, cost))
        })
    }
}

impl Search<'_, '_> {
    /// The route to the last state of the log.
    pub(super) fn route(&mut self, log: &Log, meter: &mut Meter) -> Result<Route, Stop> {
        self.starts.sort_unstable();
        let mut earlier = log.backwards().enumerate();
        let mut path: Vec<(u64, i64)> = earlier.next().map(|(_, last)| last).into_iter().collect();
        while let Some(&wanted) = path.last().filter(|last| self.starts.binary_search(last).is_err()) {
            for (count, (state, cost)) in earlier.by_ref() {
                if count % STATES_PER_CHECK == 0 || self.expander.graph.has_toiled() {
                    meter.advance(0, path[0].1)?;
                }
                let mut leads_there = false;
                self.expander.expand(state, cost, &mut |successor, cost| leads_there |= (successor, cost) == wanted)?;
                if leads_there {
                    path.push((state, cost));
                    break;
                }
            }
            assert_ne!(path.last(), Some(&wanted), "a settled state has a settled predecessor");
        }
        let (board, packing) = (self.expander.board, self.expander.packing);
        let path: Vec<_> = path.iter().rev().map(|&(state, cost)| (packing.unpack(board, state), cost)).collect();
        Ok(self.expander.graph.route(&path)?)
    }
}
