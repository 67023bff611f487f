//! Cells that no rule can tell apart share a class: an equivalence class of the rules' questions.
//!
//! Lowered code learns about a cell only through a fixed list of [`Question`]s. A cell's class is
//! its tile, with its answers to the questions about places, so the class settles them all.
//!
//! On a grid of `.#` with `goal here == target`, there are usually four: outside, `.`, `#`, and the
//! `.` that is the target. Such a cell, which a rule singles out by its place, is *marked*. The
//! goal then reads "the agent's cell is of the fourth class", which holds for any target, so the
//! same tables serve the next case.
//!
//! Where tiles are numbers that do not fit in a byte, classes do not tell them apart. Questions
//! about tiles are then left open.

use super::assumptions::ClassAnswer;
use super::class_set::{ClassSet, MOST_CLASSES, OUTSIDE_CLASS};
use super::code::Question;
use super::machine::Machine;
use super::program::AskedQuestion;
use super::word;
use crate::input::{Grid, Tiles};
use crate::rules::tree::Alphabet;

/// Each cell of a list whose positions matter needs its own class, so a longer list gets none.
const MOST_RANKED_CELLS: usize = 64;

/// The entries in a table that is indexed by a tile's byte.
pub(super) const TILE_BYTES: usize = 256;

/// It stands for every tile of a grid whose tiles are not bytes.
pub(crate) const ANY_TILE: u8 = 0;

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

struct Class {
    tile: i64,
    facts: Vec<PlaceFact>,
}

/// An answer other than 0 to a question about places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PlaceFact {
    question: usize,
    answer: i64,
}

/// How the classes of a case compare with those before it.
#[derive(PartialEq, Eq)]
pub(super) enum Classification {
    Unchanged,
    /// Earlier tables no longer hold.
    Changed,
    TooMany,
}

impl Classes {
    pub(crate) fn count(&self) -> usize {
        self.classes.len()
    }

    pub(crate) fn on_grid(&self) -> ClassSet {
        let all = ClassSet::MAX >> (MOST_CLASSES - self.count());
        all & !OUTSIDE_CLASS
    }

    /// The class of a cell that is numbered in reading order.
    pub(crate) fn of_cell(&self, grid: &Grid, cell: usize) -> u8 {
        match self
            .marks
            .binary_search_by_key(&cell, |(marked, _)| *marked)
        {
            Ok(mark) => self.marks[mark].1,
            Err(_) => self.of_tile[tile_as_classed(grid, cell) as usize],
        }
    }

    /// The classes that some cell may be of, with the outside.
    ///
    /// With `state held: set of cells('X')`, every `X` is marked, so no cell has the class of a
    /// plain `X`. What the rules would do on one then does not matter.
    pub(super) fn present(&self, grid: &Grid) -> ClassSet {
        let mut present = OUTSIDE_CLASS;
        let mut marked = [0; TILE_BYTES];
        for &(cell, class) in &self.marks {
            present |= 1 << class;
            marked[tile_as_classed(grid, cell) as usize] += 1;
        }
        for (tile, &class) in self.of_tile.iter().enumerate() {
            let has_plain_cell = |tiles| memchr::memchr_iter(tile as u8, tiles).nth(marked[tile]);
            let is_present = match &grid.tiles {
                Tiles::Narrow(tiles) => class != 0 && has_plain_cell(tiles).is_some(),
                Tiles::Medium(_) | Tiles::Wide(_) => true,
            };
            present |= ClassSet::from(is_present) << class;
        }
        present
    }

    /// Leaves a class for the outside, and one for each tile.
    pub(super) fn reset(&mut self, alphabet: &Alphabet) {
        let tiles = alphabet.bytes().unwrap_or(vec![ANY_TILE]);
        let codes = [alphabet.outside().integer()]
            .into_iter()
            .chain(tiles.iter().map(|&tile| tile.into()));
        self.classes = codes
            .map(|tile| Class {
                tile,
                facts: Vec::new(),
            })
            .collect();
        self.of_tile = vec![0; TILE_BYTES];
        for (index, &tile) in tiles.iter().enumerate() {
            self.of_tile[usize::from(tile)] = index as u8 + 1;
        }
    }

    /// Finds the marked cells of a case, and adds the classes that they need.
    pub(super) fn classify(&mut self, machine: &Machine) -> Classification {
        let mut facts = Vec::new();
        let mut unsettled = Vec::new();
        let are_tiles_bytes = machine.problem.layout.grid.alphabet.is_narrow();
        for (number, asked) in machine.program.questions.iter().enumerate() {
            let (list, is_ranked) = match asked.question {
                Question::IsIn(list) => (list, false),
                Question::PositionIn(list) => (list, true),
                Question::IsOnGrid => continue,
                Question::Tile | Question::TileIn(_) => {
                    unsettled.extend((!are_tiles_bytes).then_some(number));
                    continue;
                }
            };
            if asked.is_traced
                && let Some(cells) = cells_to_mark(machine, list, is_ranked)
            {
                let fact = |position| PlaceFact {
                    question: number,
                    answer: if is_ranked { position } else { 1 },
                };
                facts.extend(cells.into_iter().zip((1..).map(fact)));
            } else {
                unsettled.push(number);
            }
        }
        facts.sort_unstable();
        facts.dedup();

        let count_before = self.count();
        self.mark(&machine.case.grid, &facts);
        let is_unchanged = self.count() == count_before && self.unsettled == unsettled;
        self.unsettled = unsettled;
        if self.count() > MOST_CLASSES {
            Classification::TooMany
        } else if is_unchanged {
            Classification::Unchanged
        } else {
            Classification::Changed
        }
    }

    /// Gives a class to each cell that has facts. They are sorted by their cells.
    fn mark(&mut self, grid: &Grid, facts: &[(usize, PlaceFact)]) {
        self.marks.clear();
        for group in facts.chunk_by(|(first, _), (second, _)| first == second) {
            let (cell, _) = group[0];
            let class = self.find_or_add(
                tile_as_classed(grid, cell),
                group.iter().map(|&(_, fact)| fact),
            );
            if class >= MOST_CLASSES {
                break;
            }
            self.marks.push((cell, class as u8));
        }
    }

    fn find_or_add(&mut self, tile: i64, facts: impl Iterator<Item = PlaceFact> + Clone) -> usize {
        let fits =
            |class: &Class| class.tile == tile && class.facts.iter().copied().eq(facts.clone());
        if let Some(class) = self.classes.iter().rposition(fits) {
            return class;
        }
        self.classes.push(Class {
            tile,
            facts: facts.collect(),
        });
        self.count() - 1
    }

    /// For each question, its answers. It has none if classes do not settle it.
    pub(super) fn answers(&self, machine: &Machine) -> Vec<Vec<ClassAnswer>> {
        let questions = machine.program.questions.iter().enumerate();
        questions
            .map(|(number, &asked)| self.answers_to(number, asked, machine))
            .collect()
    }

    fn answers_to(
        &self,
        number: usize,
        asked: AskedQuestion,
        machine: &Machine,
    ) -> Vec<ClassAnswer> {
        if !asked.is_traced || self.unsettled.contains(&number) {
            return Vec::new();
        }
        let mut answers: Vec<ClassAnswer> = Vec::new();
        for (index, class) in self.classes.iter().enumerate() {
            let value = match asked.question {
                Question::IsOnGrid => (index != 0).into(),
                Question::Tile => class.tile,
                Question::TileIn(list) => match machine.known_members(list) {
                    Some(tiles) => tiles.contains(&class.tile).into(),
                    None => return Vec::new(),
                },
                Question::IsIn(_) | Question::PositionIn(_) => {
                    let fact = class.facts.iter().find(|fact| fact.question == number);
                    fact.map_or(0, |fact| fact.answer)
                }
            };
            match answers.iter_mut().find(|answer| answer.value == value) {
                Some(answer) => answer.classes |= 1 << index,
                None => answers.push(ClassAnswer {
                    value,
                    classes: 1 << index,
                }),
            }
        }
        answers
    }
}

/// The cells of a known list, numbered in reading order. It gives `None` if the list has a fault,
/// is too long to rank, or has a cell off the grid, where all cells share one class.
fn cells_to_mark(machine: &Machine, list: usize, is_ranked: bool) -> Option<Vec<usize>> {
    let members = machine.known_members(list)?;
    if is_ranked && members.len() > MOST_RANKED_CELLS {
        return None;
    }
    members
        .iter()
        .map(|&cell| machine.case.grid.index(word::cell(cell)))
        .collect()
}

fn tile_as_classed(grid: &Grid, cell: usize) -> i64 {
    match &grid.tiles {
        Tiles::Narrow(tiles) => tiles[cell].into(),
        Tiles::Medium(_) | Tiles::Wide(_) => ANY_TILE.into(),
    }
}
