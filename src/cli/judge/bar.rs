//! The judge's progress, on a terminal only.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::terminal;
use crate::cli::ticker::Ticker;
use crate::judge::Event;
use crate::native::locale;
use crate::report::words::words;

const STEPS: u64 = 1000;

/// A line on standard error, which is cleared when this is dropped.
pub(in crate::cli) struct Bar {
    line: ProgressBar,
    ticker: Option<Ticker>,
    share: Option<FolderShare>,
}

/// Where one solution stands among those of a folder.
struct FolderShare {
    done: usize,
    total: usize,
    name: String,
}

impl Bar {
    pub(in crate::cli) fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:24.cyan/dim} {elapsed:>3}  {wide_msg}");
        let line = ProgressBar::new(STEPS).with_style(
            style
                .unwrap_or_else(|_| ProgressStyle::default_bar())
                .progress_chars("━╸─"),
        );
        let drawn = line.clone();
        let ticker =
            (!line.is_hidden()).then(|| Ticker::start(Duration::ZERO, move || drawn.tick()));
        Self {
            line,
            ticker,
            share: None,
        }
    }

    /// From now on, the bar is that of a whole folder, of which so many solutions are done.
    pub(super) fn enter(&mut self, name: &str, done: usize, total: usize) {
        let name = name.to_owned();
        self.share = Some(FolderShare { done, total, name });
    }

    /// Clears the line while something else is written.
    pub(super) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.line.suspend(write)
    }

    pub(in crate::cli) fn show(&self, event: Event) {
        let words = words(locale::current());
        match event {
            Event::Failure(..) => {}
            Event::Built(_) if self.share.is_some() => {}
            Event::Built(build) => self
                .line
                .suspend(|| terminal::remark(&words.build_summary(&build))),
            Event::Warning(warning) => self.line.suspend(|| terminal::report(warning)),
            Event::Progress { activity, done } => {
                let activity = words.activity(activity);
                let (message, done) = match &self.share {
                    None => (activity.to_string(), done),
                    Some(share) => (
                        format!(
                            "{}/{} {}: {activity}",
                            share.done + 1,
                            share.total,
                            share.name
                        ),
                        (share.done as f64 + done) / share.total as f64,
                    ),
                };
                self.line.set_message(message);
                self.line.set_position((done * STEPS as f64) as u64);
            }
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.ticker = None;
        self.line.finish_and_clear();
    }
}
