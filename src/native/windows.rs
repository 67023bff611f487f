//! Questions that arise only on Windows.
#![expect(unsafe_code, reason = "no library wraps these calls")]

use std::ffi::OsString;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use windows_sys::Win32::Foundation::MAX_PATH;
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Console::GetConsoleProcessList;

/// Windows makes a new console for a program that is started by a double click. In a terminal, the
/// shell is attached to the console too.
pub(crate) fn is_started_by_double_click() -> bool {
    let mut ids = [0; 2];
    // SAFETY: it writes at most as many ids as it is told that there is room for.
    unsafe { GetConsoleProcessList(ids.as_mut_ptr(), ids.len() as u32) == 1 }
}

/// The same place by its short names, such as `C:\Users\D55C~1`, which fit the system's code page.
pub(super) fn short_path(path: &Path) -> Option<PathBuf> {
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; MAX_PATH as usize];
    // SAFETY: `long` ends in a zero, and `short` has as much room as is stated.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), MAX_PATH) };
    let short = short.get(..length as usize).filter(|it| !it.is_empty())?;
    Some(OsString::from_wide(short).into())
}
