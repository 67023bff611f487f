//! What `judge` says of a solution.

use std::path::Path;
use std::time::Duration;

use crate::diagnose::{Accident, Cause};
use crate::judge::{
    Activity, BuildSummary, Group, Limits, Mismatch, Origin, Proof, Remark, Symptom, Verdict,
};
use crate::rules::Problem;
use crate::text::quoted;

/// The most characters that a sentence quotes of somebody's output.
const MOST_QUOTED: usize = 60;

/// The headings of a report.
#[derive(Clone, Copy)]
pub(crate) enum ReportHeading {
    WhatHappened,
    Input,
    Expected,
    YourOutput,
    YourAnswer,
    Printed,
    StandardError,
    Diagnosis,
    Line,
    NotDeterministic,
    Note,
    Saved,
    Repeat,
}

/// A clause starts with a small letter and has no full stop, so that it can follow a heading.
pub(crate) trait JudgingWords {
    fn verdict(&self, verdict: Verdict) -> &'static str;

    fn report_heading(&self, heading: ReportHeading) -> &'static str;

    fn activity(&self, activity: Activity) -> String;

    fn build_summary(&self, build: &BuildSummary) -> String;

    fn compiler_stopped(&self) -> &'static str;

    /// The English names are the keys of `passed` in JSON, so they must stay as they are.
    fn group(&self, group: Group) -> &'static str;

    fn origin(&self, origin: &Origin, problem: &Problem) -> String;

    /// For an input that is no longer the one that it was made from.
    fn shrunk_origin(&self, origin: &str, cells_before: usize, cells_now: usize) -> String;

    /// A clause.
    fn mismatch(&self, mismatch: &Mismatch) -> String;

    /// A clause.
    fn symptom(&self, symptom: &Symptom, limits: &Limits) -> String;

    /// A clause.
    fn cause(&self, cause: &Cause, problem: &Problem) -> String;

    /// A clause.
    fn remark(&self, remark: &Remark, limits: &Limits) -> String;

    /// A clause, on what a sanitizer saw in a program that passed.
    fn hazard(&self, accident: Accident) -> String;

    /// A clause, on why a line is shown.
    fn proof(&self, proof: &Proof) -> String;

    /// The repaired line, or else how to see it.
    fn repaired_line(&self, text: Option<&str>) -> String;

    fn no_repair(&self, edits: usize) -> String;

    fn not_deterministic(&self) -> &'static str;

    /// It stands between a failure that has been shown, and one that takes its place.
    fn smaller_failure(&self) -> &'static str;

    /// The heading of the picture, with the number of the case if the file has several.
    fn right_answer(&self, case: Option<usize>) -> String;

    fn too_large_to_draw(&self) -> &'static str;

    fn no_text(&self) -> &'static str;

    fn more_lines(&self, lines: usize) -> String;

    fn saved_files(&self, input: &Path) -> String;

    /// The verdict of a pass for which some inputs were left out.
    fn accepted_in_part(&self) -> &'static str;

    fn no_failure(&self, cases: usize, runs: usize) -> String;

    /// The most that it used, against the limits. No memory was seen if `megabytes` is `None`.
    fn most_used(&self, time: Duration, megabytes: Option<u64>, limits: &Limits) -> String;
}

/// A line of an output in backquotes, or else the words for an empty one.
pub(super) fn quote_line(line: &str, empty: &str) -> String {
    if line.is_empty() {
        empty.to_owned()
    } else {
        quoted(line, MOST_QUOTED)
    }
}

/// Calls of a function on one line: each argument of each, in their order.
pub(super) fn quote_calls(calls: &str) -> String {
    let arguments: Vec<String> = calls
        .lines()
        .map(|argument| format!("`{argument}`"))
        .collect();
    arguments.join(", ")
}

/// To three decimal places.
pub(super) fn in_megabytes(bytes: u64) -> f64 {
    (bytes as f64 / f64::from(1 << 20) * 1000.0).round() / 1000.0
}
