//! The choices that people make, rightly or wrongly, when they write a search.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Habits {
    pub(super) key: VisitedKey,
    pub(super) queue: Queue,
    pub(super) marking: Marking,
    pub(super) finish: Finish,
    pub(super) marks_start: bool,
    pub(super) tests_start: bool,
    /// Whether a turn on the spot is checked against whole states, whatever the key.
    pub(super) spares_turns: bool,
    /// Whether a run of ever longer moves ends at the first that is refused.
    pub(super) stops_at_visited: bool,
    /// Whether the queue is emptied when this variable first changes.
    pub(super) commits_to: Option<usize>,
    /// Whether two turns on the spot are also made as one move.
    pub(super) folds_turns: bool,
    pub(super) refusals: Refusals,
    pub(super) short_cut: Option<ShortCut>,
    /// Whether it goes from the goal to the start.
    pub(super) is_reversed: bool,
    /// Whether it is no loop over a queue, but the recursion in `memoised`.
    pub(super) is_memoised: bool,
    pub(super) order: Order,
}

/// What becomes of a neighbouring cell that cannot be entered now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusals {
    Forgotten,
    Marked,
    /// The same, and from the start no cell can be entered that has to be waited for.
    MarkedAtStart,
}

/// Ends a search once a counter has enough left to clear a straight way to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ShortCut {
    pub(super) counter: usize,
    /// How many of the steps are taken to be free: the last one is, if the goal is never a wall.
    pub(super) free_steps: i64,
}

/// What the visited set holds besides the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum VisitedKey {
    Whole,
    Without(usize),
    Nothing,
    /// Only whether this integer is 0.
    IsZero(usize),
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
    /// The order of a deque, as used for costs of 0 and 1.
    CheapestThenNewest,
    /// The order of a heap of tuples: of equal costs, the least or the greatest variables first.
    CheapestThenLeast,
    CheapestThenGreatest,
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
    /// Other moves are tried as the rules list them (0), in reading order (1) or against it (-1).
    pub(super) slant: i8,
    /// A bit for each heading, set if from there the turns on the spot are tried last to first.
    pub(super) reverses_turns: u8,
}

impl Habits {
    /// A correct search for moves of equal cost.
    pub(super) const BREADTH_FIRST: Self = Self {
        key: VisitedKey::Whole,
        queue: Queue::Oldest,
        marking: Marking::OnEntering,
        finish: Finish::GoalLeaves,
        marks_start: true,
        tests_start: true,
        spares_turns: false,
        stops_at_visited: false,
        commits_to: None,
        folds_turns: false,
        refusals: Refusals::Forgotten,
        short_cut: None,
        is_reversed: false,
        is_memoised: false,
        order: Order {
            headings: [0, 1, 2, 3],
            reverses_actions: false,
            slant: 0,
            reverses_turns: 0,
        },
    };

    /// A correct search for any costs.
    pub(super) const DIJKSTRA: Self = Self {
        queue: Queue::Cheapest,
        marking: Marking::UnlessCheaper,
        ..Self::BREADTH_FIRST
    };
}

impl Order {
    /// Every order that can make a difference.
    pub(super) fn all(has_several_actions: bool, has_slanting_moves: bool) -> Vec<Self> {
        let reversals: &[bool] = if has_several_actions {
            &[false, true]
        } else {
            &[false]
        };
        let slants: &[i8] = if has_slanting_moves {
            &[0, 1, -1]
        } else {
            &[0]
        };
        let mut orders = Vec::new();
        // Rules that turn on the spot seldom have a choice of headings too, so both vary together.
        for (headings, reverses_turns) in permutations().zip((0..1 << 4).cycle()) {
            for &reverses_actions in reversals {
                for &slant in slants {
                    orders.push(Self {
                        headings,
                        reverses_actions,
                        slant,
                        reverses_turns,
                    });
                }
            }
        }
        orders
    }
}

/// The 24 orders of 0, 1, 2 and 3: the numbers of four digits in base 4 that use every digit.
fn permutations() -> impl Iterator<Item = [u8; 4]> {
    let numbers = (0..=u8::MAX).map(|number| [0, 2, 4, 6].map(|shift| number >> shift & 3));
    numbers.filter(|digits| (0..4).all(|digit| digits.contains(&digit)))
}
