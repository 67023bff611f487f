//! What the judge tells its caller while it works.

use std::path::Path;

use super::limits::Limits;
use super::plan::Group;
use super::report::Finding;
use crate::text::Diagnostic;

pub(crate) type Watcher<'a> = &'a dyn Fn(Event);

pub(crate) enum Event<'a> {
    Built(BuildSummary<'a>),
    /// A failure that is small and confirmed. Its cause is yet to be sought.
    Failure(&'a Finding, &'a Limits),
    Warning(&'a Diagnostic),
    /// `done` is the share of the activity that is over, from 0 to 1.
    Progress {
        activity: Activity,
        done: f64,
    },
}

pub(crate) struct BuildSummary<'a> {
    pub(crate) source: &'a Path,
    /// The compiler's own name for itself.
    pub(crate) version: &'a str,
    pub(crate) flags: &'a [String],
    pub(crate) is_cached: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Building,
    ChoosingSuite,
    SeekingHardInputs,
    Trying(Group),
    Shrinking {
        cells: usize,
    },
    Confirming,
    Diagnosing,
    Sanitizing,
    /// So many small edits have been tried.
    Editing {
        tried: usize,
    },
    CheckingEdit,
}
