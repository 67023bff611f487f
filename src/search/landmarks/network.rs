//! The landmarks, and the ways between them that pass no other.

use super::locks::Locks;
use crate::model::{Board, ClassSet, classes_in};
use crate::outcome::Meter;
use crate::search::decline::DeclineReason;
use crate::search::specialist::Refusal;

/// A flood's stamp is a byte, and the bound takes time cubic in this to prepare.
pub(super) const MOST_LANDMARKS: usize = 128;
/// Further than any route, and small enough to add up.
pub(super) const FAR: i64 = 1 << 40;

/// A landmark, and the members held there.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct TourWaypoint {
    pub(super) landmark: usize,
    pub(super) held: u64,
}

pub(super) struct Network {
    /// The spot of each landmark, in ascending order.
    pub(super) spots: Vec<usize>,
    /// The class of each landmark.
    pub(super) classes: Vec<u8>,
    pub(super) start: TourWaypoint,
    /// For each landmark, its neighbours and the steps to each. Loops in the grid stay loops here.
    pub(super) legs: Vec<Vec<(usize, i64)>>,
}

impl Network {
    /// Declines if there are more landmarks than `most`.
    pub(super) fn survey(
        locks: &Locks,
        board: &Board,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Self, Refusal> {
        let special = landmark_classes(locks);
        let mut spots: Vec<usize> = board
            .spots_of(special)
            .take(most)
            .chain([locks.start_spot])
            .collect();
        DeclineReason::TooManyLandmarks.when(spots.len() > most)?;
        spots.sort_unstable();
        spots.dedup();

        let mut flood = LegFlood {
            locks,
            board,
            special,
            spots: &spots,
            stamps: vec![u8::MAX; board.classes.len()],
        };
        let mut legs = Vec::new();
        for landmark in 0..spots.len() {
            legs.push(flood.legs_from(landmark));
            meter.advance(0, 0)?;
        }
        let start = TourWaypoint {
            landmark: landmark_at(&spots, locks.start_spot),
            held: locks.start_set,
        };
        let classes = spots.iter().map(|&spot| board.classes[spot]).collect();
        Ok(Self {
            spots,
            classes,
            start,
            legs,
        })
    }

    pub(super) fn is_goal(
        &self,
        locks: &Locks,
        TourWaypoint { landmark, held }: TourWaypoint,
    ) -> bool {
        locks.goal_needs & !held == 0
            && locks
                .goal_classes
                .is_none_or(|classes| classes >> self.classes[landmark] & 1 != 0)
    }

    /// Reports each *stop* that can be reached without passing another, and the steps to it.
    ///
    /// A stop is a landmark that gives something new, or is a goal. This is Dijkstra's algorithm
    /// through the landmarks that are open and are no stops.
    pub(super) fn next_stops(
        &self,
        locks: &Locks,
        origin: TourWaypoint,
        mut report: impl FnMut(TourWaypoint, i64),
    ) {
        let held = origin.held;
        // The fewest steps to each landmark that is passed, and to each stop.
        let mut passing = [FAR; MOST_LANDMARKS];
        let mut stopping = [FAR; MOST_LANDMARKS];
        let mut waiting = vec![origin.landmark];
        passing[origin.landmark] = 0;
        while let Some(nearest) = (0..waiting.len()).min_by_key(|&index| passing[waiting[index]]) {
            let landmark = waiting.swap_remove(nearest);
            for &(next, leg) in &self.legs[landmark] {
                let class = self.classes[next];
                if !locks.lets_in(class, held) {
                    continue;
                }
                let steps = passing[landmark] + leg;
                let there = TourWaypoint {
                    landmark: next,
                    held,
                };
                if locks.gives_more(class, held) || self.is_goal(locks, there) {
                    stopping[next] = stopping[next].min(steps);
                } else if steps < passing[next] {
                    if passing[next] == FAR {
                        waiting.push(next);
                    }
                    passing[next] = steps;
                }
            }
        }
        for (landmark, (&class, &steps)) in self.classes.iter().zip(&stopping).enumerate() {
            if steps < FAR {
                let held = held | locks.gives[usize::from(class)];
                report(TourWaypoint { landmark, held }, steps);
            }
        }
    }
}

/// The classes of the keys, the doors and the exits.
fn landmark_classes(locks: &Locks) -> ClassSet {
    let exits = locks.open & locks.goal_classes.unwrap_or(0);
    classes_in(locks.open)
        .filter(|&class| locks.needs[class] | locks.gives[class] != 0)
        .fold(exits, |all, class| all | 1 << class)
}

fn landmark_at(spots: &[usize], spot: usize) -> usize {
    spots.partition_point(|&other| other < spot)
}

/// What the floods from all the landmarks share.
struct LegFlood<'a> {
    locks: &'a Locks,
    board: &'a Board,
    /// The classes at which a flood stops.
    special: ClassSet,
    spots: &'a [usize],
    /// For each spot, the last landmark whose flood came there.
    stamps: Vec<u8>,
}

impl LegFlood<'_> {
    /// The landmarks that a breadth-first search from one meets, and the steps to each.
    fn legs_from(&mut self, landmark: usize) -> Vec<(usize, i64)> {
        let Self {
            locks,
            board,
            special,
            spots,
            ..
        } = *self;
        let stamps = &mut self.stamps[..];
        let stamp = landmark as u8;
        let mut level = vec![spots[landmark]];
        let mut legs = Vec::new();
        let mut steps = 0;
        while !level.is_empty() {
            steps += 1;
            for spot in std::mem::take(&mut level) {
                for next in locks.neighbours(board, spot) {
                    let class = board.classes[next];
                    if locks.open >> class & 1 != 0
                        && std::mem::replace(&mut stamps[next], stamp) != stamp
                    {
                        match special >> class & 1 {
                            0 => level.push(next),
                            _ => legs.push((landmark_at(spots, next), steps)),
                        }
                    }
                }
            }
        }
        legs
    }
}
