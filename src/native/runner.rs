//! Runs somebody's solution as processes.

use std::fs;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::build::Built;
use super::process::{Launch, check_interrupt};
use super::sanitizer;
use super::shortage::{check_can_grow, unusable_scratch};
use super::sizes::{HeapSize, is_heap_full, sized};
use super::warm::{Served, WarmPool};
use crate::judge::{Crash, Ending, Job, Limits, Listener, Run, Runner};
use crate::submission::{Language, Signature, decode_answers};
use crate::text::Diagnostic;

/// Each program may take its whole memory limit, so no more than these run at once.
const MOST_WORKERS: usize = 4;

/// Starts a process for each job.
pub(crate) struct ProcessRunner {
    runnable: Runnable,
    workers: usize,
    began: Instant,
}

enum Runnable {
    Command(Launch),
    Source(Box<Builds>),
}

/// What a source was built into.
pub(super) struct Builds {
    pub(super) language: Language,
    pub(super) function: Option<Signature>,
    /// It comes before the build, so that its processes end before their folder is removed.
    pub(super) warm: Option<WarmPool>,
    pub(super) plain: Built,
    pub(super) sanitized: Option<Built>,
    /// Whether `plain` is itself built with sanitizers, and so runs under the lenient limits.
    pub(super) is_watched: bool,
}

/// How many programs may run at once.
pub(super) fn workers() -> usize {
    thread::available_parallelism()
        .map_or(1, usize::from)
        .min(MOST_WORKERS)
}

impl ProcessRunner {
    pub(super) fn of_command(launch: Launch) -> Self {
        Self::new(Runnable::Command(launch))
    }

    pub(super) fn of_builds(builds: Builds) -> Self {
        Self::new(Runnable::Source(Box::new(builds)))
    }

    fn new(runnable: Runnable) -> Self {
        Self {
            runnable,
            workers: workers(),
            began: Instant::now(),
        }
    }

    fn run_one(&self, job: &Job) -> Result<Run, Diagnostic> {
        match &self.runnable {
            Runnable::Command(launch) => launch.execute(&job.input, &job.limits),
            Runnable::Source(builds) => builds.run(job),
        }
    }
}

impl Builds {
    pub(super) fn run(&self, job: &Job) -> Result<Run, Diagnostic> {
        if self.is_watched {
            let mut run = self.run_sanitized(&self.plain, job)?;
            if run.ending != Ending::Finished && sanitizer::objects(&run.errors) {
                run.ending = Ending::Crashed(Crash::BadAccess);
            }
            return Ok(run);
        }
        if let Some(run) = self.screen(job) {
            return Ok(run);
        }
        let fills_heap =
            |run: &Run| matches!(run.ending, Ending::Crashed(_)) && is_heap_full(&run.errors);
        let mut run = self.run_plain(job, HeapSize::Tight)?;
        if fills_heap(&run) {
            run = self.run_plain(job, HeapSize::Whole)?;
        }
        if fills_heap(&run) {
            run.ending = Ending::OutOfMemory;
        }
        if run.ending == Ending::Finished
            && let Some(sanitized) = &self.sanitized
        {
            let checked = self.run_sanitized(sanitized, job)?;
            if let Some(errors) = sanitizer::bad_access(&checked.errors) {
                // Its output ends at the call that failed, which tells where to look in a pack.
                return Ok(Run {
                    ending: Ending::Crashed(Crash::BadAccess),
                    errors,
                    output: checked.output,
                    ..run
                });
            }
        }
        Ok(run)
    }

    fn screen(&self, job: &Job) -> Option<Run> {
        let served = Served {
            built: &self.plain,
            language: self.language,
            function: self.function.as_ref(),
        };
        let pool = self.warm.as_ref().filter(|_| job.may_be_screened)?;
        pool.run(job, served)
    }

    fn run_sanitized(&self, built: &Built, job: &Job) -> Result<Run, Diagnostic> {
        let launch = built.launch().with_variables(sanitizer::OPTIONS);
        self.execute(built, launch, job, &sanitizer::lenient(job.limits))
    }

    fn run_plain(&self, job: &Job, heap: HeapSize) -> Result<Run, Diagnostic> {
        let launch = sized(&self.plain.launch(), self.language, &job.limits, heap);
        self.execute(&self.plain, launch, job, &job.limits)
    }

    fn execute(
        &self,
        built: &Built,
        launch: Launch,
        job: &Job,
        limits: &Limits,
    ) -> Result<Run, Diagnostic> {
        let run = match &self.function {
            Some(signature) => call(signature, built, launch, job, limits)?,
            None => launch.execute(&job.input, limits)?,
        };
        Ok(Run {
            errors: built.in_users_terms(&run.errors),
            ..run
        })
    }
}

/// The harness writes a function's results to a file, apart from what the function prints.
fn call(
    signature: &Signature,
    built: &Built,
    launch: Launch,
    job: &Job,
    limits: &Limits,
) -> Result<Run, Diagnostic> {
    let results = tempfile::NamedTempFile::new_in(built.scratch.path())
        .map_err(unusable_scratch)?
        .into_temp_path();
    let run = launch
        .with([job.calls.word()])
        .with([&results])
        .execute(&job.input, limits)?;
    let file = fs::File::options().write(true).open(&results);
    check_can_grow(&file.map_err(unusable_scratch)?)?;
    let results = fs::read(&results).map_err(unusable_scratch)?;
    Ok(Run {
        output: decode_answers(signature, &String::from_utf8_lossy(&results)),
        printed: run.output,
        ..run
    })
}

impl Runner for ProcessRunner {
    fn run(&self, jobs: &[Job], listener: Listener) -> Result<(), Diagnostic> {
        let listener = Mutex::new(listener);
        let next_job = AtomicUsize::new(0);
        let is_over = AtomicBool::new(false);
        let work = || {
            while !is_over.load(Relaxed) {
                let number = next_job.fetch_add(1, Relaxed);
                let Some(job) = jobs.get(number) else { break };
                let run = self
                    .run_one(job)
                    .inspect_err(|_| is_over.store(true, Relaxed))?;
                let flow = listener.lock().unwrap_or_else(PoisonError::into_inner)(number, run);
                is_over.fetch_or(flow.is_break(), Relaxed);
            }
            Ok(())
        };
        thread::scope(|scope| {
            // If the system has no thread to give, those that run do all the work.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..self.workers.min(jobs.len())).map_while(spawn).collect();
            let mut result = work();
            for helper in helpers {
                result = result.and(
                    helper
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            result
        })
    }

    fn workers(&self) -> usize {
        self.workers
    }

    fn screens(&self) -> bool {
        match &self.runnable {
            Runnable::Command(_) => false,
            Runnable::Source(builds) => builds.warm.as_ref().is_some_and(WarmPool::is_open),
        }
    }

    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn check_interrupt(&self) -> Result<(), Diagnostic> {
        check_interrupt()
    }
}
