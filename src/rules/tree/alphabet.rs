//! The tiles that a grid can hold.

use std::ops::RangeInclusive;

use super::Type;
use crate::rules::{NEVER, OUTSIDE, Value};

/// The tiles of a grid. A tile's *code* is its ASCII value, or the integer itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// In the order of the rules file, without repeats.
    Characters(Vec<u8>),
    Integers {
        least: i64,
        most: i64,
        /// The tiles, rising, if there are gaps between them.
        listed: Option<Vec<i64>>,
    },
}

impl Alphabet {
    pub(crate) fn tile_type(&self) -> Type {
        match self {
            Self::Characters(_) => Type::Tile,
            Self::Integers { .. } => Type::Integer,
        }
    }

    pub(crate) fn contains(&self, code: i64) -> bool {
        match self {
            Self::Characters(tiles) => u8::try_from(code).is_ok_and(|tile| tiles.contains(&tile)),
            Self::Integers {
                listed: Some(listed),
                ..
            } => listed.binary_search(&code).is_ok(),
            Self::Integers { least, most, .. } => (*least..=*most).contains(&code),
        }
    }

    pub(crate) fn codes(&self) -> Box<dyn Iterator<Item = i64> + '_> {
        match self {
            Self::Characters(tiles) => Box::new(tiles.iter().map(|&tile| tile.into())),
            Self::Integers {
                listed: Some(listed),
                ..
            } => Box::new(listed.iter().copied()),
            Self::Integers { least, most, .. } => Box::new(*least..=*most),
        }
    }

    /// From the least code to the most.
    pub(crate) fn range(&self) -> RangeInclusive<i64> {
        match *self {
            Self::Characters(_) => {
                self.codes().min().unwrap_or(0)..=self.codes().max().unwrap_or(0)
            }
            Self::Integers { least, most, .. } => least..=most,
        }
    }

    /// Every code, if all of them are below 128. A grid then takes one byte for each cell.
    pub(crate) fn bytes(&self) -> Option<Vec<u8>> {
        self.is_narrow()
            .then(|| self.codes().map(|code| code as u8).collect())
    }

    /// The same letter in the other case, which is often its door or its key.
    pub(crate) fn twin(&self, code: i64) -> Option<i64> {
        let is_letter = matches!(self, Self::Characters(_)) && (code as u8).is_ascii_alphabetic();
        let twin = code ^ i64::from(b'a' - b'A');
        (is_letter && self.contains(twin)).then_some(twin)
    }

    /// Whether every code is from 0 to 127.
    pub(crate) fn is_narrow(&self) -> bool {
        match *self {
            Self::Characters(_) => true,
            Self::Integers { least, most, .. } => least >= 0 && most <= 127,
        }
    }

    pub(crate) fn value(&self, code: i64) -> Value {
        match self {
            Self::Characters(_) => Value::Tile(code as u8 as char),
            Self::Integers { .. } => Value::Integer(code),
        }
    }

    /// What the grid holds off the map.
    pub(crate) fn outside(&self) -> Value {
        match self {
            Self::Characters(_) => Value::Tile(OUTSIDE),
            Self::Integers { .. } => Value::Integer(NEVER),
        }
    }
}
