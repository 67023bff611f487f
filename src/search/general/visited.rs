//! Sets of packed states.

use hashbrown::HashMap;

pub(super) trait Visited {
    /// Tells whether the state is new.
    fn insert(&mut self, state: u64) -> bool;
    fn contains(&self, state: u64) -> bool;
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

    fn bytes(&self) -> usize {
        8 * self.0.len()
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
