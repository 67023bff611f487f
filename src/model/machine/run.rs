//! Runs instructions. A choice, and in a trace a question with several answers, leaves a thread waiting.

use super::{Halt, Machine, Ran, arithmetic};
use crate::model::Toll;
use crate::model::code::{Binary, Code, HERE, IS_ON_GRID, Instruction, LANDING, RETURN};
use crate::model::heap::Heap;
use crate::model::knowledge::{Facts, Knowledge};
use crate::model::word;
use crate::outcome::{Fault, fuel_for};
use crate::rules::Value;

/// A trace that needs more is not worth a table.
const TRACING_FUEL: u64 = 20_000;

#[derive(Clone, Copy)]
pub(super) struct Thread {
    at: usize,
    toll: Toll,
    odds: f64,
    facts: Facts,
    /// For a thread that waits at a choice, the list of the options still to take.
    options: Option<i64>,
}

/// One way through an action that was not blocked, or in a trace one that could not be followed.
pub(in crate::model) struct Ending<'a> {
    pub(in crate::model) is_whole: bool,
    pub(in crate::model) frame: &'a [i64],
    pub(in crate::model) mode: &'a [i64],
    pub(in crate::model) toll: Toll,
    pub(in crate::model) odds: f64,
    pub(in crate::model) knowledge: &'a Knowledge,
}

impl Machine<'_> {
    /// Follows every way from an instruction, in the order of the choices.
    pub(in crate::model) fn run<const TRACED: bool>(
        &mut self,
        entry: usize,
        (here, mode): (i64, &[i64]),
        cost: i64,
        mut report: impl FnMut(Ending),
    ) -> Result<(), Halt> {
        let memory = &mut *self.memory;
        memory.heap.words.truncate(memory.known_words);
        memory.waiting.clear();
        memory.waiting_frames.clear();
        memory.fuel = if TRACED { TRACING_FUEL } else { fuel_for(self.case.grid.area()) };
        memory.frame[HERE] = here;
        memory.frame[self.program.registers..].copy_from_slice(mode);
        let facts = if TRACED { memory.knowledge.begin() } else { Facts::default() };
        let mut thread = Thread { at: entry, toll: Toll::paying(cost), odds: 1.0, facts, options: None };
        loop {
            let is_whole = match self.follow::<TRACED>(&mut thread) {
                Ok(ends) => ends.then_some(true),
                Err(_) if TRACED && self.memory.fuel > 0 => Some(false),
                Err(halt) => return Err(halt),
            };
            let memory = &mut *self.memory;
            if let Some(is_whole) = is_whole {
                let (frame, mode) = memory.frame.split_at(self.program.registers);
                report(Ending {
                    is_whole,
                    frame,
                    mode,
                    toll: thread.toll,
                    odds: thread.odds,
                    knowledge: &memory.knowledge,
                });
            }
            let Some(waiting) = memory.waiting.pop() else { return Ok(()) };
            let first = memory.waiting_frames.len() - memory.frame.len();
            memory.frame.copy_from_slice(&memory.waiting_frames[first..]);
            memory.waiting_frames.truncate(first);
            if TRACED {
                memory.knowledge.resume(waiting.facts);
                memory.fuel = memory.fuel.checked_sub(8).ok_or(None)?;
            }
            thread = waiting;
        }
    }

    #[inline(always)]
    fn suspend(&mut self, thread: Thread) {
        self.memory.waiting.push(thread);
        self.memory.waiting_frames.extend_from_slice(&self.memory.frame);
    }

    /// An instruction changes nothing until it has asked all its questions, so their other answers can run it again.
    #[inline(always)]
    fn asking<const TRACED: bool, T>(&mut self, thread: &Thread, ask: impl FnOnce(&mut Self) -> Ran<T>) -> Ran<T> {
        let answer = ask(self);
        while TRACED && let Some(facts) = self.memory.knowledge.take_other_answer() {
            self.suspend(Thread { facts, ..*thread });
        }
        answer
    }

    #[inline(always)]
    fn operand<const TRACED: bool>(&mut self, thread: &Thread, code: &Code) -> Ran<i64> {
        if TRACED {
            self.asking::<true, _>(thread, |machine| machine.value::<true>(code))
        } else {
            self.value::<false>(code)
        }
    }

    /// Runs one thread, and tells whether it reached an end without being blocked.
    #[inline(always)]
    fn follow<const TRACED: bool>(&mut self, thread: &mut Thread) -> Ran<bool> {
        let program = self.program;
        loop {
            let mut next = thread.at + 1;
            match &program.instructions[thread.at] {
                Instruction::SetRegister(register, code) => {
                    self.memory.frame[*register] = self.operand::<TRACED>(thread, code)?
                }
                Instruction::SetVariable(word, code) => {
                    self.memory.frame[program.registers + word] = self.operand::<TRACED>(thread, code)?
                }
                Instruction::SetMembers(set, code, span) => {
                    let list = self.operand::<TRACED>(thread, code)?;
                    self.set_members(*set, list, *span)?;
                }
                Instruction::Change { set, adds, value: register, position, span } => {
                    let position = self.operand::<TRACED>(thread, position)?;
                    self.change(*set, *adds, self.memory.frame[*register], position, *span)?;
                }
                Instruction::Choose { register, options, is_random, span } => {
                    let list = thread.options.map_or_else(|| self.operand::<TRACED>(thread, options), Ok)?;
                    let left = Heap::range(list);
                    if left.is_empty() {
                        return Ok(false);
                    }
                    if thread.options.take().is_none() && *is_random {
                        thread.odds /= left.len() as f64;
                    }
                    self.burn(8 + self.memory.frame.len() as u64 / 16, *span)?;
                    if left.len() > 1 {
                        let facts = if TRACED { self.memory.knowledge.facts() } else { thread.facts };
                        self.suspend(Thread { options: Some(Heap::rest(list)), facts, ..*thread });
                    }
                    self.memory.frame[*register] = self.memory.heap.words[left.start];
                }
                Instruction::Step(offset, span) => {
                    let landing = self.asking::<TRACED, _>(thread, |machine| {
                        let offset = machine.value::<TRACED>(offset)?;
                        let target = arithmetic::binary(Binary::AddPlaces, machine.memory.frame[HERE], offset, *span)?;
                        let target = if TRACED { target } else { machine.wrapped(target) };
                        Ok((machine.ask::<TRACED>(IS_ON_GRID, target)? != 0).then_some(target))
                    })?;
                    let Some(landing) = landing else { return Ok(false) };
                    let frame = &mut self.memory.frame;
                    (frame[HERE], frame[LANDING], frame[RETURN]) = (landing, landing, next as i64);
                    next = program.enter;
                }
                Instruction::Return => next = self.memory.frame[RETURN] as usize,
                Instruction::Block => return Ok(false),
                Instruction::Pay(code, span) => match self.operand::<TRACED>(thread, code)? {
                    amount @ ..0 => return Err(Some(Fault::negative_cost(amount, *span))),
                    amount => thread.toll = thread.toll.plus(amount).ok_or_else(|| Fault::overflow(*span))?,
                },
                Instruction::Raise(code) => {
                    thread.toll.floor = thread.toll.floor.max(self.operand::<TRACED>(thread, code)?)
                }
                Instruction::Deadline(code) => match thread.toll.due_by(self.operand::<TRACED>(thread, code)?) {
                    Some(toll) => thread.toll = toll,
                    None => return Ok(false),
                },
                Instruction::Jump(target) => next = *target,
                Instruction::JumpUnless(code, target) => {
                    next = if self.operand::<TRACED>(thread, code)? != 0 { next } else { *target }
                }
                Instruction::CountDown { register, exit, .. } if self.memory.frame[*register] <= 0 => next = *exit,
                Instruction::CountDown { register, span, .. } => {
                    self.burn(1, *span)?;
                    self.memory.frame[*register] -= 1;
                }
                Instruction::TakeFirst { list, exit, .. } if Heap::range(self.memory.frame[*list]).is_empty() => {
                    next = *exit
                }
                Instruction::TakeFirst { list, member, span, .. } => {
                    self.burn(1, *span)?;
                    let frame = &mut self.memory.frame;
                    (frame[*member], frame[*list]) =
                        (self.memory.heap.members(frame[*list])[0], Heap::rest(frame[*list]));
                }
                Instruction::Finish(span) => {
                    let here = self.memory.frame[HERE];
                    if self.asking::<TRACED, _>(thread, |machine| machine.ask::<TRACED>(IS_ON_GRID, here))? == 0 {
                        return Err(Some(Fault::out_of_range("here", &Value::Cell(word::cell(here)), *span)));
                    }
                    return self.check_ranges(*span).map(|()| true);
                }
                Instruction::Succeed => return Ok(true),
            }
            thread.at = next;
        }
    }
}
