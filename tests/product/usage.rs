//! Help, completions, the manual page, and output that cannot be written.

use std::fs;
use std::io;

use crate::support::{Folder, gridproof, root};

/// The first word of each line under a heading of the help.
fn first_words(help: &str, heading: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| !line.is_empty());
    lines.map(|line| line.split_whitespace().next().unwrap().to_owned()).filter(|word| word != "help").collect()
}

fn commands() -> Vec<String> {
    let commands = first_words(&gridproof(&["--help"], "").success(), "Commands:");
    assert!(commands.iter().any(|command| command == "show"));
    commands
}

#[test]
fn the_help_of_every_command_has_an_example() {
    for command in commands() {
        let help = gridproof(&[&command, "--help"], "").success();
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("{help}"));
        assert!(examples.contains(&format!("gridproof {command}")), "{help}");
    }
}

#[test]
fn every_command_and_flag_is_in_the_manual() {
    let page = fs::read_to_string(root().join("docs/commands.md")).unwrap();
    let manual_page = gridproof(&["man"], "").success().replace("\\-", "-");
    for command in commands() {
        let section = page.split("\n## ").find(|section| section.starts_with(&format!("`{command}`")));
        let section = section.unwrap_or_else(|| panic!("docs/commands.md lacks `{command}`"));
        assert!(manual_page.contains(&format!(".SH {}\n", command.to_uppercase())));
        let help = gridproof(&[&command, "-h"], "").success();
        let options =
            help.lines().filter_map(|line| line.split_whitespace().take(2).find(|word| word.starts_with("--")));
        for flag in options.filter(|flag| flag.len() > 2 && *flag != "--help") {
            assert!(section.contains(flag), "docs/commands.md lacks `{command} {flag}`");
            assert!(manual_page.contains(flag));
        }
    }
}

#[test]
fn every_shell_is_offered_the_problems() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = gridproof(&["completions", shell], "").success();
        assert!(script.contains("boj-2206") && script.contains("rules"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_problem() {
    use crate::support::{Run, tool};
    use std::process::Command;

    let Some(bash) = tool("bash") else { return };
    let script = gridproof(&["completions", "bash"], "").success()
        + "COMP_WORDS=(gridproof show swea-1); COMP_CWORD=2; _gridproof gridproof swea-1 show; echo ${COMPREPLY[*]}";
    assert_eq!(Run::of(&mut Command::new(bash), script).success(), "swea-1249 swea-1824 swea-1953\n");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new();
    for arguments in [&["list"][..], &["show", "keys"], &["show", "keys", "--rules"], &["man"], &["--help"]] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{arguments:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let (folder, full) = (Folder::new(), fs::File::create("/dev/full").unwrap());
    let output = folder.command(&["list"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(output.stderr, b"error: cannot write to standard output: No space left on device\n");
}
