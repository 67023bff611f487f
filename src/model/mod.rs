//! A problem and a case in a fast form: packed states, tile classes and transition tables.
//!
//! Rules are lowered once to code over words. That code is run on single states, and traced for whole modes into
//! [`Move`]s: data that a planner can inspect, and that [`Tables`] turn into a few lookups for each state.

mod automaton;
mod board;
mod classes;
mod code;
mod graph;
pub(crate) mod growth;
mod heap;
mod knowledge;
mod lower;
mod machine;
mod modes;
mod moves;
mod packing;
mod program;
mod tables;
mod toll;
mod word;

use crate::input::Case;
use crate::outcome::Fault;
use crate::rules::Problem;
pub(crate) use automaton::{Automaton, classes_in};
pub(crate) use board::{Board, MARGIN};
use classes::Sorted;
pub(crate) use classes::{ClassSet, Classes, OUTSIDE_CLASS};
pub(crate) use graph::{Edge, Graph, Node};
pub(crate) use knowledge::Guard;
use machine::{Machine, Memory};
use modes::Modes;
pub(crate) use moves::{Effect, Move};
pub(crate) use packing::Packing;
use program::Program;
pub(crate) use tables::{Found, Tables};
pub(crate) use toll::Toll;

/// More modes than this are not kept for the next case.
const MOST_LASTING_MODES: usize = 1 << 14;

/// A lowered problem, with what it has learnt from earlier cases.
pub(crate) struct Model<'a> {
    problem: &'a Problem,
    program: Program,
    memory: Memory,
    lasting: Lasting,
}

#[derive(Default)]
struct Lasting {
    modes: Modes,
    classes: Classes,
    has_classes: bool,
    /// What the modes and tables were worked out for, and room for the next such key.
    key: Option<Vec<i64>>,
    spare_key: Vec<i64>,
    /// It changes whenever modes or classes are numbered anew.
    generation: u64,
    /// A copy of the mode being left, since finding new ones moves the stored words.
    origin: Vec<i64>,
}

impl<'a> Model<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self { problem, program: lower::lower(problem), memory: Memory::default(), lasting: Lasting::default() }
    }

    /// Makes the next case run just as if it were the first.
    pub(crate) fn forget(&mut self) {
        self.lasting.key = None;
    }

    pub(crate) fn load<'b>(&'b mut self, case: &'b Case) -> Result<Graph<'b>, Box<Fault>> {
        let mut machine = Machine { problem: self.problem, program: &self.program, case, memory: &mut self.memory };
        machine.load()?;
        let lasting = &mut self.lasting;
        machine.key(&mut lasting.spare_key);
        let key_stands = lasting.key.as_ref() == Some(&lasting.spare_key);
        // A class from a case with a longer list would stand for a member that this case's sets have no room for.
        lasting.has_classes &= key_stands;
        let classes_stand = lasting.sort_classes(&machine);
        if !key_stands || !classes_stand || lasting.modes.count() > MOST_LASTING_MODES {
            lasting.key = Some(lasting.spare_key.clone());
            lasting.generation += 1;
            lasting.modes.reset(machine.width());
            machine.memory.knowledge.answers.clear();
        }
        Ok(Graph { machine, lasting })
    }
}

impl Lasting {
    /// Tells whether the classes are those of the last case.
    fn sort_classes(&mut self, machine: &Machine) -> bool {
        let alphabet = &machine.problem.layout.grid.alphabet;
        if !alphabet.is_narrow() {
            return true;
        }
        match self.has_classes.then(|| self.classes.sort(machine)) {
            Some(Sorted::AsBefore) => return true,
            Some(Sorted::Anew) => {}
            None | Some(Sorted::TooMany) => {
                self.classes.reset(alphabet);
                self.has_classes = !matches!(self.classes.sort(machine), Sorted::TooMany);
            }
        }
        false
    }
}
