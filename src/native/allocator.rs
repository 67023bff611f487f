//! The system's allocator, with large pages for large blocks and a clear end when memory runs out.

#![expect(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{self, Write};
use std::process;

use super::locale;
use super::process::remove_scratch;

/// The exit status of a command that gives up at a limit.
const GAVE_UP: i32 = 3;

thread_local! {
    static RESCUE: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
    static HAS_RUN_OUT: Cell<bool> = const { Cell::new(false) };
}

/// Has this thread save its work before the process ends, if it is refused memory.
///
/// The rescue runs in the middle of whatever asked for the memory, so it must not wait for a lock.
pub(crate) fn on_running_out(rescue: impl FnOnce() + 'static) {
    RESCUE.set(Some(Box::new(rescue)));
}

/// The binary's allocator.
pub struct Allocator;

// SAFETY: every call goes to the system's allocator unchanged, and its result comes back unchanged
// or not at all.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller makes the promises that `System` needs.
        let block = checked(unsafe { System.alloc(layout) });
        prefer_large_pages(block, layout.size());
        block
    }

    /// A zeroed block is often a table of which little is touched, so it keeps small pages.
    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() { run_out() } else { block }
}

/// Ends the process with a message.
#[cold]
fn run_out() -> ! {
    // Tidying up asks for a little memory. If that is refused too, it comes here again.
    if !HAS_RUN_OUT.replace(true) {
        if let Ok(Some(rescue)) = RESCUE.try_with(Cell::take) {
            rescue();
        }
        remove_scratch();
    }
    let line = locale::current().pick(
        "error: gave up, since the system has no more memory for this process\n",
        "오류: 시스템에 이 프로세스가 쓸 메모리가 더 없어서 중단했습니다\n",
    );
    io::stderr().write_all(line.as_bytes()).ok();
    process::exit(GAVE_UP)
}

/// Faulting in a large grid page by page takes longer than parsing it.
#[cfg(target_os = "linux")]
#[inline]
fn prefer_large_pages(block: *mut u8, size: usize) {
    use rustix::mm::{Advice, madvise};

    const LARGE_PAGE: usize = 2 << 20;
    if size >= LARGE_PAGE {
        let before = block.addr() % rustix::param::page_size();
        let first_page = block.wrapping_sub(before);
        // SAFETY: this advice changes no byte, and the system only refuses an unsuitable range.
        unsafe { madvise(first_page.cast(), before + size, Advice::LinuxHugepage) }.ok();
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_large_pages(_: *mut u8, _: usize) {}

/// Has the allocator keep what is freed. A run frees its boards and makes new ones in every round,
/// and getting those pages back from the system takes longer than the round.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn keep_freed_memory() {
    /// The most that the C library accepts.
    const LARGEST_KEPT_BLOCK: i32 = 32 << 20;
    // SAFETY: these settings change only where later blocks come from.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 * LARGEST_KEPT_BLOCK);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn keep_freed_memory() {}
