//! Sets of packed states.

use hashbrown::HashMap;

use crate::model::Packing;

pub(super) trait Visited {
    /// Tells whether the state is new.
    fn insert(&mut self, state: u64) -> bool;
    fn contains(&self, state: u64) -> bool;
    /// Brings a state's word into the cache, where that is cheap.
    fn peek(&self, _state: u64) -> u64 {
        0
    }
    /// With the room to grow, if that is near.
    fn bytes(&self) -> usize;
}

/// A bit for every state that there could be.
#[derive(Default)]
pub(super) struct Dense(Vec<u64>);

impl Dense {
    pub(super) fn reset(&mut self, states: usize) {
        let words = states.div_ceil(64);
        // Fresh memory is zero already, and costs nothing until it is touched.
        if words > 1 << 17 || self.0.capacity() > 1 << 17 {
            self.0 = Vec::new();
            self.0 = vec![0; words];
        } else {
            self.0.clear();
            self.0.resize(words, 0);
        }
    }
}

impl Visited for Dense {
    #[inline(always)]
    fn insert(&mut self, state: u64) -> bool {
        let word = &mut self.0[(state / 64) as usize];
        let is_new = *word >> (state % 64) & 1 == 0;
        *word |= 1 << (state % 64);
        is_new
    }

    #[inline(always)]
    fn contains(&self, state: u64) -> bool {
        self.0[(state / 64) as usize] >> (state % 64) & 1 != 0
    }

    #[inline(always)]
    fn peek(&self, state: u64) -> u64 {
        self.0[(state / 64) as usize]
    }

    fn bytes(&self) -> usize {
        8 * self.0.len()
    }
}

/// The same bits, one mode after another. Sets change seldom, so on a large grid a front then stays within a few
/// pages of memory, where with the modes side by side each row would have pages of its own.
pub(super) struct ByMode<'a> {
    pub(super) bits: &'a mut Dense,
    pub(super) packing: Packing,
    pub(super) spots: u64,
}

impl ByMode<'_> {
    #[inline(always)]
    fn bit(&self, state: u64) -> u64 {
        u64::from(self.packing.mode(state)) * self.spots + self.packing.spot(state) as u64
    }
}

impl Visited for ByMode<'_> {
    #[inline(always)]
    fn insert(&mut self, state: u64) -> bool {
        self.bits.insert(self.bit(state))
    }

    #[inline(always)]
    fn contains(&self, state: u64) -> bool {
        self.bits.contains(self.bit(state))
    }

    #[inline(always)]
    fn peek(&self, state: u64) -> u64 {
        self.bits.peek(self.bit(state))
    }

    fn bytes(&self) -> usize {
        self.bits.bytes()
    }
}

/// A word for each mode and stretch of 64 spots that is in use. States are packed with 32 bits of mode.
pub(super) struct Hashed(HashMap<u64, u64>);

impl Hashed {
    const BIT: u64 = 63 << 32;

    pub(super) fn new() -> Self {
        Self(HashMap::new())
    }
}

impl Visited for Hashed {
    #[inline]
    fn insert(&mut self, state: u64) -> bool {
        let (word, bit) = (self.0.entry(state & !Self::BIT).or_default(), 1 << (state >> 32 & 63));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }

    #[inline]
    fn contains(&self, state: u64) -> bool {
        self.0.get(&(state & !Self::BIT)).is_some_and(|word| word >> (state >> 32 & 63) & 1 != 0)
    }

    fn bytes(&self) -> usize {
        self.0.allocation_size() * if self.0.len() + (1 << 14) > self.0.capacity() { 3 } else { 1 }
    }
}
