//! The states of one case, numbered as they are met, so that many searches find each only once.
//!
//! Wherever a function here gives `None`, a rule has failed, and `fault` says which.

use std::ops::Range;

use hashbrown::HashMap;

use crate::analysis::heading;
use crate::input::Case;
use crate::model::{Edge, Graph, Node};
use crate::outcome::Fault;
use crate::rules::{Offset, Value};

/// Loops that burn more fuel than this on one state count as work of their own.
const USUAL_FUEL: u64 = 2000;
const FUEL_FOR_A_STEP: u64 = 4;

/// What opening a case counts as: a base, and one for so many cells.
const OPENING_WORK: u64 = 20;
const CELLS_FOR_A_STEP: u64 = 4;
/// What expanding a state counts as, besides its moves.
const EXPANDING_WORK: u64 = 2;

/// The table of states is too large if it has room for so many times its states and a few more.
const MOST_ROOM_FACTOR: usize = 16;
const SPARE_STATES: usize = 256;

/// The heading of a move that follows no point of the compass.
const NO_HEADING: u8 = Offset::COMPASS.len() as u8;

#[derive(Clone, Copy, Debug)]
pub(super) struct CachedMove {
    pub(super) to: u32,
    pub(super) action: u16,
    /// The place in `Offset::COMPASS` of the way that it goes, or `NO_HEADING`.
    pub(super) heading: u8,
    /// What it adds to the cost.
    pub(super) price: i64,
    pub(super) odds: f32,
}

#[derive(Clone, Debug)]
pub(super) struct CachedState {
    node: Node,
    /// The number of the variables' values among those met in this case.
    pub(super) mode: u32,
    pub(super) is_goal: bool,
    /// The cost for which its moves were found, and where they stand.
    moves: Option<(i64, Range<u32>)>,
}

impl CachedState {
    pub(super) fn cell(&self) -> u32 {
        self.node.cell
    }
}

#[derive(Default)]
pub(super) struct StateCache {
    /// Whether moves have to be found again when a state is reached at another cost.
    reads_cost: bool,
    /// The open case, and the generation of the model's numbers.
    subject: Option<(Case, u64)>,
    numbers: HashMap<Node, u32>,
    mode_numbers: HashMap<u32, u32>,
    edges: Vec<Edge>,
    pub(super) states: Vec<CachedState>,
    pub(super) modes: Vec<Vec<Value>>,
    pub(super) moves: Vec<CachedMove>,
    /// Where the moves into the starts stand in `moves`.
    pub(super) starts: Range<usize>,
    /// The cells, states and moves handled so far, over all cases.
    pub(super) work: u64,
    /// The last rule that failed.
    pub(super) fault: Option<Box<Fault>>,
}

impl StateCache {
    pub(super) fn new(reads_cost: bool) -> Self {
        Self {
            reads_cost,
            ..Self::default()
        }
    }

    pub(super) fn state(&self, number: u32) -> &CachedState {
        &self.states[number as usize]
    }

    /// The values of the variables in a state.
    pub(super) fn values(&self, state: u32) -> &[Value] {
        &self.modes[self.state(state).mode as usize]
    }

    pub(super) fn forget(&mut self) {
        self.subject = None;
    }

    /// Whether what has been found belongs to this case.
    pub(super) fn is_about(&self, graph: &Graph, case: &Case) -> bool {
        self.subject
            .as_ref()
            .is_some_and(|(known, generation)| known == case && *generation == graph.generation())
    }

    /// Turns to a case, unless it is open already.
    pub(super) fn open(&mut self, graph: &mut Graph, case: &Case) -> Option<()> {
        self.work += OPENING_WORK + case.grid.area() as u64 / CELLS_FOR_A_STEP;
        if !self.is_about(graph, case) {
            self.clear();
            self.starts = self.find_moves(graph, None, 0)?;
            self.subject = Some((case.clone(), graph.generation()));
        }
        Some(())
    }

    fn clear(&mut self) {
        self.subject = None;
        // Clearing a table takes time for its whole capacity, so one that is far too large goes.
        if self.numbers.capacity() > MOST_ROOM_FACTOR * (self.numbers.len() + SPARE_STATES) {
            self.numbers = HashMap::new();
        }
        self.numbers.clear();
        self.mode_numbers.clear();
        self.states.clear();
        self.modes.clear();
        self.moves.clear();
    }

    /// Where the moves from a state stand in `moves`.
    pub(super) fn expand(
        &mut self,
        graph: &mut Graph,
        state: u32,
        cost: i64,
    ) -> Option<Range<usize>> {
        let range = match self.state(state).moves.clone() {
            Some((found_at, range)) if found_at == cost || !self.reads_cost => {
                range.start as usize..range.end as usize
            }
            _ => self.find_moves(graph, Some(state), cost)?,
        };
        self.states[state as usize].moves = Some((cost, range.start as u32..range.end as u32));
        self.work += EXPANDING_WORK + range.len() as u64;
        Some(range)
    }

    /// Runs the rules from a state, or for the starts.
    fn find_moves(
        &mut self,
        graph: &mut Graph,
        from: Option<u32>,
        cost: i64,
    ) -> Option<Range<usize>> {
        let first = self.moves.len();
        let mut edges = std::mem::take(&mut self.edges);
        let found = match from {
            None => graph.starts(&mut edges),
            Some(state) => graph.successors(self.state(state).node, cost, &mut edges),
        };
        self.work += graph.take_burnt().saturating_sub(USUAL_FUEL) / FUEL_FOR_A_STEP;
        self.unless_faulty(found)?;
        for edge in edges.drain(..) {
            let to = self.number(graph, edge.to)?;
            self.moves.push(CachedMove {
                to,
                action: edge.action.unwrap_or(0) as u16,
                heading: from.map_or(NO_HEADING, |from| self.heading(graph, from, to)),
                price: edge.cost - cost,
                odds: edge.odds as f32,
            });
        }
        self.edges = edges;
        Some(first..self.moves.len())
    }

    fn number(&mut self, graph: &mut Graph, node: Node) -> Option<u32> {
        if let Some(&number) = self.numbers.get(&node) {
            return Some(number);
        }
        let mode = *self.mode_numbers.entry(node.mode).or_insert_with(|| {
            self.modes.push(graph.values(node.mode));
            self.modes.len() as u32 - 1
        });
        let is_goal = self.unless_faulty(graph.is_goal(node))?;
        let number = self.states.len() as u32;
        self.states.push(CachedState {
            node,
            mode,
            is_goal,
            moves: None,
        });
        self.numbers.insert(node, number);
        Some(number)
    }

    fn unless_faulty<T>(&mut self, result: Result<T, Box<Fault>>) -> Option<T> {
        result.map_err(|fault| self.fault = Some(fault)).ok()
    }

    fn heading(&self, graph: &Graph, from: u32, to: u32) -> u8 {
        let cols = graph.grid().cols as u32;
        let before = self.state(from).cell();
        let after = self.state(to).cell();
        let down = (after / cols).cmp(&(before / cols)) as i32;
        let right = (after % cols).cmp(&(before % cols)) as i32;
        // Round an edge that wraps, the cells do not tell which way the agent went. Its face does.
        let faced = heading(self.values(to)).filter(|_| graph.problem().edges_wrap);
        let way = faced.unwrap_or(Offset::new(down, right));
        Offset::COMPASS
            .iter()
            .position(|&offset| offset == way)
            .map_or(NO_HEADING, |place| place as u8)
    }
}
