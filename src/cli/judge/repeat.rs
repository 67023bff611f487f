//! The command that repeats a run.

use std::borrow::Cow;
use std::ffi::OsString;

/// A command line, its own name first, as a shell would take it. A seed is added if one is given.
pub(super) fn command(typed: &[OsString], new_seed: Option<u64>) -> String {
    let mut words: Vec<String> = typed
        .iter()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    if let Some(seed) = new_seed {
        let end = words
            .iter()
            .position(|word| word == "--")
            .unwrap_or(words.len());
        words.splice(end..end, ["--seed".to_owned(), seed.to_string()]);
    }
    words.iter().fold("gridproof".to_owned(), |line, word| {
        format!("{line} {}", quote(word, cfg!(windows)))
    })
}

/// The words of `gridproof judge DIR`, with a problem and a file in place of the folder.
pub(super) fn with_solution(
    typed: &[OsString],
    flags: &clap::Command,
    solution: [OsString; 2],
) -> Vec<OsString> {
    let is_followed_by_value = |word: &str| {
        let Some(name) = word.strip_prefix("--") else {
            return false;
        };
        let mut known = flags.get_arguments();
        known.any(|flag| flag.get_long() == Some(name) && flag.get_action().takes_values())
    };
    // The folder is the first word after `judge` that is neither a flag nor a flag's value.
    let mut place = 2;
    while let Some(word) = typed.get(place).map(|word| word.to_string_lossy()) {
        if !word.starts_with('-') {
            return [&typed[..place], &solution, &typed[place + 1..]].concat();
        }
        place += if is_followed_by_value(&word) { 2 } else { 1 };
    }
    typed.to_vec()
}

fn quote(word: &str, is_windows: bool) -> Cow<'_, str> {
    let is_plain = |mark: char| {
        mark.is_alphanumeric() || "-_./:=+".contains(mark) || is_windows && mark == '\\'
    };
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if is_windows {
        format!("\"{}\"", word.replace('"', "\"\"")).into()
    } else if word.contains(char::is_control) {
        format!("$'{}'", word.chars().map(escape).collect::<String>()).into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}

/// A character as it is written between `$'` and `'`.
fn escape(mark: char) -> String {
    let text = mark.to_string();
    if mark.is_control() || mark == '\'' || mark == '\\' {
        text.bytes().map(|byte| format!("\\x{byte:02x}")).collect()
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_only_what_a_shell_would_change() {
        let quoted =
            ["풀이/a.py", "my file.c", "it's $HOME", "", "a\n'b"].map(|word| quote(word, false));
        assert_eq!(
            quoted,
            [
                "풀이/a.py",
                "'my file.c'",
                r"'it'\''s $HOME'",
                "''",
                r"$'a\x0a\x27b'"
            ]
        );
        assert_eq!(
            [r"C:\a\b.py", r"C:\my a\b.py"].map(|word| quote(word, true)),
            [r"C:\a\b.py", r#""C:\my a\b.py""#]
        );
    }
}
