//! Fills in the cells between the landmarks of a best tour.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::Visit;
use super::locks::Locks;
use super::network::Network;
use crate::model::{Board, Node};
use crate::outcome::{Fault, Route};
use crate::search::task::Task;

/// The visits are given last first.
pub(super) fn through(
    task: &mut Task,
    locks: &Locks,
    network: &Network,
    visits: Vec<Visit>,
    start_cost: i64,
) -> Result<Route, Box<Fault>> {
    let board = &*task.board;
    let mut states = Vec::new();
    for (&(to, after), &(from, held)) in visits.iter().zip(&visits[1..]) {
        let leg = leg_backwards(locks, board, network.spots[from], network.spots[to], held);
        states.extend(leg.into_iter().enumerate().map(|(index, spot)| (spot, if index == 0 { after } else { held })));
    }
    states.push((locks.start_spot, locks.start_set));
    let path = states.into_iter().rev().zip(0..).map(|((spot, held), steps)| {
        let node = Node { cell: board.cell(spot) as u32, mode: task.graph.mode_with(&[held as i64]) };
        (node, start_cost + steps * locks.step_cost)
    });
    let path: Vec<(Node, i64)> = path.collect();
    task.graph.route(&path)
}

/// The spots of a shortest way that picks up nothing before its end, without its first spot.
fn leg_backwards(locks: &Locks, board: &Board, from: usize, to: usize, held: u64) -> Vec<usize> {
    let mut before: HashMap<usize, usize> = HashMap::new();
    let mut queue = VecDeque::from([from]);
    while let Some(spot) = queue.pop_front().filter(|_| !before.contains_key(&to)) {
        for next in locks.offsets.iter().map(|&offset| spot.wrapping_add_signed(board.distance(offset))) {
            let class = board.classes[next];
            if locks.lets_in(class, held)
                && before.try_insert(next, spot).is_ok()
                && locks.gives[usize::from(class)] & !held == 0
            {
                queue.push_back(next);
            }
        }
    }
    std::iter::successors(Some(to), |spot| Some(before[spot]).filter(|&earlier| earlier != from)).collect()
}
