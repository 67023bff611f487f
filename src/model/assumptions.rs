//! What a trace has assumed about the cells around the agent: its path condition.

use super::class_set::{ClassSet, OUTSIDE_CLASS};
use super::guard::{Guard, MARGIN};
use super::residue::Residue;
use crate::rules::Offset;

/// A longer chain of guards is slower to walk than the code is to run.
const MOST_GUARDS: usize = 64;

/// One answer to a question about a cell, and the classes that give it.
#[derive(Clone, Copy)]
pub(super) struct ClassAnswer {
    pub(super) value: i64,
    pub(super) classes: ClassSet,
}

/// The guards of a path that waits, as a stretch of all those saved.
#[derive(Clone, Copy, Default)]
pub(super) struct SavedGuards {
    first: u32,
    count: u32,
    /// Where its open parts are among all those saved.
    open: u32,
}

/// What a path has left open so far.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct OpenParts {
    pub(super) residue: Residue,
    /// A bit for each register that holds a term, and not a value.
    registers: u64,
}

impl OpenParts {
    #[inline]
    pub(super) fn holds_term(&self, register: usize) -> bool {
        self.registers & bit_of(register) != 0
    }

    #[inline]
    pub(super) fn close(&mut self, register: usize) {
        self.registers &= !bit_of(register);
    }

    /// Marks a register as holding a term, and tells whether it could. Only the first 64 can.
    pub(super) fn open(&mut self, register: usize) -> bool {
        self.registers |= bit_of(register);
        self.holds_term(register)
    }
}

#[inline]
fn bit_of(register: usize) -> u64 {
    1_u64.unbounded_shl(register as u32)
}

#[derive(Default)]
pub(super) struct Assumptions {
    /// For each question, its answers. It has none if a cell's class does not settle it.
    pub(super) answers: Vec<Vec<ClassAnswer>>,
    pub(super) on_grid: ClassSet,
    pub(super) edges_wrap: bool,
    /// In the order of asking, in which each cell is safe to read once the earlier guards hold.
    pub(super) guards: Vec<Guard>,
    saved: Vec<Guard>,
    pub(super) open: OpenParts,
    saved_open: Vec<OpenParts>,
    /// The guards under which a question just asked would have had another answer.
    alternatives: Vec<SavedGuards>,
}

impl Assumptions {
    /// Starts a trace, with nothing assumed.
    pub(super) fn begin(&mut self) -> SavedGuards {
        self.guards.clear();
        self.saved.clear();
        self.open = OpenParts::default();
        self.saved_open.clear();
        self.alternatives.clear();
        SavedGuards::default()
    }

    pub(super) fn save(&mut self) -> SavedGuards {
        let first = self.saved.len() as u32;
        self.saved.extend(&self.guards);
        self.saved_open.push(self.open);
        SavedGuards {
            first,
            count: self.guards.len() as u32,
            open: self.saved_open.len() as u32 - 1,
        }
    }

    pub(super) fn restore(&mut self, saved: SavedGuards) {
        self.guards.clear();
        self.guards
            .extend(&self.saved[saved.first as usize..][..saved.count as usize]);
        self.open = self.saved_open[saved.open as usize];
    }

    pub(super) fn take_alternative(&mut self) -> Option<SavedGuards> {
        self.alternatives.pop()
    }

    /// Gives one possible answer and assumes it, leaving the others for later.
    /// It gives `None` if no guard can settle the question.
    pub(super) fn ask(&mut self, question: usize, offset: Offset) -> Option<i64> {
        let earlier = self.guards.iter().position(|guard| guard.offset == offset);
        let possible = match earlier {
            Some(index) => self.guards[index].classes,
            None if self.guards.len() >= MOST_GUARDS || !self.is_safe_to_read(offset) => {
                return None;
            }
            None if offset == Offset::STAY || self.edges_wrap => self.on_grid,
            None => self.on_grid | OUTSIDE_CLASS,
        };
        let answer = *self.answers[question]
            .iter()
            .find(|answer| answer.classes & possible != 0)?;
        let others = possible & !answer.classes;
        if others != 0 {
            let index = earlier.unwrap_or(self.guards.len());
            if earlier.is_none() {
                self.guards.push(Guard {
                    offset,
                    classes: possible,
                });
            }
            self.guards[index].classes = others;
            let alternative = self.save();
            self.alternatives.push(alternative);
            self.guards[index].classes = possible & answer.classes;
        }
        Some(answer.value)
    }

    /// Whether a cell is sure to lie on the grid or in its margin.
    fn is_safe_to_read(&self, offset: Offset) -> bool {
        let is_on_grid = |guard: &Guard| !self.edges_wrap && guard.classes & OUTSIDE_CLASS == 0;
        are_within_margin(offset, Offset::STAY)
            || self
                .guards
                .iter()
                .any(|guard| is_on_grid(guard) && are_within_margin(offset, guard.offset))
    }
}

fn are_within_margin(first: Offset, second: Offset) -> bool {
    let rows_apart = first.row.abs_diff(second.row);
    let cols_apart = first.col.abs_diff(second.col);
    rows_apart.max(cols_apart) <= MARGIN as u32
}
