//! The landmarks, and the ways between them that pass no other.

use super::locks::Locks;
use super::{FAR, Visit};
use crate::model::{Board, ClassSet, classes_in};
use crate::outcome::Meter;
use crate::search::task::Refusal;

pub(super) struct Network {
    pub(super) spots: Vec<usize>,
    pub(super) classes: Vec<u8>,
    pub(super) start: usize,
    /// For each landmark, its neighbours and the steps to each. Loops in the grid stay loops here.
    pub(super) legs: Vec<Vec<(usize, i64)>>,
}

impl Network {
    pub(super) fn survey(locks: &Locks, board: &Board, most: usize, meter: &mut Meter) -> Result<Self, Refusal> {
        let special = classes_in(locks.open).filter(|&class| locks.needs[class] | locks.gives[class] != 0);
        let special: ClassSet =
            special.fold(locks.open & locks.goal_classes.unwrap_or(0), |all, class| all | 1 << class);
        let mut spots: Vec<usize> = board.spots_of(special).take(most).chain([locks.start_spot]).collect();
        if spots.len() > most {
            return Err("there are too many keys, doors and exits".into());
        }
        spots.sort_unstable();
        spots.dedup();

        let mut last_seen_from = vec![u8::MAX; board.classes.len()];
        let mut legs = Vec::new();
        for (&origin, stamp) in spots.iter().zip(0..) {
            let (mut level, mut found, mut steps) = (vec![origin], Vec::new(), 0);
            while !level.is_empty() {
                steps += 1;
                for spot in std::mem::take(&mut level) {
                    for next in locks.offsets.iter().map(|&offset| spot.wrapping_add_signed(board.distance(offset))) {
                        let class = board.classes[next];
                        if locks.open >> class & 1 != 0 && std::mem::replace(&mut last_seen_from[next], stamp) != stamp
                        {
                            match special >> class & 1 {
                                0 => level.push(next),
                                _ => found.push((spots.partition_point(|&other| other < next), steps)),
                            }
                        }
                    }
                }
            }
            legs.push(found);
            meter.advance(0, 0)?;
        }
        let (start, classes) =
            (spots.partition_point(|&spot| spot < locks.start_spot), spots.iter().map(|&spot| board.classes[spot]));
        Ok(Self { classes: classes.collect(), spots, start, legs })
    }

    pub(super) fn is_goal(&self, locks: &Locks, (landmark, held): Visit) -> bool {
        locks.goal_needs & !held == 0
            && locks.goal_classes.is_none_or(|classes| classes >> self.classes[landmark] & 1 != 0)
    }

    /// Reports each landmark that gives something new or is a goal, and can be reached without passing another such.
    pub(super) fn next_stops(&self, locks: &Locks, (origin, held): Visit, mut report: impl FnMut(Visit, i64)) {
        let mut passing = [FAR; super::MOST_LANDMARKS];
        let mut stopping = passing;
        let mut waiting = vec![origin];
        passing[origin] = 0;
        while let Some(nearest) = (0..waiting.len()).min_by_key(|&index| passing[waiting[index]]) {
            let landmark = waiting.swap_remove(nearest);
            for &(next, leg) in self.legs[landmark].iter().filter(|(next, _)| locks.lets_in(self.classes[*next], held))
            {
                let steps = passing[landmark] + leg;
                if locks.gives[usize::from(self.classes[next])] & !held != 0 || self.is_goal(locks, (next, held)) {
                    stopping[next] = stopping[next].min(steps);
                } else if steps < passing[next] && std::mem::replace(&mut passing[next], steps) == FAR {
                    waiting.push(next);
                }
            }
        }
        for (landmark, (&class, &steps)) in
            self.classes.iter().zip(&stopping).enumerate().filter(|(_, (_, steps))| **steps < FAR)
        {
            report((landmark, held | locks.gives[usize::from(class)]), steps);
        }
    }
}
