//! Draws a route on a sheet.
//!
//! On the floor the line runs through the squares. Any other tile stays in view, and the line only
//! leads up to it.

use std::collections::{BTreeMap, BTreeSet};

use super::paint::Ink;
use super::sheet::{ACROSS, Glyph, Sheet, Side};
use super::window::Square;

pub(super) const FLOOR: &str = "·";
pub(super) const FIRST: &str = "●";
pub(super) const LAST: &str = "◆";
pub(super) const LANDING: &str = "○";
const UPRIGHT: &str = "│";

/// By row and column, from up and left to down and right.
const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];
/// By the sides that a line leaves through: 1 is up, 2 right, 4 down and 8 left.
const JOINTS: [&str; 16] = [
    LANDING, "│", "─", "└", "│", "│", "┌", "├", "─", "┘", "─", "┴", "┐", "┤", "┬", "┼",
];

/// A square on the way.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub(super) square: Square,
    /// The move onto it, if that crosses the grid's edge.
    pub(super) wrap: Option<Side>,
    /// In a grid of several floors, which one it is on.
    pub(super) floor: usize,
    /// The last step that has begun on reaching it.
    pub(super) arriving_step: usize,
    /// The last step before the one that leaves it.
    pub(super) leaving_step: usize,
}

/// Gives whether a jump was numbered.
pub(super) fn draw_line(sheet: &mut Sheet, waypoints: &[Waypoint], numbers_jumps: bool) -> bool {
    let squares = waypoints.iter().map(|waypoint| waypoint.square);
    let line = RouteLine {
        waypoints,
        sides: waypoints
            .array_windows()
            .map(|&[from, to]| side(from, to))
            .collect(),
        floor: squares
            .filter(|&square| sheet.square(square).text == FLOOR)
            .collect(),
    };
    line.draw_links(sheet);

    let jumps = line.jumps();
    let mut glyphs = line.strokes();
    glyphs.extend(jumps.keys().map(|&square| (square, LANDING)));
    glyphs.insert(line.last(), LAST);
    glyphs.insert(line.first(), FIRST);
    for (square, text) in glyphs {
        let glyph = sheet.square(square);
        if line.floor.contains(&square) {
            glyph.text = text.to_owned();
        }
        if glyph.ink != Ink::Item {
            glyph.ink = Ink::Route;
        }
        if let Some(&step) = jumps.get(&square).filter(|_| numbers_jumps) {
            glyph.text += &superscript(step);
        }
    }
    numbers_jumps && !jumps.is_empty()
}

struct RouteLine<'a> {
    waypoints: &'a [Waypoint],
    /// For each move, the side through which it leaves its square, unless it is a jump.
    sides: Vec<Option<Side>>,
    /// The squares on the way that are floor.
    floor: BTreeSet<Square>,
}

impl RouteLine<'_> {
    fn first(&self) -> Square {
        self.waypoints[0].square
    }

    fn last(&self) -> Square {
        self.waypoints[self.waypoints.len() - 1].square
    }

    fn moves(&self) -> impl Iterator<Item = (Waypoint, Waypoint, Option<Side>)> {
        let pairs = self.waypoints.array_windows().zip(&self.sides);
        pairs.map(|(&[from, to], &side)| (from, to, side))
    }

    /// Whether the line runs through a square, with no tile or end mark in its place.
    fn runs_through(&self, square: Square) -> bool {
        self.floor.contains(&square) && square != self.first() && square != self.last()
    }

    /// Draws what lies between the squares.
    fn draw_links(&self, sheet: &mut Sheet) {
        for (number, (from, to, side)) in self.moves().enumerate() {
            let Some((down, right)) = side else { continue };
            let leads_to_floor = self.floor.contains(&to.square);
            let is_diagonal = down != 0 && right != 0;
            let text = if !leads_to_floor || to.wrap.is_some() || is_diagonal {
                arrow((down, right))
            } else if down == 0 {
                ACROSS
            } else {
                UPRIGHT
            };
            *sheet.beside(to.square, (-down, -right)) = Glyph::new(text, Ink::Route);
            *sheet.beside(from.square, (down, right)) = Glyph::new(text, Ink::Route);

            // A move up or down needs a line of its own if neither of its squares can show it.
            let is_shown =
                self.runs_through(from.square) || right == 0 && self.runs_through(to.square);
            let has_turned = number == 0 || self.sides[number - 1] != side;
            let turns_onto_the_last_tile =
                number + 1 == self.sides.len() && !leads_to_floor && has_turned;
            if down != 0 && (to.wrap.is_some() || !is_shown || turns_onto_the_last_tile) {
                sheet.open(from.square.0, down);
                sheet.open(to.square.0, -down);
            }
        }
    }

    /// The squares on either side of a jump, with the number of the step that ends there.
    fn jumps(&self) -> BTreeMap<Square, usize> {
        let mut steps = BTreeMap::new();
        for (from, to, _) in self.moves().filter(|(_, _, side)| side.is_none()) {
            steps.entry(from.square).or_insert(from.leaving_step);
            steps.insert(to.square, to.arriving_step);
        }
        steps
    }

    /// For each square on the way, its place in `JOINTS`.
    fn joints(&self) -> BTreeMap<Square, usize> {
        let mut joints = BTreeMap::from([(self.first(), 0)]);
        for (from, to, side) in self.moves() {
            let (down, right) = side.unwrap_or_default();
            *joints.entry(from.square).or_default() |= joint_bit((down, right));
            *joints.entry(to.square).or_default() |= joint_bit((-down, -right));
        }
        joints
    }

    /// What the line looks like in each square: a joint, or an arrow that shows its direction.
    fn strokes(&self) -> BTreeMap<Square, &'static str> {
        let joints = self.joints();
        let mut strokes: BTreeMap<_, _> = joints
            .iter()
            .map(|(&square, &joint)| (square, JOINTS[joint]))
            .collect();
        let mut start = 0;
        for run in self.sides.chunk_by(|before, after| before == after) {
            let stretch = &self.waypoints[start..=start + run.len()];
            start += run.len();
            let Some(side @ (down, right)) = run[0] else {
                continue;
            };
            if down != 0 && right != 0 {
                strokes.extend(
                    stretch[..run.len()]
                        .iter()
                        .map(|waypoint| (waypoint.square, arrow(side))),
                );
                continue;
            }
            // A horizontal link in front of a tile is an arrow already.
            let has_arrow = down == 0
                && stretch[1..]
                    .iter()
                    .any(|waypoint| !self.floor.contains(&waypoint.square));
            let middle = stretch[run.len() / 2].square;
            let is_uncrossed = joints[&middle].count_ones() == 2;
            if !has_arrow && run.len() > 1 && is_uncrossed {
                strokes.insert(middle, arrow(side));
            }
        }
        strokes
    }
}

/// The side through which a move leaves, unless it is a jump.
fn side(from: Waypoint, to: Waypoint) -> Option<Side> {
    let down = to.square.0 as isize - from.square.0 as isize;
    let right = to.square.1 as isize - from.square.1 as isize;
    let is_adjacent = down.abs().max(right.abs()) == 1 && from.floor == to.floor;
    to.wrap.or(is_adjacent.then_some((down, right)))
}

fn arrow((down, right): Side) -> &'static str {
    ARROWS[(down + 1) as usize][(right + 1) as usize]
}

fn joint_bit(side: Side) -> usize {
    match side {
        (-1, 0) => 1,
        (0, 1) => 2,
        (1, 0) => 4,
        (0, -1) => 8,
        _ => 0,
    }
}

fn superscript(number: usize) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    number
        .to_string()
        .bytes()
        .map(|digit| DIGITS[usize::from(digit - b'0')])
        .collect()
}
