//! The manual is run: its rules with their examples, and its transcripts.
//!
//! A block of code whose first line is a comment with a file's name is saved under that name. So is
//! what follows `$ cat NAME` in a `console` block. There, `...` stands for any lines and `[..]` for
//! any part of a line.

use std::fs;

use gridproof::Problem;
use snapbox::assert_data_eq;

use crate::support::{Folder, files_under, root, tool};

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

#[test]
fn all_links_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(root().join(&page)).unwrap();
        let targets = ["](", "src=\"", "srcset=\""]
            .into_iter()
            .flat_map(|opening| text.split(opening).skip(1));
        for target in targets.map(|rest| rest.split([')', '#', '"']).next().unwrap()) {
            let path = root().join(&page).with_file_name(target);
            assert!(
                target.is_empty() || target.contains("://") || path.exists(),
                "{page} links to {target}"
            );
        }
    }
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
            let run = folder.run(arguments, "");
            assert_data_eq!((run.stdout + &run.stderr).trim_end(), shown);
        }
        _ => panic!("`{command}` cannot be replayed"),
    }
}

#[test]
fn the_tutorial_can_be_followed() {
    assert!(follow("docs/guide/en/new-problem.md").len() > 4);
}

#[test]
fn the_commands_print_what_their_page_shows() {
    assert!(follow("docs/reference/commands.md").len() > 4);
}

#[test]
fn both_readmes_run_the_same_commands() {
    let commands = follow("README.md");
    assert!(commands[0].starts_with("cargo run --release"));
    let in_korean = follow("README.ko.md")
        .into_iter()
        .map(|command| command.replace(" --locale ko", ""));
    assert_eq!(in_korean.collect::<Vec<_>>(), commands);
}
