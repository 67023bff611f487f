//! Dial's buckets for rules in which a cell has a price, whichever way it is entered.
//!
//! The first offer for a state is then its best, so it is marked at once. So are all the modes that can do no more than
//! it can, such as those with less of a budget left, and they are never searched.

mod dial;
mod simulation;
mod steps;

use super::task::{Refusal, Task, check_moves_are_short, check_room, outcome_of};
use crate::model::{Automaton, Board, classes_in};
use crate::outcome::{Meter, Outcome};
use dial::Dial;

const HIGHEST_PRICE: usize = 127;

pub(super) fn search(task: &mut Task, automaton: &Automaton, meter: &mut Meter) -> Result<Outcome, Refusal> {
    task.check_edges_block()?;
    check_moves_are_short(automaton)?;
    if automaton.mode_count() > 64 || automaton.class_count() > 64 {
        return Err("there are more than 64 modes or kinds of cell".into());
    }
    let (start_cost, prices, goals) = (task.start_cost()?, prices(automaton)?, automaton.goal_classes()?);
    let spots = Board::spots_for(task.graph.grid());
    if spots >= 1 << 26 {
        return Err("the grid is too large".into());
    }
    let has_few_modes = automaton.mode_count() <= 16;
    let marks = spots * if has_few_modes { 2 } else { 8 };
    check_room(spots + marks, meter)?;
    let bytes = task.lay_board(meter)? + marks;
    meter.hold(bytes)?;
    let board = &*task.board;
    let starts: Vec<(usize, usize)> = task.starts_in(automaton).map(|(cell, mode)| (board.spot(cell), mode)).collect();
    if starts.iter().any(|&(spot, mode)| goals[mode] >> board.classes[spot] & 1 != 0) {
        return Ok(outcome_of(Some(start_cost)));
    }
    let dial =
        Dial { steps: &steps::steps(automaton, board, &goals), classes: &board.classes, prices, start_cost, bytes };
    Ok(outcome_of(if has_few_modes {
        dial.search::<u16>(&starts, meter)?
    } else {
        dial.search::<u64>(&starts, meter)?
    }))
}

/// What it costs to land on each class.
fn prices(automaton: &Automaton) -> Result<[u8; 64], &'static str> {
    let mut prices = [None; 64];
    for transition in &automaton.transitions {
        for class in classes_in(automaton.landing_classes(transition)?) {
            if *prices[class].get_or_insert(transition.cost) != transition.cost {
                return Err("the cost of entering a cell depends on how it is entered");
            }
        }
    }
    let is_cheap = prices.iter().flatten().all(|&price| price <= HIGHEST_PRICE as i64);
    if is_cheap { Ok(prices.map(|price| price.unwrap_or(0) as u8)) } else { Err("an action's cost is large") }
}
