//! A bound from below on the steps that are left. It never falls by more than one in a step, as A* needs.

use super::distances::Distances;
use super::steps::Steps;
use crate::model::{Board, ClassSet};
use crate::outcome::{GaveUp, Meter};
use crate::search::threads;

pub(super) struct Bound {
    /// One flood for each event, and then one for the goal.
    floods: Vec<Distances>,
    /// For each mode, where it can head next: a flood, and the bound from that flood's target onwards.
    onwards: Vec<Vec<(usize, i64)>>,
}

impl Bound {
    pub(super) fn work_out(
        steps: &Steps,
        board: &Board,
        events: &[usize],
        starts: &[(usize, usize)],
        threads: usize,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let start_classes = starts.iter().fold(0, |all: ClassSet, &(spot, _)| all | 1 << board.classes[spot]);
        let goal_classes = steps.goal_classes.iter().fold(0, |all, classes| all | classes);
        let open = steps.open_classes | start_classes;
        let goals: Vec<u32> = board.spots_of(goal_classes & open).map(|spot| spot as u32).collect();
        let moves: Vec<isize> = steps.offsets.iter().map(|&offset| board.distance(offset)).collect();

        let can_finish = can_finish(steps, board, &goals, steps.event_classes | start_classes);
        let targets = events.iter().map(|&event| vec![event as u32]).chain([goals]);
        let mut jobs: Vec<(Vec<u32>, Distances)> = targets.map(|targets| (targets, Distances::default())).collect();
        for jobs in jobs.chunks_mut(4 * threads) {
            threads::for_each(threads, jobs, |(targets, flood)| {
                *flood = Distances::flood(board, open, &moves, targets)
            });
            meter.advance(0, 0)?;
        }
        let floods = jobs.into_iter().map(|(_, flood)| flood).collect();
        let onwards = can_finish.into_iter().map(|can| Vec::from_iter(can.then_some((events.len(), 0)))).collect();
        let mut bound = Self { floods, onwards };
        while bound.improve(steps, board, events) {}
        Ok(bound)
    }

    /// One round of Bellman and Ford's method over events and modes. It tells whether anything changed.
    fn improve(&mut self, steps: &Steps, board: &Board, events: &[usize]) -> bool {
        let mut has_changed = false;
        for (mode, of_mode) in steps.of_mode.iter().enumerate().rev() {
            for (event, &spot) in events.iter().enumerate() {
                let next_modes = of_mode.iter().filter_map(|step| step.leads_to[usize::from(board.classes[spot])]);
                let changed = next_modes.map(usize::from).filter(|&next| next != mode);
                let Some(left) = changed.filter_map(|next| self.at(spot, next)).min() else { continue };
                match self.onwards[mode].iter_mut().find(|(flood, _)| *flood == event) {
                    Some((_, known)) if *known <= left => continue,
                    Some((_, known)) => *known = left,
                    None => self.onwards[mode].push((event, left)),
                }
                has_changed = true;
            }
        }
        has_changed
    }

    /// `None` if the goal cannot be reached.
    #[inline(always)]
    pub(super) fn at(&self, spot: usize, mode: usize) -> Option<i64> {
        self.onwards[mode].iter().filter_map(|&(flood, left)| Some(self.floods[flood].at(spot)? + left)).min()
    }
}

/// For each mode, whether a route might end in it.
///
/// It cannot if the cells that lead to the goal in that mode hold no place where a mode begins. That is how the bound
/// learns which keys are needed. The searches share the time of one flood, and one that runs out of it says yes.
fn can_finish(steps: &Steps, board: &Board, goals: &[u32], beginnings: ClassSet) -> Vec<bool> {
    let patience = 64 + board.classes.len() / steps.of_mode.len().max(1) / 2;
    let mut last_mode_seen = vec![0_u16; board.classes.len()];
    let search = |(mode, stamp): (usize, u16)| {
        let goal_classes = steps.goal_classes[mode];
        let is_goal = |spot: &usize| goal_classes >> board.classes[*spot] & 1 != 0;
        let goals = goals.iter().take(if goal_classes == 0 { 0 } else { usize::MAX }).map(|&spot| spot as usize);
        let mut queue: Vec<usize> = goals.filter(is_goal).take(patience + 1).collect();
        let mut next = 0;
        while let Some(&spot) = queue.get(next) {
            let class = board.classes[spot];
            if beginnings >> class & 1 != 0 || queue.len() > patience {
                return true;
            }
            for step in steps.of_mode[mode].iter().filter(|step| step.leads_to[usize::from(class)].is_some()) {
                let before = spot.wrapping_add_signed(-board.distance(step.offset));
                if std::mem::replace(&mut last_mode_seen[before], stamp) != stamp {
                    queue.push(before);
                }
            }
            next += 1;
        }
        false
    };
    (0..steps.of_mode.len()).zip(1..).map(search).collect()
}
