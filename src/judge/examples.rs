//! Whether the rules give the outputs of their own examples.
//!
//! Rules that do not would reject right solutions, so nothing is judged or exported with them.

use super::answer_key::{AnswerKey, Mismatch};
use crate::input::Case;
use crate::mistakes::oracle;
use crate::outcome::Budget;
use crate::rules::{Problem, Span};
use crate::text::{Diagnostic, message};

pub(crate) struct ExampleFailure {
    /// From 1.
    pub(crate) number: usize,
    /// Where the example's output stands in the rules.
    pub(crate) span: Span,
    /// What the rules give.
    pub(crate) answer: String,
    pub(crate) mismatch: Mismatch,
}

/// The first example that the rules get wrong. One that cannot be read, or on which the rules raise
/// an error, is an error. One on which the oracle gives up is skipped.
pub(crate) fn failing_example(problem: &Problem) -> Result<Option<ExampleFailure>, Diagnostic> {
    let mut oracle = oracle(problem, Budget::ample());
    for (number, example) in (1..).zip(&problem.about.examples) {
        let cases: Result<Vec<Case>, _> = problem
            .read(&format!("example {number}"), example.input.as_bytes())
            .collect();
        let cases = cases.map_err(|error| {
            problem
                .source
                .point(error, example.input_span)
                .label(message!("in this example", "이 예제에서"))
        })?;
        let Some(key) = AnswerKey::new(problem, &mut *oracle, &cases)? else {
            continue;
        };
        if let Some((_, mismatch)) = key.check(&mut *oracle, &cases, &example.output) {
            return Ok(Some(ExampleFailure {
                number,
                span: example.output_span,
                answer: key.text(),
                mismatch,
            }));
        }
    }
    Ok(None)
}
