//! The page of `explain --html` and the app, driven in real browsers by `tests/browser`.

use std::path::PathBuf;
use std::process::Command;

use crate::support::{BINARY, Run, root, skip, tool};

fn run_in_browser(file: &str, firefox: Option<PathBuf>) {
    let (Some(node), Some(chromium)) = (tool("node"), tool("chromium")) else {
        return;
    };
    if !root().join("node_modules/puppeteer-core").is_dir() {
        return skip("the browsers' drivers are not installed; `npm ci` installs them");
    }
    let mut command = Command::new(node);
    command
        .args(["--test", file])
        .current_dir(root())
        .env("GRIDPROOF", BINARY)
        .env("CHROMIUM", chromium)
        .envs(firefox.map(|firefox| ("FIREFOX", firefox)));
    Run::of(&mut command, "").success();
}

#[test]
fn the_page_works_in_a_browser() {
    run_in_browser("tests/browser/page.test.js", None);
}

#[test]
fn the_app_works_in_two_browsers() {
    if let (Some(firefox), Some(_), Some(_)) = (tool("firefox"), tool("javac"), tool("python3")) {
        run_in_browser("tests/browser/app.test.js", Some(firefox));
    }
}
