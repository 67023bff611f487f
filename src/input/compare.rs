//! Whether an input is laid out exactly as the judge would write it.

use super::decode::{decode_narrow, to_narrow};
use super::paste::{is_invisible, is_space, quote};
use super::words::word_value;
use crate::rules::Problem;
use crate::rules::tree::{FieldKind, Layout};
use crate::text::{Diagnostic, Message, message};

/// If two lines differ within so many bytes, a message quotes both from their start.
const NEAR_THE_START: usize = 20;

/// A difference that no usual way of reading notices.
#[derive(Clone, Copy, PartialEq)]
enum Oddity {
    TrailingSpaces,
    CarriageReturn,
    NoLastLineBreak,
    BlankLineAtEnd,
}

impl Oddity {
    fn describe(self) -> Message {
        match self {
            Self::TrailingSpaces => {
                message!("this line ends in spaces", "이 줄의 끝에 공백이 있습니다")
            }
            Self::CarriageReturn => {
                message!(
                    "this line ends in CR LF, as on Windows",
                    "이 줄은 Windows 방식인 CR LF로 끝납니다"
                )
            }
            Self::NoLastLineBreak => message!(
                "the last line has no line break",
                "마지막 줄에 줄바꿈이 없습니다"
            ),
            Self::BlankLineAtEnd => message!(
                "a blank line follows the input",
                "입력 뒤에 빈 줄이 있습니다"
            ),
        }
    }
}

/// Compares an input with the exact text of its cases.
///
/// The first difference is an error, except that each kind of [`Oddity`] gives one warning.
pub(crate) fn compare(
    problem: &Problem,
    name: &str,
    bytes: &[u8],
    exact: &str,
) -> Result<Vec<Diagnostic>, Diagnostic> {
    check_encoding(name, bytes)?;
    let mut expected_lines = exact.lines();
    let mut warnings = Vec::new();
    let mut reported = Vec::new();
    let mut number = 0;
    for whole in bytes.split_inclusive(|&byte| byte == b'\n') {
        number += 1;
        let without_break = whole.strip_suffix(b"\n").unwrap_or(whole);
        let line = decode_narrow(without_break.strip_suffix(b"\r").unwrap_or(without_break));
        let found = line.trim_end_matches(' ');
        let expected = expected_lines.next();
        if !is_same(&problem.layout, found, expected.unwrap_or_default()) {
            return Err(difference(name, number, found, expected));
        }
        let oddities = [
            (Oddity::TrailingSpaces, found.len() < line.len()),
            (Oddity::CarriageReturn, without_break.ends_with(b"\r")),
            (Oddity::NoLastLineBreak, !whole.ends_with(b"\n")),
            (Oddity::BlankLineAtEnd, expected.is_none()),
        ];
        for (oddity, is_here) in oddities {
            if is_here && !reported.contains(&oddity) {
                reported.push(oddity);
                let warning = Diagnostic::warning(oddity.describe());
                warnings.push(warning.at(name, number, &line, found.len()..line.len()));
            }
        }
    }
    match expected_lines.find(|line| !line.is_empty()).map(quote) {
        Some(missing) => Err(Diagnostic::error(message!(
            "expected {missing} after line {number} of {name}, found the end",
            "{name}의 {number}번째 줄 다음에 {missing} 줄이 와야 하는데, \
             입력이 끝났습니다"
        ))),
        None => Ok(warnings),
    }
}

fn check_encoding(name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
    // Decoding changes the first byte, except in little-endian UTF-16 with no mark.
    let is_plain = bytes.first() == to_narrow(name, bytes)?.first() && bytes.get(1) != Some(&0);
    if is_plain {
        return Ok(());
    }
    let error = Diagnostic::error(message!(
        "expected plain ASCII, found a byte order mark or wide characters",
        "일반 ASCII 텍스트여야 하는데, BOM이나 와이드 문자가 있습니다"
    ));
    let help = message!(
        "save the file as UTF-8 without a byte order mark",
        "파일을 BOM 없는 UTF-8로 저장하세요"
    );
    Err(error.at(name, 1, "", 0..0).help(help))
}

fn is_same(layout: &Layout, found: &str, expected: &str) -> bool {
    // The sites print JSON both with and without a space after each comma.
    if found == expected || layout.is_call() && found.replace(", ", ",") == expected {
        return true;
    }
    let words = found.split(' ');
    let expected_words = expected.split(' ');
    words.clone().count() == expected_words.clone().count()
        && words
            .zip(expected_words)
            .all(|(one, other)| one == other || are_synonyms(layout, one, other))
}

/// Whether some field takes both words, and for the same value.
fn are_synonyms(layout: &Layout, one: &str, other: &str) -> bool {
    if one.starts_with('"') != other.starts_with('"') {
        return false;
    }
    let kinds = layout.fields_and_parts().map(|field| &field.kind);
    kinds
        .filter(|kind| matches!(kind, FieldKind::Word(_) | FieldKind::List(_)))
        .any(|kind| {
            let meaning = word_value(kind, one.trim_matches('"'));
            meaning.is_some() && meaning == word_value(kind, other.trim_matches('"'))
        })
}

/// `expected` is `None` after the last line.
fn difference(name: &str, number: usize, found: &str, expected: Option<&str>) -> Diagnostic {
    let wanted = expected.unwrap_or_default();
    let common = found
        .bytes()
        .zip(wanted.bytes())
        .take_while(|(one, other)| one == other);
    let at = found.floor_char_boundary(common.count());
    let message = match found[at..].chars().next() {
        // Quoted whole, the two lines would look the same.
        Some(odd) if odd != ' ' && (is_space(odd) || is_invisible(odd)) => {
            let character = wanted.get(at..=at).unwrap_or_default();
            mismatch(describe_rest(character), describe_unseen(odd))
        }
        _ => {
            let from = if at < NEAR_THE_START { 0 } else { at };
            let expected = match expected {
                Some(line) => describe_line(line, from),
                None => message!("the end of the input", "입력의 끝"),
            };
            mismatch(expected, describe_line(found, from))
        }
    };
    Diagnostic::error(message)
        .at(name, number, found, at..at + 1)
        .note(message!(
            "`solve` reads this, but the judge would not write it so",
            "`solve` 명령은 이 입력을 읽지만, 채점 사이트의 형식은 아닙니다"
        ))
}

fn mismatch(expected: Message, found: Message) -> Message {
    message!(
        "expected {expected}, found {found}",
        "형식이 다릅니다. 올바른 형식: {expected}, 실제 입력: {found}",
        expected,
        found
    )
}

fn describe_line(line: &str, from: usize) -> Message {
    if line.is_empty() {
        message!("a blank line", "빈 줄")
    } else {
        describe_rest(&line[from..])
    }
}

fn describe_rest(rest: &str) -> Message {
    if rest.is_empty() {
        message!("the end of the line", "줄의 끝")
    } else {
        Message::verbatim(&quote(rest))
    }
}

fn describe_unseen(character: char) -> Message {
    let code = character as u32;
    if character == '\t' {
        message!("a tab", "탭")
    } else {
        message!("U+{code:04X}", "U+{code:04X}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_may_use_any_of_the_letters_for_a_value() {
        let rules = r#"input { ways: string of {"U": north, "^": north, "D": south} } answer "1""#;
        let problem = Problem::parse("test.rules", rules).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(compare(&problem, "in", b"U^\n", "UU\n"), Ok(vec![]));
        assert!(compare(&problem, "in", b"UD\n", "UU\n").is_err());
    }
}
