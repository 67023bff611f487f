//! One strand of a search for inputs. It has its own random numbers, so the number of threads changes nothing.

use crate::cases::draw::{Drawer, Random, Scale};
use crate::cases::mistakes::{Examiner, Specimen};
use crate::input::Case;
use crate::outcome::Outcome;

/// What drawing or changing a case counts as, besides its cells.
const DRAWING_WORK: u64 = 150;

pub(crate) struct Lane<'a> {
    pub(crate) drawer: Drawer<'a>,
    pub(crate) examiner: Examiner<'a>,
    pub(crate) random: Random,
}

impl Lane<'_> {
    /// The work so far, in plain steps.
    pub(crate) fn work(&self) -> u64 {
        (self.examiner.work() + self.drawer.work()) * self.examiner.traits.heaviness
    }

    pub(crate) fn draw(&mut self, scale: Scale) -> Option<Specimen> {
        self.examiner.charge(DRAWING_WORK);
        let case = self.drawer.draw(scale, &mut self.random).ok()?;
        self.examiner.examine(case)
    }

    pub(crate) fn mutate(&mut self, specimen: &Specimen, most_area: usize) -> Option<Specimen> {
        let case = self.mutate_around(&specimen.case, &specimen.tour.route, most_area)?;
        self.examiner.examine(case)
    }

    pub(super) fn cut(&mut self, specimen: &Specimen) -> Option<Specimen> {
        self.examiner.charge(DRAWING_WORK);
        let case = self.drawer.cut(&specimen.case, &mut self.random)?;
        self.examiner.examine(case)
    }

    pub(super) fn mutate_around(&mut self, case: &Case, focus: &[u32], most_area: usize) -> Option<Case> {
        self.examiner.charge(DRAWING_WORK + case.grid.area() as u64);
        self.drawer.mutate(case, focus, most_area, &mut self.random)
    }

    /// A rich case for each scale and number of changes, as far as the work goes.
    pub(crate) fn draw_many(&mut self, kinds: impl Iterator<Item = (Scale, usize)>, work: u64) -> Vec<Specimen> {
        let last_work = self.work() + work;
        kinds
            .map_while(|(scale, changes)| (self.work() < last_work).then(|| self.draw_rich(scale, changes)))
            .flatten()
            .collect()
    }

    /// A drawn case, changed a number of times towards one in which more happens.
    pub(crate) fn draw_rich(&mut self, scale: Scale, changes: usize) -> Option<Specimen> {
        let mut best = self.draw(scale)?;
        let (most_area, last_work) = (best.case.grid.area(), self.work() + 5000 * changes as u64);
        for _ in 0..changes {
            if let Some(changed) = self.mutate(&best, most_area).filter(|changed| richness(changed) >= richness(&best))
            {
                best = changed;
            }
            if self.work() > last_work {
                break;
            }
        }
        Some(best)
    }
}

/// How much happens on the best route. Mistakes show where much does.
pub(crate) fn richness(specimen: &Specimen) -> usize {
    let tour = &specimen.tour;
    let mut tiles: Vec<i64> = tour.route.iter().map(|&cell| specimen.case.grid.code(cell as usize)).collect();
    tiles.sort_unstable();
    tiles.dedup();
    let mut moves: Vec<u32> = tour.route.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
    moves.sort_unstable();
    moves.dedup();
    // An answer of 0 hides most mistakes, whether it is a cost or a count.
    let answer = specimen.text.split_whitespace().rev().find_map(|word| word.parse::<usize>().ok()).unwrap_or(0);
    let score = 2 * tour.steps()
        + 2 * tour.changes.min(12)
        + 3 * tiles.len().min(8)
        + 4 * moves.len().min(12)
        + 4 * answer.min(4);
    if tour.outcome == Outcome::NoRoute { score / 3 } else { score }
}
