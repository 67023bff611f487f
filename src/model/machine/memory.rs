//! A machine, and what it holds while it runs.

use std::ops::Range;

use crate::input::Case;
use crate::model::assumptions::{Assumptions, SavedGuards};
use crate::model::heap::{Finder, Heap};
use crate::model::program::Program;
use crate::model::terms::Terms;
use crate::model::toll::Toll;
use crate::outcome::Fault;
use crate::rules::{Problem, Span};

/// Why code stopped short: a fault, or `None` for what cannot be traced.
pub(in crate::model) type Halt = Option<Box<Fault>>;

/// What running some code gave, unless it stopped short.
pub(super) type Ran<T> = Result<T, Halt>;

pub(in crate::model) struct Machine<'a> {
    pub(in crate::model) problem: &'a Problem,
    pub(in crate::model) program: &'a Program,
    pub(in crate::model) case: &'a Case,
    pub(in crate::model) memory: &'a mut Memory,
}

/// What a machine keeps from one case to the next.
#[derive(Default)]
pub(in crate::model) struct Memory {
    /// The lists of every case, then those of this case, then those of the action that is running.
    pub(super) heap: Heap,
    /// Where the first of those parts ends. It is `None` before the first case.
    pub(super) lasting_words: Option<usize>,
    /// Where the second ends.
    pub(super) known_words: usize,
    pub(super) knowns: Vec<KnownValue>,
    /// The boards of distances: the known ones, and then those of the action that is running. A
    /// board's word is its place here.
    pub(super) boards: Vec<Vec<i32>>,
    pub(super) known_boards: usize,
    /// The words of each set, within a mode.
    pub(super) set_words: Vec<Range<usize>>,
    /// The registers, and then the mode's words.
    pub(super) frame: Vec<i64>,
    pub(super) waiting: Vec<Thread>,
    /// The frames of the waiting threads, end to end.
    pub(super) waiting_frames: Vec<i64>,
    /// How much more work the running code may do.
    pub(super) fuel: u64,
    /// The fuel burnt since this was last set to 0.
    pub(in crate::model) burnt: u64,
    /// The tile off the grid.
    pub(super) outside: i64,
    pub(in crate::model) assumptions: Assumptions,
    pub(in crate::model) terms: Terms,
}

#[derive(Clone)]
pub(super) struct KnownValue {
    /// A fault counts only if a rule reads the value.
    pub(super) word: Result<i64, Box<Fault>>,
    pub(super) finder: Finder,
}

/// One path through an action, so far.
#[derive(Clone, Copy)]
pub(super) struct Thread {
    /// The address of its next instruction.
    pub(super) at: usize,
    pub(super) toll: Toll,
    pub(super) odds: f64,
    pub(super) guards: SavedGuards,
    /// For a thread that waits at a choice, the list of the options still to take.
    pub(super) options: Option<i64>,
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn known(&self, number: usize) -> Ran<i64> {
        match &self.memory.knowns[number].word {
            Ok(word) => Ok(*word),
            Err(fault) => Err(halt_with(fault)),
        }
    }

    /// The members of a known list, unless working it out caused a fault.
    pub(in crate::model) fn known_members(&self, number: usize) -> Option<&[i64]> {
        self.known(number)
            .ok()
            .map(|list| self.memory.heap.members(list))
    }

    /// Where a value stands in a known list, from 1, or 0.
    #[inline(always)]
    pub(super) fn position(&self, list: usize, value: i64) -> Ran<i64> {
        let members = self.memory.heap.members(self.known(list)?);
        Ok(self.memory.knowns[list].finder.position(members, value))
    }

    /// Sets a register that a local may be in.
    #[inline(always)]
    pub(super) fn set_register<const TRACED: bool>(&mut self, register: usize, value: i64) {
        self.memory.frame[register] = value;
        if TRACED {
            self.memory.assumptions.open.close(register);
        }
    }

    #[inline(always)]
    pub(super) fn suspend(&mut self, thread: Thread) {
        self.memory.waiting.push(thread);
        self.memory
            .waiting_frames
            .extend_from_slice(&self.memory.frame);
    }

    /// Runs code that may ask questions. In a trace, each other answer gets a thread that starts
    /// the instruction again, so an instruction must change nothing before it has asked them all.
    #[inline(always)]
    pub(super) fn asking<const TRACED: bool, T>(
        &mut self,
        thread: &Thread,
        ask: impl FnOnce(&mut Self) -> Ran<T>,
    ) -> Ran<T> {
        let answer = ask(self);
        while TRACED && let Some(guards) = self.memory.assumptions.take_alternative() {
            self.suspend(Thread { guards, ..*thread });
        }
        answer
    }

    /// Uses up fuel. A unit is about one round of a loop.
    #[inline(always)]
    pub(super) fn burn(&mut self, amount: u64, span: Span) -> Ran<()> {
        self.memory.fuel = self.memory.fuel.saturating_sub(amount);
        self.memory.burnt = self.memory.burnt.saturating_add(amount);
        if self.memory.fuel == 0 {
            Err(Some(Fault::out_of_fuel(span)))
        } else {
            Ok(())
        }
    }

    /// The number of words in a mode.
    pub(in crate::model) fn mode_width(&self) -> usize {
        self.memory
            .set_words
            .last()
            .map_or(self.program.single_words, |words| words.end)
    }

    pub(in crate::model) fn bytes(&self) -> usize {
        let memory = &*self.memory;
        let words = memory.heap.words.capacity() + memory.waiting_frames.capacity();
        let distances = memory.boards.len() * self.case.grid.area();
        size_of::<i64>() * words + size_of::<i32>() * distances + memory.terms.bytes()
    }
}

#[cold]
#[inline(never)]
fn halt_with(fault: &Fault) -> Halt {
    Some(Box::new(fault.clone()))
}
