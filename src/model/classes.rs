//! Cells that no rule can tell apart share a class.

use super::code::Question;
use super::machine::Machine;
use super::word;
use crate::input::Grid;
use crate::rules::tree::Alphabet;

/// One bit for each class.
pub(crate) type ClassSet = u128;

/// Class 0 lies off the grid.
pub(crate) const OUTSIDE_CLASS: ClassSet = 1;

/// The classes met so far. They outlast a case, as the tables that are indexed by them do.
#[derive(Default)]
pub(crate) struct Classes {
    classes: Vec<Class>,
    /// The class of a cell with this tile, unless it is marked.
    pub(crate) of_tile: Vec<u8>,
    /// The cells of this case that some rule singles out, in reading order, each with its class.
    pub(crate) marks: Vec<(usize, u8)>,
    /// The questions that classes cannot settle in this case.
    unsettled: Vec<usize>,
}

#[derive(PartialEq)]
struct Class {
    tile: i64,
    /// The questions about places whose answer is not 0.
    facts: Vec<(usize, i64)>,
}

pub(super) enum Sorted {
    AsBefore,
    /// Earlier tables no longer hold.
    Anew,
    TooMany,
}

impl Classes {
    pub(crate) fn count(&self) -> usize {
        self.classes.len()
    }

    pub(super) fn reset(&mut self, alphabet: &Alphabet) {
        let tiles = alphabet.bytes().unwrap_or_default();
        let codes = [alphabet.outside().integer()].into_iter().chain(tiles.iter().map(|&tile| tile.into()));
        self.classes = codes.map(|tile| Class { tile, facts: Vec::new() }).collect();
        self.of_tile = vec![0; 256];
        for (index, &tile) in tiles.iter().enumerate() {
            self.of_tile[usize::from(tile)] = index as u8 + 1;
        }
    }

    /// Finds the marked cells of a case, and adds the classes that they need.
    pub(super) fn sort(&mut self, machine: &Machine) -> Sorted {
        let (grid, before) = (&machine.case.grid, self.count());
        let (mut facts, mut unsettled) = (Vec::new(), Vec::new());
        for (number, &(question, is_traced)) in machine.program.questions.iter().enumerate() {
            let (Question::IsIn(list) | Question::PositionIn(list)) = question else { continue };
            let is_ranked = matches!(question, Question::PositionIn(_));
            let members =
                machine.known_members(list).filter(|members| is_traced && (!is_ranked || members.len() <= 64));
            match members.and_then(|members| {
                members.iter().map(|&cell| grid.index(word::cell(cell))).collect::<Option<Vec<_>>>()
            }) {
                Some(cells) => facts.extend(
                    cells.into_iter().zip(1..).map(|(cell, rank)| (cell, (number, if is_ranked { rank } else { 1 }))),
                ),
                None => unsettled.push(number),
            }
        }
        facts.sort_unstable();
        facts.dedup();
        self.marks.clear();
        for group in facts.chunk_by(|first, second| first.0 == second.0) {
            let (cell, facts) = (group[0].0, group.iter().map(|(_, fact)| *fact));
            let fits = |class: &Class| class.tile == grid.code(cell) && class.facts.iter().copied().eq(facts.clone());
            let class = self.classes.iter().rposition(fits).unwrap_or(self.count());
            if class == self.count() {
                self.classes.push(Class { tile: grid.code(cell), facts: facts.collect() });
            }
            if class >= ClassSet::BITS as usize {
                break;
            }
            self.marks.push((cell, class as u8));
        }
        let is_as_before = self.count() == before && self.unsettled == unsettled;
        self.unsettled = unsettled;
        match self.count() > ClassSet::BITS as usize {
            true => Sorted::TooMany,
            false if is_as_before => Sorted::AsBefore,
            false => Sorted::Anew,
        }
    }

    /// The class of a cell that is numbered in reading order.
    pub(crate) fn of_cell(&self, grid: &Grid, cell: usize) -> u8 {
        match self.marks.binary_search_by_key(&cell, |(marked, _)| *marked) {
            Ok(mark) => self.marks[mark].1,
            Err(_) => self.of_tile[grid.code(cell) as usize],
        }
    }

    pub(crate) fn on_grid(&self) -> ClassSet {
        ClassSet::MAX >> (ClassSet::BITS as usize - self.count()) & !OUTSIDE_CLASS
    }

    /// For each question its answers, and the classes that give each.
    pub(super) fn answers(&self, machine: &Machine) -> Vec<Vec<(i64, ClassSet)>> {
        let partition = |(number, &(question, is_traced)): (usize, &(Question, bool))| {
            let mut parts: Vec<(i64, ClassSet)> = Vec::new();
            for (index, class) in
                self.classes.iter().enumerate().filter(|_| is_traced && !self.unsettled.contains(&number))
            {
                let answer = match question {
                    Question::IsOnGrid => (index != 0).into(),
                    Question::Tile => class.tile,
                    Question::TileIn(list) => match machine.known_members(list) {
                        Some(tiles) => tiles.contains(&class.tile).into(),
                        None => break,
                    },
                    _ => class.facts.iter().find(|(asked, _)| *asked == number).map_or(0, |(_, answer)| *answer),
                };
                match parts.iter_mut().find(|(known, _)| *known == answer) {
                    Some((_, classes)) => *classes |= 1 << index,
                    None => parts.push((answer, 1 << index)),
                }
            }
            parts
        };
        machine.program.questions.iter().enumerate().map(partition).collect()
    }
}
