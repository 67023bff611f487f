//! Reads, checks, draws and shrinks inputs, and derives mistaken solvers.

mod diagnose;
mod draw;
mod fingerprint;
mod hunt;
mod legal;
mod mistakes;
mod read;
mod shrink;
mod suite;
mod traits;
mod validate;

pub(crate) use diagnose::{Observation, diagnose};
pub(crate) use draw::{Drawer, Scale, edit, random};
use fingerprint::fingerprint;
pub(crate) use hunt::{Hunt, Stage, Trial, bulk};
pub(crate) use legal::is_legal;
pub use read::Cases;
pub(crate) use shrink::shrink;
pub use suite::Coverage;
pub(crate) use suite::{Suite, SuiteFile};
pub(crate) use validate::validate;
