//! How to build a term from an expression that a trace cannot settle.
//!
//! Code has no types, so it cannot tell an offset from the agent from a fixed cell. A recipe can.

use super::code::{Binary, Code, Unary};

#[derive(Debug)]
pub(super) enum TermRecipe {
    /// A trace finds its value. If that is a cell, it is a fixed one.
    Settled(Code),
    /// A trace finds this cell, as an offset from the agent.
    Near(Code),
    /// It may hold a term.
    Local(OpenLocal),
    /// The second, with a local set to the first.
    Bind(OpenLocal, Box<[TermRecipe; 2]>),
    Unary(Unary, Box<TermRecipe>),
    Binary(Binary, Box<[TermRecipe; 2]>),
    /// Whether the first lies between the other two, ends included.
    Between(Box<[TermRecipe; 3]>),
    If(Box<[TermRecipe; 3]>),
    Tile(Box<TermRecipe>),
    IsOnGrid(Box<TermRecipe>),
    /// What a known board of distances holds at a cell.
    Distance(usize, Box<TermRecipe>),
    /// Where a value stands in a known list, from 1, or 0.
    Position(usize, Box<TermRecipe>),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct OpenLocal {
    pub(super) register: usize,
    pub(super) is_cell: bool,
}
