//! All that can happen in one mode, wherever the agent stands.

use super::code::HERE;
use super::{Graph, Guard, Lasting, Toll, word};
use crate::rules::Offset;

/// An effect, and the cells that must be there for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Move {
    pub(crate) guards: Vec<Guard>,
    pub(crate) effect: Effect,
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
        let Lasting { modes, classes, origin, .. } = self.lasting;
        if self.machine.memory.knowledge.answers.is_empty() {
            self.machine.memory.knowledge.answers = classes.answers(&self.machine);
            self.machine.memory.knowledge.on_grid = classes.on_grid();
            self.machine.memory.knowledge.edges_wrap = self.machine.problem.edges_wrap;
        }
        origin.clear();
        origin.extend_from_slice(modes.words(mode));
        let program = self.machine.program;
        let actions = program.actions.iter().enumerate().map(|(number, &entry)| (entry, Effect::RunAction(number)));
        let mut moves: Vec<Move> = Vec::new();
        for (entry, fallback) in program.goal.map(|entry| (entry, Effect::RunGoal)).into_iter().chain(actions) {
            let first = moves.len();
            let traced = self.machine.run::<true>(entry, (0, origin), 0, |ending| {
                let effect = match fallback {
                    // Only the code can say which rule makes a cost overflow.
                    _ if !ending.is_whole || ending.toll.total() > i64::MAX / 4 => fallback,
                    Effect::RunGoal => Effect::Goal,
                    _ => Effect::Go {
                        offset: word::offset(ending.frame[HERE]),
                        mode: modes.number(ending.mode),
                        toll: ending.toll,
                    },
                };
                add(&mut moves, first, &ending.knowledge.guards, effect);
            });
            if traced.is_err() {
                moves.truncate(first);
                moves.push(Move { guards: Vec::new(), effect: fallback });
            }
        }
        moves
    }
}

/// Adds a move, or widens one that differs only in the classes of one cell.
fn add(moves: &mut Vec<Move>, first: usize, guards: &[Guard], effect: Effect) {
    for known in moves[first..].iter_mut().rev().take(32).filter(|known| known.effect == effect) {
        if known.guards.iter().map(|guard| guard.offset).eq(guards.iter().map(|guard| guard.offset)) {
            let mut differing = (0..guards.len()).filter(|&index| known.guards[index] != guards[index]);
            match (differing.next(), differing.next()) {
                (None, _) => return,
                (Some(index), None) => {
                    known.guards[index].classes |= guards[index].classes;
                    return;
                }
                _ => {}
            }
        }
    }
    moves.push(Move { guards: guards.to_vec(), effect });
}
