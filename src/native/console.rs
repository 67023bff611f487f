//! How the program was started.

/// Windows makes a new console for a program that is started by a double click. In a terminal, the
/// shell is attached to the console too.
#[cfg(windows)]
#[allow(unsafe_code, reason = "only a system call tells")]
pub(crate) fn is_started_by_double_click() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, room: u32) -> u32;
    }
    let mut ids = [0; 2];
    // SAFETY: it writes at most as many ids as it is told that there is room for.
    unsafe { GetConsoleProcessList(ids.as_mut_ptr(), ids.len() as u32) == 1 }
}

#[cfg(not(windows))]
pub(crate) fn is_started_by_double_click() -> bool {
    false
}
