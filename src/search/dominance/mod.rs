//! Dial's buckets for rules in which a cell has a price, whichever way it is entered.
//!
//! The first offer for a state is then its best, so it is marked at once. So are all the modes that can do no more than
//! it can, such as those with less of a budget left, and they are never searched.

mod simulation;

use super::task::{Refusal, Task, check_moves_are_short, check_room, outcome_of};
use crate::model::{Automaton, Board, ClassSet, classes_in};
use crate::outcome::{Meter, Outcome};

const HIGHEST_PRICE: usize = 127;
const BATCH: usize = 256;
const STATES_PER_CHECK: u64 = 1 << 14;

#[derive(Clone, Copy, Default)]
struct Step {
    distance: i32,
    mode: u32,
    /// The modes that this one makes needless, itself included.
    covers: u64,
    /// Classes that it can land on. There are no more than 64.
    classes: u64,
}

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
    check_room(9 * spots, meter)?;
    let bytes = task.lay_board(meter)? + 8 * spots;
    meter.hold(bytes)?;
    let board = &*task.board;
    let steps = steps(automaton, board, &goals);

    let goal_bits: [u64; 64] = std::array::from_fn(|mode| goals.get(mode).map_or(0, |&classes| classes as u64));
    let mut offers = vec![0; BATCH * steps.first().map_or(0, Vec::len) + 1];
    let mut marked = vec![0_u64; spots];
    let ring = (usize::from(prices.iter().copied().max().unwrap_or(0)) + 1).next_power_of_two();
    let mut buckets: Vec<Vec<u32>> = vec![Vec::new(); ring];
    for (cell, mode) in task.starts_in(automaton) {
        marked[board.spot(cell)] |= 1 << mode;
        buckets[0].push((board.spot(cell) << 6 | mode) as u32);
    }
    let (mut level, mut cost, mut unchecked) = (Vec::new(), 0, 0);
    while let Some(wait) = (0..ring).find(|wait| !buckets[(cost + wait) & (ring - 1)].is_empty()) {
        cost += wait;
        std::mem::swap(&mut level, &mut buckets[cost & (ring - 1)]);
        unchecked += level.len() as u64;
        if level
            .iter()
            .any(|&state| goal_bits[state as usize & 63] >> (board.classes[state as usize >> 6] & 63) & 1 != 0)
        {
            meter.count(unchecked);
            return Ok(outcome_of(Some(start_cost + cost as i64)));
        }
        for states in level.chunks(BATCH) {
            let count = offer(states, &steps, &board.classes, &mut marked, &mut offers);
            for &state in &offers[..count] {
                let price = prices[usize::from(board.classes[state as usize >> 6] & 63)];
                buckets[(cost + usize::from(price)) & (ring - 1)].push(state);
            }
        }
        level.clear();
        if unchecked >= STATES_PER_CHECK {
            meter.advance(std::mem::take(&mut unchecked), start_cost + cost as i64)?;
            meter.hold(bytes + 4 * buckets.iter().map(Vec::capacity).sum::<usize>())?;
        }
    }
    meter.count(unchecked);
    Ok(Outcome::NoRoute)
}

/// Marks the new successors of some states, writes them down and counts them, with no branch that could be mispredicted.
#[inline(never)]
fn offer(states: &[u32], steps: &[Vec<Step>], classes: &[u8], marked: &mut [u64], offers: &mut [u32]) -> usize {
    let (marked, mut count) = (&mut marked[..classes.len()], 0);
    for &state in states {
        for step in &steps[state as usize & 63] {
            let landing = (state >> 6).wrapping_add_signed(step.distance);
            let (class, modes) = (classes[landing as usize] & 63, &mut marked[landing as usize]);
            let is_new = (step.classes >> class) & (!*modes >> step.mode) & 1;
            *modes |= step.covers & is_new.wrapping_neg();
            offers[count] = landing << 6 | step.mode;
            count += is_new as usize;
        }
    }
    count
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

fn steps(automaton: &Automaton, board: &Board, goals: &[ClassSet]) -> Vec<Vec<Step>> {
    let mut steps: Vec<Vec<Step>> = vec![Vec::new(); automaton.mode_count()];
    for transition in &automaton.transitions {
        let (distance, mode) = (board.distance(transition.offset) as i32, transition.to as u32);
        let classes = automaton.classes_at(transition, transition.offset) as u64;
        match steps[transition.from].iter_mut().find(|step| (step.distance, step.mode) == (distance, mode)) {
            Some(step) => step.classes |= classes,
            None => steps[transition.from].push(Step { distance, mode, covers: 0, classes }),
        }
    }
    let covers = simulation::covers(&steps, goals);
    steps.iter_mut().flatten().for_each(|step| step.covers = covers[step.mode as usize]);
    // Steps that land nowhere make the loop over them equally long for every mode.
    let most = steps.iter().map(Vec::len).max().unwrap_or(0);
    steps.iter_mut().for_each(|steps| steps.resize(most, Step::default()));
    steps
}
