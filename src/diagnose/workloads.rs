//! How much work a case is, for a plain solution and for each kind of slow one.
//!
//! The numbers are right only up to a factor. They are used to compare cases, and nothing else.

use std::collections::VecDeque;

use super::cause::Slowness;
use crate::input::Grid;
use crate::mistakes::{Profile, Solved, Traits};
use crate::rules::{Cell, Offset, Problem};

/// With more kinds of tile than these, a tile is an amount and no obstacle.
const MOST_KINDS: usize = 8;
/// A procedure that never chooses still counts one fork to begin, and one to end.
const FORKS_WITHOUT_A_CHOICE: u64 = 2;

/// A way to be slow, with the work that it does on a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Workload {
    BestRoutes,
    /// For a flood, whose routes are not counted when it is solved: those over one kind of tile.
    BestRoutesOver(i64),
    AllRoutes,
    DeadEnds,
    QueueLength,
    SearchForEach(i64),
}

impl Workload {
    /// The workloads that could explain a failure, the more specific first.
    pub(super) fn all(problem: &Problem, failure: &Solved, has_list_as_queue: bool) -> Vec<Self> {
        let grid = &failure.case.grid;
        let codes = problem.layout.grid.alphabet.codes().take(MOST_KINDS + 1);
        let mut tiles: Vec<i64> = codes.collect();
        if tiles.len() > MOST_KINDS {
            tiles.clear();
        }
        tiles.retain(|&tile| !grid.holding(&[tile]).is_empty());

        let mut workloads = Vec::new();
        match failure.profile.activity() {
            None => workloads.push(Self::BestRoutes),
            Some(activity) if activity.routes > 0.0 => {
                return vec![Self::AllRoutes, Self::DeadEnds];
            }
            // Choices and rounds multiply the work in ways of their own.
            Some(activity) if activity.forks > FORKS_WITHOUT_A_CHOICE || activity.rounds > 0 => {
                return Vec::new();
            }
            Some(activity) if activity.widest == 0 && activity.regions == 0 => return Vec::new(),
            Some(_) => workloads.extend(tiles.iter().copied().map(Self::BestRoutesOver)),
        }
        workloads.extend(has_list_as_queue.then_some(Self::QueueLength));
        workloads.extend(tiles.into_iter().map(Self::SearchForEach));
        workloads
    }

    pub(super) fn on(&self, solved: &Solved) -> f64 {
        let grid = &solved.case.grid;
        let routes = solved.profile.activity().map_or(0.0, |it| it.routes);
        match (self, &solved.profile) {
            (Self::BestRoutes, profile) => profile.route().map_or(0.0, |route| route.ways),
            (Self::BestRoutesOver(tile), _) => best_routes_over(grid, *tile),
            (Self::AllRoutes, _) => routes,
            (Self::DeadEnds, _) => {
                routes / solved.answer.trim().parse().unwrap_or(1.0_f64).max(1.0)
            }
            (Self::QueueLength, Profile::Route(route)) => route.widest as f64 * route.states as f64,
            (Self::QueueLength, Profile::Procedure { activity, .. }) => {
                activity.widest as f64 * grid.area() as f64
            }
            (Self::SearchForEach(tile), _) => {
                grid.holding(&[*tile]).len() as f64 * grid.area() as f64
            }
        }
    }

    /// The least work that can keep a program busy for a second. A copy or a scan is cheap.
    pub(super) fn least_that_is_slow(&self) -> f64 {
        match self {
            Self::BestRoutes | Self::BestRoutesOver(_) | Self::AllRoutes | Self::DeadEnds => 2e4,
            Self::SearchForEach(_) => 2e5,
            Self::QueueLength => 1e8,
        }
    }

    pub(super) fn slowness(&self, problem: &Problem) -> Slowness {
        match self {
            Self::BestRoutes => Slowness::EqualRoutes {
                is_weighted: Traits::of(problem).is_weighted,
            },
            Self::BestRoutesOver(_) => Slowness::EqualRoutes { is_weighted: false },
            Self::AllRoutes => Slowness::AllRoutes,
            Self::DeadEnds => Slowness::DeadEnds,
            Self::QueueLength => Slowness::ListAsQueue,
            Self::SearchForEach(tile) => {
                Slowness::SearchForEach(problem.layout.grid.alphabet.value(*tile))
            }
        }
    }
}

/// What a solution does that reads the grid and visits each state once.
pub(super) fn plain_work(solved: &Solved) -> f64 {
    let states = solved.profile.route().map_or(0, |route| route.states);
    (solved.case.grid.area() + states) as f64
}

/// The shortest routes from the first cell of each patch of a tile to all its cells, together.
fn best_routes_over(grid: &Grid, tile: i64) -> f64 {
    // For each cell that is reached, its distance and the routes to it.
    let mut known: Vec<Option<(usize, f64)>> = vec![None; grid.area()];
    let mut total = 0.0;
    for first in grid.holding(&[tile]) {
        if known[first].is_some() {
            continue;
        }
        known[first] = Some((0, 1.0));
        let mut queue = VecDeque::from([first]);
        while let Some(index) = queue.pop_front() {
            let (distance, routes) = known[index].unwrap_or_default();
            total += routes;
            for next in neighbours(grid, index).filter(|&next| grid.code(next) == tile) {
                match &mut known[next] {
                    Some((theirs, sum)) if *theirs == distance + 1 => *sum += routes,
                    Some(_) => {}
                    unseen @ None => {
                        *unseen = Some((distance + 1, routes));
                        queue.push_back(next);
                    }
                }
            }
        }
    }
    total
}

fn neighbours(grid: &Grid, index: usize) -> impl Iterator<Item = usize> {
    let Cell { row, col } = grid.cell(index);
    Offset::COMPASS.into_iter().filter_map(move |offset| {
        grid.index(Cell {
            row: row + offset.row,
            col: col + offset.col,
        })
    })
}
