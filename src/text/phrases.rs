//! Small pieces of English.

use std::io;

/// `1 action`, `1,200 actions`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// `1,200`.
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// `a, b or c`, or with too many, `a, b or 7 others`.
pub(crate) fn listed(words: &[String], conjunction: &str) -> String {
    const MOST: usize = 8;
    match words {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] if words.len() <= MOST => format!("{} {conjunction} {last}", first.join(", ")),
        _ => format!("{} {conjunction} {} others", words[..MOST - 2].join(", "), words.len() - (MOST - 2)),
    }
}

/// The text, cut to so many characters.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        text.to_owned()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// Words in backquotes, of which one is meant.
pub(crate) fn alternatives(words: &[&str]) -> String {
    listed(&words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>(), "or")
}

/// The text in backquotes, cut to so many characters.
pub(crate) fn quoted(text: &str, most: usize) -> String {
    format!("`{}`", clipped(text, most))
}

/// The system's words for an error, without its number.
pub(crate) fn system_cause(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_lists_and_clips() {
        assert_eq!([counted(1, "cell"), counted(1_002_003, "cell")], ["1 cell", "1,002,003 cells"]);
        let words: Vec<String> = ('a'..='i').map(String::from).collect();
        assert_eq!([listed(&words[..3], "or"), listed(&words, "and")], ["a, b or c", "a, b, c, d, e, f and 3 others"]);
        assert_eq!([clipped("로봇로봇", 4), clipped("로봇로봇로", 4)], ["로봇로봇", "로봇로…"]);
    }
}
