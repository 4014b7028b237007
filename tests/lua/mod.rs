//! Mods in Lua, through the real program.

mod errors;
mod invariants;
mod parts;
mod tools;
mod values;

use crate::rig::Folder;
use serde_json::Value;

const MONSTER: &str = "monster.it = { glyph = 'm', hp = 9, brain = 'it' }";
const SCENARIO: &str = "mods = ['m']\nmap = '@....m'\nlegend.m = 'm:it'\nplayer.hp = 500";

/// A folder with the mod `m`, and the scenario `s.toml`, in which the player faces its monster.
fn folder_with(script: &str, data: &str) -> Folder {
    let folder = Folder::new();
    folder.with_mod("m", data).write("m/scripts/main.lua", script).write("s.toml", SCENARIO);
    folder
}

/// A script whose brain `it` runs `body`, which is on its third line.
fn brain(body: &str) -> String {
    format!("local It = shiver.monster('it')\nfunction It:on_monster_turn(turn)\n{body}\nend\n")
}

/// What the brain that runs `body` prints in its first turn.
#[track_caller]
fn printed_by(body: &str) -> String {
    let output = folder_with(&brain(body), MONSTER).shiver("run s.toml --turns 1");
    assert!(output.stdout.contains(" 0 faults"), "{}", output.stderr);
    output.stderr.replace("[m:it] ", "").trim_end().to_owned()
}

/// The first fault of the brain that runs `body`.
#[track_caller]
fn fault_of(body: &str) -> Value {
    let summary = folder_with(&brain(body), MONSTER).json("run s.toml --turns 1");
    assert!(summary["faults"][0].is_object(), "{body} had no fault");
    summary["faults"][0].clone()
}

/// Runs `scenario`, which loads the mod, and whose expectations must hold with no fault.
#[track_caller]
fn check(folder: &Folder, scenario: &str) -> Value {
    let summary = folder.write("t.toml", format!("mods = ['m']\n{scenario}")).json("run t.toml");
    assert_eq!(summary["faults"], serde_json::json!([]));
    summary
}
