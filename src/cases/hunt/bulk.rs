//! Many small cases, for a program that takes many in one run.

use super::Workshop;
use super::workshop::LANES;
use crate::cases::draw::{Scale, one_of};
use crate::input::Case;
use crate::rules::{Diagnostic, Problem};

/// The work for each case asked for. Where cases cost more, there are fewer.
const WORK_EACH: u64 = 8000;

/// Up to `count` small legal cases, in most of which something happens.
pub(crate) fn bulk(problem: &Problem, seed: u64, count: usize) -> Result<Vec<Case>, Diagnostic> {
    // The hunt has the seed itself.
    let shares = Workshop::new(problem, !seed)?.in_lanes(LANES, |number, lane| {
        let (share, mut cases) = ((count + number) / LANES, Vec::new());
        while cases.len() < share && lane.work() < 1_000_000 + WORK_EACH * share as u64 {
            let scale = *one_of(&[Scale::Tiny, Scale::Tiny, Scale::Small], &mut lane.random);
            let changes = *one_of(&[0, 2, 4, 10], &mut lane.random);
            cases.extend(lane.draw_rich(scale, changes).map(|specimen| specimen.case));
        }
        cases
    });
    Ok(shares.concat())
}
