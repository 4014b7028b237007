//! Sets wasmtime up to be deterministic, limited, and quick to give a mod fresh memory.

use shiver_engine::sandbox::limits::{MAX_IDLE_GUESTS, MAX_MEMORY_BYTES, MAX_TABLE_ELEMENTS};
use std::num::NonZeroUsize;
use wasmtime::{Config, Engine, PoolingAllocationConfig, WasmBacktraceDetails, WasmFeatures};

/// The native stack for one call. Nine calls can be nested, and must fit a thread of 2 MiB.
/// How many of a guest's functions it holds depends on how they were compiled.
const MAX_STACK_BYTES: usize = 160 << 10;
/// The pool has room for the idle instances and for every call that can be waiting on another.
const MIN_POOL_SLOTS: usize = MAX_IDLE_GUESTS + 10;
const MAX_POOL_SLOTS: usize = 1_000;
/// WebAssembly 2.0 without `externref`, which needs a garbage collector.
pub const FEATURES: WasmFeatures = WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES);

/// How much address space is set aside for each guest's memory.
struct Reservation {
    memory_bytes: u64,
    guard_bytes: u64,
}

/// With 4 GiB of addresses for each memory, compiled code needs no bounds checks.
const FULL_RESERVATION: Reservation = Reservation { memory_bytes: 4 << 30, guard_bytes: 32 << 20 };
/// Where addresses are short, as under `ulimit -v`, compiled code checks bounds instead. Its
/// results and its fuel are the same, but its functions may take more or less of the stack.
const SMALL_RESERVATION: Reservation =
    Reservation { memory_bytes: MAX_MEMORY_BYTES as u64, guard_bytes: 64 << 10 };

pub fn new_engine(module_count: usize) -> wasmtime::Result<Engine> {
    // A slot is quick to use again only for the module that had it last, so each should have its own.
    let slots = (module_count + 10).clamp(MIN_POOL_SLOTS, MAX_POOL_SLOTS);
    engine_with(FULL_RESERVATION, slots as u32)
        .or_else(|_| engine_with(SMALL_RESERVATION, MIN_POOL_SLOTS as u32))
}

fn engine_with(reservation: Reservation, slots: u32) -> wasmtime::Result<Engine> {
    let mut pool = PoolingAllocationConfig::new();
    pool.total_core_instances(slots)
        .total_memories(slots)
        .total_tables(slots)
        .max_unused_warm_slots(slots)
        .max_memory_size(MAX_MEMORY_BYTES)
        .table_elements(MAX_TABLE_ELEMENTS)
        // Resetting pages that stay mapped costs far less than faulting them in again.
        .linear_memory_keep_resident(256 << 10)
        .table_keep_resident(64 << 10);
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(FEATURES, true)
        .cranelift_nan_canonicalization(true)
        .consume_fuel(true)
        .max_wasm_stack(MAX_STACK_BYTES)
        .memory_reservation(reservation.memory_bytes)
        .memory_guard_size(reservation.guard_bytes)
        .memory_may_move(false)
        .wasm_backtrace_details(WasmBacktraceDetails::Enable)
        .wasm_backtrace_max_frames(NonZeroUsize::new(32))
        // A core dump is the only way to see a guest's own stack pointer after a trap.
        .coredump_on_trap(true)
        .allocation_strategy(pool);
    Engine::new(&config)
}
