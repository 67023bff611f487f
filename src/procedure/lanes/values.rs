//! The forms that lanes take, and what can be done in all of them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use multiversion::multiversion;

use crate::bits::{Bitmap, WORD_BITS};
use crate::outcome::{Fault, Stop};
use crate::procedure::arithmetic::WordFunction;
use crate::procedure::runtime::Unstopped;
use crate::procedure::values::{Numbers, SMALL_NEVER, SmallRange, narrowed, widened};
use crate::rules::Span;
use crate::rules::tree::Quantifier;

#[derive(Clone)]
pub(crate) enum Lanes {
    Same(i64),
    Flags(Bitmap),
    Each(Rc<LaneNumbers>),
}

/// A part of some numbers, which may be those of a board.
pub(crate) struct LaneNumbers {
    whole: Rc<Numbers>,
    part: Range<usize>,
    /// If they are small: none is below the first of these, or above the second.
    bounds: OnceCell<[i32; 2]>,
}

/// Asks for the work to be done cell by cell. Any fault does that, and this one is never shown.
pub(crate) fn fall_back() -> Box<Stop> {
    Fault::overflow(Span::default()).into()
}

impl From<Numbers> for Lanes {
    fn from(numbers: Numbers) -> Self {
        let all = 0..numbers.len();
        Self::of_part(Rc::new(numbers), all)
    }
}

/// Each method is told how many lanes there are.
impl Lanes {
    pub(super) fn of_part(whole: Rc<Numbers>, part: Range<usize>) -> Self {
        let bounds = OnceCell::new();
        Self::Each(Rc::new(LaneNumbers {
            whole,
            part,
            bounds,
        }))
    }

    pub(super) fn with_bounds(values: Vec<i32>, bounds: [i32; 2]) -> Self {
        Self::Each(Rc::new(LaneNumbers {
            part: 0..values.len(),
            whole: Rc::new(Numbers::Small(values)),
            bounds: bounds.into(),
        }))
    }

    /// Whether both are one value that a local holds, and not just equal.
    pub(super) fn is_shared_with(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Each(one), Self::Each(other)) if Rc::ptr_eq(one, other))
    }

    /// A least and a most for all lanes. `None` if they are not small, or one may be `never`.
    pub(super) fn bounds(&self) -> Option<[i64; 2]> {
        let bounds = match self {
            Self::Same(word) => [narrowed(*word)?; 2],
            Self::Flags(_) => [0, 1],
            Self::Each(numbers) => {
                let values = self.small(numbers.part.len())?;
                *numbers.bounds.get_or_init(|| extremes(&values))
            }
        };
        (bounds[1] != SMALL_NEVER).then(|| bounds.map(i64::from))
    }

    /// `None` if they may not fit.
    pub(crate) fn small(&self, len: usize) -> Option<Cow<'_, [i32]>> {
        match self {
            Self::Same(word) => Some(vec![narrowed(*word)?; len].into()),
            Self::Flags(flags) => Some(blend(flags, &vec![1; len], &vec![0; len]).into()),
            Self::Each(numbers) => match &*numbers.whole {
                Numbers::Small(values) => Some(values[numbers.part.clone()].into()),
                Numbers::Wide(_) => None,
            },
        }
    }

    pub(crate) fn words(&self, len: usize) -> Cow<'_, [i64]> {
        match self {
            Self::Same(word) => vec![*word; len].into(),
            Self::Flags(flags) => (0..len).map(|lane| i64::from(flags.has(lane))).collect(),
            Self::Each(numbers) => match &*numbers.whole {
                Numbers::Small(values) => values[numbers.part.clone()]
                    .iter()
                    .map(|&value| widened(value))
                    .collect(),
                Numbers::Wide(words) => words[numbers.part.clone()].into(),
            },
        }
    }

    /// For booleans.
    pub(crate) fn into_flags(self, len: usize) -> Bitmap {
        match self {
            Self::Flags(flags) => flags,
            _ => self.within(1..=1, len),
        }
    }

    pub(crate) fn within(&self, range: RangeInclusive<i64>, len: usize) -> Bitmap {
        if let Self::Same(word) = self {
            return Bitmap::filled(len, range.contains(word));
        }
        let Some(values) = self.small(len) else {
            return Bitmap::of(&self.words(len), |word| range.contains(&word));
        };
        let range = SmallRange::of(range);
        Bitmap::of(&values, |value| range.contains(value))
    }

    pub(crate) fn among(&self, list: &[i64], len: usize) -> Bitmap {
        let Some(values) = self.small(len) else {
            return Bitmap::of_members(&self.words(len), list);
        };
        let small_members = list.iter().filter_map(|&word| narrowed(word));
        Bitmap::of_members(&values, &small_members.map(i64::from).collect::<Vec<_>>())
    }

    /// These lanes where a test holds, and the others elsewhere.
    pub(crate) fn or_else(self, test: &Bitmap, others: &Self) -> Self {
        let len = test.len();
        if matches!(
            (&self, others),
            (Self::Flags(_), Self::Flags(_) | Self::Same(_))
        ) {
            let elsewhere = others.clone().into_flags(len).and_not(test);
            return Self::Flags(self.into_flags(len).and(test).or(&elsewhere));
        }
        match (self.small(len), others.small(len)) {
            (Some(then), Some(otherwise)) => Numbers::Small(blend(test, &then, &otherwise)),
            _ => Numbers::Wide(blend(test, &self.words(len), &others.words(len))),
        }
        .into()
    }

    /// What a quantifier makes of all lanes. `None` where it takes whole words to tell.
    pub(crate) fn total(&self, quantifier: Quantifier, len: usize) -> Option<i64> {
        let count = || match self {
            Self::Flags(flags) => flags.count(),
            _ => self.within(1..=1, len).count(),
        };
        match quantifier {
            Quantifier::Any => Some(i64::from(count() > 0)),
            Quantifier::All => Some(i64::from(count() == len)),
            Quantifier::Count => Some(count() as i64),
            Quantifier::Minimum => Some(widened(extremes(&self.small(len)?)[0])),
            Quantifier::Maximum => Some(widened(extremes(&self.small(len)?)[1])),
            _ => {
                let values = self.bounds().and(self.small(len))?;
                Some(values.iter().copied().map(i64::from).sum())
            }
        }
    }

    /// An operation on whole words. A failure is ignored in the lanes that `counting` leaves out.
    #[inline]
    pub(crate) fn zip(
        &self,
        other: &Self,
        len: usize,
        counting: Option<&Bitmap>,
        function: impl WordFunction,
    ) -> Unstopped<Self> {
        if let (&Self::Same(left), &Self::Same(right)) = (self, other) {
            return function(left, right).map(Self::Same).ok_or_else(fall_back);
        }
        let mut has_failed = false;
        let mut results = self.words(len).into_owned();
        let rights = other.words(len);
        for (lane, (left, &right)) in results.iter_mut().zip(&*rights).enumerate() {
            let result = function(*left, right);
            has_failed |= result.is_none() && counting.is_none_or(|lanes| lanes.has(lane));
            *left = result.unwrap_or(0);
        }
        if has_failed {
            return Err(fall_back());
        }
        Ok(Numbers::Wide(results).into())
    }

    /// Puts them at the end of a board that is being made.
    pub(crate) fn append_to(&self, board: &mut Numbers, len: usize) {
        if let Numbers::Small(values) = board {
            if let Some(more) = self.small(len) {
                return values.extend_from_slice(&more);
            }
            if let Numbers::Small(more) = Numbers::of_words(self.words(len).into_owned()) {
                return values.extend(more);
            }
        }
        board.widen().extend_from_slice(&self.words(len));
    }
}

/// Takes each value from `then` where the test holds, and from `otherwise` elsewhere.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn blend<T: Copy>(test: &Bitmap, then: &[T], otherwise: &[T]) -> Vec<T> {
    const HALF: usize = WORD_BITS / 2;
    let mut results = otherwise.to_vec();
    let parts = results.chunks_mut(HALF).zip(then.chunks(HALF));
    for (number, (results, then)) in parts.enumerate() {
        let half = (test.words()[number / 2] >> (number % 2 * HALF)) as u32;
        for (lane, (result, &then)) in (0_u32..).zip(results.iter_mut().zip(then)) {
            *result = std::hint::select_unpredictable(half >> lane & 1 != 0, then, *result);
        }
    }
    results
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(super) fn extremes(values: &[i32]) -> [i32; 2] {
    let (mut least, mut most) = (i32::MAX, i32::MIN);
    for &value in values {
        least = least.min(value);
        most = most.max(value);
    }
    [least, most]
}
