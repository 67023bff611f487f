//! The number of each packed state that has been found.

use hashbrown::HashMap;

use crate::model::{Graph, Packing};

/// An array with more places than this is not tried, however much memory there is.
const MOST_DENSE: u128 = 1 << 26;

/// Numbers are stored one higher, so that an array of zeros, which the system hands out lazily, is empty.
pub(super) enum Numbers {
    Dense(Vec<u32>),
    Hashed(HashMap<u64, u32>),
}

impl Default for Numbers {
    fn default() -> Self {
        Self::Hashed(HashMap::new())
    }
}

impl Numbers {
    /// An array if it takes a small part of `room`, with the packing that goes with it.
    pub(super) fn new(model: &Graph, room: usize) -> (Self, Packing) {
        match Packing::tight(model) {
            (packing, places) if places <= MOST_DENSE.min(room as u128 / 16) => {
                (Self::Dense(vec![0; places as usize]), packing)
            }
            _ => (Self::default(), Packing::WIDE),
        }
    }

    /// The state's number, which is `next` if it had none.
    #[inline]
    pub(super) fn number(&mut self, state: u64, next: u32) -> u32 {
        let stored = match self {
            Self::Dense(numbers) => &mut numbers[state as usize],
            Self::Hashed(numbers) => numbers.entry(state).or_default(),
        };
        if *stored == 0 {
            *stored = next + 1;
        }
        *stored - 1
    }

    /// A table that grows holds its old entries and twice as many new ones for a moment.
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Dense(numbers) => size_of_val(&numbers[..]),
            Self::Hashed(numbers) => 3 * numbers.allocation_size(),
        }
    }
}
