//! The types of expressions.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Integer,
    Boolean,
    Tile,
    Cell,
    Direction,
    Turn,
    List(Box<Type>),
    /// Held as a list of two lists: the keys, then the values.
    Table(Box<Type>, Box<Type>),
    /// Held as a list with an integer for each cell, in reading order.
    Distances,
    /// The members of `[]`, which fit any type.
    Nothing,
}

impl Type {
    pub(crate) fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub(crate) fn member(&self) -> Option<&Self> {
        match self {
            Self::List(member) => Some(member),
            _ => None,
        }
    }

    pub(crate) fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Table(..) | Self::Distances)
    }

    /// The type that holds the values of both, if there is one.
    pub(crate) fn unify(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Nothing, known) | (known, Self::Nothing) => Some(known.clone()),
            (Self::List(first), Self::List(second)) => first.unify(second).map(Self::list),
            _ => (self == other).then(|| self.clone()),
        }
    }

    fn plural(&self) -> &'static str {
        match self {
            Self::Integer => "integers",
            Self::Boolean => "booleans",
            Self::Tile => "tiles",
            Self::Cell => "cells",
            Self::Direction => "directions",
            Self::Turn => "turns",
            Self::List(_) => "lists",
            Self::Table(..) => "tables",
            Self::Distances => "distance fields",
            Self::Nothing => "nothing",
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer => formatter.write_str("an integer"),
            Self::Nothing => formatter.write_str("nothing"),
            Self::List(member) if **member == Self::Nothing => formatter.write_str("an empty list"),
            Self::List(member) => write!(formatter, "a list of {}", member.plural()),
            _ => write!(formatter, "a {}", self.plural().trim_end_matches('s')),
        }
    }
}
