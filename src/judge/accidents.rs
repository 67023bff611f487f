//! Where a program crashes, and what a sanitizer sees that the program itself gets away with.

use super::event::{Activity, Event, Watcher};
use super::grader::{Grade, Grader};
use super::plan::{Given, Group, Plan};
use super::reduce::reduce;
use super::report::{Hazard, Proof, ProvenLine};
use super::runner::{Crash, Ending, Runner};
use super::verdict::Verdict;
use crate::diagnose::{Accident, accident_in, line_in};
use crate::generate::Stage;
use crate::input::Case;
use crate::text::Diagnostic;

/// What is known of one failing run beyond its verdict.
#[derive(Default)]
pub(super) struct Inspection {
    pub(super) accident: Option<Accident>,
    pub(super) line: Option<ProvenLine>,
}

/// What a program's runtime says of a crash.
pub(super) fn read_traceback(grader: &Grader, failure: &Grade) -> Inspection {
    if failure.verdict != Verdict::RuntimeError {
        return Inspection::default();
    }
    let errors = &failure.run.errors;
    Inspection {
        accident: accident_in(errors),
        line: proven_line(grader, errors, Proof::Traceback),
    }
}

/// The traceback or, if that names no line, what a sanitizer says on the same input.
pub(super) fn inspect(grader: &Grader, failure: &Grade) -> Result<Inspection, Diagnostic> {
    let told = read_traceback(grader, failure);
    if told.line.is_some() || failure.verdict.is_limit() {
        return Ok(told);
    }
    let Some(sanitized) = sanitized(grader)? else {
        return Ok(told);
    };
    let limits = grader.setting.limits;
    let objection = grader
        .for_build(&*sanitized)
        .find(&[&failure.cases], limits, is_objection)?;
    Ok(objection.map_or(told, |grade| read_objection(grader, &grade)))
}

/// Reruns a program that has passed, with sanitizers, on the user's own files, the examples, the
/// edge cases and the extremes.
pub(super) fn find_hazard(
    grader: &Grader,
    plan: &Plan,
    watcher: Watcher,
) -> Result<Option<Hazard>, Diagnostic> {
    let Some(sanitized) = sanitized(grader)? else {
        return Ok(None);
    };
    watcher(Event::Progress {
        activity: Activity::Sanitizing,
        done: 1.0,
    });
    let is_telling = |file: &&Given| {
        matches!(
            file.group,
            Group::Own | Group::Examples | Group::Drawn(Stage::Edge | Stage::Extreme)
        )
    };
    let passed = grader.history.passed.iter().filter(is_telling);
    let files: Vec<&[Case]> = passed.map(|file| &file.cases[..]).collect();
    let mut watched = grader.for_build(&*sanitized);
    let Some(mut grade) = watched.find(&files, grader.setting.limits, is_objection)? else {
        return Ok(None);
    };
    if plan.investigates {
        let smallest = reduce(&mut watched, &grade, false, watcher)?;
        grade = Some(smallest).filter(is_objection).unwrap_or(grade);
    }
    let Inspection { accident, line } = read_objection(grader, &grade);
    Ok(accident.map(|accident| Hazard {
        accident,
        input: grade.input,
        line,
    }))
}

fn sanitized(grader: &Grader) -> Result<Option<Box<dyn Runner>>, Diagnostic> {
    let rebuilder = grader.setting.rebuilder;
    rebuilder.map_or(Ok(None), |rebuilder| rebuilder.sanitized())
}

fn is_objection(grade: &Grade) -> bool {
    grade.run.ending == Ending::Crashed(Crash::BadAccess)
}

fn read_objection(grader: &Grader, grade: &Grade) -> Inspection {
    let errors = &grade.run.errors;
    let accident = accident_in(errors);
    Inspection {
        accident,
        line: accident.and_then(|it| proven_line(grader, errors, Proof::Sanitizer(it))),
    }
}

fn proven_line(grader: &Grader, errors: &str, proof: Proof) -> Option<ProvenLine> {
    let source = grader.setting.submission.source.as_ref()?;
    Some(ProvenLine::new(source, line_in(errors, source)?, proof))
}
