//! From a source file to a command that runs it.

mod cache;
mod compile;
mod drafts;
mod plan;
mod toolchain;

pub(super) use compile::{Built, build};
pub(super) use drafts::{DraftBuild, DraftBuilder};
pub(super) use plan::{OUT, QUICK_JVM};
pub(super) use toolchain::Toolchain;
