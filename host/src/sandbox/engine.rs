//! How wasmtime is set up: deterministic, limited, and quick to give a mod fresh memory.

use std::num::NonZeroUsize;
use wasmtime::{Config, Engine, PoolingAllocationConfig, WasmBacktraceDetails, WasmFeatures};

pub const MEMORY_BYTES: usize = 64 << 20;
pub const TABLE_ELEMENTS: usize = 20_000;
pub const REPLY_BYTES: usize = 1 << 20;

/// The native stack for one call. Nine can be nested, and must fit a thread of 2 MiB.
const STACK_BYTES: usize = 160 << 10;
/// Room for the idle instances and for every call that can be waiting on another.
const SLOTS: u32 = super::IDLE as u32 + 10;
/// WebAssembly 2.0, less `externref`, which needs a collector.
pub const FEATURES: WasmFeatures = WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES);

/// With 4 GiB of addresses for each memory, compiled code needs no bounds checks. Where there are
/// not that many, as under `ulimit -v`, it makes do with them; results and fuel are the same.
pub fn new() -> wasmtime::Result<Engine> {
    reserving(4 << 30, 32 << 20).or_else(|_| reserving(MEMORY_BYTES as u64, 64 << 10))
}

fn reserving(addresses: u64, guard: u64) -> wasmtime::Result<Engine> {
    let mut pool = PoolingAllocationConfig::new();
    pool.total_core_instances(SLOTS)
        .total_memories(SLOTS)
        .total_tables(SLOTS)
        .max_memory_size(MEMORY_BYTES)
        .table_elements(TABLE_ELEMENTS)
        // Resetting pages that stay mapped costs far less than faulting them in again.
        .linear_memory_keep_resident(256 << 10)
        .table_keep_resident(64 << 10);
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(FEATURES, true)
        .cranelift_nan_canonicalization(true)
        .consume_fuel(true)
        .max_wasm_stack(STACK_BYTES)
        .memory_reservation(addresses)
        .memory_guard_size(guard)
        .memory_may_move(false)
        .wasm_backtrace_details(WasmBacktraceDetails::Enable)
        .wasm_backtrace_max_frames(NonZeroUsize::new(32))
        // The only way to see a guest's own stack pointer after a trap.
        .coredump_on_trap(true)
        .allocation_strategy(pool);
    Engine::new(&config)
}
