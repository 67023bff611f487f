//! Measuring a running process on a Unix that has no `/proc`.

use std::cell::RefCell;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::usage::Usage;

thread_local!(static SYSTEM: RefCell<Option<System>> = RefCell::new(System::new().ok()));

/// The process alone, without its children.
pub(super) fn sample(id: rustix::process::Pid) -> Usage {
    let id = Pid::from_u32(id.as_raw_pid() as u32);
    SYSTEM.with_borrow_mut(|system| {
        let Some(system) = system else {
            return Usage::default();
        };
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, wanted);
        system
            .process(id)
            .map_or_else(Usage::default, |process| Usage {
                processor: Duration::from_millis(process.accumulated_cpu_time()),
                memory: process.memory(),
            })
    })
}
