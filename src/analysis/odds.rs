//! The probability of reaching the goal from the states of one component.
//!
//! States are eliminated one by one, the one that makes the fewest new edges first. A state's loop onto itself is
//! dropped and its other weights are divided by their sum, so nothing is ever subtracted and no digits cancel, however
//! slowly the run mixes (Grassmann, Taksar and Heyman).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{size_of, take};

use hashbrown::HashMap;

use super::Chance;
use super::graph::StateGraph;
use crate::outcome::{GaveUp, Meter};

/// Merging this many weights takes about as long as visiting a state.
const WEIGHTS_PER_STATE: usize = 128;

#[derive(Default)]
struct Row {
    /// To other rows, in ascending order.
    weights: Vec<(usize, Chance)>,
    /// The weight of leaving the component, and of leaving it and reaching the goal.
    exit: [Chance; 2],
    /// The rows that have had a weight to this one, and how many of them are not yet eliminated.
    sources: Vec<usize>,
    live_sources: usize,
    is_eliminated: bool,
}

impl Row {
    fn fill(&self) -> usize {
        self.live_sources * self.weights.len()
    }
}

/// Fills in `chances` for a component that can be left. `held` is the memory that the meter holds without it.
pub(super) fn settle(
    graph: &StateGraph,
    component: &[u32],
    chances: &mut [Chance],
    meter: &mut Meter,
    held: usize,
) -> Result<(), GaveUp> {
    let (mut rows, row_of) = rows_of(graph, component, chances);
    let mut queue: BinaryHeap<_> = rows.iter().enumerate().map(|(number, row)| Reverse((row.fill(), number))).collect();
    let mut weights: usize = rows.iter().map(|row| row.weights.len()).sum();
    let mut order = Vec::new();
    while let Some(Reverse((fill, number))) = queue.pop() {
        if rows[number].is_eliminated || fill != rows[number].fill() {
            continue;
        }
        let row_bytes = rows.len() * 2 * size_of::<Row>() + queue.capacity() * size_of::<[usize; 2]>();
        meter.hold(held + row_bytes + (weights + fill) * 2 * size_of::<(usize, Chance)>())?;
        let neighbours = eliminate(&mut rows, number, &mut weights);
        let merged: usize = neighbours.iter().map(|&other| rows[other].weights.len()).sum();
        meter.advance((merged / WEIGHTS_PER_STATE) as u64, 0)?;
        queue.extend(neighbours.into_iter().map(|other| Reverse((rows[other].fill(), other))));
        order.push(number);
    }
    let mut values = vec![Chance::ZERO; rows.len()];
    for &number in order.iter().rev() {
        let row = &rows[number];
        values[number] = row.weights.iter().fold(row.exit[1], |sum, &(other, weight)| sum + weight * values[other]);
    }
    component.iter().for_each(|state| chances[*state as usize] = values[row_of[state]]);
    Ok(())
}

/// States with the same outcomes share a row, as do the four headings with which a `random` one is reached.
fn rows_of(graph: &StateGraph, component: &[u32], chances: &[Chance]) -> (Vec<Row>, HashMap<u32, usize>) {
    let (mut known, mut leaders, mut row_of) = (HashMap::new(), Vec::new(), HashMap::new());
    for &state in component {
        let outcomes: Vec<_> = graph.outcomes(state).map(|(next, odds)| (next, odds.to_bits())).collect();
        let number = *known.entry(outcomes).or_insert_with(|| {
            leaders.push(state);
            leaders.len() - 1
        });
        row_of.insert(state, number);
    }
    let mut rows: Vec<Row> = leaders.iter().map(|_| Row::default()).collect();
    for (number, &state) in leaders.iter().enumerate() {
        let mut weights = Vec::new();
        for (next, odds) in graph.outcomes(state) {
            let weight = Chance::new(odds);
            if let Some(&other) = row_of.get(&next) {
                weights.push((other, weight));
            } else {
                rows[number].exit[0] += weight;
                rows[number].exit[1] += weight * chances[next as usize];
            }
        }
        weights.sort_by_key(|&(other, _)| other);
        add_weights(&mut rows, number, &weights, Chance::ONE);
    }
    (rows, row_of)
}

/// Leads every weight into a row past it. Gives the rows that this changed.
fn eliminate(rows: &mut [Row], number: usize, weights: &mut usize) -> Vec<usize> {
    let mut row = take(&mut rows[number]);
    let total = row.weights.iter().fold(row.exit[0], |sum, &(_, weight)| sum + weight);
    row.exit = row.exit.map(|weight| weight / total);
    for (other, weight) in &mut row.weights {
        *weight = *weight / total;
        rows[*other].live_sources -= 1;
    }
    let mut neighbours = take(&mut row.sources);
    neighbours.retain(|&source| !rows[source].is_eliminated);
    for &source in &neighbours {
        *weights -= rows[source].weights.len();
        let place = rows[source].weights.partition_point(|&(other, _)| other < number);
        let (_, share) = rows[source].weights.remove(place);
        rows[source].exit = [0, 1].map(|part| rows[source].exit[part] + share * row.exit[part]);
        add_weights(rows, source, &row.weights, share);
        *weights += rows[source].weights.len();
    }
    neighbours.extend(row.weights.iter().map(|&(other, _)| other));
    neighbours.sort_unstable();
    neighbours.dedup();
    rows[number] = Row { is_eliminated: true, ..row };
    neighbours
}

/// Adds a share of some weights, which are in ascending order, to a row.
fn add_weights(rows: &mut [Row], number: usize, added: &[(usize, Chance)], share: Chance) {
    let mut weights = take(&mut rows[number].weights);
    let (known, mut place) = (weights.len(), 0);
    for &(other, weight) in added.iter().filter(|&&(other, _)| other != number) {
        while place < known && weights[place].0 < other {
            place += 1;
        }
        if place < known && weights[place].0 == other {
            weights[place].1 += share * weight;
        } else if let Some(last) = weights.last_mut().filter(|last| last.0 == other) {
            last.1 += share * weight;
        } else {
            weights.push((other, share * weight));
            rows[other].sources.push(number);
            rows[other].live_sources += 1;
        }
    }
    if weights.len() > known {
        weights.sort_by_key(|&(other, _)| other);
    }
    rows[number].weights = weights;
}
