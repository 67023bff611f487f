//! A* for rules whose mode changes only on a few cells, such as keys.
//!
//! # The idea
//!
//! A breadth-first search of a key maze walks the whole grid once for each set of keys. *A\** takes
//! states in the order of their steps so far plus a lower bound on the steps that are left. With a
//! good bound it visits only a thin band of states around the best route.
//!
//! The bound is the exact answer to an easier problem, a *relaxation*, in which every door is open.
//! Call a cell on which the mode can change an *event*. In the easier problem, walking does not
//! depend on the mode, so one flood from each event, and one from the goal, give all the distances.
//! What remains is a small graph of events and modes, which Bellman and Ford's algorithm solves.
//!
//! With its doors open, a maze seems to need no keys at all. So for each mode a short search goes
//! backwards from the goal, with the doors as they really are in that mode. If it comes to no start
//! and no event, no route can end in that mode, and the bound has to go by way of another event.
//!
//! # Why it is exact
//!
//! A real route is a chain of legs, from event to event and then to the goal. Each leg is also a
//! walk with the doors open, so it is at least as long as its flood says. The last leg begins at a
//! start or an event, so its mode is not one that was ruled out. The bound is the least sum over
//! all such chains, and so it never overestimates.
//!
//! It is also *consistent*: it falls by at most one in a step, since a flood's distance does, and
//! since a step that changes the mode ends a leg. So a state has its fewest steps when it first
//! leaves the queue, and a bit for each state is all that has to be stored.
//!
//! # An example
//!
//! ```text
//! a.S.AG      the door A needs the key a
//! ```
//!
//! The only event is `a`. Without the key, the search back from `G` stops at the door, so the bound
//! at `S` is not the 3 steps to `G`, but 2 to `a` and 5 from there: 7. A step west keeps the total
//! at 7, and a step east raises it to 9. A* expands the eight states of the best route and no more.
//!
//! # What it accepts
//!
//! The least cost of a goal, for an automaton whose actions all cost the same, where the edges do
//! not wrap and all starts cost the same. Each action moves at most three cells and reads only the
//! cell that it lands on. The goal reads only the agent's cell. There are fewer than 40 events, and
//! unless the engine is forced, fewer than half as many as there are modes.
//!
//! The two `keys` workloads of `benches/speed` run this engine.

mod bound;
mod moves;

use super::buckets::Buckets;
use super::decline::DeclineReason;
use super::specialist::{AutomatonCache, Refusal, Specialist, check_room, outcome_of};
use super::task::{BoardState, Task};
use crate::model::Board;
use crate::outcome::{GaveUp, Meter, Outcome};
use bound::EventBound;
use moves::LandingMoves;

/// Each event takes a flood, and the bound of a state looks at all of them. The workloads have only
/// six events, so they do not measure this.
const EVENT_LIMIT: usize = 40;
/// A flood costs about as much as searching two or three modes in full, so it takes this many modes
/// to pay for an event. The workloads, with 64 modes, lie well within it.
const MODES_PER_EVENT: usize = 2;
/// How many states go by between looks at the budget.
const STATES_PER_CHECK: u64 = 1 << 12;

/// A queued state is its spot, and below that its mode in this many bits. No automaton needs more.
const MODE_BITS: u32 = 8;
/// For the board, the goal's flood and the searches back from the goal, rounded up.
const FIXED_BYTES_PER_SPOT: usize = 6;

#[derive(Default)]
pub(super) struct Guided;

impl Specialist for Guided {
    fn screen(&self, task: &Task) -> Result<(), DeclineReason> {
        task.check_no_route_is_wanted()?;
        task.check_has_goal()?;
        task.check_is_large()
    }

    fn search(
        &mut self,
        task: &mut Task,
        cache: &mut AutomatonCache,
        meter: &mut Meter,
    ) -> Result<Outcome, Refusal> {
        let automaton = cache.automaton(task)?;
        task.check_edges_do_not_wrap()?;
        let start_cost = task.start_cost()?;
        let step_cost = automaton.step_cost()?;
        let moves = LandingMoves::of(automaton)?;
        DeclineReason::ModeChangesAnywhere.when(moves.open_classes & !moves.event_classes == 0)?;
        let modes = automaton.mode_count();
        let spots = Board::spots_for(task.graph.grid());
        check_room(spots, meter)?;

        task.lay_board(meter)?;
        let board = &*task.board;
        let event_limit = if task.is_forced {
            EVENT_LIMIT
        } else {
            EVENT_LIMIT.min(modes / MODES_PER_EVENT)
        };
        let events: Vec<usize> = board
            .spots_of(moves.event_classes)
            .take(event_limit)
            .collect();
        DeclineReason::ModeChangesOnManyCells.when(events.len() == event_limit)?;
        let bytes_per_spot = size_of::<u16>() * events.len() + FIXED_BYTES_PER_SPOT;
        let bytes = spots * bytes_per_spot + modes * spots / 8;
        check_room(bytes, meter)?;

        meter.hold(bytes)?;
        let starts: Vec<BoardState> = task.starts_on_board(automaton).collect();
        let bound =
            EventBound::work_out(&moves, board, &events, &starts, task.wishes.threads, meter)?;
        let search = GuidedSearch {
            moves: &moves,
            board,
            bound: &bound,
            start_cost,
            step_cost,
            bytes,
        };
        Ok(outcome_of(search.least_cost(&starts, meter)?))
    }
}

/// What A* reads. It counts in steps, and turns them into a cost only to report one.
struct GuidedSearch<'a> {
    moves: &'a LandingMoves,
    board: &'a Board,
    bound: &'a EventBound,
    start_cost: i64,
    step_cost: i64,
    /// What is held beside the queue.
    bytes: usize,
}

impl GuidedSearch<'_> {
    fn least_cost(&self, starts: &[BoardState], meter: &mut Meter) -> Result<Option<i64>, GaveUp> {
        let Self {
            moves,
            board,
            bound,
            ..
        } = *self;
        let spots = board.classes.len();
        let mut settled = vec![0_u64; (moves.of_mode.len() * spots).div_ceil(64)];
        let mut queue = Buckets::default();
        queue.clear();
        for start in starts {
            self.push(&mut queue, start.spot, start.mode, 0);
        }
        let mut unchecked = 0;
        // Among equals the newest is the furthest on, so a tight bound leads straight to the goal.
        while let Some((state, total)) = queue.pop_newest() {
            let spot = (state >> MODE_BITS) as usize;
            let mode = (state & ((1 << MODE_BITS) - 1)) as usize;
            let (word, mask) = word_and_mask(mode * spots + spot);
            if settled[word] & mask != 0 {
                continue;
            }
            settled[word] |= mask;
            unchecked += 1;
            if moves.goal_classes[mode] >> board.classes[spot] & 1 != 0 {
                meter.count(unchecked);
                return Ok(Some(self.cost_of(total)));
            }
            let taken = total - bound.at(spot, mode).unwrap_or_default();
            for step in &moves.of_mode[mode] {
                let landing = spot.wrapping_add_signed(board.distance(step.offset));
                if let Some(next) = step.leads_to[usize::from(board.classes[landing])] {
                    let next = usize::from(next);
                    let (word, mask) = word_and_mask(next * spots + landing);
                    if settled[word] & mask == 0 {
                        self.push(&mut queue, landing, next, taken + 1);
                    }
                }
            }
            if unchecked == STATES_PER_CHECK {
                meter.advance(std::mem::take(&mut unchecked), self.cost_of(total))?;
                meter.hold(self.bytes + queue.bytes())?;
            }
        }
        meter.count(unchecked);
        Ok(None)
    }

    /// Queues a state that was reached in so many steps, unless it cannot lead to the goal.
    fn push(&self, queue: &mut Buckets, spot: usize, mode: usize, taken: i64) {
        if let Some(left) = self.bound.at(spot, mode) {
            queue.push((spot << MODE_BITS | mode) as u64, taken + left);
        }
    }

    fn cost_of(&self, steps: i64) -> i64 {
        self.start_cost + steps * self.step_cost
    }
}

/// Where a bit lies in an array of words.
fn word_and_mask(bit: usize) -> (usize, u64) {
    (bit / 64, 1 << (bit % 64))
}
