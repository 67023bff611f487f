//! What a judging found.

use std::time::Duration;

use super::Verdict;
use crate::input::Case;

#[derive(Default)]
pub(crate) struct Report {
    /// How often the program was started.
    pub(crate) runs: usize,
    /// Kinds of input, and how many cases of each it passed.
    pub(crate) passed: Vec<(&'static str, usize)>,
    /// The most time and memory that it took on a legal file that it passed.
    pub(crate) slowest: Duration,
    pub(crate) most_memory: u64,
    /// Whatever else the user should know, as lower-case sentences.
    pub(crate) notes: Vec<String>,
    pub(crate) compile_error: Option<String>,
    pub(crate) finding: Option<Finding>,
}

/// A legal file on which the program fails.
pub(crate) struct Finding {
    pub(crate) verdict: Verdict,
    /// How it fails, as a lower-case sentence.
    pub(crate) detail: String,
    pub(crate) cases: Vec<Case>,
    /// The first case that is answered wrongly or not at all, counted from 0.
    pub(crate) wrong_case: usize,
    pub(crate) input: String,
    pub(crate) expected: String,
    pub(crate) actual: String,
    /// What a function printed besides.
    pub(crate) printed: String,
    pub(crate) errors: String,
    pub(crate) diagnosis: Option<String>,
    /// Where the input came from, and how many cells it had then.
    pub(crate) origin: String,
    pub(crate) original_cells: usize,
    pub(crate) is_deterministic: bool,
}

impl Report {
    pub(crate) fn verdict(&self) -> Verdict {
        match &self.finding {
            Some(finding) => finding.verdict,
            None if self.compile_error.is_some() => Verdict::CompileError,
            None => Verdict::Accepted,
        }
    }
}

impl Finding {
    pub(crate) fn cells(&self) -> usize {
        super::grade::cells(&self.cases)
    }
}
