//! Builds the [`StateGraph`], by Dijkstra's search over the model's tables.
//!
//! Unlike an engine, it goes on after it has met the goal, and it keeps every edge.

use std::collections::BTreeMap;
use std::mem::take;

use hashbrown::HashMap;

use super::graph::{NONE, ODDS_TOLERANCE, StateGraph, Vertex};
use crate::model::{self, Board, Found, Packing, Tables};
use crate::outcome::{Limit, Meter, Stop};
use crate::search::Expander;

/// The meter is asked after so many edges.
const EDGES_BETWEEN_CHECKS: usize = 4096;
/// So many edges count as a state visited, which is what a state on an open grid has.
const EDGES_PER_STATE: usize = 4;
/// A state that the tables do not cover takes about so many times as long, and counts as so many.
const CODE_SLOWDOWN: usize = 12;
/// An array of state numbers has at most so many places, however much memory there is.
const MOST_DENSE_PLACES: u128 = 1 << 26;
/// The spare memory that each of its places calls for: four times what it takes.
const ROOM_PER_DENSE_PLACE: u128 = 16;

/// Fills an empty graph. If this stops early, the graph holds the states visited until then.
pub(super) fn explore(
    graph: &mut StateGraph,
    model: &mut model::Graph,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let grid = model.grid();
    let edges_wrap = model.problem().edges_wrap;
    let (numbers, packing) = StateNumbers::new(model, meter.room());
    let board_bytes = Board::bytes_for(grid, edges_wrap);
    meter.hold(board_bytes + numbers.bytes())?;

    let mut board = Board::default();
    board.lay(grid, model.classes(), edges_wrap);
    let mut tables = Tables::default();
    tables.prepare(model, &board, packing);
    let mut expander = Expander {
        graph: model,
        board: &board,
        tables: &mut tables,
        packing,
    };
    let mut exploration = Exploration {
        graph,
        numbers,
        queue: BTreeMap::new(),
        arrivals: Vec::new(),
        unmetered_edges: EDGES_BETWEEN_CHECKS,
        board_bytes,
    };
    exploration.run(&mut expander, meter)
}

struct Exploration<'a> {
    graph: &'a mut StateGraph,
    numbers: StateNumbers,
    /// By cost. A state is queued again when a cheaper way is found.
    queue: BTreeMap<i64, Vec<u32>>,
    /// The packed successors of the state that is being visited, with their costs.
    arrivals: Vec<(u64, i64)>,
    /// The work since the meter was last asked.
    unmetered_edges: usize,
    board_bytes: usize,
}

impl Exploration<'_> {
    fn run(&mut self, expander: &mut Expander, meter: &mut Meter) -> Result<(), Stop> {
        let Expander { board, packing, .. } = *expander;
        let mut edges = Vec::new();
        expander.graph.starts(&mut edges)?;
        for edge in &edges {
            let start = self.reach(expander, packing.pack(board, edge.to), edge.cost, NONE);
            self.graph.starts.push((start, edge.odds));
        }
        while let Some((cost, states)) = self.queue.pop_first() {
            for state in states {
                let Vertex {
                    node, first: NONE, ..
                } = self.graph.vertices[state as usize]
                else {
                    continue;
                };
                let packed = packing.pack(board, node);
                self.arrivals.clear();
                edges.clear();
                // The tables do not know odds, so with odds the rules run as code.
                let is_goal = if self.graph.has_odds() {
                    let is_goal = expander.graph.is_goal(node)?;
                    if !is_goal {
                        expander.graph.successors(node, cost, &mut edges)?;
                    }
                    self.arrivals.extend(
                        edges
                            .iter()
                            .map(|edge| (packing.pack(board, edge.to), edge.cost)),
                    );
                    is_goal
                } else {
                    self.expand_by_tables(expander, packed, cost)?
                };

                self.unmetered_edges += self.arrivals.len().max(EDGES_PER_STATE);
                if self.unmetered_edges >= EDGES_BETWEEN_CHECKS {
                    // This state stands for all since the last check.
                    let found = expander.tables.look_up(
                        expander.graph,
                        board,
                        packed,
                        cost,
                        &mut |_, _| (),
                    );
                    let is_tabled = found == Found::default() || state == 0;
                    self.check_budget(expander, meter, is_tabled, cost)?;
                }
                self.link(expander, state, is_goal);
                if let (Some(odds), false) = (&mut self.graph.odds, is_goal) {
                    odds.extend(edges.iter().map(|edge| edge.odds));
                    let unblocked: f64 = edges.iter().map(|edge| edge.odds).sum();
                    self.graph.redraws |= unblocked < 1.0 - ODDS_TOLERANCE;
                }
            }
        }
        Ok(())
    }

    /// Gathers the arrivals, and gives whether the state is at the goal, where there are none.
    #[inline]
    fn expand_by_tables(
        &mut self,
        expander: &mut Expander,
        packed: u64,
        cost: i64,
    ) -> Result<bool, Stop> {
        let is_goal = expander.expand(packed, cost, &mut |next, cost| {
            if next != packed {
                self.arrivals.push((next, cost));
            }
        })?;
        if is_goal {
            self.arrivals.clear();
        }
        Ok(is_goal)
    }

    /// Reports the work since the last check, and declares the memory needed until the next.
    fn check_budget(
        &mut self,
        expander: &Expander,
        meter: &mut Meter,
        is_tabled: bool,
        cost: i64,
    ) -> Result<(), Stop> {
        let weight = if is_tabled { 1 } else { CODE_SLOWDOWN };
        let states = weight * take(&mut self.unmetered_edges) / EDGES_PER_STATE;
        meter.advance(states as u64, cost)?;

        let coming_edges = self.arrivals.len() + EDGES_BETWEEN_CHECKS;
        if self.graph.targets.len() + coming_edges >= NONE as usize {
            return Err(meter.gave_up(Limit::States(NONE.into())).into());
        }
        let model_bytes = self.board_bytes + expander.graph.bytes() + expander.tables.bytes();
        let graph_bytes = self.graph.bytes() + coming_edges * size_of::<Vertex>();
        let queue_bytes = self.graph.len() * size_of::<u32>();
        meter.hold(model_bytes + graph_bytes + queue_bytes + self.numbers.bytes())?;
        Ok(())
    }

    /// Marks a state as visited, and gives it an edge for each arrival.
    #[inline]
    fn link(&mut self, expander: &Expander, state: u32, is_goal: bool) {
        let vertex = &mut self.graph.vertices[state as usize];
        vertex.first = self.graph.targets.len() as u32;
        vertex.count = self.arrivals.len() as u32;
        vertex.is_goal = is_goal;
        let arrivals = take(&mut self.arrivals);
        for &(next, cost) in &arrivals {
            let target = self.reach(expander, next, cost, state);
            self.graph.targets.push(target);
        }
        self.arrivals = arrivals;
    }

    /// Notes a way to a packed state, and gives the state's number.
    #[inline]
    fn reach(&mut self, expander: &Expander, packed: u64, cost: i64, parent: u32) -> u32 {
        let vertices = &mut self.graph.vertices;
        let number = self.numbers.number(packed, vertices.len() as u32);
        match vertices.get_mut(number as usize) {
            Some(known) if known.cost <= cost => return number,
            Some(known) => {
                known.cost = cost;
                known.parent = parent;
            }
            None => {
                let node = expander.packing.unpack(expander.board, packed);
                vertices.push(Vertex {
                    node,
                    cost,
                    parent,
                    first: NONE,
                    count: 0,
                    is_goal: false,
                });
            }
        }
        self.queue.entry(cost).or_default().push(number);
        number
    }
}

/// The number of each packed state that has been found.
///
/// Numbers are stored one higher, so that zeroed memory, which costs nothing until it is touched,
/// stands for an empty array.
enum StateNumbers {
    Dense(Vec<u32>),
    Hashed(HashMap<u64, u32>),
}

impl StateNumbers {
    /// An array if it takes a small part of `room`, with the packing that goes with it.
    fn new(model: &model::Graph, room: usize) -> (Self, Packing) {
        let (packing, places) = Packing::tight(model);
        if places <= MOST_DENSE_PLACES.min(room as u128 / ROOM_PER_DENSE_PLACE) {
            (Self::Dense(vec![0; places as usize]), packing)
        } else {
            (Self::Hashed(HashMap::new()), Packing::WIDE)
        }
    }

    /// The state's number, which is `next` if it had none.
    #[inline]
    fn number(&mut self, state: u64, next: u32) -> u32 {
        let stored = match self {
            Self::Dense(numbers) => &mut numbers[state as usize],
            Self::Hashed(numbers) => numbers.entry(state).or_default(),
        };
        if *stored == 0 {
            *stored = next + 1;
        }
        *stored - 1
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Dense(numbers) => size_of_val(&numbers[..]),
            // While a table grows, it holds its old entries and twice as many new ones.
            Self::Hashed(numbers) => 3 * numbers.allocation_size(),
        }
    }
}
