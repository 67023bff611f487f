//! A* for rules whose mode changes only on a few cells, such as keys.
//!
//! One flood to each such cell, as if every door were open, bounds every leg of a route from below. The best tour under
//! those bounds is seldom far off, so the search visits a thin band of states and not every mode of every cell.

mod bound;
mod distances;
mod steps;

use super::buckets::Buckets;
use super::task::{Refusal, Task, check_room, outcome_of};
use crate::model::{Automaton, Board};
use crate::outcome::{Meter, Outcome};
use bound::Bound;
use steps::Steps;

const MOST_EVENTS: usize = 40;
const STATES_PER_CHECK: u64 = 1 << 12;

pub(super) fn search(
    task: &mut Task,
    automaton: &Automaton,
    is_forced: bool,
    meter: &mut Meter,
) -> Result<Outcome, Refusal> {
    task.check_edges_block()?;
    let (start_cost, step_cost) = (task.start_cost()?, automaton.step_cost()?);
    let (modes, spots) = (automaton.mode_count(), Board::spots_for(task.graph.grid()));
    let steps = Steps::of(automaton)?;
    // A flood costs about as much as searching two or three modes in full.
    let most_events = if is_forced { MOST_EVENTS } else { MOST_EVENTS.min(modes / 2) };
    if steps.open_classes & !steps.event_classes == 0 {
        return Err("the mode can change anywhere".into());
    }
    check_room(spots, meter)?;
    task.lay_board(meter)?;
    let events: Vec<usize> = task.board.spots_of(steps.event_classes).take(most_events).collect();
    if events.len() == most_events {
        return Err("the mode changes on too many cells".into());
    }
    let bytes = spots * (2 * events.len() + 6) + modes * spots / 8;
    check_room(bytes, meter)?;
    meter.hold(bytes)?;
    let board = &*task.board;
    let starts: Vec<(usize, usize)> = task.starts_in(automaton).map(|(cell, mode)| (board.spot(cell), mode)).collect();
    let bound = Bound::work_out(&steps, board, &events, &starts, task.wishes.threads, meter)?;

    let mut settled = vec![0_u64; (modes * spots).div_ceil(64)];
    let bit = |spot: usize, mode: usize| ((mode * spots + spot) / 64, 1 << ((mode * spots + spot) % 64));
    let mut queue = Buckets::default();
    queue.clear();
    let push = |queue: &mut Buckets, spot: usize, mode: usize, taken: i64| {
        bound.at(spot, mode).into_iter().for_each(|left| queue.push((spot << 8 | mode) as u64, taken + left));
    };
    starts.iter().for_each(|&(spot, mode)| push(&mut queue, spot, mode, 0));
    let mut unchecked = 0;
    // Among equals the newest is the furthest along, so a tight bound leads straight to the goal.
    while let Some((state, total)) = queue.pop_newest() {
        let (spot, mode) = ((state >> 8) as usize, (state & 255) as usize);
        let (word, mask) = bit(spot, mode);
        if settled[word] & mask != 0 {
            continue;
        }
        settled[word] |= mask;
        unchecked += 1;
        if steps.goal_classes[mode] >> board.classes[spot] & 1 != 0 {
            meter.count(unchecked);
            return Ok(outcome_of(Some(start_cost + total * step_cost)));
        }
        let taken = total - bound.at(spot, mode).unwrap_or_default();
        for step in &steps.of_mode[mode] {
            let landing = spot.wrapping_add_signed(board.distance(step.offset));
            if let Some(next) = step.leads_to[usize::from(board.classes[landing])] {
                let (word, mask) = bit(landing, next.into());
                if settled[word] & mask == 0 {
                    push(&mut queue, landing, next.into(), taken + 1);
                }
            }
        }
        if unchecked == STATES_PER_CHECK {
            meter.advance(std::mem::take(&mut unchecked), start_cost + total * step_cost)?;
            meter.hold(bytes + queue.bytes())?;
        }
    }
    meter.count(unchecked);
    Ok(Outcome::NoRoute)
}
