//! How far a long search has come, on a terminal only.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount, ProgressBar};

use crate::outcome::{Budget, Progress};

/// A search that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const PERIOD: Duration = Duration::from_millis(100);

/// A line on standard error, which is cleared when this is dropped.
pub(super) struct Spinner(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    stop: Sender<()>,
    ticker: JoinHandle<()>,
}

impl Spinner {
    pub(super) fn start(budget: &Budget) -> Self {
        Self(io::stderr().is_terminal().then(|| Shown::start(budget.progress())).flatten())
    }

    /// Takes the line away while something else is printed.
    pub(super) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(shown) if shown.bar.elapsed() >= DELAY => shown.bar.suspend(print),
            _ => print(),
        }
    }
}

impl Shown {
    fn start(progress: Progress) -> Option<Self> {
        let (bar, (stop, stopped)) = (ProgressBar::new_spinner(), mpsc::channel());
        let drawn = bar.clone();
        let ticker = thread::Builder::new().spawn(move || {
            let mut wait = DELAY;
            while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let (states, bytes) = (HumanCount(progress.states()), HumanBytes(progress.bytes()));
                drawn.set_message(format!("searching for {} s: {states} states, {bytes}", drawn.elapsed().as_secs()));
                drawn.tick();
                wait = PERIOD;
            }
        });
        Some(Self { bar, stop, ticker: ticker.ok()? })
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        if let Some(Shown { bar, stop, ticker }) = self.0.take() {
            drop(stop);
            ticker.join().ok();
            bar.finish_and_clear();
        }
    }
}
