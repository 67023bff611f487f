//! What a formula or a run comes to.

use hashbrown::HashMap;

use super::action::Control;
use super::attempt::Attempt;
use super::interpreter::{Evaluated, Interpreter};
use crate::input::Case;
use crate::outcome::{Computed, Limit, Meter, Outcome, Stop, most_open_rounds};
use crate::rules::tree::{ConditionKind, Piece, Procedure, RoundSchedule, Rounds, Statement};
use crate::rules::{Problem, Value};

/// An estimate from above of the bytes that a fork takes, for each cell of the grid and besides.
const BYTES_FOR_A_CELL: usize = size_of::<Value>();
const BYTES_FOR_A_FORK: usize = 4 * size_of::<Attempt>();

/// One way through a run, which stands for so many that came to the same state.
struct PlainFork {
    attempt: Attempt,
    ways: i64,
}

struct PlainRun<'r, 'a, 'm> {
    interpreter: Interpreter<'a>,
    procedure: &'a Procedure,
    meter: &'r mut Meter<'m>,
    /// A fork that came to the end, and the best of them if there is an objective.
    ended: Option<Attempt>,
}

pub(crate) fn carry_out(
    problem: &Problem,
    procedure: &Procedure,
    case: &Case,
    meter: &mut Meter,
) -> Result<Outcome, Stop> {
    let mut run = PlainRun {
        interpreter: Interpreter::new(problem, case),
        procedure,
        meter,
        ended: None,
    };
    let attempt = Attempt::stateless(problem.variables.len());
    let mut forks = vec![PlainFork { attempt, ways: 1 }];
    for block in [&problem.start.body, &procedure.opening] {
        forks = run.carry_on(forks, block)?;
    }
    if let Some(rounds) = &procedure.rounds {
        forks = run.rounds(forks, rounds)?;
    }
    run.finish(forks)?;
    Ok(Outcome::Computed(run.conclude()?))
}

impl PlainRun<'_, '_, '_> {
    /// The forks that come out of a block. One that leaves the rounds is finished at once.
    fn carry_on(
        &mut self,
        forks: Vec<PlainFork>,
        block: &[Statement],
    ) -> Result<Vec<PlainFork>, Stop> {
        let mut going_on = Vec::new();
        for PlainFork { attempt, ways } in forks {
            self.meter.advance(1, 0)?;
            self.interpreter.refuel();
            let round = attempt.round;
            let outcomes = self.interpreter.run_block(block, attempt);
            for (mut attempt, control) in outcomes.map_err(|fault| fault.in_round(round))? {
                attempt.trail.clear();
                match control {
                    Control::GoesOn => going_on.push(PlainFork { attempt, ways }),
                    Control::LeavesLoop => self.finish(vec![PlainFork { attempt, ways }])?,
                    Control::Blocked => {}
                }
            }
            let area = self.interpreter.case.grid.area();
            self.meter
                .hold(going_on.len() * (BYTES_FOR_A_FORK + BYTES_FOR_A_CELL * area))?;
        }
        Ok(going_on)
    }

    /// The forks that are still there when the rounds are used up.
    fn rounds(
        &mut self,
        mut forks: Vec<PlainFork>,
        rounds: &Rounds,
    ) -> Result<Vec<PlainFork>, Stop> {
        let (count, members) = match &rounds.schedule {
            RoundSchedule::Open => (None, None),
            RoundSchedule::Counted(count) => {
                (Some(self.interpreter.evaluate(count)?.integer()), None)
            }
            RoundSchedule::Each(slot, list) => {
                let list = self.interpreter.evaluate(list)?;
                (Some(list.members().len() as i64), Some((*slot, list)))
            }
        };
        let mut round = 0;
        while !forks.is_empty() && count.is_none_or(|count| round < count) {
            if count.is_none() && round == most_open_rounds(self.interpreter.case.grid.area()) {
                return Err(self.meter.gave_up(Limit::Rounds(round as u64)).into());
            }
            round += 1;
            let mut playing = Vec::new();
            for mut fork in self.merged(forks) {
                if self.is_over(rounds, &mut fork.attempt)? {
                    self.finish(vec![fork])?;
                    continue;
                }
                fork.attempt.round = round;
                if let Some((slot, list)) = &members {
                    fork.attempt
                        .set_local(*slot, list.members()[round as usize - 1].clone());
                }
                playing.push(fork);
            }
            forks = self.carry_on(playing, &rounds.body)?;
        }
        Ok(forks)
    }

    fn is_over(&mut self, rounds: &Rounds, attempt: &mut Attempt) -> Evaluated<bool> {
        let Some(until) = &rounds.until else {
            return Ok(false);
        };
        self.interpreter.refuel();
        Ok(self.interpreter.value(until, attempt)?.boolean())
    }

    /// Forks with the same variables and lasting locals have the same future, so they become one.
    fn merged(&self, forks: Vec<PlainFork>) -> Vec<PlainFork> {
        if forks.len() < 2 {
            return forks;
        }
        let lasting = self.procedure.lasting_locals();
        let mut merged: Vec<PlainFork> = Vec::new();
        let mut places = HashMap::new();
        for fork in forks {
            let mut key = fork.attempt.state.values.clone();
            key.extend(
                lasting
                    .iter()
                    .map(|&slot| fork.attempt.locals[slot].clone()),
            );
            let place = *places.entry(key).or_insert(merged.len());
            match merged.get_mut(place) {
                Some(same) => same.ways = same.ways.saturating_add(fork.ways),
                None => merged.push(fork),
            }
        }
        merged
    }

    /// Takes forks through what follows the rounds, and counts those that come to the end.
    fn finish(&mut self, forks: Vec<PlainFork>) -> Result<(), Stop> {
        let procedure = self.procedure;
        for PlainFork { mut attempt, ways } in self.carry_on(forks, &procedure.closing)? {
            let mut is_best = self.ended.is_none();
            if let Some(objective) = &procedure.objective {
                self.interpreter.refuel();
                let value = self
                    .interpreter
                    .value(&objective.value, &mut attempt)?
                    .integer();
                is_best |= objective
                    .sense
                    .prefers(value, self.interpreter.results.best);
                if is_best {
                    self.interpreter.results.best = value;
                }
            }
            if is_best {
                self.ended = Some(attempt);
            }
            let results = &mut self.interpreter.results;
            results.ways = results.ways.saturating_add(ways);
        }
        Ok(())
    }

    fn conclude(mut self) -> Evaluated<Computed> {
        let problem = self.interpreter.problem;
        let has_ended = self.ended.is_some();
        let mut attempt = self.ended.unwrap_or_else(|| Attempt::stateless(0));
        let mut value_of = |expression| {
            self.interpreter.refuel();
            self.interpreter.value(expression, &mut attempt)
        };
        let is_found = match &problem.answer.condition {
            Some(condition) if has_ended => value_of(condition)?.boolean(),
            _ => has_ended,
        };
        let printed = problem
            .answer
            .template(is_found)
            .iter()
            .filter_map(Piece::value);
        let values = printed.map(&mut value_of).collect::<Evaluated<_>>()?;
        let broken_promise =
            problem
                .conditions
                .iter()
                .position(|condition| match &condition.kind {
                    ConditionKind::Solvable => !is_found,
                    ConditionKind::Afterwards(test) => {
                        has_ended && !value_of(test).is_ok_and(|holds| holds.boolean())
                    }
                    _ => false,
                });
        Ok(Computed {
            is_found,
            values,
            broken_promise,
        })
    }
}
