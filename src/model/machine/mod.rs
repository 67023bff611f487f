//! Runs lowered code: on a real state, or traced, on a mode with the cells around it left open.

mod arithmetic;
mod evaluate;
mod lists;
mod load;
mod run;
mod sets;
mod survey;

use std::ops::Range;

use super::heap::{Finder, Heap};
use super::knowledge::Knowledge;
use super::program::Program;
use crate::input::Case;
use crate::outcome::Fault;
use crate::rules::{Problem, Span};
use run::Thread;

/// Why code stopped short: a fault, or `None` for what cannot be traced.
pub(super) type Halt = Option<Box<Fault>>;
type Ran<T> = Result<T, Halt>;

/// What a machine keeps from one case to the next.
#[derive(Default)]
pub(super) struct Memory {
    heap: Heap,
    /// The lists that are the same for every case end here in the heap, and those of this case there.
    lasting_words: Option<usize>,
    known_words: usize,
    knowns: Vec<KnownValue>,
    /// The words of each set, within a mode.
    set_words: Vec<Range<usize>>,
    frame: Vec<i64>,
    /// The threads that wait, and their frames end to end.
    waiting: Vec<Thread>,
    waiting_frames: Vec<i64>,
    fuel: u64,
    /// The fuel burnt since this was last set to 0.
    pub(super) burnt: u64,
    /// The tile off the grid.
    outside: i64,
    pub(super) knowledge: Knowledge,
}

#[derive(Clone)]
struct KnownValue {
    /// A fault counts only if a rule reads the value.
    word: Result<i64, Box<Fault>>,
    finder: Finder,
}

pub(super) struct Machine<'a> {
    pub(super) problem: &'a Problem,
    pub(super) program: &'a Program,
    pub(super) case: &'a Case,
    pub(super) memory: &'a mut Memory,
}

impl Machine<'_> {
    #[inline(always)]
    fn known(&self, number: usize) -> Ran<i64> {
        match &self.memory.knowns[number].word {
            Ok(word) => Ok(*word),
            Err(fault) => Err(raise(fault)),
        }
    }

    /// The members of a known list, unless working it out went wrong.
    pub(super) fn known_members(&self, number: usize) -> Option<&[i64]> {
        self.known(number).ok().map(|list| self.memory.heap.members(list))
    }

    #[inline(always)]
    fn position(&self, list: usize, value: i64) -> Ran<i64> {
        let members = self.memory.heap.members(self.known(list)?);
        Ok(self.memory.knowns[list].finder.position(members, value))
    }

    #[inline(always)]
    fn burn(&mut self, amount: u64, span: Span) -> Ran<()> {
        self.memory.fuel = self.memory.fuel.saturating_sub(amount);
        self.memory.burnt = self.memory.burnt.saturating_add(amount);
        if self.memory.fuel == 0 { Err(Some(Fault::out_of_fuel(span))) } else { Ok(()) }
    }

    /// The words in a mode.
    pub(super) fn width(&self) -> usize {
        self.memory.set_words.last().map_or(self.program.single_words, |words| words.end)
    }

    pub(super) fn bytes(&self) -> usize {
        let memory = &*self.memory;
        8 * (memory.heap.words.capacity() + memory.waiting_frames.capacity())
    }
}

#[cold]
#[inline(never)]
fn raise(fault: &Fault) -> Halt {
    Some(Box::new(fault.clone()))
}
