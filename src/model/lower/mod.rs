//! Compiles the checked tree to a [`Program`](super::program::Program).
//!
//! Statements become a flat list of instructions with jumps, and expressions small trees of code.
//! Whatever depends on the case alone is set aside as a known value.

mod expression;
mod operation;
mod plainer;
mod recipe;
mod statement;

pub(super) use statement::lower;
