//! One thread's share of a search for inputs.

use super::richness::richness;
use crate::generate::budgets::BUDGETS;
use crate::generate::chance::Random;
use crate::generate::draw::{Generator, Recipe, Shape};
use crate::generate::scale::Scale;
use crate::input::Case;
use crate::mistakes::{MutationOracle, Solved, Traits};

/// It has its own random numbers and its own count of work, so no other thread can affect it.
pub(crate) struct Worker<'a> {
    pub(crate) generator: Generator<'a>,
    pub(crate) oracle: Box<dyn MutationOracle + 'a>,
    pub(super) traits: Traits,
    pub(crate) random: Random,
}

impl Worker<'_> {
    /// The work so far, scaled by how long one move of these rules takes.
    pub(crate) fn work(&self) -> u64 {
        (self.oracle.work() + self.generator.work()) * self.traits.heaviness
    }

    pub(crate) fn draw(&mut self, scale: Scale) -> Option<Solved> {
        self.oracle.charge(BUDGETS.charge_per_case);
        let case = self.generator.draw(scale, &mut self.random).ok()?;
        self.oracle.solve(case)
    }

    /// A case that differs a little, mostly along the best route.
    pub(crate) fn mutate(&mut self, solved: &Solved, most_area: usize) -> Option<Solved> {
        let case = self.mutate_around(&solved.case, solved.profile.focus(), most_area)?;
        self.oracle.solve(case)
    }

    pub(super) fn mutate_around(
        &mut self,
        case: &Case,
        focus: &[u32],
        most_area: usize,
    ) -> Option<Case> {
        self.oracle
            .charge(BUDGETS.charge_per_case + case.grid.area() as u64);
        self.generator
            .mutate(case, focus, most_area, &mut self.random)
    }

    /// The case with a row or a column less, or both.
    pub(super) fn cut(&mut self, solved: &Solved) -> Option<Solved> {
        self.oracle.charge(BUDGETS.charge_per_case);
        let case = self.generator.cut(&solved.case, &mut self.random)?;
        self.oracle.solve(case)
    }

    pub(super) fn recipe(&mut self) -> Recipe {
        self.generator.recipe(&mut self.random)
    }

    pub(super) fn shape_near(&mut self, wish: [usize; 3]) -> Option<Shape> {
        self.generator.shape_near(wish, &mut self.random)
    }

    pub(super) fn build(&mut self, recipe: &Recipe, shape: Shape) -> Option<Case> {
        self.generator.build(recipe, shape, &mut self.random)
    }

    pub(super) fn repair(&mut self, case: Case) -> Option<Case> {
        self.generator.repair(case, &mut self.random)
    }

    pub(super) fn is_solved_within(&mut self, case: &Case, work: u64) -> bool {
        self.oracle.solve_within(case.clone(), work).is_some()
    }

    /// A rich case for each scale and number of changes, until the work is spent.
    pub(crate) fn draw_many(
        &mut self,
        kinds: impl Iterator<Item = (Scale, usize)>,
        work: u64,
    ) -> Vec<Solved> {
        let work_limit = self.work() + work;
        let mut drawn = Vec::new();
        for (scale, changes) in kinds {
            if self.work() >= work_limit {
                break;
            }
            drawn.extend(self.draw_rich(scale, changes));
        }
        drawn
    }

    /// A drawn case, after so many steps of hill climbing on its [`richness`].
    pub(super) fn draw_rich(&mut self, scale: Scale, changes: usize) -> Option<Solved> {
        let mut best = self.draw(scale)?;
        let most_area = best.case.grid.area();
        let work_limit = self.work() + BUDGETS.work_per_enrichment * changes as u64;
        for _ in 0..changes {
            if let Some(changed) = self.mutate(&best, most_area)
                && richness(&changed) >= richness(&best)
            {
                best = changed;
            }
            if self.work() > work_limit {
                break;
            }
        }
        Some(best)
    }
}
