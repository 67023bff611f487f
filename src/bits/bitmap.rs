//! A row of bits of any length.

use std::hash::Hash;
use std::iter;
use std::ops::Range;

use hashbrown::HashSet;
use multiversion::multiversion;

pub(crate) const WORD_BITS: usize = u64::BITS as usize;

/// Bit `n` is bit `n % 64` of word `n / 64`. The bits after the last are always 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bitmap {
    words: Vec<u64>,
    len: usize,
}

impl Bitmap {
    pub(crate) fn filled(len: usize, value: bool) -> Self {
        let word = if value { u64::MAX } else { 0 };
        let words = iter::repeat_n(word, len.div_ceil(WORD_BITS));
        Self::from_words(words.collect(), len)
    }

    /// An empty one, with room for so many bits.
    pub(crate) fn with_capacity(bits: usize) -> Self {
        Self {
            words: Vec::with_capacity(bits.div_ceil(WORD_BITS)),
            len: 0,
        }
    }

    fn from_words(words: Vec<u64>, len: usize) -> Self {
        debug_assert_eq!(words.len(), len.div_ceil(WORD_BITS));
        let mut bitmap = Self { words, len };
        bitmap.clear_tail();
        bitmap
    }

    /// A bit for each item, which says whether it passes a test.
    #[inline]
    pub(crate) fn of<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> Self {
        Self::of_pairs(items, items, |item, _| test(item))
    }

    /// The same for the items at each place of two slices of one length.
    #[inline]
    pub(crate) fn of_pairs<T: Copy>(left: &[T], right: &[T], test: impl Fn(T, T) -> bool) -> Self {
        Self::from_words(test_pairs(left, right, test), left.len())
    }

    /// A bit for each item, which says whether it is one of some numbers.
    pub(crate) fn of_members<T>(items: &[T], wanted: &[i64]) -> Self
    where
        T: Copy + Eq + Hash + TryFrom<i64>,
    {
        /// A pass for each of so many numbers is quicker than one through a hash set.
        const MOST_PASSES: usize = 16;
        let passes = wanted.len();
        let wanted = wanted.iter().filter_map(|&one| T::try_from(one).ok());
        if passes > MOST_PASSES {
            let wanted: HashSet<T> = wanted.collect();
            return Self::of(items, |item| wanted.contains(&item));
        }
        wanted
            .map(|one| Self::of(items, |item| item == one))
            .reduce(|all, more| all.or(&more))
            .unwrap_or_else(|| Self::filled(items.len(), false))
    }

    pub(crate) fn with_ones(len: usize, ones: impl IntoIterator<Item = usize>) -> Self {
        let mut bitmap = Self::filled(len, false);
        ones.into_iter().for_each(|index| bitmap.insert(index));
        bitmap
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub(crate) fn has(&self, index: usize) -> bool {
        self.words[index / WORD_BITS] >> (index % WORD_BITS) & 1 != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: usize) {
        self.words[index / WORD_BITS] |= 1 << (index % WORD_BITS);
    }

    pub(crate) fn insert_range(&mut self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        let last = range.end - 1;
        let from_first = u64::MAX << (range.start % WORD_BITS);
        let up_to_last = u64::MAX >> (WORD_BITS - 1 - last % WORD_BITS);
        match &mut self.words[range.start / WORD_BITS..=last / WORD_BITS] {
            [first, between @ .., last] => {
                *first |= from_first;
                between.fill(u64::MAX);
                *last |= up_to_last;
            }
            only => only[0] |= from_first & up_to_last,
        }
    }

    /// Adds the ones that another bitmap has in a range, moved so that the range starts at `to`.
    pub(crate) fn insert_part(&mut self, to: usize, other: &Self, range: Range<usize>) {
        let mut done = 0;
        while done < range.len() {
            let (word, bit) = ((to + done) / WORD_BITS, (to + done) % WORD_BITS);
            let count = (WORD_BITS - bit).min(range.len() - done);
            let part =
                other.word_at((range.start + done) as isize) & u64::MAX >> (WORD_BITS - count);
            self.words[word] |= part << bit;
            done += count;
        }
    }

    pub(crate) fn has_any(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    pub(crate) fn count(&self) -> usize {
        count_ones(&self.words)
    }

    /// The places of the ones, rising.
    #[inline]
    pub(crate) fn ones(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(number, &word)| ones_of(word).map(move |bit| number * WORD_BITS + bit))
    }

    /// The same places as `ones`, all at once.
    pub(crate) fn list_ones(&self) -> Vec<u32> {
        list_ones(&self.words, self.count())
    }

    /// The 64 bits from a place on. Those before the first bit and after the last are 0.
    #[inline]
    pub(crate) fn word_at(&self, start: isize) -> u64 {
        // A number below 0 wraps around to one that is too large.
        let number = start.div_euclid(WORD_BITS as isize) as usize;
        let [low, high] = [number, number.wrapping_add(1)]
            .map(|number| u128::from(self.words.get(number).copied().unwrap_or(0)));
        ((high << WORD_BITS | low) >> start.rem_euclid(WORD_BITS as isize)) as u64
    }

    /// So many bits from a place on, as `word_at` gives them.
    pub(super) fn window(&self, start: isize, len: usize) -> Self {
        let starts = (0..len.div_ceil(WORD_BITS)).map(|word| start + (word * WORD_BITS) as isize);
        Self::from_words(starts.map(|start| self.word_at(start)).collect(), len)
    }

    /// Bit `n` of the result is bit `n + distance` of this one.
    pub(crate) fn looking_ahead(&self, distance: isize) -> Self {
        self.window(distance, self.len)
    }

    pub(crate) fn append(&mut self, more: &Self) {
        let used = self.len % WORD_BITS;
        let mut taken = 0;
        if let Some(last) = self.words.last_mut().filter(|_| used > 0) {
            *last |= more.word_at(0) << used;
            taken = WORD_BITS - used;
        }
        let starts = (taken..more.len).step_by(WORD_BITS);
        self.words
            .extend(starts.map(|start| more.word_at(start as isize)));
        self.len += more.len;
    }

    pub(crate) fn and(self, other: &Self) -> Self {
        self.combine(other, |one, other| one & other)
    }

    pub(crate) fn or(self, other: &Self) -> Self {
        self.combine(other, |one, other| one | other)
    }

    pub(crate) fn and_not(self, other: &Self) -> Self {
        self.combine(other, |one, other| one & !other)
    }

    pub(crate) fn inverted(mut self) -> Self {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clear_tail();
        self
    }

    fn combine(mut self, other: &Self, function: impl Fn(u64, u64) -> u64) -> Self {
        debug_assert_eq!(self.len, other.len);
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = function(*word, other);
        }
        self
    }

    fn clear_tail(&mut self) {
        let unused = self.words.len() * WORD_BITS - self.len;
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> unused;
        }
    }
}

/// The places of the ones in a word, rising.
#[inline]
pub(crate) fn ones_of(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn count_ones(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn list_ones(words: &[u64], count: usize) -> Vec<u32> {
    let mut places = vec![0; count];
    let mut listed = 0;
    for (number, &word) in words.iter().enumerate() {
        let mut rest = word;
        let end = listed + word.count_ones() as usize;
        for place in &mut places[listed..end] {
            *place = (number * WORD_BITS) as u32 + rest.trailing_zeros();
            rest &= rest - 1;
        }
        listed = end;
    }
    places
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn test_pairs<T: Copy, F: Fn(T, T) -> bool>(left: &[T], right: &[T], test: F) -> Vec<u64> {
    /// The results of so many tests stand as bytes first, which vector instructions can write.
    const AT_A_TIME: usize = 8 * WORD_BITS;
    let mut results = [0; AT_A_TIME];
    let mut words = Vec::with_capacity(left.len().div_ceil(WORD_BITS));
    for (left, right) in left.chunks(AT_A_TIME).zip(right.chunks(AT_A_TIME)) {
        for (result, (&left, &right)) in results.iter_mut().zip(left.iter().zip(right)) {
            *result = u8::from(test(left, right));
        }
        let (groups, _) = results.as_chunks::<WORD_BITS>();
        for group in &groups[..left.len().div_ceil(WORD_BITS)] {
            let mut word = 0;
            for (number, &eight) in group.as_chunks().0.iter().enumerate() {
                word |= u64::from(bytes_as_bits(eight)) << (8 * number);
            }
            words.push(word);
        }
    }
    words
}

/// Each byte is 0 or 1. The product puts a copy of each at its own place in the top byte.
#[inline(always)]
fn bytes_as_bits(bytes: [u8; 8]) -> u8 {
    (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// A word whose bytes are the bits of a byte.
#[inline(always)]
pub(crate) fn bits_as_bytes(bits: u8) -> u64 {
    const WORDS: [u64; 256] = {
        let mut words = [0; 256];
        let mut bits = 1;
        while bits < words.len() {
            words[bits] = words[bits >> 1] << u8::BITS | bits as u64 & 1;
            bits += 1;
        }
        words
    };
    WORDS[usize::from(bits)]
}
