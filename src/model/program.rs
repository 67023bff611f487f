//! A problem, lowered once for all its cases.

use hashbrown::HashMap;

use super::code::{Code, Instruction, Question};
use super::recipe::TermRecipe;
use crate::rules::Span;
use crate::rules::tree::Type;

#[derive(Default)]
pub(super) struct Program {
    pub(super) instructions: Vec<Instruction>,
    /// For each instruction, what it was lowered from.
    pub(super) spans: Vec<Span>,
    /// By address: the operands that a trace may have to leave open.
    pub(super) recipes: HashMap<usize, TermRecipe>,
    // Where each part begins among the instructions.
    pub(super) start: usize,
    pub(super) actions: Vec<usize>,
    pub(super) enter: usize,
    pub(super) goal: Option<usize>,

    /// Each uses only earlier ones.
    pub(super) knowns: Vec<Known>,
    pub(super) questions: Vec<AskedQuestion>,
    /// One for each declared variable.
    pub(super) variables: Vec<VariableLayout>,
    pub(super) sets: Vec<SetLayout>,
    /// How many registers come before the mode's words in a frame.
    pub(super) registers: usize,
    /// How many words of a mode come before those of the sets.
    pub(super) single_words: usize,
}

/// A value that no action changes, and that is worked out before the search.
pub(super) struct Known {
    pub(super) code: Code,
    pub(super) value_type: Type,
    /// If not, it is worked out only once.
    pub(super) depends_on_case: bool,
    /// Whether it is a list in which members are looked up.
    pub(super) is_searched: bool,
    /// Whether tables hold only for as long as its value stays the same.
    pub(super) shapes_tables: bool,
}

#[derive(Clone, Copy)]
pub(super) struct AskedQuestion {
    pub(super) question: Question,
    /// Whether an action or the goal asks it, and not only the start.
    pub(super) is_traced: bool,
}

/// Where a variable lies in a mode, and its range as the numbers of known values.
#[derive(Clone, Copy)]
pub(super) enum VariableLayout {
    Range {
        word: usize,
        least: usize,
        most: usize,
    },
    OneOf {
        word: usize,
        list: usize,
    },
    Cell {
        word: usize,
    },
    Set(usize),
}

/// A set is a bit for each member of its universe.
#[derive(Clone, Copy)]
pub(super) struct SetLayout {
    pub(super) variable: usize,
    /// The known list of all that it can hold.
    pub(super) universe: usize,
}
