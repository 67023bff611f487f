//! Running one process under limits.
//!
//! Its three streams are files, so a program that never reads, or leaves a child holding them, blocks nothing.

mod execute;
mod interrupt;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(unix))]
mod portable;
mod run;
#[cfg(not(target_os = "linux"))]
mod sample;
#[cfg(unix)]
mod unix;

pub(crate) use interrupt::Interrupts;
pub(super) use interrupt::{check_interrupt, remove_on_interrupt};
pub(super) use launch::Launch;
#[cfg(not(unix))]
use portable::Process;
use run::Usage;
pub(super) use run::{Ending, Run};
#[cfg(unix)]
use unix::Process;
