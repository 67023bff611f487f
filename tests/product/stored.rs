//! What users stored with each release, in tests/stored. Its files are added to, and never changed.

use std::fs;

use serde_json::{Value, json};

use crate::app::{App, open};
use crate::support::{BINARY, Folder, root};

/// A copy of a release's files, since opening them may change them.
fn stored_by(release: &str) -> Folder {
    let folder = Folder::new();
    let stored = root().join("tests/stored").join(release);
    for file in walkdir::WalkDir::new(&stored) {
        let file = file.unwrap().into_path();
        let copy = folder.path().join(file.strip_prefix(&stored).unwrap());
        if file.is_dir() {
            fs::create_dir_all(copy).unwrap();
        } else {
            fs::copy(file, copy).unwrap();
        }
    }
    folder
}

#[test]
fn the_saved_failures_of_every_release_are_run() {
    for release in ["0.1.0", "0.2.0"] {
        let judging = ["judge", "boj-2178", "--json", "--duration", "0"];
        let solving = ["--save", "failures", "--", BINARY, "solve", "boj-2178"];
        let run = stored_by(release).run(&[&judging[..], &solving].concat(), "");
        let report: Value = serde_json::from_str(&run.success()).unwrap();
        assert_eq!(report["passed"]["saved failures"], 1, "{release}");
    }
}

#[test]
fn the_app_opens_all_that_0_2_0_stored() {
    let folder = stored_by("0.2.0");
    let file = |name: &str| folder.read(&format!("app/problems/{name}"));
    let solution = file("boj-2178/solution.txt");
    let rules = file("mine-1/problem.rules");
    let verdict: Value = serde_json::from_str(&file("boj-2178/verdict.json")).unwrap();

    let app = App::start(open(&folder, &[]).env("GRIDPROOF_DATA", "app"));
    let page = app.page();
    for setting in [r#""theme":"dark""#, r#""problem":"boj-2178""#] {
        assert!(page.contains(setting), "{setting}");
    }
    let ask = |question| app.call("/ask", question);
    let draft = |problem, kind| ask(json!({ "draft": { "problem": problem, "kind": kind } }));
    assert_eq!(
        draft("boj-2178", "solution"),
        json!({ "text": solution, "earlier": [1] })
    );
    assert_eq!(draft("boj-2178", "input")["text"], "2 2\n10\n11\n");
    assert_eq!(draft("mine-1", "rules")["text"], rules);
    let earlier = json!({ "problem": "boj-2178", "kind": "solution", "number": 1 });
    assert_eq!(ask(json!({ "earlierDraft": earlier })), "# 첫 번째 시도\n");

    let opened = ask(json!({ "open": { "problem": "boj-2178" } }));
    assert_eq!(
        (&opened["language"], &opened["verdict"]),
        (&json!("python"), &verdict)
    );
    let list = ask(json!({ "list": {} }));
    let listing = list
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["id"] == "boj-2178")
        .unwrap();
    assert_eq!(
        (&listing["lastVerdict"], &listing["isSolved"]),
        (&json!("WA"), &json!(true))
    );
}
