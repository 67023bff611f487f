//! The checked tree: names resolved, types known, functions inlined.
//!
//! It is plain data with spans, so a mistaken rule is a clone with one node rewritten.
//! What each kind of node may do is listed once, in `effects`.

mod about;
mod action;
mod alphabet;
mod answer;
pub(crate) mod build;
mod condition;
mod effects;
mod expression;
mod language;
mod layout;
mod limits;
mod picture;
mod problem;
mod procedure;
mod questions;
mod sweep;
mod types;

pub(crate) use about::{About, Example, Family, NameWord};
pub(crate) use action::{Action, Arm, Chooser, Enter, Parameter, Statement, StatementKind, Target};
pub(crate) use alphabet::Alphabet;
pub(crate) use answer::{Answer, Piece, Template};
pub(crate) use condition::{Binding, Condition, ConditionKind, MemberRule};
pub(crate) use effects::{CasePart, NodeEffect, Storage};
pub(crate) use expression::{
    BoardOperation, Expression, ExpressionKind, Operation, Quantifier, Reading, Sweep,
};
pub(crate) use language::Language;
pub(crate) use layout::{
    Argument, CallSite, CellFormat, Field, FieldKind, Framing, GridLayout, Layout, Line, ListField,
    ListStyle, Size,
};
pub(crate) use limits::{Site, Stated, StatedLimits};
pub(crate) use picture::{Depiction, DepictionKind, Look, Picture, Whereabouts};
pub use problem::Problem;
pub(crate) use problem::{Constant, Domain, Variable};
pub(crate) use procedure::{Objective, Procedure, RoundSchedule, Rounds, Sense};
pub(crate) use sweep::{SweepKind, SweepSlip};
pub(crate) use types::Type;
