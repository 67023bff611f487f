//! What can be reached, for rules with sets that only help. A state is dropped once its cell has been reached with all
//! of its members and more, and the fullest sets go first, so that 26 keys take some 26 floods and not 2^26.

use hashbrown::HashSet;

use super::general::Expander;
use super::task::{Refusal, Task};
use crate::model::{Board, Graph, Packing, Tables, growth};
use crate::outcome::{Meter, Outcome, Region};

const PACKING: Packing = Packing::WIDE;
const NO_MODE: u32 = u32::MAX;
const STATES_PER_CHECK: u64 = 1 << 12;

pub(super) fn search(task: &mut Task, meter: &mut Meter) -> Result<Outcome, Refusal> {
    let (problem, grid) = (task.graph.problem(), task.graph.grid());
    let helps = |&variable: &usize| growth::only_helps(problem, variable) && growth::goal_lasts(problem, variable);
    let sets = (0..problem.variables.len()).filter(helps).filter_map(|variable| task.graph.set(variable));
    let helping: Vec<usize> = sets.flat_map(|(words, _)| words).collect();
    if helping.is_empty() {
        return Err("no set only grows and only helps".into());
    }
    if problem.has_deadline() {
        return Err("an action has a deadline".into());
    }
    let bytes = task.lay_board(meter)? + 5 * Board::spots_for(grid);
    meter.hold(bytes)?;
    let board = &*task.board;
    let mut frontier =
        Frontier { helping, fullest: vec![NO_MODE; board.classes.len()], others: HashSet::new(), stacks: Vec::new() };
    task.starts.iter().for_each(|start| frontier.offer(&task.graph, PACKING.pack(board, start.to)));
    let mut tables = Tables::default();
    tables.prepare(&task.graph, board, PACKING);
    let mut expander = Expander { graph: &mut task.graph, board, tables: &mut tables, packing: PACKING };

    let (mut successors, mut unchecked) = (Vec::new(), 0);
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
            return Ok(Outcome::Reached { cost: None, route: None });
        }
        successors.drain(..).for_each(|successor| frontier.offer(expander.graph, successor));
        if unchecked == STATES_PER_CHECK || expander.graph.has_toiled() {
            meter.advance(std::mem::take(&mut unchecked), 0)?;
            meter.hold(bytes + frontier.bytes() + expander.graph.bytes() + expander.tables.bytes())?;
        }
    }
    meter.count(unchecked);
    if problem.goal.is_some() {
        return Ok(Outcome::NoRoute);
    }
    let is_reached = (0..grid.area()).map(|cell| frontier.fullest[board.spot(cell)] != NO_MODE).collect();
    Ok(Outcome::Explored(Region { is_reached, farthest: 0 }))
}

struct Frontier {
    /// The words of a mode that hold such sets.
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
        pairs.all(|(word, (ours, theirs))| ours == theirs || theirs & !ours == 0 && self.helping.contains(&word))
    }

    fn offer(&mut self, graph: &Graph, state: u64) {
        let (mode, known) = (PACKING.mode(state), self.fullest[PACKING.spot(state)]);
        if known != NO_MODE && self.covers(graph, known, mode) {
            return;
        }
        if known == NO_MODE || self.covers(graph, mode, known) {
            self.fullest[PACKING.spot(state)] = mode;
        } else if !self.others.insert(state) {
            return;
        }
        let members = self.helping.iter().map(|&word| graph.words(mode)[word].count_ones() as usize).sum();
        if self.stacks.len() <= members {
            self.stacks.resize(members + 1, Vec::new());
        }
        self.stacks[members].push(state);
    }

    fn next(&mut self, graph: &Graph) -> Option<u64> {
        loop {
            let Some(state) = self.stacks.last_mut()?.pop() else {
                self.stacks.pop();
                continue;
            };
            let (mode, known) = (PACKING.mode(state), self.fullest[PACKING.spot(state)]);
            if known == mode || !self.covers(graph, known, mode) {
                return Some(state);
            }
        }
    }

    fn bytes(&self) -> usize {
        3 * self.others.allocation_size() + 8 * self.stacks.iter().map(Vec::capacity).sum::<usize>()
    }
}
