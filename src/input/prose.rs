//! What the text around a pasted input looks like.

use crate::rules::Problem;
use crate::rules::tree::Piece;

/// The headings of an input and of an output, in the languages of the judges.
const INPUT_WORDS: [&str; 8] = ["input", "stdin", "입력", "入力", "输入", "輸入", "входные", "ввод"];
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
const OTHER_WORDS: [&str; 7] = ["sample", "example", "test", "testcase", "case", "copy", "puzzle"];

/// The most lines of text above an input, and below it before the heading of an output.
pub(super) const MOST_TEXT_LINES: usize = 1000;

/// How many bytes at the start of a line can make it a heading.
const HEADING: usize = 200;

fn mentions(line: &str, words: &[&str]) -> bool {
    let line = line[..line.floor_char_boundary(HEADING)].to_lowercase();
    let has = |word: &&str| line.split(|letter: char| !letter.is_ascii_alphabetic()).any(|other| other == *word);
    // A short word may stand inside another by chance, but `TestInput` is a heading.
    words.iter().any(|word| if word.is_ascii() && word.len() < 5 { has(word) } else { line.contains(word) })
}

pub(super) fn announces_output(line: &str) -> bool {
    mentions(line, &OUTPUT_WORDS)
}

pub(super) fn is_heading(line: &str) -> bool {
    [&INPUT_WORDS[..], &OUTPUT_WORDS, &OTHER_WORDS].iter().any(|words| mentions(line, words))
}

/// The length of a label such as `Input:` with which a line starts.
pub(super) fn label_length(line: &str) -> Option<usize> {
    let end = line.bytes().take(HEADING).position(|byte| matches!(byte, b':' | b'>'))?;
    let last_word = line[..end].split_ascii_whitespace().next_back()?;
    mentions(last_word, &INPUT_WORDS).then(|| line.len() - line[end + 1..].trim_start_matches('*').len())
}

/// The line that opens or closes a block of code in Markdown.
pub(super) fn is_fence(line: &str) -> bool {
    ["```", "~~~", "\"\"\"", "'''"].iter().any(|fence| {
        line.strip_prefix(fence)
            .is_some_and(|rest| rest.trim_start_matches(['`', '~', ' ']).chars().all(char::is_alphanumeric))
    })
}

/// Whether a line has words, or at least no digit. Numbers with a slip among them, such as `3 x`, are not text.
pub(super) fn is_text(line: &str) -> bool {
    let has_word = line.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    let has_script = line.chars().any(|letter| !letter.is_ascii() && letter.is_alphabetic());
    has_word || has_script || line.starts_with('#') || !line.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether a line has nothing but letters, spaces and at most one full stop, as in `input.txt`.
pub(super) fn is_plain_words(line: &str) -> bool {
    let mut others = line.bytes().filter(|&byte| !byte.is_ascii_alphabetic() && byte != b' ');
    matches!((others.next(), others.next()), (None | Some(b'.'), None)) && !line.starts_with('.')
}

/// What follows the last colon, quote or tag of a line, unless that is the language of a code fence.
pub(super) fn after_opening(line: &str) -> Option<&str> {
    let names_language = is_fence(line) && !line.contains(|mark: char| mark.is_ascii_digit() || mark.is_uppercase());
    line.rsplit_once([':', '=', '"', '\'', '`', '>']).filter(|_| !names_language).map(|(_, rest)| rest.trim_start())
}

/// The number of characters in each word of a line, if all have the same.
pub(super) fn word_length(line: &str) -> Option<usize> {
    let mut lengths = line.split_ascii_whitespace().map(|word| word.chars().count());
    lengths.next().filter(|&first| lengths.all(|length| length == first))
}

/// The lines that the problem can print, with `0` for each number.
pub(super) fn answer_shapes(problem: &Problem) -> Vec<String> {
    let texts = [&problem.answer.found, &problem.answer.otherwise].map(|template| -> String {
        template.iter().map(|piece| if let Piece::Text(text) = piece { text } else { "1" }).collect()
    });
    texts.iter().flat_map(|text| text.lines()).map(shape).collect()
}

/// Whether a line could be one of an answer.
pub(super) fn is_answer(problem: &Problem, line: &str) -> bool {
    let is_padded = line.starts_with('0') && line.len() > 1;
    line.len() <= HEADING && !is_padded && answer_shapes(problem).contains(&shape(line))
}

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
