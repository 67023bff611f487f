//! The limits of docs/reference/limits.md that concern inputs and memory.

use std::fs::File;

use crate::support::{Folder, Run, gridproof};

fn headline(run: Run, status: i32) -> String {
    run.failure(status)
        .lines()
        .find(|line| line.starts_with("error"))
        .unwrap()
        .to_owned()
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = Folder::new();
    File::create(folder.path().join("huge"))
        .unwrap()
        .set_len((512 << 20) + 1)
        .unwrap();
    assert_eq!(
        headline(folder.run(&["solve", "keys", "huge"], ""), 2),
        "error: expected at most 512 MiB in huge, found more"
    );
}

#[test]
fn a_long_list_is_refused_by_its_length() {
    let rules = "input { n; prices: n integers; grid 1 by 1 }\n\
                 start at top_left\naction go { step east }";
    let run = Folder::new()
        .write("a.rules", rules)
        .run(&["solve", "a.rules"], "2000001\n1 2 3");
    assert_eq!(
        headline(run, 2),
        "error: expected `n` to be at most 2000000, found 2000001"
    );
}

#[test]
fn loops_over_the_grid_can_be_nested_deeply() {
    let opening: String = (0..40).map(|level| format!("sum(p{level}: ")).collect();
    let total = format!("{opening}grid[p39]{}", ")".repeat(40));
    let rules = format!("input {{ grid of 0..9 }}\nanswer \"{{{total}}}\"");
    let run = Folder::new()
        .write("a.rules", rules)
        .run(&["solve", "a.rules"], "7");
    assert_eq!(run.success(), "7\n");
}

#[test]
fn a_page_has_a_greatest_size() {
    let run = gridproof(
        &["explain", "boj-7562", "--html", "a.html"],
        "1\n5001\n0 0\n1 2\n",
    );
    assert_eq!(
        headline(run, 2),
        "error: a page shows at most 25,000,000 cells, and case 1 of `<stdin>` has 25,010,001"
    );
}

#[test]
fn only_so_much_text_is_skipped() {
    let solve = |above: usize, below: usize| {
        gridproof(
            &["solve", "keys"],
            format!(
                "{}1 2\n01\n{}",
                "some words\n".repeat(above),
                "more words\n".repeat(below)
            ),
        )
    };
    assert_eq!(solve(1000, 1000).success(), "1\n");
    assert_eq!(
        headline(solve(1001, 0), 2),
        "error: expected `rows` (an integer), found `some`"
    );
    assert_eq!(
        headline(solve(0, 1001), 2),
        "error: expected the end of the input, found `more words`"
    );
}

#[cfg(target_os = "linux")]
mod under_ulimit {
    use std::fs;
    use std::io::Write;
    use std::process::{Command, Stdio};

    use super::headline;
    use crate::support::{BINARY, Folder, Run};

    /// Solves with 128 MiB of address space.
    fn solve(arguments: &[&str], input: &str) -> Run {
        let script = "ulimit -v 131072 && NO_COLOR=1 exec \"$@\"";
        Run::of(
            Command::new("sh")
                .args(["-c", script, "sh", BINARY, "solve"])
                .args(arguments),
            input,
        )
    }

    #[test]
    fn a_header_takes_no_memory_for_rows_that_are_not_there() {
        let run = solve(&["keys"], "15000 15000\n");
        assert_eq!(
            headline(run, 2),
            "error: expected row 1 of 15000, found the end of the input"
        );
    }

    #[test]
    fn a_search_may_take_half() {
        let error = headline(
            solve(
                &["boj-7562", "--engine", "reference"],
                "1\n4000\n0 0\n3999 3999\n",
            ),
            3,
        );
        assert!(
            error.starts_with("error: case 1: gave up at the memory limit of 64 MiB, after "),
            "{error}"
        );
    }

    #[test]
    fn without_one_a_command_sets_its_own() {
        let folder = Folder::new();
        let mut command = folder.command(&["solve", "keys"]);
        let mut waiting = command
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        // More than a pipe holds, so that it has begun to read.
        waiting
            .stdin
            .as_mut()
            .unwrap()
            .write_all(&vec![b' '; 2 << 20])
            .unwrap();
        let limits = fs::read_to_string(format!("/proc/{}/limits", waiting.id())).unwrap();
        waiting.wait().unwrap();
        let data = limits
            .split("Max data size")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap();
        assert!(data.parse::<u64>().is_ok(), "{limits}");
    }

    #[test]
    fn a_file_that_grows_too_large_leaves_nothing() {
        let folder = Folder::new();
        let mut command = Command::new("sh");
        command.args([
            "-c",
            "ulimit -f 1 && exec \"$@\"",
            "sh",
            BINARY,
            "explain",
            "keys",
            "--html",
            "a.html",
        ]);
        let run = Run::of(command.current_dir(folder.path()), "1 2\n01\n");
        assert_eq!(
            headline(run, 2),
            "error: cannot write `a.html`: File too large"
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn threads_do_not_use_it_up() {
        let input = format!("20000\n{}", "1 2\n.@\n".repeat(20_000));
        assert_eq!(
            solve(&["halt", "--threads", "999"], &input)
                .success()
                .lines()
                .count(),
            20_000
        );
    }

    #[test]
    fn memory_that_the_system_refuses_ends_in_a_message() {
        let run = solve(&["boj-7562"], "1\n15000\n0 0\n1 2\n");
        assert_eq!(
            headline(run, 3),
            "error: gave up, since the system has no more memory for this process"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn answers_before_a_refused_allocation_are_printed() {
    let rules = "input { cases counted; n; grid n by n }\nstart at top_left\n\
                 goal here == top_left\naction go { step east }";
    let folder = Folder::new();
    // The last grid alone takes more than the shell allows.
    folder
        .write("a.rules", rules)
        .write("in", "6\n1\n2\n3\n4\n5\n15000\n");
    let script = "ulimit -d 200000; exec \"$0\" solve a.rules in";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, crate::support::BINARY]);
    let run = Run::of(shell.current_dir(folder.path()), "");
    assert!(run.stderr.contains("no more memory"), "{run:?}");
    assert_eq!(run.status, 3);
    assert!(run.stdout.starts_with("0\n0\n0\n"), "{run:?}");
}
