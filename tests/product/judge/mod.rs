//! `gridproof judge`.

mod diagnosis;
mod files;
mod functions;
mod languages;
mod lines;
#[cfg(unix)]
mod misbehaviour;
mod paths;
mod reference;
mod rounds;
mod sites;
mod templates;
#[cfg(unix)]
mod trouble;
mod warm;

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{Folder, Run, root};

/// One of tests/solutions.
pub fn solution(name: &str) -> String {
    fs::read_to_string(root().join("tests/solutions").join(name)).unwrap()
}

/// The same, but it never moves up.
pub fn mistaken(name: &str) -> String {
    let text = solution(name);
    assert_eq!(text.matches(" = 4").count(), 1);
    text.replace(" = 4", " = 3")
}

/// Builds are kept from one run of the tests to the next, but not among the user's own.
pub fn command(folder: &Folder, arguments: &[&str]) -> Command {
    let mut command = folder.command(arguments);
    command.env(
        "GRIDPROOF_CACHE",
        concat!(env!("CARGO_TARGET_TMPDIR"), "/builds"),
    );
    command
}

/// Edits take long, so they are tried only where a test gives them time.
fn judge(folder: &Folder, arguments: &[&str]) -> Run {
    let mut all = vec!["judge", "--seed", "1"];
    if !arguments.contains(&"--repair-time") && !arguments.contains(&"--no-shrink") {
        all.extend(["--repair-time", "0"]);
    }
    all.extend(arguments);
    Run::of(&mut command(folder, &all), "")
}

/// The JSON report, given that it has this verdict and the exit status that goes with it.
#[track_caller]
fn verdict(folder: &Folder, arguments: &[&str], verdict: &str) -> Value {
    let run = judge(folder, &[&["--json"], arguments].concat());
    assert_eq!(run.status, i32::from(verdict != "AC"), "{run:?}");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(report["verdict"], verdict, "{report:#}");
    report
}

/// A solution passes, and its mistaken twin fails on a legal input with the solver's answer.
#[track_caller]
fn tells_right_from_wrong(problem: &str, name: &str, flags: &[&str]) -> Value {
    let folder = Folder::new();
    folder.write(name, mistaken(name));
    let report = verdict(&folder, &[&[problem, name], flags].concat(), "WA");
    let input = report["input"].as_str().unwrap();
    folder.run(&["validate", problem], input).success();
    assert_eq!(
        report["expected"],
        folder.run(&["solve", problem], input).success()
    );
    assert_ne!(report["actual"], report["expected"]);

    folder.write(name, solution(name));
    let passed = &verdict(
        &folder,
        &[&[problem, name, "--duration", "0.1"], flags].concat(),
        "AC",
    )["passed"];
    assert_eq!(passed["saved failures"], 1);
    report
}
