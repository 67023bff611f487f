//! What `--stats` says.

use std::time::Duration;

use indicatif::{HumanBytes, HumanCount};

use crate::search::{Engine, Solution};
use crate::text::counted;

/// The statistics of many searches.
#[derive(Default)]
pub(super) struct Tally {
    /// How many cases each engine solved, or declined for a reason, in the order in which that first happened.
    engines: Vec<((Engine, Option<&'static str>), usize)>,
    states: u64,
    memory: u64,
    searching: Duration,
}

impl Tally {
    pub(super) fn add(&mut self, solution: &Solution, time: Duration) {
        let statistics = &solution.statistics;
        let declined = statistics.declined.iter().map(|&(engine, reason)| (engine, Some(reason)));
        let engines = declined.chain([(solution.engine, None)]).map(|key| (key, 1)).collect();
        self.merge(Self { engines, states: statistics.states, memory: statistics.memory, searching: time });
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (key, count) in other.engines {
            match self.engines.iter_mut().find(|(known, _)| *known == key) {
                Some((_, total)) => *total += count,
                None => self.engines.push((key, count)),
            }
        }
        self.states = self.states.saturating_add(other.states);
        self.memory = self.memory.max(other.memory);
        self.searching += other.searching;
    }

    /// The lines to show, given the time that reading, searching and printing took together.
    pub(super) fn describe(&self, time: Duration) -> String {
        let ran = self.engines.iter().filter(|((_, reason), _)| reason.is_none());
        let ran = ran.map(|((engine, _), count)| format!("engine    {engine}, for {}", counted(*count, "case")));
        let declined = self.engines.iter().filter_map(|((engine, reason), count)| {
            Some(format!("declined  {engine}, for {}: {}", counted(*count, "case"), (*reason)?))
        });
        let totals = [
            format!("states    {}", HumanCount(self.states)),
            format!("time      {time:.1?} in all; the searches add up to {:.1?}", self.searching),
            format!("memory    {} for the largest search", HumanBytes(self.memory)),
        ];
        ran.chain(declined).chain(totals).collect::<Vec<_>>().join("\n")
    }
}
