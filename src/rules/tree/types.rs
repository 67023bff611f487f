//! The types of expressions.

use std::sync::Arc;

use crate::text::{Locale, Worded};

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
    /// Held as a list with a value for each cell, in reading order: an integer, a tile or a boolean.
    Board(Box<Type>),
    /// Held as a list with a single value for each field.
    Record(Arc<[(String, Type)]>),
    /// The members of `[]`, which fit any type.
    Nothing,
}

impl Type {
    pub(crate) fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub(crate) fn board(self) -> Self {
        Self::Board(Box::new(self))
    }

    /// The names and the types of a record's fields.
    pub(crate) fn fields(&self) -> Option<&[(String, Self)]> {
        match self {
            Self::Record(fields) => Some(fields),
            _ => None,
        }
    }

    /// Whether it is a single value or a record, which lists can be searched for.
    pub(crate) fn is_plain(&self) -> bool {
        self.is_scalar() || self.fields().is_some()
    }

    /// Whether a procedure's function returns it as an array. A list of tiles is a string.
    pub(crate) fn is_returned_as_array(&self) -> bool {
        match self {
            Self::List(member) => **member != Self::Tile,
            _ => matches!(self, Self::Cell | Self::Board(_) | Self::Record(_)),
        }
    }

    pub(crate) fn member(&self) -> Option<&Self> {
        match self {
            Self::List(member) => Some(member),
            _ => None,
        }
    }

    pub(crate) fn is_scalar(&self) -> bool {
        !matches!(
            self,
            Self::List(_) | Self::Table(..) | Self::Board(_) | Self::Record(_)
        )
    }

    /// The type that holds the values of both, if there is one.
    pub(in crate::rules) fn unify(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Nothing, known) | (known, Self::Nothing) => Some(known.clone()),
            (Self::List(first), Self::List(second)) => first.unify(second).map(Self::list),
            _ => (self == other).then(|| self.clone()),
        }
    }

    /// The English noun, in the singular.
    fn english_noun(&self) -> &'static str {
        match self {
            Self::Integer => "integer",
            Self::Boolean => "boolean",
            Self::Tile => "tile",
            Self::Cell => "cell",
            Self::Direction => "direction",
            Self::Turn => "turn",
            Self::List(_) => "list",
            Self::Table(..) => "table",
            Self::Board(_) => "board",
            Self::Record(_) => "record",
            Self::Nothing => "nothing",
        }
    }

    fn korean_noun(&self) -> &'static str {
        match self {
            Self::Integer => "정수",
            Self::Boolean => "불리언",
            Self::Tile => "타일",
            Self::Cell => "칸",
            Self::Direction => "방향",
            Self::Turn => "회전",
            Self::List(_) => "리스트",
            Self::Table(..) => "테이블",
            Self::Board(_) => "보드",
            Self::Record(_) => "레코드",
            Self::Nothing => "빈 값",
        }
    }

    fn in_english(&self) -> String {
        match self {
            Self::Integer => "an integer".to_owned(),
            Self::Nothing => "nothing".to_owned(),
            Self::List(member) if **member == Self::Nothing => "an empty list".to_owned(),
            Self::List(member) => format!("a list of {}s", member.english_noun()),
            Self::Board(member) => format!("a board of {}s", member.english_noun()),
            Self::Record(fields) => format!("a record {}", spelt_out(fields, Locale::English)),
            _ => format!("a {}", self.english_noun()),
        }
    }

    fn in_korean(&self) -> String {
        match self {
            Self::List(member) if **member == Self::Nothing => "빈 리스트".to_owned(),
            Self::List(member) if member.member().is_some() => "리스트의 리스트".to_owned(),
            Self::List(member) => format!("{} 리스트", member.korean_noun()),
            Self::Board(member) => format!("{} 보드", member.korean_noun()),
            Self::Record(fields) => format!("{} 레코드", spelt_out(fields, Locale::Korean)),
            _ => self.korean_noun().to_owned(),
        }
    }
}

fn spelt_out(fields: &[(String, Type)], locale: Locale) -> String {
    let spell = |(name, field): &(String, Type)| {
        let noun = locale.pick(field.english_noun(), field.korean_noun());
        format!("{name}: {noun}")
    };
    let fields: Vec<String> = fields.iter().map(spell).collect();
    format!("({})", fields.join(", "))
}

/// A noun phrase, such as "a list of cells".
impl Worded for Type {
    fn worded(&self, locale: Locale) -> String {
        match locale {
            Locale::English => self.in_english(),
            Locale::Korean => self.in_korean(),
        }
    }
}
