//! Running the binary, and doing without a tool.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io, thread};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridproof");
pub const LOCALE_VARIABLE: &str = "GRIDPROOF_LOCALE";

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// What a finished command left behind.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    /// -1 if a signal ended it.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs any command to its end, with this standard input.
    ///
    /// The binary speaks English there, even if a shell or Node starts it, unless the command sets
    /// or removes the variable itself.
    pub fn of(command: &mut Command, stdin: impl AsRef<[u8]>) -> Self {
        if command.get_envs().all(|(name, _)| name != LOCALE_VARIABLE) {
            command.env(LOCALE_VARIABLE, "en");
        }
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let stdin = stdin.as_ref();
        let output = thread::scope(|scope| {
            // A command may end without reading its input.
            scope.spawn(move || pipe.write_all(stdin).ok());
            child.wait_with_output().unwrap()
        });
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout,
            stderr,
        }
    }

    /// Standard output, given that the command exited with 0.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Standard error, given that the command exited with this status.
    #[track_caller]
    pub fn failure(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self.stderr
    }
}

/// An empty folder to run the binary in. It is removed afterwards.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path().join(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// The binary, set to run in this folder, in English and without colours.
    pub fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(arguments)
            .current_dir(self.path())
            .env("NO_COLOR", "1")
            .env(LOCALE_VARIABLE, "en");
        command
    }

    pub fn run(&self, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), stdin)
    }
}

/// Runs the binary in an empty folder.
pub fn gridproof(arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    Folder::new().run(arguments, stdin)
}

/// Where a program is on the `PATH`. If it is not, the test should return, and counts as skipped.
pub fn tool(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&folders)
        .map(|folder| folder.join(&file))
        .find(|path| path.is_file());
    if found.is_none() {
        skip(&format!("`{name}` is not installed"));
    }
    found
}

/// Says that the running test is skipped, or fails it under `CI=true`.
pub fn skip(reason: &str) {
    assert!(
        env::var_os("CI").is_none_or(|value| value != "true"),
        "{reason}, and CI skips no test"
    );
    say_skipped(reason);
}

/// For what CI cannot install, such as a privilege.
pub fn say_skipped(reason: &str) {
    let line = format!(
        "skipped {}: {reason}\n",
        thread::current().name().unwrap_or("a test")
    );
    // Unlike `eprintln!`, this is shown for a test that passes.
    io::stderr().write_all(line.as_bytes()).unwrap();
}

/// The files with one of these extensions, at any depth.
pub fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            files.extend(files_under(&path, extensions));
        } else if extensions.iter().any(|wanted| {
            path.extension()
                .is_some_and(|extension| extension == *wanted)
        }) {
            files.push(path);
        }
    }
    files
}
