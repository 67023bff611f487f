//! Outputs that hold the right answers in the wrong form.

use super::cause::FormatSlip;
use crate::rules::tree::{Answer, Piece};

/// Two words with at least this Jaro similarity are taken for spellings of one.
const LEAST_SIMILARITY: f64 = 0.85;

/// A word counts as misspelt with at most `MOST_TYPOS` letters added, dropped or changed, if the
/// right word has at least `LEAST_MISSPELT_LENGTH` bytes.
const MOST_TYPOS: usize = 2;
const LEAST_MISSPELT_LENGTH: usize = 5;

/// Says how, if a wrong output differs from the right one only in its form.
pub(crate) fn format_slip(answer: &Answer, expected: &str, actual: &str) -> Option<FormatSlip> {
    let texts = answer.found.iter().chain(&answer.otherwise);
    let fixed_words: Vec<&str> = texts
        .flat_map(|piece| match piece {
            Piece::Text(text) => text.split_whitespace().collect(),
            Piece::Value(_) | Piece::Lines(_) | Piece::Route => Vec::new(),
        })
        .collect();
    misspelling(expected, actual, &fixed_words)
        .or_else(|| slip_of_form(expected, actual, answer.has_lists()))
}

/// The one word in which two outputs differ, if the right one is fixed and the other is near it.
fn misspelling(expected: &str, actual: &str, fixed_words: &[&str]) -> Option<FormatSlip> {
    let [wanted, found] = [expected, actual].map(str::split_whitespace);
    let is_as_long = wanted.clone().count() == found.clone().count();
    let mut differences = wanted.zip(found).filter(|(wanted, found)| wanted != found);
    let (wanted, found) = differences.next()?;
    let is_typo = wanted.len() >= LEAST_MISSPELT_LENGTH
        && strsim::levenshtein(wanted, found) <= MOST_TYPOS
        && !wanted.eq_ignore_ascii_case(found);
    // `possible` for `impossible` is the other answer, and no typo.
    let is_no_answer = fixed_words.contains(&wanted) && !fixed_words.contains(&found);
    let is_all = is_as_long && differences.all(|other| other == (wanted, found));
    (is_typo && is_no_answer && is_all).then(|| FormatSlip::Misspelling {
        wanted: wanted.to_owned(),
        found: found.to_owned(),
    })
}

/// `has_lists` tells whether one answer can be a list of any length.
fn slip_of_form(expected: &str, actual: &str, has_lists: bool) -> Option<FormatSlip> {
    if expected.split_whitespace().eq(actual.split_whitespace()) {
        return Some(FormatSlip::Spacing);
    }
    if lowercase_words(expected).eq(lowercase_words(actual)) {
        return Some(FormatSlip::LetterCase);
    }
    let wanted = filled_lines(expected);
    let found = filled_lines(actual);
    let mut rest = found.iter();
    // Where an answer is a list, more lines of numbers may just as well be a wrong list.
    let may_be_wrong_list = has_lists && found.iter().all(|line| is_only_numbers(line));
    if found.len() > wanted.len()
        && !may_be_wrong_list
        && wanted.iter().all(|line| rest.any(|other| other == line))
    {
        return Some(FormatSlip::ExtraLines);
    }
    let is_alike = wanted.len() == found.len()
        && wanted
            .iter()
            .zip(&found)
            .all(|(wanted, found)| ends_alike(wanted, found, has_lists));
    is_alike.then_some(FormatSlip::SurroundingText)
}

/// The word that ends a text, without its punctuation. Most answers end in what matters.
pub(crate) fn last_word(text: &str) -> String {
    let word = text.split_whitespace().next_back().unwrap_or_default();
    word.trim_matches(|mark: char| !mark.is_alphanumeric() && mark != '-')
        .to_lowercase()
}

/// Whether a line holds all that matters of the wanted one: its numbers, and the word that ends it.
/// A word after a number may be misspelt.
fn ends_alike(wanted: &str, found: &str, has_lists: bool) -> bool {
    let numbers = numbers_in(wanted);
    if numbers.is_empty() {
        return !has_lists && last_word(wanted) == last_word(found);
    }
    let may_be_wrong_list = has_lists && is_only_numbers(found);
    numbers_in(found).ends_with(&numbers)
        && !may_be_wrong_list
        && strsim::jaro(&last_word(wanted), &last_word(found)) > LEAST_SIMILARITY
}

fn numbers_in(line: &str) -> Vec<i64> {
    line.split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect()
}

fn is_only_numbers(line: &str) -> bool {
    numbers_in(line).len() == line.split_whitespace().count()
}

fn lowercase_words(text: &str) -> impl Iterator<Item = String> {
    text.split_whitespace().map(str::to_lowercase)
}

fn filled_lines(text: &str) -> Vec<&str> {
    text.lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_part_of_a_long_answer_is_no_slip_of_form() {
        assert_eq!(slip_of_form("4 0", "1 0", false), None);
        for (expected, actual) in [("1\n5", "2\n1\n5"), ("3 4", "2 3 4"), ("a b c", "b b c")] {
            assert_eq!(slip_of_form(expected, actual, true), None, "{actual}");
        }
    }

    #[test]
    fn knows_slips_of_form() {
        let slip = |expected, actual| slip_of_form(expected, actual, false).unwrap();
        assert_eq!(slip("#1 YES\n#2 NO\n", "#1 YES #2 NO"), FormatSlip::Spacing);
        assert_eq!(slip("#1 YES\n", "#1 Yes"), FormatSlip::LetterCase);
        assert_eq!(slip("7\n", "at 1 2\n7\n"), FormatSlip::ExtraLines);
        assert_eq!(
            slip("#1 YES\n#2 NO\n", "#0 YES\n#1 NO\n"),
            FormatSlip::SurroundingText
        );
        assert_eq!(
            slip("Escaped in 6 minute(s).\n", "Escaped in 6 minutes.\n"),
            FormatSlip::SurroundingText
        );
    }

    #[test]
    fn a_misspelt_word_is_told_from_the_other_answer() {
        let words = ["possible", "impossible"];
        let typo = FormatSlip::Misspelling {
            wanted: "impossible".into(),
            found: "imposible".into(),
        };
        assert_eq!(
            misspelling("#1 impossible", "#1 imposible", &words),
            Some(typo)
        );
        assert_eq!(misspelling("impossible", "possible", &words), None);
        assert_eq!(misspelling("impossible 1", "imposible 2", &words), None);
        assert_eq!(misspelling("100000", "100001", &words), None);
    }

    #[test]
    fn a_wrong_answer_is_no_slip() {
        for (expected, actual) in [
            ("#1 YES", "#1 NO"),
            ("1", "-1"),
            ("7", ""),
            ("in 6 min", "in 7 min"),
            ("Case 1 YES", "Case 1 NO"),
        ] {
            assert_eq!(slip_of_form(expected, actual, false), None, "{actual}");
        }
    }
}
