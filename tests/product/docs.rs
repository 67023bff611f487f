//! The manual is run: its rules with their examples, and its transcripts.
//!
//! A block of code whose first line is a comment with a file's name is saved under that name. So is
//! what follows `$ cat NAME` in a `console` block. There, `...` stands for any lines and `[..]` for
//! any part of a line.
//!
//! `SNAPSHOTS=overwrite cargo test table_of_problems` writes the table of problems anew.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use gridproof::Problem;
use snapbox::{Data, assert_data_eq};
use tempfile::NamedTempFile;

use crate::support::{Folder, files_under, gridproof, root, tool};

const ABOVE_THE_PROBLEMS: &str = "\
# Problems · 문제 목록

<!-- Generated from the catalogue by `SNAPSHOTS=overwrite cargo test table_of_problems`. -->

Any name in the first column can be a command's `PROBLEM`, and `gridproof show NAME` prints the statement.
첫 열의 이름을 명령에 그대로 쓰면 됩니다. 문제 설명은 `gridproof show 이름` 명령으로 봅니다.

The statements and examples are this project's own, and model-written. They are summaries, so the
site's page has the last word. The links have not been checked.
문제 설명과 예제는 언어 모델이 따로 쓴 요약이므로 원문이 우선합니다. 링크는 확인하지 않았습니다.
";

struct Block {
    language: String,
    text: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let text = fs::read_to_string(root().join(page)).unwrap();
    let fenced = text.split("\n```").skip(1).step_by(2);
    let parts = fenced.map(|block| block.split_once('\n').unwrap());
    parts
        .map(|(language, text)| Block {
            language: language.to_owned(),
            text: format!("{text}\n"),
        })
        .collect()
}

fn pages() -> Vec<String> {
    let manual = files_under(&root().join("docs"), &["md"])
        .into_iter()
        .map(|path| path.strip_prefix(root()).unwrap().display().to_string());
    let others = [
        "README.md",
        "README.ko.md",
        "ARCHITECTURE.md",
        "CHANGELOG.md",
    ];
    manual.chain(others.map(str::to_owned)).collect()
}

#[test]
fn all_rules_give_their_examples() {
    let mut count = 0;
    for page in pages() {
        for block in blocks(&page)
            .iter()
            .filter(|block| block.language == "rules")
        {
            let problem =
                Problem::parse(&page, &block.text).unwrap_or_else(|error| panic!("{error}"));
            assert!(
                problem.examples().next().is_some(),
                "rules in {page} have no example:\n{}",
                block.text
            );
            let folder = Folder::new();
            folder.write("page.rules", &block.text);
            for (input, output) in problem.examples() {
                assert_eq!(
                    folder.run(&["solve", "page.rules"], input).success(),
                    output,
                    "in {page}"
                );
            }
            count += 1;
        }
    }
    assert!(count >= 6, "only {count} blocks of rules were found");
}

/// A page without its blocks of code.
fn prose(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    text.split("\n```").step_by(2).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(path: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let mut words = heading.trim_start_matches('#').trim().to_lowercase();
        words.retain(|it| it.is_alphanumeric() || matches!(it, ' ' | '-' | '_'));
        words.replace(' ', "-")
    };
    let text = prose(path);
    let headings = text.lines().filter(|line| line.starts_with('#'));
    headings.map(anchor).collect()
}

#[test]
fn all_links_lead_to_files_and_headings() {
    for page in pages() {
        let here = root().join(&page);
        let text = prose(&here);
        let targets = ["](", "src=\"", "srcset=\""]
            .into_iter()
            .flat_map(|opening| text.split(opening).skip(1))
            .map(|rest| rest.split([')', '"']).next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let path = match file {
                "" => here.clone(),
                _ => here.with_file_name(file),
            };
            assert!(
                path.exists()
                    && (anchor.is_empty() || anchors(&path).iter().any(|it| it == anchor)),
                "{page} links to {target}"
            );
        }
    }
}

/// A problem's row, from the titles, the names and the address with which `show` begins.
fn row_of(id: &str) -> String {
    let shown = gridproof(&["show", id], "").success();
    let lines: Vec<&str> = shown.lines().collect();
    let (english, korean) = lines[0].split_once(" / ").unwrap_or((lines[0], ""));
    let names = lines[1].replace(", also ", ", ").replace(", ", "`, `");
    let site = match lines[2].split('/').nth(2) {
        Some(host) => format!("[{}]({})", host.trim_start_matches("www."), lines[2]),
        None => String::new(),
    };
    format!("| `{names}` | {korean} | {english} | {site} |\n")
}

#[test]
fn the_table_of_problems_is_the_catalogue() {
    let english = gridproof(&["list"], "").success();
    let korean = gridproof(&["list", "--locale", "ko"], "").success();
    let mut page = ABOVE_THE_PROBLEMS.to_owned();
    for (family, in_korean) in english.split("\n\n").zip(korean.split("\n\n")) {
        let heading = family.lines().next().unwrap();
        let korean_heading = in_korean.lines().next().unwrap();
        page += &format!("\n## {heading} · {korean_heading}\n\n");
        page += "| name | 제목 | title | site |\n|---|---|---|---|\n";
        for line in family.lines().skip(1) {
            page += &row_of(line.split(' ').next().unwrap());
        }
    }
    let path = root().join("docs/reference/problems.md");
    assert_data_eq!(page, Data::read_from(&path, None).raw());
}

/// Does what a page says, in order, in a folder with a copy of `demo/`. Gives the commands run.
fn follow(page: &str) -> Vec<String> {
    let folder = Folder::new();
    fs::create_dir(folder.path().join("demo")).unwrap();
    for file in fs::read_dir(root().join("demo"))
        .unwrap()
        .map(Result::unwrap)
    {
        fs::copy(
            file.path(),
            folder.path().join("demo").join(file.file_name()),
        )
        .unwrap();
    }
    let mut commands = Vec::new();
    for Block { language, text } in blocks(page) {
        if language == "console" {
            for exchange in format!("\n{}", text.trim_end()).split("\n$ ").skip(1) {
                let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
                replay(&folder, command, shown);
                commands.push(command.to_owned());
            }
        } else if let Some(name) = text.lines().next().and_then(|line| line.strip_prefix("# ")) {
            folder.write(name, &text);
        }
    }
    commands
}

fn replay(folder: &Folder, command: &str, shown: &str) {
    match &command.split(' ').collect::<Vec<_>>()[..] {
        ["cat", name] if folder.path().join(name).exists() => {
            assert_eq!(folder.read(name).trim_end(), shown)
        }
        ["cat", name] => drop(folder.write(name, format!("{shown}\n"))),
        ["gridproof", "judge", ..] if tool("python3").is_none() => {}
        ["gridproof", arguments @ ..] | ["cargo", "run", "--release", "--", arguments @ ..] => {
            assert_data_eq!(on_screen(folder, arguments).trim_end(), shown);
        }
        _ => panic!("`{command}` cannot be replayed"),
    }
}

/// Standard output and standard error together, in the order in which a terminal shows them.
fn on_screen(folder: &Folder, arguments: &[&str]) -> String {
    let screen = NamedTempFile::new().unwrap();
    folder
        .command(arguments)
        .stdin(Stdio::null())
        .stdout(screen.as_file().try_clone().unwrap())
        .stderr(screen.as_file().try_clone().unwrap())
        .status()
        .unwrap();
    fs::read_to_string(screen.path()).unwrap()
}

/// Follows a page and its Korean twin, which must run the same commands. Gives those.
fn follow_both(english: &str, korean: &str) -> Vec<String> {
    let commands = follow(english);
    let in_korean = follow(korean)
        .into_iter()
        .map(|command| command.replace(" --locale ko", ""));
    assert_eq!(in_korean.collect::<Vec<_>>(), commands);
    commands
}

fn follow_guide(page: &str) -> Vec<String> {
    follow_both(
        &format!("docs/guide/en/{page}"),
        &format!("docs/guide/ko/{page}"),
    )
}

#[test]
fn the_guide_to_judging_can_be_followed() {
    assert!(follow_guide("judging.md").len() > 1);
}

#[test]
fn the_guide_shows_a_real_report() {
    assert!(!follow_guide("report.md").is_empty());
}

#[test]
fn the_guide_to_a_new_problem_can_be_followed() {
    assert!(follow_guide("new-problem.md").len() > 4);
}

#[test]
fn the_commands_print_what_their_page_shows() {
    assert!(follow("docs/reference/commands.md").len() > 4);
}

#[test]
fn both_readmes_run_the_same_commands() {
    let commands = follow_both("README.md", "README.ko.md");
    assert!(commands[0].starts_with("cargo run --release"));
}
