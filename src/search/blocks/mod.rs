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
//! An automaton whose actions all cost the same, where the edges do not wrap and all starts cost
//! the same. Actions may move to, and they and the goal may read, any cell up to eight away. A
//! condition that depends on where the agent is, such as a hazard that moves, is painted into the
//! planes.
//!
//! With no goal, with a deadline, or where a few cells lead far away, only the front from the starts
//! is used. `one_way.rs` explains that.
//!
//! The `robot`, `valley`, `hedgehog` and `teleporters` workloads of `benches/speed` run this engine.

mod front;
mod geometry;
mod one_way;
mod planes;
mod shifts;
mod two_way;

use super::decline::DeclineReason;
use super::specialist::{AutomatonCache, FEW_MODES, Refusal, Specialist, check_room, outcome_of};
use super::task::Task;
use crate::model::{Automaton, ClassSet, Classes, Graph, Situation};
use crate::outcome::{Meter, Outcome};
use crate::rules::Offset;
use front::Front;
use geometry::{BlockGrid, Patch};
use one_way::{ModeWatch, OneWaySearch};
use planes::{PlaneSpecs, Planes};
use shifts::Shifts;
use two_way::TwoWaySearch;

/// Each plane takes a pass over the grid and a bit for each cell. A mode may have a few of its own,
/// beyond these.
const MOST_SHARED_PLANES: usize = 160;
const PLANES_PER_MODE: usize = 2;
/// Enough for the values of a clock, and allowed only for rules that may leave terms open. For
/// others the general engine does well with so many modes, as it traces only those that it needs.
const MOST_MODES: usize = 1 << 12;
/// A front has a word of the cells reached, and one of the level being built.
const FRONT_WORDS_PER_MODE: usize = 2;

#[derive(Default)]
pub(super) struct Blocks;

impl Specialist for Blocks {
    fn screen(&self, task: &Task) -> Result<(), DeclineReason> {
        task.check_no_route_is_wanted()?;
        task.check_is_large()
    }

    fn search(
        &mut self,
        task: &mut Task,
        cache: &mut AutomatonCache,
        meter: &mut Meter,
    ) -> Result<Outcome, Refusal> {
        let automaton = cache.open_automaton(task, most_modes(task))?;
        task.check_edges_do_not_wrap()?;
        let start_cost = task.start_cost()?;
        let step_cost = automaton.step_cost()?;
        let escapes: Vec<&Situation> = automaton.escapes(&task.graph).collect();
        let has_deadline = automaton.transitions.iter().any(|it| it.latest.is_some());
        DeclineReason::Untraceable.when(!escapes.is_empty() && (step_cost != 1 || has_deadline))?;
        let has_goal = task.graph.problem().goal.is_some();
        let is_two_way = has_goal && !has_deadline && escapes.is_empty();

        let grid = task.graph.grid();
        let geometry = BlockGrid::of(grid);
        let mut specs = PlaneSpecs::new(match escapes[..] {
            [] => standing_classes(task, automaton, task.graph.needed_classes()?),
            // Code may put the agent anywhere.
            _ => automaton.on_grid,
        });
        let [forward_shifts, backward_shifts] = Shifts::both_ways(automaton, geometry, &mut specs)?;
        let watches = watches(automaton, &escapes, &task.graph, &mut specs)?;
        let modes = automaton.mode_count();
        DeclineReason::TooManyPatterns
            .when(specs.count() > MOST_SHARED_PLANES + PLANES_PER_MODE * modes)?;
        let fronts = 1 + usize::from(is_two_way);
        let words_per_block =
            specs.count() + specs.class_sets() + fronts * FRONT_WORDS_PER_MODE * modes;
        let region_bytes = if has_goal { 0 } else { grid.area() };
        let bytes = size_of::<u64>() * geometry.blocks() * words_per_block
            + region_bytes
            + task.graph.bytes();
        check_room(bytes, meter)?;

        meter.hold(bytes)?;
        let planes = &Planes::draw(&specs, geometry, &mut task.graph, meter)?;
        let starts: Vec<Patch> = task
            .starts_in(automaton)
            .map(|(cell, mode)| geometry.patch(cell, mode))
            .collect();
        let forwards = Front::new(&forward_shifts, geometry, modes, starts.iter().copied());
        if !is_two_way {
            let mut search = OneWaySearch {
                graph: &mut task.graph,
                automaton,
                geometry,
                planes,
                watches: &watches,
                step_cost,
                is_forced: task.is_forced,
                bytes,
            };
            return search.run(forwards, start_cost, meter);
        }
        let goals = watches.iter().enumerate().flat_map(|(mode, watch)| {
            let goal_planes = watch.goal_planes.iter();
            goal_planes.flat_map(move |&plane| planes.patches(plane, mode))
        });
        let backwards = Front::new(&backward_shifts, geometry, modes, goals);
        let search = TwoWaySearch {
            planes,
            starts: &starts,
            start_cost,
            step_cost,
            threads: task.wishes.threads,
            bytes,
        };
        Ok(outcome_of(search.least_cost(forwards, backwards, meter)?))
    }
}

/// Tracing a mode takes as long as running a few dozen states, so a small grid gets fewer.
fn most_modes(task: &Task) -> usize {
    if task.graph.may_leave_terms() {
        task.graph.grid().area().clamp(FEW_MODES, MOST_MODES)
    } else {
        FEW_MODES
    }
}

/// Declines unless all moves into a mode have the same deadline, or none has any.
fn watches(
    automaton: &Automaton,
    escapes: &[&Situation],
    graph: &Graph,
    specs: &mut PlaneSpecs,
) -> Result<Vec<ModeWatch>, DeclineReason> {
    let mut deadlines = vec![None; automaton.mode_count()];
    for transition in &automaton.transitions {
        let shared = deadlines[transition.to].get_or_insert(transition.latest);
        DeclineReason::DeadlineOrRaise.when(*shared != transition.latest)?;
    }
    let watch_deadline = |latest: Option<Option<_>>| ModeWatch {
        latest: latest.flatten().map(|term| (term, graph.formula([term]))),
        ..ModeWatch::default()
    };
    let mut watches: Vec<ModeWatch> = deadlines.into_iter().map(watch_deadline).collect();
    for goal in &automaton.goals {
        let plane = specs.plane(&goal.guards, goal.condition)?;
        watches[goal.mode].goal_planes.push(plane);
    }
    for escape in escapes {
        let plane = specs.plane(&escape.guards, escape.condition)?;
        watches[escape.mode].escape_planes.push(plane);
    }
    Ok(watches)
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
