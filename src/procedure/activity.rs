//! What happened while a procedure was carried out. It tells a dull case from a telling one.

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RunActivity {
    /// In about the time that one pass of a loop takes.
    pub(crate) work: u64,
    pub(crate) rounds: i64,
    pub(crate) forks: u64,
    /// The most regions that one sweep found, and the cells of the largest that any did.
    pub(crate) regions: usize,
    pub(crate) largest_region: usize,
    /// The most moves that a sweep made in a row.
    pub(crate) farthest: i64,
    /// The most cells that waited in a sweep's queue.
    pub(crate) widest: usize,
    /// The routes to all cells together: the work of a search that has no memo.
    pub(crate) routes: f64,
    /// How often a key of `sorted` decided that was not the first, or several cells were nearest.
    pub(crate) ties: usize,
    /// The members that `distinct` dropped.
    pub(crate) repeats: usize,
    /// For each `if` statement, whether it has failed and whether it has held.
    pub(crate) branches: Vec<[bool; 2]>,
}

impl RunActivity {
    /// A sweep has come to so many cells, after so many moves.
    pub(super) fn note_ring(&mut self, moves: i64, cells: usize) {
        self.farthest = self.farthest.max(moves);
        self.widest = self.widest.max(cells);
    }
}
