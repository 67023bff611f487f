//! What a program has been seen to do, for the diagnosis and for the search for its line.

use std::collections::VecDeque;

use super::plan::{Given, cells};
use crate::diagnose::NumericAnswer;
use crate::input::Case;

const MOST_FAILURES: usize = 40;
const MOST_ANSWERS: usize = 5000;
/// Beyond so many cells in all, files that are passed are no longer kept.
const MOST_PASSED_CELLS: usize = 20_000_000;

#[derive(Default)]
pub(super) struct History {
    /// The latest legal files on which it failed.
    pub(super) failures: VecDeque<Vec<Case>>,
    pub(super) answers: Vec<NumericAnswer>,
    /// The files that the report counts as passed.
    pub(super) passed: Vec<Given>,
    passed_cells: usize,
}

impl History {
    pub(super) fn note_failure(&mut self, file: &[Case]) {
        if self.failures.iter().any(|known| known == file) {
            return;
        }
        if self.failures.len() == MOST_FAILURES {
            self.failures.pop_front();
        }
        self.failures.push_back(file.to_vec());
    }

    /// For when screening has proved unreliable, so that the recorded results may be false.
    pub(super) fn forget_failures(&mut self) {
        self.failures.clear();
        self.answers.clear();
    }

    pub(super) fn note_answer(&mut self, answer: NumericAnswer) {
        if self.answers.len() < MOST_ANSWERS {
            self.answers.push(answer);
        }
    }

    pub(super) fn note_pass(&mut self, file: &Given) {
        self.passed_cells += cells(&file.cases);
        if self.passed_cells <= MOST_PASSED_CELLS {
            self.passed.push(file.clone());
        }
    }
}
