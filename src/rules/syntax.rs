//! A rules file as it was written, before names and types are known.
//!
//! The checker turns each `Written…` type into its namesake in [`tree`](super::tree).

use super::Span;
use super::tree::{
    About, Binding, Chooser, DepictionKind, Layout, Look, Operation, Sense, SweepKind, Type,
    Whereabouts,
};
use crate::text::{Diagnostic, Message};

#[derive(Clone, Copy, Debug)]
pub(super) struct Name<'a> {
    pub(super) text: &'a str,
    pub(super) span: Span,
}

#[derive(Debug, Default)]
pub(super) struct File<'a> {
    pub(super) about: About,
    pub(super) input: Option<InputSection<'a>>,
    pub(super) declarations: Vec<Declaration<'a>>,
    pub(super) edges_wrap: bool,
    pub(super) start: Option<Start<'a>>,
    pub(super) actions: Vec<WrittenAction<'a>>,
    pub(super) enters: Vec<WrittenArm<'a>>,
    pub(super) goal: Option<SyntaxNode<'a>>,
    pub(super) run: Option<WrittenRun<'a>>,
    pub(super) answer: Option<WrittenAnswer<'a>>,
    pub(super) picture: Option<WrittenPicture<'a>>,
    /// What follows each `because`, with the span of its statement.
    pub(super) reasons: Vec<(Span, Message)>,
}

#[derive(Debug)]
pub(super) struct WrittenPicture<'a> {
    pub(super) depictions: Vec<WrittenDepiction<'a>>,
    pub(super) failure: Option<Message>,
    /// The keyword.
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) struct WrittenDepiction<'a> {
    pub(super) kind: DepictionKind,
    pub(super) tiles: Vec<SyntaxNode<'a>>,
    pub(super) look: Look,
    /// A condition is one node.
    pub(super) whereabouts: Option<Whereabouts<Vec<SyntaxNode<'a>>>>,
    /// The keyword.
    pub(super) span: Span,
}

#[derive(Debug, Default)]
pub(super) struct WrittenRun<'a> {
    pub(super) opening: Vec<WrittenStatement<'a>>,
    pub(super) rounds: Option<WrittenRounds<'a>>,
    pub(super) closing: Vec<WrittenStatement<'a>>,
    pub(super) objective: Option<(Sense, SyntaxNode<'a>)>,
    /// The keyword.
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) struct WrittenRounds<'a> {
    pub(super) member: Option<Name<'a>>,
    /// A list if there is a member, and otherwise a number.
    pub(super) amount: Option<SyntaxNode<'a>>,
    pub(super) until: Option<SyntaxNode<'a>>,
    pub(super) body: Vec<WrittenStatement<'a>>,
}

#[derive(Debug)]
pub(super) struct InputSection<'a> {
    /// The values of `Word` fields are still missing.
    pub(super) layout: Layout,
    /// In the order of the layout's fields.
    pub(super) fields: Vec<WrittenField<'a>>,
    pub(super) declarations: Vec<Declaration<'a>>,
    pub(super) conditions: Vec<WrittenCondition<'a>>,
    /// Why a search could not read this input, if it could not.
    pub(super) objection_of_a_search: Option<Diagnostic>,
}

#[derive(Debug)]
pub(super) struct WrittenField<'a> {
    pub(super) name: Name<'a>,
    /// What each word of a `Word` field stands for. In a list, those of all its parts in turn.
    pub(super) values: Vec<SyntaxNode<'a>>,
}

#[derive(Debug)]
pub(super) struct WrittenCondition<'a> {
    pub(super) binding: Binding,
    pub(super) kind: WrittenConditionKind<'a>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum WrittenConditionKind<'a> {
    CaseCount {
        least: usize,
        most: usize,
    },
    TileCount {
        amount: SyntaxNode<'a>,
        each: bool,
        tiles: SyntaxNode<'a>,
    },
    Region {
        cells: SyntaxNode<'a>,
        tiles: SyntaxNode<'a>,
    },
    Piece {
        tiles: SyntaxNode<'a>,
        shapes: SyntaxNode<'a>,
        places: Option<SyntaxNode<'a>>,
    },
    Different(SyntaxNode<'a>),
    Rising(SyntaxNode<'a>),
    Solvable,
    Holds(SyntaxNode<'a>),
}

#[derive(Debug)]
pub(super) enum Declaration<'a> {
    Let {
        name: Name<'a>,
        parameters: Vec<Name<'a>>,
        value: SyntaxNode<'a>,
    },
    State {
        name: Name<'a>,
        domain: WrittenDomain<'a>,
        first: Assigned<'a>,
    },
}

#[derive(Debug)]
pub(super) enum WrittenDomain<'a> {
    /// The span is that of the `=`, where a range would have stood.
    Missing(Span),
    Boolean,
    Direction,
    Cell,
    OneOf(Vec<SyntaxNode<'a>>),
    SetOf(Vec<SyntaxNode<'a>>),
}

#[derive(Debug)]
pub(super) struct Start<'a> {
    pub(super) places: Vec<SyntaxNode<'a>>,
    pub(super) body: Vec<WrittenStatement<'a>>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) struct WrittenAction<'a> {
    pub(super) name: Name<'a>,
    pub(super) parameters: Vec<WrittenParameter<'a>>,
    pub(super) cost: Option<SyntaxNode<'a>>,
    pub(super) prints: Option<Vec<WrittenPiece<'a>>>,
    pub(super) body: Vec<WrittenStatement<'a>>,
}

#[derive(Debug)]
pub(super) struct WrittenParameter<'a> {
    pub(super) name: Name<'a>,
    pub(super) options: Vec<SyntaxNode<'a>>,
}

/// An arm of a `match`, or an `enter`. With no values it fits everything.
#[derive(Debug)]
pub(super) struct WrittenArm<'a> {
    pub(super) values: Vec<SyntaxNode<'a>>,
    pub(super) body: Vec<WrittenStatement<'a>>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) struct WrittenAnswer<'a> {
    pub(super) found: Vec<WrittenPiece<'a>>,
    pub(super) condition: Option<SyntaxNode<'a>>,
    pub(super) otherwise: Option<Vec<WrittenPiece<'a>>>,
    pub(super) blank_line_between_cases: bool,
    pub(super) accepts_any_route: bool,
}

#[derive(Debug)]
pub(super) enum WrittenPiece<'a> {
    Text(String),
    Value(SyntaxNode<'a>),
}

#[derive(Debug)]
pub(super) struct WrittenStatement<'a> {
    pub(super) kind: WrittenStatementKind<'a>,
    pub(super) span: Span,
}

#[derive(Debug)]
pub(super) enum WrittenStatementKind<'a> {
    Step(SyntaxNode<'a>),
    Block,
    Let(Name<'a>, Assigned<'a>),
    Assign(Name<'a>, Assigned<'a>),
    /// `+=` or `-=`.
    Change(Name<'a>, Operation, SyntaxNode<'a>),
    /// `=`, `+=` or `-=` on a part of a variable.
    Store(SyntaxNode<'a>, Option<Operation>, SyntaxNode<'a>),
    Pay(SyntaxNode<'a>),
    Raise(SyntaxNode<'a>),
    Deadline(SyntaxNode<'a>),
    If(
        SyntaxNode<'a>,
        Vec<WrittenStatement<'a>>,
        Vec<WrittenStatement<'a>>,
    ),
    Match(SyntaxNode<'a>, Vec<WrittenArm<'a>>),
    Repeat(SyntaxNode<'a>, Vec<WrittenStatement<'a>>),
    For(Name<'a>, SyntaxNode<'a>, Vec<WrittenStatement<'a>>),
    ForAtOnce(Name<'a>, SyntaxNode<'a>, Vec<WrittenStatement<'a>>),
    Break,
}

/// What stands after `=`: a value, or a list to pick from.
#[derive(Debug)]
pub(super) struct Assigned<'a> {
    pub(super) chooser: Option<Chooser>,
    pub(super) value: SyntaxNode<'a>,
}

/// An expression.
#[derive(Debug)]
pub(super) struct SyntaxNode<'a> {
    pub(super) kind: NodeKind<'a>,
    pub(super) parts: Vec<SyntaxNode<'a>>,
    pub(super) span: Span,
    /// The depth of the tree below. The parser bounds it, so that no walk overflows the stack.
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
    /// The function, and the name that it binds. The parts are the list, and one body or more.
    Quantify(Name<'a>, Name<'a>),
    Index,
    Member(Name<'a>),
    /// The list that `p:` stands for.
    Everywhere,
    Record(Vec<Name<'a>>),
    /// An empty list, with the type of its members.
    Empty(Type),
    /// The parts are the cells, the moves, and any clauses.
    Sweep(SweepKind),
    /// It binds the names in its one part.
    Clause(ClauseKind, Vec<Name<'a>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClauseKind {
    Avoiding,
    Where,
    /// The cells that `nearest` looks for.
    Wanted,
    Gaining,
    Modulo,
}
