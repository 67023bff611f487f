//! A program that is right until the answer grows large: a narrow integer, or a cap.
//!
//! Shrinking a failure of this kind closes in on the bound from both sides, so its runs are the
//! evidence, and no more are needed.

use super::cause::LargeAnswers;

/// Below this, many other mistakes also get the smaller answers right and the larger ones wrong.
const LEAST_WRONG_ANSWER: i64 = 100;
/// The fewest distinct failures that are needed and, for a cap, the fewest passes.
const LEAST_FAILURES: usize = 3;
const LEAST_PASSES: usize = 6;

const WIDTHS: [u32; 3] = [8, 16, 32];

/// A case whose answer is one number, and what the program made of it.
#[derive(Clone, Debug)]
pub(crate) struct NumericAnswer {
    right: i64,
    /// What it printed, if that was wrong.
    wrong: Option<String>,
}

impl NumericAnswer {
    /// `None` if the right output is anything but one number.
    pub(crate) fn of(expected: &str, wrong: Option<&str>) -> Option<Self> {
        Some(Self {
            right: expected.trim().parse().ok()?,
            wrong: wrong.map(|output| output.trim().to_owned()),
        })
    }
}

pub(crate) fn fails_on_large_answers(answers: &[NumericAnswer]) -> Option<LargeAnswers> {
    let mut failures: Vec<(i64, &str)> = answers
        .iter()
        .filter_map(|answer| Some((answer.right, answer.wrong.as_deref()?)))
        .collect();
    failures.sort_unstable();
    failures.dedup();
    let passes = answers.iter().filter(|answer| answer.wrong.is_none());
    let &(wrong_from, printed) = failures.first()?;
    if wrong_from < LEAST_WRONG_ANSWER || failures.len() < LEAST_FAILURES {
        return None;
    }

    let is_constant = failures.iter().all(|&(_, other)| other == printed);
    let wraps = |&bits: &u32| {
        failures
            .iter()
            .all(|&(right, it)| is_wrapped(right, it, bits))
    };
    if !is_constant {
        let bits = WIDTHS.into_iter().find(wraps)?;
        return Some(LargeAnswers::WrapRound { bits });
    }
    let right_up_to = passes.clone().map(|answer| answer.right).max()?;
    let is_bracketed = (wrong_from / 2..wrong_from).contains(&right_up_to);
    (is_bracketed && passes.count() >= LEAST_PASSES).then(|| LargeAnswers::AreCapped {
        right_up_to,
        wrong_from,
        printed: printed.to_owned(),
    })
}

/// Whether an output is what an integer of so many bits, with a sign or without, keeps of an
/// answer.
fn is_wrapped(right: i64, output: &str, bits: u32) -> bool {
    let modulus = 1_i64 << bits;
    output.parse::<i64>().is_ok_and(|printed| {
        let fits = (-modulus / 2..modulus).contains(&printed);
        fits && printed.rem_euclid(modulus) == right.rem_euclid(modulus)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diagnosis(program: impl Fn(i64) -> i64) -> Option<LargeAnswers> {
        let answer = |right: i64| {
            let printed = program(right).to_string();
            let wrong = (program(right) != right).then_some(&*printed);
            NumericAnswer::of(&right.to_string(), wrong).unwrap()
        };
        fails_on_large_answers(&[1, 5, 9, 40, 90, 120, 127, 130, 200, 900].map(answer))
    }

    #[test]
    fn a_narrow_integer_is_told_from_a_cap() {
        assert_eq!(
            diagnosis(|right| i64::from(right as i8)),
            Some(LargeAnswers::WrapRound { bits: 8 })
        );
        assert_eq!(
            diagnosis(|right| if right > 128 { -1 } else { right }),
            Some(LargeAnswers::AreCapped {
                right_up_to: 127,
                wrong_from: 130,
                printed: "-1".into()
            })
        );
    }

    #[test]
    fn other_mistakes_on_large_answers_are_neither() {
        assert_eq!(diagnosis(|right| right + right / 128), None);
        let has_gap = |right| {
            if right > 100 && right != 200 {
                -1
            } else {
                right
            }
        };
        assert_eq!(diagnosis(has_gap), None);
    }
}
