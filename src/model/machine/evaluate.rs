//! The values of expressions.

use super::memory::{Machine, Ran};
use crate::model::arithmetic;
use crate::model::code::{Code, Question};
use crate::model::heap::Heap;
use crate::model::word;
use crate::outcome::Fault;
use crate::rules::tree::Quantifier;
use crate::rules::{Span, Value};

impl Machine<'_> {
    /// Most operands are leaves, so these are read inline and only the rest take a call.
    #[expect(
        clippy::wildcard_enum_match_arm,
        reason = "`compound` takes every kind of code"
    )]
    #[inline(always)]
    pub(super) fn value<const TRACED: bool>(&mut self, code: &Code) -> Ran<i64> {
        match *code {
            Code::Word(word) => Ok(word),
            Code::Register(register)
                if TRACED && self.memory.assumptions.open.holds_term(register) =>
            {
                Err(None)
            }
            Code::Register(register) => Ok(self.memory.frame[register]),
            Code::Variable(word) => Ok(self.memory.frame[self.program.registers + word]),
            Code::Known(number) => self.known(number),
            _ => self.compound::<TRACED>(code),
        }
    }

    fn compound<const TRACED: bool>(&mut self, code: &Code) -> Ran<i64> {
        match code {
            Code::Word(_) | Code::Register(_) | Code::Variable(_) | Code::Known(_) => {
                self.value::<TRACED>(code)
            }
            Code::Rows => Ok(self.case.grid.rows as i64),
            Code::Cols => Ok(self.case.grid.cols as i64),
            Code::Field(number) => Ok(self.field(*number)),
            Code::Anchored(_) if TRACED => Err(None),
            Code::Anchored(inner) => self.value::<TRACED>(inner),
            Code::Unary(unary, operand, span) => Ok(arithmetic::unary(
                *unary,
                self.value::<TRACED>(operand)?,
                *span,
            )?),
            Code::Binary(binary, pair, span) => {
                let left = self.value::<TRACED>(&pair[0])?;
                let right = self.value::<TRACED>(&pair[1])?;
                Ok(arithmetic::binary(*binary, left, right, *span)?)
            }
            Code::Between(parts) => {
                let value = self.value::<TRACED>(&parts[0])?;
                let least = self.value::<TRACED>(&parts[1])?;
                let most = self.value::<TRACED>(&parts[2])?;
                Ok((least..=most).contains(&value).into())
            }
            Code::If(parts) => {
                let holds = self.value::<TRACED>(&parts[0])? != 0;
                self.value::<TRACED>(&parts[if holds { 1 } else { 2 }])
            }
            Code::Bind(register, pair) => {
                let argument = self.value::<TRACED>(&pair[0])?;
                self.set_register::<TRACED>(*register, argument);
                self.value::<TRACED>(&pair[1])
            }
            Code::Quantify(quantifier, register, pair, span) => {
                self.quantify::<TRACED>(*quantifier, *register, pair, *span)
            }
            Code::Ask(question, cell) => {
                let cell = self.value::<TRACED>(cell)?;
                self.ask::<TRACED>(*question, cell)
            }
            Code::Position(list, value) => {
                let value = self.value::<TRACED>(value)?;
                self.position(*list, value)
            }
            Code::Holds(set, position) => {
                let position = self.value::<TRACED>(position)?;
                Ok(self.holds(*set, position).into())
            }
            Code::Size(set) => Ok(self
                .words_of(*set)
                .iter()
                .map(|word| i64::from(word.count_ones()))
                .sum()),
            Code::HasWords(set, words) => {
                let words = self.value::<TRACED>(words)?;
                Ok((self.words_of(*set) == self.memory.heap.members(words)).into())
            }
            Code::Members(set) => self.list_members(*set),
            Code::WordsOf(set, members) => self
                .value::<TRACED>(members)
                .and_then(|members| self.words_for(*set, members)),
            Code::Distinct(list) => self.value::<TRACED>(list).map(|list| self.distinct(list)),
            Code::OnLists(operation, operands, last_type, span) => {
                self.on_lists::<TRACED>(*operation, operands, last_type, *span)
            }
        }
    }

    /// In a trace, the cell is an offset from the agent, and the answer is assumed.
    #[inline(always)]
    pub(super) fn ask<const TRACED: bool>(&mut self, question: usize, cell: i64) -> Ran<i64> {
        if TRACED {
            return self
                .memory
                .assumptions
                .ask(question, word::offset(cell))
                .ok_or(None);
        }
        match self.program.questions[question].question {
            Question::IsOnGrid => Ok(self.case.grid.index(word::cell(cell)).is_some().into()),
            Question::Tile => Ok(self.tile(cell)),
            Question::TileIn(list) => Ok((self.position(list, self.tile(cell))? != 0).into()),
            Question::IsIn(list) => Ok((self.position(list, cell)? != 0).into()),
            Question::PositionIn(list) => self.position(list, cell),
        }
    }

    #[inline(always)]
    pub(super) fn tile(&self, cell: i64) -> i64 {
        match self.case.grid.index(word::cell(cell)) {
            Some(index) => self.case.grid.code(index),
            None => self.memory.outside,
        }
    }

    /// The cell itself, unless the edges wrap.
    #[inline]
    pub(super) fn wrapped(&self, cell: i64) -> i64 {
        if !self.problem.edges_wrap {
            return cell;
        }
        let cell = word::cell(cell);
        let row = (cell.row - 1).rem_euclid(self.case.grid.rows as i32) + 1;
        let col = (cell.col - 1).rem_euclid(self.case.grid.cols as i32) + 1;
        word::place(row, col)
    }

    #[inline(never)]
    fn field(&mut self, number: usize) -> i64 {
        let value = &self.case.fields[number];
        if let Value::List(members) = value {
            return self.memory.heap.add(members.iter().map(word::encode));
        }
        word::encode(value)
    }

    #[inline(never)]
    fn quantify<const TRACED: bool>(
        &mut self,
        quantifier: Quantifier,
        register: usize,
        [list, body]: &[Code; 2],
        span: Span,
    ) -> Ran<i64> {
        let mut total = Some(0_i64);
        let mut extreme = None;
        let mut kept = Vec::new();
        for index in Heap::range(self.value::<TRACED>(list)?) {
            self.burn(1, span)?;
            let member = self.memory.heap.words[index];
            self.set_register::<TRACED>(register, member);
            let value = self.value::<TRACED>(body)?;
            match quantifier {
                Quantifier::Any if value != 0 => return Ok(value),
                Quantifier::All if value == 0 => return Ok(value),
                Quantifier::Any | Quantifier::All => {}
                Quantifier::Count | Quantifier::Sum => {
                    total = total.and_then(|total| total.checked_add(value))
                }
                Quantifier::Minimum => extreme = Some(value.min(extreme.unwrap_or(value))),
                Quantifier::Maximum => extreme = extreme.max(Some(value)),
                Quantifier::Filter => kept.extend((value != 0).then_some(member)),
                Quantifier::Map => kept.push(value),
                Quantifier::Board | Quantifier::Sorted | Quantifier::Distinct => {
                    unreachable!("the checker keeps this out of a search")
                }
            }
        }
        Ok(match quantifier {
            Quantifier::Any => false.into(),
            Quantifier::All => true.into(),
            Quantifier::Count | Quantifier::Sum => total.ok_or_else(|| Fault::overflow(span))?,
            Quantifier::Minimum | Quantifier::Maximum => {
                extreme.ok_or_else(|| Fault::empty_list(span))?
            }
            Quantifier::Filter | Quantifier::Map => self.memory.heap.add(kept),
            Quantifier::Board | Quantifier::Sorted | Quantifier::Distinct => {
                unreachable!("the checker keeps this out of a search")
            }
        })
    }
}
