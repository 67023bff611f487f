//! Runs that test one explanation of a failure each.

use std::time::Duration;

use super::grader::{Grade, Grader};
use super::plan::cells;
use super::verdict::Verdict;
use crate::diagnose::{
    InputOutputSlip, Misreading, Pace, SizeExperiment, Slowness, Suspects, Threshold,
    TimingExperiment, misreadings,
};
use crate::generate::bulk;
use crate::input::{self, Case};
use crate::rules::Problem;
use crate::submission::resynchronising;
use crate::text::Diagnostic;

/// The time that a run on a small case may take beyond starting. It is generous, since a run that
/// is cut short counts as evidence.
pub(super) const EXPERIMENT_TIME: Duration = Duration::from_millis(500);

/// To test a misreading, further cases are drawn in so many rounds of so many.
const MISREADING_ROUNDS: u64 = 4;
const MISREADING_CASES: usize = 32;
/// It must mend so many failures. On a symmetric problem, fewer could be mended by chance.
const LEAST_MENDED: usize = 8;

/// On at most `FEW_CELLS` cells, a run counts as slow after `SLOW_ON_FEW_CELLS` beyond starting.
const FEW_CELLS: usize = 10_000;
const SLOW_ON_FEW_CELLS: Duration = Duration::from_secs(1);
/// A run is quick if, start-up aside, it takes at most the time limit divided by this.
const QUICK_SHARE: u32 = 3;
/// No further run is started for a timing after this.
const MOST_TIMING_TIME: Duration = Duration::from_secs(20);

/// A layout in which the program gets this failure right, and every other one that is tried.
pub(super) fn find_misreading(
    grader: &mut Grader,
    failure: &Grade,
    seed: u64,
) -> Result<Option<Misreading>, Diagnostic> {
    for (misreading, expected) in misreadings(grader.setting.problem) {
        if is_mended_by(grader, &expected, &failure.cases[..1], seed)? {
            return Ok(Some(misreading));
        }
    }
    Ok(None)
}

fn is_mended_by(
    grader: &mut Grader,
    expected: &Problem,
    reported: &[Case],
    seed: u64,
) -> Result<bool, Diagnostic> {
    let problem = grader.setting.problem;
    let limits = grader.hasty_limits(EXPERIMENT_TIME);
    let differs = |file: &&[Case]| input::write(expected, file) != input::write(problem, file);

    if !differs(&reported)
        || failures(&grader.grade_written_for(expected, &[reported], limits, Grade::fails)?) > 0
    {
        return Ok(false);
    }
    let mut mended = 0;
    for round in 0..MISREADING_ROUNDS {
        let drawn = bulk(problem, seed.wrapping_add(round), MISREADING_CASES)?;
        let files: Vec<&[Case]> = drawn.chunks(1).filter(differs).collect();
        if failures(&grader.grade_written_for(expected, &files, limits, Grade::fails)?) > 0 {
            return Ok(false);
        }
        mended += failures(&grader.grade_until(&files, limits, |_| false)?);
        if mended >= LEAST_MENDED {
            return Ok(true);
        }
    }
    Ok(false)
}

fn failures(grades: &[Grade]) -> usize {
    grades.iter().filter(|grade| grade.fails()).count()
}

/// The line that unsynchronises C++'s streams from C's, if undoing it mends every known failure.
pub(super) fn find_mixed_streams(
    grader: &Grader,
    failure: &Grade,
) -> Result<Option<InputOutputSlip>, Diagnostic> {
    let setting = grader.setting;
    let (Some(source), Some(rebuilder)) = (&setting.submission.source, setting.rebuilder) else {
        return Ok(None);
    };
    let Some(edit) = resynchronising(source) else {
        return Ok(None);
    };
    let Some(edited) = rebuilder.with_text(&edit.applied_to(source))? else {
        return Ok(None);
    };
    let mut files: Vec<&Vec<Case>> = grader.history.failures.iter().collect();
    if !files.contains(&&failure.cases) {
        files.push(&failure.cases);
    }
    let unmended = grader
        .for_build(&*edited)
        .find(&files, setting.limits, Grade::fails)?;
    let slip = InputOutputSlip::MixesStreams(edit.mark_in(source).line);
    Ok(unmended.is_none().then_some(slip))
}

/// A size at which the program fails whatever else the input holds, and below which it does not.
pub(super) fn find_threshold(
    grader: &mut Grader,
    failure: &Grade,
    suspects: &mut Suspects,
) -> Result<Option<Threshold>, Diagnostic> {
    let limits = grader.setting.limits;
    let is_legal = &mut |case: &Case| grader.oracle.is_legal(case);
    for experiment in SizeExperiment::all_for(&failure.cases[0], &mut suspects.worker(), is_legal) {
        let files: Vec<&[Case]> = experiment.at_value.chunks(1).collect();
        let grades = grader.grade_until(&files, limits, |grade| grade.verdict.is_limit())?;
        let alike = grades
            .iter()
            .filter(|it| it.fails() && !it.verdict.is_limit());
        if !experiment.is_promising(alike.count()) {
            continue;
        }
        let twins: Vec<&[Case]> = experiment.one_less.chunks(1).collect();
        if grader.find(&twins, limits, Grade::fails)?.is_none() {
            return Ok(Some(experiment.into_threshold()));
        }
    }
    Ok(None)
}

/// What the time of a program grows with, given a case on which it is too slow.
pub(super) fn find_slowness(
    grader: &mut Grader,
    failure: &Grade,
    seed: u64,
) -> Result<Option<Slowness>, Diagnostic> {
    let setting = grader.setting;
    let source = setting.submission.source.as_ref();
    let earlier: Vec<&Case> = grader
        .history
        .failures
        .iter()
        .map(|file| &file[0])
        .collect();
    let Some(experiment) = TimingExperiment::design(
        setting.problem,
        seed,
        &failure.cases[0],
        &earlier,
        source.is_some_and(|source| source.uses_list_as_queue()),
    ) else {
        return Ok(None);
    };

    let limits = if cells(&failure.cases) <= FEW_CELLS {
        grader.hasty_limits(SLOW_ON_FEW_CELLS)
    } else {
        setting.limits
    };
    let start_up = grader.start_up.unwrap_or_default();
    let quick_time = start_up + limits.time.saturating_sub(start_up) / QUICK_SHARE;
    let deadline = setting.runner.now() + MOST_TIMING_TIME;
    let cases = experiment.cases();
    let files: Vec<&[Case]> = cases.chunks(1).collect();
    let mut paces = vec![Pace::Middling; cases.len()];
    for grade in grader.grade_until(&files, limits, |_| setting.runner.now() > deadline)? {
        paces[grade.number] = match grade.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => Pace::Slow,
            Verdict::Accepted if grade.run.time <= quick_time => Pace::Quick,
            _ => Pace::Middling,
        };
    }
    Ok(experiment.conclude(&paces))
}
