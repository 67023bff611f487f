//! For one set of things to collect, however many: the grid shrinks to a graph of the keys, the doors and the exits,
//! and A* picks the order of the keys, with a bound from spanning trees.

mod locks;
mod network;
mod route;
mod tour_bound;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::task::{Refusal, Task, check_room};
use crate::model::{Board, ClassSet};
use crate::outcome::{Meter, Outcome};
use locks::Locks;
use network::Network;
use tour_bound::TourBound;

const MOST_LANDMARKS: usize = 128;
/// Further than any route, and small enough to add up.
const FAR: i64 = 1 << 40;
/// Finding the locks takes about as long as the general engine does for this many states.
const FEW_STATES: u128 = 1 << 17;
const STATES_PER_CHECK: u64 = 1 << 8;

/// A landmark, and the members held there.
type Visit = (usize, u64);

pub(super) fn search(task: &mut Task, is_forced: bool, meter: &mut Meter) -> Result<Outcome, Refusal> {
    task.check_edges_block()?;
    let start_cost = task.start_cost()?;
    Locks::check_form(&task.graph)?;
    let bytes = 10 * Board::spots_for(task.graph.grid());
    check_room(bytes, meter)?;
    task.lay_board(meter)?;
    meter.hold(bytes)?;
    // Few of the members may be on the grid at all. Three of its classes are the outside, the floor and the walls.
    let classes = task.board.classes.iter().fold(0, |all: ClassSet, class| all | 1 << class).count_ones();
    if !is_forced && (task.graph.grid().area() as u128) << classes.saturating_sub(3).min(64) < FEW_STATES {
        return Err("the case is small".into());
    }
    let locks = Locks::find(task)?;
    // Each landmark takes a flood, which must cost less than searching every mode.
    let most =
        if is_forced { MOST_LANDMARKS } else { (task.graph.most_modes() / 4).min(MOST_LANDMARKS as u64) as usize };
    let network = Network::survey(&locks, task.board, most, meter)?;
    let mut bound = TourBound::new(&locks, &network);

    // For each visit, the fewest steps known and the visit before.
    let mut best: HashMap<Visit, (i64, Visit)> = HashMap::new();
    let mut queue = BinaryHeap::new();
    let (mut offers, mut from) = (vec![((network.start, locks.start_set), 0)], (network.start, locks.start_set));
    let mut unchecked = 0;
    loop {
        for (visit, steps) in offers.drain(..) {
            if best.get(&visit).is_none_or(|&(known, _)| steps < known) {
                best.insert(visit, (steps, from));
                // Among equals, the one that is furthest along goes first.
                queue.extend(bound.at(visit).map(|left| (Reverse(steps + left), steps, visit)));
            }
        }
        let Some((Reverse(total), steps, visit)) = queue.pop() else { break };
        if best[&visit].0 < steps {
            continue;
        }
        unchecked += 1;
        if network.is_goal(&locks, visit) {
            meter.count(unchecked);
            let visits =
                std::iter::successors(Some(visit), |visit| Some(best[visit].1).filter(|before| before != visit));
            let route = task.wishes.route.then(|| route::through(task, &locks, &network, visits.collect(), start_cost));
            return Ok(Outcome::Reached {
                cost: Some(start_cost + steps * locks.step_cost),
                route: route.transpose()?,
            });
        }
        from = visit;
        network.next_stops(&locks, visit, |next, leg| offers.push((next, steps + leg)));
        if unchecked == STATES_PER_CHECK {
            meter.advance(std::mem::take(&mut unchecked), start_cost + total * locks.step_cost)?;
            meter.hold(bytes + 3 * (best.allocation_size() + bound.bytes()) + 32 * queue.capacity())?;
        }
    }
    meter.count(unchecked);
    Ok(Outcome::NoRoute)
}
