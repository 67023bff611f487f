//! From a first failure to a finding: small, confirmed and, where possible, explained.

use std::time::Duration;

use super::accidents::{Inspection, inspect, read_traceback};
use super::blunders::slip_of_format;
use super::event::{Activity, Event, Watcher};
use super::experiments::{
    EXPERIMENT_TIME, find_misreading, find_mixed_streams, find_slowness, find_threshold,
};
use super::grader::{Grade, Grader};
use super::plan::{Origin, Plan, cells};
use super::reduce::reduce;
use super::report::Finding;
use super::runner::{Crash, Ending};
use super::verdict::Verdict;
use crate::diagnose::{Cause, Inquiry, Leak, Observation, Suspects, fails_on_large_answers};
use crate::input::Case;
use crate::text::Diagnostic;

/// How often a wrong answer or a crash is run again, to see whether it repeats.
const REPEATS: usize = 2;

/// Every mutant is run on each remembered case, so these are few and small.
const MOST_REMEMBERED: usize = 150;
const MOST_REMEMBERED_CELLS: usize = 100;

/// The time for all the runs that test suspects.
const MOST_INQUIRY_TIME: Duration = Duration::from_secs(20);
/// How many smaller cases are tried that the inquiry has come upon.
const MOST_SMALLER_CASES: usize = 8;

/// What Python says at its own limit on recursion, which is separate from the size of the stack.
const RECURSION_LIMIT: &str = "RecursionError";

pub(super) struct Investigator<'a> {
    watcher: Watcher<'a>,
    seed: u64,
    investigates: bool,
    investigates_slowness: bool,
    /// Small cases that the program has passed alone, as evidence.
    passed: Vec<Observation>,
}

/// A failure under the real limits.
struct Confirmed {
    grade: Grade,
    is_deterministic: bool,
}

impl<'a> Investigator<'a> {
    pub(super) fn new(plan: &Plan, watcher: Watcher<'a>) -> Self {
        Self {
            watcher,
            seed: plan.seed,
            investigates: plan.investigates,
            investigates_slowness: plan.investigates_slowness,
            passed: Vec::new(),
        }
    }

    pub(super) fn remember_pass(&mut self, grader: &Grader, grade: &Grade) {
        if is_one_case(grader, grade) && is_small(grade) && self.passed.len() < MOST_REMEMBERED {
            self.passed.push(observation(grade));
        }
    }

    /// `None` if the failure could not be confirmed. With a known cause nothing is shrunk.
    pub(super) fn conclude(
        &self,
        grader: &mut Grader,
        first: &Grade,
        origin: &Origin,
        known_cause: Option<Cause>,
    ) -> Result<Option<Finding>, Diagnostic> {
        let investigates = self.investigates
            && known_cause.is_none()
            && (self.investigates_slowness || first.verdict != Verdict::TimeLimit);
        let overflows = grader.unscreened(|grader| overflows_stack(grader, first))?;
        // Only a process of its own can tell whether a limit is broken.
        grader.wants_screening = !first.verdict.is_limit() && !overflows;
        let confirmed = if investigates {
            self.smallest_confirmed(grader, first, overflows)?
        } else {
            self.show(Activity::Confirming);
            confirm(grader, first, overflows)?
        };
        let Some(Confirmed {
            mut grade,
            is_deterministic,
        }) = confirmed
        else {
            return Ok(None);
        };
        let is_from_rules = grader.setting.trusted.is_none();
        let finding_of = |grade: Grade| Finding {
            is_changed: grade.cases != first.cases,
            verdict: grade.verdict,
            symptom: grade.symptom(),
            wrong_case: grade.wrong_case,
            cases: grade.cases,
            input: grade.input,
            expected: grade.expected,
            actual: grade.run.output,
            printed: grade.run.printed,
            errors: grade.run.errors,
            cause: None,
            lines: Vec::new(),
            origin: origin.clone(),
            original_cells: cells(&first.cases),
            is_deterministic,
            is_from_rules,
        };
        if investigates {
            let limits = &grader.setting.limits;
            (self.watcher)(Event::Failure(&finding_of(grade.clone()), limits));
        }

        self.show(Activity::Diagnosing);
        // Shrinking may have led to a crash of another kind, so the stack is tested again.
        let cause = if known_cause.is_some() {
            known_cause
        } else if overflows && overflows_stack(grader, &grade)? {
            Some(Cause::DeepRecursion)
        } else if investigates && is_deterministic {
            self.diagnose(grader, &mut grade)?
        } else {
            None
        };
        let Inspection { accident, line } = match cause {
            Some(Cause::InputOutput(_)) => Inspection::default(),
            Some(Cause::DeepRecursion) => read_traceback(grader, &grade),
            _ if investigates => inspect(grader, &grade)?,
            _ => read_traceback(grader, &grade),
        };
        let cause = match (cause, accident) {
            (None | Some(Cause::Pattern(_)), Some(accident)) => Some(Cause::Accident(accident)),
            (cause, _) => cause,
        };
        Ok(Some(Finding {
            cause,
            lines: Vec::from_iter(line),
            ..finding_of(grade)
        }))
    }

    /// Shrinks and confirms a failure, which must come from an unscreened run. `None` if it broke a
    /// limit that it does not break again.
    fn smallest_confirmed(
        &self,
        grader: &mut Grader,
        failure: &Grade,
        overflows: bool,
    ) -> Result<Option<Confirmed>, Diagnostic> {
        let smallest = reduce(grader, failure, overflows, self.watcher)?;
        self.show(Activity::Confirming);
        match confirm(grader, &smallest, overflows)? {
            // Screening misled the shrinking and is now off, so shrink again without it.
            None if smallest.run.is_screened && !grader.can_screen() => {
                self.smallest_confirmed(grader, failure, overflows)
            }
            None if smallest.cases != failure.cases => confirm(grader, failure, overflows),
            confirmed => Ok(confirmed),
        }
    }

    fn show(&self, activity: Activity) {
        (self.watcher)(Event::Progress {
            activity,
            done: 1.0,
        });
    }

    /// Tries the cheap explanations first. `failure` may be replaced by a smaller one.
    fn diagnose(
        &self,
        grader: &mut Grader,
        failure: &mut Grade,
    ) -> Result<Option<Cause>, Diagnostic> {
        let is_wrong_answer = failure.verdict == Verdict::WrongAnswer;
        if let Some(slip) = find_mixed_streams(grader, failure)? {
            return Ok(Some(Cause::InputOutput(slip)));
        }
        if let Some(slip) = slip_of_format(grader.setting.problem, failure) {
            return Ok(Some(Cause::Format(slip)));
        }
        if failure.run.errors.contains(RECURSION_LIMIT) {
            return Ok(Some(Cause::DeepRecursion));
        }
        if !is_one_case(grader, failure) {
            return diagnose_together(grader, failure);
        }
        if is_wrong_answer && failure.wrong_case > 0 {
            return Ok(Some(Cause::LeftOver(Leak::SameCaseAgain)));
        }
        // All the rest is tested on drawn cases.
        if grader.generator.is_err() {
            return Ok(None);
        }
        if (is_wrong_answer || failure.verdict == Verdict::RuntimeError && is_small(failure))
            && let Some(misreading) = find_misreading(grader, failure, self.seed)?
        {
            return Ok(Some(Cause::Misread(misreading)));
        }
        // Mistakes are derived from the rules, which a trusted solution need not follow.
        if grader.setting.trusted.is_some() {
            return Ok(None);
        }
        if failure.verdict.is_limit() {
            return Ok(find_slowness(grader, failure, self.seed)?.map(Cause::Slow));
        }
        self.diagnose_by_rules(grader, failure)
    }

    /// A mistake that the program behaves like; or else a bound at which it starts to fail; or else
    /// what its failures share.
    fn diagnose_by_rules(
        &self,
        grader: &mut Grader,
        failure: &mut Grade,
    ) -> Result<Option<Cause>, Diagnostic> {
        let Some(mut suspects) = Suspects::derive(grader.setting.problem, self.seed) else {
            return Ok(None);
        };
        let is_unexplained_crash =
            is_small(failure) && read_traceback(grader, failure).accident.is_none();
        let cause = if failure.verdict == Verdict::WrongAnswer || is_unexplained_crash {
            self.test_suspects(grader, failure, &mut suspects)?
        } else {
            None
        };
        if !matches!(cause, None | Some(Cause::Pattern(_))) {
            return Ok(cause);
        }
        if let Some(bound) = fails_on_large_answers(&grader.history.answers) {
            return Ok(Some(Cause::LargeAnswers(bound)));
        }
        let threshold = find_threshold(grader, failure, &mut suspects)?;
        Ok(threshold.map(Cause::Threshold).or(cause))
    }

    fn test_suspects(
        &self,
        grader: &mut Grader,
        failure: &mut Grade,
        suspects: &mut Suspects,
    ) -> Result<Option<Cause>, Diagnostic> {
        let runner = grader.setting.runner;
        let deadline = runner.now() + MOST_INQUIRY_TIME;
        let limits = grader.hasty_limits(EXPERIMENT_TIME);
        let Some(mut inquiry) = suspects.inquire(&observation(failure), &self.passed) else {
            return Ok(None);
        };
        while let Some(cases) = inquiry.offer() {
            let files: Vec<&[Case]> = cases.chunks(1).collect();
            let grades = grader.grade_until(&files, limits, |_| runner.now() > deadline)?;
            for grade in &grades {
                inquiry.hear(observation(grade));
            }
            if grades.len() < cases.len() {
                break;
            }
        }
        if let Some(smaller) = self.smaller_failure(grader, failure, &mut inquiry)? {
            inquiry.hear(observation(&smaller));
            *failure = smaller;
        }
        Ok(inquiry.conclude(&failure.cases[0]))
    }

    /// Shrinking only cuts a case down. Those that an inquiry draws can be of a better shape.
    fn smaller_failure(
        &self,
        grader: &mut Grader,
        failure: &Grade,
        inquiry: &mut Inquiry,
    ) -> Result<Option<Grade>, Diagnostic> {
        let cases = inquiry.smaller_cases();
        let files: Vec<&[Case]> = cases.chunks(1).take(MOST_SMALLER_CASES).collect();
        let limits = grader.hasty_limits(EXPERIMENT_TIME);
        let is_alike = |grade: &Grade| grade.verdict == failure.verdict;
        let Some(found) = grader.find(&files, limits, is_alike)? else {
            return Ok(None);
        };
        let smallest = reduce(grader, &found, false, self.watcher)?;
        let confirmed = confirm(grader, &smallest, false)?;
        self.show(Activity::Diagnosing);
        Ok(confirmed
            .filter(|it| it.is_deterministic)
            .map(|it| it.grade))
    }
}

/// Whether a crash is a full stack. A segmentation fault is one if a larger stack mends it.
fn overflows_stack(grader: &mut Grader, failure: &Grade) -> Result<bool, Diagnostic> {
    let limits = grader.setting.limits;
    let could_be = failure.run.ending == Ending::Crashed(Crash::SegmentationFault)
        && limits.stack < limits.memory;
    if failure.reports_full_stack() || !could_be {
        return Ok(failure.reports_full_stack());
    }
    let roomy = grader.grade(&failure.cases, limits.with_stack(limits.memory))?;
    Ok(roomy.is_some_and(|roomy| !roomy.fails()))
}

/// Runs a failure again. A broken limit or a full stack counts only if the program fails again. A
/// screened failure counts only if a process of its own does the same.
fn confirm(
    grader: &mut Grader,
    failure: &Grade,
    overflows: bool,
) -> Result<Option<Confirmed>, Diagnostic> {
    let limits = grader.setting.limits;
    if failure.verdict.is_limit() || overflows {
        let again = grader.unscreened(|it| it.find(&[&failure.cases], limits, Grade::fails))?;
        return Ok(again.map(|grade| Confirmed {
            grade,
            is_deterministic: true,
        }));
    }
    let differs = |again: &Grade| !again.repeats(failure);
    let files = [&failure.cases; REPEATS];
    let again = grader.unscreened(|grader| grader.grade_until(&files, limits, differs))?;
    if failure.run.is_screened {
        let own = again.last();
        let faithful = own.filter(|own| grader.check_screening(failure, own));
        return Ok(faithful.map(|own| Confirmed {
            grade: own.clone(),
            is_deterministic: true,
        }));
    }
    Ok(Some(Confirmed {
        grade: failure.clone(),
        is_deterministic: !again.iter().any(differs),
    }))
}

/// For a failure that still needs several cases after shrinking.
fn diagnose_together(grader: &mut Grader, failure: &Grade) -> Result<Option<Cause>, Diagnostic> {
    // Many cases can add up to a broken limit without any state leaking between them.
    if failure.verdict.is_limit() && failure.cases.len() > 2 {
        return Ok(None);
    }
    let limits = grader.setting.limits;
    let files: Vec<&[Case]> = failure.cases.chunks(1).collect();
    let alone = grader.grade_until(&files, limits, Grade::fails)?;
    if alone
        .iter()
        .any(|grade| grade.fails() || grade.run.time > limits.time / 4)
    {
        return Ok(None);
    }
    let answers_only_one = failure.verdict == Verdict::WrongAnswer
        && alone
            .first()
            .is_some_and(|first| first.run.output.trim_end() == failure.run.output.trim_end());
    Ok(Some(if answers_only_one {
        Cause::StopsAfterFirstCase
    } else {
        Cause::LeftOver(Leak::OnlyTogether)
    }))
}

/// Where a file must hold several cases, one case is run as that many copies.
fn is_one_case(grader: &Grader, grade: &Grade) -> bool {
    grade.cases.len() == *grader.case_counts.start()
        && grade.cases.iter().all(|case| *case == grade.cases[0])
}

fn is_small(grade: &Grade) -> bool {
    grade.cases[0].grid.area() <= MOST_REMEMBERED_CELLS
}

/// What the program did with the first copy of a case.
fn observation(grade: &Grade) -> Observation {
    let lines: Vec<&str> = grade.run.output.trim_end().lines().collect();
    let first_answer = lines[..lines.len().div_ceil(grade.cases.len())].join("\n");
    Observation {
        case: grade.cases[0].clone(),
        output: (grade.run.ending == Ending::Finished).then_some(first_answer),
        is_right: !grade.fails(),
    }
}
