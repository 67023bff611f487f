//! What only Unix can do: sessions, stack limits, signals, and exact accounts of time and memory.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Arc, Once};
use std::{io, mem, ptr};

use rustix::process::{Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use rustix::process::{getrlimit, kill_process_group, setrlimit, setsid, waitid};
use signal_hook::consts::signal::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
use signal_hook::consts::signal::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use wait4::Wait4;

#[cfg(target_os = "linux")]
use super::linux::{self, sample};
#[cfg(not(target_os = "linux"))]
use super::sample::sample;
use super::usage::Usage;
use crate::judge::{Crash, Limits};

/// A program that leads a session of its own, so that it is stopped together with its children.
pub(super) struct UnixProcess {
    id: Pid,
    /// `None` once it is reaped.
    child: Option<Child>,
}

impl UnixProcess {
    pub(super) fn spawn(mut command: Command, limits: &Limits) -> io::Result<Self> {
        static KEEPING: Once = Once::new();
        KEEPING.call_once(keep_exit_statuses);
        let stack = limits.stack;
        // SAFETY: `prepare` neither allocates nor locks, so it may run between fork and exec.
        #[expect(unsafe_code)]
        unsafe {
            command.pre_exec(move || prepare(stack))
        };
        #[cfg(target_os = "linux")]
        let child = linux::enrol(|| command.spawn())?;
        #[cfg(not(target_os = "linux"))]
        let child = command.spawn()?;
        Ok(Self {
            id: Pid::from_child(&child),
            child: Some(child),
        })
    }

    /// It stays unreaped, so that its id cannot pass to a stranger before its group is killed.
    pub(super) fn has_exited(&mut self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(self.id), options), Ok(None))
    }

    pub(super) fn sample(&mut self) -> Usage {
        sample(self.id)
    }

    /// Stops whatever still runs. Says how the program crashed, if it did, and what it used.
    pub(super) fn finish(&mut self) -> (Option<Crash>, Usage) {
        let Some(child) = self.child.take() else {
            return Default::default();
        };
        kill_process_group(self.id, Signal::KILL).ok();
        let account = child.wait4();
        #[cfg(target_os = "linux")]
        linux::dismiss(self.id);
        // `wait4` fails only if something else in this process has reaped the child.
        let Ok(account) = account else {
            return Default::default();
        };
        let peak = account.rusage.maxrss;
        #[cfg(target_os = "linux")]
        let peak = if linux::is_own_peak(peak) { peak } else { 0 };
        let usage = Usage {
            processor: account.rusage.utime + account.rusage.stime,
            memory: peak,
        };
        (crash(account.status), usage)
    }

    /// Changes nothing: only Windows needs standard error to tell an abort from an exit.
    pub(super) fn reconsider(crash: Crash, _errors: &str) -> Crash {
        crash
    }
}

impl Drop for UnixProcess {
    fn drop(&mut self) {
        self.finish();
    }
}

/// While `SIGCHLD` is ignored, as a launcher may leave it, the system discards how children ended.
/// Any handler puts an end to that.
fn keep_exit_statuses() {
    if is_ignored(SIGCHLD) {
        signal_hook::flag::register(SIGCHLD, Arc::default()).ok();
    }
}

/// Runs in the child, before it becomes the program. A limit that is refused stays as it was.
fn prepare(stack: u64) -> io::Result<()> {
    setsid()?;
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL)).ok();
    let nothing = Rlimit {
        current: Some(0),
        maximum: Some(0),
    };
    setrlimit(Resource::Core, nothing).ok();
    let mut limit = getrlimit(Resource::Stack);
    limit.current = Some(limit.maximum.map_or(stack, |maximum| maximum.min(stack)));
    setrlimit(Resource::Stack, limit).ok();
    Ok(())
}

/// The signals that ask this process to end. Under `nohup`, a hang-up is not one.
pub(super) fn ending_signals() -> Vec<i32> {
    let mut signals = vec![SIGINT, SIGTERM, SIGQUIT];
    if !is_ignored(SIGHUP) {
        signals.push(SIGHUP);
    }
    signals
}

#[expect(unsafe_code, reason = "no library reads an action without setting one")]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

fn crash(status: ExitStatus) -> Option<Crash> {
    let Some(signal) = status.signal() else {
        return status.code().filter(|&code| code != 0).map(Crash::Status);
    };
    Some(match signal {
        SIGSEGV | SIGBUS => Crash::SegmentationFault,
        SIGABRT => Crash::Aborted,
        SIGFPE => Crash::DivisionByZero,
        SIGILL | SIGTRAP => Crash::IllegalInstruction,
        signal => Crash::Signal(signal),
    })
}
