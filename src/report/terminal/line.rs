//! Draws a route on a sheet. On the floor the line runs through the squares; any other tile stays in view.

use std::collections::BTreeMap;

use super::paint::Ink;
use super::sheet::{ACROSS, Sheet, Slot, Square};

pub(super) const FLOOR: &str = "·";
pub(super) const FIRST: &str = "●";
pub(super) const LAST: &str = "◆";
pub(super) const LANDING: &str = "○";

/// By row and column, from up and left to down and right.
const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];
/// By the sides that a line leaves through: 1 is up, 2 right, 4 down and 8 left.
const JOINTS: [&str; 16] = [LANDING, "│", "─", "└", "│", "│", "┌", "├", "─", "┘", "─", "┴", "┐", "┤", "┬", "┼"];

type Side = (isize, isize);

/// A square on the way.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) square: Square,
    /// The move onto it, if that crosses the grid's edge.
    pub(super) wrap: Option<Side>,
    /// The number of the last action that has begun on reaching it, and on leaving it.
    pub(super) steps: (usize, usize),
}

/// Gives whether there was a jump.
pub(super) fn draw_line(sheet: &mut Sheet, stops: &[Stop], is_numbered: bool) -> bool {
    let mut is_floor = BTreeMap::new();
    for stop in stops {
        is_floor.insert(stop.square, sheet.square(stop.square).text == FLOOR);
    }
    let sides: Vec<Option<Side>> = stops.windows(2).map(|pair| side(pair[0], pair[1])).collect();
    let mut joints: BTreeMap<Square, usize> = is_floor.keys().map(|&square| (square, 0)).collect();
    let mut numbers = BTreeMap::new();
    let ends = [(stops[stops.len() - 1].square, LAST), (stops[0].square, FIRST)];
    let shows_line = |square: Square| is_floor[&square] && ends.iter().all(|&(end, _)| end != square);
    for (place, (pair, side)) in stops.windows(2).zip(&sides).enumerate() {
        let (from, to) = (pair[0].square, pair[1].square);
        let Some((down, right)) = *side else {
            numbers.entry(from).or_insert(pair[0].steps.1);
            numbers.insert(to, pair[1].steps.0);
            continue;
        };
        joints.entry(from).and_modify(|joint| *joint |= bit((down, right)));
        joints.entry(to).and_modify(|joint| *joint |= bit((-down, -right)));
        let is_line = is_floor[&to] && pair[1].wrap.is_none() && (down == 0 || right == 0);
        let link = Slot::new(
            if !is_line {
                arrow((down, right))
            } else if down == 0 {
                ACROSS
            } else {
                "│"
            },
            Ink::Route,
        );
        *sheet.beside(to, (-down, -right)) = link.clone();
        *sheet.beside(from, (down, right)) = link;
        // A move up or down needs a line of its own if neither of its squares can show it.
        let is_shown = shows_line(from) || right == 0 && shows_line(to);
        let ends_a_turn = place + 2 == stops.len() && !is_floor[&to] && (place == 0 || sides[place - 1] != *side);
        if down != 0 && (pair[1].wrap.is_some() || !is_shown || ends_a_turn) {
            sheet.open(from.0, down);
            sheet.open(to.0, -down);
        }
    }

    let mut glyphs: BTreeMap<Square, &str> = joints.iter().map(|(&square, &joint)| (square, JOINTS[joint])).collect();
    let mut place = 0;
    for run in sides.chunk_by(|before, after| before == after) {
        match run[0] {
            Some((down, right)) if down != 0 && right != 0 => {
                glyphs.extend(stops[place..place + run.len()].iter().map(|stop| (stop.square, arrow((down, right)))));
            }
            // It already has an arrow, in front of a tile.
            Some((0, _)) if stops[place + 1..=place + run.len()].iter().any(|stop| !is_floor[&stop.square]) => {}
            // The middle of each straight run shows its direction.
            Some(side) if run.len() > 1 && joints[&stops[place + run.len() / 2].square].count_ones() == 2 => {
                glyphs.insert(stops[place + run.len() / 2].square, arrow(side));
            }
            _ => {}
        }
        place += run.len();
    }
    glyphs.extend(numbers.keys().map(|&square| (square, LANDING)).chain(ends));
    for (square, glyph) in glyphs {
        let slot = sheet.square(square);
        if is_floor[&square] {
            slot.text = glyph.to_owned();
        }
        if slot.ink != Ink::Item {
            slot.ink = Ink::Route;
        }
        slot.text.extend(numbers.get(&square).filter(|_| is_numbered).map(|&number| raised(number)));
    }
    is_numbered && !numbers.is_empty()
}

/// The side through which a move leaves, unless it is a jump.
fn side(from: Stop, to: Stop) -> Option<Side> {
    let difference = |from: usize, to: usize| to as isize - from as isize;
    let (down, right) = (difference(from.square.0, to.square.0), difference(from.square.1, to.square.1));
    to.wrap.or((down.abs().max(right.abs()) == 1).then_some((down, right)))
}

fn arrow((down, right): Side) -> &'static str {
    ARROWS[(down + 1) as usize][(right + 1) as usize]
}

fn bit(side: Side) -> usize {
    [(-1, 0), (0, 1), (1, 0), (0, -1)].iter().position(|&other| other == side).map_or(0, |place| 1 << place)
}

fn raised(number: usize) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    number.to_string().bytes().map(|digit| DIGITS[usize::from(digit - b'0')]).collect()
}
