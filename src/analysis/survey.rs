//! The graph of a case, seen as cells and states again.

use hashbrown::HashMap;

use super::graph::StateGraph;
use super::roles::{Role, Roles};
use super::unknown::Unknown;
use crate::input::Grid;
use crate::model;
use crate::outcome::{Fault, Region, Route, State, Step};
use crate::reference::Interpreter;
use crate::rules::Value;

/// Up to so many states are all asked what blocks them. With more, a sample is asked.
const MOST_ASKED: usize = 12_000;
/// The sample has so many states beside each kind of tile that is not reached.
const ASKED_FOR_A_TILE: usize = 1_000;
/// It has at most so many states on one cell.
const ASKED_ON_A_CELL: u8 = 8;

pub(super) struct Survey<'a> {
    model: model::Graph<'a>,
    pub(super) graph: StateGraph,
    /// Why the graph is not whole.
    pub(super) cut: Option<Unknown>,
    /// In the order in which they were found.
    pub(super) modes: Vec<ModeSummary>,
    pub(super) region: Region,
}

/// The states that have the same values of the variables.
pub(super) struct ModeSummary {
    pub(super) first: u32,
    pub(super) states: usize,
}

/// The states that are worth asking what blocks them.
pub(super) struct EdgeStates {
    /// Each with its least cost.
    pub(super) states: Vec<(State, i64)>,
    /// Whether some reachable states are left out.
    pub(super) is_sample: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn new(model: model::Graph<'a>, graph: StateGraph, cut: Option<Unknown>) -> Self {
        let mut modes = Vec::new();
        let mut place_of_mode = HashMap::new();
        let mut region = Region::default();
        region.is_reached.resize(model.grid().area(), false);
        for state in graph.visited() {
            let node = graph.node(state);
            region.is_reached[node.cell as usize] = true;
            let place = *place_of_mode.entry(node.mode).or_insert_with(|| {
                modes.push(ModeSummary {
                    first: state,
                    states: 0,
                });
                modes.len() - 1
            });
            modes[place].states += 1;
        }
        Self {
            model,
            graph,
            cut,
            modes,
            region,
        }
    }

    pub(super) fn state(&self, state: u32) -> State {
        self.model.state(self.graph.node(state))
    }

    pub(super) fn cell(&self, state: u32) -> usize {
        self.graph.node(state).cell as usize
    }

    /// The values of the variables in each mode.
    pub(super) fn values_of_modes(&self) -> impl Iterator<Item = Vec<Value>> {
        self.modes.iter().map(|mode| self.state(mode.first).values)
    }

    /// The cheapest actions that lead through some states, from the start or on from a step.
    pub(super) fn route(
        &self,
        interpreter: &mut Interpreter,
        from: Option<Step>,
        states: &[u32],
    ) -> Result<Route, Box<Fault>> {
        let mut steps = Vec::from_iter(from);
        for &state in states {
            let attempts = match steps.last() {
                Some(last) => interpreter.attempts(&last.state, last.cost)?,
                None => interpreter.starts()?,
            };
            let state = self.state(state);
            let cheapest = attempts
                .into_iter()
                .filter(|attempt| attempt.blocked.is_none() && attempt.state == state)
                .min_by_key(|attempt| attempt.cost)
                .expect("the model moves as the interpreter does");
            steps.push(cheapest.into_step());
        }
        Ok(Route { steps })
    }

    pub(super) fn edge_states(&self, is_reached: &[bool], roles: &Roles) -> EdgeStates {
        let is_small = self.graph.len() <= MOST_ASKED;
        let states = if is_small {
            self.graph.visited().collect()
        } else {
            self.sample(is_reached, roles)
        };
        EdgeStates {
            states: self.with_costs(states),
            is_sample: !is_small || self.cut.is_some(),
        }
    }

    /// All states that are left to an agent in this one, unless they are too many to ask.
    pub(super) fn states_beyond(&self, state: u32) -> Option<EdgeStates> {
        Some(EdgeStates {
            states: self.with_costs(self.graph.onwards_from(state, MOST_ASKED)?),
            is_sample: false,
        })
    }

    fn with_costs(&self, states: Vec<u32>) -> Vec<(State, i64)> {
        let with_cost = |state| (self.state(state), self.graph.cost(state));
        states.into_iter().map(with_cost).collect()
    }

    /// Some of the states beside cells that are not reached.
    fn sample(&self, is_reached: &[bool], roles: &Roles) -> Vec<u32> {
        let grid = self.model.grid();
        let mut cell_quotas = vec![ASKED_ON_A_CELL; grid.area()];
        // Tiles with no role share one count, under `None`.
        let mut asked_by_tile: HashMap<Option<i64>, usize> = HashMap::new();
        let mut sample = Vec::new();
        // Early states have gathered nothing and late ones have spent all, so both ends take turns.
        let ends = self
            .graph
            .visited()
            .zip(self.graph.visited().rev())
            .take_while(|(early, late)| early <= late);
        for state in ends.flat_map(<[u32; 2]>::from) {
            let cell = self.cell(state);
            if cell_quotas[cell] == 0 {
                continue;
            }
            let mut is_wanted = false;
            for unreached in surroundings(grid, cell).filter(|&other| !is_reached[other]) {
                let code = grid.code(unreached);
                let asked = asked_by_tile
                    .entry((roles.of(code) != Role::Other).then_some(code))
                    .or_default();
                *asked += 1;
                is_wanted |= *asked <= ASKED_FOR_A_TILE;
            }
            if is_wanted {
                cell_quotas[cell] -= 1;
                sample.push(state);
            } else {
                cell_quotas[cell] = 0;
            }
        }
        sample
    }
}

/// A cell and its eight neighbours, as far as they are on the grid.
fn surroundings(grid: &Grid, cell: usize) -> impl Iterator<Item = usize> {
    let (row, col) = (cell / grid.cols, cell % grid.cols);
    let rows = row.saturating_sub(1)..grid.rows.min(row + 2);
    let cols = col.saturating_sub(1)..grid.cols.min(col + 2);
    rows.flat_map(move |row| cols.clone().map(move |col| row * grid.cols + col))
}
