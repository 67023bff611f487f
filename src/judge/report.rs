//! What a judging found, as values. `report/` words them.

use std::time::Duration;

use super::answer_key::Mismatch;
use super::history::History;
use super::limits::Limits;
use super::plan::{Group, Origin, cells};
use super::runner::Ending;
use super::verdict::Verdict;
use crate::diagnose::{Accident, Cause, InputOutputSlip};
use crate::input::Case;
use crate::mistakes::Parting;
use crate::rules::tree::Site;
use crate::submission::{SourceFile, SourceMark};

pub(crate) struct Report {
    pub(crate) limits: Limits,
    /// How often the program was run.
    pub(crate) runs: usize,
    /// How many cases of each group it passed, in the order in which they were tried.
    pub(crate) passed: Vec<(Group, usize)>,
    /// The most time and memory that it took on a legal file that it passed.
    pub(crate) slowest: Duration,
    pub(crate) most_memory: u64,
    /// Whether every stage ran to its end, the extremes included.
    pub(crate) is_complete: bool,
    pub(crate) remarks: Vec<Remark>,
    pub(crate) compile_error: Option<CompileError>,
    pub(crate) finding: Option<Finding>,
    pub(crate) hazard: Option<Hazard>,
    pub(super) history: History,
}

#[derive(Clone, Debug)]
pub(crate) enum CompileError {
    /// What the compiler said against the source.
    Refused(String),
    /// The compiler itself broke a limit.
    Stopped,
}

/// A legal file on which the program fails.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) verdict: Verdict,
    pub(crate) symptom: Symptom,
    pub(crate) cases: Vec<Case>,
    /// The first case that is answered wrongly or not at all, counted from 0.
    pub(crate) wrong_case: usize,
    pub(crate) input: String,
    pub(crate) expected: String,
    pub(crate) actual: String,
    /// What a function printed besides.
    pub(crate) printed: String,
    pub(crate) errors: String,
    pub(crate) cause: Option<Cause>,
    pub(crate) lines: Vec<ProvenLine>,
    /// Where the input came from, and how many cells it had then.
    pub(crate) origin: Origin,
    pub(crate) original_cells: usize,
    /// Whether shrinking has made it another input.
    pub(crate) is_changed: bool,
    pub(crate) is_deterministic: bool,
    /// Whether the rules gave the expected output, and so can replay it.
    pub(crate) is_from_rules: bool,
}

/// A legal file that the program passes only by luck: a sanitizer objects to what it does there.
pub(crate) struct Hazard {
    pub(crate) accident: Accident,
    pub(crate) input: String,
    pub(crate) line: Option<ProvenLine>,
}

/// A place in the user's source that is known to matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ProvenLine {
    pub(crate) file: String,
    pub(crate) mark: SourceMark,
    pub(crate) proof: Proof,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// The runtime says that the program stopped there.
    Traceback,
    Sanitizer(Accident),
    /// With the line so edited, the program passes so many inputs and fails none.
    Edit {
        edited_line: String,
        inputs: usize,
    },
}

impl ProvenLine {
    pub(super) fn new(source: &SourceFile, mark: SourceMark, proof: Proof) -> Self {
        let file = source.path.display().to_string();
        Self { file, mark, proof }
    }
}

/// How a run fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symptom {
    WrongOutput(Mismatch),
    /// It did not finish.
    Ended(Ending),
}

/// Whatever else the user should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    /// Holds the symptom of the first example.
    EveryExampleFails(Symptom),
    /// It broke a limit once, and not again on the same input.
    CloseToLimit,
    /// A plain search of the failing case visits only so many states.
    NeedlessWork {
        states: u64,
    },
    DerivedInputsLeft,
    /// The oracle gave up on so many files.
    Unsolved {
        inputs: usize,
    },
    /// These calls pass one by one. In one process, the last one fails so.
    FailsWithSharedCalls {
        calls: String,
        symptom: Symptom,
    },
    /// Says how large the stack is that overflowed, and whose limit that is.
    StackLimit,
    /// The site reportedly bans something that is used in this line of the source.
    Banned {
        site: Site,
        name: &'static str,
        line: usize,
    },
    // These four are for a program that is too slow on CPython, where the site offers PyPy.
    PyPyIsMissing,
    PyPyRefuses,
    SubmitAsPyPy,
    FailsOnPyPyToo,
}

impl Report {
    /// An empty report, for a program that has not run yet.
    pub(super) fn new(limits: Limits) -> Self {
        Self {
            limits,
            runs: 0,
            passed: Vec::new(),
            slowest: Duration::ZERO,
            most_memory: 0,
            is_complete: false,
            remarks: Vec::new(),
            compile_error: None,
            finding: None,
            hazard: None,
            history: History::default(),
        }
    }

    pub(crate) fn of_compile_error(error: CompileError, limits: Limits) -> Self {
        Self {
            compile_error: Some(error),
            ..Self::new(limits)
        }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        match &self.finding {
            Some(finding) => finding.verdict,
            None if self.compile_error.is_some() => Verdict::CompileError,
            None => Verdict::Accepted,
        }
    }

    pub(crate) fn cases_passed(&self) -> usize {
        self.passed.iter().map(|(_, count)| count).sum()
    }

    pub(super) fn count_passed(&mut self, group: Group, cases: usize) {
        match self.passed.iter_mut().find(|(known, _)| *known == group) {
            Some((_, count)) => *count += cases,
            None => self.passed.push((group, cases)),
        }
    }

    /// Each remark is made once.
    pub(super) fn remark(&mut self, remark: Remark) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }
}

impl Finding {
    /// The failing case, and where the diagnosed mistake first departs from the correct run on it.
    pub(crate) fn parting(&self) -> Option<(&Case, &Parting)> {
        match (&self.cause, &self.cases[..]) {
            (Some(Cause::Mistake { parting, .. }), [case]) => Some((case, parting.as_ref()?)),
            _ => None,
        }
    }

    /// The numbers of the proven lines, rising. A diagnosis that quotes a line has proven it too.
    pub(crate) fn line_numbers(&self) -> Vec<usize> {
        use InputOutputSlip::{MixesStreams, ReadsFile, WritesFile};
        let mut numbers: Vec<usize> = self.lines.iter().map(|it| it.mark.line.number).collect();
        if let Some(Cause::InputOutput(ReadsFile(line) | WritesFile(line) | MixesStreams(line))) =
            &self.cause
        {
            numbers.push(line.number);
        }
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    pub(crate) fn cells(&self) -> usize {
        cells(&self.cases)
    }
}
