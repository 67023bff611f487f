//! A case of a procedure, with the record of how it went.

use crate::input::{Case, Fit};
use crate::outcome::{Budget, GaveUp, Outcome, Stop};
use crate::procedure::{Chronicle, CompiledProcedure};
use crate::report::words::rounds::Course;
use crate::report::words::words;
use crate::rules::Problem;
use crate::text::{Diagnostic, Locale};

/// The most rounds whose frames are kept, and the most cells in those frames together.
const MOST_ROUNDS: usize = 1000;
const MOST_CELLS: usize = 1_000_000;

pub(crate) struct Replayer<'a> {
    problem: &'a Problem,
    code: CompiledProcedure<'a>,
    budget: Budget,
}

pub(crate) struct Replay<'a> {
    pub(super) problem: &'a Problem,
    pub(super) case: &'a Case,
    pub(super) number: usize,
    pub(crate) chronicle: Result<Chronicle, GaveUp>,
    pub(super) output: Option<String>,
}

impl<'a> Replayer<'a> {
    /// `None` for a search.
    pub(crate) fn of(problem: &'a Problem, budget: Budget) -> Option<Self> {
        CompiledProcedure::of(problem).map(|code| Self {
            problem,
            code,
            budget,
        })
    }

    pub(crate) fn replay(&self, case: &'a Case, number: usize) -> Result<Replay<'a>, Diagnostic> {
        let problem = self.problem;
        Fit::new(&problem.layout).check(case)?;
        let most_rounds = MOST_ROUNDS.min(MOST_CELLS / case.grid.area());
        let (chronicle, output) = match self.code.record(case, &self.budget, most_rounds) {
            Ok(chronicle) => {
                let output =
                    problem.output(case, number, &Outcome::Computed(chronicle.computed.clone()))?;
                (Ok(chronicle), output)
            }
            Err(Stop::GaveUp(gave_up)) => (Err(gave_up), None),
            Err(Stop::Fault(fault)) => return Err(fault.diagnostic(problem)),
        };
        Ok(Replay {
            problem,
            case,
            number,
            chronicle,
            output,
        })
    }
}

impl Replay<'_> {
    pub(super) fn headline(&self, locale: Locale) -> String {
        let chronicle = match &self.chronicle {
            Ok(chronicle) => chronicle,
            Err(gave_up) => return words(locale).run_gave_up(gave_up),
        };
        let Chronicle {
            rounds, ways, best, ..
        } = *chronicle;
        let course = match &self.problem.procedure {
            _ if ways == 0 => Course::Blocked,
            Some(procedure) if procedure.chooses() => Course::Chosen { ways, best },
            Some(procedure) if procedure.blocks().iter().all(|block| block.is_empty()) => {
                Course::Formula
            }
            _ if rounds == 0 => Course::NoRounds,
            _ => Course::Rounds(rounds),
        };
        words(locale).course(course)
    }
}
