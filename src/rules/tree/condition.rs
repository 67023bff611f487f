//! Conditions on an input.

use super::Expression;
use crate::rules::Span;

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) binding: Binding,
    pub(crate) kind: ConditionKind,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    /// The rules rely on it, so it binds every command.
    Required,
    /// The judge promises it.
    Limit,
    /// A limit that the judge has not published.
    Assumed,
}

/// Every expression here depends on the case alone.
#[derive(Clone, Debug)]
pub(crate) enum ConditionKind {
    /// `rows in 1..50`: the subject reads `Rows`, `Cols` or an integer `Field`.
    Within {
        subject: Expression,
        least: Expression,
        most: Expression,
    },
    CaseCount {
        least: usize,
        most: usize,
    },
    /// How many cells hold one of a list of tiles, or each of them. `some` has `never` as its most.
    TileCount {
        tiles: Expression,
        each: bool,
        least: Expression,
        most: Expression,
    },
    /// Each of a list of cells is on the grid and holds one of a list of tiles.
    Region {
        cells: Expression,
        tiles: Expression,
    },
    Solvable,
    Holds(Expression),
}
