//! Living within `ulimit -v` and `ulimit -f`. Left alone, the process would be ended by a signal at either.

#![expect(unsafe_code, reason = "the standard library has no safe way to do any of this")]

use std::alloc::{GlobalAlloc, Layout, System};

use crate::commands::Status;

/// Call it before any thread starts.
pub fn adapt() {
    // A write past the file size limit then fails as on a full disk, and the temporary file is removed.
    // SAFETY: ignoring a signal installs no handler.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };

    // glibc reserves 64 MiB for each thread that allocates, so that 32 threads use up 2 GB before doing anything.
    #[cfg(target_env = "gnu")]
    if let Some(cap) = litlab::tools::memory_cap() {
        const CAP_PER_ARENA: usize = 512 << 20;
        let arenas = (cap / CAP_PER_ARENA).clamp(1, 256) as libc::c_int;
        // SAFETY: it only sets a number, and no other thread is allocating.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}

/// The system's allocator, with an error message and an exit status in place of an abort.
struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

// SAFETY: every call goes to `System` with the caller's own promises, and none unwinds.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

fn or_exit(memory: *mut u8) -> *mut u8 {
    const MESSAGE: &str = "error[limit]: this needs more than the memory limit of the process or the machine\n";
    if memory.is_null() {
        // SAFETY: the pointer and length are those of a constant. Neither call allocates or takes a lock.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(Status::Failure as libc::c_int);
        }
    }
    memory
}
