//! Help, completions, the manual page, and output that cannot be written.

use std::fs;
use std::io;

use crate::support::{Folder, Run, gridproof, root};

/// The first word of each line under a heading of the help.
fn first_words(help: &str, heading: &str) -> Vec<String> {
    let lines = help
        .lines()
        .skip_while(|line| *line != heading)
        .skip(1)
        .take_while(|line| !line.is_empty());
    lines
        .map(|line| line.split_whitespace().next().unwrap().to_owned())
        .filter(|word| word != "help")
        .collect()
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
        let (_, examples) = help
            .split_once("\nExample")
            .unwrap_or_else(|| panic!("{help}"));
        assert!(examples.contains(&format!("gridproof {command}")), "{help}");
    }
}

#[test]
fn every_command_and_flag_is_in_the_manual() {
    let page = fs::read_to_string(root().join("docs/reference/commands.md")).unwrap();
    let manual_page = gridproof(&["man"], "").success().replace("\\-", "-");
    for command in commands() {
        let section = page
            .split("\n## ")
            .find(|section| section.starts_with(&format!("`{command}`")));
        let section =
            section.unwrap_or_else(|| panic!("docs/reference/commands.md lacks `{command}`"));
        assert!(manual_page.contains(&format!(".SH {}\n", command.to_uppercase())));
        let help = gridproof(&[&command, "-h"], "").success();
        let options = help.lines().filter_map(|line| {
            line.split_whitespace()
                .take(2)
                .find(|word| word.starts_with("--"))
        });
        for flag in options.filter(|flag| flag.len() > 2 && *flag != "--help") {
            assert!(
                section.contains(flag),
                "docs/reference/commands.md lacks `{command} {flag}`"
            );
            assert!(manual_page.contains(flag));
        }
    }
}

#[test]
fn every_shell_is_offered_the_problems() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = gridproof(&["completions", shell], "").success();
        assert!(
            script.contains("boj-2206") && script.contains("rules"),
            "{shell}"
        );
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_problem() {
    use crate::support::tool;
    use std::process::Command;

    let Some(bash) = tool("bash") else { return };
    let script = gridproof(&["completions", "bash"], "").success();
    let folder = Folder::new();
    folder.write("swea-195.rules", "");
    let complete = |words: &str| {
        let call = "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); \
                    _gridproof gridproof ${COMP_WORDS[COMP_CWORD]} ${COMP_WORDS[COMP_CWORD-1]}";
        let script =
            format!("{script}COMP_WORDS=(gridproof {words}); {call}; echo ${{COMPREPLY[*]}}");
        Run::of(Command::new(&bash).current_dir(folder.path()), script).success()
    };
    assert_eq!(
        complete("show swea-195"),
        "swea-1953 swea-1954 swea-195.rules\n"
    );
    assert_eq!(complete("show keys --r"), "--rules\n");
    assert_eq!(complete("show keys --locale k"), "ko\n");
    // With no reply, the shell offers files.
    assert_eq!(complete("judge keys swea-1"), "\n");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = Folder::new();
    for arguments in [
        &["list"][..],
        &["show", "keys"],
        &["show", "keys", "--rules"],
        &["man"],
        &["--help"],
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), Vec::new()),
            "{arguments:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for argument in ["list", "--help"] {
        let folder = Folder::new();
        let full = fs::File::create("/dev/full").unwrap();
        let output = folder.command(&[argument]).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(
            output.stderr,
            b"error: cannot write to standard output: No space left on device\n"
        );
    }
}

#[test]
fn a_usage_error_shows_no_control_character() {
    let mut command = Folder::new().command(&["solve", "keys", "--engine", "\x1b[2J\x07"]);
    command
        .current_dir(root())
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1");
    let error = Run::of(&mut command, "").failure(2);
    assert!(
        error.contains("␛[2J␇") && !error.contains('\x07'),
        "{error}"
    );
}
