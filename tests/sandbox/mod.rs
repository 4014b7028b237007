//! Modules that misbehave, through the real program.

mod faults;
mod fuel;
mod refusals;
mod rust;
#[cfg(target_os = "linux")]
mod stack;

use crate::rig::Folder;

/// A brain that always waits.
pub const WAITING: &str =
    r#"(func (export "on_monster_turn") (param i32 i32) (result i64) i64.const 0)"#;

/// A module with the three required exports, and `rest`.
pub fn module(rest: &str) -> Vec<u8> {
    let imports = r#"
        (import "shiver" "query" (func $query (param i32 i32) (result i32)))
        (import "shiver" "answer" (func $answer (param i32)))
        (import "shiver" "log" (func $log (param i32 i32)))
        (import "shiver" "panic" (func $panic (param i32 i32)))"#;
    let exports = r#"
        (memory (export "memory") 1)
        (func (export "shiver_abi") (result i32) i32.const 1)
        (func (export "shiver_buffer") (param i32) (result i32) i32.const 4096)"#;
    wat::parse_str(format!("(module {imports} {exports} {rest})")).unwrap()
}

/// A folder with the mod `m`, whose brain is `body`, and the scenario `s.toml` with its monster.
fn with_brain(items: &str, body: &str) -> Folder {
    let hook = r#"(export "on_monster_turn") (param i32 i32) (result i64)"#;
    let folder = Folder::new();
    folder
        .with_mod("m", "[monster.it]\nglyph = 'm'\nhp = 5\nbrain = 'it'")
        .write("m/mod.wasm", module(&format!("{items} (func $hook {hook} {body})")))
        .write("s.toml", "mods = ['m']\nmap = '@........m'\nlegend.m = 'm:it'");
    folder
}
