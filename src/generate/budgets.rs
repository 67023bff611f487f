//! How much work, and how many attempts, each search for inputs gets.
//!
//! What justifies the figures is `cargo bench --bench mistakes`, which counts the mistaken solvers
//! that a run exposes and times it; see `docs/internals/tests.md`. They were tuned together with
//! the [`weights`](super::weights), so none is known to be the best by itself, and changing any one
//! changes the inputs of every seed.
//!
//! *Work* is counted in states, moves and cells, and never in seconds, so a seed gives the same
//! inputs on any machine. A *charge* is the work that a step counts as.

pub(super) struct Budgets {
    // Drawing one case
    /// Recipes tried before a condition is reported as unmet.
    pub(super) most_draw_attempts: usize,
    /// The attempts end sooner once they have painted this many cells.
    pub(super) draw_cells: usize,
    /// But there are always this many.
    pub(super) least_draw_attempts: usize,
    /// Failed attempts in a round, after which another area is tried.
    pub(super) attempts_per_area: usize,
    /// The same while the least possible area is sought.
    pub(super) attempts_per_least_area: usize,
    /// After failures, an area grows to at most this many cells.
    pub(super) most_grown_area: usize,
    /// An area above this one shrinks if it keeps failing.
    pub(super) large_area: usize,
    /// The failed rounds after which it shrinks.
    pub(super) rounds_at_large_area: usize,
    /// Shapes tried around a wished one.
    pub(super) shape_attempts: usize,
    /// States searched to learn what a tile does.
    pub(super) probe_states: usize,
    /// The most moves that wait in that search.
    pub(super) probe_queue: usize,
    /// Chains of stepping stones tried for one grid.
    pub(super) stone_chains: usize,
    pub(super) stones_per_chain: usize,

    // Making it legal
    /// The charge for repairing a case, besides its cells.
    pub(super) charge_per_repair: u64,
    /// And for each member of a list that a procedure reads.
    pub(super) charge_per_member: u64,
    /// A condition is repaired more than once, since one repair can undo another.
    pub(super) repairs_per_condition: usize,
    /// Random cells tried for each needed tile, before the grid is swept.
    pub(super) placements_per_tile: usize,
    /// Missing tiles are taken from the first so many of their group.
    pub(super) placed_kinds: usize,
    /// The cells that a climb towards a condition may copy, which sets its number of steps.
    pub(super) condition_cells: usize,
    pub(super) least_condition_steps: usize,
    pub(super) most_condition_steps: usize,
    /// Steps without a gain after which that climb ends.
    pub(super) condition_patience: usize,
    /// The most cells of one tile that a climb moves into a figure.
    pub(super) figure_cells: usize,
    /// The most markers that are joined by digging.
    pub(super) dug_markers: usize,
    pub(super) route_check: RouteCheckBudget,
    /// With sets, each state is dearer, and a case with many is beyond any solution anyway.
    pub(super) route_check_with_sets: RouteCheckBudget,
    /// For a procedure, whose states are steps of work.
    pub(super) promise_check: RouteCheckBudget,

    // The first stages of the hunt
    /// The charge for drawing or changing a case in a worker.
    pub(super) charge_per_case: u64,
    /// The work allowed for each change towards a richer case.
    pub(super) work_per_enrichment: u64,
    /// Cases drawn to see whether the rules fail on any.
    pub(super) fault_draws: usize,
    pub(super) fault_work: u64,
    /// Small cases drawn for the first stages to pick from.
    pub(super) samples: usize,
    /// For all workers together.
    pub(super) sample_work: u64,
    /// Cases drawn for an edge case that can be built to order.
    pub(super) draws_per_edge: usize,
    /// Smallest cases drawn for the edge cases that have to turn up by chance.
    pub(super) least_cases_for_edges: usize,
    /// The most inputs that cover branches.
    pub(super) branch_inputs: usize,
    /// States searched for a sample's best route.
    pub(super) branch_states: u64,
    /// A longer route is not searched for branches.
    pub(super) branch_steps: usize,
    /// Pairs of a case with a route and one without, in one file.
    pub(super) alternating_pairs: usize,
    /// Cases in a growing or a shrinking file.
    pub(super) growing_cases: usize,

    // Counterexamples
    /// A mutant is run on no more samples once so many have exposed it.
    pub(super) exposures_among_samples: usize,
    /// A counterexample with more cells is shrunk, or picked only if no smaller will do.
    pub(super) small_counterexample_area: usize,
    /// For all workers together, in the early search for the remaining mutants.
    pub(super) first_seek_work: u64,
    /// The same in the late search.
    pub(super) second_seek_work: u64,
    /// One climb takes at most one part in so many of a search's work.
    pub(super) least_climbs: u64,
    /// And never more than this.
    pub(super) climb_work: u64,
    pub(super) climb_steps: usize,
    /// For shrinking one counterexample.
    pub(super) shrink_work: u64,
    /// The most mirrored and turned counterexamples.
    pub(super) turned_inputs: usize,

    // Random inputs
    pub(super) small_random_inputs: usize,
    /// For each worker.
    pub(super) small_random_work: u64,
    pub(super) large_random_inputs: usize,
    /// For each worker.
    pub(super) large_random_work: u64,
    /// Draws for each large input, until one is neither trivial nor out of reach.
    pub(super) large_random_attempts: usize,
    /// It is trivial if solving it takes less than this, and less than its area.
    pub(super) trivial_random_work: u64,
    /// For each worker that draws cases in bulk.
    pub(super) bulk_base_work: u64,
    /// What it gets besides, for each case asked of it.
    pub(super) bulk_work_per_case: u64,

    // Inputs for a diagnosis
    /// For all the search for a smaller input that shows a known mistake, and for one climb of it.
    pub(super) smaller_case_work: u64,
    pub(super) smaller_climb_work: u64,
    /// The same for the inputs that expose a suspected mistake, in each round.
    pub(super) suspect_case_work: u64,
    pub(super) suspect_climb_work: u64,
    /// The most cells of the cases of a search that are timed against each other.
    pub(super) contrast_area: usize,
    /// For solving one such case.
    pub(super) contrast_case_work: u64,

    // Extremes
    /// The cells of the grid on which recipes compete.
    pub(super) contest_area: usize,
    /// The most recipes that each worker enters.
    pub(super) contest_recipes: usize,
    /// A worker enters classic recipes until it has done this much.
    pub(super) classic_contest_work: u64,
    /// It goes on with random recipes only if it has done no more than this.
    pub(super) random_contest_work: u64,
    /// For solving one case of the contest.
    pub(super) contest_case_work: u64,
    /// A winner that would take more at full size is only enlarged, and not climbed.
    pub(super) climbable_case_work: u64,
    /// The leading recipes that are tried at full size.
    pub(super) enlarged_recipes: usize,
    /// Draws of each, until one is not trivial.
    pub(super) enlarge_attempts: usize,
    /// For all of them, for one aim.
    pub(super) enlarge_work: u64,
    /// An enlarged case that takes more than this is never trivial.
    pub(super) trivial_extreme_work: u64,
    /// The leading recipes from which a climb may start.
    pub(super) extreme_starts: usize,
    /// For the climb of one aim.
    pub(super) extreme_work: u64,
    /// The same for the longest route.
    pub(super) longest_route_work: u64,
    /// For solving one case of a climb.
    pub(super) extreme_case_work: u64,
    /// Steps without a gain after which a climb ends.
    pub(super) extreme_patience: usize,
    /// Where the rules have a set, a case with more states is out of reach.
    pub(super) reach_states: u64,
    /// So is one with more than this for each cell.
    pub(super) reach_states_per_cell: u64,
    /// The charge for finding that out.
    pub(super) reach_charge_per_state: u64,
    /// The most cells in a file full of the hardest cases.
    pub(super) hardest_file_cells: usize,
    /// The most cases in it, if the judge has not published their number.
    pub(super) unpublished_hardest_cases: usize,

    // Suites
    /// A further search for counterexamples, since a suite is made once and used often.
    pub(super) suite_seek_work: u64,
    /// Mutants of each mistake to expose, since solutions try their moves in any order.
    pub(super) suite_variants: usize,
    /// A mutant is run on no more inputs once so many have exposed it.
    pub(super) suite_exposures: usize,
    /// Inputs kept for the branches that they cover.
    pub(super) suite_branch_files: usize,
    /// Mutants are not run on a case with more cells.
    pub(super) audited_area: usize,
}

/// For the search that tells whether a `solvable` case has a route.
#[derive(Clone, Copy)]
pub(super) struct RouteCheckBudget {
    pub(super) base_states: u64,
    pub(super) states_per_cell: u64,
    pub(super) base_charge: u64,
    /// The charge is `charge_per_state` for every `states_per_charge` states.
    pub(super) charge_per_state: u64,
    pub(super) states_per_charge: u64,
}

pub(super) const BUDGETS: Budgets = Budgets {
    // Drawing one case
    most_draw_attempts: 400,
    draw_cells: 20_000_000,
    least_draw_attempts: 12,
    attempts_per_area: 3,
    attempts_per_least_area: 8,
    most_grown_area: 10_000,
    large_area: 1000,
    rounds_at_large_area: 4,
    shape_attempts: 600,
    probe_states: 150,
    probe_queue: 7500,
    stone_chains: 40,
    stones_per_chain: 30,

    // Making it legal
    charge_per_repair: 50,
    charge_per_member: 8,
    repairs_per_condition: 8,
    placements_per_tile: 20,
    placed_kinds: 8,
    condition_cells: 20_000_000,
    least_condition_steps: 20,
    most_condition_steps: 400,
    condition_patience: 40,
    figure_cells: 16,
    dug_markers: 64,
    route_check: RouteCheckBudget {
        base_states: 1000,
        states_per_cell: 250,
        base_charge: 50,
        charge_per_state: 2,
        states_per_charge: 1,
    },
    route_check_with_sets: RouteCheckBudget {
        base_states: 1000,
        states_per_cell: 40,
        base_charge: 50,
        charge_per_state: 20,
        states_per_charge: 1,
    },
    promise_check: RouteCheckBudget {
        base_states: 200_000,
        states_per_cell: 20_000,
        base_charge: 50,
        charge_per_state: 1,
        states_per_charge: 4,
    },

    // The first stages of the hunt
    charge_per_case: 150,
    work_per_enrichment: 5000,
    fault_draws: 120,
    fault_work: 2_000_000,
    samples: 320,
    sample_work: 2_400_000,
    draws_per_edge: 12,
    least_cases_for_edges: 120,
    branch_inputs: 24,
    branch_states: 100_000,
    branch_steps: 60,
    alternating_pairs: 5,
    growing_cases: 12,

    // Counterexamples
    exposures_among_samples: 25,
    small_counterexample_area: 20,
    first_seek_work: 10_000_000,
    second_seek_work: 20_000_000,
    least_climbs: 40,
    climb_work: 400_000,
    climb_steps: 250,
    shrink_work: 400_000,
    turned_inputs: 36,

    // Random inputs
    small_random_inputs: 96,
    small_random_work: 2_500_000,
    large_random_inputs: 16,
    large_random_work: 2_000_000,
    large_random_attempts: 4,
    trivial_random_work: 2000,
    bulk_base_work: 1_000_000,
    bulk_work_per_case: 8000,

    // Inputs for a diagnosis
    smaller_case_work: 3_000_000,
    smaller_climb_work: 40_000,
    suspect_case_work: 3_000_000,
    suspect_climb_work: 300_000,
    contrast_area: 160_000,
    contrast_case_work: 12_000_000,

    // Extremes
    contest_area: 500,
    contest_recipes: 300,
    classic_contest_work: 10_000_000,
    random_contest_work: 2_500_000,
    contest_case_work: 1_500_000,
    climbable_case_work: 2_000_000,
    enlarged_recipes: 12,
    enlarge_attempts: 3,
    enlarge_work: 12_000_000,
    trivial_extreme_work: 20_000,
    extreme_starts: 4,
    extreme_work: 4_000_000,
    longest_route_work: 16_000_000,
    extreme_case_work: 4_000_000,
    extreme_patience: 3000,
    reach_states: 500_000,
    reach_states_per_cell: 1200,
    reach_charge_per_state: 6,
    hardest_file_cells: 1_000_000,
    unpublished_hardest_cases: 3,

    // Suites
    suite_seek_work: 40_000_000,
    suite_variants: 64,
    suite_exposures: 40,
    suite_branch_files: 6,
    audited_area: 2500,
};
