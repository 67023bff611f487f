//! Works out what depends on the case alone.

use super::memory::{KnownValue, Machine};
use super::variables::MEMBERS_PER_WORD;
use crate::model::heap::{Finder, Heap};
use crate::model::program::{SetLayout, VariableLayout};
use crate::outcome::{Fault, MOST_SET_MEMBERS, fuel_for};
use crate::rules::tree::Type;

/// Together, the known values may do the work of so many actions, as in the reference.
const ACTIONS_OF_FUEL_FOR_KNOWNS: u64 = 2;

/// It comes before each value in a key, to tell that from the number of a known value with a fault.
const VALUE_FOLLOWS: i64 = -1;

impl Machine<'_> {
    pub(in crate::model) fn load(&mut self) -> Result<(), Box<Fault>> {
        let program = self.program;
        self.memory.frame.resize(program.registers, 0);
        match self.memory.lasting_words {
            Some(length) => self.memory.heap.words.truncate(length),
            None => {
                self.memory.outside = self.problem.layout.grid.alphabet.outside().integer();
                let placeholder = KnownValue {
                    word: Ok(0),
                    finder: Finder::Scan,
                };
                self.memory.knowns = vec![placeholder; program.knowns.len()];
                self.work_out(false, fuel_for(0));
                self.memory.lasting_words = Some(self.memory.heap.words.len());
            }
        }
        self.memory.boards.clear();
        self.work_out(true, fuel_for(self.case.grid.area()));
        self.memory.known_words = self.memory.heap.words.len();
        self.memory.known_boards = self.memory.boards.len();
        self.lay_out_sets()?;
        self.memory
            .frame
            .resize(program.registers + self.mode_width(), 0);
        Ok(())
    }

    /// Gives each set its words in a mode.
    fn lay_out_sets(&mut self) -> Result<(), Box<Fault>> {
        self.memory.set_words.clear();
        let mut members = 0;
        for &SetLayout { variable, universe } in &self.program.sets {
            let size = Heap::length(self.memory.knowns[universe].word.clone()?);
            members += size;
            if members > MOST_SET_MEMBERS {
                return Err(Fault::too_wide(
                    members,
                    self.problem.variables[variable].span,
                ));
            }
            let first = self.mode_width();
            self.memory
                .set_words
                .push(first..first + size.div_ceil(MEMBERS_PER_WORD));
        }
        Ok(())
    }

    /// Evaluates the known values that depend on the case, or else those that do not.
    fn work_out(&mut self, depends_on_case: bool, fuel_for_action: u64) {
        self.memory.fuel = ACTIONS_OF_FUEL_FOR_KNOWNS * fuel_for_action;
        for (number, known) in self.program.knowns.iter().enumerate() {
            if known.depends_on_case == depends_on_case {
                let word = self
                    .value::<false>(&known.code)
                    .map_err(|halt| halt.expect("only a trace halts with no fault"));
                let finder = match word {
                    Ok(list) if known.is_searched => {
                        Finder::for_members(self.memory.heap.members(list))
                    }
                    _ => Finder::Scan,
                };
                self.memory.knowns[number] = KnownValue { word, finder };
            }
        }
    }

    /// Writes down everything of the case that modes and tables depend on, classes aside.
    pub(in crate::model) fn write_key(&self, key: &mut Vec<i64>) {
        key.clear();
        let knowns = self.program.knowns.iter().zip(&self.memory.knowns);
        for (number, (known, value)) in knowns.enumerate() {
            // A term may read any known value that has no fault.
            key.extend(value.word.is_err().then_some(number as i64));
            if known.shapes_tables
                && known.depends_on_case
                && let Ok(word) = value.word
            {
                key.push(VALUE_FOLLOWS);
                self.append_to_key(word, &known.value_type, key);
            }
        }
        for set in &self.program.sets {
            key.push(self.known_members(set.universe).map_or(0, <[_]>::len) as i64);
        }
        // The range of a variable that holds a cell is the grid.
        if self
            .program
            .variables
            .iter()
            .any(|layout| matches!(layout, VariableLayout::Cell { .. }))
        {
            key.extend([self.case.grid.rows as i64, self.case.grid.cols as i64]);
        }
    }

    fn append_to_key(&self, word: i64, value_type: &Type, key: &mut Vec<i64>) {
        if value_type.is_scalar() {
            return key.push(word);
        }
        match value_type.member() {
            Some(member) if member.is_scalar() => {
                key.push(self.memory.heap.members(word).len() as i64);
                key.extend(self.memory.heap.members(word));
            }
            // Nested lists may share members, and be far longer written out than the whole heap.
            _ => {
                key.extend([word, self.memory.known_words as i64]);
                key.extend(&self.memory.heap.words[..self.memory.known_words]);
            }
        }
    }

    /// How many modes there could be at most.
    pub(in crate::model) fn most_modes(&self) -> u64 {
        let counts = self
            .program
            .variables
            .iter()
            .map(|&layout| self.count_values(layout));
        counts.fold(1, u64::saturating_mul).max(1)
    }

    /// How many values a variable can hold. For a large set, it stops at 2^63.
    pub(in crate::model) fn count_values(&self, layout: VariableLayout) -> u64 {
        let length = |list| self.known_members(list).map_or(1, <[_]>::len) as u64;
        match layout {
            VariableLayout::Range { least, most, .. } => {
                match (self.known(least), self.known(most)) {
                    (Ok(least), Ok(most)) => most.abs_diff(least).saturating_add(1),
                    _ => 1,
                }
            }
            VariableLayout::OneOf { list, .. } => length(list),
            VariableLayout::Cell { .. } => self.case.grid.area() as u64,
            VariableLayout::Set(set) => 1 << length(self.program.sets[set].universe).min(63),
        }
    }
}
