//! The rules, applied to one case: what the interpreter keeps, and the fuel that bounds its work.
//!
//! The other files of this folder say what each part of the rules means.

use std::mem;
use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::attempt::Attempt;
use crate::input::Case;
use crate::outcome::{
    FUEL_PER_CELL, Fault, MOST_SET_MEMBERS, Region, Route, State, fuel_for, fuel_for_a_round,
};
use crate::rules::tree::{Domain, Expression, Operation, Target};
use crate::rules::{Problem, Span, Value};

/// What stands in for the base of an action's fuel, where the interpreter is impatient.
const IMPATIENT_FUEL: u64 = 20_000;
/// All that depends on the case alone may burn as much as so many actions.
const ACTIONS_OF_FUEL_FOR_A_CASE: u64 = 2;
/// Sorting so many members of a set burns one unit of fuel.
const MEMBERS_SORTED_PER_FUEL: u64 = 8;

pub(super) type Evaluated<T> = Result<T, Box<Fault>>;

pub(crate) struct Interpreter<'a> {
    pub(super) problem: &'a Problem,
    pub(super) case: &'a Case,
    constants: HashMap<usize, Value>,
    /// Lists of cells and distance fields, which take a pass over the grid to make.
    pub(super) places: HashMap<(Operation, Vec<Value>), Value>,
    ranks: HashMap<usize, Ranks>,
    /// For a variable that ranges over integers or tiles, the least and the most.
    bounds: HashMap<usize, RangeInclusive<Value>>,
    pub(super) results: Results<'a>,
    /// What is left for the action or the expression at hand.
    fuel: u64,
    /// All that depends on the case alone shares this: constants, ranges and conditions.
    fuel_for_case: u64,
    fuel_for_action: u64,
    fuel_for_constant: u64,
}

/// What only the answer can read.
#[derive(Default)]
pub(super) struct Results<'a> {
    pub(super) case_number: usize,
    pub(super) cost: i64,
    pub(super) best: i64,
    pub(super) ways: i64,
    pub(super) region: Option<&'a Region>,
    pub(super) route: Option<&'a Route>,
}

/// The list that a variable ranges over.
struct Ranks {
    /// Where each value first stands in it.
    positions: HashMap<Value, usize>,
    length: usize,
}

impl<'a> Interpreter<'a> {
    pub(crate) fn new(problem: &'a Problem, case: &'a Case) -> Self {
        let fuel_for_action = match problem.procedure {
            Some(_) => fuel_for_a_round(case.grid.area()),
            None => fuel_for(case.grid.area()),
        };
        Self {
            problem,
            case,
            constants: HashMap::new(),
            places: HashMap::new(),
            ranks: HashMap::new(),
            bounds: HashMap::new(),
            results: Results::default(),
            fuel: 0,
            fuel_for_case: ACTIONS_OF_FUEL_FOR_A_CASE * fuel_for_action,
            fuel_for_action,
            fuel_for_constant: fuel_for_action,
        }
    }

    /// For callers who would rather have a fault than wait for a long action.
    pub(crate) fn impatient(self) -> Self {
        let fuel_for_action = IMPATIENT_FUEL + FUEL_PER_CELL * self.case.grid.area() as u64;
        Self {
            fuel_for_action,
            ..self
        }
    }

    /// The value of an expression that depends on the case alone.
    pub(crate) fn evaluate(&mut self, expression: &Expression) -> Evaluated<Value> {
        let allowed = self.fuel_for_constant.min(self.fuel_for_case);
        let callers_fuel = mem::replace(&mut self.fuel, allowed);
        let value = self.value(expression, &mut Attempt::stateless(0));
        let burnt = allowed - self.fuel;
        self.fuel = callers_fuel;
        self.fuel_for_case = self.fuel_for_case.saturating_sub(burnt);
        value
    }

    pub(super) fn constant(&mut self, number: usize) -> Evaluated<Value> {
        if let Some(value) = self.constants.get(&number) {
            return Ok(value.clone());
        }
        let value = self.evaluate(&self.problem.constants[number].value)?;
        self.constants.insert(number, value.clone());
        Ok(value)
    }

    pub(super) fn refuel(&mut self) {
        self.fuel = self.fuel_for_action;
    }

    /// However much fuel a procedure has, no one list of it may fill the memory.
    pub(super) fn check_length(&self, length: usize, span: Span) -> Evaluated<()> {
        if length as u64 > fuel_for(self.case.grid.area()) {
            return Err(Fault::out_of_fuel(span));
        }
        Ok(())
    }

    pub(super) fn burn(&mut self, amount: u64, span: Span) -> Evaluated<()> {
        self.check_length(amount.try_into().unwrap_or(usize::MAX), span)?;
        self.fuel = self
            .fuel
            .checked_sub(amount)
            .ok_or_else(|| Fault::out_of_fuel(span))?;
        Ok(())
    }

    pub(super) fn assign(
        &mut self,
        target: Target,
        value: Value,
        attempt: &mut Attempt,
        span: Span,
    ) -> Evaluated<()> {
        match target {
            Target::Here => attempt.state.here = value.cell(),
            Target::Local(slot) => attempt.set_local(slot, value),
            Target::Variable(number) => {
                attempt.state.values[number] = match &self.problem.variables[number].domain {
                    Domain::SetOf(universe) => {
                        self.as_set(number, universe, value.members(), span)?
                    }
                    Domain::Range(..) | Domain::OneOf(_) | Domain::Cell | Domain::Any => value,
                }
            }
        }
        Ok(())
    }

    /// The members without repeats and in the declared order, so that equal sets are equal lists.
    fn as_set(
        &mut self,
        number: usize,
        universe: &Expression,
        members: &[Value],
        span: Span,
    ) -> Evaluated<Value> {
        self.burn(members.len() as u64 / MEMBERS_SORTED_PER_FUEL, span)?;
        let mut ranked = Vec::new();
        for member in members {
            let name = &self.problem.variables[number].name;
            let rank = self
                .rank(number, universe, member)?
                .ok_or_else(|| Fault::not_a_member(name, member, span))?;
            ranked.push((rank, member.clone()));
        }
        ranked.sort();
        ranked.dedup();
        Ok(Value::list_of(ranked.into_iter().map(|(_, member)| member)))
    }

    fn rank(
        &mut self,
        number: usize,
        list: &Expression,
        value: &Value,
    ) -> Evaluated<Option<usize>> {
        Ok(self.ranks(number, list)?.positions.get(value).copied())
    }

    fn ranks(&mut self, number: usize, list: &Expression) -> Evaluated<&Ranks> {
        if !self.ranks.contains_key(&number) {
            let list = self.evaluate(list)?;
            let mut positions = HashMap::with_capacity(list.members().len());
            for (position, member) in list.members().iter().enumerate() {
                positions.entry(member.clone()).or_insert(position);
            }
            self.ranks.insert(
                number,
                Ranks {
                    positions,
                    length: list.members().len(),
                },
            );
        }
        Ok(&self.ranks[&number])
    }

    fn bounds(
        &mut self,
        number: usize,
        least: &Expression,
        most: &Expression,
    ) -> Evaluated<&RangeInclusive<Value>> {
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

    /// Refuses the state at the end of an action if a variable is outside its range.
    pub(super) fn check_ranges(&mut self, state: &State, span: Span) -> Evaluated<()> {
        if self.case.grid.index(state.here).is_none() {
            return Err(Fault::out_of_range("here", &Value::Cell(state.here), span));
        }
        for (number, (variable, value)) in
            self.problem.variables.iter().zip(&state.values).enumerate()
        {
            let fits = match &variable.domain {
                Domain::Range(least, most) => self.bounds(number, least, most)?.contains(value),
                Domain::OneOf(list) => self.rank(number, list, value)?.is_some(),
                Domain::Cell => self.case.grid.index(value.cell()).is_some(),
                Domain::SetOf(_) | Domain::Any => true,
            };
            if !fits {
                return Err(Fault::out_of_range(&variable.name, value, span));
            }
        }
        Ok(())
    }
}
