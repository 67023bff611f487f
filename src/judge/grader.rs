//! Runs the program on files of cases, and gives each run its verdict.

use std::mem;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::answer_key::{AnswerKey, Mismatch};
use super::history::History;
use super::limits::Limits;
use super::plan::Setting;
use super::report::Symptom;
use super::runner::{Crash, Drafter, Ending, Job, Run, Runner};
use super::verdict::Verdict;
use crate::diagnose::NumericAnswer;
use crate::generate::{Generator, cases_in_a_file};
use crate::input::{self, Case};
use crate::mistakes::{Oracle, oracle};
use crate::outcome::Budget;
use crate::rules::Problem;
use crate::shrink::commonest_tile;
use crate::submission::Calls;
use crate::text::Diagnostic;

/// A case that takes the oracle more states than this is left out.
const MOST_ORACLE_STATES: u64 = 100_000_000;

/// Many small cases share a process, where they can.
const MOST_PACKED: usize = 2048;
/// What a hasty limit usually gives a run on a small file, beyond the time to start.
pub(super) const SPARE_TIME: Duration = Duration::from_millis(300);
/// A hasty limit allows for starting so many times as slowly as the quickest run did.
const SLOW_START_FACTOR: u32 = 3;

/// On a longer input, starting takes little of the time, and a limit may be near.
const MOST_SCREENED_BYTES: usize = 128 << 10;

/// What the JVM, Node and Rust say when the stack is full.
const STACK_IS_FULL: [&str; 3] = [
    "StackOverflowError",
    "Maximum call stack size exceeded",
    "has overflowed its stack",
];

/// One run on one file, and its verdict.
#[derive(Clone)]
pub(super) struct Grade {
    /// The place of the file among those that were graded together.
    pub(super) number: usize,
    pub(super) verdict: Verdict,
    pub(super) cases: Vec<Case>,
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) run: Run,
    /// The first case that is answered wrongly or not at all, or else 0.
    pub(super) wrong_case: usize,
    mismatch: Option<Mismatch>,
}

impl Grade {
    pub(super) fn fails(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether the verdict is the same and, if the earlier run finished, the output too.
    pub(super) fn repeats(&self, earlier: &Self) -> bool {
        let has_finished = earlier.run.ending == Ending::Finished;
        self.verdict == earlier.verdict && (!has_finished || self.run.output == earlier.run.output)
    }

    /// Whether it crashed, and its runtime or the system says that the stack was full.
    pub(super) fn reports_full_stack(&self) -> bool {
        match self.run.ending {
            Ending::Crashed(Crash::StackOverflow) => true,
            Ending::Crashed(_) => STACK_IS_FULL
                .iter()
                .any(|words| self.run.errors.contains(words)),
            _ => false,
        }
    }

    /// How it fails, given that it does.
    pub(super) fn symptom(&self) -> Symptom {
        match (self.run.ending, &self.mismatch) {
            (Ending::Finished, Some(mismatch)) => Symptom::WrongOutput(mismatch.clone()),
            (ending, _) => Symptom::Ended(ending),
        }
    }
}

pub(super) struct Grader<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) oracle: Box<dyn Oracle + 'a>,
    /// An error if no input can be drawn for these rules. Given inputs can still be run.
    pub(super) generator: Result<Generator<'a>, Diagnostic>,
    /// How many cases a legal file holds.
    pub(super) case_counts: RangeInclusive<usize>,
    /// How many cases one process is given. It falls if the program turns out not to take so many.
    pub(super) pack_size: usize,
    pub(super) calls: Calls,
    /// Whether the runs at hand may be screened.
    pub(super) wants_screening: bool,
    /// Whether a screened run has ever differed from the same run in a process of its own.
    has_screening_misled: bool,
    pub(super) runs: usize,
    /// The time that all runs took.
    pub(super) total_time: Duration,
    /// The time of the quickest run, which is mostly that of starting.
    pub(super) start_up: Option<Duration>,
    /// How many files were left out because the oracle gave up on them.
    pub(super) unsolved: usize,
    pub(super) history: History,
}

/// A file that is about to be run.
struct KeyedFile {
    number: usize,
    cases: Vec<Case>,
    key: AnswerKey,
}

pub(super) fn judges_oracle(problem: &Problem) -> Box<dyn Oracle + '_> {
    oracle(problem, Budget::ample().with_states(MOST_ORACLE_STATES))
}

impl<'a> Grader<'a> {
    pub(super) fn new(setting: Setting<'a>, oracle: Box<dyn Oracle + 'a>) -> Self {
        let takes_many =
            !setting.problem.layout.is_single() || setting.submission.function.is_some();
        let case_counts = cases_in_a_file(setting.problem);
        let pack_size = match setting.trusted {
            // Only on a legal file can it be trusted.
            Some(_) => MOST_PACKED.min(*case_counts.end()),
            None if takes_many => MOST_PACKED,
            None => 1,
        };
        Self {
            setting,
            oracle,
            case_counts,
            generator: Generator::new(setting.problem),
            pack_size,
            calls: Calls::Fresh,
            wants_screening: false,
            has_screening_misled: false,
            runs: 0,
            total_time: Duration::ZERO,
            start_up: None,
            unsolved: 0,
            history: History::default(),
        }
    }

    /// A fresh grader for another build of the same program.
    pub(super) fn for_build<'b>(&self, runner: &'b dyn Runner) -> Grader<'b>
    where
        'a: 'b,
    {
        let setting = Setting {
            runner,
            rebuilder: None,
            ..self.setting
        };
        Grader::new(setting, judges_oracle(setting.problem))
    }

    /// The plainest tile, or where no input can be drawn, the commonest of this case.
    pub(super) fn floor(&self, case: &Case) -> i64 {
        match &self.generator {
            Ok(generator) => generator.floor(),
            Err(_) => commonest_tile(case),
        }
    }

    pub(super) fn workers(&self) -> usize {
        self.setting.runner.workers()
    }

    /// Whether small runs are cheap.
    pub(super) fn can_screen(&self) -> bool {
        !self.has_screening_misled && self.setting.runner.screens()
    }

    /// Does something with no run screened.
    pub(super) fn unscreened<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let wanted = mem::replace(&mut self.wants_screening, false);
        let result = work(self);
        self.wants_screening = wanted;
        result
    }

    /// The grade of the same file in a process of its own. If that differs, screening ends.
    pub(super) fn vouched(&mut self, grade: &Grade) -> Result<Grade, Diagnostic> {
        if !grade.run.is_screened {
            return Ok(grade.clone());
        }
        let limits = self.setting.limits;
        let Some(own) = self.unscreened(|grader| grader.grade(&grade.cases, limits))? else {
            return Ok(grade.clone());
        };
        self.check_screening(grade, &own);
        Ok(Grade {
            number: grade.number,
            ..own
        })
    }

    /// Whether a screened run matches one in a process of its own. If not, screening is turned off
    /// and the recorded failures are dropped.
    pub(super) fn check_screening(&mut self, screened: &Grade, own: &Grade) -> bool {
        let is_faithful = own.repeats(screened);
        if !is_faithful {
            self.has_screening_misled = true;
            self.history.forget_failures();
        }
        is_faithful
    }

    /// A short time limit for a run that should end at once. It cuts a hang short, but breaking it
    /// does not prove the program too slow.
    pub(super) fn hasty_limits(&self, spare: Duration) -> Limits {
        let limits = self.setting.limits;
        let start_up = self.start_up.unwrap_or(spare);
        limits.with_time(limits.time.min(spare + SLOW_START_FACTOR * start_up))
    }

    /// `None` if the oracle gave up.
    pub(super) fn key(&mut self, cases: &[Case]) -> Result<Option<AnswerKey>, Diagnostic> {
        Ok(self.keys(&[cases.to_vec()])?.pop().flatten())
    }

    fn keys(&mut self, files: &[Vec<Case>]) -> Result<Vec<Option<AnswerKey>>, Diagnostic> {
        let problem = self.setting.problem;
        if let Some(trusted) = self.setting.trusted {
            return trusted.keys(problem, files);
        }
        let key = |cases: &Vec<Case>| AnswerKey::new(problem, &mut *self.oracle, cases);
        files.iter().map(key).collect()
    }

    /// `None` if the oracle gave up.
    pub(super) fn grade(
        &mut self,
        cases: &[Case],
        limits: Limits,
    ) -> Result<Option<Grade>, Diagnostic> {
        Ok(self.grade_until(&[cases], limits, |_| false)?.pop())
    }

    /// The grade of the first file for which `test` holds.
    pub(super) fn find(
        &mut self,
        files: &[impl AsRef<[Case]>],
        limits: Limits,
        test: impl Fn(&Grade) -> bool + Sync,
    ) -> Result<Option<Grade>, Diagnostic> {
        Ok(self.grade_until(files, limits, &test)?.pop().filter(test))
    }

    /// Grades files in order, up to and including the first for which `is_last` holds. Files that
    /// the oracle gives up on are skipped, so use `Grade::number` to match grades to files.
    pub(super) fn grade_until(
        &mut self,
        files: &[impl AsRef<[Case]>],
        limits: Limits,
        is_last: impl Fn(&Grade) -> bool + Sync,
    ) -> Result<Vec<Grade>, Diagnostic> {
        self.grade_written_for(self.setting.problem, files, limits, is_last)
    }

    /// The same, with the files written for a problem that differs only in its layout.
    pub(super) fn grade_written_for(
        &mut self,
        problem: &Problem,
        files: &[impl AsRef<[Case]>],
        limits: Limits,
        is_last: impl Fn(&Grade) -> bool + Sync,
    ) -> Result<Vec<Grade>, Diagnostic> {
        let files = self.with_keys(files)?;
        let jobs = self.jobs(problem, &files, limits);

        let mut grades = Vec::new();
        let mut last_number = usize::MAX;
        let oracle = &mut *self.oracle;
        self.setting.runner.run(&jobs, &mut |job, run| {
            let grade = files[job].grade(oracle, &jobs[job], run);
            let is_last = is_last(&grade);
            if is_last {
                last_number = last_number.min(grade.number);
            }
            grades.push(grade);
            if is_last {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;

        for grade in &grades {
            self.account_for(grade);
        }
        // Whether a later file had already started is chance, so none of them may count.
        grades.retain(|grade| grade.number <= last_number);
        grades.sort_by_key(|grade| grade.number);
        // Runs on another layout say nothing about the real problem, so they are not recorded.
        if std::ptr::eq(problem, self.setting.problem) {
            grades.iter().for_each(|grade| self.remember(grade, limits));
        }
        Ok(grades)
    }

    /// For each text, whether a program that is built from it passes all these files.
    pub(super) fn screen(
        &mut self,
        drafter: &dyn Drafter,
        texts: &[String],
        files: &[Vec<Case>],
        limits: Limits,
    ) -> Result<Vec<bool>, Diagnostic> {
        let files = self.with_keys(files)?;
        let jobs = self.jobs(self.setting.problem, &files, limits);
        let oracle = Mutex::new(&mut *self.oracle);
        drafter.screen(texts, &jobs, &|job, run| {
            let mut oracle = oracle.lock().unwrap_or_else(PoisonError::into_inner);
            !files[job].grade(*oracle, &jobs[job], run).fails()
        })
    }

    fn jobs(&self, problem: &Problem, files: &[KeyedFile], limits: Limits) -> Vec<Job> {
        let screens = self.wants_screening && self.can_screen();
        let job = |file: &KeyedFile| {
            let input = self.write(problem, &file.cases);
            Job {
                may_be_screened: screens && input.len() <= MOST_SCREENED_BYTES,
                input,
                limits,
                calls: self.calls,
            }
        };
        files.iter().map(job).collect()
    }

    fn remember(&mut self, grade: &Grade, limits: Limits) {
        let is_legal = self.case_counts.contains(&grade.cases.len());
        let was_rushed = grade.verdict.is_limit() && limits.time < self.setting.limits.time;
        if grade.fails() && is_legal && !was_rushed {
            self.history.note_failure(&grade.cases);
        }
        let wrong = grade.fails().then_some(grade.run.output.as_str());
        if grade.run.ending == Ending::Finished
            && let Some(answer) = NumericAnswer::of(&grade.expected, wrong)
        {
            self.history.note_answer(answer);
        }
    }

    /// Runs the program on a text that is no input of this problem.
    pub(super) fn run_raw(
        &mut self,
        input: String,
        limits: Limits,
    ) -> Result<Option<Run>, Diagnostic> {
        let mut result = None;
        self.runs += 1;
        self.setting.runner.run(
            &[Job {
                input,
                limits,
                calls: self.calls,
                may_be_screened: false,
            }],
            &mut |_, run| {
                result = Some(run);
                ControlFlow::Continue(())
            },
        )?;
        Ok(result)
    }

    fn with_keys(&mut self, files: &[impl AsRef<[Case]>]) -> Result<Vec<KeyedFile>, Diagnostic> {
        // A file that must hold more cases repeats its own.
        let filled = |file: &[Case]| {
            let count = file.len().max(*self.case_counts.start());
            file.iter().cycle().take(count).cloned().collect()
        };
        let files: Vec<Vec<Case>> = files.iter().map(AsRef::as_ref).map(filled).collect();
        let keys = self.keys(&files)?;
        let mut keyed = Vec::new();
        for (number, (cases, key)) in files.into_iter().zip(keys).enumerate() {
            match key {
                Some(key) => keyed.push(KeyedFile { number, cases, key }),
                None => self.unsolved += 1,
            }
        }
        Ok(keyed)
    }

    fn write(&self, problem: &Problem, cases: &[Case]) -> String {
        match self.setting.submission.function {
            // A harness reads one call after another.
            Some(_) => cases
                .chunks(1)
                .map(|call| input::write(problem, call))
                .collect(),
            None => input::write(problem, cases),
        }
    }

    fn account_for(&mut self, grade: &Grade) {
        let time = grade.run.time;
        self.runs += 1;
        self.total_time += time;
        if !grade.verdict.is_limit() && !grade.run.is_screened {
            self.start_up = Some(self.start_up.map_or(time, |least| least.min(time)));
        }
    }
}

impl KeyedFile {
    fn grade(&self, oracle: &mut dyn Oracle, job: &Job, run: Run) -> Grade {
        let (wrong_case, mismatch) = self.key.check(oracle, &self.cases, &run.output).unzip();
        Grade {
            number: self.number,
            verdict: Verdict::of(run.ending, mismatch.is_none()),
            cases: self.cases.clone(),
            input: job.input.clone(),
            expected: self.key.text(),
            run,
            wrong_case: wrong_case.unwrap_or(0),
            mismatch,
        }
    }
}
