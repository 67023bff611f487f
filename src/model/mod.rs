//! A problem and a case in a fast form: packed states, classes of cells and transition tables.
//!
//! A state is a cell and a *mode*, which is all the rest. From the rules to a search:
//!
//! 1. `lower` compiles the checked tree, once, to `code` over 64-bit words.
//! 2. [`Model::load`] works out what depends on the case alone, and sorts its cells into `classes`.
//! 3. The [`Graph`] that it gives runs the code on one state at a time, in a `machine`.
//! 4. `tracing` runs the same code on a whole mode, and gives moves that hold wherever the
//!    agent stands. That file explains the idea. What a trace cannot settle, it leaves open as
//!    `terms`.
//! 5. [`Tables`] turn moves into a few lookups for each state, and an [`Automaton`] gathers those
//!    of every mode for the specialised engines.

// A node that some wildcard takes for harmless would give wrong answers and no error.
#![deny(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants
)]

mod arithmetic;
mod assumptions;
mod automaton;
mod board;
mod class_set;
mod classes;
mod code;
mod graph;
pub(crate) mod growth;
mod guard;
mod heap;
mod interner;
mod loader;
mod lower;
mod machine;
mod modes;
mod objection;
mod packing;
mod painting;
mod program;
mod recipe;
mod residue;
mod tables;
mod terms;
#[cfg(test)]
mod tests;
mod toll;
mod tracing;
mod word;

pub(crate) use automaton::{Automaton, Hindrance, Situation};
pub(crate) use board::Board;
pub(crate) use class_set::{ClassSet, MOST_CLASSES, OUTSIDE_CLASS, classes_in};
pub(crate) use classes::{ANY_TILE, Classes};
pub(crate) use graph::{Edge, Graph, Node};
pub(crate) use guard::{Guard, MARGIN};
pub(crate) use loader::Model;
pub(crate) use objection::Objection;
pub(crate) use packing::Packing;
pub(crate) use painting::ConditionPainter;
pub(crate) use tables::{Found, SuccessorSink, Tables};
pub(crate) use terms::{Formula, TermId};
pub(crate) use tracing::Effect;
