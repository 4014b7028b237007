//! Lua 5.4 with the SDK bound into it. This is the module that runs every mod's scripts.
//!
//! The host calls `shiver_lua_load` once for a mod, keeps a copy of the memory that it leaves, and
//! puts that back for every command. Hooks arrive as they do in any module, and each Lua part is an
//! ordinary part of the SDK's (`hooks`). So all that a script can do is done by the SDK's own code,
//! through the `glue` that `binding/` derives from the SDK's source.
//!
//! No error is ever caught, and nothing unwinds: a failure traps, and the host then asks
//! `shiver_lua_fault` what it was.
#![cfg(target_arch = "wasm32")]

mod call;
mod convert;
mod extras;
mod failure;
mod ffi;
mod glue;
mod handles;
mod heap;
mod hook_call;
mod hooks;
mod library;
mod light;
mod object;
mod parts;
mod require;
mod show;
mod stack;
mod stored;
mod unions;

use shiver_sdk::abi::{dispatch, guest};

#[unsafe(no_mangle)]
extern "C" fn shiver_buffer(length: usize) -> *mut u8 {
    guest::buffer(length)
}

/// Runs the top level of `scripts/main.lua`, and returns a `Description` of the parts that it made.
#[unsafe(no_mangle)]
extern "C" fn shiver_lua_load(_: u32, _: u32) -> u64 {
    failure::catch_panics();
    library::open();
    require::run_script("main");
    let description = parts::finish();
    library::freeze();
    heap::leave_room();
    guest::send(&description)
}

/// The first address that a hook can change in the high 32 bits, and the last one in use in the low.
#[unsafe(no_mangle)]
extern "C" fn shiver_lua_state(_: u32, _: u32) -> u64 {
    let used = heap::changeable_addresses();
    (used.start as u64) << 32 | used.end as u64
}

/// Every hook of the ABI.
#[unsafe(no_mangle)]
extern "C" fn shiver_lua_hook(view: *const u8, length: usize) -> u64 {
    // SAFETY: only the host calls this, and it has written the view there.
    unsafe {
        guest::serve::<{ u64::MAX }>(view, length, |view, host| {
            dispatch(&[parts::select(&view.part)], view, host)
        })
    }
}

/// A `ScriptFault` that says where the call that has just trapped was.
#[unsafe(no_mangle)]
extern "C" fn shiver_lua_fault(_: u32, _: u32) -> u64 {
    guest::send(&failure::describe())
}
