//! A program on Windows. It runs in a job object, which holds its children too: a launcher such
//! as `py` leaves all the work to one. The stack limit is left to the linker.
#![expect(unsafe_code, reason = "`win32job` has no wrapper for these calls")]

use std::collections::HashMap;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{io, thread};

use ntapi::ntpsapi::NtResumeProcess;
use win32job::utils::get_process_memory_info;
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::TerminateJobObject;
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
};

use super::usage::Usage;
use crate::judge::{Crash, Limits};

/// How long processes that were told to end are waited for. Until then their files are locked.
const ENDING_TIME: Duration = Duration::from_secs(2);

/// The older C runtime exits with this status on `abort`, after saying one of these.
const ABORT_STATUS: i32 = 3;
const LAST_WORDS: [&str; 3] = [
    "Assertion failed",
    "terminate called",
    "requested the Runtime to terminate",
];

/// The signals that ask this process to end.
pub(super) fn ending_signals() -> Vec<i32> {
    vec![signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM]
}

pub(super) struct WindowsProcess {
    child: Child,
    job: Job,
    /// The processes seen in the job, by id. An open handle keeps a process's peak of memory
    /// readable after it has ended.
    members: HashMap<usize, OwnedHandle>,
    began: Instant,
    is_finished: bool,
}

impl WindowsProcess {
    pub(super) fn spawn(mut command: Command, _: &Limits) -> io::Result<Self> {
        // SAFETY: it takes an integer. Children inherit the mode, and so crash without a dialog.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        // The system closes the job, and so ends the program, even if this process is killed.
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // It starts suspended, so that it can have no child before it is in the job.
        let mut process = Self {
            child: command.creation_flags(CREATE_SUSPENDED).spawn()?,
            job,
            members: HashMap::new(),
            began: Instant::now(),
            is_finished: false,
        };
        let handle = process.child.as_raw_handle();
        process.job.assign_process(handle as isize)?;
        process.note_members();
        // `Child` has no stable way to give its main thread, so the whole process is resumed.
        // SAFETY: the handle is open for as long as the child lives.
        match unsafe { NtResumeProcess(handle.cast()) } {
            status::STATUS_SUCCESS => Ok(process),
            code => Err(io::Error::other(format!("NTSTATUS {code:#x}"))),
        }
    }

    pub(super) fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// Memory is the highest peak of any one process, or what all hold now.
    pub(super) fn sample(&mut self) -> Usage {
        self.note_members();
        let mut peak = 0;
        let mut held = 0;
        for member in self.members.values() {
            if let Ok(memory) = get_process_memory_info(member.as_raw_handle() as isize) {
                peak = memory.peak_working_set_size.max(peak);
                held += memory.working_set_size;
            }
        }
        let processor = match self.job.query_basic_and_io_accounting_info() {
            Ok(account) => account.total_user_time + account.total_kernel_time,
            // Wine does not report a job's processor time, so elapsed time is used there.
            Err(_) => self.began.elapsed(),
        };
        Usage {
            processor,
            memory: peak.max(held) as u64,
        }
    }

    fn note_members(&mut self) {
        for id in self.job.query_process_id_list().unwrap_or_default() {
            if !self.members.contains_key(&id)
                && let Some(handle) = open(id)
            {
                self.members.insert(id, handle);
            }
        }
    }

    /// Stops whatever still runs. Says how the program crashed, if it did, and what it used.
    pub(super) fn finish(&mut self) -> (Option<Crash>, Usage) {
        self.is_finished = true;
        let usage = self.sample();
        // SAFETY: the handle is open for as long as the job lives.
        unsafe { TerminateJobObject(self.job.handle() as _, 1) };
        // Ending the job misses the child if `spawn` failed to assign it to the job.
        self.child.kill().ok();
        let code = self.child.wait().ok().and_then(|status| status.code());
        let is_running = || {
            self.job
                .query_process_id_list()
                .is_ok_and(|ids| !ids.is_empty())
        };
        let began = Instant::now();
        while is_running() && began.elapsed() < ENDING_TIME {
            thread::sleep(Duration::from_millis(1));
        }
        (code.map_or(Some(Crash::Killed), crash), usage)
    }

    /// Tells an `abort` of the older C runtime from a plain `exit(3)`, by standard error.
    pub(super) fn reconsider(crash: Crash, errors: &str) -> Crash {
        let has_aborted = crash == Crash::Status(ABORT_STATUS)
            && LAST_WORDS.iter().any(|words| errors.contains(words));
        if has_aborted { Crash::Aborted } else { crash }
    }
}

impl Drop for WindowsProcess {
    fn drop(&mut self) {
        if !self.is_finished {
            self.finish();
        }
    }
}

fn open(id: usize) -> Option<OwnedHandle> {
    // SAFETY: the call takes integers, and gives null or a handle that nothing else owns.
    let handle = unsafe {
        HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32))
    };
    handle.try_into().ok()
}

fn crash(code: i32) -> Option<Crash> {
    Some(match code {
        0 => return None,
        status::STATUS_ACCESS_VIOLATION => Crash::AccessViolation,
        status::STATUS_STACK_OVERFLOW => Crash::StackOverflow,
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => Crash::DivisionByZero,
        status::STATUS_ILLEGAL_INSTRUCTION => Crash::IllegalInstruction,
        // Despite its name, the first is how the newer C runtime and Rust abort.
        status::STATUS_STACK_BUFFER_OVERRUN | status::STATUS_HEAP_CORRUPTION => Crash::Aborted,
        code => Crash::Status(code),
    })
}
