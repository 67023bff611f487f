//! Finds small cases that tell mistaken solvers from the true one.

use rand::RngExt;

use super::Workshop;
use super::cover::cover;
use super::lane::{Lane, richness};
use super::workshop::LANES;
use crate::cases::draw::{Scale, one_of, percent};
use crate::cases::mistakes::{Specimen, Suspect};

/// A teller with more cells than this is cut down.
const SMALL_ENOUGH: usize = 20;
/// How many tellers are noted for a suspect before the rest of a pool is skipped.
const ENOUGH_TELLERS: usize = 25;

/// A case, and the suspects that it was picked for.
#[derive(Clone, Debug)]
pub(crate) struct Teller {
    pub(crate) specimen: Specimen,
    pub(crate) exposes: Vec<Suspect>,
}

/// For each specimen, the suspects that it exposes, looking at no more than `most` specimens that expose any one.
pub(crate) fn exposures(
    workshop: &mut Workshop,
    suspects: &[Suspect],
    pool: &[Specimen],
    most: usize,
) -> Vec<Vec<Suspect>> {
    let shares = workshop.in_lanes(LANES, |number, lane| {
        let mut share: Vec<(Suspect, usize)> =
            suspects.iter().skip(number).step_by(LANES).map(|&suspect| (suspect, 0)).collect();
        let exposed_by = |specimen| {
            let open = share.iter_mut().filter(|(_, count)| *count < most);
            let exposed = open.filter(|(suspect, _)| lane.examiner.tells(*suspect, specimen));
            exposed
                .map(|(suspect, count)| {
                    *count += 1;
                    *suspect
                })
                .collect::<Vec<_>>()
        };
        pool.iter().map(exposed_by).collect::<Vec<_>>()
    });
    (0..pool.len()).map(|position| shares.iter().flat_map(|share| &share[position]).copied().collect()).collect()
}

/// Picks tellers from cases that are already drawn, the small ones first.
pub(super) fn pick(workshop: &mut Workshop, hidden: &mut Vec<Suspect>, pool: &[Specimen]) -> Vec<Teller> {
    let mut exposed = exposures(workshop, hidden, pool, ENOUGH_TELLERS);
    let small = pool.partition_point(|specimen| specimen.case.grid.area() <= SMALL_ENOUGH);
    let mut picked = cover(&exposed[..small]);
    exposed
        .iter_mut()
        .for_each(|suspects| suspects.retain(|suspect| picked.iter().all(|(_, done)| !done.contains(suspect))));
    picked.extend(cover(&exposed));
    let tellers = picked.into_iter().map(|(position, exposes)| Teller { specimen: pool[position].clone(), exposes });
    settle(hidden, tellers.collect())
}

/// Climbs towards a teller for each suspect in turn, until the work is spent.
pub(crate) fn seek(workshop: &mut Workshop, hidden: &mut Vec<Suspect>, work: u64) -> Vec<Teller> {
    let found = workshop.in_lanes(LANES, |number, lane| {
        let (mut hidden, mut tellers) = (hidden.clone(), Vec::new());
        let mut turn = number * hidden.len() / LANES;
        while !hidden.is_empty() && lane.work() < work / LANES as u64 {
            // Each mistake gets the same share, however many of its variants are still hidden.
            let mistakes: Vec<&[Suspect]> = hidden.chunk_by(|first, second| first.mistake == second.mistake).collect();
            let suspect = *one_of(mistakes[turn % mistakes.len()], &mut lane.random);
            turn += 1;
            let Some(mut specimen) = climb(lane, suspect, (work / 40).min(CLIMB_WORK)) else { continue };
            while let Some(&first) = hidden.iter().find(|&&suspect| lane.examiner.tells(suspect, &specimen)) {
                specimen = cut_down(lane, first, specimen);
                let exposes = hidden
                    .extract_if(.., |suspect| *suspect == first || lane.examiner.tells(*suspect, &specimen))
                    .collect();
                tellers.push(Teller { specimen: specimen.clone(), exposes });
            }
        }
        tellers
    });
    let mut found = found.concat();
    found.sort_by_key(|teller| teller.specimen.case.grid.area());
    settle(hidden, found)
}

/// Strikes what the tellers expose from the hidden suspects, and drops those that add nothing.
fn settle(hidden: &mut Vec<Suspect>, mut tellers: Vec<Teller>) -> Vec<Teller> {
    tellers.retain_mut(|teller| {
        teller.exposes = hidden.extract_if(.., |suspect| teller.exposes.contains(suspect)).collect();
        !teller.exposes.is_empty()
    });
    tellers
}

/// The most work on one climb.
const CLIMB_WORK: u64 = 400_000;
const CLIMB_STEPS: usize = 250;

/// Gives a teller if it meets one, and otherwise the most promising case, which may expose another suspect.
fn climb(lane: &mut Lane, suspect: Suspect, work: u64) -> Option<Specimen> {
    let least = lane.drawer.least_area();
    let most_area = least + *one_of(&[8, 12, 16, 16, 20, 24, 24, 32, 48, 64, 100, 160], &mut lane.random);
    let (last_work, fresh) = (lane.work() + work, *one_of(&[4, 20, 60], &mut lane.random));
    // Some climbs take any case that is nearly as good, and so wander further.
    let slack = *one_of(&[0, 0, 3, 8], &mut lane.random);
    let mut best: Option<(usize, Specimen)> = None;
    for step in 0..CLIMB_STEPS {
        let next = match &best {
            Some((_, specimen)) if step >= fresh => lane.mutate(specimen, most_area),
            _ => {
                let area = lane.random.random_range(most_area * 2 / 3..=most_area);
                lane.draw(Scale::Cells(area))
            }
        };
        if let Some(next) = next {
            if lane.examiner.tells(suspect, &next) {
                return Some(next);
            }
            let promise = richness(&next) + lane.examiner.straying(suspect, &next);
            let slack = if percent(30, &mut lane.random) { slack } else { 0 };
            if best.as_ref().is_none_or(|(before, _)| promise + slack >= *before) {
                best = Some((promise, next));
            }
        }
        if lane.work() > last_work {
            break;
        }
    }
    best.map(|(_, specimen)| specimen)
}

/// A smaller teller for the same suspect, if this one is not small. Changes that keep it telling often free a cut.
fn cut_down(lane: &mut Lane, suspect: Suspect, mut best: Specimen) -> Specimen {
    let (small_enough, last_work) = (SMALL_ENOUGH.max(lane.drawer.least_area()), lane.work() + CLIMB_WORK);
    while best.case.grid.area() > small_enough && lane.work() < last_work {
        let next = if percent(50, &mut lane.random) { lane.mutate(&best, 0) } else { lane.cut(&best) };
        if let Some(next) =
            next.filter(|next| next.case.grid.area() <= best.case.grid.area() && lane.examiner.tells(suspect, next))
        {
            best = next;
        }
    }
    best
}
