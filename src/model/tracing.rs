//! Tracing: all that can happen in one mode, wherever the agent stands.
//!
//! # The idea
//!
//! A search runs the same rules on millions of states that differ only in their cell. But most
//! rules never ask where the agent is, only what lies around it. So the code is run once for a
//! whole mode, with the variables at their values and the grid left unknown. `here` is then the
//! offset (0, 0), and every other cell is an offset from it. When the code asks about a cell, the
//! run forks, once for each answer, and each path remembers which classes of cell give its answer.
//! A path that ends unblocked is a [`Move`]: "if these cells are of these classes, go there in
//! that mode at this cost".
//!
//! This is *symbolic execution*, with a move's guards as its path condition. As the variables and
//! the rest of the case are fixed, it is also *partial evaluation* of the rules for one mode.
//!
//! # An example
//!
//! ```text
//! grid of ".#aA"
//! state keys: set of "a" = {}
//! action walk { step east }
//! enter '#' { block }
//! enter 'a' { keys += tile }
//! enter 'A' { if 'a' not in keys { block } }
//! ```
//!
//! There are five classes: outside, `.`, `#`, `a` and `A`. In the mode `keys = {}`, the code asks
//! four things about the cell to the east:
//!
//! ```text
//! is it on the grid?     no   outside   blocked
//! is its tile '#'?       yes  #         blocked
//! is its tile 'a'?       yes  a         go east, to keys = {a}, for 1
//! is its tile 'A'?       yes  A         blocked, since the mode says that 'a' is not in keys
//!                        no   .         go east, to keys = {}, for 1
//! ```
//!
//! That leaves two moves. In the mode `keys = {a}`, the paths for `.`, `a` and `A` all have the
//! same effect, and merge into one move: "if the cell to the east is `.`, `a` or `A`, go there".
//!
//! # Why it is exact
//!
//! - Cells of one class give the same answer to every question that is traced, so a path is just
//!   what the code does in each state that passes its guards.
//! - Each fork divides the possible classes among its answers, so no state is left out.
//! - An offset behaves as a cell does until the code uses a fixed place, as `here.row` does. The
//!   lowering marks all such code as anchored. If it is a test, a cost or a local's value, the path
//!   goes on with that left open, as a term. Otherwise the path stops there.
//! - A path that stops, for that or for a fault, becomes [`Effect::RunAction`] under the guards
//!   that it has so far. The search then runs the code on the real state. A trace that takes too
//!   long does the same with no guards. So what cannot be traced costs time, and nothing else.
//! - No expression reads the cost so far, so all that a path does to it fits in a [`Toll`].

use super::code::HERE;
use super::graph::Graph;
use super::guard::Guard;
use super::interner::Interner;
use super::machine::{PathEnd, StartingState};
use super::modes::Modes;
use super::program::Program;
use super::residue::Residue;
use super::terms::Terms;
use super::toll::Toll;
use super::word;
use crate::rules::{Offset, Span};

/// A dearer move is left to the code, which alone can say what rule makes a cost overflow.
const HIGHEST_TOLL: i64 = i64::MAX / 4;

/// A new move is compared with only so many of the latest, which keeps merging linear in time.
const MERGE_WINDOW: usize = 32;

/// An effect, and the cells that must be there for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Move {
    pub(crate) guards: Vec<Guard>,
    pub(crate) effect: Effect,
    /// What is left to work out for each cell. Its toll, if it has one, replaces the effect's.
    pub(crate) residue: Residue,
    /// The rule at which the path stopped, or else its action.
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Go {
        offset: Offset,
        mode: u32,
        toll: Toll,
    },
    Goal,
    /// What the action with this number does can be found only by running it.
    RunAction(usize),
    RunGoal,
}

impl Graph<'_> {
    /// The moves of a mode, those of the goal first. The case must have classes.
    pub(crate) fn trace(&mut self, mode: u32) -> Vec<Move> {
        self.prepare_answers();
        let Interner { modes, origin, .. } = self.interner;
        origin.clear();
        origin.extend_from_slice(modes.words(mode));
        let origin = StartingState {
            here: word::place(0, 0),
            mode: origin,
        };

        let program = self.machine.program;
        let goal = program.goal.map(|entry| (entry, Effect::RunGoal));
        let actions = program
            .actions
            .iter()
            .enumerate()
            .map(|(number, &entry)| (entry, Effect::RunAction(number)));
        let mut moves = Vec::new();
        for (entry, fallback) in goal.into_iter().chain(actions) {
            let first = moves.len();
            let traced = self.machine.run::<true>(entry, origin, 0, |end| {
                let new = move_of(end, fallback, program, modes);
                if !merge(&mut moves[first..], &new) {
                    moves.push(new);
                }
            });
            if traced.is_err() {
                moves.truncate(first);
                moves.push(Move {
                    guards: Vec::new(),
                    effect: fallback,
                    residue: Residue::default(),
                    span: program.spans[entry],
                });
            }
        }
        moves
    }

    /// Tells the machine how each class answers each question, and drops the old terms, once in
    /// a generation.
    fn prepare_answers(&mut self) {
        if !self.machine.memory.assumptions.answers.is_empty() {
            return;
        }
        let alphabet = &self.machine.problem.layout.grid.alphabet;
        self.machine.memory.terms = Terms::new(alphabet.range(), alphabet.outside().integer());
        let classes = &self.interner.classes;
        let answers = classes.answers(&self.machine);
        let assumptions = &mut self.machine.memory.assumptions;
        assumptions.answers = answers;
        assumptions.on_grid = classes.on_grid();
        assumptions.edges_wrap = self.machine.problem.edges_wrap;
    }
}

/// What a path does. The fallback runs the action or the goal that the path went through.
fn move_of(end: PathEnd, fallback: Effect, program: &Program, modes: &mut Modes) -> Move {
    let open = end.assumptions.open.residue;
    let (toll, residue) = match open.has_toll() {
        true => (Toll::paying(0), open.then(end.toll, end.terms)),
        false => (end.toll, Some(open)),
    };
    let is_cheap =
        |residue: &Residue| toll.total().max(residue.highest_amount(end.terms)) <= HIGHEST_TOLL;
    let (effect, residue) = match residue.filter(|residue| end.is_complete && is_cheap(residue)) {
        None => (fallback, open.without_toll()),
        Some(residue) if fallback == Effect::RunGoal => (Effect::Goal, residue),
        Some(residue) => {
            let offset = word::offset(end.registers[HERE]);
            let mode = modes.number(end.mode);
            (Effect::Go { offset, mode, toll }, residue)
        }
    };
    Move {
        guards: end.assumptions.guards.clone(),
        effect,
        residue,
        span: program.spans[end.at],
    }
}

/// Widens a move that differs from a new one only in the classes of one cell, if there is any.
fn merge(moves: &mut [Move], new: &Move) -> bool {
    let guards = &new.guards;
    for earlier in moves.iter_mut().rev().take(MERGE_WINDOW) {
        if (earlier.effect, earlier.residue) != (new.effect, new.residue)
            || !read_same_cells(&earlier.guards, guards)
        {
            continue;
        }
        let mut differing =
            (0..guards.len()).filter(|&index| earlier.guards[index] != guards[index]);
        let Some(index) = differing.next() else {
            return true;
        };
        if differing.next().is_none() {
            earlier.guards[index].classes |= guards[index].classes;
            return true;
        }
    }
    false
}

fn read_same_cells(first: &[Guard], second: &[Guard]) -> bool {
    first
        .iter()
        .map(|guard| guard.offset)
        .eq(second.iter().map(|guard| guard.offset))
}
