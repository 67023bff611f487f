//! Outputs that hold the right answers in the wrong form.

use super::lines;

/// Says how, if a wrong output differs from the right one only in its form.
pub(in crate::judge) fn slip_of_presentation(expected: &str, actual: &str) -> Option<&'static str> {
    let words = |text: &str| text.split_whitespace().map(str::to_lowercase).collect::<Vec<_>>();
    let filled = |text| lines(text).into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>();
    let (wanted, found) = (filled(expected), filled(actual));
    if expected.split_whitespace().eq(actual.split_whitespace()) {
        return Some("the answers are right, but the spaces or line breaks between them are not");
    }
    if words(expected) == words(actual) {
        return Some("the answers are right, but capital and small letters are mixed up");
    }
    let mut remaining = found.iter();
    if found.len() > wanted.len() && wanted.iter().all(|line| remaining.any(|other| other == line)) {
        return Some(
            "the right answer is there, among other lines; look for a debug print, or an answer printed twice",
        );
    }
    (wanted.len() == found.len() && wanted.iter().zip(&found).all(|(wanted, found)| is_alike(wanted, found)))
        .then_some("the answers look right, but the text around them is not in the output format")
}

/// The word that ends a text, without its punctuation. Most answers end in what matters.
pub(in crate::judge) fn last_word(text: &str) -> String {
    let word = text.split_whitespace().next_back().unwrap_or_default();
    word.trim_matches(|mark: char| !mark.is_alphanumeric() && mark != '-').to_lowercase()
}

/// Whether two lines end in the same word and hold the same last number. Words after a number may be misspelt.
fn is_alike(wanted: &str, found: &str) -> bool {
    let number = |line: &str| line.split_whitespace().rev().find_map(|word| word.parse::<i64>().ok());
    let (first, second) = (last_word(wanted), last_word(found));
    match number(wanted) {
        None => first == second,
        Some(value) => number(found) == Some(value) && strsim::jaro(&first, &second) > 0.85,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_slips_of_form() {
        let slip = |expected, actual| slip_of_presentation(expected, actual).unwrap();
        assert!(slip("#1 YES\n#2 NO\n", "#1 YES #2 NO").contains("line breaks"));
        assert!(slip("#1 YES\n", "#1 Yes").contains("capital"));
        assert!(slip("7\n", "at 1 2\n7\n").contains("debug print"));
        assert!(slip("#1 YES\n#2 NO\n", "#0 YES\n#1 NO\n").contains("output format"));
        assert!(slip("Escaped in 6 minute(s).\n", "Escaped in 6 minutes.\n").contains("output format"));
    }

    #[test]
    fn a_wrong_answer_is_no_slip() {
        for (expected, actual) in
            [("#1 YES", "#1 NO"), ("1", "-1"), ("7", ""), ("in 6 min", "in 7 min"), ("Case 1 YES", "Case 1 NO")]
        {
            assert_eq!(slip_of_presentation(expected, actual), None, "{actual}");
        }
    }
}
