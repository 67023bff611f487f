//! A syntax tree to a checked one: it resolves names, settles types and inlines functions.
//!
//! `context` holds the checker and its names. `problem` walks a file with it, from the top down.

mod answer;
mod boards;
mod builtin;
mod call;
mod condition;
mod context;
mod declaration;
mod error;
mod expression;
mod fixed;
mod list;
mod operator;
mod picture;
mod problem;
mod procedure;
mod statement;
mod store;
mod sweep;
mod words;

pub(super) use problem::check;
