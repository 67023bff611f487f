//! Java and Python in warm processes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{command, mistaken, solution, verdict};
use crate::support::{Folder, tool};

/// Judges a right program that notes the id of its process in the file `LOG` in each run. Gives the
/// runs, and the processes that they were in.
fn runs_and_processes(name: &str, text: &str) -> (usize, usize) {
    let folder = Folder::new();
    let log = folder.path().join("log");
    folder.write(name, text.replace("LOG", &format!("{log:?}")));
    verdict(&folder, &["boj-2178", name, "--duration", "2"], "AC");
    let log = fs::read_to_string(log).unwrap();
    let mut ids: Vec<&str> = log.lines().collect();
    let runs = ids.len();
    ids.sort_unstable();
    ids.dedup();
    (runs, ids.len())
}

/// The maze, with statements before its own and after them.
fn java(before: &str, after: &str) -> String {
    let note = "java.nio.file.Files.writeString(java.nio.file.Path.of(LOG), \
        ProcessHandle.current().pid() + \"\\n\", java.nio.file.StandardOpenOption.CREATE, \
        java.nio.file.StandardOpenOption.APPEND);";
    let main = "public static void main(String[] arguments)";
    let wrapped = format!(
        "static int runs; {main} throws Exception {{ {note} {before} solve(); {after} }} static void solve()"
    );
    solution("Maze.java").replace(main, &wrapped)
}

#[test]
fn java_shares_a_jvm_but_no_static_field_and_may_exit_or_leave_a_thread() {
    let Some(_) = tool("javac") else { return };
    let exits = java(
        "if (runs++ > 0) return; try {",
        "System.exit(0); } finally { System.out.println(); System.out.println(1); }",
    );
    let threaded = java("new Thread(() -> {", "}).start();");
    for text in [exits, threaded] {
        let (runs, processes) = runs_and_processes("Maze.java", &text);
        assert!(runs > 2 * processes, "{runs} runs in {processes}:\n{text}");
    }
}

#[test]
fn java_that_goes_round_system_out_is_run_in_processes_of_its_own() {
    let Some(_) = tool("javac") else { return };
    let direct = "System.setOut(new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out)));";
    let (runs, processes) = runs_and_processes("Maze.java", &java(direct, ""));
    assert!(runs < 2 * processes, "{runs} runs in {processes}");
}

#[test]
#[cfg(unix)]
fn python_is_forked_from_one_interpreter() {
    let Some(_) = tool("python3") else { return };
    // A fork's parent is the warm interpreter. Any other run is noted by its own id.
    let opening = "import os, sys, threading
is_forked = os.getsid(0) != os.getpid()
print(os.getppid() if is_forked else os.getpid(), file=open(LOG, 'a'), flush=True)
assert not hasattr(sys, 'has_run')
sys.has_run = True
sys.stdin = open(0)
def solve():
";
    let body = solution("maze.py").replace('\n', "\n    ");
    let text = format!("{opening}    {body}\nthreading.Thread(target=solve).start()\nsys.exit()\n");
    let (runs, processes) = runs_and_processes("maze.py", &text);
    assert!(runs > 2 * processes, "{runs} runs in {processes}");
}

#[test]
fn the_failing_input_is_shown_before_its_cause_is_sought() {
    let Some(_) = tool("python3") else { return };
    let folder = Folder::new();
    let log = folder.path().join("log");
    let counting = format!("print(file=open({log:?}, 'a'), flush=True)\n");
    folder.write("maze.py", counting + &mistaken("maze.py"));
    let arguments = [
        "judge",
        "boj-2178",
        "maze.py",
        "--seed",
        "1",
        "--repair-time",
        "0",
    ];
    let mut judging = command(&folder, &arguments);
    let mut child = judging
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("Wrong answer"));
    let runs_so_far = fs::metadata(&log).unwrap().len();
    let rest: Vec<String> = lines.collect();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(fs::metadata(&log).unwrap().len() > runs_so_far);
    let count = |start| rest.iter().filter(|line| line.starts_with(start)).count();
    assert_eq!([count("Input"), count("Diagnosis")], [1, 1], "{rest:#?}");
}
