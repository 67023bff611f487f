//! Every state that can be reached, with its least cost and its successors.
//!
//! Reaching the goal ends a run, so a state at the goal has no successors.

use std::collections::VecDeque;
use std::iter::successors;

use hashbrown::{HashMap, HashSet};

use crate::model::Node;

pub(super) const NONE: u32 = u32::MAX;
/// How far rounding may take the odds of all picks together from 1.
pub(super) const ODDS_TOLERANCE: f64 = 1e-10;

pub(super) struct Vertex {
    pub(super) node: Node,
    pub(super) cost: i64,
    pub(super) parent: u32,
    /// Its successors in `targets`; `first` is `NONE` until it has been visited.
    pub(super) first: u32,
    pub(super) count: u32,
    pub(super) is_goal: bool,
}

/// A state is its number, in the order of discovery.
pub(super) struct StateGraph {
    pub(super) vertices: Vec<Vertex>,
    pub(super) targets: Vec<u32>,
    /// For each of `targets`, where every choice is chance's.
    pub(super) odds: Option<Vec<f64>>,
    /// With their odds.
    pub(super) starts: Vec<(u32, f64)>,
    /// Whether chance can make a pick that is blocked, and is then drawn again.
    pub(super) redraws: bool,
}

impl StateGraph {
    pub(super) fn new(has_odds: bool) -> Self {
        Self {
            vertices: Vec::new(),
            targets: Vec::new(),
            odds: has_odds.then(Vec::new),
            starts: Vec::new(),
            redraws: false,
        }
    }

    /// A vector's spare room is never touched, so it does not count.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.vertices[..])
            + size_of_val(&self.targets[..])
            + self.odds.as_deref().map_or(0, size_of_val)
    }

    pub(super) fn len(&self) -> usize {
        self.vertices.len()
    }

    /// The states whose least cost is settled.
    pub(super) fn visited(&self) -> impl DoubleEndedIterator<Item = u32> {
        (0..self.len() as u32)
            .zip(&self.vertices)
            .filter(|(_, vertex)| vertex.first != NONE)
            .map(|(state, _)| state)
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
        let first = self.vertices[state as usize].first as usize;
        let odds = self.odds.iter().flat_map(move |odds| &odds[first..]);
        self.successors(state).iter().copied().zip(odds.copied())
    }

    /// A cheapest way from a start.
    pub(super) fn path_to(&self, state: u32) -> Vec<u32> {
        let parent = |&state: &u32| {
            Some(self.vertices[state as usize].parent).filter(|&parent| parent != NONE)
        };
        let mut path: Vec<u32> = successors(Some(state), parent).collect();
        path.reverse();
        path
    }

    /// A state, and all that can be reached from it. `None` if they are more than so many.
    pub(super) fn onwards_from(&self, first: u32, most: usize) -> Option<Vec<u32>> {
        let mut states = vec![first];
        let mut seen: HashSet<u32> = HashSet::from([first]);
        let mut place = 0;
        while let Some(&state) = states.get(place) {
            let successors = self.successors(state).iter();
            states.extend(successors.filter(|&&next| seen.insert(next)));
            if states.len() > most {
                return None;
            }
            place += 1;
        }
        Some(states)
    }

    /// A way with the fewest actions from a state back to itself, by breadth-first search.
    /// The state stands only at its end.
    pub(super) fn lap_from(&self, first: u32) -> Option<Vec<u32>> {
        let mut parents = HashMap::new();
        let mut queue = VecDeque::from([first]);
        while !parents.contains_key(&first) {
            let state = queue.pop_front()?;
            for &next in self.successors(state) {
                if parents.try_insert(next, state).is_ok() {
                    queue.push_back(next);
                }
            }
        }
        let parent = |state: &u32| Some(parents[state]).filter(|&parent| parent != first);
        let mut lap: Vec<u32> = successors(Some(first), parent).collect();
        lap.reverse();
        Some(lap)
    }
}
