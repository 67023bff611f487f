//! A problem, lowered once for all its cases.

use super::code::{Code, Instruction, Question};
use crate::rules::tree::Type;

#[derive(Default)]
pub(super) struct Program {
    pub(super) instructions: Vec<Instruction>,
    /// Where each part begins among the instructions.
    pub(super) start: usize,
    pub(super) actions: Vec<usize>,
    pub(super) enter: usize,
    pub(super) goal: Option<usize>,
    /// Each uses only earlier ones.
    pub(super) knowns: Vec<Known>,
    /// With whether an action or the goal asks it, and not only the start.
    pub(super) questions: Vec<(Question, bool)>,
    /// One for each declared variable.
    pub(super) slots: Vec<Slot>,
    /// For each set, its variable and the known list of what it can hold.
    pub(super) sets: Vec<(usize, usize)>,
    /// The registers before the mode's words.
    pub(super) registers: usize,
    /// The words of the mode that come before those of the sets.
    pub(super) single_words: usize,
}

pub(super) struct Known {
    pub(super) code: Code,
    pub(super) value_type: Type,
    /// If not, it is worked out only once.
    pub(super) depends_on_case: bool,
    pub(super) is_searched: bool,
    /// Whether tables hold only for as long as its value stays the same.
    pub(super) shapes_tables: bool,
}

/// Where a variable lies in a mode, and its range as known values.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Range { word: usize, least: usize, most: usize },
    OneOf { word: usize, list: usize },
    Cell { word: usize },
    Set(usize),
}
