//! What moves in a picture, and what things are called.

use crate::explain::{assert_explained, assert_snapshot};
use crate::support::{Folder, gridproof};

const FLOODED: &str = "3 5\n*..S.\nXXXX.\nD....\n";
const PLAIN_RULES: &str = "input { grid of \".*SG\" }\nstart at 'S'\ngoal tile == 'G'\n\
                           action walk(d in compass) { step d }\n";

fn explain_with(rules: &str, input: &str) -> crate::support::Run {
    let folder = Folder::new();
    folder.write("mine.rules", rules);
    folder.run(&["explain", "mine.rules"], input)
}

/// An entry's rules, as somebody would write them who has never heard of `picture`.
fn without_picture(id: &str) -> String {
    let rules = gridproof(&["show", id, "--rules"], "").success();
    let (before, rest) = rules.split_once("picture {").unwrap();
    before.to_owned() + rest.split_once("\n}\n").unwrap().1
}

#[test]
fn hazards_move() {
    assert_explained("water", "boj-3055", FLOODED);
    assert_explained("blizzards", "aoc-2022-24", "#.###\n#>.<#\n#...#\n###.#\n");
}

#[test]
fn floors_bodies_and_open_walls_are_drawn() {
    assert_explained("floors", "boj-6593", "2 1 2\nS#\n\n.E\n\n0 0 0\n");
    assert_explained("body", "programmers-60063", "[[0,0,0],[1,0,0],[1,1,0]]\n");
    assert_explained("sword", "boj-17836", "3 3 9\n0 2 1\n1 1 1\n1 1 0\n");
}

#[test]
fn waiting_outside_reaches_no_wall_and_no_locked_door() {
    for (rows, reached) in [("**\n*$", 1), ("A*\n*$", 1), ("**\n**", 0)] {
        let input = format!("1\n2 2\n{rows}\n0\n");
        let text = gridproof(&["explain", "boj-9328"], &input).success();
        assert!(text.starts_with(&format!("{reached} of 4 cells")), "{text}");
    }
}

#[test]
fn a_spreading_hazard_and_a_box_need_no_picture() {
    let flood = explain_with(&without_picture("boj-3055"), "1 5\nS.D.*\n").success();
    assert_snapshot("inferred-flood", flood);
    let rules = without_picture("leetcode-1263");
    let pushed = explain_with(&rules, "[[\"S\",\"B\",\".\",\"T\"]]\n").success();
    assert_snapshot("inferred-box", pushed);
}

#[test]
fn a_program_that_never_halts_is_told_so() {
    let text = gridproof(&["explain", "halt"], "1\n1 3\n><@\n").success();
    assert!(text.starts_with("The program never halts.\n"), "{text}");
    let text = explain_with(&without_picture("halt"), "1\n1 3\n><@\n").success();
    assert!(
        text.starts_with("The run never reaches the goal.\n"),
        "{text}"
    );
}

#[test]
fn a_slip_in_a_picture_is_refused_at_its_place() {
    for (line, complaint) in [
        ("hazard '*'", "this needs `at`"),
        ("wall", "this needs the tiles"),
        ("item '*' at here", "only `body`"),
        ("goal at here", "cannot depend on the state"),
        ("wall 'x'", "the grid never holds `x`"),
        ("tile '*' as \"물\"", "one character"),
        ("tile '*' called \" \"", "this word is empty"),
        ("hazard where 1", "expected a"),
        ("wal '*'", "did you mean `wall`"),
    ] {
        let rules = format!("{PLAIN_RULES}picture {{ {line} }}");
        let error = explain_with(&rules, "SG").failure(2);
        assert!(
            error.contains(complaint) && error.contains("mine.rules:5:"),
            "{error}"
        );
    }
}

#[test]
fn a_picture_that_fails_says_so_and_keeps_the_answer() {
    let rules = format!("{PLAIN_RULES}picture {{ hazard '*' where 1 / (cost - 1) > 0 }}");
    let text = explain_with(&rules, "SG*").success();
    assert!(
        text.contains("Answer: 1") && text.contains("line 5 of the rules fails"),
        "{text}"
    );
}

#[test]
fn because_can_still_name_a_variable() {
    let rules =
        format!("state because: 0..1 = 0\n{PLAIN_RULES}enter '*' {{ deadline 5  because = 1 }}");
    assert!(explain_with(&rules, "S*G").success().contains("Answer: 2"));
}

#[test]
fn a_route_that_the_answer_refuses_is_no_success() {
    let text = gridproof(&["explain", "boj-17836"], "3 3 3\n0 0 0\n0 2 0\n0 0 0\n").success();
    let opening =
        "The best route takes 4 actions, which the problem does not accept.\nAnswer: Fail\n";
    assert!(text.starts_with(opening), "{text}");
}

#[test]
fn a_run_shows_its_floors_apart_and_its_pieces_on_the_map() {
    assert_explained("run-floors", "boj-7569", "2 1 2\n1 0\n-1 0\n");
    assert_explained("run-map", "boj-14503", "3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1\n");
}

#[test]
fn a_grid_that_no_board_repeats_is_drawn_too() {
    let rules = "input { grid of -1..9 spaced }\nstate dust = board(p: max(grid[p], 0))\n\
                 run { rounds 1 { dust[top_left] += 1 } }\nanswer \"{dust[top_left]}\"";
    let pictures = |input| explain_with(rules, input).success();
    assert!(pictures("5 -1\n").contains("  grid"));
    assert!(!pictures("5 0\n").contains("  grid"));
}
