//! The search from the starts alone, a level at a time, for what cannot be followed backwards.
//!
//! - With no goal, each level's cells go into the region.
//! - With a deadline, the cells that a level has come to too late are taken out of it.
//! - At an *escape*, such as a teleporter, the rules are run as code. Each state that they give
//!   waits until the level of its cost, and joins it. One in a mode that the automaton does not have
//!   is run as code in turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::front::Front;
use super::geometry::{BlockGrid, Patch};
use super::planes::Planes;
use crate::model::{Automaton, Edge, Formula, Graph, Node, TermId};
use crate::outcome::{Meter, Outcome, Region};
use crate::search::decline::DeclineReason;
use crate::search::specialist::{Refusal, outcome_of};
use crate::search::task::{GROWING_TABLE_FACTOR, HIGHEST_START_COST};

// Code may give `FREE_EDGES`, and one more for each `STATES_PER_EDGE` states. Beyond that the
// general engine, whose queues are made for it, is quicker.
const FREE_EDGES: u64 = 1 << 12;
const STATES_PER_EDGE: u64 = 16;

/// What is looked for in the states of one mode.
#[derive(Default)]
pub(super) struct ModeWatch {
    pub(super) goal_planes: Vec<usize>,
    pub(super) escape_planes: Vec<usize>,
    /// The latest cost at which the agent may leave for a cell.
    pub(super) latest: Option<(TermId, Formula)>,
}

pub(super) struct OneWaySearch<'a, 'b> {
    pub(super) graph: &'a mut Graph<'b>,
    pub(super) automaton: &'a Automaton,
    pub(super) geometry: BlockGrid,
    pub(super) planes: &'a Planes,
    pub(super) watches: &'a [ModeWatch],
    /// It is 1 if there are escapes, so that every cost has its level.
    pub(super) step_cost: i64,
    pub(super) is_forced: bool,
    /// What is held beside the lists.
    pub(super) bytes: usize,
}

/// The states that code has given.
#[derive(Default)]
struct CodeStates {
    waiting: BinaryHeap<Reverse<(i64, Node)>>,
    /// Those in modes that the automaton does not have.
    settled: HashSet<Node>,
    edges: Vec<Edge>,
    edge_count: u64,
}

impl OneWaySearch<'_, '_> {
    pub(super) fn run(
        &mut self,
        mut front: Front,
        mut cost: i64,
        meter: &mut Meter,
    ) -> Result<Outcome, Refusal> {
        let has_goal = self.graph.problem().goal.is_some();
        let mut region = (!has_goal).then(|| Region::empty(self.graph.grid().area()));
        let mut code = CodeStates::default();
        loop {
            if self.complete_level(&mut front, &mut code, cost, &mut region, meter)? {
                meter.count(front.take_states());
                return Ok(outcome_of(Some(cost)));
            }
            meter.advance(front.take_states(), cost)?;
            meter.hold(self.bytes + front.bytes() + code.bytes())?;

            front.advance(self.planes, 1);
            self.drop_latecomers(&mut front, cost);
            cost = match (front.newest(), code.waiting.peek()) {
                ([_, ..], _) => cost + self.step_cost,
                ([], Some(&Reverse((next_cost, _)))) => next_cost,
                ([], None) => return Ok(region.map_or(Outcome::NoRoute, Outcome::Explored)),
            };
        }
    }

    /// Adds to the newest level what code leads to at its cost, and tells whether it has a goal.
    fn complete_level(
        &mut self,
        front: &mut Front,
        code: &mut CodeStates,
        cost: i64,
        region: &mut Option<Region>,
        meter: &mut Meter,
    ) -> Result<bool, Refusal> {
        let mut watched = 0;
        loop {
            while let Some(&patch) = front.newest().get(watched) {
                watched += 1;
                if let Some(region) = region {
                    self.cells_of(patch)
                        .for_each(|cell| region.visit(cell, cost));
                }
                let watch = &self.watches[patch.mode as usize];
                if self.part_within(patch, &watch.goal_planes).cells != 0 {
                    return Ok(true);
                }
                let escaping = self.part_within(patch, &watch.escape_planes);
                let mode = self.automaton.mode(patch.mode as usize);
                for cell in self.cells_of(escaping).map(|cell| cell as u32) {
                    if self.run_code(Node { cell, mode }, cost, code, meter)? {
                        return Ok(true);
                    }
                }
            }
            let Some(node) = code.take_one_at(cost) else {
                return Ok(false);
            };
            if let Some(mode) = self.automaton.index(node.mode) {
                front.add_to_newest(self.geometry.patch(node.cell as usize, mode));
            } else if code.settled.insert(node) {
                if let Some(region) = region {
                    region.visit(node.cell as usize, cost);
                }
                if self.run_code(node, cost, code, meter)? {
                    return Ok(true);
                }
            }
        }
    }

    #[inline]
    fn part_within(&self, mut patch: Patch, planes: &[usize]) -> Patch {
        let words = planes
            .iter()
            .map(|&plane| self.planes.word(patch.block as usize, plane));
        patch.cells &= words.fold(0, |all, word| all | word);
        patch
    }

    /// Numbered in reading order.
    #[inline]
    fn cells_of(&self, patch: Patch) -> impl Iterator<Item = usize> + use<> {
        let cols = self.graph.grid().cols;
        let cells = self.geometry.cells(patch);
        cells.map(move |(_, cell)| (cell.row as usize - 1) * cols + cell.col as usize - 1)
    }

    /// Tells whether the state is a goal. If it is not, its successors wait.
    fn run_code(
        &mut self,
        node: Node,
        cost: i64,
        code: &mut CodeStates,
        meter: &mut Meter,
    ) -> Result<bool, Refusal> {
        if self.graph.is_goal(node)? {
            return Ok(true);
        }
        code.edges.clear();
        self.graph.successors(node, cost, &mut code.edges)?;
        code.edge_count += 1 + code.edges.len() as u64;
        let is_too_much = code.edge_count > FREE_EDGES + meter.states / STATES_PER_EDGE;
        DeclineReason::Untraceable.when(is_too_much && !self.is_forced)?;
        let is_too_dear = |edge: &Edge| edge.cost > HIGHEST_START_COST;
        DeclineReason::CostTooLargeToTrace.when(code.edges.iter().any(is_too_dear))?;
        let arrivals = code.edges.iter().map(|edge| Reverse((edge.cost, edge.to)));
        code.waiting.extend(arrivals);
        meter.advance(1, cost)?;
        meter.hold(self.bytes + self.graph.bytes() + code.bytes())?;
        Ok(false)
    }

    /// Takes out of the newest level the cells that miss their deadline. They stay marked as
    /// reached, since any later level would miss it too.
    fn drop_latecomers(&mut self, front: &mut Front, departure: i64) {
        for patch in front.newest_mut() {
            let Some((latest, formula)) = &self.watches[patch.mode as usize].latest else {
                continue;
            };
            for (bit, cell) in self.geometry.cells(*patch) {
                let is_late = departure > self.graph.value_of(*latest, formula, cell);
                patch.cells ^= u64::from(is_late) << bit;
            }
        }
    }
}

impl CodeStates {
    fn take_one_at(&mut self, cost: i64) -> Option<Node> {
        let &Reverse((_, node)) = self.waiting.peek().filter(|next| next.0.0 == cost)?;
        self.waiting.pop();
        Some(node)
    }

    fn bytes(&self) -> usize {
        let waiting = size_of::<(i64, Node)>() * self.waiting.capacity();
        GROWING_TABLE_FACTOR * (waiting + self.settled.allocation_size())
    }
}
