//! A source file, mended of what pasting and saving do to it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::code::{code_only, tokens};
use crate::input;
use crate::rules::tree::Language;
use crate::text::{Diagnostic, Message, message};

/// Ways to read a file in place of standard input, the most telling first.
const FILE_READERS: [&str; 11] = [
    "freopen(",
    "System.setIn(",
    "sys.stdin =",
    "stdin = open(",
    "ifstream",
    "FileReader(",
    "FileInputStream(",
    "File(",
    "fopen(",
    "open(",
    "readFileSync(",
];
/// Ways to replace standard output, besides `freopen`.
const OUTPUT_SETTERS: [&str; 2] = ["System.setOut(", "sys.stdout ="];

/// A line is taken to be switched off at the judge if `ONLINE_JUDGE` stands so few lines before it.
const GUARD_REACH: usize = 3;

#[derive(Clone)]
pub(crate) struct SourceFile {
    pub(crate) path: PathBuf,
    pub(crate) language: Language,
    pub(crate) text: String,
    /// The text without comments and literals, byte for byte in place.
    pub(crate) code: String,
    /// Says what was mended.
    pub(crate) warning: Option<Diagnostic>,
}

/// A line of somebody's source, without the white space around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceLine {
    /// From 1.
    pub(crate) number: usize,
    pub(crate) text: String,
}

/// Some bytes of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceMark {
    pub(crate) line: SourceLine,
    /// How many characters of white space stand before the line's text.
    pub(crate) indentation: usize,
    pub(crate) range: Range<usize>,
}

impl SourceFile {
    pub(crate) fn mend(path: &Path, language: Language, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        let mut text = input::decode_rules(&name, bytes)?;
        let mut flaws = Vec::new();
        if bytes.starts_with("\u{feff}".as_bytes()) {
            flaws.push(message!("a byte order mark", "바이트 순서 표식(BOM)"));
        }
        if bytes.contains(&0) || str::from_utf8(bytes).is_err() {
            flaws.push(message!(
                "an encoding other than UTF-8",
                "UTF-8이 아닌 인코딩"
            ));
        }
        if text != input::decode(&name, bytes)? {
            flaws.push(message!(
                "no-break or invisible spaces",
                "특수 공백이나 보이지 않는 문자"
            ));
        }

        if language == Language::Python {
            blank_out_coding(&mut text);
        }
        let warning = (!flaws.is_empty()).then(|| warning(&name, &flaws));
        Ok(Self {
            path: path.to_owned(),
            language,
            code: code_only(&text, language),
            text,
            warning,
        })
    }

    /// The same file, if it held this text.
    pub(crate) fn with_text(&self, text: String) -> Self {
        Self {
            path: self.path.clone(),
            language: self.language,
            code: code_only(&text, self.language),
            text,
            warning: None,
        }
    }

    /// The same program, made to do on Windows what it does on a judge's Linux. There `/dev/stdin`
    /// is standard input, and `pause` and `cls` are no commands. Every line keeps its number.
    #[cfg(any(windows, test))]
    pub(crate) fn for_windows(&self) -> Self {
        let mut text = self.text.clone();
        for quote in ['"', '\'', '`'] {
            if matches!(self.language, Language::JavaScript | Language::Python) {
                text = text.replace(&format!("{quote}/dev/stdin{quote}"), "0");
            }
            for call in ["system(", "system ("] {
                for command in ["pause", "Pause", "PAUSE", "cls"] {
                    // To the shell, what follows `rem` is a comment.
                    let remark = format!("{call}{quote}rem");
                    text = text.replace(&format!("{call}{quote}{command}"), &remark);
                }
            }
        }
        if self.language == Language::JavaScript {
            text = text.replace("process.platform", "'linux'");
        }
        self.with_text(text)
    }

    /// The name by which a compiler's message or a stack trace knows it.
    pub(crate) fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// The whole of the line with this number, if there is one.
    pub(crate) fn mark_line(&self, number: usize) -> Option<SourceMark> {
        let whole = self.text.lines().nth(number.checked_sub(1)?)?;
        let text = whole.trim();
        let line = SourceLine {
            number,
            text: text.to_owned(),
        };
        Some(SourceMark {
            line,
            indentation: indentation_of(whole),
            range: 0..text.len(),
        })
    }

    /// These bytes of the text, which stand in one line and are no white space.
    pub(super) fn mark(&self, range: Range<usize>) -> SourceMark {
        let before = self.text[..range.start].rsplit('\n').next();
        let before = before.unwrap_or_default();
        let start = before.trim_start().len();
        SourceMark {
            line: self.line_at(range.start),
            indentation: indentation_of(before),
            range: start..start + range.len(),
        }
    }

    /// Whether it takes the first member out of an array, which moves all the others.
    pub(crate) fn uses_list_as_queue(&self) -> bool {
        match self.language {
            Language::Python => self.has("pop(0)"),
            Language::JavaScript => self.has("shift()"),
            Language::Java => self.has("remove(0)") && self.has("ArrayList"),
            Language::Kotlin => self.has("removeAt(0)"),
            Language::Rust => self.has("remove(0)"),
            Language::Cpp => self
                .lines_with("erase(")
                .any(|it| it.text.contains("begin())")),
            Language::C => false,
        }
    }

    /// Whether these names and marks follow each other in the code.
    pub(crate) fn has(&self, phrase: &str) -> bool {
        self.lines_with(phrase).next().is_some()
    }

    /// The lines on which the tokens of the phrase follow each other in the code.
    pub(crate) fn lines_with(&self, phrase: &str) -> impl Iterator<Item = SourceLine> {
        let wanted = tokens(phrase);
        let all = tokens(&self.code);
        let is_phrase = |window: &&[(usize, &str)]| {
            window
                .iter()
                .zip(&wanted)
                .all(|((_, word), (_, other))| word == other)
        };
        let places: Vec<usize> = all
            .windows(wanted.len())
            .filter(is_phrase)
            .map(|window| window[0].0)
            .collect();
        places.into_iter().map(|place| self.line_at(place))
    }

    /// A line that opens a file by its name, at the judge too.
    pub(crate) fn line_reading_file(&self) -> Option<SourceLine> {
        FILE_READERS
            .iter()
            .flat_map(|phrase| self.lines_with(phrase))
            .find(|line| self.names_file_at_judge(line))
    }

    /// A line that sends standard output to a file, at the judge too.
    pub(crate) fn line_writing_file(&self) -> Option<SourceLine> {
        let reopening = self
            .lines_with("freopen(")
            .filter(|line| line.text.contains("stdout"));
        let setting = OUTPUT_SETTERS
            .iter()
            .flat_map(|phrase| self.lines_with(phrase));
        reopening
            .chain(setting)
            .find(|line| self.names_file_at_judge(line))
    }

    fn names_file_at_judge(&self, line: &SourceLine) -> bool {
        let mut nearby = self
            .text
            .lines()
            .take(line.number)
            .skip(line.number.saturating_sub(GUARD_REACH + 1));
        line.text.contains(['"', '\'']) && !nearby.any(|other| other.contains("ONLINE_JUDGE"))
    }

    fn line_at(&self, place: usize) -> SourceLine {
        let start = self.text[..place].rfind('\n').map_or(0, |end| end + 1);
        let text = self.text[start..].lines().next().unwrap_or_default();
        SourceLine {
            number: self.text[..start].lines().count() + 1,
            text: text.trim().to_owned(),
        }
    }
}

fn indentation_of(line: &str) -> usize {
    line.chars().take_while(|it| it.is_whitespace()).count()
}

/// The copy is UTF-8, whatever a comment in its first two lines declares.
fn blank_out_coding(text: &mut String) {
    let comments = text
        .split_inclusive('\n')
        .take(2)
        .take_while(|line| line.starts_with(['#', '\n']));
    let end: usize = comments.map(str::len).sum();
    let blanked = text[..end].replace("coding", "      ");
    text.replace_range(..end, &blanked);
}

fn warning(name: &str, flaws: &[Message]) -> Diagnostic {
    let flaws = Message::in_each(|locale| {
        let flaws: Vec<&str> = flaws.iter().map(|flaw| flaw.text(locale)).collect();
        flaws.join(locale.pick(" and ", ", "))
    });
    let warning = message!(
        "`{name}` has {flaws}",
        "`{name}` 파일에 고칠 점이 있습니다: {flaws}",
        flaws
    );
    Diagnostic::warning(warning).note(message!(
        "a mended copy is judged; a judge's compiler may refuse the file as it is",
        "고친 사본으로 채점합니다. 채점 사이트의 컴파일러는 원본을 거부할 수도 있습니다"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mend(language: Language, bytes: &[u8]) -> (String, Option<String>) {
        let source = SourceFile::mend(Path::new("a"), language, bytes).unwrap();
        (
            source.text,
            source.warning.map(|warning| warning.message().to_owned()),
        )
    }

    #[test]
    fn mends_and_says_what() {
        assert_eq!(
            mend(Language::C, b"int a;\r\n"),
            ("int a;\n".to_owned(), None)
        );
        let (text, warning) = mend(Language::C, "\u{feff}int\u{a0}a;".as_bytes());
        assert_eq!(
            (&*text, &*warning.unwrap()),
            (
                "int a;",
                "`a` has a byte order mark and no-break or invisible spaces"
            )
        );
        let (text, warning) = mend(
            Language::Python,
            b"# coding: cp949\n# \xc7\xd1 coding\ncoding = 1",
        );
        assert_eq!(
            (&*text, &*warning.unwrap()),
            (
                "#       : cp949\n# 한       \ncoding = 1",
                "`a` has an encoding other than UTF-8"
            )
        );
    }

    #[test]
    fn on_windows_a_program_does_what_it_does_at_the_judge() {
        let changed = |language, text: &str| {
            let source = SourceFile::mend(Path::new("a"), language, text.as_bytes()).unwrap();
            source.for_windows().text
        };
        let choice = "read(process.platform === 'linux' ? '/dev/stdin' : 'in.txt')";
        assert_eq!(
            changed(Language::JavaScript, choice),
            "read('linux' === 'linux' ? 0 : 'in.txt')"
        );
        assert_eq!(changed(Language::Python, "open(\"/dev/stdin\")"), "open(0)");
        assert_eq!(
            changed(Language::Cpp, "puts(\"pause\"); system(\"pause\");"),
            "puts(\"pause\"); system(\"rem\");"
        );
    }

    #[test]
    fn finds_code_and_not_comments() {
        let source = SourceFile::mend(
            Path::new("a"),
            Language::Java,
            b"// System.setIn\n  System . setIn(x);\n",
        )
        .unwrap();
        let lines: Vec<SourceLine> = source.lines_with("System.setIn").collect();
        assert_eq!(
            lines,
            [SourceLine {
                number: 2,
                text: "System . setIn(x);".into()
            }]
        );
        assert!(!source.has("set"));
    }
}
