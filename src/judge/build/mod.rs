//! From a source file to a command that runs it.

mod cache;
mod code;
mod compile;
mod java;
mod recipe;
mod source;
mod toolchain;

pub(super) use compile::{Built, build};
pub(super) use source::SourceFile;
pub(super) use toolchain::Toolchain;
