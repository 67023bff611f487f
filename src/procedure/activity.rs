//! What happened while a procedure was carried out. The search for tests ranks cases by it.

use crate::rules::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RunActivity {
    /// A unit takes about as long as one pass of a loop.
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
    /// How often `sorted` needed a later key to break a tie, or `nearest` found several cells.
    pub(crate) ties: usize,
    /// The members that `distinct` dropped.
    pub(crate) repeats: usize,
    /// For each `if` statement, whether it has failed and whether it has held.
    pub(crate) branches: Vec<[bool; 2]>,
    /// A sampling profile: the work between two looks at the budget goes to the rule at hand.
    pub(crate) profile: Vec<(Span, u64)>,
}

impl RunActivity {
    pub(super) fn note_work(&mut self, span: Span, work: u64) {
        match self.profile.iter_mut().find(|(known, _)| *known == span) {
            Some((_, total)) => *total += work,
            None => self.profile.push((span, work)),
        }
    }

    /// The rule that took the most work, unless there was too little in all to matter.
    pub(crate) fn busiest_rule(&self) -> Option<Span> {
        const NOTICEABLE_WORK: u64 = 1 << 20;
        // Keeping track of forks is no rule's doing.
        let rules = self
            .profile
            .iter()
            .filter(|(span, _)| *span != Span::default());
        let &(span, _) = rules.max_by_key(|(_, work)| work)?;
        (self.work >= NOTICEABLE_WORK).then_some(span)
    }

    /// Notes the cells that a sweep has reached in one number of moves.
    pub(super) fn note_ring(&mut self, moves: i64, cells: usize) {
        self.farthest = self.farthest.max(moves);
        self.widest = self.widest.max(cells);
    }
}
