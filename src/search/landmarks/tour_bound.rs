//! A lower bound on the steps that are left, from spanning trees.
//!
//! With every door open, a route through the keys still needed is a spanning tree of them, with a
//! leg to the first and one from the last. So the least tree and the two least legs bound it.
//!
//! A least tree alone is weak, since it may branch where a route has to come back out of a dead
//! end. Held and Karp's remedy is a *toll* on each key, which is added to every leg that ends
//! there. A route has exactly two legs at each key, so once twice the tolls are taken off again, it
//! is as long as before. The bound therefore holds for any tolls at all. Good ones make branching
//! dear, and are found by *subgradient ascent*.

use hashbrown::HashMap;

use super::locks::Locks;
use super::network::{FAR, Network, TourWaypoint};

/// Lengths are held in these parts of a step, so that tolls can be fine.
const SCALE: i64 = 64;
const NO_WAY: i64 = FAR * SCALE;

// The schedule of the ascent. It decides how tight the bound is, and never whether it holds.
const ASCENT_ROUNDS: usize = 300;
/// The first stride is the length to the furthest key, divided by this.
const FIRST_STRIDE_DIVISOR: i64 = 8;
/// How much of the stride is left after each round.
const STRIDE_PERCENT_KEPT: i64 = 97;

pub(super) struct TourBound {
    /// Between every two landmarks, in the shorter direction.
    lengths: Vec<Vec<i64>>,
    to_goal: Vec<i64>,
    keys: Vec<SoleKey>,
    /// No tolls, and those that suit the start. Either may give the better bound later.
    tolls: [Vec<i64>; 2],
    /// For each set held, the part of each bound that does not depend on where the agent is.
    trees: HashMap<u64, [i64; 2]>,
}

/// A landmark that alone gives some members that the goal needs.
struct SoleKey {
    landmark: usize,
    members: u64,
}

/// The shortest leg from a key outside the tree to one inside it.
struct TreeLink {
    length: i64,
    inside: usize,
    outside: usize,
}

impl TourBound {
    pub(super) fn new(locks: &Locks, network: &Network) -> Self {
        let count = network.spots.len();
        let lengths = all_lengths(network);
        let with_every_key = |landmark| TourWaypoint {
            landmark,
            held: u64::MAX,
        };
        let goals: Vec<usize> = (0..count)
            .filter(|&landmark| network.is_goal(locks, with_every_key(landmark)))
            .collect();
        let to_goal = lengths
            .iter()
            .map(|row| goals.iter().map(|&goal| row[goal]).min().unwrap_or(NO_WAY))
            .collect();
        let keys = sole_keys(locks, network);
        let tolls = [vec![0; count], vec![0; count]];
        let mut bound = Self {
            lengths,
            to_goal,
            keys,
            tolls,
            trees: HashMap::new(),
        };
        bound.tolls[1] = bound.best_tolls(network.start);
        bound
    }

    /// `None` if the goal cannot be reached.
    pub(super) fn at(&mut self, TourWaypoint { landmark, held }: TourWaypoint) -> Option<i64> {
        let trees = self.trees.get(&held).copied().unwrap_or_else(|| {
            let trees = self
                .tolls
                .each_ref()
                .map(|tolls| self.tree(held, tolls, |_| {}));
            self.trees.insert(held, trees);
            trees
        });
        let tours = self.tolls.iter().zip(trees).filter_map(|(tolls, tree)| {
            let (leg, _) = self.least_leg(&self.lengths[landmark], held, tolls)?;
            Some(leg + tree)
        });
        let longest = tours.fold(self.to_goal[landmark], i64::max);
        let steps = (longest + SCALE - 1) / SCALE;
        (steps < FAR).then_some(steps)
    }

    pub(super) fn bytes(&self) -> usize {
        self.trees.allocation_size()
    }

    /// The tolls that give the highest bound at a waypoint, of all that the ascent tries.
    ///
    /// Each round raises the toll of a key with more than two legs, and lowers that of a key with
    /// only one.
    fn best_tolls(&self, TourWaypoint { landmark, held }: TourWaypoint) -> Vec<i64> {
        let needed: Vec<usize> = self.needed(held).collect();
        let from_here = &self.lengths[landmark];
        let mut tolls = vec![0; self.lengths.len()];
        let mut best_tolls = tolls.clone();
        let mut best_total = 0;
        let furthest = needed.iter().map(|&key| from_here[key]).max().unwrap_or(0);
        let mut stride = furthest / FIRST_STRIDE_DIVISOR;
        for _ in 0..ASCENT_ROUNDS {
            // Such a stride means that a key is out of reach, and the tolls could overflow.
            if stride >= FAR / FIRST_STRIDE_DIVISOR {
                break;
            }
            let Some((leg, first)) = self.least_leg(from_here, held, &tolls) else {
                break;
            };
            let mut degrees = vec![0; tolls.len()];
            degrees[first] += 1;
            let total = leg + self.tree(held, &tolls, |key| degrees[key] += 1);
            if total > best_total {
                best_total = total;
                best_tolls.clone_from(&tolls);
            }
            for &key in &needed {
                tolls[key] += stride * (degrees[key] - 2);
            }
            stride = stride * STRIDE_PERCENT_KEPT / 100 + 1;
        }
        best_tolls
    }

    /// The keys that are still to be visited.
    fn needed(&self, held: u64) -> impl Iterator<Item = usize> {
        self.keys
            .iter()
            .filter(move |key| key.members & !held != 0)
            .map(|key| key.landmark)
    }

    /// Of the legs with these lengths to the needed keys, the least with its toll, and its key.
    fn least_leg(&self, lengths: &[i64], held: u64, tolls: &[i64]) -> Option<(i64, usize)> {
        self.needed(held)
            .map(|key| (lengths[key] + tolls[key], key))
            .min()
    }

    /// The last leg and the least tree of the needed keys, by Prim's algorithm, less twice their
    /// tolls. It reports a key once for each leg that ends there.
    fn tree(&self, held: u64, tolls: &[i64], mut report: impl FnMut(usize)) -> i64 {
        let Some((last_leg, last)) = self.least_leg(&self.to_goal, held, tolls) else {
            return 0;
        };
        report(last);
        let mut total = last_leg - 2 * self.needed(held).map(|key| tolls[key]).sum::<i64>();
        let mut links: Vec<TreeLink> = self
            .needed(held)
            .filter(|&key| key != last)
            .map(|outside| TreeLink {
                length: i64::MAX,
                inside: last,
                outside,
            })
            .collect();
        let mut newest = last;
        loop {
            for link in &mut links {
                let length =
                    self.lengths[newest][link.outside] + tolls[newest] + tolls[link.outside];
                (link.length, link.inside) = (length, newest).min((link.length, link.inside));
            }
            let Some(nearest) = (0..links.len()).min_by_key(|&index| links[index].length) else {
                return total;
            };
            let link = links.swap_remove(nearest);
            total += link.length;
            newest = link.outside;
            report(link.inside);
            report(link.outside);
        }
    }
}

/// The length between every two landmarks, by Floyd and Warshall's algorithm, with every door open
/// and every leg taken as going both ways.
fn all_lengths(network: &Network) -> Vec<Vec<i64>> {
    let count = network.spots.len();
    let mut lengths = vec![vec![NO_WAY; count]; count];
    for (from, legs) in network.legs.iter().enumerate() {
        lengths[from][from] = 0;
        for &(to, steps) in legs {
            lengths[from][to] = lengths[from][to].min(steps * SCALE);
            lengths[to][from] = lengths[from][to];
        }
    }
    for via in 0..count {
        let from_via = lengths[via].clone();
        for (row, to_via) in lengths.iter_mut().zip(&from_via) {
            for (length, onwards) in row.iter_mut().zip(&from_via) {
                *length = (to_via + onwards).min(*length);
            }
        }
    }
    lengths
}

/// The keys that a route must visit. A member that two landmarks give is left out,
/// since a route need not visit both.
fn sole_keys(locks: &Locks, network: &Network) -> Vec<SoleKey> {
    let gives: Vec<u64> = network
        .classes
        .iter()
        .map(|&class| locks.gives[usize::from(class)])
        .collect();
    let mut given = 0;
    let mut given_twice = 0;
    for members in &gives {
        given_twice |= given & members;
        given |= members;
    }
    let wanted = locks.goal_needs & !given_twice;
    let keys = gives.iter().enumerate().map(|(landmark, members)| SoleKey {
        landmark,
        members: members & wanted,
    });
    keys.filter(|key| key.members != 0).collect()
}
