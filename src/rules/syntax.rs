//! A rules file as it was written, before names and types are known.

use super::Span;
use super::tree::{About, Binding, Chooser, Layout, Operation};

#[derive(Clone, Copy, Debug)]
pub(super) struct Name<'a> {
    pub(super) text: &'a str,
    pub(super) span: Span,
}

#[derive(Debug, Default)]
pub(super) struct File<'a> {
    pub(super) about: About,
    pub(super) input: Option<Input<'a>>,
    pub(super) declarations: Vec<Declaration<'a>>,
    pub(super) edges_wrap: bool,
    pub(super) start: Option<Start<'a>>,
    pub(super) actions: Vec<Action<'a>>,
    pub(super) enters: Vec<Arm<'a>>,
    pub(super) goal: Option<Node<'a>>,
    pub(super) answer: Option<Answer<'a>>,
}

#[derive(Debug)]
pub(super) struct Input<'a> {
    /// The values of `Word` fields are still missing.
    pub(super) layout: Layout,
    /// Each field's name, and the values of its words.
    pub(super) fields: Vec<(Name<'a>, Vec<Node<'a>>)>,
    pub(super) declarations: Vec<Declaration<'a>>,
    pub(super) conditions: Vec<Condition<'a>>,
}

#[derive(Debug)]
pub(super) struct Condition<'a> {
    pub(super) binding: Binding,
    pub(super) kind: ConditionKind<'a>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum ConditionKind<'a> {
    CaseCount { least: usize, most: usize },
    TileCount { amount: Node<'a>, each: bool, tiles: Node<'a> },
    Region { cells: Node<'a>, tiles: Node<'a> },
    Solvable,
    Holds(Node<'a>),
}

#[derive(Debug)]
pub(super) enum Declaration<'a> {
    Let { name: Name<'a>, parameters: Vec<Name<'a>>, value: Node<'a> },
    State { name: Name<'a>, domain: Domain<'a>, first: Assigned<'a> },
}

#[derive(Debug)]
pub(super) enum Domain<'a> {
    Boolean,
    Direction,
    Cell,
    OneOf(Vec<Node<'a>>),
    SetOf(Vec<Node<'a>>),
}

#[derive(Debug)]
pub(super) struct Start<'a> {
    pub(super) places: Vec<Node<'a>>,
    pub(super) body: Vec<Statement<'a>>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) struct Action<'a> {
    pub(super) name: Name<'a>,
    pub(super) parameters: Vec<(Name<'a>, Vec<Node<'a>>)>,
    pub(super) cost: Option<Node<'a>>,
    pub(super) prints: Option<Vec<Piece<'a>>>,
    pub(super) body: Vec<Statement<'a>>,
}

/// An arm of a `match`, or an `enter`. With no values it fits everything.
#[derive(Debug)]
pub(super) struct Arm<'a> {
    pub(super) values: Vec<Node<'a>>,
    pub(super) body: Vec<Statement<'a>>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) struct Answer<'a> {
    pub(super) found: Vec<Piece<'a>>,
    pub(super) condition: Option<Node<'a>>,
    pub(super) otherwise: Option<Vec<Piece<'a>>>,
    pub(super) blank_line_between_cases: bool,
    pub(super) accepts_any_route: bool,
}

#[derive(Debug)]
pub(super) enum Piece<'a> {
    Text(String),
    Value(Node<'a>),
}

#[derive(Debug)]
pub(super) struct Statement<'a> {
    pub(super) kind: StatementKind<'a>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum StatementKind<'a> {
    Step(Node<'a>),
    Block,
    Let(Name<'a>, Assigned<'a>),
    Assign(Name<'a>, Assigned<'a>),
    /// `+=` or `-=`.
    Change(Name<'a>, Operation, Node<'a>),
    Pay(Node<'a>),
    Raise(Node<'a>),
    Deadline(Node<'a>),
    If(Node<'a>, Vec<Statement<'a>>, Vec<Statement<'a>>),
    Match(Node<'a>, Vec<Arm<'a>>),
    Repeat(Node<'a>, Vec<Statement<'a>>),
    For(Name<'a>, Node<'a>, Vec<Statement<'a>>),
    Break,
}

/// What stands after `=`: a value, or a list to pick from.
#[derive(Debug)]
pub(super) struct Assigned<'a> {
    pub(super) chooser: Option<Chooser>,
    pub(super) value: Node<'a>,
}

#[derive(Debug)]
pub(super) struct Node<'a> {
    pub(super) kind: NodeKind<'a>,
    pub(super) parts: Vec<Node<'a>>,
    pub(super) span: Span,
    /// The depth of the tree below, which the parser bounds so that no walk can overflow the stack.
    pub(super) height: usize,
}

#[derive(Debug)]
pub(super) enum NodeKind<'a> {
    Integer(i64),
    Tile(char),
    Text(String),
    Name(&'a str),
    List,
    /// Keys and values by turns.
    Table,
    /// A prefix or infix operator; the checker may pick another operation to suit the types.
    Operator(Operation),
    And,
    Or,
    If,
    Call(Name<'a>),
    /// The function, and the name that it binds.
    Quantify(Name<'a>, Name<'a>),
    Index,
    Member(Name<'a>),
    Distance,
}
