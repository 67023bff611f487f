//! Shrinks a failure, within a budget of runs and of time.

use std::iter::successors;
use std::time::Duration;

use super::event::{Activity, Event, Watcher};
use super::grader::{Grade, Grader, SPARE_TIME};
use super::limits::Limits;
use super::plan::cells;
use super::runner::Ending;
use super::verdict::Verdict;
use crate::input::Case;
use crate::shrink::{Offer, Shrinker};
use crate::text::Diagnostic;

const MOST_RUNS: usize = 3000;
const MOST_TIME: Duration = Duration::from_secs(12);

/// A failure this small reads well enough, so a slow program is not kept at it for long.
const READABLE_CELLS: usize = 24;
/// Shrinking then stops after this many candidates in a row without a gain. Counting candidates
/// rather than seconds keeps the result the same for a seed.
const PATIENCE: usize = 48;
const PATIENCE_IN_PACKS: usize = 10 * PACKED_CANDIDATES;

/// Candidates are packed for a program that takes this long to start.
const SLOW_START: Duration = Duration::from_millis(20);
const PACKED_CANDIDATES: usize = 48;

/// On at most `FEW_CELLS` cells, a program still running after `TIME_FOR_FEW_CELLS`, plus its
/// start-up, is assumed to hang.
const FEW_CELLS: usize = 400;
const TIME_FOR_FEW_CELLS: Duration = Duration::from_millis(150);
/// A candidate for a wrong answer or a crash gets some spare time, and so many times the failure's.
const SLOWER_CANDIDATE_FACTOR: u32 = 3;
/// A candidate must break a limit by a margin, or it would not do so again when it is confirmed.
const TIME_MARGIN: f64 = 1.25;
const MEMORY_MARGIN_SHARE: u64 = 16;
/// This one is wide, since a JVM's frames shrink once their code is compiled.
const STACK_MARGIN: u64 = 2;

/// The wrong case of a file is tried after each of so many earlier ones.
const MOST_PAIRINGS: usize = 8;

/// The smallest failure of the same kind that was found. It has yet to be confirmed.
///
/// `overflows` says that the failure is a full stack.
pub(super) fn reduce(
    grader: &mut Grader,
    failure: &Grade,
    overflows: bool,
    watcher: Watcher,
) -> Result<Grade, Diagnostic> {
    if failure.run.ending == Ending::Stalled && cells(&failure.cases) <= READABLE_CELLS {
        // The input is already small, and each candidate that stalls would cost the same long wait.
        return Ok(failure.clone());
    }
    let limits = limits_for_candidates(grader, failure);
    let mut reduction = Reduction {
        watcher,
        file: failure.cases.clone(),
        best: failure.clone(),
        limits: if overflows {
            limits.with_stack(limits.stack.saturating_mul(STACK_MARGIN))
        } else {
            limits
        },
        began: grader.setting.runner.now(),
        last_run: grader.runs + MOST_RUNS,
        misses: 0,
        grader,
    };
    reduction.drop_cases()?;
    // Shrinking one case may free another, so several cases get a second round.
    for _ in 0..reduction.file.len().min(2) {
        for index in (0..reduction.file.len()).rev() {
            reduction.shrink_case(index)?;
        }
        reduction.drop_cases()?;
    }
    Ok(reduction.best)
}

fn limits_for_candidates(grader: &Grader, failure: &Grade) -> Limits {
    let real = grader.setting.limits;
    match failure.verdict {
        Verdict::TimeLimit if cells(&failure.cases) <= FEW_CELLS => {
            grader.hasty_limits(TIME_FOR_FEW_CELLS)
        }
        Verdict::TimeLimit => real.with_time(real.time.mul_f64(TIME_MARGIN)),
        Verdict::MemoryLimit => Limits {
            memory: real
                .memory
                .saturating_add(real.memory / MEMORY_MARGIN_SHARE),
            ..real
        },
        Verdict::OutputLimit => real,
        // A candidate that hangs is of no use, and is not waited for.
        _ => grader.hasty_limits(SPARE_TIME + SLOWER_CANDIDATE_FACTOR * failure.run.time),
    }
}

struct Reduction<'a, 'b> {
    grader: &'a mut Grader<'b>,
    watcher: Watcher<'a>,
    /// The cases of the smallest failure, before they are repeated to make a legal file.
    file: Vec<Case>,
    best: Grade,
    limits: Limits,
    began: Duration,
    /// The value of the grader's run count at which the budget is spent.
    last_run: usize,
    /// How many legal candidates have been taken since the last gain.
    misses: usize,
}

impl Reduction<'_, '_> {
    fn drop_cases(&mut self) -> Result<(), Diagnostic> {
        while self.file.len() > 1 && !self.is_spent() {
            let mut files = shorter_files(&self.file, self.best.wrong_case % self.file.len());
            let Some(number) = self.first_failing(&files)? else {
                break;
            };
            self.file = files.swap_remove(number);
        }
        Ok(())
    }

    fn shrink_case(&mut self, index: usize) -> Result<(), Diagnostic> {
        let problem = self.grader.setting.problem;
        let mut shrinker = Shrinker::new(
            problem,
            self.file[index].clone(),
            self.grader.floor(&self.file[index]),
        );
        self.misses = 0;
        loop {
            let is_packed = self.packs_candidates();
            let mut offers = self.legal_offers(&mut shrinker, is_packed)?;
            if offers.is_empty() {
                if self.should_stop(is_packed) || !shrinker.next_pass() {
                    break;
                }
                continue;
            }
            let files: Vec<Vec<Case>> = offers
                .iter()
                .map(|offer| self.file_with(index, &offer.case))
                .collect();
            let passed = if is_packed && files.len() > 1 {
                self.count_passing(&files.concat())?
            } else {
                0
            };
            if let Some(number) = self.first_failing(&files[passed..])? {
                shrinker.accept(offers.swap_remove(passed + number));
            }
        }
        self.file[index] = shrinker.into_case();
        Ok(())
    }

    /// Whether to run many candidates in one process first. Only a wrong answer shows which failed.
    fn packs_candidates(&self) -> bool {
        let starts_slowly =
            self.grader.setting.submission.is_slow() || self.grader.start_up > Some(SLOW_START);
        self.file.len() == 1
            && self.best.verdict == Verdict::WrongAnswer
            && self.grader.pack_size > 1
            && starts_slowly
    }

    /// The next legal candidates, as many as are run at once.
    fn legal_offers(
        &mut self,
        shrinker: &mut Shrinker,
        is_packed: bool,
    ) -> Result<Vec<Offer>, Diagnostic> {
        let width = if is_packed {
            PACKED_CANDIDATES.min(self.grader.pack_size)
        } else {
            self.grader.workers()
        };
        let mut offers = Vec::new();
        while offers.len() < width
            && !self.should_stop(is_packed)
            && let Some(offer) = shrinker.offer()
        {
            self.grader.setting.runner.check_interrupt()?;
            if self.grader.oracle.is_legal(&offer.case) {
                self.misses += 1;
                offers.push(offer);
            }
        }
        Ok(offers)
    }

    fn file_with(&self, index: usize, case: &Case) -> Vec<Case> {
        [
            &self.file[..index],
            std::slice::from_ref(case),
            &self.file[index + 1..],
        ]
        .concat()
    }

    /// How many cases at the start of a pack are answered rightly.
    fn count_passing(&mut self, pack: &[Case]) -> Result<usize, Diagnostic> {
        Ok(match self.grader.grade(pack, self.limits)? {
            Some(grade) if grade.fails() => grade.wrong_case.min(pack.len()),
            Some(_) => pack.len(),
            None => 0,
        })
    }

    /// The place of the first file that fails in the same way. It becomes the best failure.
    fn first_failing(&mut self, files: &[Vec<Case>]) -> Result<Option<usize>, Diagnostic> {
        let verdict = self.best.verdict;
        let width = self.grader.workers();
        for (round, files) in files.chunks(width).enumerate() {
            if self.is_spent() {
                break;
            }
            let activity = Activity::Shrinking {
                cells: cells(&self.best.cases),
            };
            (self.watcher)(Event::Progress {
                activity,
                done: self.elapsed().div_duration_f64(MOST_TIME),
            });
            if let Some(grade) = self
                .grader
                .find(files, self.limits, |grade| grade.verdict.is_like(verdict))?
            {
                let place = round * width + grade.number;
                self.best = grade;
                self.misses = 0;
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn elapsed(&self) -> Duration {
        self.grader.setting.runner.now() - self.began
    }

    fn is_spent(&self) -> bool {
        self.grader.runs >= self.last_run || self.elapsed() > MOST_TIME
    }

    fn should_stop(&self, is_packed: bool) -> bool {
        let patience = if is_packed {
            PATIENCE_IN_PACKS
        } else {
            PATIENCE
        };
        let is_slow = self.grader.setting.submission.is_slow() || self.best.verdict.is_limit();
        let is_stuck =
            is_slow && self.misses >= patience && cells(&self.best.cases) <= READABLE_CELLS;
        is_stuck || self.is_spent()
    }
}

/// The wrong case alone, then after one earlier case, then the file without a half, a quarter ...
fn shorter_files(file: &[Case], wrong: usize) -> Vec<Vec<Case>> {
    let mut files = vec![vec![file[wrong].clone()]];
    if file.len() > 2 {
        for earlier in file[..wrong].iter().rev().take(MOST_PAIRINGS) {
            files.push(vec![earlier.clone(), file[wrong].clone()]);
        }
    }
    for length in successors(Some(file.len() / 2), |&length| {
        (length > 1).then_some(length / 2)
    }) {
        for start in (0..file.len()).step_by(length).rev() {
            let end = file.len().min(start + length);
            files.push([&file[..start], &file[end..]].concat());
        }
    }
    files
}
