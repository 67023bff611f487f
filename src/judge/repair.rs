//! Finds the line of a mistake, by finding a small edit with which the program passes.
//!
//! Hundreds of edits are built in haste and screened on a few files. One that gets through is built
//! properly and judged like any solution: on every file that the program failed or passed, and then
//! on fresh ones. Only if it passes them all does it count.

use std::time::Duration;

use super::event::{Activity, Event, Watcher};
use super::feed::Hunts;
use super::grader::{Grader, SPARE_TIME, judges_oracle};
use super::limits::Limits;
use super::plan::{Given, Group, Origin, Plan, Setting, cells};
use super::report::{Finding, Proof, ProvenLine, Report};
use super::runner::{Drafter, Rebuilder};
use super::session::{judge, usual_duration};
use crate::diagnose::{Cause, edits_to_try};
use crate::generate::Purpose;
use crate::input::Case;
use crate::submission::{SourceEdit, SourceFile};
use crate::text::Diagnostic;

/// How many failing files screen an edit, how many passing ones, and how large the latter may be.
const SCREENING_FILES: usize = 8;
const MOST_SCREENING_CELLS: usize = 400;
/// An edit is judged on fresh inputs for the usual duration divided by this.
const CHECKING_SHARE: u32 = 4;

/// How the search for an edit went.
pub(crate) struct Repair {
    pub(crate) edits_tried: usize,
    pub(crate) line: Option<ProvenLine>,
}

/// Starts no new edit once the time is spent. `None` if no edit is worth trying.
pub(crate) fn repair(
    setting: Setting,
    report: &Report,
    seed: u64,
    time: Duration,
    watcher: Watcher,
) -> Result<Option<Repair>, Diagnostic> {
    let (Some(source), Some(rebuilder), Some(finding)) = (
        &setting.submission.source,
        setting.rebuilder,
        &report.finding,
    ) else {
        return Ok(None);
    };
    let edits = edits_to_try(source, finding.cause.as_ref());
    if edits.is_empty() || !is_worth_editing(finding) {
        return Ok(None);
    }
    let mut search = EditSearch {
        grader: Grader::new(setting, judges_oracle(setting.problem)),
        source,
        rebuilder,
        report,
        failures: failures(report, finding),
        seed,
        watcher,
        began: setting.runner.now(),
        time,
    };
    search.run(finding, &edits)
}

/// If the program fails at random, a pass after an edit proves nothing. If it breaks a limit on a
/// large input for no known reason, each edit would cost the whole time limit.
fn is_worth_editing(finding: &Finding) -> bool {
    let is_slow = finding.verdict.is_limit() && finding.cells() > MOST_SCREENING_CELLS;
    finding.is_deterministic && (!is_slow || matches!(finding.cause, Some(Cause::Slow(_))))
}

/// The reported file, and then the others on which the program failed, the latest first.
fn failures(report: &Report, finding: &Finding) -> Vec<Vec<Case>> {
    let others = report.history.failures.iter().rev();
    let others = others.filter(|&file| *file != finding.cases);
    [&finding.cases]
        .into_iter()
        .chain(others)
        .cloned()
        .collect()
}

struct EditSearch<'a> {
    grader: Grader<'a>,
    source: &'a SourceFile,
    rebuilder: &'a dyn Rebuilder,
    report: &'a Report,
    /// Files on which the program, or an edited version of it, has failed. The reported one is
    /// first.
    failures: Vec<Vec<Case>>,
    seed: u64,
    watcher: Watcher<'a>,
    began: Duration,
    time: Duration,
}

impl<'a> EditSearch<'a> {
    fn run(
        &mut self,
        finding: &Finding,
        edits: &[SourceEdit],
    ) -> Result<Option<Repair>, Diagnostic> {
        let mut repair = Repair {
            edits_tried: 0,
            line: None,
        };
        self.show(Activity::Editing { tried: 0 });
        let limits = self.screening_limits(finding)?;
        let Some(drafter) = self.faithful_drafter(finding, limits)? else {
            return Ok(None);
        };
        for batch in edits.chunks(drafter.batch_size()) {
            let texts: Vec<String> = batch.iter().map(|it| it.applied_to(self.source)).collect();
            let files = self.screening_files();
            let passes = self.grader.screen(&*drafter, &texts, &files, limits)?;
            repair.edits_tried += batch.len();
            for (edit, _) in batch.iter().zip(passes).filter(|&(_, passes)| passes) {
                repair.line = self.prove(edit)?;
                if repair.line.is_some() || self.is_out_of_time() {
                    return Ok(Some(repair));
                }
            }
            if self.is_out_of_time() {
                break;
            }
            self.show(Activity::Editing {
                tried: repair.edits_tried,
            });
        }
        Ok(Some(repair))
    }

    fn screening_limits(&mut self, finding: &Finding) -> Result<Limits, Diagnostic> {
        let limits = self.grader.setting.limits;
        if finding.cells() > MOST_SCREENING_CELLS {
            return Ok(limits);
        }
        // A run shows how long the program takes to start.
        let passed = self.report.history.passed.first();
        let file = passed.map_or(&finding.cases, |file| &file.cases);
        self.grader.grade(file, limits)?;
        Ok(self.grader.hasty_limits(SPARE_TIME))
    }

    /// A drafter whose builds should fail as the program does. An unoptimised build can hide a bad
    /// memory access, so if the unedited text passes there, an optimising drafter is used.
    fn faithful_drafter(
        &mut self,
        finding: &Finding,
        limits: Limits,
    ) -> Result<Option<Box<dyn Drafter + 'a>>, Diagnostic> {
        let needs_speed = finding.verdict.is_limit() || finding.cells() > MOST_SCREENING_CELLS;
        let may_differ = self.source.language.is_native();
        let Some(drafter) = self.rebuilder.drafter(needs_speed)? else {
            return Ok(None);
        };
        let unedited = std::slice::from_ref(&self.source.text);
        let failure = &self.failures[..1];
        if may_differ
            && !needs_speed
            && self.grader.screen(&*drafter, unedited, failure, limits)?[0]
        {
            return self.rebuilder.drafter(true);
        }
        Ok(Some(drafter))
    }

    /// Failing and passing files by turns, since most edits mend nothing or break something.
    fn screening_files(&self) -> Vec<Vec<Case>> {
        let is_small = |file: &&Vec<Case>| cells(file) <= MOST_SCREENING_CELLS;
        let passed = self.report.history.passed.iter().map(|file| &file.cases);
        let mut passed = passed.filter(is_small);
        let mut failed = self.failures[1..].iter().filter(is_small);
        let mut files = vec![self.failures[0].clone()];
        for _ in 0..SCREENING_FILES {
            files.extend(
                [passed.next(), failed.next()]
                    .into_iter()
                    .flatten()
                    .cloned(),
            );
        }
        files
    }

    /// Judges the program with an edit. A file on which it fails is then used to screen later
    /// edits.
    fn prove(&mut self, edit: &SourceEdit) -> Result<Option<ProvenLine>, Diagnostic> {
        self.show(Activity::CheckingEdit);
        let Some(runner) = self.rebuilder.with_text(&edit.applied_to(self.source))? else {
            return Ok(None);
        };
        let setting = self.grader.for_build(&*runner).setting;
        let given = |cases: &Vec<Case>| Given {
            group: Group::Saved,
            origin: Origin::Drawn(Purpose::Random),
            cases: cases.clone(),
        };
        // The examples run in any case.
        let mut passed = self.report.history.passed.clone();
        passed.retain(|file| file.group != Group::Examples);
        let plan = Plan {
            seed: self.seed.wrapping_add(1),
            duration: Some(usual_duration(setting.submission, runner.screens()) / CHECKING_SHARE),
            investigates: false,
            investigates_slowness: true,
            first: self.failures.iter().map(given).collect(),
            next: Vec::new(),
            packed: passed,
        };
        let judged = judge(
            setting,
            &plan,
            Hunts::begin(setting.problem, &plan),
            &|_| {},
        )?;
        if let Some(finding) = judged.finding {
            self.failures.insert(1, finding.cases);
            return Ok(None);
        }
        let proof = Proof::Edit {
            edited_line: edit.edited_line(self.source),
            inputs: judged.cases_passed(),
        };
        Ok(Some(ProvenLine::new(
            self.source,
            edit.mark_in(self.source),
            proof,
        )))
    }

    fn elapsed(&self) -> Duration {
        self.grader.setting.runner.now() - self.began
    }

    fn is_out_of_time(&self) -> bool {
        self.elapsed() > self.time
    }

    fn show(&self, activity: Activity) {
        let done = self.elapsed().div_duration_f64(self.time).min(1.0);
        (self.watcher)(Event::Progress { activity, done });
    }
}
