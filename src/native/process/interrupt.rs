//! A signal to end, such as Ctrl-C, is put off for a moment, so that programs are stopped and
//! scratch files removed first.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, thread};

use signal_hook::{flag, low_level};

#[cfg(unix)]
use super::unix::ending_signals;
#[cfg(windows)]
use super::windows::ending_signals;
use crate::text::{Diagnostic, message};

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static SCRATCH: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Far longer than it takes to stop the programs that run.
const GRACE: Duration = Duration::from_millis(500);

/// While this lives, a signal makes the judge fail with an error. Dropping it then ends the process
/// as the signal would have.
pub(crate) struct Interrupts {
    is_immediate: Arc<AtomicBool>,
}

impl Interrupts {
    pub(crate) fn defer() -> Self {
        let is_immediate = Arc::<AtomicBool>::default();
        // A closing terminal sends two signals, so the second is put off too. But if the `insist`
        // thread could not start, the second ends the process at once.
        let will_end = thread::Builder::new().spawn(insist).is_ok();
        let is_next_immediate = if will_end {
            Arc::default()
        } else {
            is_immediate.clone()
        };
        for signal in ending_signals() {
            // If its handler is refused, a signal acts at once.
            flag::register_conditional_default(signal, is_immediate.clone())
                .and_then(|_| flag::register(signal, is_next_immediate.clone()))
                .and_then(|_| flag::register_usize(signal, SIGNAL.clone(), signal as usize))
                .ok();
        }
        Self { is_immediate }
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        self.is_immediate.store(true, Relaxed);
        if let signal @ 1.. = SIGNAL.load(Relaxed) {
            low_level::emulate_default_handler(signal as i32).ok();
        }
    }
}

/// Acts as a signal to end would, while such signals are put off.
pub(crate) fn interrupt() {
    SIGNAL.store(signal_hook::consts::SIGTERM as usize, Relaxed);
}

/// Ends the process if it is still there soon after a signal. A search for inputs never checks.
fn insist() {
    while check_interrupt().is_ok() {
        thread::sleep(GRACE / 5);
    }
    thread::sleep(GRACE);
    remove_scratch();
    low_level::emulate_default_handler(SIGNAL.load(Relaxed) as i32).ok();
}

/// Has a file or a folder removed even if the process ends with no time to drop its owner.
pub(crate) fn note_scratch(path: &Path) {
    let mut paths = SCRATCH.lock().unwrap_or_else(PoisonError::into_inner);
    // The app runs for hours, so paths that no longer exist are dropped before the list grows.
    if paths.len() == paths.capacity() {
        paths.retain(|path| path.exists());
    }
    paths.push(path.to_owned());
}

/// It does not wait for the list, since this very thread may have run out of memory holding it.
pub(crate) fn remove_scratch() {
    for path in SCRATCH.try_lock().iter().flat_map(|paths| paths.iter()) {
        fs::remove_dir_all(path)
            .or_else(|_| fs::remove_file(path))
            .ok();
    }
}

pub(crate) fn check_interrupt() -> Result<(), Diagnostic> {
    if SIGNAL.load(Relaxed) == 0 {
        Ok(())
    } else {
        Err(Diagnostic::error(message!("interrupted", "중단되었습니다")))
    }
}
