//! Mistakes in going over the cells of a board, or along a line.

use super::build::{apply, integer, over, read, reversed, test, trimmed, with_part};
use super::rewriter::Rewriter;
use super::visit;
use crate::mistakes::kind::{Border, ProcedureMistake, RuleMistake};
use crate::rules::tree::{
    BoardOperation, Expression, ExpressionKind, Operation, Quantifier, Reading, Type,
};

/// A loop over the grid that stops at the wrong bound: it skips the cells that fail a test.
struct ShortScan {
    /// `None` where rows and columns are mixed up.
    border: Option<Border>,
    coordinate: Operation,
    comparison: Operation,
    /// `None` for 1.
    bound: Option<Reading>,
}

const SHORT_SCANS: [ShortScan; 6] = {
    use Border::{FirstColumn, FirstRow, LastColumn, LastRow};
    use Operation::{Col, Greater, Less, LessOrEqual, Row};
    use Reading::{Cols, Rows};
    const fn scan(
        border: Option<Border>,
        coordinate: Operation,
        comparison: Operation,
        bound: Option<Reading>,
    ) -> ShortScan {
        ShortScan {
            border,
            coordinate,
            comparison,
            bound,
        }
    }
    [
        scan(None, Col, LessOrEqual, Some(Rows)),
        scan(None, Row, LessOrEqual, Some(Cols)),
        scan(Some(FirstRow), Row, Greater, None),
        scan(Some(FirstColumn), Col, Greater, None),
        scan(Some(LastRow), Row, Less, Some(Rows)),
        scan(Some(LastColumn), Col, Less, Some(Cols)),
    ]
};

impl ShortScan {
    fn reaches(&self, cell: Expression) -> Expression {
        let bound = self
            .bound
            .map_or(integer(1), |side| read(side, Type::Integer));
        test(
            self.comparison,
            [apply(self.coordinate, [cell], Type::Integer), bound],
        )
    }
}

pub(super) fn rewrite(rewriter: &mut Rewriter) {
    let mut has_moves = false;
    for part in visit::all_parts(rewriter.problem) {
        has_moves |= part.sweep().is_some()
            || part.operation() == Some(Operation::OnBoards(BoardOperation::Near));
        stop_short(rewriter, &part);
        if part.operation() == Some(Operation::OnBoards(BoardOperation::Line)) {
            misdraw_line(rewriter, &part);
        }
    }
    if has_moves {
        let wraps = rewriter.problem.edges_wrap;
        let mistake = if wraps {
            RuleMistake::DoesNotWrap
        } else {
            RuleMistake::Wraps
        };
        rewriter.add(mistake, |problem| problem.edges_wrap = !wraps);
    }
}

fn stop_short(rewriter: &mut Rewriter, part: &Expression) {
    let finds_regions = part.finds_regions();
    let scans_cells = match &part.kind {
        ExpressionKind::Quantify(Quantifier::Board, ..) => false,
        ExpressionKind::Quantify(_, _, pair) => matches!(
            pair[0].operation(),
            Some(Operation::Everywhere | Operation::Cells)
        ),
        _ => false,
    };
    if !finds_regions && !scans_cells {
        return;
    }
    let [region_slot, cell_slot] = [0, 1].map(|number| rewriter.spare_local(number));
    let is_square = rewriter.is_laid_out_square();
    for scan in SHORT_SCANS
        .iter()
        .filter(|scan| scan.border.is_some() || !is_square)
    {
        let quote = rewriter.quote(part.span);
        let mistake = match scan.border {
            Some(border) => ProcedureMistake::ScanMisses(border, quote),
            None => ProcedureMistake::ScansAsSquare(quote),
        };
        let among = |quantifier, cells: &Expression| {
            over(quantifier, cell_slot, cells, |cell| scan.reaches(cell))
        };
        rewriter.replace(mistake, part, |part| {
            if finds_regions {
                // A flood still enters the cells at which none begins.
                over(Quantifier::Filter, region_slot, part, |region| {
                    among(Quantifier::Any, &region)
                })
            } else {
                with_part(part, 0, among(Quantifier::Filter, &part.children()[0]))
            }
        });
    }
}

fn misdraw_line(rewriter: &mut Rewriter, part: &Expression) {
    let quote = rewriter.quote(part.span);
    let slot = rewriter.spare_local(0);
    rewriter.replace(
        ProcedureMistake::WalksLineBackwards(quote.clone()),
        part,
        reversed,
    );
    for ends in [[1, 0], [0, 1]] {
        rewriter.replace(
            ProcedureMistake::StopsShortOnLine(quote.clone()),
            part,
            |line| trimmed(slot, line, ends),
        );
    }
}
