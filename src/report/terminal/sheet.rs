//! A picture's characters: a glyph for each square, and one for what joins any two squares.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::paint::{Ink, paint};
use super::window::{Square, Window};

pub(super) const WALL: &str = "█";
pub(super) const ACROSS: &str = "─";

/// Where the numbers of the columns would touch, only every so many is shown.
const RULER_STEP: usize = 5;

/// Rows down and columns to the right, each from -1 to 1.
pub(super) type Side = (isize, isize);

#[derive(Clone, Default)]
pub(super) struct Glyph {
    pub(super) text: String,
    pub(super) ink: Ink,
}

impl Glyph {
    pub(super) fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self {
            text: text.into(),
            ink,
        }
    }
}

pub(super) struct Sheet {
    pub(super) window: Window,
    /// Squares have odd rows and columns.
    glyphs: Vec<Vec<Glyph>>,
    /// Which of the even rows are printed.
    is_open: Vec<bool>,
    /// By row of squares: a line that stands above it, after a blank one.
    titles: BTreeMap<usize, String>,
}

impl Sheet {
    pub(super) fn new(window: Window) -> Self {
        let glyphs = vec![vec![Glyph::default(); 2 * window.width() + 1]; 2 * window.height() + 1];
        Self {
            is_open: vec![false; window.height() + 1],
            window,
            glyphs,
            titles: BTreeMap::new(),
        }
    }

    pub(super) fn square(&mut self, square: Square) -> &mut Glyph {
        self.beside(square, (0, 0))
    }

    pub(super) fn beside(&mut self, (row, col): Square, (down, right): Side) -> &mut Glyph {
        let row = (2 * row + 1).wrapping_add_signed(down);
        let col = (2 * col + 1).wrapping_add_signed(right);
        &mut self.glyphs[row][col]
    }

    /// Prints the line above a row of squares or below it.
    pub(super) fn open(&mut self, row: usize, down: isize) {
        self.is_open[row + usize::from(down > 0)] = true;
    }

    /// Parts a row of squares from those above it.
    pub(super) fn part_above(&mut self, row: usize, title: String) {
        self.titles.insert(row, title);
    }

    pub(super) fn text(mut self) -> String {
        self.join_walls();
        self.space_evenly();
        let square_width = self
            .glyphs
            .iter()
            .flatten()
            .map(|glyph| glyph.text.width())
            .max()
            .unwrap_or(1);
        let margin = 2 + self.window.rows.end.to_string().len();
        let mut text = paint(Ink::Faint, &self.ruler(margin + 2, square_width + 1)) + "\n";
        for (row, glyphs) in self.glyphs.iter().enumerate() {
            if let Some(title) = self.titles.get(&(row / 2)).filter(|_| row % 2 == 0) {
                text += if row > 0 { "\n" } else { "" };
                text += &paint(Ink::Faint, &format!("{:margin$}  {title}\n", ""));
                continue;
            }
            let number = match row % 2 {
                1 => (self.window.rows.start + row / 2 * self.window.scale + 1).to_string(),
                _ if self.is_open[row / 2] => String::new(),
                _ => continue,
            };
            text += &painted_line(format!("{number:>margin$} "), glyphs, square_width);
        }
        text
    }

    /// Fills the gaps that lie between walls only.
    fn join_walls(&mut self) {
        for row in 1..self.glyphs.len() - 1 {
            for col in 1..self.glyphs[row].len() - 1 {
                let is_between_walls = squares_around(row).iter().all(|&row| {
                    squares_around(col)
                        .iter()
                        .all(|&col| self.glyphs[row][col].text == WALL)
                });
                if is_between_walls && self.glyphs[row][col].text.is_empty() {
                    self.glyphs[row][col] = Glyph::new(WALL, Ink::Faint);
                }
            }
        }
    }

    /// Opens all lines between the rows if most of them are open.
    fn space_evenly(&mut self) {
        let inner = &mut self.is_open[1..self.window.height()];
        let open = inner.iter().filter(|&&is_open| is_open).count();
        if 2 * open > inner.len() {
            inner.fill(true);
        }
    }

    /// The numbers of the columns.
    fn ruler(&self, margin: usize, pitch: usize) -> String {
        let Window { cols, scale, .. } = &self.window;
        let is_crowded = cols.end.to_string().len() >= pitch;
        let mut ruler = String::new();
        for square in 0..self.window.width() {
            let number = cols.start + square * scale + 1;
            let place = margin + square * pitch;
            let is_round = if *scale == 1 {
                number % RULER_STEP == 0
            } else {
                square % RULER_STEP == 0
            };
            if (square == 0 || is_round || !is_crowded) && place > ruler.len() {
                ruler = format!("{ruler:place$}{number}");
            }
        }
        ruler
    }
}

/// The odd places on either side of an even one. For an odd place, that place twice.
fn squares_around(place: usize) -> [usize; 2] {
    [(place - 1) | 1, place | 1]
}

/// One line of a sheet, after its label. Neighbours in the same ink are painted together.
fn painted_line(label: String, glyphs: &[Glyph], square_width: usize) -> String {
    let mut runs = vec![Glyph::new(label, Ink::Faint)];
    for (col, glyph) in glyphs.iter().enumerate() {
        let is_square = col % 2 == 1;
        let next = glyphs.get(col + 1).map_or("", |next| &next.text);
        let filler = match (glyph.text.as_str(), next) {
            (WALL, WALL) => WALL,
            (_, ACROSS | "→" | "←") if is_square => ACROSS,
            _ => " ",
        };
        let width = if is_square { square_width } else { 1 };
        let padded = glyph.text.clone() + &filler.repeat(width - glyph.text.width());
        match runs.last_mut() {
            Some(run) if run.ink == glyph.ink || padded.trim().is_empty() => run.text += &padded,
            _ => runs.push(Glyph::new(padded, glyph.ink)),
        }
    }
    if let Some(last) = runs.last_mut() {
        last.text.truncate(last.text.trim_end().len());
    }
    runs.iter()
        .map(|run| paint(run.ink, &run.text))
        .collect::<String>()
        + "\n"
}
