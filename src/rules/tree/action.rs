//! Checked actions and their statements.

use super::{Expression, Template};
use crate::rules::Span;

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) name: String,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) cost: Expression,
    pub(crate) prints: Option<Template>,
    pub(crate) body: Vec<Statement>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) local: usize,
    pub(crate) options: Expression,
}

#[derive(Clone, Debug)]
pub(crate) struct Enter {
    /// A list of tiles that depends on the case alone, or `None` for every tile.
    pub(crate) tiles: Option<Expression>,
    pub(crate) body: Vec<Statement>,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(crate) kind: StatementKind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum StatementKind {
    Step(Expression),
    Block,
    /// Also `let`, and `+=` and `-=` on anything but a set.
    Assign(Target, Expression),
    /// Goes on once for each member of the list.
    Choose(Chooser, Target, Expression),
    /// Adds a member to the set with this variable number.
    Insert(usize, Expression),
    Remove(usize, Expression),
    Pay(Expression),
    Raise(Expression),
    Deadline(Expression),
    If(Expression, Vec<Statement>, Vec<Statement>),
    Match(Expression, Vec<Arm>),
    Repeat(Expression, Vec<Statement>),
    For(usize, Expression, Vec<Statement>),
    Break,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Here,
    Variable(usize),
    Local(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chooser {
    Agent,
    Chance,
}

#[derive(Clone, Debug)]
pub(crate) struct Arm {
    /// A list, or `None` for `else`.
    pub(crate) values: Option<Expression>,
    pub(crate) body: Vec<Statement>,
    pub(crate) span: Span,
}

impl Statement {
    /// The blocks directly inside.
    pub(crate) fn blocks(&self) -> Vec<&[Self]> {
        match &self.kind {
            StatementKind::If(_, then, otherwise) => vec![then, otherwise],
            StatementKind::Match(_, arms) => arms.iter().map(|arm| &arm.body[..]).collect(),
            StatementKind::Repeat(_, body) | StatementKind::For(_, _, body) => vec![body],
            _ => Vec::new(),
        }
    }

    /// Whether this or a statement inside it passes the test.
    pub(crate) fn holds(&self, test: &impl Fn(&StatementKind) -> bool) -> bool {
        test(&self.kind) || self.blocks().into_iter().flatten().any(|inner| inner.holds(test))
    }
}
