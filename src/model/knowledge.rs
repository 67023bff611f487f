//! What a trace has assumed about the cells around the agent.

use super::board::MARGIN;
use super::classes::{ClassSet, OUTSIDE_CLASS};
use crate::rules::Offset;

/// A longer chain of guards is slower to walk than the code is to run.
const MOST_GUARDS: usize = 64;

/// The cell at an offset from the agent is of one of these classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Guard {
    pub(crate) offset: Offset,
    pub(crate) classes: ClassSet,
}

/// One thread's guards, as a stretch of those kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    first: u32,
    count: u32,
}

#[derive(Default)]
pub(super) struct Knowledge {
    /// For each question its answers, and the classes that give each. It has none if classes cannot settle it.
    pub(super) answers: Vec<Vec<(i64, ClassSet)>>,
    pub(super) on_grid: ClassSet,
    pub(super) edges_wrap: bool,
    /// In the order of asking, in which each cell is safe to read once the earlier guards hold.
    pub(super) guards: Vec<Guard>,
    kept: Vec<Guard>,
    other_answers: Vec<Facts>,
}

impl Knowledge {
    pub(super) fn begin(&mut self) -> Facts {
        self.guards.clear();
        self.kept.clear();
        self.other_answers.clear();
        Facts::default()
    }

    pub(super) fn facts(&mut self) -> Facts {
        let first = self.kept.len() as u32;
        self.kept.extend(&self.guards);
        Facts { first, count: self.guards.len() as u32 }
    }

    pub(super) fn resume(&mut self, facts: Facts) {
        self.guards.clear();
        self.guards.extend(&self.kept[facts.first as usize..][..facts.count as usize]);
    }

    pub(super) fn take_other_answer(&mut self) -> Option<Facts> {
        self.other_answers.pop()
    }

    /// Gives one possible answer and assumes it, leaving the others for later.
    pub(super) fn ask(&mut self, question: usize, offset: Offset) -> Option<i64> {
        let earlier = self.guards.iter().position(|guard| guard.offset == offset);
        let possible = match earlier {
            Some(index) => self.guards[index].classes,
            None if self.guards.len() >= MOST_GUARDS || !self.is_safe_to_read(offset) => return None,
            None if offset == Offset::STAY || self.edges_wrap => self.on_grid,
            None => self.on_grid | OUTSIDE_CLASS,
        };
        let &(answer, classes) = self.answers[question].iter().find(|(_, classes)| classes & possible != 0)?;
        if possible & !classes != 0 {
            let index = earlier.unwrap_or(self.guards.len());
            self.guards.resize(self.guards.len().max(index + 1), Guard { offset, classes: 0 });
            self.guards[index].classes = possible & !classes;
            let others = self.facts();
            self.other_answers.push(others);
            self.guards[index].classes = possible & classes;
        }
        Some(answer)
    }

    /// Whether a cell is sure to lie on the grid or in its margin.
    fn is_safe_to_read(&self, offset: Offset) -> bool {
        let is_near =
            |other: Offset| offset.row.abs_diff(other.row).max(offset.col.abs_diff(other.col)) <= MARGIN as u32;
        let is_on_grid = |guard: &&Guard| !self.edges_wrap && guard.classes & OUTSIDE_CLASS == 0;
        is_near(Offset::STAY) || self.guards.iter().filter(is_on_grid).any(|guard| is_near(guard.offset))
    }
}
