//! `gridproof tests`.

use std::collections::BTreeMap;
use std::fs;

use crate::judge::{command, mistaken, solution};
use crate::support::{Folder, Run, tool};

/// boj-2178 on small grids, whose suite is quick to build.
fn small_maze() -> Folder {
    let folder = Folder::new();
    folder.write("maze.rules", folder.run(&["show", "boj-2178", "--rules"], "").success().replace("..100", "..7"));
    folder
}

fn export(folder: &Folder, arguments: &[&str]) -> Run {
    Run::of(&mut command(folder, &[&["tests", "maze.rules"], arguments].concat()), "")
}

fn contents(folder: &Folder, name: &str) -> BTreeMap<String, String> {
    let files = fs::read_dir(folder.path().join(name)).unwrap().map(Result::unwrap);
    files.map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())).collect()
}

#[test]
fn every_input_is_legal_answered_and_explained() {
    let folder = small_maze();
    export(&folder, &["--out", "a/b"]).success();
    let files = contents(&folder, "a/b");
    let names: Vec<&str> = files.keys().filter_map(|name| name.strip_suffix(".in")).collect();
    assert!(names.len() > 3 && files.len() == 2 * names.len() + 1, "{names:?}");
    for name in names {
        let input = &files[&format!("{name}.in")];
        folder.run(&["validate", "maze.rules"], input).success();
        assert_eq!(
            folder.run(&["solve", "maze.rules", "--engine", "reference"], input).success(),
            files[&format!("{name}.out")]
        );
        assert!(files["NOTES"].contains(&format!("\n{name}  ")));
    }
}

#[test]
fn a_seed_gives_the_same_bytes() {
    let folder = small_maze();
    let suite = |name, seed| {
        export(&folder, &["--out", name, "--seed", seed]).success();
        contents(&folder, name).into_iter().filter(|(name, _)| name != "NOTES").collect::<Vec<_>>()
    };
    let first = suite("a", "5");
    assert_eq!(first, suite("b", "5"));
    assert_ne!(first, suite("c", "6"));
}

#[test]
fn a_folder_in_use_is_refused_unless_forced() {
    let folder = small_maze();
    assert_eq!(
        export(&folder, &["--out", "."]).failure(2),
        "error: `.` is not empty\n |\n = help: name another folder, or pass `--force` to replace files of the same names\n"
    );
    folder.write("old.in", "mine");
    let run = export(&folder, &["--out", ".", "--force"]);
    assert!(run.failure(0).starts_with("warning: `.` also holds 1 input from before"));
    assert_eq!(folder.read("old.in"), "mine");
}

#[test]
fn solutions_are_checked_against_the_suite() {
    let Some(_) = tool("gcc") else { return };
    let folder = small_maze();
    let unforeseen = solution("maze.c").replace("steps[0][0] = 1;", "steps[0][0] = 1 + (rows == 6 && cols == 5);");
    folder.write("right.c", solution("maze.c")).write("odd.c", unforeseen).write("low.c", mistaken("maze.c"));
    let said = export(&folder, &["--out", "a", "--wrong", "odd.c", "--accepted", "right.c"]).success();
    assert!(said.ends_with(" exposes odd.c (wrong answer).\nright.c passes the whole suite.\n"), "{said}");
    assert!(contents(&folder, "a").values().any(|text| text.starts_with("6 5\n")));

    let run = export(&folder, &["--out", "b", "--accepted", "low.c"]);
    assert!(run.status == 1 && run.stdout.contains("low.c fails, so either it or the rules are wrong."), "{run:?}");

    let said = export(&folder, &["--out", "c", "--wrong", "right.c", "--duration", "0.1"]).success();
    assert!(said.contains("No case was found that exposes right.c, in "), "{said}");
    assert!(contents(&folder, "c")["NOTES"].ends_with("these solutions:\n- right.c\n"));
}
