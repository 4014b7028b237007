//! The allocator of both Lua and Rust.
//!
//! The host copies all that is in use for every command, so blocks are packed closely from the lowest
//! address up. A block that is freed waits for another of its size.

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size, unreachable};
use std::cell::Cell;
use std::ffi::c_void;
use std::ops::Range;
use std::ptr::null_mut;

const PAGE_BYTES: usize = 1 << 16;
const ALIGNMENT: usize = 8;
/// Up to this size, blocks come in every multiple of the alignment. Above it, there are four sizes to
/// each doubling.
const SMALL_BYTES: usize = 256;
const SIZE_CLASSES: usize = SMALL_BYTES / ALIGNMENT + 1 + 4 * 24;
/// The host can use an instance again only if its memory has not grown, so this much is kept spare.
const SPARE_BYTES: usize = 2 << 20;

unsafe extern "C" {
    safe static __global_base: u8;
    safe static __heap_base: u8;
}

thread_local! {
    static USED_BYTES: Cell<usize> = const { Cell::new(0) };
    /// For each size, the block that was freed last. It starts with the address of the one before.
    static FREE_BLOCKS: [Cell<*mut u8>; SIZE_CLASSES] = const { [const { Cell::new(null_mut()) }; SIZE_CLASSES] };
}

fn end_of_used() -> usize {
    (&raw const __heap_base).expose_provenance() + USED_BYTES.get()
}

/// The static data and the heap. The stack lies below them, and holds nothing between calls.
pub fn changeable_addresses() -> Range<usize> {
    (&raw const __global_base).addr()..end_of_used()
}

pub fn leave_room() {
    grow_to(end_of_used() + SPARE_BYTES);
}

/// The host ends the call if this goes past its limit.
fn grow_to(end: usize) {
    let missing_pages = end.div_ceil(PAGE_BYTES).saturating_sub(memory_size::<0>());
    if missing_pages > 0 && memory_grow::<0>(missing_pages) == usize::MAX {
        unreachable();
    }
}

struct SizeClass {
    index: usize,
    bytes: usize,
}

impl SizeClass {
    fn of(size: usize) -> Self {
        if size <= SMALL_BYTES {
            let index = size.div_ceil(ALIGNMENT);
            return Self { index, bytes: index * ALIGNMENT };
        }
        // No memory is this large, so such a request ends the call.
        let size = size.min(1 << 30);
        let power = (size - 1).ilog2();
        let quarters = size.div_ceil(1 << (power - 2));
        let doublings = (power - SMALL_BYTES.ilog2()) as usize;
        Self {
            index: SMALL_BYTES / ALIGNMENT + 4 * doublings + quarters - 4,
            bytes: quarters << (power - 2),
        }
    }
}

fn allocate(size: usize) -> *mut u8 {
    let class = SizeClass::of(size);
    let free = FREE_BLOCKS.with(|blocks| blocks[class.index].get());
    if !free.is_null() {
        // SAFETY: `release` wrote the next free block's address there.
        FREE_BLOCKS
            .with(|blocks| blocks[class.index].set(unsafe { free.cast::<*mut u8>().read() }));
        return free;
    }
    let start = end_of_used();
    grow_to(start + class.bytes);
    USED_BYTES.set(USED_BYTES.get() + class.bytes);
    std::ptr::with_exposed_provenance_mut(start)
}

/// # Safety
/// `block` was allocated with `size`, and is no longer in use.
unsafe fn release(block: *mut u8, size: usize) {
    let next = FREE_BLOCKS.with(|blocks| blocks[SizeClass::of(size).index].replace(block));
    // SAFETY: every block has the size and the alignment for an address.
    unsafe { block.cast::<*mut u8>().write(next) };
}

/// # Safety
/// As for [`release`].
unsafe fn resize(block: *mut u8, old_size: usize, new_size: usize) -> *mut u8 {
    if SizeClass::of(old_size).index == SizeClass::of(new_size).index {
        return block;
    }
    let new_block = allocate(new_size);
    // SAFETY: the two blocks are apart, and each holds as many bytes as are copied.
    unsafe {
        new_block.copy_from_nonoverlapping(block, old_size.min(new_size));
        release(block, old_size);
    }
    new_block
}

pub extern "C" fn allocate_for_lua(
    _: *mut c_void,
    block: *mut u8,
    old_size: usize,
    new_size: usize,
) -> *mut u8 {
    match (block.is_null(), new_size) {
        (true, 0) => null_mut(),
        (true, _) => allocate(new_size),
        (false, 0) => {
            // SAFETY: Lua gives back a block with the size that it asked for.
            unsafe { release(block, old_size) };
            null_mut()
        }
        // SAFETY: the same holds here.
        (false, _) => unsafe { resize(block, old_size, new_size) },
    }
}

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

// SAFETY: a module has one thread, and a block is handed out again only after it is released.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() <= ALIGNMENT {
            return allocate(layout.size());
        }
        // The rare block that is more strictly aligned is cut from a larger one, which stays in use.
        let block = allocate(layout.size() + layout.align());
        block.wrapping_add(block.align_offset(layout.align()))
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if layout.align() <= ALIGNMENT {
            // SAFETY: the caller promises that it came from `alloc` with this layout.
            unsafe { release(block, layout.size()) };
        }
    }
}
