//! The choices that people make, rightly or wrongly, when they write a search.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Habits {
    pub(super) key: Key,
    pub(super) queue: Queue,
    pub(super) marking: Marking,
    pub(super) finish: Finish,
    pub(super) marks_start: bool,
    pub(super) tests_start: bool,
    /// Whether a move that stays in its cell is checked against whole states, whatever the key.
    pub(super) spares_turns: bool,
    /// Whether a run of ever longer moves ends at the first that is refused.
    pub(super) stops_at_visited: bool,
    /// Whether the queue is emptied when this variable first changes.
    pub(super) commits_to: Option<usize>,
    pub(super) order: Order,
}

/// What the visited set holds besides the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Whole,
    Without(usize),
    Nothing,
    /// Only the number of members of this set.
    SizeOf(usize),
    /// The union of all that this set has held in the cell.
    UnionOf(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Queue {
    Oldest,
    Newest,
    Cheapest,
    /// As a deque for costs of 0 and 1 has it.
    CheapestThenNewest,
}

/// When a state counts as visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marking {
    OnEntering,
    OnLeaving,
    UnlessCheaper,
    UnlessAsCheap,
}

/// When the search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    GoalEnters,
    GoalLeaves,
    QueueEmpties,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Order {
    /// When each of the four headings is tried.
    pub(super) headings: [u8; 4],
    pub(super) reverses_actions: bool,
}

impl Habits {
    /// A correct search for moves of equal cost.
    pub(super) const BREADTH_FIRST: Self = Self {
        key: Key::Whole,
        queue: Queue::Oldest,
        marking: Marking::OnEntering,
        finish: Finish::GoalLeaves,
        marks_start: true,
        tests_start: true,
        spares_turns: false,
        stops_at_visited: false,
        commits_to: None,
        order: Order { headings: [0, 1, 2, 3], reverses_actions: false },
    };

    /// A correct search for any costs.
    pub(super) const DIJKSTRA: Self =
        Self { queue: Queue::Cheapest, marking: Marking::UnlessCheaper, ..Self::BREADTH_FIRST };
}

impl Order {
    pub(super) fn all(has_several_actions: bool) -> Vec<Self> {
        let digits = (0..=u8::MAX).map(|number| [0, 2, 4, 6].map(|shift| number >> shift & 3));
        let permutations = digits.filter(|digits| (0..4).all(|digit| digits.contains(&digit)));
        let reversals = &[false, true][..1 + usize::from(has_several_actions)];
        permutations
            .flat_map(|headings| reversals.iter().map(move |&reverses_actions| Self { headings, reverses_actions }))
            .collect()
    }
}
