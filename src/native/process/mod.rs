//! Running one process under limits.
//!
//! Its three streams are files. So a program that never reads, or that leaves a child holding
//! them, blocks nothing.

mod execute;
mod interrupt;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod resident;
#[cfg(all(unix, not(target_os = "linux")))]
mod sample;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(windows)]
mod windows;

pub(super) use execute::printed_text;
pub(crate) use interrupt::{Interrupts, check_interrupt, interrupt};
pub(super) use interrupt::{note_scratch, remove_scratch};
pub(super) use launch::Launch;
pub(super) use resident::Resident;
