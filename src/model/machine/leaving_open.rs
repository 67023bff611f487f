//! Takes a trace past an instruction that it cannot settle, by making a term of the operand.

use super::memory::{Machine, Ran, Thread};
use crate::model::code::{Binary, IS_ON_GRID, Instruction};
use crate::model::recipe::{OpenLocal, TermRecipe};
use crate::model::residue::Residue;
use crate::model::terms::{Term, TermId, Terms};
use crate::model::toll::Toll;
use crate::model::word;

/// A cell so near the agent is within the farthest coordinate, wherever the agent is.
const FARTHEST_NEAR: usize = 1 << 20;

impl Machine<'_> {
    /// Carries out the thread's next instruction, or else halts again.
    pub(super) fn leave_open(&mut self, thread: &mut Thread) -> Ran<()> {
        let program = self.program;
        let recipe = program.recipes.get(&thread.at).ok_or(None)?;
        let term = self.asking::<true, _>(thread, |machine| machine.term(recipe))?;
        let instruction = &program.instructions[thread.at];
        if let Instruction::JumpUnless(_, target) = *instruction {
            return self.branch(thread, term, target);
        }
        if let Instruction::SetRegister(register, _) = *instruction {
            self.hold_term(register, term)?;
        } else {
            #[expect(clippy::wildcard_enum_match_arm, reason = "halting is always safe")]
            let charge = match instruction {
                Instruction::Pay(..) => Residue::paying,
                Instruction::Raise(_) => Residue::raising,
                Instruction::Deadline(_) => Residue::due_by,
                _ => return Err(None),
            };
            let open = &mut self.memory.assumptions.open;
            let terms = &mut self.memory.terms;
            let so_far = open.residue.then(thread.toll, terms).ok_or(None)?;
            open.residue = charge(so_far, term, terms).ok_or(None)?;
            thread.toll = Toll::paying(0);
        }
        thread.at += 1;
        Ok(())
    }

    /// Goes on where the test holds, and leaves a thread waiting for where it fails.
    fn branch(&mut self, thread: &mut Thread, test: TermId, target: usize) -> Ran<()> {
        let terms = &mut self.memory.terms;
        if let Some(holds) = terms.as_word(test) {
            thread.at = if holds != 0 { thread.at + 1 } else { target };
            return Ok(());
        }
        let assumptions = &mut self.memory.assumptions;
        let [failing, holding] =
            [false, true].map(|holds| assumptions.open.residue.assuming(test, holds, terms));
        let (failing, holding) = failing.zip(holding).ok_or(None)?;
        assumptions.open.residue = failing;
        let guards = assumptions.save();
        assumptions.open.residue = holding;
        self.suspend(Thread {
            at: target,
            guards,
            ..*thread
        });
        thread.at += 1;
        Ok(())
    }

    fn hold_term(&mut self, register: usize, term: TermId) -> Ran<()> {
        if !self.memory.assumptions.open.open(register) {
            return Err(None);
        }
        self.memory.frame[register] = term.register() as i64;
        Ok(())
    }

    fn term(&mut self, recipe: &TermRecipe) -> Ran<TermId> {
        let term = match recipe {
            TermRecipe::Settled(code) => Term::Word(self.value::<true>(code)?),
            TermRecipe::Near(code) => near(self.value::<true>(code)?)?,
            &TermRecipe::Local(OpenLocal { register, is_cell }) => {
                let held = self.memory.frame[register];
                if self.memory.assumptions.open.holds_term(register) {
                    return Ok(Terms::with_number(held));
                }
                if is_cell {
                    near(held)?
                } else {
                    Term::Word(held)
                }
            }
            TermRecipe::Bind(local, pair) => {
                let argument = self.term(&pair[0])?;
                self.bind(*local, argument)?;
                return self.term(&pair[1]);
            }
            TermRecipe::Unary(unary, operand) => Term::Unary(*unary, self.term(operand)?),
            TermRecipe::Binary(binary, pair) => {
                Term::Binary(*binary, self.term(&pair[0])?, self.term(&pair[1])?)
            }
            TermRecipe::Between(parts) => {
                let value = self.term(&parts[0])?;
                let (least, most) = (self.term(&parts[1])?, self.term(&parts[2])?);
                let terms = &mut self.memory.terms;
                let is_high_enough = terms
                    .binary(Binary::GreaterOrEqual, value, least)
                    .ok_or(None)?;
                let is_low_enough = terms.binary(Binary::LessOrEqual, value, most).ok_or(None)?;
                Term::If(is_high_enough, is_low_enough, terms.word(0))
            }
            TermRecipe::If(parts) => {
                let test = self.term(&parts[0])?;
                match self.memory.terms.as_word(test) {
                    Some(0) => return self.term(&parts[2]),
                    Some(_) => return self.term(&parts[1]),
                    None => Term::If(test, self.term(&parts[1])?, self.term(&parts[2])?),
                }
            }
            TermRecipe::Tile(cell) => self.term(cell).and_then(|cell| self.tile_term(cell))?,
            TermRecipe::IsOnGrid(cell) => Term::IsOnGrid(self.term(cell)?),
            TermRecipe::Distance(board, cell) => {
                self.known(*board)?;
                Term::Distance(*board, self.term(cell)?)
            }
            TermRecipe::Position(list, member) => {
                self.known(*list)?;
                Term::Position(*list, self.term(member)?)
            }
        };
        self.memory.terms.make(term).ok_or(None)
    }

    /// A local holds a plain value where it can, so that settled code can read it.
    fn bind(&mut self, OpenLocal { register, is_cell }: OpenLocal, term: TermId) -> Ran<()> {
        match (self.memory.terms.get(term), is_cell) {
            (Term::Word(word), false) => self.set_register::<true>(register, word),
            (Term::Near(near), true) => {
                self.set_register::<true>(register, word::place(near.row, near.col))
            }
            _ => self.hold_term(register, term)?,
        }
        Ok(())
    }

    /// Knowing that a cell is on the grid keeps `never` out of the range of its tile.
    fn tile_term(&mut self, cell: TermId) -> Ran<Term> {
        let Term::Near(near) = self.memory.terms.get(cell) else {
            return Ok(Term::Tile(cell));
        };
        Ok(match self.memory.assumptions.ask(IS_ON_GRID, near) {
            Some(0) => Term::Word(self.memory.outside),
            Some(_) => Term::TileNear(near),
            None => Term::Tile(cell),
        })
    }
}

fn near(offset: i64) -> Ran<Term> {
    let offset = word::offset(offset);
    let is_near = offset.reach() <= FARTHEST_NEAR;
    is_near.then_some(Term::Near(offset)).ok_or(None)
}
