//! What a hook is charged for.

use super::with_brain;
use crate::rig::Folder;
use serde_json::{Value, json};

/// The fuel that three turns of the scenario take.
fn fuel_of(folder: &Folder) -> u64 {
    let report = folder.json("sim s.toml --seeds 0..1 --turns 3");
    let fuel_by_spender = report["totals"]["fuel"].as_object().unwrap();
    assert!(!fuel_by_spender.is_empty(), "{report}");
    fuel_by_spender.values().filter_map(Value::as_u64).sum()
}

/// wasmtime maps a module's data into an instance where it can, and otherwise copies it. Even on
/// Linux it copies data that is spread thinly over much memory.
#[test]
fn making_an_instance_costs_nothing_however_its_data_gets_there() {
    let fuel_with_data = |size: usize, last_address: usize| {
        let module = format!(
            r#"(module
                (memory (export "memory") 1000)
                (data (i32.const 0) "{}")
                (data (i32.const {last_address}) "a")
                (func (export "shiver_abi") (result i32) i32.const 1)
                (func (export "shiver_buffer") (param i32) (result i32) i32.const 4096)
                {})"#,
            "a".repeat(size),
            super::WAITING
        );
        let folder = with_brain("", "i64.const 0");
        fuel_of(folder.write("m/mod.wasm", wat::parse_str(module).unwrap()))
    };
    let without_data = fuel_of(&with_brain("", "i64.const 0"));
    assert_eq!(fuel_with_data(50_000, 50_000), without_data, "the data is mapped");
    assert_eq!(fuel_with_data(50_000, 60_000_000), without_data, "the data is copied");
}

#[test]
fn a_start_function_runs_before_each_turn_and_is_charged() {
    let start = "(global $ready (mut i32) (i32.const 0)) (start $start)
        (func $start (memory.fill (i32.const 0) (i32.const 0) (i32.const 50000))
            (global.set $ready (i32.const 1)))";
    let folder =
        with_brain(start, "(if (global.get $ready) (then (return (i64.const 0)))) unreachable");
    assert_eq!(folder.json("run s.toml --turns 3")["faults"], json!([]));
    assert_eq!(fuel_of(&folder) / 50_000, 3);
}

#[test]
fn filling_memory_costs_a_unit_a_byte_and_growing_it_costs_nothing() {
    let faults_of_filling = |bytes: u32| {
        let body = format!(
            "(drop (memory.grow (i32.const 1023)))
             (memory.fill (i32.const 0) (i32.const 1) (i32.const {bytes})) i64.const 0"
        );
        with_brain("", &body).json("run s.toml --turns 1")["faults"].clone()
    };
    assert_eq!(faults_of_filling(9_990_000), json!([]));
    assert_eq!(faults_of_filling(10_000_000)[0]["cause"], "fuel");
}
