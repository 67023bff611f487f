//! Rules after lowering: names are registers, values are words, and statements are a flat list.

use crate::rules::Span;
use crate::rules::tree::{Operation, Quantifier, Reading, Type};

/// The agent's cell. Locals follow the fixed registers, and the mode's words follow the locals.
pub(super) const HERE: usize = 0;
/// The cell whose `enter` rules are running.
pub(super) const LANDING: usize = 1;
/// Where to go on after the `enter` rules.
pub(super) const RETURN: usize = 2;
pub(super) const FIRST_LOCAL: usize = 3;

#[derive(Debug)]
pub(super) enum Code {
    Word(i64),
    Register(usize),
    /// The word of the mode with this number.
    Variable(usize),
    /// A value that depends on the case alone, and was worked out when the case was loaded.
    Known(usize),
    Input(Reading),
    /// Depends on where the agent is, and not only on what lies around it, so it cannot go into a table.
    Anchored(Box<Code>),
    Unary(Unary, Box<Code>, Span),
    Binary(Binary, Box<[Code; 2]>, Span),
    Between(Box<[Code; 3]>),
    If(Box<[Code; 3]>),
    Bind(usize, Box<[Code; 2]>),
    Quantify(Quantifier, usize, Box<[Code; 2]>, Span),
    /// The answer to the question with this number, about a cell.
    Ask(usize, Box<Code>),
    /// Where a value stands in a known list, from 1, or 0.
    Position(usize, Box<Code>),
    /// Whether a set holds the member at a position of its universe.
    Holds(usize, Box<Code>),
    Members(usize),
    Size(usize),
    /// Whether a set's words are those of a list.
    HasWords(usize, Box<Code>),
    /// The words that a set would have if it held just these members; none if it cannot.
    WordsOf(usize, Box<Code>),
    Distinct(Box<Code>),
    /// An operation that makes or reads a list. The type is that of the last operand.
    OnLists(Operation, Vec<Code>, Type, Span),
}

/// What rules can learn about a cell. Cells that give the same answers to all questions form a class.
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

#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Copy, Debug)]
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
    MakePlace,
    AddPlaces,
    SubtractPlaces,
    Scale,
    Turned,
}

#[derive(Debug)]
pub(super) enum Instruction {
    SetRegister(usize, Code),
    SetVariable(usize, Code),
    SetMembers(usize, Code, Span),
    /// Adds to a set, or removes from it, the value in a register, which stands at this position of the universe.
    Change {
        set: usize,
        adds: bool,
        value: usize,
        position: Code,
        span: Span,
    },
    Choose {
        register: usize,
        options: Code,
        is_random: bool,
        span: Span,
    },
    /// Moves, and then runs the `enter` rules.
    Step(Code, Span),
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
