//! The rules, applied to one case.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::answer::Results;
use super::statement::Flow;
use super::variable::Ranks;
use super::{Attempt, Evaluated};
use crate::input::Case;
use crate::outcome::{Fault, State, fuel_for};
use crate::rules::tree::{Action, Expression, Operation};
use crate::rules::{Cell, Problem, Span, Value};

pub(crate) struct Interpreter<'a> {
    pub(super) problem: &'a Problem,
    pub(super) case: &'a Case,
    pub(super) constants: HashMap<usize, Value>,
    /// Lists of cells, which take a pass over the grid to make.
    pub(super) places: HashMap<(Operation, Vec<Value>), Value>,
    pub(super) ranks: HashMap<usize, Ranks>,
    /// For a variable that ranges over integers or tiles, the least and the most.
    pub(super) bounds: HashMap<usize, RangeInclusive<Value>>,
    pub(super) results: Results<'a>,
    pub(super) fuel: u64,
    /// All that depends on the case alone shares this: constants, ranges and conditions.
    fuel_for_case: u64,
    fuel_for_action: u64,
}

impl<'a> Interpreter<'a> {
    pub(crate) fn new(problem: &'a Problem, case: &'a Case) -> Self {
        let (constants, places, ranks, bounds, results, fuel) = Default::default();
        let fuel_for_action = fuel_for(case.grid.area());
        Self {
            problem,
            case,
            constants,
            places,
            ranks,
            bounds,
            results,
            fuel,
            fuel_for_case: 2 * fuel_for_action,
            fuel_for_action,
        }
    }

    /// For a quick look, in which a long action may as well fail.
    pub(crate) fn impatient(self) -> Self {
        Self { fuel_for_action: 20_000 + 16 * self.case.grid.area() as u64, ..self }
    }

    /// The value of an expression that depends on the case alone.
    pub(crate) fn evaluate(&mut self, expression: &Expression) -> Evaluated<Value> {
        let allowed = fuel_for(self.case.grid.area()).min(self.fuel_for_case);
        let fuel = std::mem::replace(&mut self.fuel, allowed);
        let value = self.value(expression, &mut Attempt::from(nowhere(0), 0));
        let burnt = allowed - std::mem::replace(&mut self.fuel, fuel);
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

    /// Every way through the start, blocked or not.
    pub(crate) fn starts(&mut self) -> Evaluated<Vec<Attempt>> {
        self.check_width()?;
        self.perform(&self.problem.start, Attempt::from(nowhere(self.problem.variables.len()), 0))
    }

    /// Every way through every action, blocked or not, for an agent that has paid `cost` so far.
    pub(crate) fn attempts(&mut self, state: &State, cost: i64) -> Evaluated<Vec<Attempt>> {
        let mut attempts = Vec::new();
        for (number, action) in self.problem.actions.iter().enumerate() {
            let attempt = Attempt { action: Some(number), ..Attempt::from(state.clone(), cost) };
            attempts.extend(self.perform(action, attempt).map_err(|fault| fault.in_state(state.clone()))?);
        }
        Ok(attempts)
    }

    pub(crate) fn is_goal(&mut self, state: &State) -> Evaluated<bool> {
        let Some(goal) = &self.problem.goal else { return Ok(false) };
        self.refuel();
        let holds = self.value(goal, &mut Attempt::from(state.clone(), 0));
        Ok(holds.map_err(|fault| fault.in_state(state.clone()))?.boolean())
    }

    fn perform(&mut self, action: &Action, attempt: Attempt) -> Evaluated<Vec<Attempt>> {
        self.refuel();
        let mut attempts = vec![attempt];
        for parameter in &action.parameters {
            for mut attempt in std::mem::take(&mut attempts) {
                for option in self.value(&parameter.options, &mut attempt)?.members() {
                    let mut fork = self.fork(&attempt, parameter.options.span)?;
                    fork.set_local(parameter.local, option.clone());
                    fork.arguments.push(option.clone());
                    attempts.push(fork);
                }
            }
        }
        let mut ended = Vec::new();
        for mut attempt in attempts {
            self.pay(&action.cost, &mut attempt)?;
            for (attempt, flow) in self.run_block(&action.body, attempt)? {
                if flow != Flow::Blocked {
                    self.check_ranges(&attempt.state, action.span)?;
                }
                ended.push(attempt);
            }
        }
        Ok(ended)
    }

    pub(super) fn refuel(&mut self) {
        self.fuel = self.fuel_for_action;
    }

    pub(super) fn burn(&mut self, amount: u64, span: Span) -> Evaluated<()> {
        self.fuel = self.fuel.checked_sub(amount).ok_or_else(|| Fault::out_of_fuel(span))?;
        Ok(())
    }

    pub(super) fn fork(&mut self, attempt: &Attempt, span: Span) -> Evaluated<Attempt> {
        self.burn(8 + (attempt.trail.len() + attempt.locals.len() + attempt.state.values.len()) as u64 / 4, span)?;
        Ok(attempt.clone())
    }
}

/// The state before the start. The checker sees to it that nothing reads it.
fn nowhere(variables: usize) -> State {
    State { here: Cell { row: 0, col: 0 }, values: vec![Value::Integer(0); variables] }
}
