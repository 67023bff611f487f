//! The engine that takes every model: tables where rules can be traced, and code where they cannot.
//!
//! It searches breadth first when all actions cost the same, and cheapest first otherwise.

mod backtrack;
mod breadth_first;
mod cheapest_first;
mod expander;
mod visited;

use super::buckets::Buckets;
use super::task::Task;
use crate::model::{Board, Packing, Tables};
use crate::outcome::{Meter, Outcome, Region, Stop};
use crate::rules::tree::Domain;
use backtrack::Log;
use breadth_first::Level;
pub(crate) use expander::Expander;
use visited::{ByMode, Dense, Hashed, Visited};

/// With more modes, most cells are reached in few of them.
const MOST_DENSE_MODE_BITS: u32 = 12;
/// A dense store this small is cleared in less time than hashing takes, however little of it is used.
const SMALL_DENSE_BITS: u128 = 1 << 23;
/// How many states go by between looks at the budget.
const STATES_PER_CHECK: usize = 1024;

/// What the engine keeps from one case to the next.
#[derive(Default)]
pub(super) struct General {
    tables: Tables,
    dense: Dense,
    levels: [Level; 2],
    buckets: Buckets,
}

/// One case's search, whatever the order.
struct Search<'a, 'b> {
    expander: Expander<'a, 'b>,
    /// The packed start states, with their costs.
    starts: Vec<(u64, i64)>,
    region: Option<Region>,
    log: Option<Log>,
    fixed_bytes: usize,
}

/// The goal's state and cost, if it was reached.
type Searched = Result<Option<(u64, i64)>, Stop>;

impl General {
    pub(super) fn search(&mut self, task: &mut Task, meter: &mut Meter) -> Result<Outcome, Stop> {
        let (problem, grid) = (task.graph.problem(), task.graph.grid());
        let (tight, dense_bits) = Packing::tight(&task.graph);
        let is_worth_it = tight.mode_bits <= MOST_DENSE_MODE_BITS || dense_bits <= SMALL_DENSE_BITS;
        let is_dense = is_worth_it && dense_bits / 8 <= meter.room().min(1 << 30) as u128 / 2;
        let packing = if is_dense { tight } else { Packing::WIDE };

        let region_bytes = if problem.goal.is_none() { grid.area() } else { 0 };
        let fixed_bytes = task.lay_board(meter)? + region_bytes;
        meter.hold(fixed_bytes + if is_dense { (dense_bits / 8) as usize } else { 0 })?;
        self.tables.prepare(&task.graph, task.board, packing);
        let mut search = Search {
            starts: task.starts.iter().map(|edge| (packing.pack(task.board, edge.to), edge.cost)).collect(),
            expander: Expander { graph: &mut task.graph, board: task.board, tables: &mut self.tables, packing },
            region: problem.goal.is_none().then(|| Region::empty(grid.area())),
            log: task.wishes.route.then(Log::default),
            fixed_bytes,
        };
        self.dense.reset(if is_dense { dense_bits as usize } else { 0 });
        let stays_in_mode = problem.variables.iter().all(|variable| matches!(variable.domain, Domain::SetOf(_)));
        let reached = if is_dense && stays_in_mode && dense_bits > SMALL_DENSE_BITS {
            let mut visited = ByMode { bits: &mut self.dense, packing, spots: Board::spots_for(grid) as u64 };
            search.run(&mut visited, &mut self.levels, &mut self.buckets, meter)?
        } else if is_dense {
            search.run(&mut self.dense, &mut self.levels, &mut self.buckets, meter)?
        } else {
            search.run(&mut Hashed::new(), &mut self.levels, &mut self.buckets, meter)?
        };
        match (reached, search.log.take()) {
            (None, _) => Ok(search.region.map_or(Outcome::NoRoute, Outcome::Explored)),
            (Some((_, cost)), None) => Ok(Outcome::Reached { cost: Some(cost), route: None }),
            (Some((_, cost)), Some(log)) => {
                Ok(Outcome::Reached { cost: Some(cost), route: Some(search.route(&log, meter)?) })
            }
        }
    }
}

impl Search<'_, '_> {
    fn run(
        &mut self,
        visited: &mut impl Visited,
        levels: &mut [Level; 2],
        buckets: &mut Buckets,
        meter: &mut Meter,
    ) -> Searched {
        let starts_level = self.starts.iter().all(|&(_, cost)| cost == self.starts[0].1);
        match self.expander.graph.problem().cost_of_every_action() {
            Some(step) if starts_level => self.breadth_first(step, visited, levels, meter),
            _ => self.cheapest_first(visited, buckets, meter),
        }
    }

    /// Notes that a state's cost is settled. States come in order of cost.
    #[inline]
    fn settle(&mut self, state: u64, cost: i64) {
        if let Some(region) = &mut self.region {
            region.visit(self.expander.board.cell(self.expander.packing.spot(state)), cost);
        }
        if let Some(log) = &mut self.log {
            log.add(state, cost);
        }
    }

    fn bytes(&self) -> usize {
        self.fixed_bytes
            + self.expander.graph.bytes()
            + self.expander.tables.bytes()
            + self.log.as_ref().map_or(0, Log::bytes)
    }
}
