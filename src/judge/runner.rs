//! The outside world, as the judge sees it: somebody's program, a clock, and Ctrl-C.

use std::ops::ControlFlow;
use std::time::Duration;

use super::limits::Limits;
use crate::submission::Calls;
use crate::text::Diagnostic;

pub(crate) trait Runner: Sync {
    /// Starts the jobs in order, `workers` of them at a time, and tells the listener of each as it
    /// ends. Once the listener breaks, no more are started. An error is never the program's fault.
    fn run(&self, jobs: &[Job], listener: Listener) -> Result<(), Diagnostic>;

    fn workers(&self) -> usize;

    /// Whether it can screen jobs: run many in one warm process, which makes a small one far
    /// cheaper.
    fn screens(&self) -> bool;

    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Fails once the user has asked to stop.
    fn check_interrupt(&self) -> Result<(), Diagnostic>;
}

/// Builds the program in other ways than it was given. The user's file is never touched.
pub(crate) trait Rebuilder: Sync {
    /// From another text, and otherwise as the program was built. `None` if that does not compile.
    fn with_text(&self, text: &str) -> Result<Option<Box<dyn Runner>>, Diagnostic>;

    /// With sanitizers, whose objection is a [`Crash::BadAccess`]. `None` if there are none.
    fn sanitized(&self) -> Result<Option<Box<dyn Runner>>, Diagnostic>;

    /// Gets ready to build many texts. `None` if even one takes too long.
    fn drafter(&self, optimises: bool) -> Result<Option<Box<dyn Drafter + '_>>, Diagnostic>;
}

/// Builds many texts as quickly as it can, only to see which are worth a proper build.
pub(crate) trait Drafter {
    /// How many texts are best built at once.
    fn batch_size(&self) -> usize;

    /// For each text, whether it compiles and then passes every job, in their order. This screening
    /// of edits is unrelated to `Runner::screens`.
    fn screen(
        &self,
        texts: &[String],
        jobs: &[Job],
        passes: Marker,
    ) -> Result<Vec<bool>, Diagnostic>;
}

/// Tells whether a run passes the job with this number.
pub(crate) type Marker<'a> = &'a (dyn Fn(usize, Run) -> bool + Sync);

/// Is called as each run ends, with the number of its job.
pub(crate) type Listener<'a> = &'a mut (dyn FnMut(usize, Run) -> ControlFlow<()> + Send);

/// One run of the program.
pub(crate) struct Job {
    pub(crate) input: String,
    pub(crate) limits: Limits,
    pub(crate) calls: Calls,
    /// Whether it may share a process with other jobs.
    pub(crate) may_be_screened: bool,
}

/// What the program did.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) ending: Ending,
    /// Standard output or, for a function, its results.
    pub(crate) output: String,
    /// What a function printed besides.
    pub(crate) printed: String,
    /// The start and the end of standard error.
    pub(crate) errors: String,
    /// The lesser of processor time and elapsed time: helper threads inflate the first, and a busy
    /// machine the second.
    pub(crate) time: Duration,
    /// The most bytes that were seen resident.
    pub(crate) memory: u64,
    /// Whether it consumed any of its standard input. Opening `/dev/stdin` anew does not count.
    pub(crate) has_read: bool,
    /// It shared a warm process. Its time is then only a hint, its memory unknown, and a failure
    /// counts once it has happened in a process of its own.
    pub(crate) is_screened: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Finished,
    Crashed(Crash),
    OutOfTime,
    /// It neither ended nor used the processor.
    Stalled,
    OutOfMemory,
    /// It printed more than the output limit.
    Flooded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "Unix and Windows each report only some of these")]
pub(crate) enum Crash {
    Status(i32),
    Signal(i32),
    Killed,
    SegmentationFault,
    AccessViolation,
    StackOverflow,
    Aborted,
    DivisionByZero,
    IllegalInstruction,
    /// A sanitizer stopped it.
    BadAccess,
}
