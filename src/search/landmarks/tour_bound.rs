//! A bound from below on the steps that are left: with every door open, a route through the keys still needed is a
//! spanning tree of them, with a leg to the first and one from the last.
//!
//! A least tree alone is weak, since a route must come back out of each dead end. Held and Karp's remedy is a toll on
//! each key: a route pays it exactly twice, so tolls change no route's rank, but they steer the tree towards a route.

use hashbrown::HashMap;

use super::locks::Locks;
use super::network::Network;
use super::{FAR, Visit};

/// Lengths are held in these parts of a step, so that tolls can be fine.
const SCALE: i64 = 64;
const ROUNDS: usize = 300;

pub(super) struct TourBound {
    /// Between every two landmarks, in the shorter direction.
    lengths: Vec<Vec<i64>>,
    to_goal: Vec<i64>,
    /// The landmarks that alone give a member that the goal needs, each with those members.
    keys: Vec<(usize, u64)>,
    /// With no tolls, and with those that suit the start. Either may be the better one later.
    tolls: [Vec<i64>; 2],
    /// For each set held, the part of each bound that does not depend on where the agent is.
    trees: HashMap<u64, [i64; 2]>,
}

impl TourBound {
    pub(super) fn new(locks: &Locks, network: &Network) -> Self {
        let landmarks = 0..network.spots.len();
        let mut lengths = vec![vec![FAR * SCALE; landmarks.end]; landmarks.end];
        for (from, legs) in network.legs.iter().enumerate() {
            for &(to, steps) in legs.iter().chain(&[(from, 0)]) {
                lengths[from][to] = lengths[from][to].min(steps * SCALE);
                lengths[to][from] = lengths[from][to];
            }
        }
        for via in landmarks.clone() {
            let onwards = lengths[via].clone();
            for (row, there) in lengths.iter_mut().zip(&onwards) {
                row.iter_mut().zip(&onwards).for_each(|(length, further)| *length = (there + further).min(*length));
            }
        }
        let goals: Vec<usize> =
            landmarks.clone().filter(|&landmark| network.is_goal(locks, (landmark, u64::MAX))).collect();
        let to_goal =
            lengths.iter().map(|row| goals.iter().map(|&goal| row[goal]).min().unwrap_or(FAR * SCALE)).collect();
        let gives = |landmark: usize| locks.gives[usize::from(network.classes[landmark])];
        let alone = |landmark| {
            landmarks
                .clone()
                .filter(|&other| other != landmark)
                .fold(gives(landmark), |left, other| left & !gives(other))
        };
        let keys = landmarks.clone().map(|landmark| (landmark, alone(landmark) & locks.goal_needs)).collect();
        let tolls = [vec![0; landmarks.end], vec![0; landmarks.end]];
        let mut bound = Self { lengths, to_goal, keys, tolls, trees: HashMap::new() };
        bound.keys.retain(|&(_, members)| members != 0);
        bound.tolls[1] = bound.best_tolls((network.start, locks.start_set));
        bound
    }

    /// Raises the toll of a key that the tree meets more than twice, and lowers that of one that it meets once.
    fn best_tolls(&self, (origin, held): Visit) -> Vec<i64> {
        let needed: Vec<usize> = self.needed(held).collect();
        let mut tolls = vec![0; self.lengths.len()];
        let mut best = (0, tolls.clone());
        let mut stride = needed.iter().map(|&key| self.lengths[origin][key]).max().unwrap_or(0) / 8;
        for _ in 0..ROUNDS {
            let mut degrees = vec![0; tolls.len()];
            let Some((leg, first)) = self.first_leg(origin, held, &tolls).filter(|_| stride < FAR / 8) else { break };
            degrees[first] += 1;
            let total = leg + self.tree(held, &tolls, |key| degrees[key] += 1);
            if total > best.0 {
                best = (total, tolls.clone());
            }
            needed.iter().for_each(|&key| tolls[key] += stride * (degrees[key] - 2));
            stride = stride * 97 / 100 + 1;
        }
        best.1
    }

    fn needed(&self, held: u64) -> impl Iterator<Item = usize> {
        self.keys.iter().filter(move |(_, members)| members & !held != 0).map(|(landmark, _)| *landmark)
    }

    fn first_leg(&self, origin: usize, held: u64, tolls: &[i64]) -> Option<(i64, usize)> {
        self.needed(held).map(|key| (self.lengths[origin][key] + tolls[key], key)).min()
    }

    /// Prim's least tree of the keys needed and the last leg, less the tolls. It reports each end of each leg.
    fn tree(&self, held: u64, tolls: &[i64], mut report: impl FnMut(usize)) -> i64 {
        let Some((last_leg, last)) = self.needed(held).map(|key| (self.to_goal[key] + tolls[key], key)).min() else {
            return 0;
        };
        report(last);
        let mut total = last_leg - 2 * self.needed(held).map(|key| tolls[key]).sum::<i64>();
        // For each key outside the tree: its shortest leg to it, and the key at the other end.
        let mut outside: Vec<(i64, usize, usize)> =
            self.needed(held).filter(|&key| key != last).map(|key| (i64::MAX, last, key)).collect();
        let mut newest = last;
        loop {
            for (length, end, key) in &mut outside {
                (*length, *end) =
                    (self.lengths[newest][*key] + tolls[newest] + tolls[*key], newest).min((*length, *end));
            }
            let Some(nearest) = (0..outside.len()).min_by_key(|&index| outside[index].0) else { return total };
            let (length, end, key) = outside.swap_remove(nearest);
            (total, newest) = (total + length, key);
            [end, key].into_iter().for_each(&mut report);
        }
    }

    /// `None` if the goal cannot be reached.
    pub(super) fn at(&mut self, (landmark, held): Visit) -> Option<i64> {
        let trees = self.trees.get(&held).copied().unwrap_or_else(|| {
            let trees = self.tolls.each_ref().map(|tolls| self.tree(held, tolls, |_| {}));
            self.trees.insert(held, trees);
            trees
        });
        let tours = self
            .tolls
            .iter()
            .zip(trees)
            .filter_map(|(tolls, tree)| Some(self.first_leg(landmark, held, tolls)?.0 + tree));
        let longest = tours.fold(self.to_goal[landmark], i64::max);
        Some((longest + SCALE - 1) / SCALE).filter(|&steps| steps < FAR)
    }

    pub(super) fn bytes(&self) -> usize {
        self.trees.allocation_size()
    }
}
