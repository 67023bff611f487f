//! The locals that differ from lane to lane, and the cells that lie a fixed move from each lane's.

use super::compiler::Compiler;
use crate::procedure::lanes::{LaneClosure, fall_back};
use crate::procedure::runtime::{Closure, Unstopped};
use crate::procedure::values::{Data, col_of, row_of};
use crate::rules::tree::{BoardOperation, Expression, Operation, Reading, Type};

/// A move this short keeps a cell far below the farthest coordinate, so lanes need not check that.
const LONGEST_MOVE: i64 = 1 << 20;

/// The locals, by their numbers, that are not the same in all lanes.
#[derive(Clone, Default)]
pub(super) struct LaneScope {
    /// Each is a fixed move from a lane's own cell.
    pub(super) places: Vec<usize>,
    /// Those places whose lanes count only where the move stays on the grid.
    pub(super) on_grid: Vec<usize>,
    /// Each holds a value of its own in every lane.
    pub(super) held: Vec<usize>,
    /// Where each lane is a region and not a cell: the local that holds it.
    pub(super) region: Option<usize>,
}

impl LaneScope {
    /// Whether an expression has the same value in all lanes.
    pub(super) fn is_uniform(&self, expression: &Expression) -> bool {
        let differs = |local| {
            self.places.contains(&local) || self.held.contains(&local) || self.region == Some(local)
        };
        !expression.reads(|reading| matches!(reading, Reading::Local(local) if differs(local)))
    }

    pub(super) fn is_on_grid(&self, cell: &Expression) -> bool {
        matches!(cell.reading(), Some(Reading::Local(local)) if self.on_grid.contains(&local))
    }

    pub(super) fn with_place(&self, local: usize) -> Self {
        let mut scope = self.clone();
        scope.places.push(local);
        scope
    }

    pub(super) fn with_place_on_grid(&self, local: usize) -> Self {
        let mut scope = self.with_place(local);
        scope.on_grid.push(local);
        scope
    }

    pub(super) fn with_held(&self, local: usize) -> Self {
        let mut scope = self.clone();
        scope.held.push(local);
        scope
    }
}

impl Compiler<'_> {
    /// The move from each lane's own cell to this one, if that is the same in all lanes.
    pub(super) fn place(
        &mut self,
        scope: &LaneScope,
        cell: &Expression,
    ) -> Option<LaneClosure<i64>> {
        if let Some(Reading::Local(local)) = cell.reading() {
            let slot = self.local(local);
            return scope
                .places
                .contains(&local)
                .then_some(Box::new(move |_, batch| Ok(batch.step(slot))));
        }
        let sign = match cell.operation()? {
            Operation::Add => 1,
            Operation::Subtract => -1,
            _ => return None,
        };
        let [start, step] = cell.children() else {
            return None;
        };
        if cell.value_type != Type::Cell || !scope.is_uniform(step) {
            return None;
        }
        let start = self.place(scope, start)?;
        let step = self.word(step);
        Some(Box::new(move |runtime, batch| {
            short(start(runtime, batch)? + sign * step(runtime)?)
        }))
    }

    /// For `near(p, moves)`: the moves from each lane's own cell to those cells.
    pub(super) fn places_near(
        &mut self,
        scope: &LaneScope,
        list: &Expression,
    ) -> Option<LaneClosure<Vec<i64>>> {
        let [cell, moves] = list.operands_of(Operation::OnBoards(BoardOperation::Near))? else {
            return None;
        };
        let cell = self.place(scope, cell)?;
        let moves: Closure<Data> = scope.is_uniform(moves).then(|| self.data(moves))?;
        // Between layers, moves are long by design, and they are never added to a cell.
        let has_layers = self.problem.has_layers_apart();
        Some(Box::new(move |runtime, batch| {
            let start = cell(runtime, batch)?;
            let moves = moves(runtime)?;
            let steps = moves.words().iter().map(|step| start + step);
            steps
                .map(|step| {
                    if has_layers && start == 0 {
                        Ok(step)
                    } else {
                        short(step)
                    }
                })
                .collect()
        }))
    }
}

/// The move itself, unless it is too long for lanes.
fn short(step: i64) -> Unstopped<i64> {
    let is_short = row_of(step).abs() <= LONGEST_MOVE && col_of(step).abs() <= LONGEST_MOVE;
    is_short.then_some(step).ok_or_else(fall_back)
}
