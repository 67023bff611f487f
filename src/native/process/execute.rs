//! Watching a process until it ends or passes a limit.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::thread;
use std::time::{Duration, Instant};

use super::interrupt::check_interrupt;
use super::launch::Launch;
#[cfg(unix)]
pub(super) use super::unix::UnixProcess as Process;
use super::usage::Usage;
#[cfg(windows)]
pub(super) use super::windows::WindowsProcess as Process;
use crate::judge::{Ending, Limits, Run};
use crate::native::shortage::{
    check_can_grow, check_memory_was_given, check_threads_were_given, unusable_scratch,
};
use crate::text::{Diagnostic, message};

/// Judges let a program write what it likes to standard error, so this only protects the disk.
const MOST_ERROR_BYTES: u64 = 512 << 20;

/// How much is kept of each end of standard error.
const KEPT_ERROR_BYTES: u64 = 16 << 10;

/// A program that keeps working, as on a busy machine, is stopped once the elapsed time is this
/// many times its time limit or `LEAST_STALL`, whichever is longer.
const PATIENCE: u32 = 20;

/// A program has stalled if it uses no processor for this long, or for its time limit if longer.
const LEAST_STALL: Duration = Duration::from_secs(3);

/// The pause between two looks at a process grows with its age, between these bounds.
const SHORTEST_PAUSE: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);

impl Launch {
    /// Runs the command on an input. Neither it nor its children are ever left running.
    pub(crate) fn execute(&self, input: &str, limits: &Limits) -> Result<Run, Diagnostic> {
        check_interrupt()?;
        let (mut stdin, mut stdout, mut stderr) = streams(input).map_err(unusable_scratch)?;
        let mut command = self.command();
        let share = |file: &File| file.try_clone().map_err(unusable_scratch);
        command
            .stdin(share(&stdin)?)
            .stdout(share(&stdout)?)
            .stderr(share(&stderr)?);
        let began = Instant::now();
        let program = self.program.display();
        let cannot_run = |error| {
            Diagnostic::failed(
                message!(
                    "cannot run `{program}`",
                    "`{program}` 프로그램을 실행할 수 없습니다"
                ),
                &error,
            )
        };
        let mut process = Process::spawn(command, limits).map_err(cannot_run)?;
        let floods = || length(&stdout) > limits.output || length(&stderr) > MOST_ERROR_BYTES;
        let (stopped, seen) = watch(&mut process, began, limits, floods)?;
        let elapsed = began.elapsed();
        let (crash, usage) = process.finish();
        check_can_grow(&stdout)?;
        check_can_grow(&stderr)?;
        let has_flooded = floods();
        let errors = both_ends(&mut stderr).map_err(unusable_scratch)?;
        let usage = usage.max(seen);
        let time = usage.processor.min(elapsed);
        let ending = match (stopped, crash) {
            (Some(ending), _) => ending,
            _ if usage.memory > limits.memory => Ending::OutOfMemory,
            _ if has_flooded => Ending::Flooded,
            (_, Some(how)) => Ending::Crashed(Process::reconsider(how, &errors)),
            _ if time > limits.time => Ending::OutOfTime,
            _ => Ending::Finished,
        };
        let wanted = if ending == Ending::Flooded {
            KEPT_ERROR_BYTES
        } else {
            limits.output
        };
        let output = text(&mut stdout, 0, wanted).map_err(unusable_scratch)?;
        let has_read = stdin.stream_position().map_err(unusable_scratch)? > 0;
        // The JVM complains on standard output, and may then go on without its thread.
        for said in [&errors, &output] {
            if matches!(ending, Ending::Crashed(_)) {
                check_memory_was_given(&self.program, said)?;
            }
            check_threads_were_given(&self.program, said)?;
        }
        Ok(Run {
            ending,
            output,
            printed: String::new(),
            errors,
            time,
            memory: usage.memory,
            has_read,
            is_screened: false,
        })
    }
}

/// Waits until the process exits or must be stopped, and says which limit it passed.
fn watch(
    process: &mut Process,
    began: Instant,
    limits: &Limits,
    floods: impl Fn() -> bool,
) -> Result<(Option<Ending>, Usage), Diagnostic> {
    let mut usage = Usage::default();
    let mut last_progress = Duration::ZERO;
    let stall = limits.time.max(LEAST_STALL);
    loop {
        thread::sleep((began.elapsed() / 8).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        check_interrupt()?;
        if process.has_exited() {
            return Ok((None, usage));
        }
        let now = process.sample();
        let elapsed = began.elapsed();
        if now.processor > usage.processor {
            last_progress = elapsed;
        }
        usage = usage.max(now);
        let ending = if usage.memory > limits.memory {
            Ending::OutOfMemory
        } else if floods() {
            Ending::Flooded
        } else if usage.processor.min(elapsed) > limits.time {
            Ending::OutOfTime
        } else if elapsed - last_progress > stall || elapsed > stall * PATIENCE {
            Ending::Stalled
        } else {
            continue;
        };
        return Ok((Some(ending), usage));
    }
}

fn streams(input: &str) -> io::Result<(File, File, File)> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    Ok((stdin, tempfile::tempfile()?, tempfile::tempfile()?))
}

fn length(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

fn text(file: &mut File, start: u64, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(printed_text(&bytes))
}

/// What a program wrote, with the same line breaks on every system.
pub(in crate::native) fn printed_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n")
}

fn both_ends(file: &mut File) -> io::Result<String> {
    match length(file).checked_sub(2 * KEPT_ERROR_BYTES) {
        None => text(file, 0, 2 * KEPT_ERROR_BYTES),
        Some(middle) => {
            let start = text(file, 0, KEPT_ERROR_BYTES)?;
            Ok(format!(
                "{start}\n...\n{}",
                text(file, KEPT_ERROR_BYTES + middle, KEPT_ERROR_BYTES)?
            ))
        }
    }
}
