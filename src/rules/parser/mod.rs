//! Tokens to a syntax tree, by recursive descent.
//!
//! `cursor` holds the parser and its small steps, and each other file one area of the grammar.
//! Nearly every keyword is one only where it can stand, so a new one never breaks an older file.

mod conditions;
mod cursor;
mod expression;
mod fields;
mod file;
mod input;
mod limits;
mod picture;
mod run;
mod statement;
mod sweep;
mod tiles;

pub(super) use file::parse;
