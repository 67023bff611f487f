//! Solutions whose problem is found from their path.

use std::{fs, io};

use serde_json::Value;

use super::{command, judge, verdict};
use crate::support::{Folder, tool};

/// boj-10164.
const ROUTES: &str = "from math import comb
n, m, k = map(int, input().split())
r, c = divmod(max(k - 1, 0), m)
print(comb(r + c, r) * comb(n + m - 2 - r - c, n - 1 - r))
";
const HUB_FOLDER: &str = "all/백준/Silver/10164.\u{2005}격자상의\u{2005}경로";

fn folder_of_solutions() -> Folder {
    let folder = Folder::new();
    for name in [HUB_FOLDER, "all/.cache"] {
        fs::create_dir_all(folder.path().join(name)).unwrap();
    }
    folder
        .write(&format!("{HUB_FOLDER}/경로.py"), ROUTES)
        .write(&format!("{HUB_FOLDER}/README.md"), "")
        .write("all/.cache/10164.py", ROUTES)
        .write("all/2178.py", "print(0)")
        .write("all/1194.py", "")
        .write("all/hello.py", "");
    folder
}

#[test]
fn one_file() {
    let Some(_) = tool("python3") else { return };
    let folder = folder_of_solutions();
    verdict(
        &folder,
        &[&format!("{HUB_FOLDER}/경로.py"), "--duration=0"],
        "AC",
    );
    let run = judge(&folder, &["all/2178.py", "--no-shrink"]);
    assert!(run.failure(1).starts_with("Problem: boj-2178, "));
}

#[test]
fn a_path_that_fits_two_problems_or_none_is_refused() {
    let folder = folder_of_solutions();
    let refusal = |path| judge(&folder, &[path]).failure(2);
    assert!(refusal("all/1194.py").contains("could be for `boj-1194` or `cses-1194`"));
    assert!(refusal("all/hello.py").contains("names no problem"));
    assert!(refusal("keys").contains("no solution follows it"));
    assert!(
        judge(&Folder::new(), &["."])
            .failure(2)
            .contains("source files there: 0")
    );
}

#[test]
fn a_folder_ends_with_a_table() {
    let Some(_) = tool("python3") else { return };
    let folder = folder_of_solutions();
    let run = judge(&folder, &["all", "--duration=0", "--no-shrink"]);
    assert_eq!(run.status, 1, "{run:?}");
    assert!(run.stderr.contains("`boj-1194` or `cses-1194`"), "{run:?}");
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert!(lines[0].starts_with("Wrong answer") && lines[0].contains("boj-2178"));
    assert!(lines[1].starts_with("Accepted") && lines[1].contains("boj-10164"));
    assert!(
        lines[3].starts_with("1 accepted, 1 failed, 2 skipped"),
        "{run:?}"
    );

    let run = judge(&folder, &["all", "--duration=0", "--no-shrink", "--json"]);
    let read = |line| serde_json::from_str::<Value>(line).unwrap();
    let reports: Vec<Value> = run.stdout.lines().map(read).collect();
    assert_eq!(reports.len(), 2);
    assert_eq!(reports[0]["problem"], "boj-2178");
    assert_eq!(reports[0]["verdict"], "WA");
    assert!(reports[1]["file"].as_str().unwrap().ends_with("경로.py"));
}

#[test]
fn the_table_marks_a_solution_that_passed_with_notes() {
    let Some(_) = tool("python3") else { return };
    let swatter = "for case in range(int(input())):
    n, m = map(int, input().split())
    flies = [list(map(int, input().split())) for _ in range(n)]
    corners = [(r, c) for r in range(n - m + 1) for c in range(n - m + 1)]
    most = max(sum(sum(row[c:c + m]) for row in flies[r:r + m]) for r, c in corners)
    print(f'#{case + 1} {most}')
";
    let table = |source: &str| {
        let folder = Folder::new();
        folder.write("swea_2001.py", source);
        let run = judge(&folder, &[".", "--duration=0"]);
        assert_eq!(run.status, 0, "{run:?}");
        run.stdout
    };
    assert!(!table(swatter).contains("notes"));
    // SWEA refuses this import.
    let marked = table(&format!("import sys\n{swatter}"));
    assert!(marked.contains("swea_2001.py  (with notes)\n"), "{marked}");
    assert!(marked.contains("shows the notes"), "{marked}");
}

#[test]
fn a_solution_that_cannot_be_judged_does_not_stop_the_others() {
    let run = judge(
        &folder_of_solutions(),
        &["all", "--compiler", "no-such-compiler"],
    );
    assert_eq!(run.status, 2);
    assert_eq!(run.stdout.matches("Not judged").count(), 2, "{run:?}");
}

#[test]
fn the_command_that_repeats_one_of_a_folder_keeps_the_flags() {
    let Some(_) = tool("python3") else { return };
    let folder = folder_of_solutions();
    let flags = "--no-shrink --save all all --time-limit 5 --duration=0 --json";
    let run = judge(&folder, &flags.split(' ').collect::<Vec<_>>());
    let first: Value = serde_json::from_str(run.stdout.lines().next().unwrap()).unwrap();
    assert_eq!(
        first["repeat"].as_str().unwrap().replace('\\', "/"),
        "gridproof judge --seed 1 --no-shrink --save all boj-2178 all/2178.py \
         --time-limit 5 --duration=0 --json"
    );
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_a_success() {
    let Some(_) = tool("python3") else { return };
    let folder = folder_of_solutions();
    for format in [&[][..], &["--json"]] {
        let (_, unread) = io::pipe().unwrap();
        let mut command = command(&folder, &["judge", "all", "--duration=0", "--no-shrink"]);
        let ended = command.args(format).stdout(unread).output().unwrap();
        assert_eq!(ended.status.code(), Some(1), "{ended:?}");
    }
}
