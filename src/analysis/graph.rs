//! Every state that can be reached, with its least cost and its successors. Reaching the goal ends a run.

use std::collections::{BTreeMap, VecDeque};
use std::mem::size_of;

use hashbrown::HashMap;

use crate::model::{self, Edge, Node};
use crate::outcome::{Limit, Meter, Stop};

const NONE: u32 = u32::MAX;
/// States are found through pages of so many neighbouring cells in one mode, which suits few modes and many alike.
const PAGE: usize = 32;
/// The meter is asked after so many edges.
const EDGES_BETWEEN_CHECKS: usize = 4096;
/// So many edges count as a state visited, which is what a state on an open grid has.
const EDGES_PER_STATE: usize = 4;

struct Vertex {
    node: Node,
    cost: i64,
    parent: u32,
    /// Its successors in `targets`; `NONE` until it has been visited.
    first: u32,
    count: u32,
    is_goal: bool,
}

/// A state is its number, in the order of discovery.
#[derive(Default)]
pub(super) struct Graph {
    vertices: Vec<Vertex>,
    targets: Vec<u32>,
    /// For each of `targets`, where every choice is chance's.
    odds: Option<Vec<f64>>,
    pub(super) starts: Vec<(u32, f64)>,
    /// Whether chance can make a pick that is blocked, and is then drawn again.
    pub(super) redraws: bool,
    pages: HashMap<(u32, u32), usize>,
    numbers: Vec<u32>,
    model_bytes: usize,
}

impl Graph {
    /// Dijkstra's search. If it stops early, the graph holds the states that were visited until then.
    pub(super) fn explore(
        &mut self,
        model: &mut model::Graph,
        keeps_odds: bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.odds = keeps_odds.then(Vec::new);
        let (mut edges, mut queue) = (Vec::new(), BTreeMap::new());
        model.starts(&mut edges)?;
        self.starts = edges.iter().map(|edge| (self.reach(edge, NONE, &mut queue), edge.odds)).collect();
        let mut work = 0;
        while let Some((cost, states)) = queue.pop_first() {
            for state in states {
                let Vertex { node, first: NONE, .. } = self.vertices[state as usize] else { continue };
                let is_goal = model.is_goal(node)?;
                edges.clear();
                if !is_goal {
                    model.successors(node, cost, &mut edges)?;
                }
                work += edges.len().max(EDGES_PER_STATE);
                if work >= EDGES_BETWEEN_CHECKS || self.targets.is_empty() {
                    meter.advance((std::mem::take(&mut work) / EDGES_PER_STATE) as u64, cost)?;
                    self.model_bytes = model.bytes();
                    self.make_room(edges.len(), meter)?;
                }
                let vertex = &mut self.vertices[state as usize];
                (vertex.first, vertex.count, vertex.is_goal) = (self.targets.len() as u32, edges.len() as u32, is_goal);
                for edge in &edges {
                    let target = self.reach(edge, state, &mut queue);
                    self.targets.push(target);
                }
                if let Some(odds) = &mut self.odds {
                    odds.extend(edges.iter().map(|edge| edge.odds));
                    let total: f64 = edges.iter().map(|edge| edge.odds).sum();
                    self.redraws |= !is_goal && total < 1.0 - 1e-10;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn reach(&mut self, edge: &Edge, parent: u32, queue: &mut BTreeMap<i64, Vec<u32>>) -> u32 {
        let page = *self.pages.entry((edge.to.mode, edge.to.cell / PAGE as u32)).or_insert_with(|| {
            self.numbers.extend([NONE; PAGE]);
            self.numbers.len() - PAGE
        });
        let number = &mut self.numbers[page + edge.to.cell as usize % PAGE];
        let vertex = Vertex { node: edge.to, cost: edge.cost, parent, first: NONE, count: 0, is_goal: false };
        if *number == NONE {
            *number = self.vertices.len() as u32;
            self.vertices.push(vertex);
        } else if edge.cost < self.vertices[*number as usize].cost {
            self.vertices[*number as usize] = vertex;
        } else {
            return *number;
        }
        queue.entry(edge.cost).or_default().push(*number);
        *number
    }

    /// Declares what is held, and what the edges until the next check can add.
    fn make_room(&self, edges: usize, meter: &mut Meter) -> Result<(), Stop> {
        let coming = edges + EDGES_BETWEEN_CHECKS;
        if self.targets.len() + coming >= NONE as usize {
            return Err(meter.gave_up(Limit::States(NONE.into())).into());
        }
        Ok(meter.hold(self.bytes() + coming * size_of::<Vertex>())?)
    }

    /// A vector's spare room is not touched, so it does not count. The queue has about an entry for each state at most.
    pub(super) fn bytes(&self) -> usize {
        self.vertices.len() * (size_of::<Vertex>() + size_of::<u32>())
            + (self.targets.len() + self.numbers.len()) * size_of::<u32>()
            + self.odds.as_ref().map_or(0, Vec::len) * size_of::<f64>()
            + self.pages.allocation_size()
            + self.model_bytes
    }

    pub(super) fn len(&self) -> usize {
        self.vertices.len()
    }

    /// The states whose least cost is settled.
    pub(super) fn visited(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.vertices).filter(|(_, vertex)| vertex.first != NONE).map(|(state, _)| state)
    }

    pub(super) fn node(&self, state: u32) -> Node {
        self.vertices[state as usize].node
    }

    pub(super) fn cost(&self, state: u32) -> i64 {
        self.vertices[state as usize].cost
    }

    pub(super) fn is_goal(&self, state: u32) -> bool {
        self.vertices[state as usize].is_goal
    }

    pub(super) fn has_odds(&self) -> bool {
        self.odds.is_some()
    }

    pub(super) fn successors(&self, state: u32) -> &[u32] {
        let Vertex { first, count, .. } = self.vertices[state as usize];
        &self.targets[first as usize..][..count as usize]
    }

    /// The successors with their odds.
    pub(super) fn outcomes(&self, state: u32) -> impl Iterator<Item = (u32, f64)> {
        let odds = self.odds.iter().flat_map(move |odds| &odds[self.vertices[state as usize].first as usize..]);
        self.successors(state).iter().copied().zip(odds.copied())
    }

    /// A cheapest way from a start.
    pub(super) fn path_to(&self, state: u32) -> Vec<u32> {
        let parent = |&state: &u32| Some(self.vertices[state as usize].parent).filter(|&parent| parent != NONE);
        let mut path: Vec<u32> = std::iter::successors(Some(state), parent).collect();
        path.reverse();
        path
    }

    /// A way with the fewest actions from a state back to itself, without the state at its beginning.
    pub(super) fn lap_from(&self, first: u32) -> Option<Vec<u32>> {
        let (mut parents, mut queue) = (HashMap::new(), VecDeque::from([first]));
        while !parents.contains_key(&first) {
            let state = queue.pop_front()?;
            queue.extend(self.successors(state).iter().filter(|&&next| parents.try_insert(next, state).is_ok()));
        }
        let mut lap: Vec<u32> =
            std::iter::successors(Some(first), |state| Some(parents[state]).filter(|&parent| parent != first))
                .collect();
        lap.reverse();
        Some(lap)
    }
}
