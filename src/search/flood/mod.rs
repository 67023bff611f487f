//! Whether the goal can be reached at all. Order does not matter then, so all the modes of a cell move together in
//! one word. The flood runs from the start and from the goal, and ends when they meet or either runs dry.

mod lanes;

use std::collections::VecDeque;

use super::task::{Refusal, Task, check_room};
use crate::model::{Automaton, Board};
use crate::outcome::{Meter, Outcome};
pub(super) use lanes::Lanes;

const FORWARDS: usize = 0;
const BACKWARDS: usize = 1;
const STATES_PER_CHECK: u64 = 1 << 16;

#[derive(Default)]
pub(super) struct Flood {
    /// For each spot and each side, the modes reached and those of them that have yet to move on.
    spots: Vec<[[u64; 2]; 2]>,
    queues: [VecDeque<u32>; 2],
}

impl Flood {
    pub(super) fn search(
        &mut self,
        task: &mut Task,
        automaton: &Automaton,
        lanes: &Lanes,
        meter: &mut Meter,
    ) -> Result<Outcome, Refusal> {
        let spots = Board::spots_for(task.graph.grid());
        check_room(45 * spots, meter)?;
        let bytes = task.lay_board(meter)? + 40 * spots;
        meter.hold(bytes)?;
        self.clear(spots);
        let board = &*task.board;
        for (cell, mode) in task.starts_in(automaton) {
            self.reach(FORWARDS, board.spot(cell), 1 << mode);
        }
        let mut have_met = false;
        for spot in board.spots_of(lanes.goal_classes) {
            have_met |= self.reach(BACKWARDS, spot, lanes.goal_modes[usize::from(board.classes[spot])]);
        }

        let (mut work, mut checked) = ([0_u64; 2], 0);
        while !have_met {
            let side = usize::from(work[BACKWARDS] < work[FORWARDS]);
            let Some(spot) = self.queues[side].pop_front() else { break };
            let modes = std::mem::take(&mut self.spots[spot as usize][side][1]);
            work[side] += u64::from(modes.count_ones());
            lanes.spread(side, board, spot as usize, modes, |spot, modes| have_met |= self.reach(side, spot, modes));
            if work[0] + work[1] - checked >= STATES_PER_CHECK {
                meter.advance(work[0] + work[1] - checked, 0)?;
                checked = work[0] + work[1];
            }
        }
        meter.count(work[0] + work[1] - checked);
        Ok(if have_met { Outcome::Reached { cost: None, route: None } } else { Outcome::NoRoute })
    }

    fn clear(&mut self, spots: usize) {
        self.queues.iter_mut().for_each(VecDeque::clear);
        // Fresh memory is zero already, and costs nothing until it is touched.
        if spots.max(self.spots.len()) > 1 << 15 {
            self.spots = Vec::new();
            self.spots = vec![[[0; 2]; 2]; spots];
        } else {
            self.spots.clear();
            self.spots.resize(spots, [[0; 2]; 2]);
        }
    }

    /// Tells whether the other side has reached any of these states.
    #[inline(always)]
    fn reach(&mut self, side: usize, spot: usize, modes: u64) -> bool {
        let words = &mut self.spots[spot];
        let [reached, waiting] = &mut words[side];
        let fresh = modes & !*reached;
        if fresh != 0 && *waiting == 0 {
            self.queues[side].push_back(spot as u32);
        }
        *reached |= fresh;
        *waiting |= fresh;
        modes & words[1 - side][0] != 0
    }
}
