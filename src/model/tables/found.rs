//! What lookups leave for the code to do.

/// What is left to do for a state after its lookups.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Found(pub(super) u64);

impl Found {
    pub(super) const GOAL: u64 = 1 << 63;
    pub(super) const MAYBE_GOAL: u64 = 1 << 62;
    /// The goal must be tested, and every action run.
    pub(crate) const NO_TABLE: Self = Self(!Self::GOAL);

    pub(crate) fn is_goal(self) -> bool {
        self.0 & Self::GOAL != 0
    }

    pub(crate) fn may_be_goal(self) -> bool {
        self.0 & Self::MAYBE_GOAL != 0
    }

    pub(crate) fn must_run(self, action: usize) -> bool {
        self.0 & Self::bit(action) != 0
    }

    pub(super) fn bit(action: usize) -> u64 {
        1 << action.min(61)
    }
}
