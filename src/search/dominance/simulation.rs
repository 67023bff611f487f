//! Which modes make which others needless.

use super::steps::Step;
use crate::model::ClassSet;

/// For each mode, the modes that it covers: it is a goal wherever they are, and can answer each of their steps with one
/// to the same cell, into a mode that covers theirs.
///
/// It begins by assuming that of every pair, and drops pairs until the rest bear each other out.
pub(super) fn covers(steps: &[Vec<Step>], goals: &[ClassSet]) -> Vec<u64> {
    let modes = 0..steps.len();
    let as_good_a_goal =
        |mode: usize| modes.clone().filter(|&other| goals[other] & !goals[mode] == 0).map(|other| 1 << other).sum();
    let mut covers: Vec<u64> = modes.clone().map(as_good_a_goal).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (mode, other) in modes.clone().flat_map(|mode| modes.clone().map(move |other| (mode, other))) {
            let is_answered = |theirs: &Step| {
                let answers = steps[mode].iter().filter(|ours| {
                    ours.distance == theirs.distance && covers[ours.mode as usize] >> theirs.mode & 1 != 0
                });
                theirs.classes & !answers.fold(0, |all, ours| all | ours.classes) == 0
            };
            if covers[mode] >> other & 1 != 0 && !steps[other].iter().all(is_answered) {
                covers[mode] &= !(1 << other);
                has_changed = true;
            }
        }
    }
    covers
}
