//! One warm process.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::server::WarmServer;
use crate::judge::{Crash, Ending, Job, Limits, Run};
use crate::native::build::Built;
use crate::native::process::{Resident, printed_text};
use crate::native::sizes::{HeapSize, sized};
use crate::submission::{Calls, Language, Signature, decode_answers};

/// How long a runtime may take to start, on a busy machine.
const STARTING_TIME: Duration = Duration::from_secs(20);
/// A run counts only if it took at most its time limit divided by this.
const TIME_SHARE: u32 = 2;
/// What a runtime may hold on to from earlier runs.
const SPARE_MEMORY: u64 = 128 << 20;
/// A small input never calls for more output than this.
const MOST_OUTPUT: u64 = 1 << 20;

/// Errors for a full stack or heap. A warm process meets those limits at other points than a fresh
/// one, so such a run gives no result.
const LIMIT_ERRORS: [&str; 3] = ["StackOverflowError", "MemoryError", "RecursionError"];

/// The program, and how it is called.
#[derive(Clone, Copy)]
pub(in crate::native) struct Served<'a> {
    pub(in crate::native) built: &'a Built,
    pub(in crate::native) language: Language,
    pub(in crate::native) function: Option<&'a Signature>,
}

pub(super) struct WarmWorker {
    resident: Resident,
    /// It holds the streams of a run, and a function's results.
    folder: TempDir,
}

impl WarmWorker {
    pub(super) fn start(server: &WarmServer, served: Served, limits: &Limits) -> Option<Self> {
        let folder = tempfile::tempdir_in(served.built.scratch.path()).ok()?;
        let mut launch = server.launch(served.built, folder.path())?;
        if served.function.is_some() {
            launch = launch
                .with([Calls::Fresh.word()])
                .with([folder.path().join("results")]);
        }
        let launch = sized(&launch, served.language, limits, HeapSize::Tight);
        let roomy = Limits {
            memory: limits.memory.saturating_add(SPARE_MEMORY),
            ..*limits
        };
        let mut resident = Resident::start(&launch, roomy).ok()?;
        let is_ready = resident.next_line(STARTING_TIME, || false)? == "ready";
        is_ready.then_some(Self { resident, folder })
    }

    /// After `None`, the process is of no further use.
    pub(super) fn run(&mut self, job: &Job, served: Served) -> Option<Run> {
        let [input, output, errors, results] =
            ["in", "out", "err", "results"].map(|name| self.folder.path().join(name));
        // Some file systems write a file to the disk at once if it is emptied and filled again.
        for path in [&input, &output, &errors, &results] {
            fs::remove_file(path).ok();
        }
        fs::write(input, &job.input).ok()?;
        let is_long = |path: &&PathBuf| {
            let most = MOST_OUTPUT.min(job.limits.output);
            fs::metadata(path).is_ok_and(|file| file.len() > most)
        };
        let floods = || [&output, &errors, &results].iter().any(is_long);
        let patience = job.limits.time / TIME_SHARE;

        let began = Instant::now();
        self.resident.send_line()?;
        let status: i32 = self.resident.next_line(patience, floods)?.parse().ok()?;
        let time = began.elapsed();
        if floods() || time > patience {
            return None;
        }

        let (printed, errors) = (text_of(&output)?, text_of(&errors)?);
        if LIMIT_ERRORS.iter().any(|words| errors.contains(words)) {
            return None;
        }
        let (output, printed) = match served.function {
            Some(signature) => (decode_answers(signature, &text_of(&results)?), printed),
            None => (printed, String::new()),
        };
        Some(Run {
            ending: match status {
                0 => Ending::Finished,
                _ => Ending::Crashed(Crash::Status(status)),
            },
            output,
            printed,
            errors: served.built.in_users_terms(&errors),
            time,
            memory: 0,
            has_read: true,
            is_screened: true,
        })
    }
}

fn text_of(path: &PathBuf) -> Option<String> {
    Some(printed_text(&fs::read(path).ok()?))
}
