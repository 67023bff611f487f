//! What actions and their statements do.
//!
//! A choice forks an attempt, so each statement takes one attempt to any number of them.

use super::attempt::{Attempt, BlockReason, Blocked, TrailEvent};
use super::interpreter::{Evaluated, Interpreter};
use crate::outcome::{Fault, State};
use crate::rules::tree::{
    Action, Arm, Chooser, Expression, Operation, Statement, StatementKind, Target,
};
use crate::rules::{Cell, Span, Value};

/// The fuel that it takes to copy an attempt, apart from the values in it.
const FUEL_PER_FORK: u64 = 8;
const VALUES_COPIED_PER_FUEL: u64 = 4;

/// Where an attempt goes after a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    GoesOn,
    LeavesLoop,
    Blocked,
}

/// The attempts that come out of a statement, in the order of their choices.
type Ways = Vec<(Attempt, Control)>;

fn blocked(mut attempt: Attempt, cause: BlockReason, span: Span) -> Evaluated<Ways> {
    attempt.blocked = Some(Blocked { cause, span });
    Ok(vec![(attempt, Control::Blocked)])
}

/// Carries on with each way that goes on, and keeps the order.
fn then(ways: Ways, mut next: impl FnMut(Attempt) -> Evaluated<Ways>) -> Evaluated<Ways> {
    let mut further = Vec::new();
    for (attempt, control) in ways {
        if control == Control::GoesOn {
            further.extend(next(attempt)?)
        } else {
            further.push((attempt, control))
        }
    }
    Ok(further)
}

fn without(set: &Value, member: &Value) -> impl Iterator<Item = Value> {
    set.members()
        .iter()
        .filter(move |other| *other != member)
        .cloned()
}

impl Interpreter<'_> {
    /// Every way through the start, blocked or not.
    pub(crate) fn starts(&mut self) -> Evaluated<Vec<Attempt>> {
        self.check_width()?;
        self.perform(
            &self.problem.start,
            Attempt::stateless(self.problem.variables.len()),
        )
    }

    /// Every way through every action, blocked or not, for an agent that has paid `cost` so far.
    pub(crate) fn attempts(&mut self, state: &State, cost: i64) -> Evaluated<Vec<Attempt>> {
        let mut attempts = Vec::new();
        for (number, action) in self.problem.actions.iter().enumerate() {
            let attempt = Attempt {
                action: Some(number),
                ..Attempt::new(state.clone(), cost)
            };
            attempts.extend(
                self.perform(action, attempt)
                    .map_err(|fault| fault.in_state(state.clone()))?,
            );
        }
        Ok(attempts)
    }

    pub(crate) fn is_goal(&mut self, state: &State) -> Evaluated<bool> {
        let Some(goal) = &self.problem.goal else {
            return Ok(false);
        };
        self.refuel();
        let holds = self.value(goal, &mut Attempt::new(state.clone(), 0));
        Ok(holds
            .map_err(|fault| fault.in_state(state.clone()))?
            .boolean())
    }

    /// The value of one of a picture's expressions, which may read the cost so far.
    pub(crate) fn observe(
        &mut self,
        expression: &Expression,
        state: &State,
        cost: i64,
    ) -> Evaluated<Value> {
        self.refuel();
        self.results.cost = cost;
        self.value(expression, &mut Attempt::new(state.clone(), cost))
    }

    /// Whether the `enter`s let an agent onto its cell, and take nothing for it.
    pub(crate) fn enters_freely(&mut self, state: &State) -> Evaluated<bool> {
        self.refuel();
        let ways = self.run_enters(Attempt::new(state.clone(), 0))?;
        Ok(ways.iter().any(|(attempt, control)| {
            *control != Control::Blocked && attempt.state == *state && attempt.cost == 0
        }))
    }

    /// Every way through one action: each value of each parameter, and each pick at each choice.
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
            for (attempt, control) in self.run_block(&action.body, attempt)? {
                if control != Control::Blocked {
                    self.check_ranges(&attempt.state, action.span)?;
                }
                ended.push(attempt);
            }
        }
        Ok(ended)
    }

    fn fork(&mut self, attempt: &Attempt, span: Span) -> Evaluated<Attempt> {
        let values = attempt.trail.len() + attempt.locals.len() + attempt.state.values.len();
        self.burn(FUEL_PER_FORK + values as u64 / VALUES_COPIED_PER_FUEL, span)?;
        Ok(attempt.clone())
    }

    pub(super) fn run_block(&mut self, block: &[Statement], attempt: Attempt) -> Evaluated<Ways> {
        let first = vec![(attempt, Control::GoesOn)];
        block.iter().try_fold(first, |ways, statement| {
            then(ways, |attempt| self.run(statement, attempt))
        })
    }

    fn run(&mut self, statement: &Statement, mut attempt: Attempt) -> Evaluated<Ways> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Step(offset) => return self.step(offset, attempt, span),
            StatementKind::Block => return blocked(attempt, BlockReason::Rule, span),
            StatementKind::Break => return Ok(vec![(attempt, Control::LeavesLoop)]),
            StatementKind::Assign(target, value) => {
                let value = self.value(value, &mut attempt)?;
                self.assign(*target, value, &mut attempt, span)?;
            }
            StatementKind::Choose(chooser, target, options) => {
                return self.choose(*chooser, *target, options, attempt, span);
            }
            StatementKind::Insert(set, member) => {
                let member = self.value(member, &mut attempt)?;
                let members = without(&attempt.state.values[*set], &member).chain([member.clone()]);
                self.assign(
                    Target::Variable(*set),
                    Value::list_of(members),
                    &mut attempt,
                    span,
                )?;
            }
            StatementKind::Remove(set, member) => {
                let member = self.value(member, &mut attempt)?;
                let members = without(&attempt.state.values[*set], &member);
                self.assign(
                    Target::Variable(*set),
                    Value::list_of(members),
                    &mut attempt,
                    span,
                )?;
            }
            StatementKind::Pay(amount) => self.pay(amount, &mut attempt)?,
            StatementKind::Raise(least) => {
                let least = self.value(least, &mut attempt)?.integer();
                attempt.cost = attempt.cost.max(least);
            }
            StatementKind::Deadline(most) => {
                let most = self.value(most, &mut attempt)?.integer();
                if attempt.cost > most {
                    return blocked(attempt, BlockReason::Deadline(most), span);
                }
            }
            StatementKind::If(condition, then, otherwise) => {
                let holds = self.value(condition, &mut attempt)?.boolean();
                attempt
                    .trail
                    .push(TrailEvent::Tested(condition.span, holds));
                return self.run_block(if holds { then } else { otherwise }, attempt);
            }
            StatementKind::Match(subject, arms) => return self.run_arm(subject, arms, attempt),
            StatementKind::Repeat(count, body) => {
                let count = self.value(count, &mut attempt)?.integer();
                return self.run_loop((0..count).map(|_| None), body, attempt, span);
            }
            StatementKind::For(slot, list, body) => {
                let list = self.value(list, &mut attempt)?;
                let rounds = list.members().iter().map(|member| Some((*slot, member)));
                return self.run_loop(rounds, body, attempt, span);
            }
            StatementKind::ForAtOnce(slot, list, body) => {
                let list = self.value(list, &mut attempt)?;
                attempt.frozen = Some(attempt.state.values.clone());
                let rounds = list.members().iter().map(|member| Some((*slot, member)));
                let mut ways = self.run_loop(rounds, body, attempt, span)?;
                for (attempt, _) in &mut ways {
                    attempt.frozen = None;
                }
                return Ok(ways);
            }
            StatementKind::Store(target, operation, pair) => {
                self.store(*target, *operation, pair, &mut attempt)?;
            }
        }
        Ok(vec![(attempt, Control::GoesOn)])
    }

    fn pay(&mut self, amount: &Expression, attempt: &mut Attempt) -> Evaluated<()> {
        let paid = self.value(amount, attempt)?.integer();
        if paid < 0 {
            return Err(Fault::negative_cost(paid, amount.span));
        }
        attempt.cost = attempt
            .cost
            .checked_add(paid)
            .ok_or_else(|| Fault::overflow(amount.span))?;
        Ok(())
    }

    fn step(&mut self, offset: &Expression, mut attempt: Attempt, span: Span) -> Evaluated<Ways> {
        let operands = [
            Value::Cell(attempt.state.here),
            self.value(offset, &mut attempt)?,
        ];
        let target = self.operate(Operation::Add, &operands, span)?.cell();
        let Some(landing) = self.landing(target) else {
            return blocked(attempt, BlockReason::Edge(target), span);
        };
        attempt.state.here = landing;
        attempt.trail.push(TrailEvent::Stepped(landing));
        self.run_enters(attempt)
    }

    fn run_enters(&mut self, attempt: Attempt) -> Evaluated<Ways> {
        let tile = self.tile_at(attempt.state.here);
        let mut ways = vec![(attempt, Control::GoesOn)];
        for (number, enter) in self.problem.enters.iter().enumerate() {
            ways = then(ways, |mut attempt| {
                if !self.fits(&tile, enter.tiles.as_ref(), &mut attempt)? {
                    return Ok(vec![(attempt, Control::GoesOn)]);
                }
                attempt.trail.push(TrailEvent::Entered(number));
                self.run_block(&enter.body, attempt)
            })?;
        }
        Ok(ways)
    }

    /// Where a move to a cell ends, if anywhere.
    pub(super) fn landing(&self, target: Cell) -> Option<Cell> {
        let grid = &self.case.grid;
        let wrapped = |place: i32, side: usize| (place - 1).rem_euclid(side as i32) + 1;
        if self.problem.edges_wrap {
            Some(Cell {
                row: wrapped(target.row, grid.rows),
                col: wrapped(target.col, grid.cols),
            })
        } else {
            grid.index(target).map(|_| target)
        }
    }

    /// Whether a value is in the list of an arm or an `enter`. With no list, every value fits.
    fn fits(
        &mut self,
        value: &Value,
        list: Option<&Expression>,
        attempt: &mut Attempt,
    ) -> Evaluated<bool> {
        list.map_or(Ok(true), |list| self.is_in(value, list, attempt))
    }

    fn choose(
        &mut self,
        chooser: Chooser,
        target: Target,
        options: &Expression,
        mut attempt: Attempt,
        span: Span,
    ) -> Evaluated<Ways> {
        let options = self.value(options, &mut attempt)?;
        let options = options.members();
        if options.is_empty() {
            return blocked(attempt, BlockReason::NothingToChoose, span);
        }
        if chooser == Chooser::Chance {
            attempt.odds /= options.len() as f64;
        }
        let pick = |option: &Value| {
            let mut fork = self.fork(&attempt, span)?;
            self.assign(target, option.clone(), &mut fork, span)?;
            Ok((fork, Control::GoesOn))
        };
        options.iter().map(pick).collect()
    }

    fn run_arm(
        &mut self,
        subject: &Expression,
        arms: &[Arm],
        mut attempt: Attempt,
    ) -> Evaluated<Ways> {
        let subject = self.value(subject, &mut attempt)?;
        for arm in arms {
            if self.fits(&subject, arm.values.as_ref(), &mut attempt)? {
                attempt.trail.push(TrailEvent::Matched(arm.span));
                return self.run_block(&arm.body, attempt);
            }
        }
        Ok(vec![(attempt, Control::GoesOn)])
    }

    /// Runs the body once for each round. A round may give a slot, and the value to set it to.
    fn run_loop<'v>(
        &mut self,
        rounds: impl Iterator<Item = Option<(usize, &'v Value)>>,
        body: &[Statement],
        attempt: Attempt,
        span: Span,
    ) -> Evaluated<Ways> {
        let mut ways = vec![(attempt, Control::GoesOn)];
        for round in rounds {
            if ways.iter().all(|(_, control)| *control != Control::GoesOn) {
                break;
            }
            self.burn(ways.len() as u64, span)?;
            ways = then(ways, |mut attempt| {
                if let Some((slot, member)) = round {
                    attempt.set_local(slot, member.clone());
                }
                self.run_block(body, attempt)
            })?;
        }
        for (_, control) in &mut ways {
            if *control == Control::LeavesLoop {
                *control = Control::GoesOn;
            }
        }
        Ok(ways)
    }
}
