//! Where the inputs that are derived from the rules come from.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::plan::Plan;
use crate::generate::{Hunt, HuntPart, Trial};
use crate::rules::Problem;
use crate::text::Diagnostic;

/// How many inputs the hunt may be ahead of the judge.
const MOST_WAITING: usize = 64;
/// How long one call waits, so that progress is shown and Ctrl-C is seen meanwhile.
const PATIENCE: Duration = Duration::from_millis(50);

pub(super) trait TrialFeed {
    fn next(&mut self) -> Result<Supply, Diagnostic>;
}

pub(super) enum Supply {
    Ready(Trial),
    NotYet,
    Exhausted,
}

/// A hunt that goes on while the program runs. It starts when its first input is asked for, at
/// the latest.
struct BackgroundHunt<'a> {
    problem: &'a Problem,
    seed: u64,
    part: HuntPart,
    state: HuntState<'a>,
}

enum HuntState<'a> {
    Unstarted,
    OnItsThread(HuntThread),
    /// No thread could be spawned, so each input is generated when it is asked for.
    OnThisThread(Box<Hunt<'a>>),
}

/// The thread ends when the hunt does, or at its next send once this is dropped.
struct HuntThread {
    trials: Receiver<Result<Trial, Diagnostic>>,
    /// `None` once it is joined.
    handle: Option<JoinHandle<()>>,
}

/// The inputs for one judging. They depend on the rules and the seed alone, so they can be sought
/// while the program is still being built.
pub(crate) struct Hunts<'a> {
    derived: BackgroundHunt<'a>,
    extremes: BackgroundHunt<'a>,
}

pub(super) struct Feeds<'a> {
    pub(super) derived: &'a mut dyn TrialFeed,
    pub(super) extremes: &'a mut dyn TrialFeed,
}

impl<'a> Hunts<'a> {
    pub(crate) fn begin(problem: &'a Problem, plan: &Plan) -> Self {
        let hunt = |part| BackgroundHunt::new(problem, plan.seed, part);
        let mut derived = hunt(HuntPart::AllButExtremes);
        if plan.duration != Some(Duration::ZERO) {
            // An error is met again when the first input is asked for.
            derived.state = derived.start().unwrap_or(HuntState::Unstarted);
        }
        Self {
            derived,
            extremes: hunt(HuntPart::Extremes),
        }
    }

    pub(super) fn feeds(&mut self) -> Feeds<'_> {
        Feeds {
            derived: &mut self.derived,
            extremes: &mut self.extremes,
        }
    }
}

impl<'a> BackgroundHunt<'a> {
    fn new(problem: &'a Problem, seed: u64, part: HuntPart) -> Self {
        Self {
            problem,
            seed,
            part,
            state: HuntState::Unstarted,
        }
    }

    fn start(&self) -> Result<HuntState<'a>, Diagnostic> {
        let Self { seed, part, .. } = *self;
        let problem = self.problem.clone();
        let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
        let hunt = move || match Hunt::of_part(&problem, seed, part) {
            Ok(mut hunt) => _ = hunt.try_for_each(|trial| sender.send(Ok(trial))),
            Err(error) => _ = sender.send(Err(error)),
        };
        Ok(match thread::Builder::new().spawn(hunt) {
            Ok(handle) => HuntState::OnItsThread(HuntThread {
                trials: receiver,
                handle: Some(handle),
            }),
            Err(_) => HuntState::OnThisThread(Box::new(Hunt::of_part(self.problem, seed, part)?)),
        })
    }
}

impl TrialFeed for BackgroundHunt<'_> {
    fn next(&mut self) -> Result<Supply, Diagnostic> {
        match &mut self.state {
            HuntState::Unstarted => {
                self.state = self.start()?;
                self.next()
            }
            HuntState::OnItsThread(thread) => thread.next(),
            HuntState::OnThisThread(hunt) => {
                Ok(hunt.next().map_or(Supply::Exhausted, Supply::Ready))
            }
        }
    }
}

impl TrialFeed for HuntThread {
    fn next(&mut self) -> Result<Supply, Diagnostic> {
        match self.trials.recv_timeout(PATIENCE) {
            Ok(trial) => trial.map(Supply::Ready),
            Err(RecvTimeoutError::Timeout) => Ok(Supply::NotYet),
            Err(RecvTimeoutError::Disconnected) => {
                // A panic closes the channel too, and must not pass for "everything was tried".
                if let Some(Err(panic)) = self.handle.take().map(JoinHandle::join) {
                    resume_unwind(panic);
                }
                Ok(Supply::Exhausted)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "a bug in the hunt")]
    fn a_hunt_that_panics_is_not_exhausted() {
        let (_, trials) = mpsc::channel();
        let handle = Some(thread::spawn(|| panic!("a bug in the hunt")));
        HuntThread { trials, handle }.next().ok();
    }
}
