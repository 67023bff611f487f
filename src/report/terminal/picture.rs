//! The grid with a leg of a route on it, or with the cells that can be reached.

use super::legs::Leg;
use super::line::{FIRST, FLOOR, LANDING, LAST, Stop, draw_line};
use super::paint::{Ink, paint};
use super::sheet::{Sheet, Slot, WALL};
use super::window::Window;
use crate::analysis::{Explanation, Role, Story};
use crate::outcome::Region;
use crate::rules::Value;
use crate::text::listed;

const REACHED: &str = "•";
const SHUT: &str = "×";
const GOAL: &str = "◎";
const BODY: &str = "□";

pub(super) struct Artist<'a> {
    pub(super) explanation: &'a Explanation<'a>,
    /// The symbols that have been drawn, with their meanings, and how many of them a legend has given.
    symbols: Vec<(Slot, String)>,
    explained: usize,
}

impl<'a> Artist<'a> {
    pub(super) fn new(explanation: &'a Explanation) -> Self {
        Self { explanation, symbols: Vec::new(), explained: 0 }
    }

    pub(super) fn most_pictures(&self) -> usize {
        match self.explanation.case.grid.rows {
            ..=12 => 8,
            13..=30 => 6,
            _ => 4,
        }
    }

    pub(super) fn leg(&mut self, story: &Story, leg: &Leg, is_only: bool) -> String {
        let (problem, grid) = (self.explanation.problem, &self.explanation.case.grid);
        let places = story.ends[leg.first]..story.ends[leg.last] + 1;
        let cells = &story.cells[places.clone()];
        let mut sheet = self.ground(Window::around(grid, cells, is_only, self.pitch()), cells);
        let window = sheet.window.clone();

        let mut stops: Vec<Stop> = Vec::new();
        for place in places.clone() {
            let Some(square) = window.square(grid, story.cells[place]) else { continue };
            let wrap = story.wraps.get(&place).filter(|_| place > places.start);
            let steps =
                (story.ends.partition_point(|&end| end < place), story.ends.partition_point(|&end| end <= place));
            if wrap.is_some() || stops.last().is_none_or(|last| last.square != square) {
                let wrap = wrap.map(|offset| (offset.row as isize, offset.col as isize));
                stops.push(Stop { square, wrap, steps: (steps.0, steps.0.max(steps.1 - 1)) });
            }
        }
        if draw_line(&mut sheet, &stops, window.scale == 1) {
            self.note(&format!("{LANDING}¹"), Ink::Route, "before or after a jump, by its # below");
        }
        for (stop, glyph, meaning) in [(stops[0], FIRST, "starts here"), (stops[stops.len() - 1], LAST, "ends here")] {
            if sheet.square(stop.square).text.starts_with(glyph) {
                self.note(glyph, Ink::Route, meaning);
            }
        }
        for (variable, value) in problem.variables.iter().zip(&story.route.steps[leg.last].state.values) {
            let Value::Cell(cell) = value else { continue };
            if let Some(square) = grid.index(*cell).and_then(|cell| window.square(grid, cell)) {
                *sheet.square(square) = self.note(BODY, Ink::Item, &format!("{} afterwards", variable.name));
            }
        }
        self.finish(sheet)
    }

    pub(super) fn region(&mut self, region: &Region) -> String {
        let grid = &self.explanation.case.grid;
        let reached: Vec<usize> = (0..grid.area()).filter(|&cell| region.is_reached[cell]).collect();
        let mut sheet = self.ground(Window::around(grid, &reached, true, (self.pitch().0, 1)), &reached);
        let window = sheet.window.clone();
        let meaning = if window.scale == 1 { "reached" } else { "reached, at least in part" };
        for square in reached.iter().filter_map(|&cell| window.square(grid, cell)) {
            let is_floor = window.scale > 1 || [FLOOR, REACHED].contains(&sheet.square(square).text.as_str());
            if sheet.square(square).text != GOAL && sheet.square(square).ink != Ink::Item {
                sheet.square(square).ink = Ink::Route;
            }
            *sheet.beside(square, (0, isize::from(!is_floor))) = self.note(REACHED, Ink::Route, meaning);
        }
        for square in self.explanation.shut_doors().filter_map(|cell| window.square(grid, cell)) {
            *sheet.beside(square, (0, 1)) = self.note(SHUT, Ink::Bad, "stays shut");
        }
        self.finish(sheet)
    }

    /// The meanings of the symbols that were drawn since the last legend.
    fn legend(&mut self) -> String {
        let symbols = &self.symbols[std::mem::replace(&mut self.explained, self.symbols.len())..];
        let entries = symbols
            .iter()
            .map(|(slot, meaning)| format!("  {} {}", paint(slot.ink, &slot.text), paint(Ink::Faint, meaning)));
        if symbols.is_empty() { String::new() } else { format!("\n{}\n", entries.collect::<Vec<_>>().join(" ")) }
    }

    /// The characters and the lines that a cell may take.
    fn pitch(&self) -> (usize, usize) {
        let roles = &self.explanation.roles;
        let widest =
            roles.codes.first().into_iter().chain(roles.codes.last()).map(|&code| self.label(code).len()).max();
        (widest.unwrap_or(1) + 1, if roles.codes.iter().any(|&code| roles.of(code) == Role::Floor) { 1 } else { 2 })
    }

    fn label(&self, code: i64) -> String {
        self.explanation.problem.layout.grid.alphabet.value(code).to_string()
    }

    /// The tiles and the goals. A wall among the `trodden` cells shows its tile.
    fn ground(&mut self, window: Window, trodden: &[usize]) -> Sheet {
        let Explanation { case, roles, goals, .. } = self.explanation;
        let mut sheet = Sheet::new(window.clone());
        let walls = roles.codes.iter().filter(|&&code| matches!(roles.of(code), Role::Wall | Role::Obstacle));
        let walls = format!("tile {}", listed(&walls.map(|&code| self.label(code)).collect::<Vec<_>>(), "or"));
        for square in window.squares() {
            let cell = window.cell(&case.grid, square);
            let (code, label) = (case.grid.code(cell), self.label(case.grid.code(cell)));
            *sheet.square(square) = match roles.of(code) {
                _ if window.scale > 1 => Slot::new(FLOOR, Ink::Faint),
                Role::Floor if label == "." => Slot::new(FLOOR, Ink::Faint),
                Role::Floor => self.note(FLOOR, Ink::Faint, &format!("tile {label}")),
                Role::Wall | Role::Obstacle if !trodden.contains(&cell) => self.note(WALL, Ink::Faint, &walls),
                Role::Item | Role::Door => Slot::new(label, Ink::Item),
                _ => Slot::new(label, if roles.is_terrain { Ink::Faint } else { Ink::Plain }),
            };
        }
        for &goal in goals.iter().filter(|goal| !trodden.contains(goal)) {
            match window.square(&case.grid, goal).map(|square| sheet.square(square)) {
                Some(slot) if slot.text == FLOOR => *slot = self.note(GOAL, Ink::Good, "goal"),
                Some(slot) if slot.text != WALL => slot.ink = Ink::Good,
                _ => {}
            }
        }
        sheet
    }

    fn finish(&mut self, sheet: Sheet) -> String {
        let scale = sheet.window.scale;
        let remark = format!("  Scaled down: each square stands for {scale} × {scale} cells. --html shows them all.\n");
        sheet.text() + &self.legend() + &paint(Ink::Faint, if scale > 1 { &remark } else { "" })
    }

    /// A symbol, which the next legend explains.
    fn note(&mut self, glyph: &str, ink: Ink, meaning: &str) -> Slot {
        if !self.symbols.iter().any(|(slot, known)| slot.text == glyph && known == meaning) {
            self.symbols.push((Slot::new(glyph, ink), meaning.to_owned()));
        }
        Slot::new(glyph, ink)
    }
}
