//! Builds, runs and judges a program. This is the only code that knows about processes.

mod build;
mod check;
mod event;
mod function;
mod language;
mod limits;
mod process;
mod program;
mod session;
mod template;

pub(crate) use check::{check_examples, expected_output};
pub(crate) use event::{Event, Watcher};
pub(crate) use language::Language;
pub(crate) use limits::{Limits, Overrides};
pub(crate) use process::Interrupts;
pub(crate) use program::{Program, Submission};
pub(crate) use session::{Finding, Given, Plan, Report, Verdict, judge};
pub(crate) use template::template;
