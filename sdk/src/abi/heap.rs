//! A guest's allocator. Ordinary turns fit its arena, so they never pay for `memory.grow`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

const ARENA_BYTES: usize = 48 << 10;
/// The size of the arena's smallest block, and the alignment of every block.
const MIN_BLOCK_BYTES: usize = 16;
/// A new allocation that is larger than this goes to the standard allocator.
const MAX_BLOCK_BYTES: usize = 8 << 10;

#[repr(align(16))]
struct Arena {
    _bytes: MaybeUninit<[u8; ARENA_BYTES]>,
}

static mut ARENA: Arena = Arena { _bytes: MaybeUninit::uninit() };

thread_local! {
    /// How many bytes at the start of the arena have been cut into blocks.
    static USED_BYTES: Cell<usize> = const { Cell::new(0) };
    /// For each size class, the block that was freed last. A free block starts with the address of
    /// the one that was freed before it.
    static FREE_LISTS: [Cell<*mut u8>; 32] = const { [const { Cell::new(null_mut()) }; 32] };
}

/// Takes small blocks from a fixed arena, in sizes that are powers of two, and all other blocks
/// from the standard allocator.
pub struct Heap;

fn arena_start() -> *mut u8 {
    (&raw mut ARENA).cast()
}

fn is_in_arena(block: *mut u8) -> bool {
    block.addr().wrapping_sub(arena_start().addr()) < ARENA_BYTES
}

/// The exponent of the smallest block that holds `size` bytes.
fn size_class(size: usize) -> usize {
    (size.max(MIN_BLOCK_BYTES) - 1).ilog2() as usize + 1
}

// SAFETY: a guest has one thread. A block of the arena is 16-aligned, is as large as its size
// class, and is handed out again only after it is freed. Any other block belongs to `System` from
// its allocation to its end.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() <= MAX_BLOCK_BYTES && layout.align() <= MIN_BLOCK_BYTES {
            let class = size_class(layout.size());
            let block = FREE_LISTS.with(|lists| lists[class].get());
            if !block.is_null() {
                // SAFETY: `dealloc` wrote the address of the next free block at this one's start.
                let next = unsafe { block.cast::<*mut u8>().read() };
                FREE_LISTS.with(|lists| lists[class].set(next));
                return block;
            }
            let start = USED_BYTES.get();
            let end = start + (1 << class);
            if end <= ARENA_BYTES {
                USED_BYTES.set(end);
                // SAFETY: the block ends inside the arena.
                return unsafe { arena_start().add(start) };
            }
        }
        // SAFETY: the caller's promises about `layout` are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if is_in_arena(block) {
            let next = FREE_LISTS.with(|lists| lists[size_class(layout.size())].replace(block));
            // SAFETY: the block is no longer in use, and has the size and alignment for a pointer.
            unsafe { block.cast::<*mut u8>().write(next) };
        } else {
            // SAFETY: a block outside the arena came from `System`.
            unsafe { System.dealloc(block, layout) };
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        if !is_in_arena(block) {
            // SAFETY: a block outside the arena came from `System`.
            return unsafe { System.realloc(block, layout, new_size) };
        }
        if size_class(new_size) == size_class(layout.size()) {
            return block;
        }
        // SAFETY: the caller promises that `new_size` makes a valid layout. The new block does not
        // overlap the old one, and each holds at least as many bytes as are copied.
        unsafe {
            let new_block = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
            if !new_block.is_null() {
                new_block.copy_from_nonoverlapping(block, new_size.min(layout.size()));
                self.dealloc(block, layout);
            }
            new_block
        }
    }
}
