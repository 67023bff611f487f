//! A solution that the user trusts, whose outputs stand in for the rules' answers.

use std::ops::ControlFlow;

use super::answer_key::AnswerKey;
use super::limits::Limits;
use super::runner::{Ending, Job, Run, Runner};
use crate::input::{self, Case};
use crate::rules::Problem;
use crate::submission::Calls;
use crate::text::{Diagnostic, message};

/// How much of an input, and of what a crash said, an error shows.
const MOST_SHOWN_BYTES: usize = 600;

#[derive(Clone, Copy)]
pub(crate) struct Trusted<'a> {
    pub(crate) runner: &'a dyn Runner,
    pub(crate) limits: Limits,
}

impl Trusted<'_> {
    /// The key to each file, or `None` where the solution broke a limit. That is no error, since a
    /// trusted solution may be slow.
    pub(super) fn keys(
        &self,
        problem: &Problem,
        files: &[Vec<Case>],
    ) -> Result<Vec<Option<AnswerKey>>, Diagnostic> {
        let inputs = files.iter().map(|cases| input::write(problem, cases));
        let outputs = self.outputs(inputs)?.into_iter();
        Ok(outputs
            .map(|output| output.as_deref().map(AnswerKey::of_output))
            .collect())
    }

    /// A solution that fails an example of the rules would reject right ones.
    pub(super) fn check_examples(&self, problem: &Problem) -> Result<(), Diagnostic> {
        for (number, example) in (1..).zip(&problem.about.examples) {
            let cases = problem.read("example", example.input.as_bytes());
            let input = input::write(problem, &cases.collect::<Result<Vec<_>, _>>()?);
            let Some(output) = self.outputs([input])?.pop().flatten() else {
                continue;
            };
            if !output
                .split_whitespace()
                .eq(example.output.split_whitespace())
            {
                let error = message!(
                    "the reference solution does not give the output of example {number}",
                    "기준 풀이의 출력이 예제 {number}의 출력과 다릅니다"
                );
                let output = start_of(&output);
                let note = message!("it gives: {output}", "기준 풀이의 출력: {output}");
                return Err(problem.source.error(example.output_span, error).note(note));
            }
        }
        Ok(())
    }

    fn outputs(
        &self,
        inputs: impl IntoIterator<Item = String>,
    ) -> Result<Vec<Option<String>>, Diagnostic> {
        let job = |input| Job {
            input,
            limits: self.limits,
            calls: Calls::Fresh,
            may_be_screened: false,
        };
        let jobs: Vec<Job> = inputs.into_iter().map(job).collect();
        let mut runs: Vec<(usize, Run)> = Vec::new();
        self.runner.run(&jobs, &mut |number, run| {
            runs.push((number, run));
            ControlFlow::Continue(())
        })?;
        runs.sort_by_key(|(number, _)| *number);

        let output = |(number, run): (usize, Run)| match run.ending {
            Ending::Finished => Ok(Some(run.output)),
            Ending::Crashed(_) => Err(crashed(&jobs[number].input, &run)),
            Ending::OutOfTime | Ending::Stalled | Ending::OutOfMemory | Ending::Flooded => Ok(None),
        };
        runs.into_iter().map(output).collect()
    }
}

fn crashed(input: &str, run: &Run) -> Diagnostic {
    let input = start_of(input);
    let mut error = Diagnostic::error(message!(
        "the reference solution crashes on an input that the rules allow",
        "규칙이 허용하는 입력에서 기준 풀이가 비정상 종료했습니다"
    ))
    .note(message!("the input:\n{input}", "입력:\n{input}"));
    let said = start_of(&run.errors);
    if !said.is_empty() {
        error = error.note(message!("it said:\n{said}", "표준 오류:\n{said}"));
    }
    error.help(message!(
        "if the problem has no such input, add a `limit` that rules it out",
        "문제에 이런 입력이 없다면, 이를 막는 `limit` 조건을 추가하세요"
    ))
}

fn start_of(text: &str) -> String {
    let start = text[..text.floor_char_boundary(MOST_SHOWN_BYTES)].trim_end();
    let rest = if text.len() > MOST_SHOWN_BYTES {
        "…"
    } else {
        ""
    };
    format!("{start}{rest}")
}
