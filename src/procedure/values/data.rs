//! A value of any type.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::cell_set::CellSet;
use super::numbers::Numbers;
use super::packed_lists::PackedLists;
use super::runs::RegionLayout;
use super::word::{cell_of, offset_of, turn_of, word_of};
use crate::bits::Bitmap;
use crate::rules::tree::Type;
use crate::rules::{OUTSIDE, Value};

/// A list may be held in several forms. They are compared and hashed by their members.
#[derive(Clone, Debug)]
pub(crate) enum Data {
    Word(i64),
    Board(Rc<Numbers>),

    /// A record, a list of single values, or an empty list of anything.
    Words(Rc<Vec<i64>>),
    Cells(Rc<CellSet>),
    /// The list with this number, among some that are packed together.
    OneOf(Rc<PackedLists>, u32),

    /// A list whose members have parts. It is never empty, and nor is the next.
    Items(Rc<Vec<Data>>),
    Lists(Rc<PackedLists>),
}

impl Data {
    pub(crate) fn of_words(words: Vec<i64>) -> Self {
        Self::Words(Rc::new(words))
    }

    pub(crate) fn of_board(board: Numbers) -> Self {
        Self::Board(Rc::new(board))
    }

    pub(crate) fn of_cells(bits: Bitmap, cols: usize) -> Self {
        Self::Cells(Rc::new(CellSet::new(bits, cols)))
    }

    pub(crate) fn of_lists(lists: PackedLists) -> Self {
        if lists.count() == 0 {
            return Self::of_words(Vec::new());
        }
        Self::Lists(Rc::new(lists))
    }

    /// The value of a field of the input.
    pub(crate) fn of_value(value: &Value, value_type: &Type) -> Self {
        match (value, value_type) {
            (Value::List(tiles), Type::Board(_)) => {
                Self::of_board(Numbers::of_words(tiles.iter().map(word_of).collect()))
            }
            // No board stands in a list of the input.
            (Value::List(members), _) => members
                .iter()
                .map(|member| Self::of_value(member, &Type::Nothing))
                .collect(),
            (single, _) => Self::Word(word_of(single)),
        }
    }

    #[inline]
    pub(crate) fn word(&self) -> i64 {
        match self {
            Self::Word(word) => *word,
            _ => unreachable!("this was checked to be a single value"),
        }
    }

    #[inline]
    pub(crate) fn board(&self) -> &Rc<Numbers> {
        match self {
            Self::Board(board) => board,
            _ => unreachable!("this was checked to be a board"),
        }
    }

    #[inline]
    pub(crate) fn board_mut(&mut self) -> &mut Numbers {
        match self {
            Self::Board(board) => Rc::make_mut(board),
            _ => unreachable!("this was checked to be a board"),
        }
    }

    /// `None` unless it is a record or a list of single values.
    #[inline]
    pub(crate) fn as_words(&self) -> Option<&[i64]> {
        match self {
            Self::Words(words) => Some(words),
            Self::Cells(set) => Some(set.cells()),
            Self::OneOf(lists, number) => Some(lists.list(*number as usize)),
            Self::Word(_) | Self::Board(_) | Self::Items(_) | Self::Lists(_) => None,
        }
    }

    #[inline]
    pub(crate) fn words(&self) -> &[i64] {
        self.as_words()
            .expect("this was checked to hold single values")
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut Vec<i64> {
        match self {
            Self::Words(words) => Rc::make_mut(words),
            _ => {
                *self = Self::of_words(self.words().to_vec());
                self.words_mut()
            }
        }
    }

    /// `None` unless it is what `regions` gave, and not empty.
    pub(crate) fn as_regions(&self) -> Option<&RegionLayout> {
        match self {
            Self::Lists(lists) => lists.as_regions(),
            _ => None,
        }
    }

    fn has_items(&self) -> bool {
        matches!(self, Self::Items(_) | Self::Lists(_))
    }

    /// The members of a list that has items.
    #[inline]
    pub(crate) fn items_mut(&mut self) -> &mut Vec<Self> {
        match self {
            Self::Items(items) => Rc::make_mut(items),
            _ => {
                *self = Self::Items(Rc::new(self.members().collect()));
                self.items_mut()
            }
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Word(_) => unreachable!("this was checked to have members"),
            Self::Board(board) => board.len(),
            Self::Words(words) => words.len(),
            Self::Cells(set) => set.count,
            Self::OneOf(lists, number) => lists.range(*number as usize).len(),
            Self::Items(items) => items.len(),
            Self::Lists(lists) => lists.count(),
        }
    }

    /// How many words it holds in all.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::Word(_) => 1,
            Self::Items(_) | Self::Lists(_) => self.members().map(|item| item.size()).sum(),
            _ => self.len(),
        }
    }

    /// The member at an offset, from 0.
    #[inline]
    pub(crate) fn get(&self, offset: usize) -> Self {
        match self {
            Self::Board(board) => Self::Word(board.get(offset)),
            Self::Items(items) => items[offset].clone(),
            Self::Lists(lists) => Self::OneOf(Rc::clone(lists), offset as u32),
            _ => Self::Word(self.words()[offset]),
        }
    }

    pub(crate) fn members(&self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (0..self.len()).map(|offset| self.get(offset))
    }

    pub(crate) fn position_of(&self, member: &Self) -> Option<usize> {
        match (self.as_words(), member) {
            (Some(words), Self::Word(word)) => words.iter().position(|other| other == word),
            _ => self.members().position(|item| item == *member),
        }
    }

    /// Appends in place, unless the list is shared.
    pub(crate) fn append(&mut self, more: &Self) {
        if self.has_items() {
            self.items_mut().extend(more.members());
        } else if more.has_items() {
            *self = more.clone();
        } else {
            self.words_mut().extend_from_slice(more.words());
        }
    }

    pub(crate) fn to_value(&self, value_type: &Type) -> Value {
        let all_as = |member: &Type| Value::list_of(self.members().map(|it| it.to_value(member)));
        match value_type {
            Type::Integer | Type::Nothing => Value::Integer(self.word()),
            Type::Boolean => Value::Boolean(self.word() != 0),
            Type::Tile => Value::Tile(char::from_u32(self.word() as u32).unwrap_or(OUTSIDE)),
            Type::Cell => Value::Cell(cell_of(self.word())),
            Type::Direction => Value::Direction(offset_of(self.word())),
            Type::Turn => Value::Turn(turn_of(self.word())),
            Type::List(member) | Type::Board(member) => all_as(member),
            Type::Record(fields) => {
                let fields = self.members().zip(fields.iter());
                Value::list_of(fields.map(|(data, (_, field))| data.to_value(field)))
            }
            Type::Table(key, value) => Value::list_of([
                self.get(0).to_value(&Type::List(key.clone())),
                self.get(1).to_value(&Type::List(value.clone())),
            ]),
        }
    }
}

impl FromIterator<Self> for Data {
    fn from_iter<I: IntoIterator<Item = Self>>(members: I) -> Self {
        let mut members = members.into_iter().peekable();
        match members.peek() {
            None | Some(Self::Word(_)) => {
                Self::of_words(members.map(|member| member.word()).collect())
            }
            Some(_) => Self::Items(Rc::new(members.collect())),
        }
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Board(one), Self::Board(other)) => one == other,
            (Self::Word(one), Self::Word(other)) => one == other,
            (Self::Word(_), _) | (_, Self::Word(_)) => false,
            _ => self.len() == other.len() && self.cmp(other).is_eq(),
        }
    }
}

impl Eq for Data {}

/// Only values of one type are ever compared.
impl Ord for Data {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Self::Word(one), Self::Word(other)) = (self, other) {
            return one.cmp(other);
        }
        match (self.as_words(), other.as_words()) {
            (Some(one), Some(other)) => one.cmp(other),
            _ => self.members().cmp(other.members()),
        }
    }
}

impl PartialOrd for Data {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Data {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Word(word) => word.hash(hasher),
            Self::Board(board) => board.hash(hasher),
            Self::Items(_) | Self::Lists(_) => self.members().for_each(|item| item.hash(hasher)),
            _ => self.words().hash(hasher),
        }
    }
}
