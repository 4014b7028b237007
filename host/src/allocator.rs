//! Chooses the program's allocator.

use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::LazyLock;

/// mimalloc, since the system's allocator asks the kernel for a thread's memory a page at a time, which
/// slows loading. But mimalloc takes addresses a gibibyte at a time and keeps them, so where they are
/// short, as under `ulimit -v`, this is the system's.
pub struct Allocator;

static ARE_ADDRESSES_SHORT: LazyLock<bool> = LazyLock::new(is_address_space_capped);

#[cfg(unix)]
fn is_address_space_capped() -> bool {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the call only fills in `limit`.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
    limit.rlim_cur != libc::RLIM_INFINITY
}

#[cfg(not(unix))]
fn is_address_space_capped() -> bool {
    false
}

fn chosen() -> &'static dyn GlobalAlloc {
    if *ARE_ADDRESSES_SHORT { &System } else { &MiMalloc }
}

// SAFETY: the choice is made once, without allocating, so every call goes to the same allocator. Each
// passes on the promises that its own caller has made.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { chosen().alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { chosen().alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        unsafe { chosen().realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { chosen().dealloc(block, layout) }
    }
}
