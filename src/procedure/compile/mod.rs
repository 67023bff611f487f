//! The checked tree to closures. `compiler` holds what is known on the way, and each other file
//! compiles one kind of node.

mod at_once;
mod by_region;
mod compiler;
mod expression;
mod in_lanes;
mod lists;
mod places;
mod quantifier;
mod statement;
mod store;
mod sweep;

pub(super) use compiler::{Compiler, NoteSite};
