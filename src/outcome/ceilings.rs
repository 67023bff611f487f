//! The fixed limits on what rules may ask for. The reference and the fast path both keep to them.

/// How many members the sets of a state may range over, all together.
///
/// Each takes one bit of every state.
pub(crate) const MOST_SET_MEMBERS: usize = 1 << 20;

/// How long the answer to one case may be.
pub(crate) const MOST_ANSWER_BYTES: usize = 256 << 20;

/// The fuel that any action has, however small the grid.
const BASE_FUEL: u64 = 4_000_000;
/// On top of that, enough for several passes over the grid.
pub(crate) const FUEL_PER_CELL: u64 = 16;

/// How many loop rounds, choices and list members one action or one constant may take, on a grid
/// of this area.
pub(crate) fn fuel_for(area: usize) -> u64 {
    BASE_FUEL + FUEL_PER_CELL * area as u64
}

/// The same for a round of a run, and for a formula. One list still holds no more than an action's.
pub(crate) fn fuel_for_a_round(area: usize) -> u64 {
    const ACTIONS: u64 = 64;
    ACTIONS * fuel_for(area)
}

/// How many rounds a run makes before it gives up, where nothing but `until` or `break` ends them.
pub(crate) fn most_open_rounds(area: usize) -> i64 {
    const ON_ANY_GRID: i64 = 1_000_000;
    const FOR_A_CELL: i64 = 16;
    ON_ANY_GRID + FOR_A_CELL * area as i64
}
