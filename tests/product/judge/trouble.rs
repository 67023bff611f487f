//! The machine's trouble is never the solution's, and leaves nothing behind.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use signal_hook::consts::SIGHUP;

use super::{command, judge};
use crate::support::{BINARY, Folder, Run, tool};

fn under(folder: &Folder, limit: &str, arguments: &[&str]) -> Run {
    let script = format!("ulimit {limit}; exec \"$@\"");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, "sh", BINARY]).args(arguments);
    Run::of(shell.current_dir(folder.path()), "")
}

fn write_script(folder: &Folder, name: &str, text: &str) {
    folder.write(name, format!("#!/bin/sh\n{text}\n"));
    fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
}

fn entries(folder: &Folder) -> usize {
    fs::read_dir(folder.path()).unwrap().count()
}

/// A limit on a file's size stands in for a full disk, which only root could arrange.
#[test]
fn output_that_cannot_be_stored_is_no_verdict() {
    let folder = Folder::new();
    let script = format!("head -c 99999 /dev/zero >&2 && '{BINARY}' solve keys");
    let arguments = [
        "judge",
        "keys",
        "--duration",
        "0",
        "--",
        "sh",
        "-c",
        &script,
    ];
    let message = under(&folder, "-f 16", &arguments).failure(2);
    assert!(
        message.starts_with("error: cannot write temporary files in "),
        "{message}"
    );
    assert_eq!(entries(&folder), 0);
}

#[test]
fn a_stack_that_the_shell_keeps_small_is_not_the_sites() {
    let Some(_) = tool("gcc") else { return };
    let folder = Folder::new();
    folder.write(
        "a.c",
        "int main(void) { volatile char deep[32 << 20]; deep[0] = 0; return deep[0]; }",
    );
    let run = under(
        &folder,
        "-s 8192",
        &["judge", "keys", "a.c", "--repair-time", "0"],
    );
    assert!(
        run.stdout.contains("8 MB, the most that this system gives"),
        "{run:?}"
    );
}

/// Each of Node's threads takes the whole limit on the stack, for which there is no room here.
#[cfg(target_os = "linux")]
#[test]
fn a_thread_that_the_system_refuses_is_no_verdict() {
    let Some(_) = tool("node") else { return };
    let folder = Folder::new();
    folder.write("a.js", "console.log(1);");
    let arguments = [
        "judge",
        "keys",
        "a.js",
        "--duration",
        "0",
        "--stack-limit",
        "1G",
    ];
    let message = under(&folder, "-d 800000", &arguments).failure(2);
    assert!(
        message.contains("says nothing about the solution"),
        "{message}"
    );
}

#[test]
fn a_compiler_that_fails_for_its_own_reasons_is_no_compile_error() {
    let Some(_) = tool("gcc") else { return };
    let folder = Folder::new();
    folder.write(
        "a.c",
        "char table[4000000] = {1};\nint main(void) { return table[1]; }",
    );
    let message = under(&folder, "-f 1000", &["judge", "keys", "a.c"]).failure(2);
    assert!(
        message.contains("cannot write temporary files"),
        "{message}"
    );

    for ending in ["exit 1", "echo words; kill -KILL $$"] {
        write_script(
            &folder,
            "cc",
            &format!("[ \"$1\" = --version ] && exit\n{ending}"),
        );
        let message = judge(&folder, &["keys", "a.c", "--compiler", "./cc"]).failure(2);
        assert!(message.contains("without naming an error"), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_shell_refuses_is_no_runtime_error() {
    let Some(_) = tool("python3") else { return };
    let folder = Folder::new();
    folder.write("a.py", "bytearray(900 << 20)");
    let arguments = [
        "judge",
        "keys",
        "a.py",
        "--memory-limit",
        "2G",
        "--duration",
        "0",
    ];
    let message = under(&folder, "-v 800000", &arguments).failure(2);
    assert!(
        message.contains("this shell allows a process only 781 MB"),
        "{message}"
    );
}

/// In a new PID namespace, the judge's session has no leader that it can see.
#[cfg(target_os = "linux")]
#[test]
fn orphans_are_stopped_in_a_container() {
    let Some(_) = tool("unshare") else { return };
    let folder = Folder::new();
    let contained = |script: &str| {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--pid", "--fork", "--mount-proc"]);
        command.args(["sh", "-c", script, BINARY]);
        Run::of(command.current_dir(folder.path()), "")
    };
    if contained("true").status != 0 {
        return crate::support::say_skipped("this system gives no PID namespace");
    }
    let parent = format!("setsid sleep 1000 & echo $! >id; '{BINARY}' solve keys");
    write_script(&folder, "parent", &parent);
    let script = r#""$0" judge keys --duration 0 -- ./parent && ! test -e "/proc/$(cat id)""#;
    assert!(contained(script).success().starts_with("Accepted"));
}

#[test]
fn a_crash_is_seen_even_if_the_judge_starts_with_sigchld_ignored() {
    let Some(_) = tool("python3") else { return };
    let folder = Folder::new();
    let launcher = "import os, signal, sys
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
os.execv(sys.argv[1], sys.argv[1:])";
    let mut command = Command::new("python3");
    command.args(["-c", launcher, BINARY, "judge", "keys", "--no-shrink"]);
    command.args(["--", "sh", "-c", "kill -SEGV $$"]);
    let run = Run::of(command.current_dir(folder.path()), "");
    assert!(run.stdout.starts_with("Runtime error"), "{run:?}");
}

#[test]
fn too_few_open_files_are_not_blamed_on_the_disk() {
    let message = under(&Folder::new(), "-n 8", &["judge", "keys", "--", "true"]).failure(2);
    assert!(message.contains("`ulimit -n`"), "{message}");
}

#[test]
fn a_system_with_no_thread_to_give_still_gets_the_same_work_done() {
    let folder = Folder::new();
    // No system can give a stack of this size.
    let without_threads = |arguments: &[&str]| {
        let mut command = command(&folder, arguments);
        Run::of(command.env("RUST_MIN_STACK", "1000000000000000"), "")
    };
    let rules =
        "input { rows, cols; grid rows by cols of \".#\"; limit rows in 1..3, cols in 1..3 }
        start at top_left
        goal here == bottom_right
        action walk(d in compass) { step d }
        enter '#' { block }";
    folder.write("a.rules", rules);
    without_threads(&["tests", "a.rules", "--out", "alone"]).success();
    folder
        .run(&["tests", "a.rules", "--out", "together"], "")
        .success();
    assert_eq!(folder.read("alone/NOTES"), folder.read("together/NOTES"));
    let arguments = [
        "judge",
        "a.rules",
        "--duration",
        "0.1",
        "--",
        BINARY,
        "solve",
        "a.rules",
    ];
    assert!(
        without_threads(&arguments)
            .success()
            .starts_with("Accepted")
    );
}

#[test]
fn a_signal_during_a_build_leaves_nothing() {
    // Under `nohup` the judge would inherit an ignored hang-up, and rightly go on. A handler is not inherited.
    signal_hook::flag::register(SIGHUP, Arc::default()).unwrap();
    for (name, number) in [("INT", 2), ("HUP", 1), ("QUIT", 3), ("TERM", 15)] {
        let folder = Folder::new();
        let scratch = Folder::new();
        let started = folder.path().join("started");
        let compiler = format!(
            "[ \"$1\" = --version ] && exit\ntouch \"$TMPDIR/half.o\" '{}'\nsleep 1000",
            started.display()
        );
        write_script(&folder, "cc", &compiler);
        folder.write("a.c", "");
        let mut judge = command(&folder, &["judge", "keys", "a.c", "--compiler", "./cc"]);
        let judge = judge.env("TMPDIR", scratch.path()).stderr(Stdio::null());
        let mut judge = judge.spawn().unwrap();
        while !started.exists() {
            thread::sleep(Duration::from_millis(10));
        }
        // A terminal that closes sends its signal twice.
        let kill = format!("kill -{name} {0}; kill -{name} {0}", judge.id());
        Command::new("sh").args(["-c", &kill]).output().unwrap();
        let signal = judge.wait().unwrap().signal();
        assert_eq!((signal, entries(&scratch)), (Some(number), 0), "{name}");
    }
}
