//! Reads, checks, draws and shrinks inputs, and derives mistaken solvers.

mod legal;
mod read;
mod validate;

pub(crate) use legal::is_legal;
pub use read::Cases;
pub(crate) use validate::validate;
