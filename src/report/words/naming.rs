//! How a mistake refers to the rules that it was derived from.
//!
//! A setter wrote the rules, and is best served by a quotation. Somebody who solves a problem of the
//! catalogue knows only its statement, and is told what the quoted piece is about.

use crate::mistakes::Quote;
use crate::rules::Problem;
use crate::text::Locale;

/// More than these make a sentence hard to follow.
const MOST_MENTIONS: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Naming<'a> {
    problem: &'a Problem,
    /// Whether the reader has not seen the rules.
    pub(super) is_plain: bool,
}

/// What a piece of the rules is about, in the words that the rules give to their names.
pub(super) struct Topic {
    /// What it helps to work out.
    pub(super) subject: Option<String>,
    /// The other things that it names. A tile is named by its cells.
    pub(super) mentions: Vec<String>,
}

impl<'a> Naming<'a> {
    pub(crate) fn for_setter(problem: &'a Problem) -> Self {
        Self {
            problem,
            is_plain: false,
        }
    }

    pub(crate) fn for_solver(problem: &'a Problem) -> Self {
        Self {
            problem,
            is_plain: problem.about.is_built_in,
        }
    }

    /// The word for a name, or else the name in backquotes.
    pub(super) fn term(self, name: &str, locale: Locale) -> String {
        self.word(name, locale)
            .unwrap_or_else(|| format!("`{name}`"))
    }

    fn word(self, name: &str, locale: Locale) -> Option<String> {
        let word = self.problem.about.given_word(name, locale);
        word.map(str::to_owned)
    }

    /// A statement gives no name to the only thing that one can do.
    pub(super) fn tells_actions_apart(self) -> bool {
        !self.is_plain || self.problem.actions.len() > 1
    }

    pub(super) fn topic(self, quote: &Quote, locale: Locale) -> Topic {
        let source = &self.problem.source;
        let text = source.quote(quote.span);
        let subject = defined_name(&source.text, quote.span.start as usize)
            .and_then(|name| self.word(name, locale));

        let words = text
            .split(|mark| !is_in_name(mark))
            .filter_map(|name| self.word(name, locale));
        let tiles = tiles_in(text)
            .into_iter()
            .map(|tile| locale.pick(format!("the `{tile}` cells"), format!("`{tile}` 칸")));
        let mut mentions = Vec::new();
        for mention in words.chain(tiles) {
            if subject.as_ref() != Some(&mention) && !mentions.contains(&mention) {
                mentions.push(mention);
            }
        }
        mentions.truncate(MOST_MENTIONS);
        Topic { subject, mentions }
    }
}

fn is_in_name(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_'
}

/// The name that is defined or assigned in the line of a place, or in the `let` that it continues.
fn defined_name(rules: &str, place: usize) -> Option<&str> {
    let start = rules[..place].rfind('\n').map_or(0, |end| end + 1);
    let line = rules[start..].lines().next()?;
    let indent = |line: &str| line.len() - line.trim_start().len();
    let opening = rules[..start]
        .lines()
        .rfind(|earlier| indent(earlier) < indent(line))
        .filter(|earlier| earlier.trim_start().starts_with("let "));
    let after_arm = line.split_once("=>").map_or(line, |(_, rest)| rest);
    assigned_name(after_arm).or_else(|| assigned_name(opening?))
}

fn assigned_name(line: &str) -> Option<&str> {
    let (target, _) = [" = ", " += ", " -= "]
        .into_iter()
        .filter_map(|sign| line.split_once(sign))
        .min_by_key(|(target, _)| target.len())?;
    let mut names = target.split(|mark| !is_in_name(mark));
    names.find(|name| !["", "let", "state"].contains(name))
}

/// The tiles that a piece names: `'#'`, `cells(2)`, and the number in `grid[p] == 1`.
fn tiles_in(text: &str) -> Vec<&str> {
    let mut tiles: Vec<&str> = text.split('\'').skip(1).step_by(2).collect();
    let mut openings = vec!["cells("];
    if text.starts_with("grid[") || text.starts_with("tile ") {
        openings.extend(["== ", "!= "]);
    }
    for (_, rest) in openings.iter().filter_map(|it| text.split_once(it)) {
        let number = rest.split([' ', ')']).next().unwrap_or_default();
        tiles.extend(number.parse::<i64>().is_ok().then_some(number));
    }
    tiles
}
