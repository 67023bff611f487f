//! Builds the [`StateGraph`], by Dijkstra's search over the model's tables.

use std::collections::BTreeMap;

use super::graph::{NONE, StateGraph, Vertex};
use super::numbers::Numbers;
use crate::model::{self, Board, Found, Tables};
use crate::outcome::{Limit, Meter, Stop};
use crate::search::Expander;

/// The meter is asked after so many edges.
const EDGES_BETWEEN_CHECKS: usize = 4096;
/// So many edges count as a state visited, which is what a state on an open grid has.
const EDGES_PER_STATE: usize = 4;
/// A state that the tables do not cover takes about so many times as long, and counts as so many.
const CODE_SLOWDOWN: usize = 12;

struct Exploration<'a> {
    graph: &'a mut StateGraph,
    numbers: Numbers,
    /// By cost. A state is queued again when a cheaper way is found.
    queue: BTreeMap<i64, Vec<u32>>,
}

/// Fills an empty graph. If this stops early, the graph holds the states that were visited until then.
pub(super) fn explore(graph: &mut StateGraph, model: &mut model::Graph, meter: &mut Meter) -> Result<(), Stop> {
    let (grid, edges_wrap) = (model.grid(), model.problem().edges_wrap);
    let (numbers, packing) = Numbers::new(model, meter.room());
    let board_bytes = Board::bytes_for(grid, edges_wrap);
    meter.hold(board_bytes + numbers.bytes())?;
    let (mut board, mut tables) = (Board::default(), Tables::default());
    board.lay(grid, model.classes(), edges_wrap);
    tables.prepare(model, &board, packing);
    let mut expander = Expander { graph: model, board: &board, tables: &mut tables, packing };
    let mut exploration = Exploration { graph, numbers, queue: BTreeMap::new() };

    let (mut edges, mut arrivals, mut work) = (Vec::new(), Vec::new(), EDGES_BETWEEN_CHECKS);
    expander.graph.starts(&mut edges)?;
    for edge in &edges {
        let start = exploration.reach(&expander, packing.pack(&board, edge.to), edge.cost, NONE);
        exploration.graph.starts.push((start, edge.odds));
    }
    while let Some((cost, states)) = exploration.queue.pop_first() {
        for state in states {
            let Vertex { node, first: NONE, .. } = exploration.graph.vertices[state as usize] else { continue };
            let packed = packing.pack(&board, node);
            arrivals.clear();
            edges.clear();
            // The tables do not know odds.
            let is_goal = if exploration.graph.has_odds() {
                let is_goal = expander.graph.is_goal(node)?;
                if !is_goal {
                    expander.graph.successors(node, cost, &mut edges)?;
                    arrivals.extend(edges.iter().map(|edge| (packing.pack(&board, edge.to), edge.cost)));
                }
                is_goal
            } else {
                expander
                    .expand(packed, cost, &mut |next, cost| arrivals.extend((next != packed).then_some((next, cost))))?
            };
            if is_goal {
                arrivals.clear();
            }

            work += arrivals.len().max(EDGES_PER_STATE);
            if work >= EDGES_BETWEEN_CHECKS {
                // One state stands for all since the last check.
                let is_tabled = expander.tables.look_up(&board, packed, cost, &mut |_, _| ()) == Found::default();
                let weight = if is_tabled || state == 0 { 1 } else { CODE_SLOWDOWN };
                meter.advance((weight * std::mem::take(&mut work) / EDGES_PER_STATE) as u64, cost)?;
                let coming = arrivals.len() + EDGES_BETWEEN_CHECKS;
                if exploration.graph.targets.len() + coming >= NONE as usize {
                    return Err(meter.gave_up(Limit::States(NONE.into())).into());
                }
                let aids = board_bytes + exploration.numbers.bytes() + expander.graph.bytes() + expander.tables.bytes();
                let queued = exploration.graph.len() * size_of::<u32>();
                meter.hold(exploration.graph.bytes() + aids + queued + coming * size_of::<Vertex>())?;
            }

            let first = exploration.graph.targets.len() as u32;
            let vertex = &mut exploration.graph.vertices[state as usize];
            (vertex.first, vertex.count, vertex.is_goal) = (first, arrivals.len() as u32, is_goal);
            for &(next, cost) in &arrivals {
                let target = exploration.reach(&expander, next, cost, state);
                exploration.graph.targets.push(target);
            }
            if let (Some(odds), false) = (&mut exploration.graph.odds, is_goal) {
                odds.extend(edges.iter().map(|edge| edge.odds));
                exploration.graph.redraws |= edges.iter().map(|edge| edge.odds).sum::<f64>() < 1.0 - 1e-10;
            }
        }
    }
    Ok(())
}

impl Exploration<'_> {
    /// Notes a way to a packed state, and gives the state's number.
    #[inline]
    fn reach(&mut self, expander: &Expander, packed: u64, cost: i64, parent: u32) -> u32 {
        let vertices = &mut self.graph.vertices;
        let number = self.numbers.number(packed, vertices.len() as u32);
        match vertices.get_mut(number as usize) {
            Some(known) if known.cost <= cost => return number,
            Some(known) => (known.cost, known.parent) = (cost, parent),
            None => {
                let node = expander.packing.unpack(expander.board, packed);
                vertices.push(Vertex { node, cost, parent, first: NONE, count: 0, is_goal: false });
            }
        }
        self.queue.entry(cost).or_default().push(number);
        number
    }
}
