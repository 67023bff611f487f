//! Variables and their ranges.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::{Attempt, Evaluated, Interpreter};
use crate::outcome::{Fault, MOST_SET_MEMBERS, State};
use crate::rules::tree::{Domain, Expression, Target};
use crate::rules::{Span, Value};

/// The list that a variable ranges over.
pub(super) struct Ranks {
    positions: HashMap<Value, usize>,
    length: usize,
}

impl Interpreter<'_> {
    pub(super) fn assign(&mut self, target: Target, value: Value, attempt: &mut Attempt, span: Span) -> Evaluated<()> {
        match target {
            Target::Here => attempt.state.here = value.cell(),
            Target::Local(slot) => attempt.set_local(slot, value),
            Target::Variable(number) => {
                attempt.state.values[number] = match &self.problem.variables[number].domain {
                    Domain::SetOf(universe) => self.as_set(number, universe, value.members(), span)?,
                    _ => value,
                }
            }
        }
        Ok(())
    }

    /// The members without repeats, in the order of the declaration, so that equal sets are equal lists.
    fn as_set(&mut self, number: usize, universe: &Expression, members: &[Value], span: Span) -> Evaluated<Value> {
        self.burn(members.len() as u64 / 8, span)?;
        let mut ranked = Vec::new();
        for member in members {
            let name = &self.problem.variables[number].name;
            let rank = self.rank(number, universe, member)?.ok_or_else(|| Fault::not_a_member(name, member, span))?;
            ranked.push((rank, member.clone()));
        }
        ranked.sort();
        ranked.dedup();
        Ok(Value::list_of(ranked.into_iter().map(|(_, member)| member)))
    }

    fn rank(&mut self, number: usize, list: &Expression, value: &Value) -> Evaluated<Option<usize>> {
        Ok(self.ranks(number, list)?.positions.get(value).copied())
    }

    fn ranks(&mut self, number: usize, list: &Expression) -> Evaluated<&Ranks> {
        if !self.ranks.contains_key(&number) {
            let list = self.evaluate(list)?;
            // Backwards, so that the first of equal members stays.
            let positions = list.members().iter().cloned().zip(0..list.members().len()).rev().collect();
            self.ranks.insert(number, Ranks { positions, length: list.members().len() });
        }
        Ok(&self.ranks[&number])
    }

    fn bounds(&mut self, number: usize, least: &Expression, most: &Expression) -> Evaluated<&RangeInclusive<Value>> {
        if !self.bounds.contains_key(&number) {
            let bounds = self.evaluate(least)?..=self.evaluate(most)?;
            self.bounds.insert(number, bounds);
        }
        Ok(&self.bounds[&number])
    }

    /// Refuses sets that would make a state wider than the limit.
    pub(super) fn check_width(&mut self) -> Evaluated<()> {
        let mut members = 0;
        for (number, variable) in self.problem.variables.iter().enumerate() {
            if let Domain::SetOf(universe) = &variable.domain {
                members += self.ranks(number, universe)?.length;
                if members > MOST_SET_MEMBERS {
                    return Err(Fault::too_wide(members, variable.span));
                }
            }
        }
        Ok(())
    }

    pub(super) fn check_ranges(&mut self, state: &State, span: Span) -> Evaluated<()> {
        if self.case.grid.index(state.here).is_none() {
            return Err(Fault::out_of_range("here", &Value::Cell(state.here), span));
        }
        for (number, (variable, value)) in self.problem.variables.iter().zip(&state.values).enumerate() {
            let fits = match &variable.domain {
                Domain::Range(least, most) => self.bounds(number, least, most)?.contains(value),
                Domain::OneOf(list) => self.rank(number, list, value)?.is_some(),
                Domain::Cell => self.case.grid.index(value.cell()).is_some(),
                Domain::SetOf(_) => true,
            };
            if !fits {
                return Err(Fault::out_of_range(&variable.name, value, span));
            }
        }
        Ok(())
    }
}
