//! A process that stays, and answers each line that it is sent with one of its own.

use std::io::{self, BufRead, BufReader, PipeWriter, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::execute::Process;
use super::interrupt::check_interrupt;
use super::launch::Launch;
use crate::judge::Limits;

/// How long an answer is waited for between two looks at the process.
const PAUSE: Duration = Duration::from_millis(10);
/// No valid reply is longer, in bytes.
const LONGEST_LINE: u64 = 64;

/// It is stopped, with its children, when this is dropped.
pub(in crate::native) struct Resident {
    process: Process,
    most_memory: u64,
    requests: PipeWriter,
    replies: Receiver<String>,
}

impl Resident {
    /// Of the limits, it is held to the stack and the memory.
    pub(in crate::native) fn start(launch: &Launch, limits: Limits) -> io::Result<Self> {
        let (its_input, requests) = io::pipe()?;
        let (output, its_output) = io::pipe()?;
        let mut command = launch.command();
        command
            .stdin(its_input)
            .stdout(its_output)
            .stderr(Stdio::null());
        let (hand_over, started) = mpsc::channel();
        let (pass_on, replies) = mpsc::sync_channel(0);
        // Linux stops a child when the thread that started it ends, so that thread has to last.
        thread::Builder::new().spawn(move || {
            _ = hand_over.send(Process::spawn(command, &limits));
            let mut output = BufReader::new(output);
            loop {
                let mut line = String::new();
                let length = output.by_ref().take(LONGEST_LINE).read_line(&mut line);
                if !matches!(length, Ok(1..)) || pass_on.send(line).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self {
            process: started.recv().map_err(io::Error::other)??,
            most_memory: limits.memory,
            requests,
            replies,
        })
    }

    pub(in crate::native) fn send_line(&mut self) -> Option<()> {
        self.requests.write_all(b"\n").ok()
    }

    /// `None` if it ends, takes too long or too much memory, or `is_amiss` says so meanwhile.
    pub(in crate::native) fn next_line(
        &mut self,
        patience: Duration,
        is_amiss: impl Fn() -> bool,
    ) -> Option<String> {
        let began = Instant::now();
        loop {
            match self.replies.recv_timeout(PAUSE) {
                Ok(line) => return Some(line.trim_end().to_owned()),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => check_interrupt().ok()?,
            }
            let is_too_large = self.process.sample().memory > self.most_memory;
            if began.elapsed() > patience || is_too_large || is_amiss() {
                return None;
            }
        }
    }
}
