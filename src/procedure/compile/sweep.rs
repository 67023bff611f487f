//! `distance`, `nearest`, `regions` and their like.

use super::compiler::Compiler;
use crate::procedure::kernels::{self, RangeTestCode, SweepCode};
use crate::procedure::making;
use crate::procedure::runtime::Closure;
use crate::procedure::values::Data;
use crate::rules::Span;
use crate::rules::tree::{Expression, ExpressionKind, Operation, Reading, Sweep, SweepKind};

/// What a test says of the cell at which a move ends, if it only compares one board's value there.
#[derive(Default)]
struct BoardBounds<'e> {
    /// `board[q]` or `grid[q]`.
    value: Option<&'e Expression>,
    bounds: Vec<(Operation, &'e Expression)>,
}

impl Compiler<'_> {
    pub(super) fn sweep(&mut self, sweep: &Sweep, span: Span) -> Closure<Data> {
        let [cells, moves, allows, extra] = &sweep.parts;
        // `nearest` may look at few cells, and then a pass over all of them would be a waste.
        let wants_masks = sweep.kind != SweepKind::Nearest;
        let code = SweepCode {
            kind: sweep.kind,
            slip: sweep.slip,
            from: self.local(sweep.from),
            to: self.local(sweep.to),
            cells: self.data(cells),
            moves: self.data(moves),
            allows: self.repeated(true, |compiler| compiler.word(allows)),
            allows_in_lanes: wants_masks
                .then(|| self.in_lanes(&[sweep.from, sweep.to], allows))
                .flatten(),
            ignores_from: !allows.reads(|reading| reading == Reading::Local(sweep.from)),
            extra: self.repeated(true, |compiler| compiler.word(extra)),
            range_tests: (!wants_masks && sweep.slip.is_none())
                .then(|| self.range_tests(sweep))
                .flatten(),
            span,
        };
        Box::new(move |runtime| kernels::sweep(&code, runtime))
    }

    /// `None` unless both tests of `nearest` only compare a board's value with bounds.
    fn range_tests(&mut self, sweep: &Sweep) -> Option<[RangeTestCode; 2]> {
        let [_, _, allows, wants] = &sweep.parts;
        let [allows, wants] = [allows, wants].map(|test| {
            let mut found = BoardBounds::default();
            found.gather(test, sweep).map(|()| found)
        });
        Some([allows?, wants?].map(|found| self.range_test(&found, sweep.parts[2].span)))
    }

    fn range_test(&mut self, found: &BoardBounds, span: Span) -> RangeTestCode {
        let board = match found.value.map(Expression::children) {
            Some([board, _]) => self.data(board),
            _ => self.cache(Box::new(move |runtime| making::grid(runtime, span))),
        };
        let bounds = found.bounds.iter();
        let bounds = bounds.map(|&(comparison, bound)| (comparison, self.word(bound)));
        RangeTestCode {
            board,
            bounds: bounds.collect(),
        }
    }
}

impl<'e> BoardBounds<'e> {
    /// `None` if the test asks anything else.
    fn gather(&mut self, test: &'e Expression, sweep: &Sweep) -> Option<()> {
        match &test.kind {
            ExpressionKind::Literal(holds) => holds.boolean().then_some(()),
            ExpressionKind::And(pair) => pair.iter().try_for_each(|side| self.gather(side, sweep)),
            ExpressionKind::Apply(Operation::In, operands) => {
                let [least, most] = operands[1].operands_of(Operation::Range)? else {
                    return None;
                };
                self.add(&operands[0], Operation::GreaterOrEqual, least, sweep)?;
                self.add(&operands[0], Operation::LessOrEqual, most, sweep)
            }
            ExpressionKind::Apply(comparison, operands) => {
                let mirrored = comparison.mirrored()?;
                let [left, right] = [&operands[0], &operands[1]];
                self.add(left, *comparison, right, sweep)
                    .or_else(|| self.add(right, mirrored, left, sweep))
            }
            _ => None,
        }
    }

    /// Notes `value comparison bound`. `None` unless the value is the one board's at the end of the
    /// move, and the bound is the same for all moves.
    fn add(
        &mut self,
        value: &'e Expression,
        comparison: Operation,
        bound: &'e Expression,
        sweep: &Sweep,
    ) -> Option<()> {
        let is_of_move = |reading| {
            [sweep.from, sweep.to]
                .map(Reading::Local)
                .contains(&reading)
        };
        let is_read = matches!(
            value.operation(),
            Some(Operation::BoardAt | Operation::TileAt)
        );
        let (cell, board) = value.children().split_last().filter(|_| is_read)?;
        let board_name = |value: &Expression| value.children().first().map(Expression::reading);
        let suits = cell.reading() == Some(Reading::Local(sweep.to))
            && board.iter().all(|board| board.reading().is_some())
            && self
                .value
                .is_none_or(|known| board_name(known) == board_name(value))
            && !bound.reads(is_of_move);
        suits.then(|| {
            self.value = Some(value);
            self.bounds.push((comparison, bound));
        })
    }
}
