//! Every probability, weight and die that steers the drawing of cases and the hunt.
//!
//! What justifies them is `cargo bench --bench mistakes`, which counts the mistaken solvers that a
//! run exposes; `docs/internals/tests.md` has its figures. They were tuned together, so none is
//! known to be the best by itself, and changing any one changes the inputs of every seed. Limits on
//! work are in [`budgets`](super::budgets).
//!
//! A `_CHANCE` is out of a hundred. A list is a die: each entry is one face, so an entry that
//! stands twice is twice as likely. Where a number stands beside each choice, it counts the faces.

use std::ops::RangeInclusive;

use super::chance::Amount;
use super::scale::Scale;

// Shapes

/// A shape may be as thin as one line.
pub(super) const THIN_SHAPE_CHANCE: u32 = 25;
/// Otherwise its short side has at least this many thirds of the side of a square as large.
pub(super) const SHORT_SIDE_THIRDS: usize = 2;
/// A side that is refused may stray by one more cell after each run of so many attempts.
pub(super) const ATTEMPTS_TO_STRAY_BY_ONE: usize = 4;
/// It may also stray in proportion: by its whole length after so many attempts.
pub(super) const ATTEMPTS_TO_STRAY_BY_ALL: usize = 400;
/// An area on which no case could be drawn grows by one part in so many.
pub(super) const AREA_GROWTH_DIVISOR: usize = 4;

// Recipes

/// Where the rules have leaps and walls, the recipe is a chain of stepping stones.
pub(super) const STONES_CHANCE: u32 = 15;
/// With fewer plentiful tiles than this, no recipe is a ramp.
pub(super) const LEAST_RAMP_TILES: usize = 5;
/// The recipe is a ramp.
pub(super) const RAMP_CHANCE: u32 = 4;
/// The recipe is a ramp, where no grid of a single tile leads to the goal.
pub(super) const NEEDED_RAMP_CHANCE: u32 = 90;
/// A ramp has no walls.
pub(super) const OPEN_RAMP_CHANCE: u32 = 70;
/// An open ramp winds through every cell, and does not rise straight across the grid.
pub(super) const WINDING_RAMP_CHANCE: u32 = 30;
/// It always winds if the rows and columns together are fewer than this.
pub(super) const LEAST_STRAIGHT_RAMP: usize = 30;
/// The markers stand at the two ends of the corridors.
pub(super) const SPREAD_CHANCE: u32 = 30;
/// Walls shut off the far end.
pub(super) const SEALED_CHANCE: u32 = 2;
/// Where in its range a field, a count or a tile of a long range lies.
pub(super) const AMOUNTS: &[Amount] = &[
    Amount::Least,
    Amount::Low,
    Amount::Low,
    Amount::Low,
    Amount::Any,
    Amount::Any,
    Amount::Any,
    Amount::Most,
];
/// A field of letters takes first those that the grid holds.
pub(super) const LETTERS_ON_GRID_CHANCE: u32 = 70;

// Walls

#[derive(Clone, Copy)]
pub(super) enum TextureKind {
    Open,
    Noise,
    Maze,
    Serpentine,
    Spiral,
    Bars,
}

/// The pattern of the walls.
pub(super) const TEXTURES: &[(TextureKind, i32)] = &[
    (TextureKind::Open, 2),
    (TextureKind::Noise, 10),
    (TextureKind::Maze, 3),
    (TextureKind::Serpentine, 2),
    (TextureKind::Spiral, 1),
    (TextureKind::Bars, 2),
];
/// How wide the corridors of a maze, a serpentine or a spiral are.
pub(super) const CORRIDOR_WIDTHS: &[usize] = &[1, 1, 1, 1, 2, 2, 3];
/// How much of a noisy grid is wall.
pub(super) const NOISE_PERCENTS: &[u32] = &[5, 10, 20, 20, 30, 30, 40, 50, 65, 90];
/// How many of a maze's walls are broken.
pub(super) const BROKEN_PERCENTS: &[u32] = &[0, 0, 5, 15, 40];
/// A serpentine runs up and down.
pub(super) const UPRIGHT_CHANCE: u32 = 50;
/// How many straight walls there are.
pub(super) const BAR_COUNTS: RangeInclusive<usize> = 1..=12;
/// There is at most one of them for so many rows and columns.
pub(super) const LINES_PER_BAR: usize = 3;
/// A straight wall runs along a row.
pub(super) const LEVEL_BAR_CHANCE: u32 = 50;
/// A straight wall has a gap.
pub(super) const BAR_GAP_CHANCE: u32 = 75;

// Scattered tiles

#[derive(Clone, Copy)]
pub(super) enum DensityKind {
    Percent,
    Count,
    Each,
}

/// Whether a share of the cells gets a tile, or a few cells do, or one cell for each kind.
pub(super) const DENSITIES: &[DensityKind] = {
    use DensityKind::{Count, Each, Percent};
    &[
        Percent, Percent, Percent, Percent, Percent, Percent, Count, Count, Each,
    ]
};
/// The share of the open cells that get a tile.
pub(super) const SCATTERED_PERCENTS: &[u32] = &[3, 10, 25, 40, 70, 100, 100];
/// The share on a ramp, which many tiles would break.
pub(super) const SCATTERED_PERCENTS_ON_RAMP: &[u32] = &[0, 0, 0, 2, 5, 10, 20];
/// How many cells get a tile, where it is a few.
pub(super) const SCATTERED_COUNTS: &[usize] = &[1, 2, 3, 4, 6, 10];
/// How many kinds of tile are scattered.
pub(super) const SCATTERED_KINDS: &[usize] = &[1, 2, 2, 3, 4, 6, 9, EVERY_KIND, EVERY_KIND];
/// The face that stands for all plentiful tiles.
pub(super) const EVERY_KIND: usize = usize::MAX;
/// A scattered letter brings its twin, as a key brings its door.
pub(super) const SCATTERED_TWIN_CHANCE: u32 = 80;
/// No exit is scattered, since exits cut routes short.
pub(super) const NO_SCATTERED_EXIT_CHANCE: u32 = 70;
/// How many tiles are taken from a long range of integers.
pub(super) const SCATTERED_INTEGERS: &[usize] = &[3, 64, 4096];
/// They come from the whole range, and not only from a low part of it.
pub(super) const WHOLE_RANGE_CHANCE: u32 = 30;
/// The low part reaches at least this far above the least tile.
pub(super) const LEAST_INTEGER_WIDTH: i64 = 3;

#[derive(Clone, Copy)]
pub(super) enum RunMember {
    First,
    Last,
    Any,
}

/// Which tile is taken from a run such as `a..f`. Mistakes gather at its ends.
pub(super) const RUN_MEMBERS: &[RunMember] = &[
    RunMember::First,
    RunMember::First,
    RunMember::Last,
    RunMember::Any,
    RunMember::Any,
];
/// A run that is longer than this is no likelier to be picked.
pub(super) const LONG_RUN: usize = 3;

// Markers

/// There is at most one kind of marker for so many open cells.
pub(super) const CELLS_PER_MARKER_KIND: usize = 3;
/// The optional markers of one count take at most this many thirds of the open cells.
pub(super) const MARKED_THIRDS: i64 = 2;
/// The two ends of the corridors change places.
pub(super) const SWAP_ENDS_CHANCE: u32 = 15;
/// Any of the needed markers stand at the ends, and not the first and the last.
pub(super) const SHUFFLE_MARKERS_CHANCE: u32 = 50;
/// The same on a ramp, which mostly leads only one way.
pub(super) const SHUFFLE_MARKERS_ON_RAMP_CHANCE: u32 = 15;
/// The other markers follow the alphabet along the corridors.
pub(super) const MARKERS_IN_ORDER_CHANCE: u32 = 50;

// Climbing towards a condition

/// Where the condition reads both, a step changes a field and not the tiles.
pub(super) const CLIMB_FIELD_CHANCE: u32 = 40;
/// A figure is made of all the tiles that the condition names, and not of one.
pub(super) const JOINT_FIGURE_CHANCE: u32 = 25;
/// It starts where one of them is, and not anywhere.
pub(super) const FIGURE_IN_PLACE_CHANCE: u32 = 50;
/// The cells on which the condition fails become floor, and not some other tile.
pub(super) const CLEAR_CULPRITS_CHANCE: u32 = 50;
/// All of those cells change, and not only the first.
pub(super) const ALL_CULPRITS_CHANCE: u32 = 70;
/// The count of a tile jumps by up to one cell in so many.
pub(super) const COUNT_JUMP_DIVISOR: usize = 4;
/// Only the failing members of a list change, and not the whole list.
pub(super) const REPLACE_CULPRITS_CHANCE: u32 = 80;
/// An integer is guessed, and not drawn from its range.
pub(super) const GUESS_CHANCE: u32 = 50;
/// A guess starts from the present value, and not from a number in the condition.
pub(super) const GUESS_NEAR_PRESENT_CHANCE: u32 = 30;
/// What a guess adds to that.
pub(super) const GUESS_OFFSETS: RangeInclusive<i64> = -2..=2;

// Loosening

#[derive(Clone, Copy)]
pub(super) enum Loosening {
    /// Digs through the walls from each marker to the next.
    Dig,
    /// Clears this percentage of the tiles that are neither floor nor wall.
    ClearSpecials(u32),
    /// Clears this percentage of all tiles.
    ClearAll(u32),
}

/// What is done in turn to a case that lacks a route, from the gentlest to the most sweeping.
pub(super) const LOOSENINGS_FOR_A_ROUTE: [Loosening; 8] = [
    Loosening::ClearSpecials(25),
    Loosening::Dig,
    Loosening::ClearSpecials(40),
    Loosening::ClearSpecials(60),
    Loosening::ClearAll(30),
    Loosening::ClearAll(50),
    Loosening::ClearAll(70),
    Loosening::ClearAll(100),
];
/// What is done to a case that has too many states to tell whether it has a route.
pub(super) const LOOSENINGS_FOR_FEWER_STATES: [Loosening; 1] = [Loosening::ClearSpecials(70)];

// Mutating a case

/// A row or a column is doubled or removed.
pub(super) const RESIZE_CHANCE: u32 = 8;
/// It is doubled, if the case may grow.
pub(super) const GROW_CHANCE: u32 = 70;
/// One more mutation follows.
pub(super) const FURTHER_MUTATION_CHANCE: u32 = 25;
/// A mutation that changed nothing is the last try.
pub(super) const GIVE_UP_UNCHANGED_CHANCE: u32 = 10;
/// A mutation is at or beside the focus, which is usually the best route.
pub(super) const FOCUS_CHANCE: u32 = 75;
/// It is then on the focus itself.
pub(super) const ON_FOCUS_CHANCE: u32 = 70;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CaseMutation {
    ChangeField,
    MoveMarker,
    SwapNeighbours,
    PaintLine,
    PaintCell,
}

/// What a mutation does.
pub(super) const MUTATIONS: &[(CaseMutation, i32)] = &[
    (CaseMutation::ChangeField, 3),
    (CaseMutation::MoveMarker, 1),
    (CaseMutation::SwapNeighbours, 2),
    (CaseMutation::PaintLine, 1),
    (CaseMutation::PaintCell, 13),
];

#[derive(Clone, Copy)]
pub(super) enum TileSource {
    Floor,
    Wall,
    /// A tile that the grid already holds.
    Grid,
    Alphabet,
}

/// Which tile a mutation paints.
pub(super) const TILE_SOURCES: &[(TileSource, i32)] = &[
    (TileSource::Floor, 2),
    (TileSource::Wall, 2),
    (TileSource::Grid, 2),
    (TileSource::Alphabet, 4),
];
/// How many cells a painted line has.
pub(super) const LINE_LENGTHS: RangeInclusive<usize> = 2..=5;
/// A painted letter's twin is painted somewhere too.
pub(super) const PAINT_TWIN_CHANCE: u32 = 40;
/// An integer field moves by one, and is not drawn anew.
pub(super) const NUDGE_INTEGER_CHANCE: u32 = 70;
/// A cell field moves to a neighbour, and is not drawn anew.
pub(super) const NUDGE_CELL_CHANCE: u32 = 50;

// Richness: how much happens on a best route

/// Points for each of something, up to a number of them.
pub(super) struct CappedWeight {
    each: usize,
    most_counted: usize,
}

impl CappedWeight {
    pub(super) fn points(&self, count: usize) -> usize {
        self.each * count.min(self.most_counted)
    }
}

/// For each action.
pub(super) const RICHNESS_OF_STEPS: CappedWeight = CappedWeight {
    each: 2,
    most_counted: usize::MAX,
};
/// For each change of the variables.
pub(super) const RICHNESS_OF_CHANGES: CappedWeight = CappedWeight {
    each: 2,
    most_counted: 12,
};
/// For each kind of tile that is stepped on.
pub(super) const RICHNESS_OF_TILES: CappedWeight = CappedWeight {
    each: 3,
    most_counted: 8,
};
/// For each kind of move.
pub(super) const RICHNESS_OF_MOVES: CappedWeight = CappedWeight {
    each: 4,
    most_counted: 12,
};
/// For the number in the answer, since an answer of 0 hides most mistakes.
pub(super) const RICHNESS_OF_ANSWER: CappedWeight = CappedWeight {
    each: 4,
    most_counted: 4,
};
/// A case without a route keeps one part in so many of its points.
pub(super) const NO_ROUTE_RICHNESS_DIVISOR: usize = 3;

// Random cases

/// The samples take these in turn: a scale, and the number of changes towards richness.
pub(super) const SAMPLE_KINDS: [(Scale, usize); 5] = [
    (Scale::Tiny, 0),
    (Scale::Tiny, 12),
    (Scale::Small, 2),
    (Scale::Tiny, 4),
    (Scale::Small, 12),
];
/// The same for the small random inputs.
pub(super) const SMALL_RANDOM_KINDS: [(Scale, usize); 6] = [
    (Scale::Tiny, 30),
    (Scale::Small, 30),
    (Scale::Small, 4),
    (Scale::Medium, 6),
    (Scale::Small, 80),
    (Scale::Medium, 1),
];
/// The scale of a case that is drawn in bulk.
pub(super) const BULK_SCALES: &[Scale] = &[Scale::Tiny, Scale::Tiny, Scale::Small];
/// Its number of changes towards richness.
pub(super) const BULK_CHANGES: &[usize] = &[0, 2, 4, 10];
/// From one large random input to the next, the area is halved this often.
pub(super) const HALVINGS_PER_RANK: usize = 2;
/// Below this area, they are evenly spaced instead.
pub(super) const EVENLY_SPACED_AREA: usize = 10_000;
/// The random inputs that a suite keeps, counted from the largest. The extremes stand for rank 0.
pub(super) const SUITE_RANDOM_RANKS: [usize; 5] = [1, 3, 9, 19, 33];

// Files of several cases

/// The case that is given twice is among the smallest samples: one part in so many.
pub(super) const SMALL_SAMPLE_DIVISOR: usize = 4;
/// A growing file takes one sample in so many, from the richest down.
pub(super) const GROWING_STRIDE: usize = 5;

// Climbing towards a counterexample

/// How many cells a climb's cases may have above the least that is allowed.
pub(super) const CLIMB_HEADROOMS: &[usize] = &[8, 12, 16, 16, 20, 24, 24, 32, 48, 64, 100, 160];
/// How many cases a climb draws afresh before it starts to change the best.
pub(super) const FRESH_DRAWS: &[usize] = &[4, 20, 60];
/// They have at least this many thirds of the climb's most cells.
pub(super) const FRESH_AREA_THIRDS: usize = 2;
/// How many points a step may lose and still be taken, which lets a climb leave a local peak.
pub(super) const SLACKS: &[usize] = &[0, 0, 3, 8];
/// A step gets that slack.
pub(super) const SLACK_CHANCE: u32 = 30;
/// A step of shrinking is a mutation, and not a cut.
pub(super) const MUTATE_WHILE_SHRINKING_CHANCE: u32 = 50;

// Extremes

/// The largest shape is scaled down for the contest by one part in so many at a time.
pub(super) const SCALE_DOWN_DIVISOR: usize = 10;
/// How much of the grid is wall in the lighter of the two noisy classic recipes.
pub(super) const LIGHT_NOISE_PERCENT: u32 = 10;
/// The same in the heavier.
pub(super) const HEAVY_NOISE_PERCENT: u32 = 30;
/// A random recipe in the contest has every field and count at its most.
pub(super) const LOADED_RECIPE_CHANCE: u32 = 70;
/// What a level of search depth adds to a route's length. It is often one change from being a step.
pub(super) const WORTH_OF_DEPTH: f64 = 0.25;
/// A step of the climb leaves alone up to this many tenths of the route, from its start.
pub(super) const KEPT_TENTHS: &[usize] = &[0, 0, 5, 9];

// The grids and the lists of procedures. These were not tuned, but are held to the mutation score
// of the catalogue's formulas and runs.

#[derive(Clone, Copy)]
pub(super) enum LandscapeKind {
    Mixture,
    Patches,
    Corridors,
    Slope,
}

/// The pattern of the tiles.
pub(super) const LANDSCAPES: &[LandscapeKind] = {
    use LandscapeKind::{Corridors, Mixture, Patches, Slope};
    &[
        Mixture, Mixture, Mixture, Mixture, Patches, Patches, Corridors, Slope,
    ]
};
/// The most kinds of tile in a landscape.
pub(super) const LANDSCAPE_KINDS: &[usize] = &[2, 3, 4, 8, 64, 64];
/// An alphabet with no more tiles is never cut short.
pub(super) const FEW_KINDS: usize = 4;
/// The commonest tile is listed up to this many more times for each kind of tile.
pub(super) const MOST_COMMONEST_COPIES: i64 = 3;
/// The commonest tile is the floor, and not a random one.
pub(super) const MOSTLY_FLOOR_CHANCE: u32 = 60;
/// A cell of a patch is like the one above it or to its left.
pub(super) const PATCH_CHANCE: u32 = 65;
/// A slope falls from the top left, and does not rise.
pub(super) const FALLING_SLOPE_CHANCE: u32 = 75;
/// It winds through every cell, and does not run straight across the grid.
pub(super) const WINDING_SLOPE_CHANCE: u32 = 30;
/// The percentage of its cells that get a random tile.
pub(super) const SLOPE_NOISES: &[u32] = &[0, 10, 25, 40];
/// Its last cell is like its first, so that it leads nowhere.
pub(super) const DEAD_END_CHANCE: u32 = 10;

#[derive(Clone, Copy)]
pub(super) enum ListMutation {
    Alter,
    Add,
    Remove,
}

/// What a mutation does to one member of a list.
pub(super) const LIST_MUTATIONS: &[ListMutation] = {
    use ListMutation::{Add, Alter, Remove};
    &[Alter, Alter, Alter, Alter, Add, Add, Remove]
};

/// For each round of a run.
pub(super) const RICHNESS_OF_ROUNDS: CappedWeight = CappedWeight {
    each: 1,
    most_counted: 10,
};
/// For each region.
pub(super) const RICHNESS_OF_REGIONS: CappedWeight = CappedWeight {
    each: 2,
    most_counted: 4,
};
/// For each cell of the largest region.
pub(super) const RICHNESS_OF_REGION_CELLS: CappedWeight = CappedWeight {
    each: 1,
    most_counted: 12,
};
/// For each tie, and again for each repeat.
pub(super) const RICHNESS_OF_TIES: CappedWeight = CappedWeight {
    each: 3,
    most_counted: 3,
};
/// For each way that an `if` has gone.
pub(super) const RICHNESS_OF_BRANCHES: CappedWeight = CappedWeight {
    each: 2,
    most_counted: 20,
};
