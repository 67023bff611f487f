//! The line of a mistake, and the causes that only a real program can show.

use std::fs;

use serde_json::{Value, json};

use super::{judge, mistaken, verdict};
use crate::support::{Folder, tool};

/// The mazes of boj-2178 on at most 12 by 12 cells, so that the extremes take no time.
fn with_small_mazes(name: &str, text: &str) -> Folder {
    let folder = Folder::new();
    let rules = folder.run(&["show", "boj-2178", "--rules"], "").success();
    assert!(rules.contains("2..100"));
    folder
        .write("a.rules", rules.replace("2..100", "2..12"))
        .write(name, text);
    folder
}

fn number_of_line_with(text: &str, part: &str) -> usize {
    1 + text.lines().position(|line| line.contains(part)).unwrap()
}

#[track_caller]
fn changed(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}` in:\n{text}");
    text.replacen(old, new, 1)
}

fn diagnosis(report: &Value) -> &str {
    report["diagnosis"]
        .as_str()
        .unwrap_or_else(|| panic!("{report:#}"))
}

/// The mistaken twin has a 3 for a 4.
#[track_caller]
fn locates_the_slip(name: &str) {
    let text = mistaken(name);
    let folder = with_small_mazes(name, &text);
    let report = verdict(&folder, &["a.rules", name, "--repair-time", "600"], "WA");
    // Either the constant or the loop that it bounds can be mended.
    let places = ["WAYS = 3", "< WAYS"].map(|part| json!([number_of_line_with(&text, part)]));
    assert!(places.contains(&report["lines"]), "{report:#}");
    assert_eq!(report["repair"]["text"], Value::Null);
    assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
}

#[test]
fn an_edit_locates_a_slip_in_java() {
    let Some(_) = tool("javac") else { return };
    locates_the_slip("Maze.java");
}

#[test]
fn an_edit_locates_a_slip_in_cpp() {
    let Some(_) = tool("g++") else { return };
    locates_the_slip("maze.cpp");
}

#[test]
fn the_column_counts_the_indentation() {
    let Some(_) = tool("python3") else { return };
    let folder = with_small_mazes("a.py", "if True:\n    print(1 // 0)\n");
    let report = judge(&folder, &["a.rules", "a.py"]).stdout;
    assert!(report.contains("--> a.py:2:5\n"), "{report}");
}

const MAZE_IN_C: &str = r#"#include <stdio.h>
char maze[13][14];
int steps[12][12], queue[144], dr[] = {0, 1, 0, -1}, dc[] = {1, 0, -1, 0};
int main(void) {
    int rows, cols, tail = 1;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int r = 0; r < rows; r++) if (scanf("%s", maze[r]) != 1) return 1;
    steps[0][0] = 1;
    for (int head = 0; head < tail; head++) for (int d = 0; d < 4; d++) {
        int y = queue[head] / cols, x = queue[head] % cols, r = y + dr[d], c = x + dc[d];
        if (r < 0 || c < 0 || r >= rows || c >= cols) continue;
        if (maze[r][c] == '1' && !steps[r][c]) steps[r][c] = steps[y][x] + 1, queue[tail++] = r * cols + c;
    }
    printf("%d\n", steps[rows - 1][cols - 1]);
}
"#;

#[test]
fn the_place_is_always_shown_and_the_repair_only_on_request() {
    let Some(_) = tool("gcc") else { return };
    let folder = with_small_mazes("a.c", &changed(MAZE_IN_C, "c >= cols", "c >= rows"));
    let text = |flags: &[&str]| {
        judge(
            &folder,
            &[&["a.rules", "a.c", "--repair-time", "600"], flags].concat(),
        )
        .stdout
    };
    let hidden = text(&[]);
    let shown = "11 |         if (r < 0 || c < 0 || r >= rows || c >= rows) continue;\n   \
                 |                                                 ^^^^\n";
    assert!(
        hidden.contains(shown) && !hidden.contains("c >= cols"),
        "{hidden}"
    );
    assert!(
        hidden.find("Expected") < hidden.find("it passes all"),
        "{hidden}"
    );
    let korean = text(&["--show-repair", "--locale", "ko"]);
    assert!(
        korean.contains("고친 줄: if (r < 0 || c < 0 || r >= rows || c >= cols)"),
        "{korean}"
    );
}

#[test]
fn a_program_may_print_0_where_its_mistake_finds_no_route() {
    let Some(_) = tool("gcc") else { return };
    let folder = with_small_mazes("a.c", &changed(MAZE_IN_C, "d < 4", "d < 3"));
    let report = verdict(&folder, &["a.rules", "a.c"], "WA");
    assert!(
        diagnosis(&report).contains("overlooks `north`"),
        "{report:#}"
    );
}

#[test]
fn trouble_with_an_edit_leaves_the_verdict_standing() {
    let Some(_) = tool("python3") else { return };
    let folder = Folder::new();
    // No input can be drawn for these rules, so an edit cannot be judged on fresh ones.
    let rules = "input { n; limit n * n == 1522756, n != 0 }\nanswer \"1\"";
    folder
        .write("a.rules", rules)
        .write("a.py", "input()\nprint(0)\n");
    folder.write("a.in", "1234\n");
    let flags = ["--input", "a.in", "--duration", "0", "--repair-time", "600"];
    let run = judge(&folder, &[&["a.rules", "a.py"], &flags[..]].concat());
    assert_eq!(run.status, 1, "{run:?}");
    assert!(run.stderr.contains("edits could not be tried"), "{run:?}");
}

#[test]
fn a_crash_gives_its_cause_and_its_line() {
    for (needs, name, text) in [
        (
            "python3",
            "a.py",
            "def f(row):\n    return row[9]\n\nf(input())\n",
        ),
        (
            "gcc",
            "a.c",
            "int row[4]; volatile int far = 1 << 28;\nint main(void) { return row[far]; }\n",
        ),
        (
            "javac",
            "Main.java",
            "public class Main { public static void main(String[] none) {\n none[0].length(); } }\n",
        ),
    ] {
        let Some(_) = tool(needs) else { continue };
        let report = verdict(&with_small_mazes(name, text), &["a.rules", name], "RE");
        assert_eq!(
            diagnosis(&report),
            "it uses an index that lies outside an array"
        );
        assert_eq!(report["lines"], json!([2]), "{name}");
    }
}

#[test]
fn endless_recursion_in_javascript_is_named() {
    let Some(_) = tool("node") else { return };
    let folder = with_small_mazes("a.js", "\nconst f = (n) => f(n + 1) + 1;\nf(0);\n");
    let report = verdict(&folder, &["a.rules", "a.js", "--stack-limit", "4M"], "RE");
    assert!(diagnosis(&report).contains("recursion"), "{report:#}");
    assert_eq!(report["lines"], json!([2]));
}

#[test]
fn a_program_that_passes_by_luck_earns_a_note_with_an_input() {
    let Some(_) = tool("gcc") else { return };
    let report = |text: &str| {
        let arguments = ["a.rules", "a.c", "--duration", "1"];
        verdict(&with_small_mazes("a.c", text), &arguments, "AC")
    };
    assert_eq!(report(MAZE_IN_C)["sanitizer"], Value::Null);

    // What it reads before the first row is never used.
    let peeking = changed(
        MAZE_IN_C,
        "if (r < 0 ||",
        "volatile char seen = maze[r][c]; if (r < 0 ||",
    );
    let report = report(&peeking);
    assert_eq!(report["sanitizer"]["line"], 11, "{report:#}");
    assert!(
        report["sanitizer"]["input"]
            .as_str()
            .unwrap()
            .starts_with("2 2\n")
    );
}

#[test]
fn an_array_that_is_one_too_small_is_told_its_limit() {
    let Some(_) = tool("gcc") else { return };
    let text = changed(
        MAZE_IN_C,
        "    steps[0][0] = 1;",
        "    if (rows > 11) return 3;\n    steps[0][0] = 1;",
    );
    let report = verdict(&with_small_mazes("a.c", &text), &["a.rules", "a.c"], "RE");
    let told = "it fails when the grid has 12 rows, the most that is allowed, and passes";
    assert!(diagnosis(&report).starts_with(told), "{report:#}");
}

#[test]
fn unsynchronised_streams_are_named_with_their_line() {
    let Some(_) = tool("g++") else { return };
    let text = changed(MAZE_IN_C, "<stdio.h>", "<iostream>");
    let text = changed(
        &text,
        "if (scanf(\"%d %d\", &rows, &cols) != 2) return 1;",
        "std::ios::sync_with_stdio(false); std::cin >> rows >> cols;",
    );
    let report = verdict(
        &with_small_mazes("a.cpp", &text),
        &["a.rules", "a.cpp"],
        "RE",
    );
    assert!(diagnosis(&report).contains("sync_with_stdio"), "{report:#}");
    assert_eq!(report["lines"], json!([6]));
}
