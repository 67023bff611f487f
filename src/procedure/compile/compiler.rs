//! The slots and the caches that compiled code uses.

use std::mem;
use std::sync::Arc;

use crate::procedure::runtime::Closure;
use crate::procedure::values::Data;
use crate::rules::tree::{Target, Type};
use crate::rules::{Problem, Span};

pub(in crate::procedure) struct Compiler<'a> {
    pub(super) problem: &'a Problem,
    /// Each constant's code. Its place in the cache is its number.
    pub(super) constants: Vec<Arc<Closure<Data>>>,
    /// How many places the cache has.
    pub(in crate::procedure) cached: usize,
    /// How many tests in lanes keep their results.
    pub(super) kept_tests: usize,
    /// How many loops around the code at hand are being compiled for lanes.
    pub(super) lane_depth: usize,
    /// Whether the code at hand may run more than once for a case.
    pub(super) is_repeated: bool,
    /// Whether it stands in a loop of statements.
    pub(super) is_in_loop: bool,
    /// Whether it reads the variables as they were before an `at once`.
    pub(super) is_frozen: bool,
    /// The condition of each `if` statement.
    pub(in crate::procedure) branches: Vec<Span>,
    pub(in crate::procedure) note_sites: Vec<NoteSite>,
}

/// A statement whose value is shown when a run is explained.
pub(in crate::procedure) struct NoteSite {
    pub(in crate::procedure) name: String,
    pub(in crate::procedure) value_type: Type,
    pub(in crate::procedure) is_choice: bool,
}

impl<'a> Compiler<'a> {
    pub(in crate::procedure) fn new(problem: &'a Problem) -> Self {
        let mut compiler = Self {
            problem,
            constants: Vec::new(),
            cached: problem.constants.len(),
            kept_tests: 0,
            lane_depth: 0,
            is_repeated: false,
            is_in_loop: false,
            is_frozen: false,
            branches: Vec::new(),
            note_sites: Vec::new(),
        };
        for constant in &problem.constants {
            let code = compiler.data(&constant.value);
            compiler.constants.push(Arc::new(code));
        }
        compiler.is_repeated = true;
        compiler
    }

    pub(in crate::procedure) fn slot_count(&self) -> usize {
        self.local(self.problem.locals.len())
    }

    /// The slot of a local. The variables come first, and then their copies for an `at once`.
    pub(in crate::procedure) fn local(&self, number: usize) -> usize {
        2 * self.problem.variables.len() + number
    }

    /// The slot from which a variable is read here.
    pub(super) fn variable(&self, number: usize) -> usize {
        if self.is_frozen {
            self.problem.variables.len() + number
        } else {
            number
        }
    }

    /// The slot that is written.
    pub(super) fn target(&self, target: Target) -> usize {
        match target {
            Target::Variable(number) => number,
            Target::Local(number) => self.local(number),
            Target::Here => unreachable!("a procedure has no agent"),
        }
    }

    /// Compiles with `is_repeated` set as given. Only repeated code caches its fixed parts.
    pub(super) fn repeated<T>(
        &mut self,
        is_repeated: bool,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = mem::replace(&mut self.is_repeated, is_repeated);
        let code = compile(self);
        self.is_repeated = outer;
        code
    }

    /// The code, with its value kept for the rest of the case.
    pub(super) fn cache(&mut self, code: Closure<Data>) -> Closure<Data> {
        self.cached += 1;
        cached_at(self.cached - 1, Arc::new(code))
    }

    pub(super) fn constant(&self, number: usize) -> Closure<Data> {
        cached_at(number, Arc::clone(&self.constants[number]))
    }
}

fn cached_at(place: usize, code: Arc<Closure<Data>>) -> Closure<Data> {
    Box::new(move |runtime| {
        if let Some(data) = &runtime.cache[place] {
            return Ok(data.clone());
        }
        let data = code(runtime)?;
        runtime.cache[place] = Some(data.clone());
        Ok(data)
    })
}
