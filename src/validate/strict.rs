//! An input, checked strictly: by the judge's layout, and against every condition.

use super::breach::{breach_in_case, wrong_case_count};
use crate::input::{self, Case, Reader};
use crate::outcome::{GaveUp, Outcome};
use crate::reference::{Breach, BreachKind, Interpreter};
use crate::rules::Problem;
use crate::search::Solver;
use crate::text::Diagnostic;

/// After so many errors, the rest of the input is left unread.
const MOST_ERRORS: usize = 10;

/// What is wrong with an input.
#[derive(Debug, Default)]
pub(crate) struct Validation {
    /// How many cases were read.
    pub(crate) cases: usize,
    pub(crate) errors: Vec<Diagnostic>,
    /// Differences at the ends of lines, which the files of real judges have too.
    pub(crate) warnings: Vec<Diagnostic>,
    /// The search that gave up before it could decide a condition on the last case read.
    pub(crate) gave_up: Option<GaveUp>,
}

/// Finds what is wrong with an input. It fails only if the rules cannot be carried out.
pub(crate) fn validate(
    problem: &Problem,
    name: &str,
    bytes: &[u8],
    solver: &mut Solver,
) -> Result<Validation, Diagnostic> {
    let mut reader = Reader::new(problem, name, bytes);
    let mut validation = Validation::default();
    // The cases as the judge would write them, to compare the input with.
    let mut exact = String::new();
    while let Some(case) = reader.next() {
        match case {
            Ok(case) => {
                validation.check(problem, &reader, &case, solver)?;
                input::write_case(problem, &case, validation.cases, &mut exact);
            }
            Err(error) => {
                validation.errors.push(error);
                return Ok(validation);
            }
        }
        if validation.errors.len() >= MOST_ERRORS || validation.gave_up.is_some() {
            return Ok(validation);
        }
    }
    for (condition, allowed) in problem.case_counts() {
        if !allowed.contains(&validation.cases) {
            validation.errors.push(wrong_case_count(
                problem,
                &reader,
                condition,
                validation.cases,
            ));
        }
    }
    exact.insert_str(0, &input::write_opening(problem, validation.cases));
    exact += &input::write_closing(problem);
    match input::compare(problem, name, bytes, &exact) {
        Ok(warnings) => validation.warnings = warnings,
        Err(error) => validation.errors.insert(0, error),
    }
    Ok(validation)
}

impl Validation {
    fn check(
        &mut self,
        problem: &Problem,
        reader: &Reader,
        case: &Case,
        solver: &mut Solver,
    ) -> Result<(), Diagnostic> {
        self.cases += 1;
        let mut interpreter = Interpreter::new(problem, case);
        let mut breaches = Vec::new();
        for condition in &problem.conditions {
            match interpreter.check(condition) {
                Ok(breach) => breaches.extend(breach.map(|breach| (condition, breach))),
                // A condition may rely on an earlier one, so its fault is only a consequence.
                Err(_) if !breaches.is_empty() => break,
                Err(fault) => return Err(fault.diagnostic(problem)),
            }
        }
        if problem.promises().next().is_some() && breaches.is_empty() {
            let outcome = solver.solve(case)?.outcome;
            let kind = match outcome {
                Outcome::NoRoute => BreachKind::NoRoute,
                _ => BreachKind::DoesNotHold,
            };
            if let Outcome::GaveUp(gave_up) = outcome {
                self.gave_up = Some(gave_up);
            }
            breaches.extend(
                outcome
                    .broken_promise(problem)
                    .map(|condition| (condition, Breach::new(kind))),
            );
        }
        for (condition, breach) in breaches {
            let error = breach_in_case(problem, reader, case, condition, &breach);
            self.errors.push(reader.naming_case(error, self.cases));
        }
        Ok(())
    }
}
