//! The example that each engine's file opens with.

use super::support::{cost, first_case, parse};
use crate::outcome::Outcome;
use crate::search::{Engine, Solution, Solver};

const INPUT: &str = "input { grid of \".#SGabcA19\" }\nstart at 'S'\n";
const KEYS_IN_A_ROW: &str = "state keys: set of 'a'..'c' = {}\n\
    action walk(d in [east, west]) { step d }\n\
    enter 'a'..'c' { keys += tile }\n\
    enter 'A' { if 'a' not in keys { block } }\n";
const YES_OR_NO: &str = "answer \"yes\" else \"no\"\n";
const YES: Outcome = Outcome::Reached {
    cost: None,
    route: None,
};

fn solve(engine: Engine, rules: &str, grid: &str) -> Solution {
    let problem = parse(&format!("{INPUT}{rules}"));
    let mut solver = Solver::new(&problem).with_engine(engine).for_output_only();
    solver
        .solve(&first_case(&problem, grid))
        .unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn the_flood_from_the_goal_comes_to_the_start() {
    let rules = "state total: 0..7 = 0\ngoal tile == 'G' and total == 5\n\
        action go(n in 1..2) { total = (total + n) % 8  step east }\n";
    let solution = solve(Engine::Flood, &format!("{rules}{YES_OR_NO}"), "S..G\n");
    assert_eq!((solution.outcome, solution.statistics.states), (YES, 6));
}

#[test]
fn a_covered_set_is_never_expanded() {
    let rules = format!("{KEYS_IN_A_ROW}goal tile == 'G'\n{YES_OR_NO}");
    let solution = solve(Engine::Supersets, &rules, "aSbAG\n");
    // One state with no key, two with {a}, and all five cells with {a, b}.
    assert_eq!((solution.outcome, solution.statistics.states), (YES, 8));
}

#[test]
fn a_bound_that_knows_of_the_key_keeps_to_the_best_route() {
    let solution = solve(
        Engine::Guided,
        &format!("{KEYS_IN_A_ROW}goal tile == 'G'"),
        "a.S.AG\n",
    );
    assert_eq!(
        (cost(&solution.outcome), solution.statistics.states),
        (Some(7), 8)
    );
}

#[test]
fn spanning_trees_pick_the_order_of_the_keys() {
    let rules = format!("{KEYS_IN_A_ROW}goal keys == \"abc\"");
    let solution = solve(Engine::Landmarks, &rules, "a.S.b.c\n");
    assert_eq!(
        (cost(&solution.outcome), solution.statistics.states),
        (Some(8), 4)
    );
}

#[test]
fn the_fronts_of_blocks_meet_around_a_wall() {
    let rules = "goal tile == 'G'\naction walk(d in compass) { step d }\nenter '#' { block }";
    assert_eq!(
        cost(&solve(Engine::Blocks, rules, "S..\n.#.\n..G\n").outcome),
        Some(4)
    );
}

#[test]
fn a_spent_budget_is_dominated() {
    let rules = "state spare: 0..1 = 1\ngoal tile == 'G'\n\
        action walk(d in [east, south]) { step d }\n\
        enter '#' { if spare == 0 { block }  spare -= 1  pay 1 }";
    let solution = solve(Engine::Dominance, rules, "S...\n#..G\n");
    // Each cell but the goal, in one mode only.
    assert_eq!(
        (cost(&solution.outcome), solution.statistics.states),
        (Some(4), 7)
    );
}

#[test]
fn the_cheapest_first_never_settles_the_dear_cell() {
    let rules = "goal tile == 'G'\naction walk(d in compass) { step d }\nenter '9' { pay 8 }";
    let solution = solve(Engine::General, rules, "S9G\n111\n");
    assert_eq!(
        (cost(&solution.outcome), solution.statistics.states),
        (Some(4), 5)
    );
}
