//! Numbers things in the order in which they first come.

use std::hash::Hash;

use hashbrown::HashMap;

pub(super) struct Numbering<T>(HashMap<T, usize>);

impl<T: Eq + Hash> Numbering<T> {
    pub(super) fn new() -> Self {
        Self(HashMap::new())
    }

    pub(super) fn number(&mut self, thing: T) -> usize {
        let next = self.0.len();
        *self.0.entry(thing).or_insert(next)
    }

    pub(super) fn into_list(self) -> Vec<T> {
        let mut things: Vec<_> = self.0.into_iter().collect();
        things.sort_unstable_by_key(|&(_, number)| number);
        things.into_iter().map(|(thing, _)| thing).collect()
    }
}
