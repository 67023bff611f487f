//! For one set of things to collect, however many: A* over the order in which to collect them.
//!
//! # The idea
//!
//! With 26 keys there are too many modes to search the grid in each. But between one key and the
//! next, a best route is simply a shortest way. So the grid is contracted to a graph of its
//! *landmarks*: the start, the keys, the doors and the exits. One flood from each gives the legs to
//! its neighbours. (These are points of interest, and not the landmarks of the ALT heuristic.)
//!
//! What is left is a *travelling salesman's path* with precedence constraints. *A\** searches it
//! over *waypoints*, which are a landmark and the set held there. Each move goes to a landmark that
//! gives something new, or to the goal. The bound is a *minimum spanning tree* of the keys that are
//! still needed, sharpened by *Held and Karp's* Lagrangian relaxation; see `tour_bound`.
//!
//! # Why it is exact
//!
//! The set only grows, and a member never closes a cell. Cut any route where the set grows. Within
//! a piece the open doors stay the same, so it can be replaced by a shortest way through those
//! doors, which is a chain of legs. So some best route is a path through waypoints.
//!
//! The bound never overestimates. A route must visit each key that alone gives something that the
//! goal still needs. Taken in the order of their first visits, those keys form a path, and a path
//! is a spanning tree. So the route is no shorter than the least leg to one of them, plus their
//! least tree, plus the least leg from one of them to the goal, all with every door open. A
//! waypoint is queued again if a shorter way to it turns up, so the bound need not be consistent.
//!
//! # An example
//!
//! ```text
//! a.S.b.c      collect all three keys, and end anywhere
//! ```
//!
//! At `S` the bound is 2 to the nearest key, plus the tree a-b-c of 4 + 2: 8 in all. The moves go
//! to `a` and to `b`; the way to `c` picks up `b` first. By way of `a` the total stays 2 + 4 + 2.
//! By way of `b` it is 2, then 2 to `c`, plus the tree a-c of 6, which makes 10. So A* expands `S`,
//! `a`, `b` and `c`, and the answer is 8.
//!
//! # What it accepts
//!
//! The least cost of a goal, and a route too. The mode is one set of up to 64 members, which only
//! grows and only helps. There is one start, the edges do not wrap, and all actions cost the same.
//! Each moves one to three cells, and reads only the cell that it lands on. A cell needs some fixed
//! members and gives others, from whichever side it is entered, and the goal needs some fixed
//! members. There are at most 128 landmarks, and unless the engine is forced, at most a quarter as
//! many as there are modes. It needs no automaton.
//!
//! The two `vault` workloads of `benches/speed` run this engine. With `ASCENT_ROUNDS` at 0, the larger
//! shows what the tolls earn.

mod locks;
mod network;
mod route;
mod tour_bound;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::decline::DeclineReason;
use super::specialist::{AutomatonCache, Refusal, Specialist, check_room};
use super::task::{GROWING_TABLE_FACTOR, Task};
use crate::model::{Board, ClassSet};
use crate::outcome::{Meter, Outcome};
use locks::Locks;
use network::{MOST_LANDMARKS, Network, TourWaypoint};
use tour_bound::TourBound;

/// Finding the locks takes about as long as the general engine does for this many states.
const FEW_STATES: u128 = 1 << 17;
/// The outside, the floor and the walls, which give no member.
const PLAIN_CLASSES: u32 = 3;
/// Each landmark takes a flood. With this many modes for each, that is less than searching them.
const MODES_PER_LANDMARK: u64 = 4;
/// For the board, a flood's stamps, and its levels.
const BYTES_PER_SPOT: usize = 10;
/// How many waypoints go by between looks at the budget.
const STATES_PER_CHECK: u64 = 1 << 8;

#[derive(Default)]
pub(super) struct Landmarks;

impl Specialist for Landmarks {
    fn screen(&self, task: &Task) -> Result<(), DeclineReason> {
        task.check_has_goal()?;
        task.check_is_large()
    }

    fn search(
        &mut self,
        task: &mut Task,
        _: &mut AutomatonCache,
        meter: &mut Meter,
    ) -> Result<Outcome, Refusal> {
        task.check_edges_do_not_wrap()?;
        let start_cost = task.start_cost()?;
        Locks::check_form(&task.graph)?;
        let bytes = BYTES_PER_SPOT * Board::spots_for(task.graph.grid());
        check_room(bytes, meter)?;

        task.lay_board(meter)?;
        meter.hold(bytes)?;
        DeclineReason::SmallCase.when(!task.is_forced && likely_states(task) < FEW_STATES)?;
        let locks = Locks::find(task)?;
        let network = Network::survey(&locks, task.board, most_landmarks(task), meter)?;
        find_best_tour(task, &locks, &network, start_cost, bytes, meter)
    }
}

/// The states that there would be if each class on the board, but for the plain ones, were a key.
///
/// The set may range over many members of which few are on this grid.
fn likely_states(task: &Task) -> u128 {
    let classes: ClassSet = task
        .board
        .classes
        .iter()
        .fold(0, |all, class| all | 1 << class);
    let keys = classes
        .count_ones()
        .saturating_sub(PLAIN_CLASSES)
        .min(u64::BITS);
    (task.graph.grid().area() as u128) << keys
}

fn most_landmarks(task: &Task) -> usize {
    if task.is_forced {
        return MOST_LANDMARKS;
    }
    (task.graph.most_modes() / MODES_PER_LANDMARK).min(MOST_LANDMARKS as u64) as usize
}

/// The shortest way known to a waypoint.
struct BestWay {
    steps: i64,
    /// The start comes from itself.
    from: TourWaypoint,
}

/// The greatest leaves the queue first: the least total, and among equals the one furthest along.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuedWaypoint {
    /// The steps so far, and the bound.
    total: Reverse<i64>,
    steps: i64,
    waypoint: TourWaypoint,
}

/// A* over waypoints. `bytes` are held beside what it allocates.
fn find_best_tour(
    task: &mut Task,
    locks: &Locks,
    network: &Network,
    start_cost: i64,
    bytes: usize,
    meter: &mut Meter,
) -> Result<Outcome, Refusal> {
    let mut bound = TourBound::new(locks, network);
    let mut best: HashMap<TourWaypoint, BestWay> = HashMap::new();
    let mut queue = BinaryHeap::new();
    let mut from = network.start;
    let mut offers = vec![(network.start, 0)];
    let mut unchecked = 0;
    loop {
        for (waypoint, steps) in offers.drain(..) {
            if best.get(&waypoint).is_none_or(|known| steps < known.steps) {
                best.insert(waypoint, BestWay { steps, from });
                let total = bound.at(waypoint).map(|left| Reverse(steps + left));
                queue.extend(total.map(|total| QueuedWaypoint {
                    total,
                    steps,
                    waypoint,
                }));
            }
        }
        let Some(QueuedWaypoint {
            total: Reverse(total),
            steps,
            waypoint,
        }) = queue.pop()
        else {
            break;
        };
        if best[&waypoint].steps < steps {
            continue;
        }
        unchecked += 1;
        if network.is_goal(locks, waypoint) {
            meter.count(unchecked);
            let cost = Some(start_cost + steps * locks.step_cost);
            if !task.wishes.route {
                return Ok(Outcome::Reached { cost, route: None });
            }
            let tour = tour_backwards(&best, waypoint);
            let route = route::through(task, locks, network, &tour, start_cost)?;
            return Ok(Outcome::Reached {
                cost,
                route: Some(route),
            });
        }
        from = waypoint;
        network.next_stops(locks, waypoint, |next, leg| {
            offers.push((next, steps + leg))
        });
        if unchecked == STATES_PER_CHECK {
            meter.advance(
                std::mem::take(&mut unchecked),
                start_cost + total * locks.step_cost,
            )?;
            let table_bytes = GROWING_TABLE_FACTOR * (best.allocation_size() + bound.bytes());
            meter.hold(bytes + table_bytes + size_of::<QueuedWaypoint>() * queue.capacity())?;
        }
    }
    meter.count(unchecked);
    Ok(Outcome::NoRoute)
}

/// The waypoints of the best way to one, from that one back to the start.
fn tour_backwards(best: &HashMap<TourWaypoint, BestWay>, last: TourWaypoint) -> Vec<TourWaypoint> {
    let before =
        |waypoint: &TourWaypoint| Some(best[waypoint].from).filter(|from| from != waypoint);
    std::iter::successors(Some(last), before).collect()
}
