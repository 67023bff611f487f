//! Breadth-first search of 64 cells at a time: a word holds an 8 by 8 block of one mode, so a move is a mask and a
//! shift. One front starts from the start and one from the goal, each on a thread of its own.
//!
//! The fronts advance in rounds and look for each other only between rounds, so the threads share nothing that changes.

mod front;
mod layout;
mod planes;
mod shifts;

use hashbrown::HashMap;

use super::task::{Refusal, Task, check_room, outcome_of};
use super::threads::Partner;
use crate::model::{Automaton, ClassSet};
use crate::outcome::{Meter, Outcome};
use crate::rules::Offset;
use front::{Front, Patch};
use layout::Layout;
use planes::{Planes, Recipes};
use shifts::Shifts;

const MOST_PLANES: usize = 160;
/// The patches that each front spreads in a round: few at first, so that a near goal is found at once.
const FIRST_ROUND: usize = 16;
const LONGEST_ROUND: usize = 1 << 16;
/// A shorter round takes less time than starting a thread.
const THREADED_ROUND: usize = 1 << 11;

pub(super) fn search(task: &Task, automaton: &Automaton, meter: &mut Meter) -> Result<Outcome, Refusal> {
    task.check_edges_block()?;
    let (start_cost, step_cost) = (task.start_cost()?, automaton.step_cost()?);
    let (grid, classes) = (task.graph.grid(), task.graph.needed_classes()?);
    let layout = Layout::of(grid);
    let start_classes = task.starts.iter().map(|start| 1 << classes.of_cell(grid, start.to.cell as usize));
    let mut recipes =
        Recipes::new(standing_classes(automaton) | start_classes.fold(0, |all, class: ClassSet| all | class));
    let shifts = Shifts::both_ways(automaton, layout, &mut recipes)?;
    let goals = automaton.goals.iter().map(|(mode, guards)| Ok((*mode, recipes.plane(guards)?)));
    let goals = goals.collect::<Result<Vec<_>, &str>>()?;
    if recipes.count() > MOST_PLANES {
        return Err("actions read too many patterns of cells".into());
    }
    let modes = automaton.mode_count();
    let bytes = 8 * layout.blocks() * (recipes.count() + recipes.class_sets() + 4 * modes);
    check_room(bytes, meter)?;
    meter.hold(bytes)?;

    let planes = Planes::draw(&recipes, layout, grid, classes);
    let starts: Vec<Patch> = task.starts_in(automaton).map(|(cell, mode)| layout.patch(cell, mode)).collect();
    let goals = goals.into_iter().flat_map(|(mode, plane)| planes.patches(plane, mode));
    let [forwards, backwards] = &shifts;
    let mut forwards = Front::new(forwards, layout, modes, starts.iter().copied());
    let mut backwards = Front::new(backwards, layout, modes, goals);
    std::thread::scope(|scope| {
        let (mut round, mut partner) = (FIRST_ROUND, None);
        loop {
            // A route no longer than the two depths together either ends inside the backward search or crosses its front.
            let have_met = starts.iter().any(|patch| backwards.has_reached(patch))
                || backwards.newest().iter().any(|patch| forwards.has_reached(patch));
            if have_met || forwards.newest().is_empty() || backwards.newest().is_empty() {
                meter.count(forwards.take_states() + backwards.take_states());
                return Ok(outcome_of(
                    shortest_meeting(&forwards, &backwards).map(|steps| start_cost + steps * step_cost),
                ));
            }
            let ruled_out = start_cost + (forwards.depth() + backwards.depth()) * step_cost;
            meter.advance(forwards.take_states() + backwards.take_states(), ruled_out)?;
            meter.hold(bytes + forwards.bytes() + backwards.bytes())?;
            if partner.is_none() && round >= THREADED_ROUND && task.wishes.threads > 1 {
                partner = Partner::start(scope, |(front, round): &mut (Front, usize)| front.advance(&planes, *round));
            }
            match &partner {
                Some(partner) => backwards = partner.work_on((backwards, round), || forwards.advance(&planes, round)).0,
                None => [&mut forwards, &mut backwards].into_iter().for_each(|front| front.advance(&planes, round)),
            }
            round = (round + round / 2).min(LONGEST_ROUND);
        }
    })
}

/// The classes that some move lands on. Keeping to them stops the backward front from entering walls.
fn standing_classes(automaton: &Automaton) -> ClassSet {
    let moving = automaton.transitions.iter().filter(|transition| transition.offset != Offset::STAY);
    moving.fold(0, |all, transition| all | automaton.classes_at(transition, transition.offset))
}

/// The fronts had not met before this round, so a shortest route has a state that both reached in it.
fn shortest_meeting(forwards: &Front, backwards: &Front) -> Option<i64> {
    let mut crossed: HashMap<(u32, u32), Vec<(u64, i64)>> = HashMap::new();
    for (patch, depth) in backwards.this_round().filter(|(patch, _)| forwards.has_reached(patch)) {
        crossed.entry((patch.block, patch.mode)).or_default().push((patch.cells, depth));
    }
    let meetings = forwards.this_round().filter_map(|(patch, depth)| {
        let others = crossed.get(&(patch.block, patch.mode))?;
        others.iter().find(|(cells, _)| cells & patch.cells != 0).map(|(_, other_depth)| depth + other_depth)
    });
    meetings.min()
}
