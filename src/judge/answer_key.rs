//! The right answers to a file of cases, and whether an output agrees with them.

use crate::input::Case;
use crate::mistakes::{Oracle, RightAnswer, RouteFlaw};
use crate::rules::Problem;
use crate::text::{Diagnostic, message};

pub(super) struct AnswerKey {
    answers: Vec<RightAnswer>,
    has_blank_lines: bool,
}

/// How an output first goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    Text(Difference),
    Route(RouteFlaw),
    /// The route is valid, but the text around it does not fit that route.
    TextAroundRoute(Difference),
    /// This line follows the last answer.
    GoesOn(String),
}

/// The first line that is not as it should be. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Difference {
    NoOutput,
    EndsBefore {
        line: usize,
        wanted: String,
    },
    /// The answer and the output are both one line.
    Answer {
        wanted: String,
        found: String,
    },
    Line {
        line: usize,
        wanted: String,
        found: String,
    },
}

impl AnswerKey {
    /// `None` if the oracle gave up on a case.
    pub(super) fn new(
        problem: &Problem,
        oracle: &mut dyn Oracle,
        cases: &[Case],
    ) -> Result<Option<Self>, Diagnostic> {
        let mut answers = Vec::new();
        for (number, case) in (1..).zip(cases) {
            let Some(answer) = oracle.answer(case, number)? else {
                return Ok(None);
            };
            answers.push(answer);
        }
        let has_blank_lines = problem.answer.blank_line_between_cases && !problem.layout.is_call();
        Ok(Some(Self {
            answers,
            has_blank_lines,
        }))
    }

    /// From a right output for a whole file. Where one case's answer ends is not known, so it is
    /// all treated as one answer.
    pub(super) fn of_output(output: &str) -> Self {
        let lines: Vec<&str> = output.trim_end().lines().map(str::trim_end).collect();
        let answer = RightAnswer {
            text: lines.join("\n"),
            number: 1,
            cost: None,
        };
        Self {
            answers: vec![answer],
            has_blank_lines: false,
        }
    }

    pub(super) fn text(&self) -> String {
        let texts: Vec<String> = self
            .answers
            .iter()
            .map(|answer| format!("{}\n", answer.text))
            .collect();
        texts.join(if self.has_blank_lines { "\n" } else { "" })
    }

    /// The first case that is answered wrongly, counted from 0, and how.
    ///
    /// White space at the end of a line or of the output does not count.
    pub(super) fn check(
        &self,
        oracle: &mut dyn Oracle,
        cases: &[Case],
        output: &str,
    ) -> Option<(usize, Mismatch)> {
        let found: Vec<&str> = output.trim_end().lines().map(str::trim_end).collect();
        let mut next_line = 0;
        for (index, (answer, case)) in self.answers.iter().zip(cases).enumerate() {
            if index > 0 && self.has_blank_lines {
                if let Err(difference) = compare("", &found, next_line) {
                    return Some((index, Mismatch::Text(difference)));
                }
                next_line += 1;
            }
            match check_case(oracle, case, answer, &found, next_line) {
                Ok(lines) => next_line += lines,
                Err(mismatch) => return Some((index, mismatch)),
            }
        }
        let extra = found
            .get(next_line..)?
            .iter()
            .find(|extra| !extra.is_empty())?;
        Some((
            self.answers.len().saturating_sub(1),
            Mismatch::GoesOn((*extra).to_owned()),
        ))
    }
}

/// What the judge expects for a whole file.
pub(crate) fn expected_output(
    problem: &Problem,
    oracle: &mut dyn Oracle,
    cases: &[Case],
) -> Result<String, Diagnostic> {
    Ok(whole_key(problem, oracle, cases)?.text())
}

/// How an output for a whole file first goes wrong, if it does.
pub(crate) fn check_output(
    problem: &Problem,
    oracle: &mut dyn Oracle,
    cases: &[Case],
    output: &str,
) -> Result<Option<Mismatch>, Diagnostic> {
    let found = whole_key(problem, oracle, cases)?.check(oracle, cases, output);
    Ok(found.map(|(_, mismatch)| mismatch))
}

fn whole_key(
    problem: &Problem,
    oracle: &mut dyn Oracle,
    cases: &[Case],
) -> Result<AnswerKey, Diagnostic> {
    AnswerKey::new(problem, oracle, cases)?
        .ok_or_else(|| Diagnostic::error(message!("the search gave up", "탐색을 중단했습니다")))
}

/// How many lines the answer to one case takes, from the line `first` on, if it is right.
fn check_case(
    oracle: &mut dyn Oracle,
    case: &Case,
    answer: &RightAnswer,
    found: &[&str],
    first: usize,
) -> Result<usize, Mismatch> {
    compare(&answer.text, found, first).or_else(|difference| {
        let rest = found.get(first..).unwrap_or_default();
        match oracle
            .alternative(case, answer, rest)
            .map_err(Mismatch::Route)?
        {
            Some(alternative) => {
                compare(&alternative, found, first).map_err(Mismatch::TextAroundRoute)
            }
            None => Err(Mismatch::Text(difference)),
        }
    })
}

/// How many lines the text takes, if it stands in the output from the line `first` on.
fn compare(text: &str, found: &[&str], first: usize) -> Result<usize, Difference> {
    let expected: Vec<&str> = text.split('\n').map(str::trim_end).collect();
    for (index, &wanted) in (first..).zip(&expected) {
        // The output has lost its last empty lines, so a missing line stands for an empty one.
        if found.get(index).copied().unwrap_or_default() == wanted {
            continue;
        }
        let line = index + 1;
        let wanted = wanted.to_owned();
        return Err(match found.get(index) {
            None if found.is_empty() => Difference::NoOutput,
            None => Difference::EndsBefore { line, wanted },
            Some(&other) if found.len() == 1 && expected.len() == 1 => Difference::Answer {
                wanted,
                found: other.into(),
            },
            Some(&other) => Difference::Line {
                line,
                wanted,
                found: other.into(),
            },
        });
    }
    Ok(expected.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mistakes::oracle;
    use crate::outcome::Budget;
    use crate::rules::Cell;

    fn mismatch(name: &str, input: &str, output: &str) -> Option<Mismatch> {
        let problem = Problem::find(name).unwrap();
        let cases: Vec<Case> = problem
            .read("input", input.as_bytes())
            .map(Result::unwrap)
            .collect();
        let mut oracle = oracle(&problem, Budget::ample());
        let key = AnswerKey::new(&problem, &mut *oracle, &cases)
            .unwrap()
            .unwrap();
        key.check(&mut *oracle, &cases, output)
            .map(|(_, mismatch)| mismatch)
    }

    fn line(line: usize, wanted: &str, found: &str) -> Difference {
        Difference::Line {
            line,
            wanted: wanted.into(),
            found: found.into(),
        }
    }

    #[test]
    fn only_trailing_white_space_is_ignored() {
        let check = |output| mismatch("keys", "1 2\n01\n", output);
        assert_eq!([check("1"), check("1 \t\n\n")], [None, None]);
        assert_eq!(
            check(" 1"),
            Some(Mismatch::Text(Difference::Answer {
                wanted: "1".into(),
                found: " 1".into()
            }))
        );
        assert_eq!(check("\n"), Some(Mismatch::Text(Difference::NoOutput)));
        assert_eq!(check("1\n\n-1"), Some(Mismatch::GoesOn("-1".into())));
    }

    #[test]
    fn blank_lines_between_cases_count() {
        let check = |output: &str| mismatch("uva-10047", "1 2\nST\n1 2\nST\n0 0\n", output);
        let answers = [1, 2].map(|case| format!("Case #{case}\nminimum time = 14 sec\n"));
        assert_eq!(check(&answers.join("\n")), None);
        assert_eq!(
            check(&answers.concat()),
            Some(Mismatch::Text(line(3, "", "Case #2")))
        );
    }

    #[test]
    fn any_best_route_is_right() {
        let check = |output| mismatch("cses-1193", "2 3\nA.#\n.B.\n", output);
        let flaw = |flaw| Some(Mismatch::Route(flaw));
        assert_eq!([check("YES\n2\nRD\n"), check("YES \n2\nDR")], [None, None]);
        assert_eq!(check("NO"), Some(Mismatch::Text(line(1, "YES", "NO"))));
        assert_eq!(
            check("YES\n4\nDURD"),
            flaw(RouteFlaw::TooDear { cost: 4, best: 2 })
        );
        let stuck = RouteFlaw::CannotGoOn {
            rest: "R".into(),
            moves: 1,
            here: Cell { row: 1, col: 2 },
        };
        assert_eq!(check("YES\n2\nRR"), flaw(stuck));
        assert_eq!(
            check("YES\n1\nD"),
            flaw(RouteFlaw::MissesGoal(Cell { row: 2, col: 1 }))
        );
        assert_eq!(
            check("YES\n3\nRD"),
            Some(Mismatch::TextAroundRoute(line(2, "2", "3")))
        );
        assert!(check("YES\n2\nR D").is_some() && check("YES\n4\nRDRL").is_some());
    }

    #[test]
    fn a_longer_route_is_right_where_the_judge_takes_any() {
        let check = |input, output| mismatch("cses-1194", input, output);
        assert_eq!(check("3 5\n#####\n.A...\n#####\n", "YES\n3\nRRR"), None);
        assert_eq!(check("1 1\nA\n", "YES\n0"), None);
        assert_eq!(check("2 2\nA.\n..\n", "YES\n1\nR"), None);
        assert!(check("3 5\n####M\n.A...\n#####\n", "YES\n3\nRRR").is_some());
    }
}
