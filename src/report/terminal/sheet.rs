//! A picture's characters: a slot for each square, and between any two squares a slot for what joins them.

use unicode_width::UnicodeWidthStr;

use super::paint::{Ink, paint};
use super::window::Window;

pub(super) const WALL: &str = "█";
pub(super) const ACROSS: &str = "─";

pub(super) type Square = (usize, usize);

#[derive(Clone, Default)]
pub(super) struct Slot {
    pub(super) text: String,
    pub(super) ink: Ink,
}

pub(super) struct Sheet {
    pub(super) window: Window,
    /// Squares have odd rows and columns.
    slots: Vec<Vec<Slot>>,
    /// Which of the even rows are printed.
    is_open: Vec<bool>,
}

impl Slot {
    pub(super) fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self { text: text.into(), ink }
    }
}

impl Sheet {
    pub(super) fn new(window: Window) -> Self {
        let slots = vec![vec![Slot::default(); 2 * window.width() + 1]; 2 * window.height() + 1];
        Self { is_open: vec![false; window.height() + 1], window, slots }
    }

    pub(super) fn square(&mut self, square: Square) -> &mut Slot {
        self.beside(square, (0, 0))
    }

    /// The slot next to a square, on the side of a row and a column from -1 to 1.
    pub(super) fn beside(&mut self, (row, col): Square, (down, right): (isize, isize)) -> &mut Slot {
        &mut self.slots[(2 * row + 1).wrapping_add_signed(down)][(2 * col + 1).wrapping_add_signed(right)]
    }

    /// Prints the line above a row of squares or below it.
    pub(super) fn open(&mut self, row: usize, down: isize) {
        self.is_open[row + usize::from(down > 0)] = true;
    }

    pub(super) fn text(mut self) -> String {
        self.join_walls();
        // Many open lines look best evenly spaced.
        let inner = &mut self.is_open[1..self.window.height()];
        if 2 * inner.iter().filter(|&&is_open| is_open).count() > inner.len() {
            inner.fill(true);
        }
        let width = self.slots.iter().flatten().map(|slot| slot.text.width()).max().unwrap_or(1);
        let margin = 2 + self.window.rows.end.to_string().len();
        let mut text = paint(Ink::Faint, &self.ruler(margin + 2, width + 1)) + "\n";
        for (row, slots) in self.slots.iter().enumerate().filter(|(row, _)| row % 2 == 1 || self.is_open[row / 2]) {
            let number = (row % 2 == 1).then(|| (self.window.rows.start + row / 2 * self.window.scale + 1).to_string());
            let mut runs = vec![Slot::new(format!("{:>margin$} ", number.unwrap_or_default()), Ink::Faint)];
            for (col, slot) in slots.iter().enumerate() {
                let next = slots.get(col + 1).map_or("", |next| &next.text);
                let filler = match (slot.text.as_str(), next) {
                    (WALL, WALL) => WALL,
                    (_, ACROSS | "→" | "←") if col % 2 == 1 => ACROSS,
                    _ => " ",
                };
                let padded =
                    slot.text.clone() + &filler.repeat(if col % 2 == 1 { width } else { 1 } - slot.text.width());
                match runs.last_mut() {
                    Some(run) if run.ink == slot.ink || padded.trim().is_empty() => run.text += &padded,
                    _ => runs.push(Slot::new(padded, slot.ink)),
                }
            }
            if let Some(last) = runs.last_mut() {
                last.text.truncate(last.text.trim_end().len());
            }
            text.extend(runs.iter().map(|run| paint(run.ink, &run.text)).chain(["\n".to_owned()]));
        }
        text
    }

    /// Fills the slots that lie between walls only.
    fn join_walls(&mut self) {
        for row in 1..self.slots.len() - 1 {
            for col in 1..self.slots[row].len() - 1 {
                let around = |at: usize| [(at - 1) | 1, at | 1];
                let is_inside =
                    around(row).iter().all(|&row| around(col).iter().all(|&col| self.slots[row][col].text == WALL));
                if is_inside && self.slots[row][col].text.is_empty() {
                    self.slots[row][col] = Slot::new(WALL, Ink::Faint);
                }
            }
        }
    }

    /// The numbers of all columns, or of every fifth if they would touch.
    fn ruler(&self, margin: usize, pitch: usize) -> String {
        let Window { cols, scale, .. } = &self.window;
        let is_crowded = cols.end.to_string().len() >= pitch;
        let mut ruler = String::new();
        for square in 0..self.window.width() {
            let (number, place) = (cols.start + square * scale + 1, margin + square * pitch);
            let is_round = if *scale == 1 { number % 5 == 0 } else { square % 5 == 0 };
            if (square == 0 || is_round || !is_crowded) && place > ruler.len() {
                ruler = format!("{ruler:place$}{number}");
            }
        }
        ruler
    }
}
