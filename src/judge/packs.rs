//! Many cases in one process.
//!
//! A pack may hold more cases than the judge would give, so its failure only says where to look.
//! What is reported is always a legal file, run under the real limits.

use std::time::Duration;

use super::grader::{Grade, Grader};
use crate::input::Case;
use crate::text::Diagnostic;

/// A pack that takes longer than this is split, and nothing is held against the program.
const PACK_TIME: Duration = Duration::from_millis(1000);
/// Into how many parts a failing pack is split.
const PARTS: usize = 8;

/// A failure in a legal file made of some of these cases.
pub(super) fn find_failure(
    grader: &mut Grader,
    cases: &[Case],
) -> Result<Option<Grade>, Diagnostic> {
    let share = cases.len().div_ceil(grader.workers()).max(2);
    find_in_packs_of(grader, share.min(grader.pack_size), cases)
}

fn find_in_packs_of(
    grader: &mut Grader,
    size: usize,
    cases: &[Case],
) -> Result<Option<Grade>, Diagnostic> {
    let packs: Vec<&[Case]> = cases.chunks(size).collect();
    if size == 1 {
        return grader.find(&packs, grader.setting.limits, Grade::fails);
    }
    let limits = grader.hasty_limits(PACK_TIME);
    let mut rest = &packs[..];
    while let Some(failure) = grader.find(rest, limits, Grade::fails)? {
        if let Some(found) = isolate(grader, rest[failure.number], &failure)? {
            return Ok(Some(found));
        }
        rest = &rest[failure.number + 1..];
    }
    Ok(None)
}

/// Looks in a failing pack: at the case that went wrong, then at parts, and last at the whole.
fn isolate(
    grader: &mut Grader,
    pack: &[Case],
    failure: &Grade,
) -> Result<Option<Grade>, Diagnostic> {
    let broke_limit = failure.verdict.is_limit();
    let wrong_case = std::slice::from_ref(&pack[failure.wrong_case % pack.len()]);
    if !broke_limit && let Some(found) = find_in_packs_of(grader, 1, wrong_case)? {
        return Ok(Some(found));
    }

    let most_legal = *grader.case_counts.end();
    let is_legal = pack.len() <= most_legal;
    let part_size = pack
        .len()
        .div_ceil(PARTS)
        .max(if is_legal { 1 } else { most_legal });
    let time_before = grader.total_time;
    if let Some(found) = find_in_packs_of(grader, part_size, pack)? {
        return Ok(Some(found));
    }

    // The cases fail only together. That proves nothing if the pack is no legal file, or if it
    // broke a limit and its parts are slow too. Later packs are then made smaller.
    let starting_time = grader.start_up.unwrap_or_default() * PARTS as u32;
    let are_parts_slow = grader.total_time - time_before > PACK_TIME / 4 + 2 * starting_time;
    if !is_legal || broke_limit && are_parts_slow {
        grader.pack_size = grader.pack_size.min(part_size);
        return Ok(None);
    }
    grader.find(&[pack], grader.setting.limits, Grade::fails)
}
