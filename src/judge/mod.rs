//! One judging: look for a failure, shrink it, confirm it, explain it and find its line.
//!
//! Programs are run and time is read only through a [`Runner`], and right answers come from an
//! oracle or a trusted solution. The judge itself starts no process, so its tests can script both.

mod accidents;
mod answer_key;
mod blunders;
mod conclude;
mod event;
mod examples;
mod experiments;
mod feed;
mod grader;
mod history;
mod limits;
mod packs;
mod plan;
mod reduce;
mod repair;
mod report;
mod runner;
mod session;
#[cfg(test)]
mod tests;
mod trusted;
mod verdict;

pub(crate) use answer_key::{Difference, Mismatch, check_output, expected_output};
pub(crate) use event::{Activity, BuildSummary, Event, Watcher};
pub(crate) use examples::{ExampleFailure, failing_example};
pub(crate) use feed::Hunts;
pub(crate) use limits::{Limits, Overrides};
pub(crate) use plan::{Given, Group, Origin, Plan, Setting};
pub(crate) use repair::{Repair, repair};
pub(crate) use report::{
    CompileError, Finding, Hazard, Proof, ProvenLine, Remark, Report, Symptom,
};
pub(crate) use runner::{Crash, Drafter, Ending, Job, Listener, Marker, Rebuilder, Run, Runner};
pub(crate) use session::judge;
pub(crate) use trusted::Trusted;
pub(crate) use verdict::Verdict;
