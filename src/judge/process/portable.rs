//! A process where there is no Unix. The stack limit is left to the compiler's flags.

use std::io;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use super::Usage;
use crate::judge::Limits;

pub(super) struct Process {
    child: Child,
    began: Instant,
}

impl Process {
    pub(super) fn spawn(mut command: Command, _: &Limits) -> io::Result<Self> {
        Ok(Self { child: command.spawn()?, began: Instant::now() })
    }

    pub(super) fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// The clock stands in for processor time, since a launcher such as `py` leaves the work to a child.
    pub(super) fn sample(&mut self) -> Usage {
        Usage { processor: self.began.elapsed(), ..super::sample::sample(self.child.id()) }
    }

    /// Stops the program if it still runs. Says how it crashed, if it did.
    pub(super) fn finish(&mut self) -> (Option<String>, Usage) {
        if !self.has_exited() {
            let tree = ["/T", "/F", "/PID", &self.child.id().to_string()];
            Command::new("taskkill").args(tree).stdout(Stdio::null()).stderr(Stdio::null()).status().ok();
            self.child.kill().ok();
        }
        let crash = match self.child.wait().ok().and_then(|status| status.code()).map(|code| code as u32) {
            Some(0) => None,
            Some(0xC000_0005) => Some("had an access violation (a bad index or pointer)".to_owned()),
            Some(0xC000_00FD) => Some("overflowed its stack".to_owned()),
            Some(0xC000_0094) => Some("divided by zero".to_owned()),
            Some(code) => Some(format!("exited with status {code}")),
            None => Some("was killed".to_owned()),
        };
        (crash, Usage::default())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.finish();
    }
}
