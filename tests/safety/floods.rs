//! Mods that ask for as much as they can, as often as they can.

use super::confined::{FOUR_GIB, run};
use super::module::{FRESH, Module, asking, letters};
use super::sized;
use crate::rig::{Folder, assert_has};
use serde_json::Value;
use shiver_sdk::abi::{Choice, Query, Reply, Thought};
use shiver_sdk::prelude::*;
use shiver_sdk::wire::Bytes;

const BRAIN: &str = "on_monster_turn";
/// A hundred actions a turn for each monster, and a behaviour that hears everything.
const DATA: &str = "behaviours = ['it']
    patch.monster.it.speed = 10000
    field.it = {}";
const MONSTERS: usize = 20;

/// Plays among its monsters, and checks that the save grows by less than 8 MiB a turn.
#[track_caller]
fn play(name: &str, module: Module, data: &str) -> (Value, String) {
    let folder = Folder::new();
    let turns = sized(1, 10);
    let rows = [&format!("@{:.<63}", ""), &format!("{:.<64}", "m".repeat(MONSTERS))];
    let map = format!("{}\n{}\n{}", rows[0], rows[1], format!("{:.<64}\n", "").repeat(62));
    folder.write("s.toml", format!("mods = ['m']\nlegend.m = 'm:it'\nmap = '''\n{map}'''"));
    module.install(&folder, data);
    folder.json("run s.toml --turns 0 --save a");
    let before = folder.read("a").len();
    let played = run(&folder, FOUR_GIB, &format!("run s.toml --turns {turns} --save a --json"));
    let summary = played.json();
    let growth = folder.read("a").len() - before;
    assert_eq!(summary["turn"], turns);
    assert!(growth < turns * (8 << 20), "{name}: {growth} bytes");
    assert!(folder.json("replay a") == summary);
    println!("{name}: {turns} turns in {played}, and {} KiB of save", growth >> 10);
    (summary, played.output.stderr)
}

#[track_caller]
fn check(name: &str, module: Module, limit: &str) {
    assert_has(&play(name, module, DATA).0["faults"].to_string(), &[limit]);
}

fn repeating(effect: Effect, count: usize) -> Module {
    Module::default().replying(BRAIN, &asking(vec![effect; count]))
}

fn fresh(length: usize) -> String {
    format!("{FRESH}{}", letters(length))
}

#[test]
fn of_effects() {
    check("effects", repeating(Effect::heal(ActorId::PLAYER, 1), 4096), "effects for this turn");
    let noise = Effect::noise(Pos::new(0, 0), 1024, "din".into());
    check("noises", repeating(noise, 4096), "effects for this turn");
    let cells = Rect::new(0, 0, 64, 64).cells().map(|pos| (pos, 1)).collect();
    check(
        "fields",
        repeating(Effect::set_field("it".into(), cells), 1),
        "bytes of calls and replies",
    );
}

#[test]
fn of_spawns() {
    let mut spawn = Spawn::new("it", Pos::new(30, 30));
    spawn.items = vec!["lamp:tonic".into(); 26];
    let spawns = (100..3000).map(|id| Effect::spawn(ActorId(id), spawn.clone().into()));
    let module = Module::default().replying(BRAIN, &asking(spawns.collect()));
    check("spawns", module, "effects for this turn");
}

#[test]
fn of_messages_and_thoughts() {
    let message = Effect::say(Message::new(fresh(8000)));
    check("messages", repeating(message, 1), "bytes of calls and replies");
    let thought = Some(Thought { text: fresh(190).into(), marks: vec![Pos::new(999, 999); 256] });
    let module = Module::default().replying(BRAIN, &Reply { thought, ..Reply::default() });
    check("thoughts", module, "bytes of calls and replies");
    let choice = Some(Choice::Refuse(fresh(8000).into()));
    let module = repeating(Effect::heal(ActorId::PLAYER, 1), 1)
        .replying("before_effect", &Reply { choice, ..Reply::default() });
    check("refusals", module, "bytes of calls and replies");
}

#[test]
fn of_logs() {
    let body = "(loop (call $log (i32.const 0) (i32.const 2000))
        (br_if 0 (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 300))))";
    let mut module = Module::default();
    module.keep(letters(2000).as_bytes());
    let (summary, logged) = play("logs", module.running(BRAIN, body), DATA);
    let lines = logged.lines().filter(|line| line.starts_with("[m:it]")).count();
    assert_eq!(lines, 200 * sized(1, 3), "until it is benched");
    assert_has(&summary["faults"].to_string(), &["fuel for this turn"]);
}

/// Checks that a brain which puts `query` again and again runs out of fuel.
#[track_caller]
fn check_query(name: &str, query: &Query) {
    let mut module = Module::default().running("before_action", "");
    let body = format!("(loop {} br 0)", module.query(query));
    check(name, module.running(BRAIN, &body), "limit of 10000000 fuel");
}

const FAR_CORNER: Pos = Pos::new(63, 63);

#[test]
fn of_distance_maps() {
    let everywhere = Rect::new(0, 0, 1024, 1024);
    check_query("distance maps", &Query::Distances(vec![FAR_CORNER], true, everywhere));
}

#[test]
fn of_other_queries() {
    check_query("paths", &Query::Path(Route::new(Pos::new(0, 0), FAR_CORNER).into()));
    check_query("previews", &Query::Could(Action::Wait));
    check_query("sight", &Query::Sight(FAR_CORNER, 1024));
    check_query("definitions", &Query::Definition(Category::Monster, "it".into()));
}

#[test]
fn of_work_that_one_instruction_does() {
    let body = "(loop (memory.fill (i32.const 0) (i32.const 0) (i32.const 0x400000)) br 0)";
    check("filling memory", Module::default().running(BRAIN, body), "limit of 10000000 fuel");
}

#[test]
fn of_timers_and_signals() {
    let timer = Effect::signal(Signal::new(FRESH), Some(1000));
    check("timers", repeating(timer, 1000), "timers are over the limit of 10000");
    let echo = asking(vec![Effect::signal(Signal::new(fresh(100)), None); 2]);
    check("signals", Module::default().replying("on_event", &echo).replying(BRAIN, &echo), "limit");
}

#[test]
fn of_state() {
    let memory = Some(Bytes(fresh(65_000).into()));
    let module = Module::default().replying(BRAIN, &Reply { memory, ..Reply::default() });
    check("memory", module, "bytes of calls and replies");
    let store = Effect::store(Scope::Mod, FRESH.into(), Bytes(vec![1; 65_000]));
    check("state", repeating(store, 1), "bytes of calls and replies");
}

#[test]
fn of_journeys_to_a_level_whose_generator_never_ends() {
    let module = repeating(Effect::travel("it".into()), 1);
    let module = module.running("on_generate_level", "(loop br 0)");
    let level = "level.it = { generator = 'it', width = 9, height = 9, fill = 'core:wall' }";
    let faults = play("journeys", module, &format!("{DATA}\n{level}")).0["faults"].to_string();
    assert_has(&faults, &["generators are over the limit of 100 calls, or 5 calls' fuel"]);
}

#[test]
fn of_faults_by_many_parts() {
    let names: Vec<_> = (0..64).map(|n| format!("b{n}")).collect();
    let module = Module::default().running(BRAIN, "").running("before_action", "unreachable");
    let (summary, _) = play("faults", module, &format!("behaviours = {names:?}"));
    let first_turn =
        summary["faults"].as_array().unwrap().iter().filter(|fault| fault["turn"] == 1);
    assert_eq!(first_turn.count(), 32);
}

#[test]
fn of_migrations() {
    let folder = Folder::new();
    let memory = Some(Bytes(vec![1]));
    let module = Module::default().replying(BRAIN, &Reply { memory, ..Reply::default() });
    let body = "(loop (br_if 0 (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1)))
        (i32.const 1000000))))";
    let module = module.running("on_migrate", body);
    module.install(folder.write("s.toml", "mods = ['m']\nmap = '@m'\nlegend.m = 'm:it'"), "");
    folder.json("run s.toml --turns 1 --save a");
    module.install(&folder, "state_version = 10000");
    let resumed = run(&folder, FOUR_GIB, "run s.toml --turns 1 --save a");
    assert_has(&resumed.output.stderr, &["limit of 2000000000 fuel", "lies dormant"]);
    println!("migrations: {resumed}");
}
