//! A whole checked rules file.

use std::sync::Arc;

use super::{
    About, Action, Answer, Condition, Enter, Expression, Layout, Picture, Procedure, Type,
};
use crate::rules::{Source, Span};

/// A problem's rules, checked and ready to solve.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) source: Arc<Source>,
    pub(crate) about: Arc<About>,
    pub(crate) layout: Layout,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) constants: Vec<Constant>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) edges_wrap: bool,
    /// Sets `here`, then every variable, then runs the `start` block. It costs 0.
    ///
    /// Before a procedure, it only sets the variables.
    pub(crate) start: Action,
    pub(crate) actions: Vec<Action>,
    pub(crate) enters: Vec<Enter>,
    pub(crate) goal: Option<Expression>,
    /// What stands in place of the actions, the `enter`s and the goal, if there is no agent.
    pub(crate) procedure: Option<Procedure>,
    pub(crate) answer: Answer,
    pub(crate) picture: Arc<Picture>,
    /// The name of every local. No two locals of a problem share a slot.
    pub(crate) locals: Vec<String>,
}

/// A `let` that depends on the case alone. It is evaluated when it is first needed.
#[derive(Clone, Debug)]
pub(crate) struct Constant {
    pub(crate) name: String,
    pub(crate) value: Expression,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    /// The type that reading it gives: a list for a set.
    pub(crate) value_type: Type,
    pub(crate) domain: Domain,
    pub(crate) span: Span,
}

/// The values that a variable may hold between actions. The expressions depend on the case alone.
#[derive(Clone, Debug)]
pub(crate) enum Domain {
    Range(Expression, Expression),
    OneOf(Expression),
    Cell,
    SetOf(Expression),
    /// Every value of its type. Only a procedure has such variables, and no others.
    Any,
}
