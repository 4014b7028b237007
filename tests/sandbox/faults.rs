//! Each way for a hook to fail gives its own fault, and the game goes on.

use super::{module, with_brain};
use crate::rig::{Folder, assert_has};
use serde_json::{Value, json};
use shiver_sdk::abi::{Choice, Query, Reply};
use shiver_sdk::wire::encode;
use shiver_sdk::{Action, Dir};

/// A data segment at address 0 with the reply "step west", and the code that returns it.
fn step_west() -> (String, String) {
    let choice = Some(Choice::Action(Action::Move(Dir::West)));
    let bytes = encode(&Reply { choice, ..Reply::default() });
    let escaped: String = bytes.iter().map(|byte| format!("\\{byte:02x}")).collect();
    (format!("(data (i32.const 0) \"{escaped}\")"), format!("(i64.const {})", bytes.len()))
}

#[track_caller]
fn check(items: &str, body: &str, cause: &str, detail: &str) {
    let folder = with_brain(items, body);
    let summary = folder.json("run s.toml --keys dd.... --save a");
    assert_eq!([&summary["turn"], &summary["player"]["x"], &summary["actors"][0]["x"]], [6, 2, 9]);
    let faults = summary["faults"].as_array().unwrap();
    let brief = |fault: &Value| json!([fault["mod"], fault["hook"], fault["turn"], fault["cause"]]);
    let expected = [1, 2, 3].map(|turn| json!(["m", "on_monster_turn", turn, cause]));
    assert_eq!(faults.iter().map(brief).collect::<Vec<_>>(), expected, "then it is benched");
    assert_has(faults[0]["detail"].as_str().unwrap(), &[detail]);
    assert_eq!(folder.json("replay a"), summary);
}

#[test]
fn looping() {
    check("", "(loop br 0) i64.const 0", "fuel", "10000000");
    check("", "(loop (call $log (i32.const 0) (i32.const 9)) br 0) i64.const 0", "fuel", "fuel");
}

#[test]
fn recursing() {
    check("", "(call $hook (i32.const 0) (i32.const 0))", "stack", "recursed");
}

#[test]
fn growing_without_end() {
    check("", "(loop (drop (memory.grow (i32.const 16))) br 0) i64.const 0", "memory", "64 MiB");
    let body = "(loop (drop (table.grow (ref.null func) (i32.const 999))) br 0) i64.const 0";
    check("(table 1 funcref)", body, "memory", "table");
}

#[test]
fn trapping() {
    check("", "unreachable", "trap", "unreachable");
    check("", "(i64.div_u (i64.const 1) (i64.const 0))", "trap", "divide by zero");
    check("", "(i64.load (i32.const -8))", "trap", "out of bounds");
    check("", "(call $log (i32.const -1) (i32.const 9)) i64.const 0", "trap", "outside its memory");
}

#[test]
fn panicking() {
    let body = "(call $panic (i32.const 0) (i32.const 4)) unreachable";
    check(r#"(data (i32.const 0) "oops")"#, body, "panic", "oops");
}

#[test]
fn returning_rubbish() {
    let rubbish = r#"(data (i32.const 0) "\ff\ff\ff\ff\ff\ff\ff\ff")"#;
    check(rubbish, "i64.const 8", "reply", "cannot be read");
    check("", "i64.const 8", "reply", "bytes follow its end");
    let query = "(drop (call $query (i32.const 0) (i32.const 8))) i64.const 0";
    check(rubbish, query, "reply", "its query cannot be read");
}

#[test]
fn returning_a_wild_pointer() {
    check("", "i64.const 0xfffffff000000020", "reply", "outside its memory");
    check("", "i64.const 0x0000ffff00000002", "reply", "outside its memory");
    check("", "i64.const 0xffffffff", "reply", "1 MiB");
}

#[test]
fn a_length_of_zero_means_waiting() {
    let summary = with_brain("", "i64.const 0").json("run s.toml --turns 5");
    assert_eq!((&summary["actors"][0]["x"], &summary["faults"]), (&json!(9), &json!([])));
}

#[test]
fn nothing_that_a_module_hides_lasts_until_the_next_turn() {
    let (data, reply) = step_west();
    // Each declares a place, and has code that gives 1 if the place is marked and then marks it.
    let global = "(global.get $g) (global.set $g (i32.const 1))";
    let many_globals = "(global (mut i32) (i32.const 0))".repeat(40);
    let hiding_places = [
        ("(global $g (mut i32) (i32.const 0))".to_owned(), global),
        (format!("{many_globals} (global $g (mut i32) (i32.const 0))"), global),
        (
            "(global $g (mut f64) (f64.const 0))".into(),
            "(f64.ne (global.get $g) (f64.const 0)) (global.set $g (f64.const 1))",
        ),
        (
            "(global $g (mut funcref) (ref.null func))".into(),
            "(i32.eqz (ref.is_null (global.get $g))) (global.set $g (ref.func $hook))",
        ),
        ("".into(), "(i32.load (i32.const 65532)) (i32.store (i32.const 65532) (i32.const 1))"),
        ("".into(), "(i32.sub (memory.grow (i32.const 1)) (i32.const 1))"),
        (
            "(table 1 funcref)".into(),
            "(i32.eqz (ref.is_null (table.get (i32.const 0))))
             (table.set (i32.const 0) (ref.func $hook))",
        ),
        ("(table 0 funcref)".into(), "(table.grow (ref.null func) (i32.const 1))"),
        // To read a segment that has been dropped is a trap.
        (
            "(data $d \"a\")".into(),
            "(memory.init $d (i32.const 900) (i32.const 0) (i32.const 1)) (data.drop $d) (i32.const 0)",
        ),
    ];
    for (items, is_marked) in hiding_places {
        let body = format!("{is_marked} (if (then unreachable)) {reply}");
        let summary = with_brain(&format!("{data} {items}"), &body).json("run s.toml --turns 5");
        assert_eq!(summary["faults"], json!([]), "{is_marked}");
        assert_eq!(summary["actors"][0]["x"], 4, "{is_marked}");
    }
}

#[test]
fn the_answer_to_a_query_cannot_be_fetched_in_the_next_turn() {
    let query = encode(&Query::Level);
    let bytes: String = query.iter().map(|byte| format!("\\{byte:02x}")).collect();
    let body = format!(
        "(call $answer (i32.const 900)) (if (i32.load (i32.const 900)) (then unreachable))
         (drop (call $query (i32.const 0) (i32.const {}))) i64.const 0",
        query.len()
    );
    let folder = with_brain(&format!("(data (i32.const 0) \"{bytes}\")"), &body);
    assert_eq!(folder.json("run s.toml --turns 5")["faults"], json!([]));
}

#[test]
fn an_instance_that_faulted_is_never_entered_again() {
    // A second call of one instance would step. The first always traps.
    let (data, reply) = step_west();
    let body = format!(
        "(if (global.get $calls) (then (return {reply})))
         (global.set $calls (i32.const 1)) unreachable"
    );
    let folder = with_brain(&format!("{data} (global $calls (mut i32) (i32.const 0))"), &body);
    folder.write("s.toml", "mods = ['m']\nmap = '@..m.m'\nlegend.m = 'm:it'");
    let summary = folder.json("run s.toml --turns 1");
    assert_eq!(summary["faults"].as_array().unwrap().len(), 2);
}

#[test]
fn a_benched_brain_gives_way_to_the_fallback_until_its_module_changes() {
    let folder = with_brain("", "unreachable");
    folder.write("s.toml", "game = 'lamp'\nmods = ['m']\nmap = '@........m'\nlegend.m = 'm:it'");
    let x = |line| folder.json(line)["actors"][0]["x"].clone();
    assert_eq!(x("run s.toml --turns 5 --save a"), 7);
    assert_eq!(x("run --mod m --turns 1 --save a"), 6, "it is still benched after resuming");
    folder.write("m/mod.wasm", with_brain("", "i64.const 0").read("m/mod.wasm"));
    assert_eq!(x("run --mod m --turns 3 --save a"), 6, "the new build thinks again, and waits");
}

#[test]
fn a_generator_that_always_faults_shuts_the_way() {
    let folder = Folder::new();
    let data = "[level.porch]\nmap = '@>'
        [level.pit]\ngenerator = 'it'\nwidth = 9\nheight = 9\nfill = 'core:wall'
        [patch.game.'lamp:lamp']\nlevels = ['porch', 'pit']";
    let hook = r#"(func (export "on_generate_level") (param i32 i32) (result i64) unreachable)"#;
    folder.with_mod("m", data).write("m/mod.wasm", module(hook));
    let summary = folder.json("run --mod m --keys d>a");
    assert_eq!((&summary["level"], &summary["turn"]), (&json!("m:porch"), &json!(2)));
    assert_eq!(summary["faults"].as_array().unwrap().len(), 3);
    assert_eq!(summary["faults"][0]["hook"], "on_generate_level");
}
