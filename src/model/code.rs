//! Rules after lowering: names are registers, values are words, and statements are a flat list.

use crate::rules::Span;
use crate::rules::tree::{Quantifier, Type};

// A frame holds these three registers, then the locals and spare registers, then the mode's words.

/// The agent's cell.
pub(super) const HERE: usize = 0;
/// The cell whose `enter` rules are running.
pub(super) const LANDING: usize = 1;
/// Where to go on after the `enter` rules.
pub(super) const RETURN: usize = 2;
pub(super) const FIRST_LOCAL: usize = 3;

/// An expression. Its value is one word.
#[derive(Debug)]
pub(super) enum Code {
    Word(i64),
    Register(usize),
    /// The word of the mode with this number.
    Variable(usize),
    /// A value that depends on the case alone, and was worked out when the case was loaded.
    Known(usize),
    Rows,
    Cols,
    Field(usize),
    /// Depends on where the agent is, and not only on what lies around it, so it cannot be traced.
    Anchored(Box<Code>),
    Unary(Unary, Box<Code>, Span),
    Binary(Binary, Box<[Code; 2]>, Span),
    /// Whether the first lies between the other two, ends included.
    Between(Box<[Code; 3]>),
    If(Box<[Code; 3]>),
    /// The second, with a register set to the first.
    Bind(usize, Box<[Code; 2]>),
    Quantify(Quantifier, usize, Box<[Code; 2]>, Span),
    /// The answer to the question with this number, about a cell.
    Ask(usize, Box<Code>),
    /// Where a value stands in a known list, from 1, or 0.
    Position(usize, Box<Code>),
    /// Whether a set holds the member at a position of its universe.
    Holds(usize, Box<Code>),
    /// A set, as a list.
    Members(usize),
    /// How many members a set holds.
    Size(usize),
    /// Whether a set's words are those of a list.
    HasWords(usize, Box<Code>),
    /// The words that a set would have if it held just these members.
    WordsOf(usize, Box<Code>),
    /// A list without its repeated members.
    Distinct(Box<Code>),
    /// An operation that makes or reads a list. The type is that of the last operand.
    OnLists(ListOperation, Vec<Code>, Type, Span),
}

impl Code {
    pub(super) fn anchored_if(self, is_anchored: bool) -> Self {
        if is_anchored {
            Self::Anchored(Box::new(self))
        } else {
            self
        }
    }

    pub(super) fn parts(&self) -> &[Self] {
        match self {
            Self::Word(_)
            | Self::Register(_)
            | Self::Variable(_)
            | Self::Known(_)
            | Self::Rows
            | Self::Cols
            | Self::Field(_)
            | Self::Members(_)
            | Self::Size(_) => &[],
            Self::Anchored(part)
            | Self::Unary(_, part, _)
            | Self::Ask(_, part)
            | Self::Position(_, part)
            | Self::Holds(_, part)
            | Self::HasWords(_, part)
            | Self::WordsOf(_, part)
            | Self::Distinct(part) => std::slice::from_ref(part),
            Self::Binary(_, pair, _) | Self::Bind(_, pair) | Self::Quantify(_, _, pair, _) => {
                &**pair
            }
            Self::Between(parts) | Self::If(parts) => &**parts,
            Self::OnLists(_, operands, ..) => operands,
        }
    }
}

/// What rules can learn about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    IsOnGrid,
    Tile,
    /// Whether its tile is in a known list.
    TileIn(usize),
    /// Whether it is in a known list.
    IsIn(usize),
    /// Where it stands in a known list.
    PositionIn(usize),
}

/// Every program's first question.
pub(super) const IS_ON_GRID: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Unary {
    Not,
    Negate,
    Absolute,
    Lower,
    Upper,
    Digit,
    Row,
    Col,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Minimum,
    Maximum,
    GreatestCommonDivisor,
    LeastCommonMultiple,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// A tile, and how far to go forwards (1) or backwards (-1) from it.
    ShiftTile(i8),
    TileDistance,
    // A place is a cell or an offset.
    MakePlace,
    AddPlaces,
    SubtractPlaces,
    Scale,
    Turned,
}

/// Each takes the operands of the tree's operation of the same name.
#[derive(Clone, Copy, Debug)]
pub(super) enum ListOperation {
    In,
    Position,
    MakeList,
    Range,
    Join,
    Without,
    SameMembers,
    Length,
    Index,
    Lookup,
    Around,
    DistanceAt,
    GridPass(GridPass),
}

/// The lists that take a pass over the grid to make.
#[derive(Clone, Copy, Debug)]
pub(super) enum GridPass {
    Cells,
    Everywhere,
    Border,
    Inside,
    DistanceField,
}

#[derive(Debug)]
pub(super) enum Instruction {
    SetRegister(usize, Code),
    SetVariable(usize, Code),
    SetMembers(usize, Code, Span),
    /// Adds to a set, or removes from it, the value in a register.
    Change {
        set: usize,
        adds: bool,
        value: usize,
        /// Where the value stands in the set's universe.
        position: Code,
        span: Span,
    },
    /// Goes on once for each member of a list, with that member in a register.
    Choose {
        register: usize,
        options: Code,
        is_random: bool,
        span: Span,
    },
    /// Moves, and then runs the `enter` rules.
    Step(Code, Span),
    /// Ends the `enter` rules.
    Return,
    Block,
    Pay(Code, Span),
    Raise(Code),
    Deadline(Code),
    Jump(usize),
    JumpUnless(Code, usize),
    /// Takes one from a register, or leaves the loop if it is not above 0.
    CountDown {
        register: usize,
        exit: usize,
        span: Span,
    },
    /// Moves the first member of the list in one register to another, or leaves the loop.
    TakeFirst {
        list: usize,
        member: usize,
        exit: usize,
        span: Span,
    },
    /// Ends an action, and checks the ranges.
    Finish(Span),
    /// Ends a test of the goal that has passed.
    Succeed,
}
