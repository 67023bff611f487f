//! Many words, kept in 32 bits each for as long as they all fit.
//!
//! That halves the memory of a board, and doubles the lanes of a vector instruction.

use std::hash::{Hash, Hasher};
use std::ops::{Range, RangeInclusive};

use crate::rules::NEVER;

/// It stands for `never`, so small words are in the order of the words that they stand for.
pub(crate) const SMALL_NEVER: i32 = i32::MAX;

#[derive(Clone, Debug)]
pub(crate) enum Numbers {
    Small(Vec<i32>),
    Wide(Vec<i64>),
}

/// `None` if the word does not fit.
#[inline]
pub(crate) fn narrowed(word: i64) -> Option<i32> {
    let small = word.min(SMALL_NEVER.into()) as i32;
    (widened(small) == word).then_some(small)
}

#[inline]
pub(crate) fn widened(small: i32) -> i64 {
    if small == SMALL_NEVER {
        NEVER
    } else {
        small.into()
    }
}

impl Numbers {
    pub(crate) fn of_words(words: Vec<i64>) -> Self {
        let small: Option<Vec<i32>> = words.iter().map(|&word| narrowed(word)).collect();
        small.map_or(Self::Wide(words), Self::Small)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Small(values) => values.len(),
            Self::Wide(words) => words.len(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> i64 {
        match self {
            Self::Small(values) => widened(values[index]),
            Self::Wide(words) => words[index],
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, word: i64) {
        match (&mut *self, narrowed(word)) {
            (Self::Small(values), Some(small)) => values[index] = small,
            _ => self.widen()[index] = word,
        }
    }

    #[inline]
    pub(crate) fn fill(&mut self, indices: Range<usize>, word: i64) {
        match (&mut *self, narrowed(word)) {
            (Self::Small(values), Some(small)) => values[indices].fill(small),
            _ => self.widen()[indices].fill(word),
        }
    }

    #[cold]
    pub(crate) fn widen(&mut self) -> &mut Vec<i64> {
        match self {
            Self::Wide(words) => words,
            Self::Small(values) => {
                *self = Self::Wide(values.iter().copied().map(widened).collect());
                self.widen()
            }
        }
    }

    fn words(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|index| self.get(index))
    }
}

/// How they are kept makes no difference.
impl PartialEq for Numbers {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Small(one), Self::Small(other)) => one == other,
            _ => self.words().eq(other.words()),
        }
    }
}

impl Hash for Numbers {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Small(values) => values.hash(hasher),
            Self::Wide(words) => match Self::of_words(words.clone()) {
                Self::Small(values) => values.hash(hasher),
                Self::Wide(words) => words.hash(hasher),
            },
        }
    }
}

/// The small words that stand for those of a range.
#[derive(Clone, Copy)]
pub(crate) struct SmallRange {
    least: i32,
    most: i32,
}

impl SmallRange {
    pub(crate) fn of(words: RangeInclusive<i64>) -> Self {
        let (least, most) = words.into_inner();
        if most < i32::MIN.into() {
            return Self { least: 1, most: 0 };
        }
        Self {
            least: least.clamp(i32::MIN.into(), SMALL_NEVER.into()) as i32,
            most: narrowed(most).unwrap_or(SMALL_NEVER - 1),
        }
    }

    #[inline]
    pub(crate) fn contains(self, small: i32) -> bool {
        (self.least <= small) & (small <= self.most)
    }
}
