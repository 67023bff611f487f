//! The operating system: processes, builds, files and memory.

mod allocator;
pub(crate) mod atomic;
mod build;
mod files;
pub(crate) mod locale;
pub(crate) mod machine;
mod mapping;
mod prepare;
mod process;
mod rebuild;
mod runner;
mod sanitizer;
mod shortage;
mod sizes;
mod warm;
#[cfg(windows)]
mod windows;

pub use allocator::Allocator;
pub(crate) use allocator::{keep_freed_memory, on_running_out};
pub(crate) use files::{open_file, scratch_folder};
pub(crate) use mapping::Mapping;
pub(crate) use prepare::{Named, Prepared, find_pypy, may_have_pypy, prepare};
pub(crate) use process::{Interrupts, check_interrupt, interrupt};
#[cfg(windows)]
pub(crate) use windows::is_started_by_double_click;
