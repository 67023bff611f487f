//! Works out what depends on the case alone.

use super::{KnownValue, Machine};
use crate::model::heap::Finder;
use crate::model::program::Slot;
use crate::outcome::{Fault, MOST_SET_MEMBERS, fuel_for};
use crate::rules::tree::Type;

impl Machine<'_> {
    pub(in crate::model) fn load(&mut self) -> Result<(), Box<Fault>> {
        let program = self.program;
        self.memory.frame.resize(program.registers, 0);
        match self.memory.lasting_words {
            Some(length) => self.memory.heap.words.truncate(length),
            None => {
                self.memory.outside = self.problem.layout.grid.alphabet.outside().integer();
                self.memory.knowns = vec![KnownValue { word: Ok(0), finder: Finder::Scan }; program.knowns.len()];
                self.work_out(false, fuel_for(0));
                self.memory.lasting_words = Some(self.memory.heap.words.len());
            }
        }
        self.work_out(true, fuel_for(self.case.grid.area()));
        self.memory.known_words = self.memory.heap.words.len();

        self.memory.set_words.clear();
        let mut members = 0;
        for &(variable, universe) in &program.sets {
            let size = self.memory.heap.members(self.memory.knowns[universe].word.clone()?).len();
            members += size;
            if members > MOST_SET_MEMBERS {
                return Err(Fault::too_wide(members, self.problem.variables[variable].span));
            }
            let first = self.width();
            self.memory.set_words.push(first..first + size.div_ceil(64));
        }
        self.memory.frame.resize(program.registers + self.width(), 0);
        Ok(())
    }

    fn work_out(&mut self, depends_on_case: bool, fuel: u64) {
        self.memory.fuel = 2 * fuel;
        for (number, known) in self.program.knowns.iter().enumerate() {
            if known.depends_on_case == depends_on_case {
                let word =
                    self.value::<false>(&known.code).map_err(|halt| halt.expect("only a trace halts with no fault"));
                let finder = match word {
                    Ok(list) if known.is_searched => Finder::for_members(self.memory.heap.members(list)),
                    _ => Finder::Scan,
                };
                self.memory.knowns[number] = KnownValue { word, finder };
            }
        }
    }

    /// Everything of the case that modes and tables depend on, classes aside.
    pub(in crate::model) fn key(&self, key: &mut Vec<i64>) {
        key.clear();
        for (known, value) in self.program.knowns.iter().zip(&self.memory.knowns) {
            if known.shapes_tables && known.depends_on_case {
                key.push(value.word.is_ok().into());
                value.word.iter().for_each(|&word| self.spell(word, &known.value_type, key));
            }
        }
        let sizes = self.program.sets.iter().map(|&(_, universe)| self.known_members(universe).map_or(0, <[_]>::len));
        key.extend(sizes.map(|size| size as i64));
        if self.program.slots.iter().any(|slot| matches!(slot, Slot::Cell { .. })) {
            key.extend([self.case.grid.rows as i64, self.case.grid.cols as i64]);
        }
    }

    fn spell(&self, word: i64, value_type: &Type, key: &mut Vec<i64>) {
        if value_type.is_scalar() {
            return key.push(word);
        }
        match value_type.member() {
            Some(member) if member.is_scalar() => {
                key.push(self.memory.heap.members(word).len() as i64);
                key.extend(self.memory.heap.members(word));
            }
            // Lists within lists may share members, and be far longer spelt out than the heap that holds them.
            _ => {
                key.extend([word, self.memory.known_words as i64]);
                key.extend(&self.memory.heap.words[..self.memory.known_words]);
            }
        }
    }

    /// How many modes there could be at most.
    pub(in crate::model) fn most_modes(&self) -> u64 {
        let length = |list| self.known_members(list).map_or(1, <[_]>::len) as u64;
        let values = |slot: &Slot| match *slot {
            Slot::Range { least, most, .. } => match (self.known(least), self.known(most)) {
                (Ok(least), Ok(most)) => most.abs_diff(least).saturating_add(1),
                _ => 1,
            },
            Slot::OneOf { list, .. } => length(list),
            Slot::Cell { .. } => self.case.grid.area() as u64,
            Slot::Set(set) => 1 << length(self.program.sets[set].1).min(63),
        };
        self.program.slots.iter().map(values).fold(1, u64::saturating_mul).max(1)
    }
}
