//! Variables in a frame: sets as bits, and ranges.

use std::ops::Range;

use super::{Machine, Ran};
use crate::model::heap::Heap;
use crate::model::program::Slot;
use crate::model::word;
use crate::outcome::Fault;
use crate::rules::{Span, Value};

/// The word and the bit of a position that counts from 1.
fn bit(position: i64) -> (usize, i64) {
    ((position - 1) as usize / 64, 1 << ((position - 1) % 64))
}

fn chosen<'a>(universe: &'a [i64], words: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
    let is_held = |index: usize| words[index / 64] >> (index % 64) & 1 != 0;
    universe.iter().enumerate().filter(move |(index, _)| is_held(*index)).map(|(_, member)| *member)
}

impl Machine<'_> {
    #[inline]
    pub(super) fn words_of(&self, set: usize) -> &[i64] {
        &self.memory.frame[self.program.registers..][self.memory.set_words[set].clone()]
    }

    pub(in crate::model) fn set(&self, variable: usize) -> Option<(Range<usize>, usize)> {
        let Slot::Set(set) = self.program.slots[variable] else { return None };
        Some((self.memory.set_words[set].clone(), self.known_members(self.program.sets[set].1)?.len()))
    }

    fn words_of_mut(&mut self, set: usize) -> &mut [i64] {
        &mut self.memory.frame[self.program.registers..][self.memory.set_words[set].clone()]
    }

    #[inline]
    pub(super) fn holds(&self, set: usize, position: i64) -> bool {
        position != 0 && self.words_of(set)[bit(position).0] & bit(position).1 != 0
    }

    pub(super) fn change(&mut self, set: usize, adds: bool, value: i64, position: i64, span: Span) -> Ran<()> {
        if position != 0 {
            let (index, mask) = bit(position);
            let word = &mut self.words_of_mut(set)[index];
            *word = if adds { *word | mask } else { *word & !mask };
        } else if adds {
            let variable = &self.problem.variables[self.program.sets[set].0];
            let value = word::decode(value, variable.value_type.member().unwrap_or(&variable.value_type));
            return Err(Some(Fault::not_a_member(&variable.name, &value, span)));
        }
        Ok(())
    }

    pub(super) fn set_members(&mut self, set: usize, list: i64, span: Span) -> Ran<()> {
        self.burn(Heap::range(list).len() as u64 / 8, span)?;
        self.words_of_mut(set).fill(0);
        Heap::range(list).try_for_each(|index| {
            let member = self.memory.heap.words[index];
            self.change(set, true, member, self.position(self.program.sets[set].1, member)?, span)
        })
    }

    #[inline(never)]
    pub(super) fn list_members(&mut self, set: usize) -> Ran<i64> {
        let (variable, universe) = self.program.sets[set];
        let members: Vec<i64> = chosen(self.memory.heap.members(self.known(universe)?), self.words_of(set)).collect();
        self.burn(members.len() as u64 / 8, self.problem.variables[variable].span)?;
        Ok(self.memory.heap.add(members))
    }

    #[inline(never)]
    pub(super) fn words_for(&mut self, set: usize, members: i64) -> Ran<i64> {
        let universe = self.program.sets[set].1;
        let mut words = vec![0; Heap::range(self.known(universe)?).len().div_ceil(64)];
        for &member in self.memory.heap.members(members) {
            match self.position(universe, member)? {
                // One word too many, so that no set ever has these.
                0 => words.push(0),
                position => words[bit(position).0] |= bit(position).1,
            }
        }
        Ok(self.memory.heap.add(words))
    }

    pub(super) fn check_ranges(&self, span: Span) -> Ran<()> {
        let mode = &self.memory.frame[self.program.registers..];
        for (slot, variable) in self.program.slots.iter().zip(&self.problem.variables) {
            let (word, fits) = match *slot {
                Slot::Range { word, least, most } => {
                    (word, (self.known(least)?..=self.known(most)?).contains(&mode[word]))
                }
                Slot::OneOf { word, list } => (word, self.position(list, mode[word])? != 0),
                Slot::Cell { word } => (word, self.case.grid.index(word::cell(mode[word])).is_some()),
                Slot::Set(_) => continue,
            };
            if !fits {
                return Err(Some(Fault::out_of_range(
                    &variable.name,
                    &word::decode(mode[word], &variable.value_type),
                    span,
                )));
            }
        }
        Ok(())
    }

    /// The variables of a mode.
    pub(in crate::model) fn values(&self, mode: &[i64]) -> Vec<Value> {
        let slots = self.program.slots.iter().zip(&self.problem.variables);
        let values = slots.map(|(slot, variable)| {
            let decode = |word| word::decode(word, variable.value_type.member().unwrap_or(&variable.value_type));
            match *slot {
                Slot::Range { word, .. } | Slot::OneOf { word, .. } | Slot::Cell { word } => decode(mode[word]),
                Slot::Set(set) => {
                    let universe = self.known_members(self.program.sets[set].1).unwrap_or_default();
                    Value::list_of(chosen(universe, &mode[self.memory.set_words[set].clone()]).map(decode))
                }
            }
        });
        values.collect()
    }
}
