//! Breadth-first search of 64 cells at a time, from both ends.
//!
//! # The idea
//!
//! A word holds a block of 8 by 8 cells in one mode, as a chess program's *bitboard* does. A move
//! is then a mask and a rotation for all of them together. What a move asks of the grid, such as
//! "no wall three cells ahead", is worked out beforehand into a *plane* with a bit for each cell.
//! Only the blocks that the newest level touches are worked on.
//!
//! It is a *bidirectional* search. One front starts from the starts and one from every goal state,
//! each on a thread of its own if there are two. They advance in rounds of whole levels, and look
//! for each other only between rounds, so the threads share nothing that changes.
//!
//! # Why it is exact
//!
//! Each front is a breadth-first search, so a state's level is its true distance from that end.
//! Let the fronts be F and B levels deep, and let a shortest route have L steps.
//!
//! If L is at most F + B, the test between rounds sees it. Either the backward front has reached
//! the start, or the route's state with B steps left is in the newest backward level, and at most F
//! steps from the start. So a test that fails proves that L is greater than F + B.
//!
//! When the test first holds, L lies between the sum of the depths before the round and the sum
//! after it. So some state of a shortest route is in this round's levels on both sides. The least
//! sum of a state's two levels is then L, however far the round overshot. If a front runs out of
//! states and the test still fails, there is no route.
//!
//! # An example
//!
//! ```text
//! S..      0   8  16      the cells' bits
//! .#.      1   9  17
//! ..G      2  10  18
//! ```
//!
//! Level 1 is the bits {1, 8}. A step east rotates them by 8, to {9, 16}, and a step south by 1, to
//! {2, 9}. The plane of open cells clears bit 9, so level 2 is {2, 16}. That is also level 2 of the
//! front from `G`, and the answer is 2 + 2.
//!
//! # What it accepts
//!
//! The least cost of a goal, for an automaton whose actions all cost the same, where the edges do
//! not wrap and all starts cost the same. Actions may move to, and they and the goal may read, any
//! cell up to eight away, as long as that takes no more than 160 planes.
//!
//! The two `robot` workloads of `benches/speed` run this engine.

mod front;
mod geometry;
mod planes;
mod shifts;

use hashbrown::HashMap;

use super::decline::DeclineReason;
use super::specialist::{AutomatonCache, Refusal, Specialist, check_room, outcome_of};
use super::task::Task;
use crate::model::{Automaton, ClassSet, Classes};
use crate::outcome::{GaveUp, Meter, Outcome};
use crate::rules::Offset;
use crate::threads::Partner;
use front::Front;
use geometry::{BlockGrid, Patch};
use planes::{PlaneSpecs, Planes};
use shifts::Shifts;

/// Each plane takes a pass over the grid and a bit for each cell. No workload comes near this.
const MOST_PLANES: usize = 160;
/// Two fronts, each with a word of the cells reached and one of the level being built.
const FRONT_WORDS_PER_MODE: usize = 4;

// A round's length is the number of patches that each front spreads in it. It grows by half each
// time. The `robot` workloads bear on the first two of these.
/// Short, so that a near goal is found at once.
const FIRST_ROUND: usize = 16;
/// A round's patches are all kept, and the budget is looked at only between rounds.
const LONGEST_ROUND: usize = 1 << 16;
/// A shorter round takes less time than starting a thread. The workloads run on one thread, so they
/// do not measure this.
const THREADED_ROUND: usize = 1 << 11;

#[derive(Default)]
pub(super) struct Blocks;

impl Specialist for Blocks {
    fn screen(&self, task: &Task) -> Result<(), DeclineReason> {
        task.check_no_route_is_wanted()?;
        task.check_has_goal()?;
        task.check_is_large()
    }

    fn search(
        &mut self,
        task: &mut Task,
        cache: &mut AutomatonCache,
        meter: &mut Meter,
    ) -> Result<Outcome, Refusal> {
        let automaton = cache.automaton(task)?;
        task.check_edges_block()?;
        let start_cost = task.start_cost()?;
        let step_cost = automaton.step_cost()?;
        let classes = task.graph.needed_classes()?;
        let grid = task.graph.grid();
        let geometry = BlockGrid::of(grid);
        let mut specs = PlaneSpecs::new(standing_classes(task, automaton, classes));
        let [forward_shifts, backward_shifts] = Shifts::both_ways(automaton, geometry, &mut specs)?;
        let mut goal_planes = Vec::new();
        for (mode, guards) in &automaton.goals {
            goal_planes.push((*mode, specs.plane(guards)?));
        }
        DeclineReason::TooManyPatterns.when(specs.count() > MOST_PLANES)?;
        let modes = automaton.mode_count();
        let words_per_block = specs.count() + specs.class_sets() + FRONT_WORDS_PER_MODE * modes;
        let bytes = size_of::<u64>() * geometry.blocks() * words_per_block;
        check_room(bytes, meter)?;

        meter.hold(bytes)?;
        let planes = Planes::draw(&specs, geometry, grid, classes);
        let starts: Vec<Patch> = task
            .starts_in(automaton)
            .map(|(cell, mode)| geometry.patch(cell, mode))
            .collect();
        let goals = goal_planes
            .into_iter()
            .flat_map(|(mode, plane)| planes.patches(plane, mode));
        let forwards = Front::new(&forward_shifts, geometry, modes, starts.iter().copied());
        let backwards = Front::new(&backward_shifts, geometry, modes, goals);
        let threads = task.wishes.threads;
        let search = TwoWaySearch {
            planes: &planes,
            starts: &starts,
            start_cost,
            step_cost,
            threads,
            bytes,
        };
        Ok(outcome_of(search.least_cost(forwards, backwards, meter)?))
    }
}

/// The classes that a start is on or some move lands on.
///
/// Keeping to them stops the backward front from entering walls.
fn standing_classes(task: &Task, automaton: &Automaton, classes: &Classes) -> ClassSet {
    let mut standing: ClassSet = 0;
    for start in task.starts {
        standing |= 1 << classes.of_cell(task.graph.grid(), start.to.cell as usize);
    }
    for transition in &automaton.transitions {
        if transition.offset != Offset::STAY {
            standing |= automaton.classes_at(transition, transition.offset);
        }
    }
    standing
}

/// What the rounds read.
struct TwoWaySearch<'a> {
    planes: &'a Planes,
    starts: &'a [Patch],
    start_cost: i64,
    step_cost: i64,
    threads: usize,
    /// What is held beside the fronts' lists.
    bytes: usize,
}

impl TwoWaySearch<'_> {
    fn least_cost(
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
