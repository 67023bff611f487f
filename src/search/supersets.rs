//! Reachability with sets that only help, by dropping every state that a fuller one subsumes.
//!
//! # The idea
//!
//! With 26 keys there are 2^26 modes, but a key never does harm. So a state is dropped once its
//! cell has been reached with all of its keys and more, and the states with the most keys are
//! expanded first. The search then takes about one flood fill for each key. Model checkers call
//! this *subsumption*, or an *antichain* algorithm.
//!
//! # Why it is exact
//!
//! One mode *covers* another if it has all the other's members in the helping sets, and is equal in
//! all else. `model::growth` proves from the rules that actions only add to such a set, that they
//! read it only to block when a member is missing, and that a goal still holds with more members.
//! So a covering state can copy any route of the covered one, step by step, and still covers it at
//! the end. Dropping the covered state loses no cell and no goal.
//!
//! The fuller state may have taken longer to get there. That is why this engine knows no costs.
//!
//! # An example
//!
//! ```text
//! aSbAG      the door A needs the key a
//! ```
//!
//! From `S` it queues `b` with {b} and `a` with {a}. It takes the newer one, walks back through
//! `S`, and reaches `b` with {a, b}. That covers `b` with {b}, which is never expanded, and neither
//! is any other state with {b} alone. The state with {a, b} goes on through the door to `G`.
//!
//! # What it accepts
//!
//! A yes or no, or the cells that can be reached, for rules with at least one such set and no
//! `deadline`. It needs no automaton, so the modes may be many and the rules untraceable.
//!
//! The `documents` workload of `benches/speed` runs this engine.

use hashbrown::HashSet;

use super::decline::DeclineReason;
use super::expander::Expander;
use super::specialist::{AutomatonCache, Refusal, Specialist};
use super::task::{GROWING_TABLE_FACTOR, Task};
use crate::model::{Board, Graph, Packing, Tables, growth};
use crate::outcome::{Meter, Outcome, Region};

const PACKING: Packing = Packing::WIDE;
const NO_MODE: u32 = u32::MAX;
/// The fullest mode, and a flag in the region that is returned.
const BYTES_PER_SPOT: usize = size_of::<u32>() + size_of::<bool>();
/// How many states go by between looks at the budget.
const STATES_PER_CHECK: u64 = 1 << 12;

#[derive(Default)]
pub(super) struct Supersets;

impl Specialist for Supersets {
    fn screen(&self, task: &Task) -> Result<(), DeclineReason> {
        task.check_no_route_is_wanted()?;
        task.check_no_cost_is_wanted()?;
        task.check_is_large()
    }

    fn search(
        &mut self,
        task: &mut Task,
        _: &mut AutomatonCache,
        meter: &mut Meter,
    ) -> Result<Outcome, Refusal> {
        let helping = helping_words(&task.graph);
        DeclineReason::NoMonotoneSet.when(helping.is_empty())?;
        DeclineReason::HasDeadline.when(task.graph.problem().has_deadline())?;
        explore(task, helping, meter)
    }
}

/// The words of a mode that hold sets which only grow and only help.
fn helping_words(graph: &Graph) -> Vec<usize> {
    let problem = graph.problem();
    (0..problem.variables.len())
        .filter(|&variable| growth::only_helps(problem, variable))
        .filter(|&variable| growth::goal_lasts(problem, variable))
        .filter_map(|variable| graph.set(variable))
        .flat_map(|(words, _)| words)
        .collect()
}

fn explore(task: &mut Task, helping: Vec<usize>, meter: &mut Meter) -> Result<Outcome, Refusal> {
    let problem = task.graph.problem();
    let grid = task.graph.grid();
    let bytes = task.lay_board(meter)? + BYTES_PER_SPOT * Board::spots_for(grid);
    meter.hold(bytes)?;
    let board = &*task.board;
    let mut frontier = Frontier {
        helping,
        fullest: vec![NO_MODE; board.classes.len()],
        others: HashSet::new(),
        stacks: Vec::new(),
    };
    for start in task.starts {
        frontier.offer(&task.graph, PACKING.pack(board, start.to));
    }
    let mut tables = Tables::default();
    tables.prepare(&task.graph, board, PACKING);
    let mut expander = Expander {
        graph: &mut task.graph,
        board,
        tables: &mut tables,
        packing: PACKING,
    };

    let mut successors = Vec::new();
    let mut unchecked = 0;
    while let Some(state) = frontier.next(expander.graph) {
        let fullest = &frontier.fullest;
        let is_goal = expander.expand(state, 0, &mut |successor, _| {
            if fullest[PACKING.spot(successor)] != PACKING.mode(successor) {
                successors.push(successor);
            }
        })?;
        unchecked += 1;
        if is_goal {
            meter.count(unchecked);
            return Ok(Outcome::Reached {
                cost: None,
                route: None,
            });
        }
        successors
            .drain(..)
            .for_each(|successor| frontier.offer(expander.graph, successor));
        if unchecked == STATES_PER_CHECK || expander.graph.has_toiled() {
            meter.advance(std::mem::take(&mut unchecked), 0)?;
            meter.hold(
                bytes + frontier.bytes() + expander.graph.bytes() + expander.tables.bytes(),
            )?;
        }
    }
    meter.count(unchecked);
    if problem.goal.is_some() {
        return Ok(Outcome::NoRoute);
    }
    let is_reached = (0..grid.area())
        .map(|cell| frontier.fullest[board.spot(cell)] != NO_MODE)
        .collect();
    Ok(Outcome::Explored(Region {
        is_reached,
        farthest: 0,
    }))
}

/// The states that have been reached, and those of them that wait to be expanded.
struct Frontier {
    /// The words of a mode that hold the helping sets.
    helping: Vec<usize>,
    /// For each spot, a mode that it was reached in. It gives way only to one that covers it.
    fullest: Vec<u32>,
    /// The states whose modes neither cover that one nor are covered by it.
    others: HashSet<u64>,
    /// The states to expand, by the number of members that they hold.
    stacks: Vec<Vec<u64>>,
}

impl Frontier {
    fn covers(&self, graph: &Graph, mode: u32, other: u32) -> bool {
        let mut pairs = graph.words(mode).iter().zip(graph.words(other)).enumerate();
        pairs.all(|(word, (ours, theirs))| {
            ours == theirs || theirs & !ours == 0 && self.helping.contains(&word)
        })
    }

    /// Queues a state, unless it has been seen or the fullest mode of its spot covers it.
    fn offer(&mut self, graph: &Graph, state: u64) {
        let mode = PACKING.mode(state);
        let known = self.fullest[PACKING.spot(state)];
        if known != NO_MODE && self.covers(graph, known, mode) {
            return;
        }
        if known == NO_MODE || self.covers(graph, mode, known) {
            self.fullest[PACKING.spot(state)] = mode;
        } else if !self.others.insert(state) {
            return;
        }
        let members = self
            .helping
            .iter()
            .map(|&word| graph.words(mode)[word].count_ones() as usize)
            .sum();
        if self.stacks.len() <= members {
            self.stacks.resize(members + 1, Vec::new());
        }
        self.stacks[members].push(state);
    }

    /// The waiting state with the most members. It skips those that were covered as they waited.
    fn next(&mut self, graph: &Graph) -> Option<u64> {
        loop {
            let Some(state) = self.stacks.last_mut()?.pop() else {
                self.stacks.pop();
                continue;
            };
            let mode = PACKING.mode(state);
            let known = self.fullest[PACKING.spot(state)];
            if known == mode || !self.covers(graph, known, mode) {
                return Some(state);
            }
        }
    }

    fn bytes(&self) -> usize {
        let stacked: usize = self.stacks.iter().map(Vec::capacity).sum();
        GROWING_TABLE_FACTOR * self.others.allocation_size() + size_of::<u64>() * stacked
    }
}
