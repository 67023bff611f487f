//! Reads, checks, draws and shrinks inputs, and derives mistaken solvers.

mod draw;
mod legal;
mod read;
mod validate;

pub(crate) use draw::{Drawer, Random, Scale, edit, random};
pub(crate) use legal::is_legal;
pub use read::Cases;
pub(crate) use validate::validate;
