//! Loads one case after another into a problem that was lowered once.

use super::graph::Graph;
use super::interner::Interner;
use super::lower::lower;
use super::machine::{Machine, Memory};
use super::program::Program;
use crate::input::Case;
use crate::outcome::Fault;
use crate::rules::Problem;

/// A lowered problem, with what it has learnt from earlier cases.
pub(crate) struct Model<'a> {
    problem: &'a Problem,
    program: Program,
    memory: Memory,
    interner: Interner,
}

impl<'a> Model<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            program: lower(problem),
            memory: Memory::default(),
            interner: Interner::default(),
        }
    }

    /// Makes the next case run just as if it were the first.
    pub(crate) fn forget(&mut self) {
        self.interner.forget();
    }

    pub(crate) fn load<'b>(&'b mut self, case: &'b Case) -> Result<Graph<'b>, Box<Fault>> {
        let mut machine = Machine {
            problem: self.problem,
            program: &self.program,
            case,
            memory: &mut self.memory,
        };
        machine.load()?;
        self.interner.fit_to_case(&mut machine);
        Ok(Graph {
            machine,
            interner: &mut self.interner,
            present_classes: Default::default(),
        })
    }
}
