//! Everything that only Unix can do: sessions, stack limits, signals, and exact accounts of time and memory.
#![expect(unsafe_code, reason = "these system calls have no wrapper in the standard library")]

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{io, mem};

use libc::pid_t;

use super::Usage;
use crate::judge::Limits;

/// A program that leads a session of its own, so that it is stopped together with its children.
pub(super) struct Process {
    id: pid_t,
    is_reaped: bool,
}

impl Process {
    pub(super) fn spawn(mut command: Command, limits: &Limits) -> io::Result<Self> {
        let stack = limits.stack;
        let prepare = move || {
            // SAFETY: plain system calls, which take integers or a pointer to a live local.
            unsafe {
                libc::setsid();
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
                limit.rlim_cur = limit.rlim_max.min(stack as libc::rlim_t);
                libc::setrlimit(libc::RLIMIT_STACK, &limit);
            }
            Ok(())
        };
        // SAFETY: `prepare` neither allocates nor locks, so it may run between fork and exec.
        unsafe { command.pre_exec(prepare) };
        let start = || Ok(command.spawn()?.id() as pid_t);
        #[cfg(target_os = "linux")]
        let start = || linux::enrol(start);
        Ok(Self { id: { start }()?, is_reaped: false })
    }

    /// It stays unreaped, so that its id cannot pass to a stranger before its group is killed.
    pub(super) fn has_exited(&mut self) -> bool {
        // SAFETY: all zeros is a valid `siginfo_t`, and the pointer is to a live local.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            libc::waitid(libc::P_PID, self.id as libc::id_t, &mut info, options) != 0 || info.si_signo != 0
        }
    }

    pub(super) fn sample(&mut self) -> Usage {
        #[cfg(target_os = "linux")]
        return linux::sample(self.id);
        #[cfg(not(target_os = "linux"))]
        super::sample::sample(self.id as u32)
    }

    /// Stops whatever still runs. Says how the program crashed, if it did, and what it used.
    pub(super) fn finish(&mut self) -> (Option<String>, Usage) {
        let (status, theirs) = kill_and_reap(self.id);
        self.is_reaped = true;
        #[cfg(target_os = "linux")]
        linux::dismiss(self.id);
        // SAFETY: all zeros is a valid `rusage`, and the pointer is to a live local.
        let ours = unsafe {
            let mut ours: libc::rusage = mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &mut ours);
            ours
        };
        // A child's peak starts from its parent's, so only a figure well above ours is its own.
        let peak = if theirs.ru_maxrss > ours.ru_maxrss + ours.ru_maxrss / 4 { theirs.ru_maxrss as u64 } else { 0 };
        let memory = if cfg!(target_vendor = "apple") { peak } else { peak << 10 };
        (crash(status), Usage { processor: duration(theirs.ru_utime) + duration(theirs.ru_stime), memory })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_reaped {
            self.finish();
        }
    }
}

/// Kills a child of ours and the group that it leads.
fn kill_and_reap(child: pid_t) -> (i32, libc::rusage) {
    // SAFETY: all zeros is a valid `rusage`, the pointers are to live locals, and an unreaped child's id is its own.
    unsafe {
        let (mut status, mut usage) = (0, mem::zeroed());
        libc::kill(-child, libc::SIGKILL);
        libc::kill(child, libc::SIGKILL);
        while libc::wait4(child, &mut status, 0, &mut usage) < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        (status, usage)
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

fn crash(status: i32) -> Option<String> {
    if libc::WIFEXITED(status) {
        let code = libc::WEXITSTATUS(status);
        return (code != 0).then(|| format!("exited with status {code}"));
    }
    Some(match libc::WTERMSIG(status) {
        libc::SIGSEGV | libc::SIGBUS => "had a segmentation fault (a bad index or pointer, or a full stack)".to_owned(),
        libc::SIGABRT => "aborted".to_owned(),
        libc::SIGFPE => "divided by zero".to_owned(),
        libc::SIGILL | libc::SIGTRAP => "hit an illegal instruction (often a missing `return`)".to_owned(),
        signal => format!("was killed by signal {signal}"),
    })
}

/// Linux lists a process's children, so they are measured too, and those that leave the group are still found.
#[cfg(target_os = "linux")]
mod linux {
    use std::sync::{LazyLock, Mutex, PoisonError};
    use std::time::Duration;
    use std::{fs, io};

    use libc::pid_t;

    use super::Usage;

    /// The children that are not strays: the programs that run now, and any that this process was started with.
    static KNOWN: LazyLock<Mutex<Vec<pid_t>>> = LazyLock::new(|| {
        // SAFETY: a plain system call on integers. Orphans of our programs now become our children.
        unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) };
        Mutex::new(children(std::process::id() as pid_t))
    });

    pub(super) fn enrol(start: impl FnOnce() -> io::Result<pid_t>) -> io::Result<pid_t> {
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        start().inspect(|&id| known.push(id))
    }

    /// Forgets a program that has ended, and stops the orphans that belong to no running one.
    pub(super) fn dismiss(id: pid_t) {
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.retain(|&other| other != id);
        // SAFETY: a plain system call on an integer.
        let session = |id| unsafe { libc::getsid(id) };
        let is_stray = |&id: &pid_t| !known.contains(&id) && !known.contains(&session(id)) && session(id) != session(0);
        while let Some(stray) = children(std::process::id() as pid_t).into_iter().find(is_stray) {
            super::kill_and_reap(stray);
        }
    }

    fn children(id: pid_t) -> Vec<pid_t> {
        let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        let lists: String =
            threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
        lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
    }

    /// Memory is the highest peak in the family, or what all of it holds now apart from shared files.
    pub(super) fn sample(leader: pid_t) -> Usage {
        let (mut waiting, mut ticks, mut peak, mut held) = (vec![leader], 0, 0, 0);
        while let Some(id) = waiting.pop() {
            let [stat, status] =
                ["stat", "status"].map(|file| fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default());
            // After the name come eleven other fields, then user and system time, its own and its reaped children's.
            let times = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(4);
            ticks += times.filter_map(|field| field.parse::<u64>().ok()).sum::<u64>();
            let bytes = |key| Some(status.split(key).nth(1)?.split_whitespace().next()?.parse::<u64>().ok()? << 10);
            peak = peak.max(bytes("VmHWM:").unwrap_or(0));
            held += bytes("RssAnon:").unwrap_or(0);
            waiting.extend(children(id));
        }
        // SAFETY: a plain library call on an integer.
        let ticks_per_second = unsafe { libc::sysconf(libc::_SC_CLK_TCK) }.max(1) as u64;
        Usage { processor: Duration::from_millis(ticks * 1000 / ticks_per_second), memory: peak.max(held) }
    }
}
