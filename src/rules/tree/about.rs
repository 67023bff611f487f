//! What a rules file says about its problem, apart from the rules.

use super::limits::StatedLimits;
use crate::rules::Span;
use crate::text::{Locale, Message, message};

/// All that Unicode counts as the end of a line.
const LINE_BREAKS: [char; 7] = [
    '\n', '\u{b}', '\u{c}', '\r', '\u{85}', '\u{2028}', '\u{2029}',
];

#[derive(Clone, Debug, Default)]
pub(crate) struct About {
    /// The file's name without folders and without `.rules`.
    pub(crate) id: String,
    pub(crate) title: Option<String>,
    pub(crate) korean_title: Option<String>,
    pub(crate) aliases: Vec<String>,
    pub(crate) address: Option<String>,
    pub(crate) family: Option<Family>,
    pub(crate) statement: Option<String>,
    pub(crate) korean_statement: Option<String>,
    pub(crate) english_words: Vec<NameWord>,
    pub(crate) korean_words: Vec<NameWord>,
    pub(crate) examples: Vec<Example>,
    pub(crate) limits: StatedLimits,
    /// Whoever solves such a problem knows its statement, and has not seen its rules.
    pub(crate) is_built_in: bool,
}

/// The kind of problem, as people who practise sort them. `list` shows them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Routes,
    Regions,
    Spreading,
    Counting,
    Choices,
    Simulations,
    Scans,
    Turns,
    Quadtrees,
}

impl Family {
    /// What each is called after `family`.
    pub(crate) const NAMED: [(&str, Self); 9] = [
        ("routes", Self::Routes),
        ("regions", Self::Regions),
        ("spreading", Self::Spreading),
        ("counting", Self::Counting),
        ("choices", Self::Choices),
        ("simulations", Self::Simulations),
        ("scans", Self::Scans),
        ("turns", Self::Turns),
        ("quadtrees", Self::Quadtrees),
    ];
}

impl About {
    /// The word that the rules give to one of their names.
    pub(crate) fn given_word(&self, name: &str, locale: Locale) -> Option<&str> {
        let words = locale.pick(&self.english_words, &self.korean_words);
        let entry = words.iter().find(|entry| entry.name == name)?;
        Some(&entry.word)
    }

    fn korean_for(&self, name: &str) -> Option<&str> {
        self.given_word(name, Locale::Korean)
    }

    /// What a name of the rules is called in a table or a label.
    pub(crate) fn word_for<'a>(&'a self, name: &'a str, locale: Locale) -> &'a str {
        locale.pick(name, self.korean_for(name).unwrap_or(name))
    }

    /// What it is called in a sentence, where a name that is no ordinary word stands in backquotes.
    pub(crate) fn term_for(&self, name: &str, locale: Locale) -> String {
        match (locale, self.korean_for(name)) {
            (Locale::Korean, Some(word)) => word.to_owned(),
            _ => format!("`{name}`"),
        }
    }
}

/// One entry of `words { keys: "the keys held" }`, or of `korean words`.
#[derive(Clone, Debug)]
pub(crate) struct NameWord {
    pub(crate) name: String,
    pub(crate) word: String,
    pub(crate) name_span: Span,
    pub(crate) word_span: Span,
}

impl NameWord {
    /// Why a text cannot stand inside sentences and in the cells of tables.
    pub(in crate::rules) fn complaint(word: &str) -> Option<Message> {
        if word.trim().is_empty() {
            return Some(message!("this word is empty", "단어가 비어 있습니다"));
        }
        word.contains(LINE_BREAKS).then(|| {
            message!(
                "a word cannot hold a line break",
                "단어에는 줄바꿈을 넣을 수 없습니다"
            )
        })
    }
}

/// An input and its output, each ending in a line break.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) input: String,
    pub(crate) output: String,
    pub(crate) input_span: Span,
    pub(crate) output_span: Span,
}
