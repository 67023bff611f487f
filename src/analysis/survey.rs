//! The graph of a case, seen as cells and states again.

use hashbrown::HashMap;

use super::graph::StateGraph;
use super::{Role, Roles, Unknown};
use crate::model;
use crate::outcome::{Fault, Region, Route, State, Step};
use crate::reference::Interpreter;

/// Up to so many states are all asked what blocks them.
const MOST_ASKED: usize = 12_000;
/// With more, those beside a cell that is not reached are asked: so many for each tile there, and on each cell.
const ASKED_FOR_A_TILE: usize = 1_000;
const ASKED_ON_A_CELL: u8 = 8;

pub(super) struct Survey<'a> {
    model: model::Graph<'a>,
    pub(super) graph: StateGraph,
    /// Why the graph is not whole.
    pub(super) cut: Option<Unknown>,
    /// In the order in which they were found.
    pub(super) modes: Vec<Mode>,
    pub(super) region: Region,
}

/// The states that have the same values of the variables.
pub(super) struct Mode {
    pub(super) first: u32,
    pub(super) states: usize,
}

impl<'a> Survey<'a> {
    pub(super) fn new(model: model::Graph<'a>, graph: StateGraph, cut: Option<Unknown>) -> Self {
        let mut survey = Self { model, graph, cut, modes: Vec::new(), region: Region::default() };
        let (mut places, mut is_reached) = (HashMap::new(), vec![false; survey.model.grid().area()]);
        for state in survey.graph.visited() {
            is_reached[survey.cell(state)] = true;
            let place = *places.entry(survey.graph.node(state).mode).or_insert_with(|| {
                survey.modes.push(Mode { first: state, states: 0 });
                survey.modes.len() - 1
            });
            survey.modes[place].states += 1;
        }
        survey.region.is_reached = is_reached;
        survey
    }

    pub(super) fn state(&self, state: u32) -> State {
        self.model.state(self.graph.node(state))
    }

    pub(super) fn cell(&self, state: u32) -> usize {
        self.graph.node(state).cell as usize
    }

    /// The cheapest actions that lead through some states, from the start or on from a step.
    pub(super) fn route(
        &self,
        interpreter: &mut Interpreter,
        from: Option<Step>,
        states: &[u32],
    ) -> Result<Route, Box<Fault>> {
        let mut steps: Vec<Step> = from.into_iter().collect();
        for &state in states {
            let attempts = match steps.last() {
                Some(last) => interpreter.attempts(&last.state, last.cost)?,
                None => interpreter.starts()?,
            };
            let state = self.state(state);
            let ways = attempts.into_iter().filter(|attempt| attempt.blocked.is_none() && attempt.state == state);
            steps.push(
                ways.min_by_key(|attempt| attempt.cost).expect("the model moves as the interpreter does").into_step(),
            );
        }
        Ok(Route { steps })
    }

    /// The states that are worth asking what blocks them, and whether any are left out.
    pub(super) fn frontier(&self, is_reached: &[bool], roles: &Roles) -> (Vec<u32>, bool) {
        if self.graph.len() <= MOST_ASKED {
            return (self.graph.visited().collect(), self.cut.is_some());
        }
        let grid = self.model.grid();
        let mut quotas = vec![ASKED_ON_A_CELL; grid.area()];
        let mut asked: HashMap<Option<i64>, usize> = HashMap::new();
        let mut states = Vec::new();
        // The first states have gathered nothing and the last have spent all, so each end is asked in turn.
        let ends = self.graph.visited().zip(self.graph.visited().rev()).take_while(|(early, late)| early <= late);
        for state in ends.flat_map(<[u32; 2]>::from) {
            let cell = self.cell(state);
            if quotas[cell] == 0 {
                continue;
            }
            let (row, col) = (cell / grid.cols, cell % grid.cols);
            let cols = col.saturating_sub(1)..grid.cols.min(col + 2);
            let around = (row.saturating_sub(1)..grid.rows.min(row + 2))
                .flat_map(|row| cols.clone().map(move |col| row * grid.cols + col));
            let mut is_wanted = false;
            for code in around.filter(|&other| !is_reached[other]).map(|other| grid.code(other)) {
                let count = asked.entry((roles.of(code) != Role::Other).then_some(code)).or_default();
                *count += 1;
                is_wanted |= *count <= ASKED_FOR_A_TILE;
            }
            quotas[cell] = if is_wanted { quotas[cell] - 1 } else { 0 };
            states.extend(is_wanted.then_some(state));
        }
        (states, true)
    }
}
