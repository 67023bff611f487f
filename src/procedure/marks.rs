//! The cells that a search has seen. The next search clears only those, and not the whole grid.

#[derive(Default)]
pub(super) struct VisitMarks {
    pub(super) is_seen: Vec<bool>,
    /// In the order in which they were seen. Only the first `count` of the vector are in use.
    pub(super) queue: Vec<u32>,
    pub(super) count: usize,
}

impl VisitMarks {
    pub(super) fn begin(&mut self, area: usize) {
        self.is_seen.resize(area, false);
        for &index in &self.queue[..self.count] {
            self.is_seen[index as usize] = false;
        }
        self.count = 0;
    }

    pub(super) fn make_room(&mut self, more: usize) {
        if self.queue.len() < self.count + more {
            self.queue.resize(2 * self.count + more, 0);
        }
    }

    /// Adds a cell if it is new.
    #[inline]
    pub(super) fn add(&mut self, index: usize) {
        if !std::mem::replace(&mut self.is_seen[index], true) {
            self.make_room(1);
            self.queue[self.count] = index as u32;
            self.count += 1;
        }
    }
}
