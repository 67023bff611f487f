//! The order in which inputs are tried.

use std::time::Duration;

use rand::RngExt;

use super::accidents::find_hazard;
use super::blunders::find_blunder;
use super::conclude::Investigator;
use super::event::{Activity, Event, Watcher};
use super::feed::{Feeds, Hunts, Supply, TrialFeed};
use super::grader::{Grade, Grader, judges_oracle};
use super::packs;
use super::plan::{Given, Group, Origin, Plan, Setting};
use super::reduce::reduce;
use super::report::{Finding, Remark, Report, Symptom};
use super::runner::{Crash, Ending};
use super::verdict::Verdict;
use crate::catalogue::{Authority, habits, site_of};
use crate::diagnose::Cause;
use crate::generate::{self, Purpose, Random, Scale, Stage, Trial};
use crate::input::Case;
use crate::mistakes::Oracle;
use crate::rules::tree::CallSite;
use crate::submission::{Calls, Language, Submission};
use crate::text::Diagnostic;
use crate::threads;

/// How long to look, unless the plan says: for a compiled program, for a slower language whose runs
/// are screened, and for one whose runs are not.
const USUAL_DURATION: Duration = Duration::from_secs(10);
const SCREENED_DURATION: Duration = Duration::from_secs(8);
const SLOW_DURATION: Duration = Duration::from_secs(30);
/// On a busy machine, derived inputs may take this many times the usual unscreened duration. A
/// duration that the user has chosen is not stretched.
const MOST_USUAL_DURATIONS: u32 = 6;
/// The extremes start at the latest when the duration divided by this has passed.
const EXTREMES_SHARE: u32 = 2;
/// Random inputs get at least the duration divided by this.
const RANDOM_SHARE: u32 = 4;

/// A search of this many states is quick even in a slow language.
const FEW_STATES: u64 = 20_000;

/// How many files share a round: for each worker, or in all where they can be packed.
const FILES_FOR_A_WORKER: usize = 4;
const SCREENED_FILES_FOR_A_WORKER: usize = 32;
const PACKED_FILES: usize = 64;

/// The judge's own stream of the seed, apart from those of the hunt.
const RANDOM_STREAM: u64 = 1 << 40;
/// Rounds of random cases start at this size, and double so many times.
const FIRST_ROUND_CASES: usize = 16;
const MOST_DOUBLINGS: usize = 8;
/// Without packing, rounds grow to `QUICK_ROUND_CASES` for a program that starts within this time,
/// and to `SLOW_ROUND_CASES` for any other.
const QUICK_START: Duration = Duration::from_millis(10);
const QUICK_ROUND_CASES: usize = 128;
const SLOW_ROUND_CASES: usize = 24;
/// Where runs are screened, they go from the first of these sizes to the second.
const SCREENED_ROUND_CASES: (usize, usize) = (512, 4096);
/// After the small cases of a round come others, of these sizes in turn, until they exceed
/// `ROUND_CELLS` cells in all.
const SCALES: [Scale; 4] = [Scale::Small, Scale::Medium, Scale::Tiny, Scale::Any];
const ROUND_CELLS: usize = 200_000;

/// How many calls of a function share a process, to see whether that breaks it.
const SHARED_CALLS: usize = 40;

/// Looks for a small legal input on which the program fails.
pub(crate) fn judge(
    setting: Setting,
    plan: &Plan,
    mut hunts: Hunts,
    watcher: Watcher,
) -> Result<Report, Diagnostic> {
    if let Some(trusted) = setting.trusted {
        trusted.check_examples(setting.problem)?;
    }
    let oracle = judges_oracle(setting.problem);
    Session::new(setting, oracle, plan, watcher).run(hunts.feeds())
}

pub(super) fn usual_duration(submission: &Submission, can_screen: bool) -> Duration {
    match (submission.is_slow(), can_screen) {
        (true, true) => SCREENED_DURATION,
        (true, false) => SLOW_DURATION,
        (false, _) => USUAL_DURATION,
    }
}

pub(super) struct Session<'a> {
    setting: Setting<'a>,
    plan: &'a Plan,
    watcher: Watcher<'a>,
    grader: Grader<'a>,
    investigator: Investigator<'a>,
    began: Duration,
    report: Report,
}

/// Why no more inputs are tried. Both pass up through `?`.
enum EarlyEnd {
    Found(Box<Finding>),
    Trouble(Diagnostic),
}

impl From<Diagnostic> for EarlyEnd {
    fn from(error: Diagnostic) -> Self {
        Self::Trouble(error)
    }
}

impl<'a> Session<'a> {
    pub(super) fn new(
        setting: Setting<'a>,
        oracle: Box<dyn Oracle + 'a>,
        plan: &'a Plan,
        watcher: Watcher<'a>,
    ) -> Self {
        Self {
            setting,
            plan,
            watcher,
            grader: Grader::new(setting, oracle),
            investigator: Investigator::new(plan, watcher),
            began: setting.runner.now(),
            report: Report::new(setting.limits),
        }
    }

    pub(super) fn run(mut self, feeds: Feeds) -> Result<Report, Diagnostic> {
        match self.try_everything(feeds) {
            Ok(()) => {
                let ran_out = self.report.remarks.contains(&Remark::DerivedInputsLeft);
                self.report.is_complete =
                    !self.duration().is_zero() && !ran_out && self.grader.unsolved == 0;
            }
            Err(EarlyEnd::Found(finding)) => {
                self.remark_on_needless_work(&finding);
                self.remark_on_stack(&finding);
                self.report.finding = Some(*finding);
            }
            Err(EarlyEnd::Trouble(error)) => return Err(error),
        }
        if self.grader.unsolved > 0 {
            self.report.remark(Remark::Unsolved {
                inputs: self.grader.unsolved,
            });
        }
        self.remark_on_banned_code();
        Ok(Report {
            runs: self.grader.runs,
            history: self.grader.history,
            ..self.report
        })
    }

    fn try_everything(&mut self, feeds: Feeds) -> Result<(), EarlyEnd> {
        self.try_each(&self.plan.first)?;
        self.try_examples()?;
        self.try_each(&self.plan.next)?;
        self.try_together(&self.plan.packed)?;
        if !self.duration().is_zero() {
            self.try_derived(feeds)?;
            self.try_random()?;
            self.try_shared_calls()?;
            self.report.hazard = find_hazard(&self.grader, self.plan, self.watcher)?;
        }
        Ok(())
    }

    /// The examples all run before a failure is reported, unless one breaks a limit. If every one
    /// fails, the cause is often in reading or printing.
    fn try_examples(&mut self) -> Result<(), EarlyEnd> {
        let examples = self.legal_examples()?;
        self.begin_trying(Group::Examples);
        let files: Vec<&[Case]> = examples.iter().map(|example| &example.cases[..]).collect();
        let grades = self
            .grader
            .grade_until(&files, self.setting.limits, |grade| {
                grade.verdict.is_limit()
            })?;

        let mut cause = None;
        if !grades.is_empty() && grades.iter().all(Grade::fails) {
            cause = find_blunder(&mut self.grader, &grades)?;
            if grades.len() == examples.len() && grades.len() > 1 {
                self.report
                    .remark(Remark::EveryExampleFails(grades[0].symptom()));
            }
        }
        for grade in &grades {
            self.settle(&examples[grade.number], grade, cause.clone())?;
        }
        let done = grades.last().map_or(0, |last| last.number + 1);
        self.try_each(&examples[done..])
    }

    /// Leaves out examples that are no legal input, as when one is smaller than the problem allows.
    fn legal_examples(&mut self) -> Result<Vec<Given>, Diagnostic> {
        let problem = self.setting.problem;
        let mut examples = Vec::new();
        for (number, example) in (1..).zip(&problem.about.examples) {
            let cases: Vec<Case> = problem
                .read("example", example.input.as_bytes())
                .collect::<Result<_, _>>()?;
            let fits_in_a_file = (1..=*self.grader.case_counts.end()).contains(&cases.len());
            if fits_in_a_file && cases.iter().all(|case| self.grader.oracle.is_legal(case)) {
                examples.push(Given {
                    group: Group::Examples,
                    origin: Origin::Example(number),
                    cases,
                });
            }
        }
        Ok(examples)
    }

    /// Runs the derived inputs as they come, in rounds that are each of one stage.
    ///
    /// The extremes follow the small random cases, since a small failure is easier to shrink. But
    /// they do not wait beyond half of the duration, and they run however long they take.
    fn try_derived(&mut self, feeds: Feeds) -> Result<(), EarlyEnd> {
        let unscreened = usual_duration(self.setting.submission, false);
        let deadline = self
            .plan
            .duration
            .unwrap_or(unscreened * MOST_USUAL_DURATIONS);
        let mut extremes = Some(feeds.extremes);
        let mut round: Vec<Given> = Vec::new();
        let mut has_seen_random = false;
        loop {
            let supply = feeds.derived.next()?;
            let is_random =
                matches!(&supply, Supply::Ready(trial) if trial.stage() == Stage::Random);
            let is_exhausted = matches!(supply, Supply::Exhausted);
            let is_late = self.elapsed() > self.duration() / EXTREMES_SHARE;
            if let Some(extremes) =
                extremes.take_if(|_| is_late || is_exhausted || has_seen_random && !is_random)
            {
                self.try_together(&std::mem::take(&mut round))?;
                self.try_extremes(extremes)?;
            }
            has_seen_random |= is_random;

            match supply {
                Supply::Exhausted => return self.try_together(&round),
                _ if extremes.is_none() && self.elapsed() > deadline => {
                    self.report.remark(Remark::DerivedInputsLeft);
                    return self.try_together(&round);
                }
                Supply::Ready(trial) => self.add_to_round(&mut round, trial.into())?,
                Supply::NotYet => {
                    self.wait_for_inputs()?;
                    // Unpacked, it does not matter which files share a round, so none need wait.
                    if self.grader.pack_size == 1 {
                        self.try_each(&std::mem::take(&mut round))?;
                    }
                }
            }
        }
    }

    fn wait_for_inputs(&self) -> Result<(), Diagnostic> {
        self.show(Activity::SeekingHardInputs);
        self.setting.runner.check_interrupt()
    }

    /// Runs the round first, if it is full or of another stage.
    fn add_to_round(&mut self, round: &mut Vec<Given>, file: Given) -> Result<(), EarlyEnd> {
        let workers = self.grader.workers();
        let width = if self.grader.pack_size > 1 {
            PACKED_FILES
        } else {
            FILES_FOR_A_WORKER * workers
        };
        if round.len() >= width || round.first().is_some_and(|first| first.group != file.group) {
            self.try_together(&std::mem::take(round))?;
        }
        // Only the program's own time counts here, so a busy machine does not weaken the search.
        let unscreened = usual_duration(self.setting.submission, false);
        if self.grader.total_time / workers as u32 > self.plan.duration.unwrap_or(unscreened) {
            self.report.remark(Remark::DerivedInputsLeft);
        } else {
            round.push(file);
        }
        Ok(())
    }

    /// Extremes test the limits, so each file has a process to itself. But if the site does not
    /// publish how many cases a file holds, a file of many may be unfairly slow, so those are
    /// packed.
    fn try_extremes(&mut self, feed: &mut dyn TrialFeed) -> Result<(), EarlyEnd> {
        let mut extremes: Vec<Given> = Vec::new();
        loop {
            match feed.next()? {
                Supply::Ready(trial) => extremes.push(trial.into()),
                Supply::NotYet => self.wait_for_inputs()?,
                Supply::Exhausted => break,
            }
        }
        let is_count_known = self.setting.problem.is_case_count_published();
        let (whole, packed): (Vec<_>, Vec<_>) = extremes
            .into_iter()
            .partition(|file| is_count_known || file.cases.len() == 1);
        self.try_each(&whole)?;
        self.try_together(&packed)
    }

    /// Derived inputs can miss a mistake that nobody foresaw, so these always get some time.
    fn try_random(&mut self) -> Result<(), EarlyEnd> {
        let time = self
            .duration()
            .saturating_sub(self.elapsed())
            .max(self.duration() / RANDOM_SHARE);
        let deadline = self.setting.runner.now() + time;
        let mut random = generate::random(self.plan.seed, RANDOM_STREAM);
        let problem = self.setting.problem;
        let mut small = generate::bulk(problem, random.random(), self.round_size(0))?;
        for round in 1.. {
            let (seed, count) = (random.random(), self.round_size(round));
            // The next small cases are drawn while the program runs.
            let (next, is_in_time) = threads::beside(
                || generate::bulk(problem, seed, count),
                || -> Result<bool, EarlyEnd> {
                    Ok(self.try_until(deadline, small)? && {
                        let of_any_size = self.draw_of_any_size(round - 1, &mut random)?;
                        self.try_until(deadline, of_any_size)?
                    })
                },
            );
            if !is_in_time? {
                break;
            }
            small = next?;
        }
        Ok(())
    }

    /// Tells whether there is time left after these random cases.
    fn try_until(&mut self, deadline: Duration, cases: Vec<Case>) -> Result<bool, EarlyEnd> {
        let as_file = |case| Trial::new(Purpose::Random, case).into();
        let files: Vec<Given> = cases.into_iter().map(as_file).collect();
        for files in files.chunks(self.cases_at_a_time()) {
            self.try_together(files)?;
            if self.setting.runner.now() > deadline {
                return Ok(false);
            }
        }
        Ok(self.setting.runner.now() <= deadline)
    }

    /// How many random cases run between looks at the clock. They are few for a program that is
    /// slow to start and takes one case at a time.
    fn cases_at_a_time(&self) -> usize {
        let is_quick = self.grader.start_up < Some(QUICK_START) || self.grader.can_screen();
        let unpacked = if is_quick {
            QUICK_ROUND_CASES
        } else {
            SLOW_ROUND_CASES
        };
        unpacked.max(self.grader.pack_size * self.grader.workers())
    }

    /// How many small random cases a round has. Later rounds have more.
    fn round_size(&self, round: usize) -> usize {
        // A larger case may need a process of its own, which takes as long as a hundred screened
        // runs.
        let (first, most) = match self.grader.can_screen() {
            true => SCREENED_ROUND_CASES,
            false => (FIRST_ROUND_CASES, 0),
        };
        (first << round.min(MOST_DOUBLINGS)).min(most.max(self.cases_at_a_time()))
    }

    fn draw_of_any_size(
        &mut self,
        round: usize,
        random: &mut Random,
    ) -> Result<Vec<Case>, Diagnostic> {
        let count = self.cases_at_a_time().min(self.round_size(round)) / 2;
        let mut cases = Vec::new();
        let mut cells = 0;
        for scale in SCALES.into_iter().cycle().take(count) {
            self.setting.runner.check_interrupt()?;
            let generator = self.grader.generator.as_mut();
            let case = generator
                .map_err(|error| error.clone())?
                .draw(scale, random)?;
            cells += case.grid.area();
            cases.push(case);
            if cells > ROUND_CELLS {
                break;
            }
        }
        Ok(cases)
    }

    /// LeetCode makes all its calls in one process, so state can leak between them. No single input
    /// shows that, so it is only a remark, with the calls shrunk to a few that still fail.
    fn try_shared_calls(&mut self) -> Result<(), Diagnostic> {
        let function = self.setting.submission.function.as_ref();
        let is_leetcode = function.is_some_and(|function| function.site == CallSite::LeetCode);
        // A trusted solution answers only one call at a time.
        if !is_leetcode || self.setting.trusted.is_some() {
            return Ok(());
        }
        let cases = generate::bulk(self.setting.problem, self.plan.seed, SHARED_CALLS)?;
        let Some(failure) = self.failure_with(Calls::Shared, &cases)? else {
            return Ok(());
        };
        let smallest = reduce(&mut self.grader, &failure, false, self.watcher)?;
        if self.failure_with(Calls::Fresh, &smallest.cases)?.is_none()
            && let Some(again) = self.failure_with(Calls::Shared, &smallest.cases)?
        {
            self.report.remark(Remark::FailsWithSharedCalls {
                symptom: again.symptom(),
                calls: again.input,
            });
        }
        Ok(())
    }

    /// A broken limit is ignored here: many calls can add up to it without any state leaking.
    fn failure_with(&mut self, calls: Calls, cases: &[Case]) -> Result<Option<Grade>, Diagnostic> {
        self.grader.calls = calls;
        self.grader.wants_screening = false;
        let fails = |grade: &Grade| grade.fails() && !grade.verdict.is_limit();
        self.grader.find(&[cases], self.setting.limits, fails)
    }

    /// Runs each file as it is, under the judge's limits.
    fn try_each(&mut self, mut given: &[Given]) -> Result<(), EarlyEnd> {
        while let Some(first) = given.first() {
            self.begin_trying(first.group);
            let for_a_worker = match self.grader.wants_screening && self.grader.can_screen() {
                true => SCREENED_FILES_FOR_A_WORKER,
                false => FILES_FOR_A_WORKER,
            };
            let round = given.iter().take(for_a_worker * self.grader.workers());
            let files: Vec<&[Case]> = round.map(|file| &file.cases[..]).collect();
            let mut done = files.len();
            for grade in self
                .grader
                .grade_until(&files, self.setting.limits, Grade::fails)?
            {
                self.settle(&given[grade.number], &grade, None)?;
                // The failure did not repeat, and the files after it are still to run.
                if grade.fails() {
                    done = grade.number + 1;
                }
            }
            given = &given[done..];
        }
        Ok(())
    }

    /// Runs the cases of files that are of one group, many to a process if they can be.
    fn try_together(&mut self, given: &[Given]) -> Result<(), EarlyEnd> {
        let Some(first) = given.first().filter(|_| self.grader.pack_size > 1) else {
            return self.try_each(given);
        };
        self.begin_trying(first.group);
        let cases: Vec<Case> = given.iter().flat_map(|file| file.cases.clone()).collect();
        let unsolved_before = self.grader.unsolved;
        let Some(failure) = packs::find_failure(&mut self.grader, &cases)? else {
            // A pack is not run if the oracle gives up on one of its cases, so not all have passed.
            if self.grader.unsolved > unsolved_before {
                return Ok(());
            }
            self.report.count_passed(first.group, cases.len());
            for file in given {
                self.grader.history.note_pass(file);
            }
            return Ok(());
        };
        let source = given
            .iter()
            .find(|file| file.cases.contains(&failure.cases[failure.wrong_case]));
        self.settle(source.unwrap_or(first), &failure, None)
    }

    /// Only drawn inputs are screened, and of those not the ones that test the limits.
    fn begin_trying(&mut self, group: Group) {
        self.show(Activity::Trying(group));
        self.grader.wants_screening =
            matches!(group, Group::Drawn(stage) if stage != Stage::Extreme);
    }

    /// Counts a pass, or halts with a failure once it is confirmed. One that is not confirmed has
    /// passed its second run.
    fn settle(
        &mut self,
        given: &Given,
        grade: &Grade,
        known_cause: Option<Cause>,
    ) -> Result<(), EarlyEnd> {
        // A screened run that was slow may be the slowest, which only a process of its own can
        // tell.
        let vouched;
        let grade =
            if grade.run.is_screened && (grade.fails() || grade.run.time > self.report.slowest) {
                vouched = self.grader.vouched(grade)?;
                &vouched
            } else {
                grade
            };
        if grade.fails() {
            match self
                .investigator
                .conclude(&mut self.grader, grade, &given.origin, known_cause)?
            {
                Some(finding) => return Err(EarlyEnd::Found(Box::new(finding))),
                None => self.report.remark(Remark::CloseToLimit),
            }
        } else {
            self.investigator.remember_pass(&self.grader, grade);
            self.grader.history.note_pass(given);
            self.report.slowest = self.report.slowest.max(grade.run.time);
            self.report.most_memory = self.report.most_memory.max(grade.run.memory);
        }
        self.report.count_passed(given.group, given.cases.len());
        Ok(())
    }

    /// With no cause found, the user can still be told that the input is not a hard one.
    fn remark_on_needless_work(&mut self, finding: &Finding) {
        if let [case] = &finding.cases[..]
            && matches!(finding.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && finding.cause.is_none()
            && let Some(states) = self.grader.oracle.plain_states(case, FEW_STATES)
        {
            self.report.remark(Remark::NeedlessWork { states });
        }
    }

    fn remark_on_stack(&mut self, finding: &Finding) {
        // Python stops a recursion at a limit of its own.
        let is_too_deep = finding.cause == Some(Cause::DeepRecursion)
            && self.setting.submission.language != Some(Language::Python);
        // No larger stack can be tried, which would tell a full stack from a bad address.
        let may_be_too_deep = self.setting.limits.set_by.stack == Authority::Machine
            && matches!(
                finding.symptom,
                Symptom::Ended(Ending::Crashed(Crash::SegmentationFault))
            );
        if is_too_deep || may_be_too_deep {
            self.report.remark(Remark::StackLimit);
        }
    }

    fn remark_on_banned_code(&mut self) {
        let Some(source) = &self.setting.submission.source else {
            return;
        };
        let Some(site) = site_of(self.setting.problem) else {
            return;
        };
        for banned in habits(Some(site))
            .banned
            .iter()
            .filter(|banned| banned.language == source.language)
        {
            let lines = banned
                .phrases
                .iter()
                .flat_map(|phrase| source.lines_with(phrase));
            if let Some(line) = lines.map(|line| line.number).min() {
                self.report.remark(Remark::Banned {
                    site,
                    name: banned.name,
                    line,
                });
            }
        }
    }

    /// How long to look. For a slow language, the default grows if screening proves unreliable.
    fn duration(&self) -> Duration {
        let usual = || usual_duration(self.setting.submission, self.grader.can_screen());
        self.plan.duration.unwrap_or_else(usual)
    }

    fn elapsed(&self) -> Duration {
        self.setting.runner.now() - self.began
    }

    fn show(&self, activity: Activity) {
        let done = self
            .elapsed()
            .div_duration_f64(self.duration().max(Duration::from_secs(1)));
        // The bar is never full while inputs are still tried.
        (self.watcher)(Event::Progress {
            activity,
            done: done.min(0.99),
        });
    }
}
