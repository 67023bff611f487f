//! The hardest cases at the limits.
//!
//! Recipes compete on a grid of moderate size. The winners are drawn at full size and, where that is cheap, climbed.

use rand::RngExt;

use super::aim::Aim;
use super::lane::{Lane, Workshop};
use super::{Stage, Trial};
use crate::cases::draw::{Amount, Density, Recipe, Shape, Texture, one_of, percent};
use crate::cases::mistakes::Specimen;
use crate::cases::traits::Traits;
use crate::input::Case;
use crate::outcome::{Budget, Outcome};
use crate::search::Solver;

const LANES: usize = 4;
/// The cells of the grid on which recipes compete.
const CONTEST_AREA: usize = 500;
/// The work of all lanes on the contest, and the most for one case in it.
const CONTEST_WORK: u64 = 10_000_000;
const ENTRY_WORK: u64 = 1_500_000;
/// The work on each aim at full size, and the most for one case there.
const CLIMB_WORK: u64 = 4_000_000;
/// Where sets can make the states too many for anybody, a case may have at most this many.
const MOST_STATES_WITH_SETS: u64 = 500_000;

#[derive(Clone)]
struct Entry {
    recipe: Recipe,
    scores: Vec<f64>,
    work: u64,
    /// The same for two entries only if they are the same.
    number: (usize, usize),
}

pub(super) fn extremes(workshop: &mut Workshop) -> Vec<Trial> {
    let aims = Aim::all(Traits::of(workshop.drawer.problem()));
    let entries = workshop.in_lanes(LANES, |number, lane| contest(lane, number, &aims)).concat();
    let rankings: Vec<Vec<&Entry>> = (0..aims.len())
        .map(|aim| {
            let mut ranking: Vec<&Entry> = entries.iter().filter(|entry| entry.scores[aim] > 0.0).collect();
            ranking.sort_by(|first, second| second.scores[aim].total_cmp(&first.scores[aim]));
            ranking
        })
        .collect();
    let growth = (workshop.drawer.largest().area() / CONTEST_AREA).max(1) as u64;
    let is_heavy =
        |aim: usize| rankings[aim].first().is_none_or(|best| best.work.saturating_mul(growth) > CLIMB_WORK / 2);
    // Aims that cannot be climbed and have the same winner share its case.
    let leader = |aim: usize| {
        let winner = |aim: usize| rankings[aim].first().map(|entry| entry.number);
        (0..aim).find(|&earlier| is_heavy(aim) && is_heavy(earlier) && winner(earlier) == winner(aim)).unwrap_or(aim)
    };
    let cases = workshop.in_lanes(aims.len(), |aim, lane| match (leader(aim) == aim, is_heavy(aim)) {
        (false, _) => None,
        (true, true) => rankings[aim]
            .iter()
            .take(12)
            .map_while(|entry| (lane.work() < 3 * CLIMB_WORK).then(|| enlarge(lane, entry)))
            .flatten()
            .next(),
        (true, false) => climb(lane, aims[aim], &rankings[aim]),
    });
    let trial = |(aim, case): (usize, Option<Case>)| {
        let shared: Vec<&str> =
            (0..aims.len()).filter(|&other| leader(other) == aim).map(|other| aims[other].words()).collect();
        let label = aims[aim].words().split(' ').take(2).collect::<Vec<_>>().join("-");
        Some(Trial::new(Stage::Extreme, label, format!("the {} found at the limits", shared.join(" and the ")), case?))
    };
    cases.into_iter().enumerate().filter_map(trial).collect()
}

fn contest(lane: &mut Lane, number: usize, aims: &[Aim]) -> Vec<Entry> {
    let largest = lane.drawer.largest();
    let mut wish = largest.0;
    while Shape(wish).area() > CONTEST_AREA.max(2 * lane.drawer.least_area()) {
        wish = wish.map(|side| side - side.div_ceil(10).min(side - 1));
    }
    // Corridors fill a grid exactly if its sides are as odd or even as they will be at full size.
    let wish = [0, 1, 2].map(|side| wish[side] + (largest.0[side] - wish[side]) % 2);
    let shape = lane.drawer.shape_near(wish, &mut lane.random).unwrap_or(largest);
    let mut classics = classics(lane).into_iter().skip(number).step_by(LANES);
    let has_exit = !lane.drawer.palette().exits.is_empty();
    let mut entries = Vec::new();
    for round in 0..300 {
        let recipe = match classics.next() {
            Some(recipe) if lane.work() < CONTEST_WORK => recipe,
            Some(_) => break,
            None if lane.work() > CONTEST_WORK / LANES as u64 => break,
            None => {
                let amount = if percent(70, &mut lane.random) { Amount::Most } else { Amount::Any };
                Recipe { is_spread: true, fields: amount, counts: amount, ..lane.drawer.recipe(&mut lane.random) }
            }
        };
        lane.examiner.charge(shape.area() as u64);
        let Some(case) = lane.drawer.build(&recipe, shape, &mut lane.random) else { continue };
        let before = lane.work();
        let Some(specimen) = lane.examiner.examine_within(case, ENTRY_WORK) else { continue };
        let work = lane.work() - before;
        let scores = aims.iter().map(|aim| aim.score(&specimen, has_exit, &mut lane.examiner)).collect();
        entries.push(Entry { recipe, scores, work, number: (number, round) });
    }
    entries
}

/// The recipes that a problem setter would think of first.
fn classics(lane: &Lane) -> Vec<Recipe> {
    let palette = lane.drawer.palette();
    let mut specials = palette.plentiful();
    specials.retain(|code| !palette.is_plain(*code) && !palette.exits.contains(code));
    let winding =
        [1, 2].into_iter().flat_map(|width| [false, true].map(|is_upright| Texture::Serpentine { width, is_upright }));
    let others =
        [Texture::Spiral { width: 1 }, Texture::Maze { width: 1, broken: 0 }, Texture::Noise(10), Texture::Noise(30)];
    let mut recipes = Vec::new();
    for texture in [Texture::Open].into_iter().chain(winding).chain(others) {
        let loaded = Recipe {
            scattered: specials.clone(),
            density: Density::Each,
            counts: Amount::Most,
            fields: Amount::Most,
            ..Recipe::bare(texture)
        };
        if matches!(texture, Texture::Open | Texture::Noise(10)) {
            recipes.push(Recipe { is_sealed: true, ..loaded.clone() });
        }
        recipes.extend([Recipe::bare(texture), loaded]);
    }
    let full = palette.wall.map(|wall| Recipe {
        scattered: vec![wall],
        density: Density::Percent(100),
        fields: Amount::Most,
        ..Recipe::bare(Texture::Open)
    });
    recipes.into_iter().chain(full).collect()
}

/// The recipe at full size, unless chance has made that trivial or it is out of everybody's reach.
fn enlarge(lane: &mut Lane, entry: &Entry) -> Option<Case> {
    for _ in 0..3 {
        let case = lane.drawer.build(&entry.recipe, lane.drawer.largest(), &mut lane.random)?;
        let most_work = (entry.work / 2 / lane.examiner.traits.heaviness).min(20_000);
        if lane.examiner.examine_within(case.clone(), most_work).is_none() {
            return is_within_reach(lane, &case).then_some(case);
        }
    }
    None
}

pub(super) fn is_within_reach(lane: &mut Lane, case: &Case) -> bool {
    if !lane.examiner.traits.has_sets {
        return true;
    }
    let budget = Budget::default().with_states(MOST_STATES_WITH_SETS.min(1200 * case.grid.area() as u64));
    let Ok(solution) = Solver::new(lane.drawer.problem()).with_budget(budget).solve(case) else { return true };
    lane.examiner.charge(6 * solution.statistics.states);
    !matches!(solution.outcome, Outcome::GaveUp(_))
}

fn climb(lane: &mut Lane, aim: Aim, ranking: &[&Entry]) -> Option<Case> {
    let (largest, exit) = (lane.drawer.largest(), lane.drawer.palette().exits.first().copied());
    let budget = if aim == Aim::LongestRoute { 4 * CLIMB_WORK } else { CLIMB_WORK };
    let rate = |lane: &mut Lane, case: Case| {
        let specimen = lane.examiner.examine_within(case, CLIMB_WORK)?;
        Some((aim.score(&specimen, exit.is_some(), &mut lane.examiner), specimen))
    };
    let mut best: Option<(f64, Specimen)> = None;
    let mut starts = ranking.iter().take(4);
    let mut failures = 0;
    while lane.work() < budget && failures < 3000 {
        let case = match (starts.next(), &best) {
            (Some(entry), _) => lane.drawer.build(&entry.recipe, largest, &mut lane.random),
            (None, None) => break,
            (None, Some((_, specimen))) => {
                // A change late on the route keeps most of what has been won.
                let route = &specimen.tour.route;
                let kept = *one_of(&[0, 0, route.len() / 2, route.len() * 9 / 10], &mut lane.random);
                let kept = lane.random.random_range(kept / 2..=kept);
                lane.mutate_around(&specimen.case, &route[kept..], 0)
            }
        };
        failures += 1;
        let rated = case.filter(|case| case.grid.area() == largest.area()).and_then(|case| rate(lane, case));
        if let Some(next) = rated.filter(|(score, _)| best.as_ref().is_none_or(|(before, _)| score >= before)) {
            if best.as_ref().is_none_or(|(before, _)| next.0 > *before) {
                failures = 0;
            }
            best = Some(next);
        }
    }
    let (_, Specimen { mut case, tour, .. }) = best?;
    if let (Aim::LongestRoute | Aim::LargestAnswer, Outcome::NoRoute, Some(exit), Some(&end)) =
        (aim, tour.outcome, exit, tour.route.last())
    {
        case.grid.set(end as usize, exit);
        return lane.drawer.mend(case, &mut lane.random);
    }
    Some(case)
}
