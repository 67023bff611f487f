//! A loop over regions, with a lane for each region.
//!
//! Lanes can tell a region's size, and the sum, the least or the most that a board holds in it.
//! Each takes one pass over the board, and no region's cells are ever listed.

use super::compiler::Compiler;
use super::places::LaneScope;
use crate::procedure::arithmetic::WordFunction;
use crate::procedure::lanes::{CellBatch, LaneClosure, Lanes, fall_back, for_each_region};
use crate::procedure::runtime::{Runtime, Unstopped};
use crate::procedure::values::{Data, Numbers, RegionLayout};
use crate::rules::Span;
use crate::rules::tree::{
    BoardOperation, Expression, ExpressionKind, Operation, Quantifier, Reading, Statement,
    StatementKind, Target, Type,
};

/// Carries out a loop over a list, and tells whether it could.
pub(super) type RegionLoop = Box<dyn Fn(&Data, &mut Runtime) -> Unstopped<bool> + Send + Sync>;

impl Compiler<'_> {
    /// An expression in which a local is each member of a list that may turn out to be regions.
    pub(super) fn by_region(
        &mut self,
        local: usize,
        list: &Expression,
        expression: &Expression,
    ) -> Option<LaneClosure> {
        if list.value_type.member()?.member() != Some(&Type::Cell) {
            return None;
        }
        let scope = LaneScope {
            region: Some(local),
            ..LaneScope::default()
        };
        self.loop_body_in_lanes(&scope, expression)
    }

    /// `count(region)`, `sum(board[region])` and their like.
    pub(super) fn total_of_region(
        &mut self,
        scope: &LaneScope,
        expression: &Expression,
    ) -> Option<LaneClosure> {
        let region = scope.region?;
        if let Some([list]) = expression.operands_of(Operation::Length) {
            if list.reading() != Some(Reading::Local(region)) {
                return None;
            }
            return Some(Box::new(|_, batch| {
                let sizes = layout(batch)?.sizes().map(|size| size as i32);
                Ok(Numbers::Small(sizes.collect()).into())
            }));
        }
        let ExpressionKind::Quantify(quantifier, member, pair) = &expression.kind else {
            return None;
        };
        let board = board_over(&pair[0], region).filter(|board| scope.is_uniform(board))?;
        if pair[1].reading() != Some(Reading::Local(*member)) {
            return None;
        }
        let span = expression.span;
        match quantifier {
            Quantifier::Sum => Some(self.fold_regions(board, 0, i64::checked_add, span)),
            Quantifier::Minimum => {
                Some(self.fold_regions(board, i64::MAX, |a, b| Some(a.min(b)), span))
            }
            Quantifier::Maximum => {
                Some(self.fold_regions(board, i64::MIN, |a, b| Some(a.max(b)), span))
            }
            _ => None,
        }
    }

    fn fold_regions(
        &mut self,
        board: &Expression,
        first: i64,
        combine: impl WordFunction,
        span: Span,
    ) -> LaneClosure {
        let board = self.data(board);
        Box::new(move |runtime, batch| {
            runtime.make_room(runtime.terrain.area(), span)?;
            let board = board(runtime)?;
            let board = &**board.board();
            let mut totals = vec![first; batch.len()];
            for (region, run) in layout(batch)?.runs() {
                let mut values = run.map(|index| board.get(index));
                totals[region] = values
                    .try_fold(totals[region], combine)
                    .ok_or_else(fall_back)?;
            }
            Ok(Lanes::from(Numbers::Wide(totals)))
        })
    }

    /// `for region in regions { board[region] = value }`. Regions do not overlap, so if the value
    /// reads that board only in its own region, all values can be worked out before any is written.
    pub(super) fn painting_of_regions(
        &mut self,
        local: usize,
        list: &Expression,
        body: &[Statement],
    ) -> Option<RegionLoop> {
        let &[Statement { ref kind, span }] = body else {
            return None;
        };
        let &StatementKind::Store(Target::Variable(slot), None, ref pair) = kind else {
            return None;
        };
        let [place, value] = &**pair;
        let board = Reading::Variable(slot);
        if board_over(place, local)?.reading() != Some(board)
            || reads_elsewhere(value, board, local)
        {
            return None;
        }
        let values = self.by_region(local, list, value)?;
        Some(Box::new(move |regions, runtime| {
            let values = for_each_region(runtime, span, regions, &values)?;
            let Some((values, layout)) = values.zip(regions.as_regions()) else {
                return Ok(false);
            };
            runtime.make_room(runtime.terrain.area(), span)?;
            let values = values.words(regions.len());
            let board = runtime.slots[slot].board_mut();
            for (region, run) in layout.runs() {
                board.fill(run, values[region]);
            }
            Ok(true)
        }))
    }
}

fn layout(batch: &CellBatch) -> Unstopped<&RegionLayout> {
    let regions = batch.regions.as_ref();
    regions.and_then(Data::as_regions).ok_or_else(fall_back)
}

/// The board of `board[region]`.
fn board_over(expression: &Expression, region: usize) -> Option<&Expression> {
    match expression.operands_of(Operation::OnBoards(BoardOperation::BoardAtEach))? {
        [board, cells] if cells.reading() == Some(Reading::Local(region)) => Some(board),
        _ => None,
    }
}

/// Whether an expression reads a board in any way other than `board[region]`.
fn reads_elsewhere(expression: &Expression, board: Reading, region: usize) -> bool {
    if board_over(expression, region).is_some_and(|read| read.reading().is_some()) {
        return false;
    }
    let mut parts = expression.children().iter();
    expression.reading() == Some(board) || parts.any(|part| reads_elsewhere(part, board, region))
}
