//! One judging: look for a failure, shrink it, confirm it and explain it.

mod blunders;
mod conclude;
mod drawn;
mod grade;
mod grader;
mod misreading;
mod pack;
mod plan;
mod reduce;
mod report;
mod stages;
mod verdict;

pub(crate) use plan::{Given, Plan};
pub(crate) use report::{Finding, Report};
pub(crate) use stages::judge;
pub(crate) use verdict::Verdict;
