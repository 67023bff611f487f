//! `gridproof explain`. `SNAPSHOTS=overwrite cargo test` writes the files in `explained/` anew.

use serde_json::{Value, json};
use snapbox::{Data, assert_data_eq};

use crate::support::{Folder, Run, gridproof, root};

const LEVEL_WITH_A_TRAP: &str = "2 6\n.Aa0A1\n######\n";
const FAIR_LEVEL: &str = "1 4\n0aA1\n";

#[track_caller]
pub fn assert_snapshot(name: &str, text: String) {
    let path = root().join(format!("tests/product/explained/{name}.txt"));
    assert_data_eq!(text, Data::read_from(&path, None).raw());
}

#[track_caller]
pub fn assert_explained(name: &str, problem: &str, input: &str) {
    assert_snapshot(name, gridproof(&["explain", problem], input).success());
}

fn record(folder: &Folder, arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(
        &folder
            .run(&[&["explain", "--json"], arguments].concat(), input)
            .success(),
    )
    .unwrap()
}

/// A corridor that winds through a square, so that the best route is the only one.
fn winding(side: usize) -> String {
    let row = |row: usize| match row % 4 {
        1 => format!("{}0\n", "1".repeat(side - 1)),
        3 => format!("0{}\n", "1".repeat(side - 1)),
        _ => format!("{}\n", "0".repeat(side)),
    };
    format!("{side} {side}\n{}", (0..side).map(row).collect::<String>())
}

#[test]
fn draws_a_route_with_turns_and_long_moves() {
    assert_explained(
        "robot",
        "robot",
        "3 5\n0 0 0 0 1\n1 1 1 0 1\n0 0 0 0 0\n1 1 1\n3 1 2\n",
    );
}

#[test]
fn draws_a_route_that_doubles_back_in_legs() {
    assert_explained("legs", "keys", "3 7\na..0.A.\n###.##.\n1B..##b\n");
}

#[test]
fn draws_a_route_over_numbers() {
    assert_explained(
        "numbers",
        "leetcode-1631",
        "[[1,90,700],[3,4,500],[800,6,12]]\n",
    );
}

#[test]
fn draws_jumps_slides_and_a_second_body() {
    assert_explained("jumps", "boj-1600", "1\n5 2\n0 0 1 1 1\n1 1 1 0 0\n");
    assert_explained(
        "slides",
        "programmers-169199",
        "[\"R..D\",\"D...\",\"G...\"]\n",
    );
    assert_explained("box", "leetcode-1263", r#"[["S",".","B",".","T"]]"#);
}

#[test]
fn says_what_stops_the_agent() {
    assert_explained("doors", "keys", "3 7\n0.a#b#1\n..#####\n.A..B.C\n");
    assert_explained("spent-key", "keys-once", "1 6\n0aA.A1\n");
    assert_explained("flood", "boj-3055", "2 4\nS..D\nXX*X\n");
    assert_explained("lever", "programmers-159993", "[\"SOEXL\"]\n");
    assert_explained("blocked-start", "leetcode-1091", "[[1,0],[0,0]]\n");
}

#[test]
fn shows_the_cells_that_are_counted() {
    assert_explained("beam", "aoc-2023-16", "..\\.\n.-/.\n....\n");
}

#[test]
fn shows_a_trap() {
    assert_explained("trap", "keys-once", LEVEL_WITH_A_TRAP);
}

#[test]
fn shows_the_loop_and_the_odds_of_a_program() {
    assert_explained(
        "programs",
        "halt",
        "4\n2 3\n3>v\n@^<\n2 3\n<@.\n...\n3 4\n.?><\n.@..\n....\n2 3\n?@.\n...\n",
    );
}

#[test]
fn shows_where_chance_wanders_for_ever() {
    assert_explained("wandering", "halt", "1\n3 3\n??.\n??.\n..@\n");
}

#[test]
fn a_door_is_found_among_many_states() {
    let hall = format!("{}\n", ".".repeat(150)).repeat(149);
    let record = record(
        &Folder::new(),
        &["keys"],
        &format!(
            "151 150\n0a{}\n{hall}{}B1\n",
            ".".repeat(148),
            "#".repeat(148)
        )
        .replace(".\n#", "#\n#"),
    );
    assert_eq!(
        record["summary"][2],
        "door B at row 151, column 149 needs b, which is not on the grid"
    );
}

#[test]
fn summarises_a_long_route_on_a_large_grid() {
    let input = winding(201);
    let rules = "input { rows, cols\n grid rows by cols of 0..1 }\nstart at top_left\n\
        goal here == bottom_right\naction walk(d in compass) { step d }\nenter 1 { block }";
    assert_snapshot(
        "large",
        Folder::new()
            .write("maze.rules", rules)
            .run(&["explain", "maze.rules"], input)
            .success(),
    );
}

#[test]
fn colour_adds_nothing_but_colour() {
    let mut command = Folder::new().command(&["explain", "keys-once"]);
    let command = command
        .current_dir(root())
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1");
    let coloured = Run::of(command, LEVEL_WITH_A_TRAP).success();
    assert!(
        coloured.contains("\x1b[1m\x1b[31mTraps:\x1b[0m"),
        "{coloured:?}"
    );
    assert_snapshot("trap", anstream::adapter::strip_str(&coloured).to_string());
}

#[test]
fn json_has_the_route_and_the_trap() {
    let mut record = record(&Folder::new(), &["keys-once"], "1 5\nAa0A1\n");
    assert!(record["engine"].take().is_string());
    let key = json!([{"row": 1, "col": 2}]);
    let door = |col: u32| json!([{"row": 1, "col": col}]);
    let start = json!({
        "action": "start", "row": 1, "col": 3, "cost": 0,
        "state": {"taken": [], "opened": []},
    });
    let fetch = json!({
        "action": "walk west", "row": 1, "col": 2, "cost": 1,
        "state": {"taken": key, "opened": []}, "event": "picks up a",
    });
    let expected = json!({
        "case": 1, "output": "4", "reachable": true, "cost": 4, "engine": null,
        "route": [
            start,
            fetch,
            {"action": "walk east", "row": 1, "col": 3, "cost": 2,
             "state": {"taken": key, "opened": []}},
            {"action": "walk east", "row": 1, "col": 4, "cost": 3,
             "state": {"taken": key, "opened": door(4)}, "event": "opens door A"},
            {"action": "walk east", "row": 1, "col": 5, "cost": 4,
             "state": {"taken": key, "opened": door(4)}},
        ],
        "trap": {"cost": 2, "route": [
            start,
            fetch,
            {"action": "walk west", "row": 1, "col": 1, "cost": 2,
             "state": {"taken": key, "opened": door(1)}, "event": "opens door A, loses the goal"},
        ]},
        "probability": null, "ends": null, "reached": null, "loop": null,
        "summary": [
            "The goal is reached in 4 actions.",
            "Traps: The goal can be put out of reach in 2 actions.",
            "the fatal move is action 2, walk west, which ends at row 1, column 1",
            "from there, whatever it does, the agent can reach 3 of 5 cells",
            "door A at row 1, column 4 needs a, and none is in hand on getting there",
        ],
    });
    assert_eq!(record, expected);
}

#[test]
fn what_was_not_worked_out_is_not_null() {
    let folder = Folder::new();
    let late = record(&folder, &["boj-3055"], "1 3\nSD*\n");
    let reason = "with a deadline, what can still be reached depends on the time of arrival";
    assert_eq!(
        (&late["cost"], &late["trap"]),
        (&json!(1), &json!({"unknown": reason}))
    );

    // The route is one step long, and the states beyond it go on and on.
    let rules = "input { grid of \"SG.\" }\nstate steps: 0..99_999_999 = 0\n\
        start at 'S'\ngoal tile == 'G'\n\
        action roam { let d = random [east, west]  step d  steps += 1 }";
    folder
        .write("roam.rules", rules)
        .write("short.rules", rules.replace("99_999_999", "9"));
    for (arguments, reason) in [
        (
            &["roam.rules", "--max-memory", "4M"][..],
            "that would pass the memory limit, which `--max-memory` sets",
        ),
        (
            &["roam.rules", "--timeout", "1"],
            "that would pass the time limit, which `--timeout` sets",
        ),
    ] {
        let cut = record(&folder, arguments, "GS..\n");
        let unknown = json!({"unknown": reason});
        assert_eq!(
            (&cut["route"][1]["col"], &cut["trap"], &cut["probability"]),
            (&json!(1), &unknown, &unknown)
        );
    }
    let both = folder
        .write("a", "GS..")
        .run(&["explain", "roam.rules", "a", "a", "--timeout", "0.5"], "")
        .success();
    assert_eq!(
        both.matches("a: The goal is reached in 1 action.").count(),
        2
    );
    let failed = record(&folder, &["short.rules"], "GS..\n");
    assert!(
        failed["trap"]["unknown"]
            .as_str()
            .unwrap()
            .starts_with("a rule fails away from the best route, in line 5: ")
    );
}

#[test]
fn fail_on_names_every_bad_level() {
    let folder = Folder::new();
    folder
        .write("fair", FAIR_LEVEL)
        .write("trap", LEVEL_WITH_A_TRAP)
        .write("shut", "1 3\n0A1\n");
    let run = |flaws, files: &[&str]| {
        folder.run(
            &[&["explain", "keys-once", "--fail-on", flaws], files].concat(),
            "",
        )
    };
    let errors = "error: trap: there is a trap, 2 actions from the start\n\
        error: shut: no route reaches the goal\n";
    assert_eq!(
        run("trap,no-route", &["trap", "fair", "shut"]).failure(1),
        errors
    );
    assert_eq!(
        run("trap", &["shut"]).failure(1),
        "error: shut: no route reaches the goal\n"
    );
    assert!(
        run("no-route", &["fair", "trap"])
            .success()
            .starts_with("fair: The goal is reached in 3 actions.\n")
    );
}

#[test]
fn fail_on_does_not_pass_what_it_could_not_check() {
    let error = gridproof(&["explain", "boj-3055", "--fail-on", "trap"], "1 3\nSD*\n").failure(3);
    let reason = "with a deadline, what can still be reached depends on the time of arrival";
    assert_eq!(
        error,
        format!("error: <stdin>: traps were not worked out: {reason}\n")
    );
    let error = gridproof(&["explain", "aoc-2023-16", "--fail-on", "trap"], "..\n").failure(2);
    assert_eq!(
        error,
        "error: `--fail-on` needs rules with a goal, and these have none\n"
    );
}

#[test]
fn picks_a_case() {
    let input = "2\n2 2\n@.\n..\n2 2\n..\n..\n";
    assert_eq!(
        record(&Folder::new(), &["halt", "--case", "2"], input)["output"],
        "#2 NO"
    );
    assert_eq!(
        gridproof(&["explain", "halt", "--case", "3"], input).failure(2),
        "error: there is no case 3: `<stdin>` has 2 cases\n"
    );
}

#[test]
fn the_page_never_replaces_an_input() {
    let folder = Folder::new();
    let error = folder
        .write("level", FAIR_LEVEL)
        .run(&["explain", "keys", "level", "--html", "./level"], "")
        .failure(2);
    assert_eq!(
        error,
        "error: `./level` is an input, so the page is not written over it\n"
    );
    assert_eq!(folder.read("level"), FAIR_LEVEL);
}

#[test]
fn the_recipe_for_level_designers_works() {
    let manual = std::fs::read_to_string(root().join("docs/reference/explain.md"))
        .unwrap()
        .replace("\r\n", "\n");
    let recipe = manual.split("## Guarding a game's levels").nth(1).unwrap();
    let blocks: Vec<&str> = recipe
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap().1)
        .collect();
    let [rules, cellar, tower, session, ..] = blocks[..] else {
        panic!("the recipe has lost a block")
    };
    let (command, errors) = session.split_once('\n').unwrap();
    let arguments: Vec<&str> = command
        .strip_prefix("$ gridproof ")
        .unwrap()
        .split(" > ")
        .next()
        .unwrap()
        .split(' ')
        .collect();
    let folder = Folder::new();
    folder
        .write("game.rules", rules)
        .write("cellar.txt", cellar)
        .write("tower.txt", tower);
    assert_eq!(folder.run(&arguments, "").failure(1), errors);
    let shut = record(&folder, &["game.rules"], "@kDD>\n");
    assert_eq!(
        shut["summary"][2],
        "door D at row 1, column 4 needs k, and none is in hand on getting there"
    );
}
