//! What stands above and below the data: titles, code fences and pasted answers.
//!
//! Such text is skipped with a warning, but only if it cannot be data.

use super::Reader;
use super::cursor::{Spot, counted, quote};
use super::fields::word_value;
use super::prose::{
    announces_output, answer_shapes, is_answer, is_fence, is_heading, is_plain_words, is_text, label_length,
    word_length,
};
use crate::rules::Diagnostic;
use crate::rules::tree::{FieldKind, Framing, Line};

impl Reader<'_> {
    pub(super) fn skip_titles(&mut self) {
        let (mut first, mut lines) = (None, 0);
        while self.cursor.has_more() && !self.opens_input(self.cursor.rest()) {
            let line = self.cursor.rest();
            if let Some(label) = label_length(line).filter(|&label| self.opens_input(line[label..].trim_start())) {
                self.cursor.warn(&self.cursor.spot(label), "skipped this label");
                self.cursor.skip(label);
                break;
            }
            if !self.is_prose(line) && !self.is_odd_first_line() {
                break;
            }
            let spot = self.cursor.spot(line.len());
            first.get_or_insert_with(|| spot.clone());
            (self.title, lines) = (Some(spot), lines + 1);
            self.cursor.skip_line();
        }
        if let Some(first) = first {
            let position = self.cursor.warnings.len();
            self.cursor.warn(&first, format!("skipped {} above the input", counted(lines, "line")));
            self.cursor.warnings[..=position].rotate_right(1);
        }
    }

    /// Refuses a title that could as well be the first row of a grid that starts the input.
    pub(super) fn check_title(&mut self, cols: usize) -> Result<(), Diagnostic> {
        match self.title.take().filter(|_| self.starts_with_grid()) {
            Some(title) if self.could_be_row(self.cursor.copy_at(&title).rest(), cols) => {
                self.cursor.warnings.clear();
                Err(self.ambiguous(&title, "a title"))
            }
            _ => Ok(()),
        }
    }

    /// Whether text follows, in an input that does not say how many cases it has.
    pub(super) fn is_at_trailer(&self) -> bool {
        let line = self.cursor.rest();
        !self.opens_case(line) && (self.is_prose(line) || is_answer(self.problem, line))
    }

    pub(super) fn is_at_one_more_row(&mut self) -> bool {
        let ends_with_grid = matches!(self.layout.lines.last(), Some(Line::Grid)) && self.layout.grid.is_given;
        let is_open = matches!(self.layout.framing, Framing::Single | Framing::Counted);
        ends_with_grid && is_open && self.cursor.has_more() && self.could_be_row(self.cursor.rest(), self.cols)
    }

    pub(super) fn skip_trailer(&mut self) -> Result<(), Diagnostic> {
        if !self.cursor.has_more() {
            return Ok(());
        }
        let (first, is_whole_line) = (self.cursor.spot(self.cursor.rest().len()), self.cursor.is_at_line_start());
        let lines_each = answer_shapes(self.problem).len().saturating_sub(1).max(1);
        let (mut lines, mut answers_left, mut is_output) = (0, self.count.saturating_mul(lines_each), false);
        while self.cursor.has_more() {
            let is_row = !is_output && self.is_at_one_more_row();
            let line = self.cursor.rest();
            // Text on the last line of the data is a remark only if it says so. Otherwise it is more likely a slip.
            let stands_apart = self.cursor.is_at_line_start() || is_heading(line) || is_fence(line);
            // The cell that follows the arguments in a table of examples is the answer.
            let cell = if self.is_call() { line.trim_matches(['|', ' ', '"']) } else { line };
            if is_output || announces_output(line) && self.is_prose(line) && !self.opens_call(line) {
                is_output = true;
            } else if !is_row && answers_left > 0 && is_answer(self.problem, cell) && (self.is_call() || stands_apart) {
                answers_left -= 1;
            } else if is_row || !self.is_prose(line) || self.holds_case(line) || !stands_apart {
                return Err(self.leftover(is_row));
            }
            lines += 1;
            self.cursor.skip_line();
        }
        let amount = if is_whole_line { counted(lines, "line") } else { "the text".into() };
        self.cursor.warn(&first, format!("skipped {amount} after the input"));
        Ok(())
    }

    /// Whether a line, perhaps with a slip or a remark in it, could be a row of so many tiles.
    pub(super) fn could_be_row(&self, line: &str, cols: usize) -> bool {
        let has_width = self.tiles.width(line) == cols;
        if has_width && self.tiles.make_up(line) {
            return word_length(line).is_some() || !is_heading(line);
        }
        let tiles = line.split(|character| character != ' ' && !self.tiles.uses(character)).next().unwrap_or_default();
        let starts_with_row =
            [tiles, tiles.split(' ').next().unwrap_or_default()].map(|row| self.tiles.width(row) == cols);
        let is_one_word = self.tiles.is_single_width && line.is_ascii() && !line.contains(' ');
        let is_word = line.contains(char::is_alphabetic) && !self.tiles.resemble(line);
        let is_known = || is_fence(line) || is_heading(line) || is_answer(self.problem, line);
        (has_width && is_one_word && !is_word || cols > 2 && starts_with_row.contains(&true)) && !is_known()
    }

    /// Whether a line is more like rows of some width than like text.
    pub(super) fn resembles_row(&self, line: &str) -> bool {
        let is_regular = !self.tiles.is_single_width || word_length(line).is_some();
        let is_title = || is_heading(line) && (is_plain_words(line) || !self.tiles.make_up(line));
        self.layout.grid.is_given && is_regular && self.tiles.resemble(line) && !is_title()
    }

    pub(super) fn ambiguous(&self, spot: &Spot, other: &str) -> Diagnostic {
        let error = self.cursor.error(spot, format!("cannot tell whether this line is {other} or a row of the grid"));
        error.help(format!("if it is {other}, remove it"))
    }

    fn is_call(&self) -> bool {
        matches!(self.layout.framing, Framing::Call { .. })
    }

    fn starts_with_grid(&self) -> bool {
        !self.is_call() && self.layout.framing != Framing::Counted && matches!(self.layout.lines[0], Line::Grid)
    }

    fn is_prose(&self, line: &str) -> bool {
        let is_rule = line.len() > 2 && line.bytes().all(|byte| b"-=|: ".contains(&byte));
        let is_bracket = self.is_call() && line.starts_with([',', ']', '}', '"', '\'']);
        is_fence(line) && !self.tiles.make_up(line)
            || is_rule && !self.starts_with_grid() && self.count == 0
            || is_text(line) && !is_bracket && !self.resembles_row(line)
    }

    /// A first line with letters, with something that is no tile, and far from the next line's width, is no row.
    fn is_odd_first_line(&self) -> bool {
        let line = self.cursor.rest();
        if self.tiles.make_up(line) || !line.chars().any(char::is_alphabetic) || !is_text(line) {
            return false;
        }
        let mut below = self.cursor.copy_at(&self.cursor.spot(0));
        below.skip_line();
        let is_apart = |next: &str| self.tiles.width(next).abs_diff(self.tiles.width(line)) > 1;
        below.has_more()
            && if self.starts_with_grid() { is_apart(below.rest()) } else { self.opens_input(below.rest()) }
    }

    fn holds_case(&self, line: &str) -> bool {
        let line = line[label_length(line).unwrap_or(0)..].trim_start();
        self.opens_call(line)
            || !self.is_call() && line.starts_with(|c: char| c.is_ascii_digit()) && self.opens_case(line)
    }

    fn opens_input(&self, line: &str) -> bool {
        match self.layout.framing {
            Framing::Counted => {
                let mut words = line.split_ascii_whitespace();
                let is_count = words.next().is_some_and(is_integer);
                is_count
                    && (words.next().is_none()
                        || self.opens_case(line.split_once(' ').unwrap_or_default().1.trim_start()))
            }
            Framing::Call { .. } => self.opens_call(line),
            _ => self.opens_case(line),
        }
    }

    /// Whether a line starts as the first line of a case does.
    fn opens_case(&self, line: &str) -> bool {
        let Line::Fields(fields) = &self.layout.lines[0] else {
            return !line.is_empty() && self.resembles_row(line) && self.tiles.make_up(line);
        };
        let mut words = line.split_ascii_whitespace();
        fields.iter().all(|&field| match &self.layout.fields[field].kind {
            FieldKind::Integer => words.next().is_some_and(is_integer),
            FieldKind::Cell(_) => (0..2).all(|_| words.next().is_some_and(is_integer)),
            FieldKind::Integers(_) | FieldKind::Cells(..) => words.by_ref().take(1).all(is_integer),
            kind => words.next().is_some_and(|word| word_value(kind, word).is_some()),
        })
    }

    fn leftover(&self, is_row: bool) -> Diagnostic {
        let line = self.cursor.rest();
        let found = if is_row { "what could be one more row".into() } else { quote(line) };
        let error =
            self.cursor.error(&self.cursor.spot(line.len()), format!("expected the end of the input, found {found}"));
        match self.layout.framing {
            _ if is_row && is_answer(self.problem, line) => error.help("if this line is the answer, remove it"),
            _ if is_row && self.layout.grid.size.is_none() => error.note("the text above it ended the grid"),
            _ if is_row => error.note("the grid already has as many rows as its size says"),
            Framing::Counted => error.note(format!("the input promises {}", counted(self.count, "case"))),
            Framing::UntilSentinel(_) => error.note("the cases have ended above it"),
            _ => error.note("an input of this problem is one case"),
        }
    }
}

fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
