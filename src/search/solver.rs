//! Solves the cases of one problem.

use std::fmt;

use super::decline::{DeclineReason, Declines, SlowRule};
use super::engine::Engine;
use super::planner::{EngineRun, Planner, SearchError};
use super::task::Wishes;
use crate::input::{Case, Fit};
use crate::outcome::{Budget, Outcome, Stop};
use crate::procedure::{CompiledProcedure, Performance};
use crate::reference;
use crate::rules::Problem;
use crate::rules::tree::Reading;
use crate::text::{Diagnostic, Locale};

/// Solves cases of one problem.
///
/// It keeps its tables and its memory from one case to the next, so reuse it.
pub struct Solver<'a> {
    problem: &'a Problem,
    budget: Budget,
    engine: Option<Engine>,
    wishes: Wishes,
    method: Method<'a>,
    fit: Fit<'a>,
}

enum Method<'a> {
    Search(Box<Planner<'a>>),
    Procedure(Box<CompiledProcedure<'a>>),
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Solver")
            .field("budget", &self.budget)
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}

/// The outcome of a case, and how it was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// How the search ended.
    pub outcome: Outcome,
    /// The engine that ran.
    pub engine: Engine,
    /// What it took.
    pub statistics: Statistics,
}

/// What a search took.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Statistics {
    /// The states reached. For a formula or a run, the steps of work.
    pub states: u64,
    /// The most bytes held at one time.
    pub memory: u64,
    /// The engines that were asked first, and why each declined.
    pub declined: Vec<(Engine, &'static str)>,
    /// The same, before it was worded.
    declines: Declines,
}

impl Statistics {
    /// The engines that were asked first, and why each declined.
    pub(crate) fn decline_reasons(&self) -> impl Iterator<Item = (Engine, DeclineReason)> {
        self.declines.iter()
    }

    pub(crate) fn slow_rule(&self) -> Option<SlowRule> {
        self.declines.slow_rule
    }
}

/// It shows only the public fields.
impl fmt::Debug for Statistics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Statistics")
            .field("states", &self.states)
            .field("memory", &self.memory)
            .field("declined", &self.declined)
            .finish()
    }
}

impl<'a> Solver<'a> {
    /// A solver with no limits, which picks the engine for each case and uses one thread.
    pub fn new(problem: &'a Problem) -> Self {
        let cost = problem.goal.is_some() || problem.answer.reads(Reading::Farthest);
        let wishes = Wishes {
            cost,
            route: problem.answer.prints_route(),
            threads: 1,
        };
        let method = match CompiledProcedure::of(problem) {
            Some(code) => Method::Procedure(Box::new(code)),
            None => Method::Search(Box::new(Planner::new(problem))),
        };
        let fit = Fit::new(&problem.layout);
        Self {
            problem,
            budget: Budget::default(),
            engine: None,
            wishes,
            method,
            fit,
        }
    }

    /// Gives up at the limits of a budget.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Uses only this engine. It is an error if the engine declines a case.
    pub fn with_engine(mut self, engine: Engine) -> Self {
        self.engine = Some(engine);
        self
    }

    /// Finds a best route as well as its cost.
    pub fn with_route(mut self) -> Self {
        self.wishes.route = true;
        self
    }

    /// Finds only what [`Problem::output`] needs, which for a yes or no is quicker than the
    /// least cost.
    pub fn for_output_only(mut self) -> Self {
        self.wishes.cost = self.problem.answer.reads_cost();
        self
    }

    /// Lets the search of one large case use up to this many threads.
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.wishes.threads = threads.max(1);
        self
    }

    /// Solves a case that was read for this problem.
    ///
    /// It is an error if a rule cannot be carried out, or if the case has tiles or fields that this
    /// problem has not.
    pub fn solve(&mut self, case: &Case) -> Result<Solution, Diagnostic> {
        self.fit.check(case)?;
        // A small search may end before it looks at the clock, and there may be millions of them.
        if let Err(gave_up) = self.budget.meter().advance(0, 0) {
            let engine = self.engine.unwrap_or(Engine::General);
            return Ok(Solution {
                outcome: Outcome::GaveUp(gave_up),
                engine,
                statistics: Statistics::default(),
            });
        }
        self.search(case)
            .map_err(|error| error.diagnostic(self.problem))
    }

    /// Solves a case that is known to fit the problem, even if the time is already up.
    pub(crate) fn search(&mut self, case: &Case) -> Result<Solution, SearchError> {
        let mut meter = self.budget.meter();
        let mut declines = Declines::default();
        let run = match (&mut self.method, self.engine) {
            (_, Some(engine @ Engine::Reference)) => {
                let result = match &self.problem.procedure {
                    Some(procedure) => {
                        reference::carry_out(self.problem, procedure, case, &mut meter)
                    }
                    None => reference::search(self.problem, case, &mut meter),
                };
                EngineRun { engine, result }
            }
            (Method::Search(planner), forced) => {
                planner.search(case, self.wishes, forced, &mut meter, &mut declines)?
            }
            (Method::Procedure(code), None | Some(Engine::General)) => {
                let Performance {
                    result,
                    activity,
                    memory,
                } = code.solve(case, &self.budget, self.wishes.threads);
                declines.slow_rule = activity.busiest_rule().map(SlowRule::Busiest);
                meter.states = activity.work;
                meter.peak = memory;
                EngineRun {
                    engine: Engine::General,
                    result: result.map(Outcome::Computed),
                }
            }
            (Method::Procedure(_), Some(engine)) => {
                return Err(SearchError::Declined(engine, DeclineReason::NoSearch));
            }
        };
        let outcome = match run.result {
            Ok(outcome) => outcome,
            Err(Stop::GaveUp(gave_up)) => Outcome::GaveUp(gave_up),
            Err(Stop::Fault(fault)) => return Err(SearchError::Fault(fault)),
        };
        let declined = declines
            .iter()
            .map(|(engine, reason)| (engine, reason.text(Locale::English)))
            .collect();
        let statistics = Statistics {
            states: meter.states,
            memory: meter.peak,
            declined,
            declines,
        };
        Ok(Solution {
            outcome,
            engine: run.engine,
            statistics,
        })
    }
}
