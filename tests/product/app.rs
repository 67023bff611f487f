//! `gridproof open`, spoken to as its page does. `tests/browser` drives the page itself.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, Run, files_under};

pub struct App {
    server: Child,
    host: String,
    query: String,
}

pub fn open(folder: &Folder, arguments: &[&str]) -> Command {
    let mut command = folder.command(&[&["open", "--no-browser"], arguments].concat());
    command.env("GRIDPROOF_DATA", "data");
    command
}

impl App {
    pub fn start(command: &mut Command) -> Self {
        let command = command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let mut address = String::new();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        output.read_line(&mut address).unwrap();
        let address = address.trim().strip_prefix("http://").unwrap();
        let (host, query) = address.split_once("/?").unwrap();
        Self {
            server,
            host: host.to_owned(),
            query: query.to_owned(),
        }
    }

    /// HTTP/1.0 has no chunks, so a body is all that follows the head. Gives the status.
    fn send(&self, line: &str, headers: &str, body: &str) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let head = format!(
            "{line} HTTP/1.0\r\n{headers}\r\n\
             Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n"
        );
        stream.write_all((head + body).as_bytes()).unwrap();
        let mut reply = BufReader::new(stream);
        let mut status = String::new();
        reply.read_line(&mut status).unwrap();
        (status[9..12].parse().unwrap(), reply)
    }

    fn post(&self, route: &str, request: Value) -> (u16, BufReader<TcpStream>) {
        let line = format!("POST {route}?{}", self.query);
        let body = json!({ "locale": "en", "request": request }).to_string();
        self.send(&line, &format!("Host: {}", self.host), &body)
    }

    /// The last line of the answer.
    pub fn call(&self, route: &str, request: Value) -> Value {
        let (status, reply) = self.post(route, request);
        assert_eq!(status, 200);
        serde_json::from_str(&reply.lines().last().unwrap().unwrap()).unwrap()
    }

    pub fn page(&self) -> String {
        let line = format!("GET /?{}", self.query);
        let (_, mut reply) = self.send(&line, &format!("Host: {}", self.host), "");
        let mut text = String::new();
        reply.read_to_string(&mut text).unwrap();
        text
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

fn judging(source: &str, language: &str) -> Value {
    let solution = json!({ "source": source, "language": language });
    json!({ "problem": "boj-2178", "task": { "judge": { "solution": solution } } })
}

#[test]
fn every_route_lets_in_only_the_page() {
    let folder = Folder::new();
    let app = App::start(&mut open(&folder, &[]));
    let App { host, query, .. } = &app;
    assert!(host.starts_with("127.0.0.1:"));
    assert_ne!(App::start(&mut open(&folder, &[])).query, *query);
    let ours = format!("Host: {host}");
    for route in ["GET /", "POST /ask", "POST /job", "GET /other"] {
        let status =
            |query: &str, headers: &str| app.send(&format!("{route}?{query}"), headers, "").0;
        assert_ne!(status(query, &ours), 403, "{route}");
        assert_ne!(
            status(query, &format!("{ours}\r\nOrigin: http://{host}")),
            403
        );
        for (query, headers) in [
            ("", ours.clone()),
            ("token=", ours.clone()),
            (&format!("{query}0"), ours.clone()),
            (query, "Accept: */*".to_owned()),
            (query, "Host: example.test".to_owned()),
            (query, format!("{ours}\r\nOrigin: null")),
            (query, format!("{ours}\r\nOrigin: http://127.0.0.1:1")),
        ] {
            assert_eq!(status(query, &headers), 403, "{route}?{query} {headers}");
        }
    }
    let page = app.page();
    assert!(page.contains("content-security-policy: default-src 'none'; script-src 'sha256-"));
    assert!(!page.contains("unsafe-") && !page.contains(query));
}

#[test]
fn no_request_names_a_path_or_is_endless() {
    let folder = Folder::new();
    let app = App::start(&mut open(&folder, &[]));
    let save = |problem: &str, text: &str| {
        let save = json!({ "problem": problem, "kind": "solution", "text": text });
        app.post("/ask", json!({ "save": save })).0
    };
    for problem in [
        "../out",
        "boj-2178/../../out",
        "mine-../1",
        "/out",
        "keys",
        "",
    ] {
        assert_eq!(save(problem, "text"), 422, "{problem}");
    }
    assert_eq!(save("boj-2178", &"x".repeat(32 << 20)), 413);
    assert!(files_under(folder.path(), &["txt"]).is_empty());
    assert_eq!(save("boj-2178", "text"), 200);
    assert_eq!(folder.read("data/problems/boj-2178/solution.txt"), "text");
}

#[test]
fn a_missing_compiler_is_named_with_how_to_get_it() {
    let folder = Folder::new();
    let app = App::start(open(&folder, &[]).env("PATH", folder.path()));
    let news = app.call("/job", judging("class Main {}", "java"));
    let error = news["error"].as_str().unwrap();
    assert!(
        error.contains("`javac`") && error.contains("install it"),
        "{error}"
    );
}

#[test]
fn a_rules_file_is_copied_in_once() {
    let folder = Folder::new();
    folder.write(
        "mine.rules",
        folder.run(&["show", "keys", "--rules"], "").success(),
    );
    for _ in 0..2 {
        let app = App::start(&mut open(&folder, &["mine.rules"]));
        assert!(app.page().contains(r#""problem":"mine-1""#));
    }
    assert_eq!(
        folder.read("data/problems/mine-1/problem.rules"),
        folder.read("mine.rules")
    );
}

#[test]
fn a_later_format_and_a_taken_port_are_refused() {
    let folder = Folder::new();
    let app = App::start(&mut open(&folder, &[]));
    let (_, port) = app.host.split_once(':').unwrap();
    let error = Run::of(&mut open(&folder, &["--port", port]), "").failure(2);
    assert!(
        error.contains(&format!("cannot listen on port {port}")),
        "{error}"
    );

    assert_eq!(folder.read("data/format"), "1\n");
    folder.write("data/format", "2\n");
    let error = Run::of(&mut open(&folder, &[]), "").failure(2);
    assert!(error.contains("only a later gridproof"), "{error}");

    folder.write("data/format", "");
    let error = Run::of(&mut open(&folder, &[]), "").failure(2);
    assert!(error.contains("mend the file, or delete it"), "{error}");
}

#[test]
fn a_draft_that_was_saved_in_another_editor_is_read() {
    let folder = Folder::new();
    let app = App::start(&mut open(&folder, &[]));
    fs::create_dir_all(folder.path().join("data/problems/boj-2178")).unwrap();
    folder.write(
        "data/problems/boj-2178/solution.txt",
        b"# \xb9\xcc\xb7\xce\n",
    );
    let draft = json!({ "draft": { "problem": "boj-2178", "kind": "solution" } });
    assert_eq!(app.call("/ask", draft)["text"], "# 미로\n");
}

#[test]
fn a_start_can_be_moved_by_painting() {
    let folder = Folder::new();
    let app = App::start(&mut open(&folder, &[]));
    let paint = |input: &str, cell: usize, tile: &str| {
        let change = json!({ "paint": { "cells": [cell], "tile": tile } });
        let sketch = json!({ "problem": "boj-3055", "input": input, "change": change });
        app.call("/ask", json!({ "sketch": sketch }))
    };
    assert_eq!(paint("1 3\nS.D\n", 1, "S")["input"], "1 3\nSSD\n");
    assert_eq!(paint("1 3\nSSD\n", 0, ".")["input"], "1 3\n.SD\n");
}

#[test]
fn a_deleted_problem_is_not_opened_again() {
    let folder = Folder::new();
    let app = App::start(&mut open(&folder, &[]));
    let problem = app.call("/ask", json!({ "newProblem": {} }));
    app.call("/ask", json!({ "open": { "problem": problem } }));
    assert!(app.page().contains(r#""problem":"mine-1""#));
    fs::remove_dir_all(folder.path().join("data/problems/mine-1")).unwrap();
    assert!(app.page().contains(r#""problem":null"#));
}

#[cfg(target_os = "linux")]
#[test]
fn jobs_are_few_and_end_with_their_page_or_their_server() {
    use std::path::Path;
    use std::time::{Duration, Instant};

    fn wait_until(what: &str, holds: impl Fn() -> bool) {
        let began = Instant::now();
        while !holds() {
            assert!(began.elapsed() < Duration::from_secs(60), "{what}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    if crate::support::tool("python3").is_none() {
        return;
    }
    let folder = Folder::new();
    let app = App::start(&mut open(&folder, &[]));
    // This problem gives Python 47 s, so no limit ends these.
    let start = |name: &str| {
        let note = folder.path().join(name);
        let source = format!(
            "import os, time\nopen({note:?}, 'a').write(f'{{os.getpid()}}\\n')\ntime.sleep(999)\n"
        );
        let mut order = judging(&source, "python");
        order["problem"] = json!("aoc-2021-15");
        let (status, reply) = app.post("/job", order);
        assert_eq!(status, 200);
        wait_until("it never ran", || {
            note.exists() && folder.read(name).ends_with('\n')
        });
        reply
    };
    let is_running = |name: &str| {
        let has_command = |id: &str| {
            fs::read(Path::new("/proc").join(id).join("cmdline")).is_ok_and(|it| !it.is_empty())
        };
        folder.read(name).lines().any(has_command)
    };
    let [first, _second, _third, _fourth] = ["1", "2", "3", "4"].map(start);
    let check = || {
        app.post(
            "/job",
            json!({ "problem": "boj-2178", "task": { "check": {} } }),
        )
        .0
    };
    assert_eq!(check(), 429);

    drop(first);
    wait_until("its turn was kept", || check() == 200);
    assert!(!is_running("1") && is_running("4"));
    let began = Instant::now();
    drop(app);
    wait_until("it outlived the server", || {
        !["2", "3", "4"].into_iter().any(is_running)
    });
    assert!(began.elapsed() < Duration::from_secs(10));
}
