//! A guest's allocator. Ordinary turns fit its arena, so they never pay for `memory.grow`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

const ARENA: usize = 48 << 10;
const SMALLEST: usize = 16;
const LARGEST: usize = 8 << 10;

#[repr(align(16))]
struct Arena {
    _bytes: MaybeUninit<[u8; ARENA]>,
}

static mut BLOCKS: Arena = Arena { _bytes: MaybeUninit::uninit() };

thread_local! {
    static USED: Cell<usize> = const { Cell::new(0) };
    /// For each power of two, the last block freed, which holds the address of the one before.
    static FREED: [Cell<*mut u8>; 32] = const { [const { Cell::new(null_mut()) }; 32] };
}

/// Small blocks in powers of two from a fixed arena, and the rest from the standard allocator.
pub struct Heap;

fn arena() -> *mut u8 {
    (&raw mut BLOCKS).cast()
}

fn in_arena(block: *mut u8) -> bool {
    block.addr().wrapping_sub(arena().addr()) < ARENA
}

/// The power of two that holds `size` bytes.
fn class(size: usize) -> usize {
    (size.max(SMALLEST) - 1).ilog2() as usize + 1
}

// SAFETY: a guest has one thread. A block of the arena is 16-aligned, holds its whole class, and
// is handed out again only after it is freed; any other block is `System`'s from start to end.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() <= LARGEST && layout.align() <= SMALLEST {
            let class = class(layout.size());
            let freed = FREED.with(|freed| freed[class].get());
            if !freed.is_null() {
                FREED.with(|list| list[class].set(unsafe { freed.cast::<*mut u8>().read() }));
                return freed;
            }
            let used = USED.get();
            if used + (1 << class) <= ARENA {
                USED.set(used + (1 << class));
                return unsafe { arena().add(used) };
            }
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if in_arena(block) {
            let before = FREED.with(|freed| freed[class(layout.size())].replace(block));
            unsafe { block.cast::<*mut u8>().write(before) };
        } else {
            unsafe { System.dealloc(block, layout) };
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !in_arena(block) {
            return unsafe { System.realloc(block, layout, size) };
        }
        if class(size) == class(layout.size()) {
            return block;
        }
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
