//! The least cost where each cell has a price, by Dial's algorithm with dominance pruning.
//!
//! # The idea
//!
//! *Dial's algorithm* is Dijkstra's with a ring of buckets, one for each cost, in place of a heap.
//! Here a cell costs the same however it is entered, so a state can be marked as soon as it is
//! queued, and no distances are stored: a word for each cell, with a bit for each mode, is enough.
//!
//! Some modes can do all that others can, such as one with more of a budget left. When a state is
//! marked, so are all the modes that it *covers* on that cell, and they are never searched. This is
//! *dominance pruning*. The relation is worked out from the automaton, as its greatest *simulation
//! preorder*.
//!
//! # Why it is exact
//!
//! States are expanded in order of cost, and every move onto a cell adds the same price. So the
//! first move onto a cell, in whatever mode, arrives no later than any that follows.
//!
//! A mode covers another if it is a goal wherever the other is, and can answer each of the other's
//! moves with one to the same cell, into a mode that covers the other's again. It can then copy any
//! route of the other over the same cells, and so at the same price. As it also arrived no later,
//! the covered state cannot lead to a cheaper goal.
//!
//! A goal is noted when a move reaches it. The search goes on until no cheaper bucket is left.
//!
//! # An example
//!
//! ```text
//! S...      moves go east or south; a cell costs 1
//! #..G      one wall may be broken, and costs 2
//! ```
//!
//! The cell beside the wall is first reached from above, at cost 2, with the break still in hand.
//! That marks it for "no break left" as well. The move out of the wall would arrive there at cost
//! 3 with no break left, finds the mark, and is dropped. The goal costs 4.
//!
//! # What it accepts
//!
//! The least cost of a goal, for an automaton of up to 64 modes and 64 classes, where the edges do
//! not wrap and all starts cost the same. Each action moves at most three cells, reads only the
//! cell that it lands on, and costs that cell's price, which is at most 127. The goal reads only
//! the agent's cell.
//!
//! The `crucible` workload of `benches/speed` runs this engine.

use super::decline::DeclineReason;
use super::specialist::{
    AutomatonCache, Refusal, Specialist, check_moves_are_short, check_room, outcome_of,
};
use super::task::{BoardState, Task};
use crate::model::{Automaton, Board, ClassSet, classes_in};
use crate::outcome::{GaveUp, Meter, Outcome};

/// A queued state is a `u32`: its spot, and below that its mode in this many bits.
const MODE_BITS: u32 = 6;
const MOST_MODES: usize = 1 << MODE_BITS;
const SPOT_LIMIT: usize = 1 << (u32::BITS - MODE_BITS);
/// A class is a bit of a word.
const MOST_CLASSES: usize = 64;
/// The ring needs a bucket for each cost up to the highest price, and is scanned for the next one.
const HIGHEST_PRICE: i64 = 127;
/// How many states go by between looks at the budget.
const STATES_PER_CHECK: u64 = 1 << 14;

#[derive(Default)]
pub(super) struct Dominance;

impl Specialist for Dominance {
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
        check_moves_are_short(automaton)?;
        let fits_words =
            automaton.mode_count() <= MOST_MODES && automaton.class_count() <= MOST_CLASSES;
        DeclineReason::ModesOrClassesExceedWord.when(!fits_words)?;
        let start_cost = task.start_cost()?;
        let prices = prices(automaton)?;
        let goals = automaton.goal_classes()?;
        let spots = Board::spots_for(task.graph.grid());
        DeclineReason::GridTooLarge.when(spots >= SPOT_LIMIT)?;
        let has_few_modes = automaton.mode_count() <= u16::BITS as usize;
        let word_bytes = if has_few_modes {
            size_of::<u16>()
        } else {
            size_of::<u64>()
        };
        let mark_bytes = spots * word_bytes;
        check_room(spots + mark_bytes, meter)?;

        let bytes = task.lay_board(meter)? + mark_bytes;
        meter.hold(bytes)?;
        let board = &*task.board;
        let starts: Vec<BoardState> = task.starts_on_board(automaton).collect();
        if starts
            .iter()
            .any(|start| goals[start.mode] >> board.classes[start.spot] & 1 != 0)
        {
            return Ok(outcome_of(Some(start_cost)));
        }
        let moves = moves_of_modes(automaton, board, &goals);
        let dial = Dial {
            moves: &moves,
            classes: &board.classes,
            prices,
            start_cost,
            bytes,
        };
        let cost = if has_few_modes {
            dial.search::<u16>(&starts, meter)
        } else {
            dial.search::<u64>(&starts, meter)
        };
        Ok(outcome_of(cost?))
    }
}

/// What it costs to land on each class.
fn prices(automaton: &Automaton) -> Result<[u8; MOST_CLASSES], DeclineReason> {
    let mut prices = [None; MOST_CLASSES];
    for transition in &automaton.transitions {
        for class in classes_in(automaton.landing_classes(transition)?) {
            let price = *prices[class].get_or_insert(transition.cost);
            DeclineReason::PriceDependsOnEntry.when(price != transition.cost)?;
        }
    }
    DeclineReason::PriceTooHigh
        .when(prices.iter().flatten().any(|&price| price > HIGHEST_PRICE))?;
    Ok(prices.map(|price| price.unwrap_or(0) as u8))
}

/// The transitions of one mode that go to the same cell in the same mode.
#[derive(Clone, Copy)]
struct PricedMove {
    /// In spots.
    distance: i32,
    /// The mode that it leads to.
    mode: u32,
    /// The modes which that one covers, itself included.
    covers: u64,
    /// The classes that it can land on.
    classes: u64,
    /// The classes on which it reaches the goal.
    goals: u64,
}

fn moves_of_modes(
    automaton: &Automaton,
    board: &Board,
    goals: &[ClassSet],
) -> Vec<Vec<PricedMove>> {
    let mut moves: Vec<Vec<PricedMove>> = vec![Vec::new(); automaton.mode_count()];
    for transition in &automaton.transitions {
        let distance = board.distance(transition.offset) as i32;
        let mode = transition.to as u32;
        let classes = automaton.classes_at(transition, transition.offset) as u64;
        let goals = goals[transition.to] as u64;
        let of_mode = &mut moves[transition.from];
        match of_mode
            .iter_mut()
            .find(|known| known.distance == distance && known.mode == mode)
        {
            Some(known) => known.classes |= classes,
            None => of_mode.push(PricedMove {
                distance,
                mode,
                covers: 0,
                classes,
                goals,
            }),
        }
    }
    let covers = greatest_simulation(&moves, goals);
    for step in moves.iter_mut().flatten() {
        step.covers = covers[step.mode as usize];
    }
    moves
}

/// For each mode, the modes that it covers.
///
/// It begins with every pair that the goals allow, and drops a pair whose moves cannot be answered,
/// until none is left to drop.
fn greatest_simulation(moves: &[Vec<PricedMove>], goals: &[ClassSet]) -> Vec<u64> {
    let mut covers: Vec<u64> = goals
        .iter()
        .map(|&classes| modes_with_goals_within(classes, goals))
        .collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (mode, ours) in moves.iter().enumerate() {
            for (other, theirs) in moves.iter().enumerate() {
                let is_assumed = covers[mode] >> other & 1 != 0;
                if is_assumed && !theirs.iter().all(|step| can_answer(ours, step, &covers)) {
                    covers[mode] &= !(1 << other);
                    has_changed = true;
                }
            }
        }
    }
    covers
}

/// The modes that are goals on no classes but these.
fn modes_with_goals_within(classes: ClassSet, goals: &[ClassSet]) -> u64 {
    (0..goals.len())
        .filter(|&mode| goals[mode] & !classes == 0)
        .map(|mode| 1 << mode)
        .sum()
}

/// Whether, on every class that their move lands on, one of ours lands there in a covering mode.
fn can_answer(ours: &[PricedMove], theirs: &PricedMove, covers: &[u64]) -> bool {
    let answered = ours
        .iter()
        .filter(|ours| ours.distance == theirs.distance)
        .filter(|ours| covers[ours.mode as usize] >> theirs.mode & 1 != 0)
        .fold(0, |all, ours| all | ours.classes);
    theirs.classes & !answered == 0
}

/// A bit for each mode. The search waits mostly for memory, so few modes get small words.
trait ModeBits: Copy + Default + Into<u64> {
    fn from_bits(bits: u64) -> Self;
}

impl ModeBits for u16 {
    fn from_bits(bits: u64) -> Self {
        bits as Self
    }
}

impl ModeBits for u64 {
    fn from_bits(bits: u64) -> Self {
        bits
    }
}

/// What the search reads. Its costs are counted from `start_cost`.
struct Dial<'a> {
    moves: &'a [Vec<PricedMove>],
    classes: &'a [u8],
    prices: [u8; MOST_CLASSES],
    start_cost: i64,
    /// What is held beside the buckets.
    bytes: usize,
}

impl Dial<'_> {
    /// The least cost of the goal, from starts of which none is a goal.
    fn search<Word: ModeBits>(
        &self,
        starts: &[BoardState],
        meter: &mut Meter,
    ) -> Result<Option<i64>, GaveUp> {
        let mut marked = vec![Word::default(); self.classes.len()];
        let highest_price = usize::from(self.prices.into_iter().max().unwrap_or(0));
        let ring = (highest_price + 1).next_power_of_two();
        let mut buckets: Vec<Vec<u32>> = vec![Vec::new(); ring];
        for &BoardState { spot, mode } in starts {
            marked[spot] = Word::from_bits(marked[spot].into() | 1 << mode);
            buckets[0].push((spot << MODE_BITS | mode) as u32);
        }

        let mut level = Vec::new();
        let mut cost = 0;
        let mut best = usize::MAX;
        let mut unchecked = 0;
        while let Some(next) =
            (cost..best.min(cost + ring)).find(|next| !buckets[next & (ring - 1)].is_empty())
        {
            cost = next;
            std::mem::swap(&mut level, &mut buckets[cost & (ring - 1)]);
            best = best.min(self.expand(&level, cost, &mut marked, &mut buckets));
            unchecked += level.len() as u64;
            level.clear();
            if unchecked >= STATES_PER_CHECK {
                meter.advance(
                    std::mem::take(&mut unchecked),
                    self.start_cost + cost as i64,
                )?;
                let queued: usize = buckets.iter().map(Vec::capacity).sum();
                meter.hold(self.bytes + size_of::<u32>() * queued)?;
            }
        }
        meter.count(unchecked);
        Ok((best < usize::MAX).then(|| self.start_cost + best as i64))
    }

    /// Queues the new successors of some states, and gives the least cost of a goal among them.
    #[inline(never)]
    fn expand<Word: ModeBits>(
        &self,
        states: &[u32],
        cost: usize,
        marked: &mut [Word],
        buckets: &mut [Vec<u32>],
    ) -> usize {
        // This slice, and the mask on a class below, each spare a check of bounds.
        let classes = &self.classes[..marked.len()];
        let mut best = usize::MAX;
        for &state in states {
            for step in &self.moves[state as usize & (MOST_MODES - 1)] {
                let landing = (state >> MODE_BITS).wrapping_add_signed(step.distance);
                let modes: u64 = marked[landing as usize].into();
                if modes >> step.mode & 1 != 0 {
                    continue;
                }
                let class = classes[landing as usize] & (MOST_CLASSES as u8 - 1);
                if step.classes >> class & 1 != 0 {
                    marked[landing as usize] = Word::from_bits(modes | step.covers);
                    let arrival = cost + usize::from(self.prices[usize::from(class)]);
                    match step.goals >> class & 1 {
                        0 => buckets[arrival & (buckets.len() - 1)]
                            .push(landing << MODE_BITS | step.mode),
                        _ => best = best.min(arrival),
                    }
                }
            }
        }
        best
    }
}
