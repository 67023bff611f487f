//! Why a program fails every example, when the cause is not in its search.

use super::grader::{Grade, Grader, SPARE_TIME};
use super::runner::Ending;
use super::verdict::Verdict;
use crate::diagnose::{Cause, FormatSlip, InputOutputSlip, format_slip, last_word};
use crate::input;
use crate::rules::Problem;
use crate::rules::tree::Framing;
use crate::submission::SourceFile;
use crate::text::Diagnostic;

/// How many cases of the examples are run in a changed file.
const MOST_RECOUNTED_CASES: usize = 8;

/// The cause, given the failing grade of every example.
pub(super) fn find_blunder(
    grader: &mut Grader,
    grades: &[Grade],
) -> Result<Option<Cause>, Diagnostic> {
    let (problem, submission) = (grader.setting.problem, grader.setting.submission);
    if submission.function.is_some() {
        let prints_it = grades
            .iter()
            .all(|grade| grade.run.printed.trim_end() == grade.expected.trim_end());
        return Ok(prints_it.then_some(Cause::InputOutput(
            InputOutputSlip::PrintsInPlaceOfReturning,
        )));
    }
    if let Some(slip) = submission
        .source
        .as_ref()
        .and_then(|source| redirection(source, grades))
    {
        return Ok(Some(Cause::InputOutput(slip)));
    }
    if grades
        .iter()
        .all(|grade| slip_of_format(problem, grade).is_some())
    {
        return Ok(slip_of_format(problem, &grades[0]).map(Cause::Format));
    }
    Ok(miscounting(grader, grades)?.map(Cause::InputOutput))
}

pub(super) fn slip_of_format(problem: &Problem, grade: &Grade) -> Option<FormatSlip> {
    if grade.verdict != Verdict::WrongAnswer {
        return None;
    }
    format_slip(&problem.answer, &grade.expected, &grade.run.output)
}

/// Whether the program uses a file in place of standard input or output, or reads nothing at all.
fn redirection(source: &SourceFile, grades: &[Grade]) -> Option<InputOutputSlip> {
    // Reading through `/dev/stdin` does not show in `has_read`.
    if source.text.contains("/dev/stdin") {
        return None;
    }
    if grades.iter().all(|grade| !grade.run.has_read) {
        let is_wrong_answer = grades[0].verdict == Verdict::WrongAnswer;
        let reads_file = source.line_reading_file().map(InputOutputSlip::ReadsFile);
        return reads_file.or(is_wrong_answer.then_some(InputOutputSlip::NeverReads));
    }
    if grades.iter().all(|grade| grade.run.output.is_empty()) {
        return source.line_writing_file().map(InputOutputSlip::WritesFile);
    }
    None
}

/// Whether each case gets its answer once the number of cases is taken away, or is put in.
fn miscounting(
    grader: &mut Grader,
    grades: &[Grade],
) -> Result<Option<InputOutputSlip>, Diagnostic> {
    let problem = grader.setting.problem;
    let is_counted = problem.layout.framing == Framing::Counted;
    let limits = grader.hasty_limits(SPARE_TIME);
    for case in grades
        .iter()
        .flat_map(|grade| grade.cases.chunks(1))
        .take(MOST_RECOUNTED_CASES)
    {
        let Some(key) = grader.key(case)? else {
            return Ok(None);
        };
        let text = input::write(problem, case);
        let changed = if is_counted {
            text.split_once('\n').unwrap_or_default().1.to_owned()
        } else {
            format!("1\n{text}")
        };
        let Some(run) = grader.run_raw(changed, limits)? else {
            return Ok(None);
        };
        if run.ending != Ending::Finished || !ends_alike(&run.output, &key.text()) {
            return Ok(None);
        }
    }
    Ok(Some(if is_counted {
        InputOutputSlip::SkipsCaseCount
    } else {
        InputOutputSlip::ExpectsCaseCount
    }))
}

/// Compares only the number of lines and the last word, since a program that is wrong about the
/// count is often wrong about a prefix such as `#1` too.
fn ends_alike(output: &str, expected: &str) -> bool {
    let lines = |text: &str| text.trim_end().lines().count();
    lines(output) == lines(expected) && last_word(output) == last_word(expected)
}
