//! The search from both ends, in rounds.

use hashbrown::HashMap;

use super::front::Front;
use super::geometry::Patch;
use super::planes::Planes;
use crate::outcome::{GaveUp, Meter};
use crate::threads::Partner;

// A round's length is the number of patches that each front spreads in it. It grows by half each
// time. The `robot` workloads bear on the first two of these.
/// Short, so that a near goal is found at once.
const FIRST_ROUND: usize = 16;
/// A round's patches are all kept, and the budget is looked at only between rounds.
const LONGEST_ROUND: usize = 1 << 16;
/// A shorter round takes less time than starting a thread. The workloads run on one thread, so they
/// do not measure this.
const THREADED_ROUND: usize = 1 << 11;

/// What the rounds read.
pub(super) struct TwoWaySearch<'a> {
    pub(super) planes: &'a Planes,
    pub(super) starts: &'a [Patch],
    pub(super) start_cost: i64,
    pub(super) step_cost: i64,
    pub(super) threads: usize,
    /// What is held beside the fronts' lists.
    pub(super) bytes: usize,
}

impl TwoWaySearch<'_> {
    pub(super) fn least_cost(
        &self,
        mut forwards: Front,
        mut backwards: Front,
        meter: &mut Meter,
    ) -> Result<Option<i64>, GaveUp> {
        let planes = self.planes;
        std::thread::scope(|scope| {
            let mut round = FIRST_ROUND;
            let mut partner = None;
            loop {
                let states = forwards.take_states() + backwards.take_states();
                let has_run_out = forwards.newest().is_empty() || backwards.newest().is_empty();
                if self.have_met(&forwards, &backwards) || has_run_out {
                    meter.count(states);
                    return Ok(
                        shortest_meeting(&forwards, &backwards).map(|steps| self.cost_of(steps))
                    );
                }
                meter.advance(states, self.cost_of(forwards.depth() + backwards.depth()))?;
                meter.hold(self.bytes + forwards.bytes() + backwards.bytes())?;

                if partner.is_none() && round >= THREADED_ROUND && self.threads > 1 {
                    partner = Partner::start(scope, |(front, round): &mut (Front, usize)| {
                        front.advance(planes, *round)
                    });
                }
                if let Some(partner) = &partner {
                    (backwards, _) =
                        partner.work_on((backwards, round), || forwards.advance(planes, round));
                } else {
                    forwards.advance(planes, round);
                    backwards.advance(planes, round);
                }
                round = (round + round / 2).min(LONGEST_ROUND);
            }
        })
    }

    /// Whether there is a route no longer than the two depths together.
    fn have_met(&self, forwards: &Front, backwards: &Front) -> bool {
        self.starts.iter().any(|patch| backwards.has_reached(patch))
            || backwards
                .newest()
                .iter()
                .any(|patch| forwards.has_reached(patch))
    }

    fn cost_of(&self, steps: i64) -> i64 {
        self.start_cost + steps * self.step_cost
    }
}

/// The least sum of a state's two depths, among the states that both fronts have in this round.
fn shortest_meeting(forwards: &Front, backwards: &Front) -> Option<i64> {
    // For each block and mode, the backward front's cells with their depths, shallowest first.
    let mut crossed: HashMap<(u32, u32), Vec<(u64, i64)>> = HashMap::new();
    for (patch, depth) in backwards
        .this_round()
        .filter(|(patch, _)| forwards.has_reached(patch))
    {
        crossed
            .entry((patch.block, patch.mode))
            .or_default()
            .push((patch.cells, depth));
    }
    let meetings = forwards.this_round().filter_map(|(patch, depth)| {
        let others = crossed.get(&(patch.block, patch.mode))?;
        let (_, other_depth) = others.iter().find(|(cells, _)| cells & patch.cells != 0)?;
        Some(depth + other_depth)
    });
    meetings.min()
}
