//! What the text around a pasted input looks like.

use crate::rules::Problem;
use crate::rules::tree::Piece;

/// The headings of an input and of an output, in the languages of the judges.
const INPUT_WORDS: [&str; 8] = [
    "input",
    "stdin",
    "입력",
    "入力",
    "输入",
    "輸入",
    "входные",
    "ввод",
];
const OUTPUT_WORDS: [&str; 17] = [
    "output",
    "stdout",
    "answer",
    "expected",
    "result",
    "explanation",
    "출력",
    "정답",
    "결과",
    "기댓값",
    "설명",
    "出力",
    "输出",
    "輸出",
    "выходные",
    "вывод",
    "ответ",
];
/// What else stands in the heading of a sample.
const OTHER_WORDS: [&str; 7] = [
    "sample", "example", "test", "testcase", "case", "copy", "puzzle",
];

/// The most lines of text above an input, and below it before the heading of an output.
pub(super) const MOST_TEXT_LINES: usize = 1000;

/// How many bytes at the start of a line can make it a heading, a label or an answer.
const LONGEST_HEADING: usize = 200;

/// An English word of this length counts even inside another, as in `TestInput`. A shorter one may
/// stand there by chance.
const DISTINCTIVE_LENGTH: usize = 5;

fn mentions(line: &str, words: &[&str]) -> bool {
    let line = line[..line.floor_char_boundary(LONGEST_HEADING)].to_lowercase();
    words.iter().any(|&word| {
        if word.is_ascii() && word.len() < DISTINCTIVE_LENGTH {
            let mut own_words = line.split(|letter: char| !letter.is_ascii_alphabetic());
            own_words.any(|own| own == word)
        } else {
            line.contains(word)
        }
    })
}

pub(super) fn announces_output(line: &str) -> bool {
    mentions(line, &OUTPUT_WORDS)
}

/// Whether a line is `output`, `sample output 1` or the like, and does not merely hold such a word.
pub(super) fn starts_output_heading(line: &str) -> bool {
    let words = line.split_ascii_whitespace().map(str::to_ascii_lowercase);
    words
        .take(2)
        .any(|word| OUTPUT_WORDS.contains(&word.trim_end_matches(':')))
}

pub(super) fn is_heading(line: &str) -> bool {
    mentions(line, &INPUT_WORDS) || announces_output(line) || mentions(line, &OTHER_WORDS)
}

/// The length of a label such as `Input:` or `**Input:**` with which a line starts.
pub(super) fn label_length(line: &str) -> Option<usize> {
    let colon = line
        .bytes()
        .take(LONGEST_HEADING)
        .position(|byte| matches!(byte, b':' | b'>'))?;
    let last_word = line[..colon].split_ascii_whitespace().next_back()?;
    let after_label = line[colon + 1..].trim_start_matches('*');
    mentions(last_word, &INPUT_WORDS).then_some(line.len() - after_label.len())
}

/// Whether a line opens or closes a block of code in Markdown, or a long string in Python.
pub(super) fn is_fence(line: &str) -> bool {
    const FENCES: [&str; 4] = ["```", "~~~", "\"\"\"", "'''"];
    let Some(rest) = FENCES.iter().find_map(|fence| line.strip_prefix(fence)) else {
        return false;
    };
    let language = rest.trim_start_matches(['`', '~', ' ']);
    language.chars().all(char::is_alphanumeric)
}

/// Whether a line underlines a title or the header of a table: `====` or `|---|---|`.
pub(super) fn is_underline(line: &str) -> bool {
    line.len() > 2 && line.bytes().all(|byte| b"-=|: ".contains(&byte))
}

/// Whether a line has words, or at least no digit. Numbers with a typo, as in `3 x`, are not text.
pub(super) fn is_text(line: &str) -> bool {
    let has_word = line
        .as_bytes()
        .windows(2)
        .any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    let has_other_script = line
        .chars()
        .any(|letter| !letter.is_ascii() && letter.is_alphabetic());
    let has_digit = line.bytes().any(|byte| byte.is_ascii_digit());
    has_word || has_other_script || line.starts_with('#') || !has_digit
}

/// Whether a line has nothing but letters, spaces and at most one full stop, as in `input.txt`.
pub(super) fn is_plain_words(line: &str) -> bool {
    let mut others = line
        .bytes()
        .filter(|&byte| !byte.is_ascii_alphabetic() && byte != b' ');
    matches!((others.next(), others.next()), (None | Some(b'.'), None)) && !line.starts_with('.')
}

/// What follows the last colon, quote or tag of a line, unless it is the language of a code fence.
pub(super) fn after_opening(line: &str) -> Option<&str> {
    let is_odd_in_language = |mark: char| mark.is_ascii_digit() || mark.is_uppercase();
    if is_fence(line) && !line.contains(is_odd_in_language) {
        return None;
    }
    let (_, rest) = line.rsplit_once([':', '=', '"', '\'', '`', '>'])?;
    Some(rest.trim_start())
}

/// The number of characters in each word of a line, if all have the same.
pub(in crate::input) fn word_length(line: &str) -> Option<usize> {
    let mut lengths = line
        .split_ascii_whitespace()
        .map(|word| word.chars().count());
    let first = lengths.next()?;
    lengths.all(|length| length == first).then_some(first)
}

/// Whether a line could be one of an answer.
pub(super) fn is_answer(problem: &Problem, line: &str) -> bool {
    let has_leading_zero = line.starts_with('0') && line.len() > 1;
    line.len() <= LONGEST_HEADING
        && !has_leading_zero
        && answer_shapes(problem).contains(&shape(line))
}

/// The [`shape`] of each line that the problem can print, with a route and without one.
pub(super) fn answer_shapes(problem: &Problem) -> Vec<String> {
    let answers = [
        sample(&problem.answer.found),
        sample(&problem.answer.otherwise),
    ];
    answers
        .iter()
        .flat_map(|answer| answer.lines())
        .map(shape)
        .collect()
}

/// An answer with `1` for every value.
fn sample(template: &[Piece]) -> String {
    template
        .iter()
        .map(|piece| {
            if let Piece::Text(text) = piece {
                text
            } else {
                "1"
            }
        })
        .collect()
}

/// A line with `0` for each number: `#12 -1` has the shape `#0 0`.
fn shape(line: &str) -> String {
    let mut shape = String::new();
    for character in line.trim().chars() {
        if !character.is_ascii_digit() {
            shape.push(character);
        } else if !shape.ends_with('0') {
            shape.push('0');
        }
    }
    shape.replace("-0", "0")
}
