//! Checked expressions.

use super::{SweepKind, SweepSlip, Type};
use crate::rules::{Span, Value};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expression {
    pub(crate) kind: ExpressionKind,
    pub(crate) value_type: Type,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ExpressionKind {
    Literal(Value),
    Read(Reading),
    /// Evaluates all operands in order, and then the operation.
    Apply(Operation, Vec<Expression>),
    And(Box<[Expression; 2]>),
    Or(Box<[Expression; 2]>),
    /// The condition, and the values if it holds and if not.
    If(Box<[Expression; 3]>),
    /// The second with a local set to the first: an argument of an inlined function.
    Bind(usize, Box<[Expression; 2]>),
    /// The second with a local set to each member of the first in turn.
    Quantify(Quantifier, usize, Box<[Expression; 2]>),
    Sweep(Box<Sweep>),
}

/// `distance from …`, `regions of …` and their like.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sweep {
    pub(crate) kind: SweepKind,
    /// The locals that hold the two ends of a move.
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// In the order of [`Self::CELLS`], [`Self::MOVES`], [`Self::ALLOWS`] and [`Self::EXTRA`].
    pub(crate) parts: [Expression; 4],
    /// Only in a mutant.
    pub(crate) slip: Option<SweepSlip>,
}

impl Sweep {
    /// The sources, or the cells to divide into regions.
    pub(crate) const CELLS: usize = 0;
    pub(crate) const MOVES: usize = 1;
    /// Whether a move is allowed.
    pub(crate) const ALLOWS: usize = 2;
    /// What the [`SweepKind`] says, or else `true`.
    pub(crate) const EXTRA: usize = 3;
}

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reading {
    Rows,
    Cols,
    Field(usize),
    Constant(usize),
    Here,
    Variable(usize),
    Local(usize),
    // Only in the answer.
    Case,
    Cost,
    Reached,
    Farthest,
    Best,
    Ways,
    /// The number of rounds begun. Only a run and its answer can read it.
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Not,
    Negate,
    /// Of integers, a tile and an integer, a cell and a direction, or two directions.
    Add,
    /// As `Add`, and also of two tiles or two cells.
    Subtract,
    /// Of integers, or of a direction and then an integer.
    Multiply,
    Divide,
    Remainder,
    Absolute,
    Minimum,
    Maximum,
    GreatestCommonDivisor,
    LeastCommonMultiple,
    /// Of scalars.
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Lower,
    Upper,
    Digit,
    MakeCell,
    MakeOffset,
    Row,
    Col,
    /// Of a turn and a direction.
    Turned,
    /// `grid[p]`; `tile` is this of `here`.
    TileAt,
    /// Of a value and a list. A `Range` is tested by its ends, and is not built.
    In,
    /// Of a value and a list.
    Position,
    /// Of any number of members. A table is this of two lists.
    MakeList,
    Range,
    /// Of any number of lists.
    Join,
    Without,
    SameMembers,
    Length,
    /// Of a list and a position.
    Index,
    /// Of a table and a key.
    Lookup,
    Around,
    /// Of a list of tiles.
    Cells,
    Everywhere,
    Border,
    Inside,
    /// Of the cells to start from, the offsets, and the tiles to avoid.
    DistanceField,
    /// Of a board and a cell.
    BoardAt,
    OnBoards(BoardOperation),
}

/// The operations that a search does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BoardOperation {
    /// The grid, as a board.
    Grid,
    /// Of a board and a list of cells.
    BoardAtEach,
    /// Of a list and a list of positions.
    MembersAt,
    MakeRecord,
    /// Of a record. It gives the field with this number, from 0.
    FieldOf(usize),
    /// Of a cell and a direction, in a grid whose layers are apart.
    Shift,
    /// Of a cell and a list of directions.
    Near,
    /// Of two corners or more.
    Line,
    /// Of two corners.
    Rectangle,
    /// Of a number and a list.
    Subsets,
    /// Of a list of lists of cells.
    Labels,
    Reversed,
    Flatten,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantifier {
    Any,
    All,
    Count,
    Filter,
    Sum,
    Minimum,
    Maximum,
    Map,
    /// Its list is `everywhere`.
    Board,
    /// Its body is a record of the keys.
    Sorted,
    Distinct,
}

impl Expression {
    pub(crate) fn children(&self) -> &[Self] {
        use ExpressionKind::{And, Apply, Bind, If, Literal, Or, Quantify, Read};
        match &self.kind {
            Literal(_) | Read(_) => &[],
            Apply(_, operands) => operands,
            And(pair) | Or(pair) | Bind(_, pair) | Quantify(_, _, pair) => &pair[..],
            If(parts) => &parts[..],
            ExpressionKind::Sweep(sweep) => &sweep.parts,
        }
    }

    pub(crate) fn children_mut(&mut self) -> &mut [Self] {
        use ExpressionKind::{And, Apply, Bind, If, Literal, Or, Quantify, Read};
        match &mut self.kind {
            Literal(_) | Read(_) => &mut [],
            Apply(_, operands) => operands,
            And(pair) | Or(pair) | Bind(_, pair) | Quantify(_, _, pair) => &mut pair[..],
            If(parts) => &mut parts[..],
            ExpressionKind::Sweep(sweep) => &mut sweep.parts,
        }
    }

    /// The first part, or the whole, that passes the test.
    pub(crate) fn find(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) {
            Some(self)
        } else {
            self.children().iter().find_map(|child| child.find(test))
        }
    }

    /// Whether any part, or the whole, passes the test.
    pub(crate) fn holds(&self, test: impl Fn(&Self) -> bool) -> bool {
        self.find(&test).is_some()
    }

    /// Whether any part applies the operation.
    pub(crate) fn uses(&self, operation: Operation) -> bool {
        self.holds(|part| part.operands_of(operation).is_some())
    }

    /// Whether any part reads something that passes the test.
    pub(crate) fn reads(&self, test: impl Fn(Reading) -> bool) -> bool {
        self.holds(|part| part.reading().is_some_and(&test))
    }

    pub(crate) fn literal(&self) -> Option<&Value> {
        if let ExpressionKind::Literal(value) = &self.kind {
            Some(value)
        } else {
            None
        }
    }

    /// The operands, if this applies the operation.
    pub(crate) fn operands_of(&self, operation: Operation) -> Option<&[Self]> {
        match &self.kind {
            ExpressionKind::Apply(applied, operands) if *applied == operation => Some(operands),
            _ => None,
        }
    }

    pub(crate) fn operation(&self) -> Option<Operation> {
        match self.kind {
            ExpressionKind::Apply(operation, _) => Some(operation),
            _ => None,
        }
    }

    /// Whether it is a board or a list with a list as its index.
    pub(crate) fn is_several_parts(&self) -> bool {
        use BoardOperation::{BoardAtEach, MembersAt};
        matches!(
            self.operation(),
            Some(Operation::OnBoards(BoardAtEach | MembersAt))
        )
    }

    pub(crate) fn sweep(&self) -> Option<&Sweep> {
        match &self.kind {
            ExpressionKind::Sweep(sweep) => Some(sweep),
            _ => None,
        }
    }

    pub(crate) fn finds_regions(&self) -> bool {
        self.sweep()
            .is_some_and(|sweep| sweep.kind == SweepKind::Regions)
    }

    pub(crate) fn reading(&self) -> Option<Reading> {
        match self.kind {
            ExpressionKind::Read(reading) => Some(reading),
            _ => None,
        }
    }
}

impl Operation {
    /// The comparison that says the same of the operands in the other order. `None` for what is no
    /// comparison.
    pub(crate) fn mirrored(self) -> Option<Self> {
        match self {
            Self::Equal | Self::NotEqual => Some(self),
            Self::Less => Some(Self::Greater),
            Self::LessOrEqual => Some(Self::GreaterOrEqual),
            Self::Greater => Some(Self::Less),
            Self::GreaterOrEqual => Some(Self::LessOrEqual),
            _ => None,
        }
    }

    pub(crate) fn is_comparison(self) -> bool {
        self.mirrored().is_some()
    }
}
