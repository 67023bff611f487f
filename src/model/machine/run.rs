//! Runs instructions, following every path through them by backtracking.
//!
//! A choice leaves a thread waiting with the other options. In a trace, so does a question with
//! several answers.

use super::memory::{Halt, Machine, Ran, Thread};
use crate::model::arithmetic;
use crate::model::assumptions::{Assumptions, SavedGuards};
use crate::model::code::{Binary, Code, HERE, IS_ON_GRID, Instruction, LANDING, RETURN};
use crate::model::heap::Heap;
use crate::model::terms::Terms;
use crate::model::toll::Toll;
use crate::model::word;
use crate::outcome::{Fault, fuel_for};
use crate::rules::Value;

/// A trace that needs more is not worth a table.
const TRACING_FUEL: u64 = 20_000;
/// What a fork costs, apart from copying the frame.
const FUEL_PER_FORK: u64 = 8;
const FRAME_WORDS_PER_FUEL: u64 = 16;

/// The state that a run starts from, as words.
#[derive(Clone, Copy)]
pub(in crate::model) struct StartingState<'a> {
    pub(in crate::model) here: i64,
    pub(in crate::model) mode: &'a [i64],
}

/// The end of a path that was not blocked.
pub(in crate::model) struct PathEnd<'a> {
    /// It is false only in a trace, for a path that could not be followed further.
    pub(in crate::model) is_complete: bool,
    pub(in crate::model) registers: &'a [i64],
    pub(in crate::model) mode: &'a [i64],
    pub(in crate::model) toll: Toll,
    pub(in crate::model) odds: f64,
    pub(in crate::model) assumptions: &'a Assumptions,
    pub(in crate::model) terms: &'a mut Terms,
    /// The address at which it ended.
    pub(in crate::model) at: usize,
}

impl Machine<'_> {
    /// Follows every path from an instruction, in the order of the choices.
    pub(in crate::model) fn run<const TRACED: bool>(
        &mut self,
        entry: usize,
        origin: StartingState,
        cost: i64,
        mut report: impl FnMut(PathEnd),
    ) -> Result<(), Halt> {
        let memory = &mut *self.memory;
        memory.heap.words.truncate(memory.known_words);
        memory.boards.truncate(memory.known_boards);
        memory.waiting.clear();
        memory.waiting_frames.clear();
        memory.fuel = if TRACED {
            TRACING_FUEL
        } else {
            fuel_for(self.case.grid.area())
        };
        memory.frame[HERE] = origin.here;
        memory.frame[self.program.registers..].copy_from_slice(origin.mode);
        let guards = if TRACED {
            memory.assumptions.begin()
        } else {
            SavedGuards::default()
        };
        let mut thread = Thread {
            at: entry,
            toll: Toll::paying(cost),
            odds: 1.0,
            guards,
            options: None,
        };
        loop {
            // It is `None` for a path that is blocked.
            let is_complete = match self.follow::<TRACED>(&mut thread) {
                Ok(reaches_end) => reaches_end.then_some(true),
                Err(None) if TRACED && self.leave_open(&mut thread).is_ok() => continue,
                Err(_) if TRACED && self.memory.fuel > 0 => Some(false),
                Err(halt) => return Err(halt),
            };
            let memory = &mut *self.memory;
            if let Some(is_complete) = is_complete {
                let (registers, mode) = memory.frame.split_at(self.program.registers);
                let Thread { toll, odds, at, .. } = thread;
                report(PathEnd {
                    is_complete,
                    registers,
                    mode,
                    toll,
                    odds,
                    assumptions: &memory.assumptions,
                    terms: &mut memory.terms,
                    at,
                });
            }
            let Some(waiting) = memory.waiting.pop() else {
                return Ok(());
            };
            let first = memory.waiting_frames.len() - memory.frame.len();
            memory
                .frame
                .copy_from_slice(&memory.waiting_frames[first..]);
            memory.waiting_frames.truncate(first);
            if TRACED {
                memory.assumptions.restore(waiting.guards);
                memory.fuel = memory.fuel.checked_sub(FUEL_PER_FORK).ok_or(None)?;
            }
            thread = waiting;
        }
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
                    let value = self.operand::<TRACED>(thread, code)?;
                    self.set_register::<TRACED>(*register, value);
                }
                Instruction::SetVariable(word, code) => {
                    self.memory.frame[program.registers + word] =
                        self.operand::<TRACED>(thread, code)?
                }
                Instruction::SetMembers(set, code, span) => {
                    let list = self.operand::<TRACED>(thread, code)?;
                    self.set_members(*set, list, *span)?;
                }
                Instruction::Change {
                    set,
                    adds,
                    value: register,
                    position,
                    span,
                } => {
                    let position = self.operand::<TRACED>(thread, position)?;
                    self.change(*set, *adds, self.memory.frame[*register], position, *span)?;
                }
                Instruction::Choose {
                    register,
                    options,
                    is_random,
                    span,
                } => {
                    let list = thread
                        .options
                        .map_or_else(|| self.operand::<TRACED>(thread, options), Ok)?;
                    let remaining = Heap::range(list);
                    if remaining.is_empty() {
                        return Ok(false);
                    }
                    // The threads for later options inherit the odds of the first.
                    if thread.options.take().is_none() && *is_random {
                        thread.odds /= remaining.len() as f64;
                    }
                    let copying = self.memory.frame.len() as u64 / FRAME_WORDS_PER_FUEL;
                    self.burn(FUEL_PER_FORK + copying, *span)?;
                    if remaining.len() > 1 {
                        let guards = if TRACED {
                            self.memory.assumptions.save()
                        } else {
                            thread.guards
                        };
                        self.suspend(Thread {
                            options: Some(Heap::rest(list)),
                            guards,
                            ..*thread
                        });
                    }
                    self.set_register::<TRACED>(*register, self.memory.heap.words[remaining.start]);
                }
                Instruction::Step(offset, span) => {
                    let landing = self.asking::<TRACED, _>(thread, |machine| {
                        let offset = machine.value::<TRACED>(offset)?;
                        let target = arithmetic::binary(
                            Binary::AddPlaces,
                            machine.memory.frame[HERE],
                            offset,
                            *span,
                        )?;
                        // A traced move stays an offset, and is wrapped when it is taken.
                        let target = if TRACED {
                            target
                        } else {
                            machine.wrapped(target)
                        };
                        Ok((machine.ask::<TRACED>(IS_ON_GRID, target)? != 0).then_some(target))
                    })?;
                    let Some(landing) = landing else {
                        return Ok(false);
                    };
                    let frame = &mut self.memory.frame;
                    frame[HERE] = landing;
                    frame[LANDING] = landing;
                    frame[RETURN] = next as i64;
                    next = program.enter;
                }
                Instruction::Return => next = self.memory.frame[RETURN] as usize,
                Instruction::Block => return Ok(false),
                Instruction::Pay(code, span) => match self.operand::<TRACED>(thread, code)? {
                    amount @ ..0 => return Err(Some(Fault::negative_cost(amount, *span))),
                    amount => {
                        thread.toll = thread
                            .toll
                            .plus(amount)
                            .ok_or_else(|| Fault::overflow(*span))?
                    }
                },
                Instruction::Raise(code) => {
                    thread.toll.floor = thread.toll.floor.max(self.operand::<TRACED>(thread, code)?)
                }
                Instruction::Deadline(code) => {
                    match thread.toll.due_by(self.operand::<TRACED>(thread, code)?) {
                        Some(toll) => thread.toll = toll,
                        None => return Ok(false),
                    }
                }
                Instruction::Jump(target) => next = *target,
                Instruction::JumpUnless(code, target) => {
                    next = if self.operand::<TRACED>(thread, code)? != 0 {
                        next
                    } else {
                        *target
                    }
                }
                Instruction::CountDown { register, exit, .. }
                    if self.memory.frame[*register] <= 0 =>
                {
                    next = *exit
                }
                Instruction::CountDown { register, span, .. } => {
                    self.burn(1, *span)?;
                    self.memory.frame[*register] -= 1;
                }
                Instruction::TakeFirst { list, exit, .. }
                    if Heap::range(self.memory.frame[*list]).is_empty() =>
                {
                    next = *exit
                }
                Instruction::TakeFirst {
                    list, member, span, ..
                } => {
                    self.burn(1, *span)?;
                    let remaining = self.memory.frame[*list];
                    self.set_register::<TRACED>(*member, self.memory.heap.members(remaining)[0]);
                    self.memory.frame[*list] = Heap::rest(remaining);
                }
                Instruction::Finish(span) => {
                    let here = self.memory.frame[HERE];
                    let is_on_grid = self.asking::<TRACED, _>(thread, |machine| {
                        machine.ask::<TRACED>(IS_ON_GRID, here)
                    })?;
                    if is_on_grid == 0 {
                        return Err(Some(Fault::out_of_range(
                            "here",
                            &Value::Cell(word::cell(here)),
                            *span,
                        )));
                    }
                    return self.check_ranges(*span).map(|()| true);
                }
                Instruction::Succeed => return Ok(true),
            }
            thread.at = next;
        }
    }
}
