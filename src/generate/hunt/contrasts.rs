//! Cases of the same size as a given one, and otherwise quite different.
//!
//! Whatever a program does on all of them comes of the size, and not of what the grid holds.

use super::contest::{classic_recipes, scaled_down};
use super::worker::Worker;
use super::worker_pool::{WORKERS, WorkerPool};
use crate::generate::budgets::BUDGETS;
use crate::generate::draw::Shape;
use crate::input::Case;
use crate::mistakes::Solved;

/// Open grids, corridors, noise and the like, on which very different amounts of work are done.
///
/// Those of a search are scaled down if they would take too long to measure.
pub(crate) fn contrasts(workers: &mut WorkerPool, case: &Case) -> Vec<Solved> {
    let mut shape = Shape::of(&workers.generator.problem().layout, case);
    if !workers.traits.is_procedure {
        shape = scaled_down(&mut workers.worker(), shape, BUDGETS.contrast_area);
    }
    let recipes = classic_recipes(workers.generator.palette(), workers.traits);
    let shares = workers.in_parallel(WORKERS, |number, worker| {
        let share = recipes.iter().skip(number).step_by(WORKERS);
        let solved = share.filter_map(|recipe| {
            let case = worker.build(recipe, shape)?;
            worker.measure(case)
        });
        solved.collect::<Vec<_>>()
    });
    shares.concat()
}

impl Worker<'_> {
    /// Solves a case that is too large to be solved many times.
    pub(crate) fn measure(&mut self, case: Case) -> Option<Solved> {
        self.oracle.solve_within(case, BUDGETS.contrast_case_work)
    }

    /// A random legal case with the rows and columns of this one.
    pub(crate) fn draw_shaped_like(&mut self, case: &Case) -> Option<Case> {
        let recipe = self.recipe();
        self.build(&recipe, Shape::of(&self.generator.problem().layout, case))
    }
}
