//! Carries out a compiled procedure: its rounds, its forks and its answer.

use std::mem;
use std::rc::Rc;

use hashbrown::HashMap;

use super::activity::RunActivity;
use super::chronicle::{Chronicle, Frame, FrameStage};
use super::history::{Recorder, Snapshot};
use super::program::{CompiledProcedure, CompiledRounds};
use super::runtime::{ChoiceShare, Choices, Closure, Flow, Runtime, Unstopped, unless_faulty};
use super::terrain::Terrain;
use super::values::Data;
use crate::input::Case;
use crate::outcome::{Budget, Computed, Limit, Stop, most_open_rounds};
use crate::rules::Span;
use crate::rules::tree::{ConditionKind, Piece};
use crate::threads;

/// Rounds that nothing counts also give up after so much work, which takes a minute or so.
const MOST_OPEN_WORK: u64 = 1 << 33;
/// Less work than this is over before a thread would pay.
const WORK_BEFORE_THREADS: u64 = 1 << 18;
/// What a fork counts as, apart from its statements.
const WORK_FOR_A_FORK: usize = 4;
/// An estimate of the bytes that a waiting fork takes, apart from its words.
const BYTES_FOR_A_FORK: usize = 192;

/// How carrying out a procedure ended, and what it took.
pub(crate) struct Performance {
    pub(crate) result: Result<Computed, Stop>,
    pub(crate) activity: RunActivity,
    /// The most bytes that forks held.
    pub(crate) memory: u64,
}

/// A state of a run, which stands for all the ways through the choices that came to it.
#[derive(Clone)]
struct Fork {
    /// The values of the lasting slots. If it never has to wait, they stay in the runtime.
    values: Vec<Data>,
    round: i64,
    ways: i64,
    history: Option<Rc<Snapshot>>,
}

/// The forks that wait for the next round, each state once.
#[derive(Default)]
struct WaitingForks {
    forks: Vec<Fork>,
    /// Where the fork with these values stands in `forks`.
    places: HashMap<Vec<Data>, usize>,
    bytes: usize,
}

/// What some of the forks came to.
struct ForkTally {
    ways: i64,
    best: i64,
    activity: RunActivity,
}

struct Performer<'r, 'a> {
    code: &'r CompiledProcedure<'a>,
    runtime: Runtime<'r>,
    recorder: Option<Recorder>,
    /// A fork that came to the end, and the best of them if there is an objective.
    ended: Option<Fork>,
}

impl CompiledProcedure<'_> {
    pub(crate) fn perform(&self, case: &Case, budget: &Budget) -> Performance {
        let mut performer = Performer::new(self, case, budget, None);
        let result = performer.perform();
        performer.performance(result)
    }

    /// As `perform`, but of the activity only the work is counted.
    pub(crate) fn solve(&self, case: &Case, budget: &Budget, threads: usize) -> Performance {
        // With rounds, forks that come to one state are merged, and threads would undo that.
        if threads == 1 || !self.chooses || self.rounds.is_some() || budget.counts_states() {
            return self.solve_alone(case, budget);
        }
        let trial = self.solve_alone(case, &budget.clone().with_states(WORK_BEFORE_THREADS));
        match &trial.result {
            Err(Stop::GaveUp(gave_up)) if matches!(gave_up.limit, Limit::States(_)) => self
                .solve_in_shares(case, budget, threads)
                .unwrap_or_else(|| self.solve_alone(case, budget)),
            _ => trial,
        }
    }

    fn solve_alone(&self, case: &Case, budget: &Budget) -> Performance {
        let mut performer = Performer::unobserved(self, case, budget);
        let result = performer.perform();
        performer.performance(result)
    }

    /// Gives each thread a share of the first choice. `None` after a fault, since only one thread
    /// can tell which fault is the first.
    fn solve_in_shares(&self, case: &Case, budget: &Budget, threads: usize) -> Option<Performance> {
        let gap = threads - 1;
        let mut shares: Vec<_> = (0..threads)
            .map(|first| (ChoiceShare { first, gap }, None))
            .collect();
        threads::for_each(threads, &mut shares, |(share, tally)| {
            let mut performer = Performer::unobserved(self, case, budget);
            performer.runtime.choices = Choices::within(*share);
            // Checking more often would make the threads contend for the budget's shared count.
            performer.runtime.work_between_checks = WORK_BEFORE_THREADS;
            *tally = Some(performer.take_all_forks().map(|()| performer.tally()));
        });

        let mut performer = Performer::unobserved(self, case, budget);
        let mut work = 0;
        for tally in shares.into_iter().filter_map(|(_, tally)| tally) {
            match tally {
                Ok(tally) => {
                    work += tally.activity.work;
                    performer.add_tally(&tally);
                    performer.runtime.activity.profile = tally.activity.profile;
                }
                Err(stop) if matches!(*stop, Stop::Fault(_)) => return None,
                Err(stop) => return Some(performer.performance(Err(stop))),
            }
        }
        let result = performer.conclude();
        let mut performance = performer.performance(result);
        performance.activity.work += work;
        Some(performance)
    }

    /// It keeps the frames of so many rounds, and that of the last.
    pub(crate) fn record(
        &self,
        case: &Case,
        budget: &Budget,
        most_rounds: usize,
    ) -> Result<Chronicle, Stop> {
        let mut performer = Performer::new(self, case, budget, Some(Recorder::new(most_rounds)));
        let computed = performer.perform().map_err(|stop| *stop)?;
        let Performer {
            runtime,
            recorder,
            ended,
            ..
        } = performer;
        let last = ended.as_ref().and_then(|fork| fork.history.clone());
        let frames: Vec<Frame> = recorder
            .map(|recorder| recorder.frames(self, last, &runtime))
            .unwrap_or_default();
        Ok(Chronicle {
            computed,
            frames,
            rounds: ended.as_ref().map_or(runtime.round, |fork| fork.round),
            ways: runtime.ways,
            best: (ended.is_some() && self.objective.is_some()).then_some(runtime.best),
        })
    }
}

impl<'r, 'a> Performer<'r, 'a> {
    fn new(
        code: &'r CompiledProcedure<'a>,
        case: &'r Case,
        budget: &'r Budget,
        recorder: Option<Recorder>,
    ) -> Self {
        let terrain = Terrain::of(code.problem, case);
        let mut runtime = Runtime::new(case, terrain, code.slots, code.cached, budget.meter());
        runtime.activity.branches = vec![[false; 2]; code.branches.len()];
        runtime.notes = recorder.as_ref().map(|_| Vec::new());
        Self {
            code,
            runtime,
            recorder,
            ended: None,
        }
    }

    /// One that spends no time on activity which nobody will read.
    fn unobserved(code: &'r CompiledProcedure<'a>, case: &'r Case, budget: &'r Budget) -> Self {
        let mut performer = Self::new(code, case, budget, None);
        performer.runtime.is_observed = false;
        performer
    }

    fn performance(mut self, result: Unstopped<Computed>) -> Performance {
        self.runtime.settle();
        Performance {
            result: result.map_err(|stop| *stop),
            memory: self.runtime.meter.peak,
            activity: mem::take(&mut self.runtime.activity),
        }
    }

    fn tally(&self) -> ForkTally {
        ForkTally {
            ways: self.runtime.ways,
            best: self.runtime.best,
            activity: self.runtime.activity.clone(),
        }
    }

    fn add_tally(&mut self, tally: &ForkTally) {
        if tally.ways > 0 {
            self.count_ending(tally.ways, tally.best);
        }
    }

    /// Counts so many ways that came to the end with this value of the objective, and tells
    /// whether they are the best so far.
    fn count_ending(&mut self, ways: i64, value: i64) -> bool {
        let runtime = &mut self.runtime;
        let objective = self.code.objective.as_ref();
        let is_best = runtime.ways == 0
            || objective.is_some_and(|(sense, _)| sense.prefers(value, runtime.best));
        if is_best {
            runtime.best = value;
        }
        runtime.ways = runtime.ways.saturating_add(ways);
        is_best
    }

    fn perform(&mut self) -> Unstopped<Computed> {
        self.take_all_forks()?;
        self.conclude()
    }

    fn take_all_forks(&mut self) -> Unstopped<()> {
        let code = self.code;
        self.runtime.refuel();
        (code.first_values)(&mut self.runtime)?;
        let first = self.fork_here(FrameStage::Start, 1, None);
        let mut waiting = WaitingForks::default();
        self.explore(
            &first,
            &code.opening,
            FrameStage::Opening,
            |performer, _, fork| match code.rounds {
                Some(_) => performer.wait(fork, &mut waiting),
                None => performer.finish(&fork),
            },
        )?;
        if let Some(rounds) = &code.rounds {
            for fork in self.play(rounds, waiting.forks)? {
                self.finish(&fork)?;
            }
        }
        Ok(())
    }

    /// The fork that the runtime is in.
    fn fork_here(&mut self, stage: FrameStage, ways: i64, before: Option<&Rc<Snapshot>>) -> Fork {
        let runtime = &mut self.runtime;
        // With no rounds, a fork goes on to its end at once, and is never entered again.
        let is_put_aside =
            self.code.chooses && (self.code.rounds.is_some() || stage == FrameStage::Start);
        let slots = self.code.lasting_slots.iter().filter(|_| is_put_aside);
        let values = slots.map(|&slot| runtime.slots[slot].clone()).collect();
        let variables = self.code.problem.variables.len();
        let history = self
            .recorder
            .as_mut()
            .map(|recorder| recorder.note(stage, runtime, variables, before));
        Fork {
            values,
            round: runtime.round,
            ways,
            history,
        }
    }

    /// Puts the runtime in a fork's state. Only a mutant has a slot that is `spared`, which then
    /// keeps what the fork before left there.
    fn enter(&mut self, fork: &Fork, spared: Option<usize>) {
        for (&slot, value) in self.code.lasting_slots.iter().zip(&fork.values) {
            if Some(slot) != spared {
                self.runtime.slots[slot] = value.clone();
            }
        }
        self.runtime.round = fork.round;
        self.runtime.refuel();
    }

    /// Takes a fork through a block in every way, and hands on each that is not blocked.
    fn explore(
        &mut self,
        fork: &Fork,
        block: &Closure<Flow>,
        stage: FrameStage,
        mut hand_on: impl FnMut(&mut Self, Flow, Fork) -> Unstopped<()>,
    ) -> Unstopped<()> {
        let mut spared = None;
        loop {
            self.enter(fork, spared);
            spared = self.code.procedure.unrestored;
            self.runtime.activity.forks += 1;
            self.runtime.spend(WORK_FOR_A_FORK, Span::default())?;
            let flow = block(&mut self.runtime).map_err(|stop| in_round(stop, fork.round))?;
            let next = self.fork_here(stage, fork.ways, fork.history.as_ref());
            if flow != Flow::Blocked && self.runtime.choices.is_fork_in_share() {
                // What follows may make choices of its own.
                let choices = mem::take(&mut self.runtime.choices);
                hand_on(self, flow, next)?;
                self.runtime.choices = choices;
            }
            if !self.runtime.choices.advance() {
                return Ok(());
            }
        }
    }

    /// Keeps a fork for the next round, merged with any that is in the same state.
    fn wait(&mut self, fork: Fork, waiting: &mut WaitingForks) -> Unstopped<()> {
        if !self.code.chooses {
            waiting.forks.push(fork);
            return Ok(());
        }
        let words: usize = fork.values.iter().map(Data::size).sum();
        self.runtime
            .make_room(words.min(self.runtime.terrain.area()), Span::default())?;
        let place = *waiting
            .places
            .entry(fork.values.clone())
            .or_insert(waiting.forks.len());
        if let Some(same) = waiting.forks.get_mut(place) {
            same.ways = same.ways.saturating_add(fork.ways);
            return Ok(());
        }
        waiting.forks.push(fork);
        waiting.bytes += BYTES_FOR_A_FORK + words * size_of::<i64>();
        // The forks of the round before are still there, and about as many.
        Ok(self.runtime.meter.hold(2 * waiting.bytes)?)
    }

    /// Gives the forks that are still there when the rounds are used up.
    fn play(&mut self, rounds: &CompiledRounds, mut forks: Vec<Fork>) -> Unstopped<Vec<Fork>> {
        let amount = rounds
            .amount
            .as_ref()
            .map(|amount| amount(&mut self.runtime))
            .transpose()?;
        let count = amount.as_ref().map(|amount| match rounds.member_slot {
            Some(_) => amount.len() as i64,
            None => amount.word(),
        });
        let mut round = 0;
        while !forks.is_empty() && count.is_none_or(|count| round < count) {
            if count.is_none() {
                self.check_may_go_on(round)?;
            }
            round += 1;
            let member = rounds.member_slot.zip(amount.as_ref());
            let mut waiting = WaitingForks::default();
            for mut fork in forks {
                if self.is_over(rounds, &fork)? {
                    self.finish(&fork)?;
                    continue;
                }
                fork.round = round;
                self.runtime.activity.rounds = round;
                if let Some((slot, list)) = member {
                    self.runtime.slots[slot] = list.get(round as usize - 1);
                }
                self.explore(
                    &fork,
                    &rounds.body,
                    FrameStage::Round(round),
                    |performer, flow, next| match flow {
                        Flow::Break => performer.finish(&next),
                        Flow::Next | Flow::Blocked => performer.wait(next, &mut waiting),
                    },
                )?;
            }
            forks = waiting.forks;
        }
        Ok(forks)
    }

    fn check_may_go_on(&self, round: i64) -> Unstopped<()> {
        let runtime = &self.runtime;
        if round < most_open_rounds(runtime.terrain.area())
            && runtime.activity.work < MOST_OPEN_WORK
        {
            return Ok(());
        }
        Err(runtime.meter.gave_up(Limit::Rounds(round as u64)).into())
    }

    fn is_over(&mut self, rounds: &CompiledRounds, fork: &Fork) -> Unstopped<bool> {
        let Some(until) = &rounds.until else {
            return Ok(false);
        };
        self.enter(fork, None);
        Ok(until(&mut self.runtime)? != 0)
    }

    /// Takes a fork through what follows the rounds, and counts those that come to the end.
    fn finish(&mut self, fork: &Fork) -> Unstopped<()> {
        let code = self.code;
        self.explore(
            fork,
            &code.closing,
            FrameStage::End,
            |performer, _, fork| {
                let value = match &code.objective {
                    Some((_, objective)) => objective(&mut performer.runtime)?,
                    None => 0,
                };
                if performer.count_ending(fork.ways, value) {
                    performer.ended = Some(fork);
                }
                Ok(())
            },
        )
    }

    /// Works out the answer, once all forks have ended.
    fn conclude(&mut self) -> Unstopped<Computed> {
        let code = self.code;
        let runtime = &mut self.runtime;
        runtime.refuel();
        let has_ended = runtime.ways > 0;
        let is_found = match &code.answer_condition {
            Some(condition) if has_ended => condition(runtime)? != 0,
            _ => has_ended,
        };
        let printed = code
            .problem
            .answer
            .template(is_found)
            .iter()
            .filter_map(Piece::value);
        let mut values = Vec::new();
        for (value, expression) in code.printed[usize::from(is_found)].iter().zip(printed) {
            values.push(value(runtime)?.to_value(&expression.value_type));
        }
        Ok(Computed {
            is_found,
            values,
            broken_promise: self.first_broken_promise(is_found)?,
        })
    }

    /// The first condition on the outcome that does not hold. A test with a fault does not hold.
    fn first_broken_promise(&mut self, is_found: bool) -> Unstopped<Option<usize>> {
        let has_ended = self.runtime.ways > 0;
        let mut first = None;
        for (number, condition) in self.code.problem.conditions.iter().enumerate() {
            let is_kept = match &self.code.promises[number] {
                Some(test) if has_ended => {
                    unless_faulty(test(&mut self.runtime))?.is_some_and(|holds| holds != 0)
                }
                _ => is_found || !matches!(condition.kind, ConditionKind::Solvable),
            };
            if !is_kept {
                first.get_or_insert(number);
            }
        }
        Ok(first)
    }
}

#[cold]
fn in_round(stop: Box<Stop>, round: i64) -> Box<Stop> {
    match *stop {
        Stop::Fault(fault) => fault.in_round(round).into(),
        Stop::GaveUp(_) => stop,
    }
}
