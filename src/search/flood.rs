//! Whether the goal can be reached at all, by a bit-parallel flood fill from the goal.
//!
//! # The idea
//!
//! For a yes or no, the order in which states are visited does not matter. So each cell has a word
//! with a bit for each mode, and all the modes that are new on a cell move on together. This is the
//! *worklist algorithm* over bit vectors that compilers use for data flow.
//!
//! It follows the transitions backwards, from every goal state. A goal that is fenced in is then
//! found out at once. And a goal is usually one in many modes, so the words start out full, where a
//! start would give them a single bit.
//!
//! # Why it is exact
//!
//! The flood holds only states that lead to a goal. When its queue runs empty, it holds all of them.
//! So there is a route exactly if it comes to a start.
//!
//! # An example
//!
//! In a row of four cells, each step east adds 1 or 2 to a counter that starts at 0. The goal is
//! the last cell with the counter at 5.
//!
//! ```text
//! cell          1            2          3       4
//! modes     {0, 1, 2}    {1, 2, 3}    {3, 4}   {5}
//! ```
//!
//! The flood spreads cell 4, then cell 3, whose two modes move in one turn, and then cell 2. The
//! first cell gets the mode 0, so the answer is yes.
//!
//! # What it accepts
//!
//! A yes or no, for an automaton of up to 64 modes. Each action moves at most three cells, and
//! reads only the cell that it leaves or only the one that it lands on. The goal reads only the
//! agent's cell. The edges may wrap.
//!
//! The `halt` workloads of `benches/speed` run this engine.

use std::collections::VecDeque;

use super::decline::DeclineReason;
use super::specialist::{AutomatonCache, Refusal, Specialist, check_moves_are_short, check_room};
use super::task::{BoardState, Task};
use crate::model::{Automaton, Board, ClassSet, classes_in};
use crate::outcome::{Meter, Outcome};
use crate::rules::{Offset, Turn};

/// A mode is a bit of a word.
const MOST_MODES: usize = 64;
/// Each visit to a cell tries every group.
const MOST_GROUPS: usize = 32;
/// With fewer states than this in all cases so far, tracing the automaton does not pay.
///
/// Earlier cases count because this engine prepares nothing for each case. The workload that bears
/// on it is `halt, 1,000 programs of 20 by 20`.
const FEW_STATES_SO_FAR: u64 = 1 << 12;
/// Up to this many spots, the last case's array is cleared and used again. The `halt` workloads lie
/// on both sides of it.
const MOST_REUSED_SPOTS: usize = 1 << 15;
/// How many states go by between looks at the budget.
const STATES_PER_CHECK: u64 = 1 << 16;

/// A spot's words, and a place in the queue.
const BYTES_PER_SPOT: usize = size_of::<SpotWords>() + size_of::<u32>();
/// What the board takes for a spot if the edges wrap.
const MOST_BOARD_BYTES_PER_SPOT: usize = 5;

// A spot's two words: the modes reached, and those of them that have yet to move on.
const REACHED: usize = 0;
const WAITING: usize = 1;

/// Unlike a struct, an array of zeros is allocated lazily.
type SpotWords = [u64; 2];

#[derive(Default)]
pub(super) struct Flood {
    /// Derived from the cached automaton.
    groups: Option<Result<MoveGroups, DeclineReason>>,
    worklist: Worklist,
}

impl Specialist for Flood {
    fn screen(&self, task: &Task) -> Result<(), DeclineReason> {
        task.check_no_route_is_wanted()?;
        task.check_has_goal()?;
        task.check_no_cost_is_wanted()?;
        DeclineReason::SmallCase
            .when(!task.is_forced && task.possible_states_so_far < FEW_STATES_SO_FAR)
    }

    fn search(
        &mut self,
        task: &mut Task,
        cache: &mut AutomatonCache,
        meter: &mut Meter,
    ) -> Result<Outcome, Refusal> {
        let automaton = cache.automaton(task)?;
        let groups = self.groups.get_or_insert_with(|| MoveGroups::of(automaton));
        let groups = groups.as_ref().map_err(|&reason| reason)?;
        let spots = Board::spots_for(task.graph.grid());
        check_room((MOST_BOARD_BYTES_PER_SPOT + BYTES_PER_SPOT) * spots, meter)?;

        let bytes = task.lay_board(meter)? + BYTES_PER_SPOT * spots;
        meter.hold(bytes)?;
        self.worklist.clear(spots);
        self.worklist.flood(task, automaton, groups, meter)
    }

    fn forget_automaton(&mut self) {
        self.groups = None;
    }
}

/// What the flood has reached. Its memory is kept from case to case.
#[derive(Default)]
struct Worklist {
    spots: Vec<SpotWords>,
    /// The spots that have waiting modes.
    queue: VecDeque<u32>,
}

impl Worklist {
    fn clear(&mut self, spots: usize) {
        self.queue.clear();
        if spots.max(self.spots.len()) > MOST_REUSED_SPOTS {
            // Fresh memory is zero already, and costs nothing until it is touched. The old array is
            // freed first, so that the two are never held together.
            self.spots = Vec::new();
            self.spots = vec![SpotWords::default(); spots];
        } else {
            self.spots.clear();
            self.spots.resize(spots, SpotWords::default());
        }
    }

    fn flood(
        &mut self,
        task: &Task,
        automaton: &Automaton,
        groups: &MoveGroups,
        meter: &mut Meter,
    ) -> Result<Outcome, Refusal> {
        let board = &*task.board;
        let mut starts: Vec<BoardState> = task.starts_on_board(automaton).collect();
        starts.sort_unstable_by_key(|start| start.spot);
        for spot in board.spots_of(groups.goal_classes) {
            self.reach(spot, groups.goal_modes[usize::from(board.classes[spot])]);
        }

        let mut unchecked = 0;
        while let Some(spot) = self.queue.pop_front().map(|spot| spot as usize) {
            let modes = std::mem::take(&mut self.spots[spot][WAITING]);
            if holds_a_start(&starts, spot, modes) {
                meter.count(unchecked);
                return Ok(Outcome::Reached {
                    cost: None,
                    route: None,
                });
            }
            groups.spread(board, spot, modes, |spot, modes| self.reach(spot, modes));
            unchecked += u64::from(modes.count_ones());
            if unchecked >= STATES_PER_CHECK {
                meter.advance(std::mem::take(&mut unchecked), 0)?;
            }
        }
        meter.count(unchecked);
        Ok(Outcome::NoRoute)
    }

    #[inline(always)]
    fn reach(&mut self, spot: usize, modes: u64) {
        let words = &mut self.spots[spot];
        let fresh = modes & !words[REACHED];
        if fresh != 0 && words[WAITING] == 0 {
            self.queue.push_back(spot as u32);
        }
        words[REACHED] |= fresh;
        words[WAITING] |= fresh;
    }
}

/// The starts are sorted by their spots.
#[inline(always)]
fn holds_a_start(starts: &[BoardState], spot: usize, modes: u64) -> bool {
    let later = &starts[starts.partition_point(|start| start.spot < spot)..];
    let mut here = later.iter().take_while(|start| start.spot == spot);
    here.any(|start| modes >> start.mode & 1 != 0)
}

/// The automaton turned round, and arranged so that a whole word of modes can move at once.
struct MoveGroups {
    all: Vec<MoveGroup>,
    /// For each class, the modes that are goals on it.
    goal_modes: Vec<u64>,
    goal_classes: ClassSet,
}

/// All the transitions of one shape.
struct MoveGroup {
    shape: MoveShape,
    /// For each class, the modes that have such a transition.
    open_to: Vec<u64>,
    /// For each class and mode, the modes that it leads to.
    leads_to: Vec<[u64; MOST_MODES]>,
}

/// Where a transition goes, and which of its two ends it reads.
#[derive(Clone, Copy, PartialEq)]
struct MoveShape {
    offset: Offset,
    reads_landing: bool,
}

impl MoveGroups {
    fn of(automaton: &Automaton) -> Result<Self, DeclineReason> {
        DeclineReason::ModesExceedWord.when(automaton.mode_count() > MOST_MODES)?;
        check_moves_are_short(automaton)?;
        let mut groups = Self {
            all: Vec::new(),
            goal_modes: vec![0; automaton.class_count()],
            goal_classes: 0,
        };
        for (mode, classes) in automaton.goal_classes()?.into_iter().enumerate() {
            groups.goal_classes |= classes;
            classes_in(classes).for_each(|class| groups.goal_modes[class] |= 1 << mode);
        }
        for transition in &automaton.transitions {
            let offset = transition.offset;
            let origin = automaton.classes_at(transition, Offset::STAY);
            let landing = automaton.classes_at(transition, offset);
            let reads_origin = origin != automaton.on_grid;
            let reads_landing = offset != Offset::STAY && landing != automaton.on_grid;
            let reads_others = transition
                .guards
                .iter()
                .any(|guard| guard.offset != offset && guard.offset != Offset::STAY);
            DeclineReason::ReadsSeveralCells.when(reads_others || reads_origin && reads_landing)?;

            // Followed backwards, a transition lands where it began.
            let shape = MoveShape {
                offset: offset.turned(Turn::Back),
                reads_landing: !reads_landing,
            };
            let classes = if reads_landing { landing } else { origin };
            groups.add(shape, classes, transition.to, transition.from)?;
        }
        Ok(groups)
    }

    /// Adds a transition between two modes, open where the cell that it reads is of these classes.
    fn add(
        &mut self,
        shape: MoveShape,
        classes: ClassSet,
        from: usize,
        to: usize,
    ) -> Result<(), DeclineReason> {
        let class_count = self.goal_modes.len();
        let groups = &mut self.all;
        let index = groups
            .iter()
            .position(|group| group.shape == shape)
            .unwrap_or(groups.len());
        DeclineReason::TooManyDirections.when(index == MOST_GROUPS)?;
        if index == groups.len() {
            groups.push(MoveGroup {
                shape,
                open_to: vec![0; class_count],
                leads_to: vec![[0; MOST_MODES]; class_count],
            });
        }
        for class in classes_in(classes) {
            groups[index].open_to[class] |= 1 << from;
            groups[index].leads_to[class][from] |= 1 << to;
        }
        Ok(())
    }

    /// Reports each spot that some of the modes at a spot lead to, with the modes there.
    #[inline(always)]
    fn spread(&self, board: &Board, spot: usize, modes: u64, mut report: impl FnMut(usize, u64)) {
        for group in &self.all {
            let landing = spot.wrapping_add_signed(board.distance(group.shape.offset));
            let class = usize::from(
                board.classes[if group.shape.reads_landing {
                    landing
                } else {
                    spot
                }],
            );
            let mut taking = modes & group.open_to[class];
            // Class 0 lies off the grid.
            if taking == 0 || board.classes[landing] == 0 {
                continue;
            }
            let leads_to = &group.leads_to[class];
            let mut reached = 0;
            while taking != 0 {
                // The remainder changes nothing, but spares a check of bounds.
                reached |= leads_to[taking.trailing_zeros() as usize % MOST_MODES];
                taking &= taking - 1;
            }
            report(
                board
                    .wrapped
                    .get(landing)
                    .map_or(landing, |&wrapped| wrapped as usize),
                reached,
            );
        }
    }
}
