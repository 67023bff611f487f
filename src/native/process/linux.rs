//! Linux lists a process's children. So they are measured too, and found if they leave its group.

use std::io;
use std::process::Child;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use procfs::process::Process;
use rustix::process::{Pid, Signal, WaitOptions};
use rustix::process::{getpid, kill_process, kill_process_group};
use rustix::process::{set_child_subreaper, waitpid};

use super::usage::Usage;

/// The children that `dismiss` spares: running programs, and any that this process started with.
static KNOWN: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
    // Orphans of our programs become our children.
    set_child_subreaper(Some(getpid())).ok();
    Mutex::new(children(getpid()))
});

/// Starts a program and records it under one lock, so that `dismiss` cannot take it for an orphan.
pub(super) fn enrol(start: impl FnOnce() -> io::Result<Child>) -> io::Result<Child> {
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    start().inspect(|child| known.push(Pid::from_child(child)))
}

/// Forgets a program that has ended, and stops the orphans that belong to no running one.
pub(super) fn dismiss(id: Pid) {
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.retain(|&other| other != id);
    let is_stray = |&id: &Pid| {
        if known.contains(&id) {
            return false;
        }
        let leader = session_leader(id);
        let is_of_a_program = leader.is_some_and(|leader| known.contains(&leader));
        !is_of_a_program && leader != session_leader(getpid())
    };
    while let Some(stray) = children(getpid()).into_iter().find(is_stray) {
        kill_process_group(stray, Signal::KILL).ok();
        kill_process(stray, Signal::KILL).ok();
        waitpid(Some(stray), WaitOptions::empty()).ok();
    }
}

fn find(id: Pid) -> Option<Process> {
    Process::new(id.as_raw_pid()).ok()
}

/// `None` if the leader is outside our PID namespace, as is common in a container. The system then
/// gives 0, which `rustix::process::getsid` takes to be impossible.
fn session_leader(id: Pid) -> Option<Pid> {
    Pid::from_raw(find(id)?.stat().ok()?.session)
}

fn children(id: Pid) -> Vec<Pid> {
    let Some(threads) = find(id).and_then(|process| process.tasks().ok()) else {
        return Vec::new();
    };
    threads
        .flatten()
        .flat_map(|thread| thread.children().unwrap_or_default())
        .filter_map(|child| Pid::from_raw(child as i32))
        .collect()
}

/// Memory is the highest peak of any one process, or what all hold now apart from shared files.
pub(super) fn sample(leader: Pid) -> Usage {
    let mut waiting = vec![leader];
    let mut ticks = 0;
    let mut peak_kibibytes = 0;
    let mut held_kibibytes = 0;
    while let Some(id) = waiting.pop() {
        let Some(process) = find(id) else { continue };
        if let Ok(stat) = process.stat() {
            let of_reaped_children = (stat.cutime + stat.cstime).unsigned_abs();
            ticks += stat.utime + stat.stime + of_reaped_children;
        }
        if let Ok(status) = process.status() {
            peak_kibibytes = status.vmhwm.unwrap_or(0).max(peak_kibibytes);
            held_kibibytes += status.rssanon.unwrap_or(0);
        }
        waiting.extend(children(id));
    }
    Usage {
        processor: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()),
        memory: peak_kibibytes.max(held_kibibytes) << 10,
    }
}

/// Whether a child's reported peak of memory is its own. It inherits our peak when it is forked, so
/// only a figure well above ours can be trusted.
pub(super) fn is_own_peak(bytes: u64) -> bool {
    let ours = find(getpid()).and_then(|process| process.status().ok()?.vmhwm);
    ours.is_some_and(|kibibytes| bytes >> 10 > kibibytes + kibibytes / 4)
}
