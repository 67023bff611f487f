//! Telling the language of a source that has no name.

use super::code::code_only;
use crate::rules::tree::Language;

/// What the code of each language holds, and that of the others hardly ever does.
const SIGNS: [(Language, &[&str]); 7] = [
    (Language::C, &["#include", "scanf(", "printf(", "int main("]),
    (
        Language::Cpp,
        &[
            "using namespace",
            "std::",
            "<iostream>",
            "<bits/",
            "vector<",
            "public:",
            "<cstdio>",
        ],
    ),
    (
        Language::Java,
        &[
            "public class",
            "static void main",
            "System.",
            "public int",
            "public static",
            "new int[",
            "[] ",
        ],
    ),
    (
        Language::Kotlin,
        &["fun ", "val ", "readln(", "IntArray", "kotlin."],
    ),
    (
        Language::Python,
        &[
            "def ",
            "input(",
            "range(",
            "elif ",
            "import sys",
            "print(",
            "self",
            "):\n",
        ],
    ),
    (
        Language::JavaScript,
        &[
            "require(",
            "console.log",
            "function ",
            "function(",
            "===",
            "Array.from(",
            ".fill(",
        ],
    ),
    (
        Language::Rust,
        &[
            "fn main",
            "let mut ",
            "println!",
            "use std::",
            "vec!",
            "usize",
        ],
    ),
];

impl Language {
    /// The language with the most signs in the code. `None` if there is none, or a tie.
    pub(crate) fn of_source(text: &str) -> Option<Self> {
        let count = |language: Self, signs: &[&str]| {
            let code = code_only(text, language);
            // A comment of Python's is code to every other language, and may hold any word.
            let lines = code.split_inclusive('\n');
            let code: String = lines.filter_map(|line| line.split("# ").next()).collect();
            signs.iter().filter(|sign| code.contains(**sign)).count()
        };
        let [c, cpp, others @ ..] =
            SIGNS.map(|(language, signs)| (count(language, signs), language));
        // C++ may hold all that C does, so a single sign of its own decides between the two.
        let c_or_cpp = (c.0 + cpp.0, if cpp.0 > 0 { cpp.1 } else { c.1 });
        let mut counts = Vec::from(others);
        counts.push(c_or_cpp);
        counts.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        let [(most, language), (next, _), ..] = counts[..] else {
            unreachable!("there are more than two languages")
        };
        (most > next).then_some(language)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::ENTRIES;
    use crate::submission::template;
    use crate::text::Locale;

    #[test]
    fn every_template_is_recognised() {
        for entry in ENTRIES {
            let problem = entry.parse().unwrap();
            for (_, language) in Language::NAMED {
                if let Ok(text) = template(&problem, language, Locale::English) {
                    assert_eq!(Language::of_source(&text), Some(language), "{text}");
                }
            }
        }
    }

    #[test]
    fn comments_and_texts_are_no_signs() {
        let python = "# using namespace std; #include <iostream>\nprint('std:: vector<')\n";
        assert_eq!(Language::of_source(python), Some(Language::Python));
        assert_eq!(Language::of_source("hello"), None);
    }
}
