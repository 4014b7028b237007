//! Each way of failing, at each hook.

use super::module::{MONSTER, Module, asking};
use super::sized;
use crate::rig::{Folder, Stage, assert_has, cache_folder};
use shiver::unstable::loader::load_library;
use shiver::unstable::rules::look_lines;
use shiver_sdk::abi::{Choice, Occasion, Offer, Page, Query, Reply};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{ActorId, DamageSource, Effect, Pos, Question};

const DATA: &str = "behaviours = ['it']
    field.it.behaviours = ['it']
    item.it = { glyph = '(', verb = 'rub', behaviours = ['it'] }
    encounter.it.code = 'it'
    patch.game.'core:basic'.rules = 'it'
    level.it = { generator = 'it', width = 9, height = 9, fill = 'core:wall' }";
const SCENARIO: &str = "mods = ['m']\nmap = '@..mz'\nplayer.items = ['m:it']
    legend = { m.monster = 'm:it', z = { monster = 'm:it', asleep = true } }";

/// A way for a hook to fail.
struct Failure {
    cause: &'static str,
    /// The code that brings it about.
    body: &'static str,
    /// Some words of the fault's detail.
    detail: &'static str,
}

const FAILURES: [Failure; 6] = [
    Failure { cause: "fuel", body: "(loop br 0)", detail: "fuel" },
    Failure { cause: "memory", body: "(drop (memory.grow (i32.const 1024)))", detail: "64 MiB" },
    Failure { cause: "stack", body: "(call $deeper)", detail: "recursed" },
    Failure { cause: "panic", body: "(call $panic (i32.const 0) (i32.const 4))", detail: "oops" },
    Failure { cause: "trap", body: "unreachable", detail: "unreachable" },
    Failure { cause: "reply", body: "(return (i64.const 4))", detail: "cannot be read" },
];

/// A module in which `hook` runs `body`, and the others see that it is called.
fn failing_in(hook: &str, body: &str) -> Module {
    let mut module = Module::default().item("(func $deeper call $deeper)").running(hook, body);
    module.keep(b"oops");
    let effect = match hook {
        "on_generate_level" => Effect::travel("it".into()),
        "on_bot_choice" | "on_bot_answer" => Effect::start_encounter("it".into()),
        "attack_table" => Effect::attack(ActorId(2), ActorId::PLAYER, 0, None, DamageSource::Blow),
        "before_death" | "on_kill" => Effect::kill(ActorId(2), None, DamageSource::Other),
        _ if hook.contains("encounter") => Effect::start_encounter("it".into()),
        _ => Effect::set_field("it".into(), vec![(Pos::new(1, 0), 1)]),
    };
    let options =
        vec![Offer { id: "a".into(), question: Some(Question::Direction), ..Offer::default() }];
    let page = Some(Choice::Page(Page { options, ..Page::default() }.into()));
    let others = [
        ("on_turn_end", Reply { memory: Some(Bytes(vec![1])), ..asking(vec![effect]) }),
        ("on_encounter_start", Reply { choice: page, ..Reply::default() }),
        ("on_monster_turn", Reply::default()),
        ("on_generate_level", Reply::default()),
        ("on_bot_turn", Reply::default()),
    ];
    for (other, reply) in others {
        if other != hook {
            module = module.replying(other, &reply);
        }
    }
    module
}

fn check(hook: &str, &Failure { cause, body, detail }: &Failure) {
    let folder = Folder::new();
    let module = failing_in(hook, body);
    module.install(folder.write("s.toml", SCENARIO), DATA);
    match hook {
        "on_bot_turn" | "on_bot_choice" | "on_bot_answer" => {
            folder.refuses("run s.toml --turns 5 --save a --bot m:it", &["`m:it` failed", detail]);
            assert_eq!(folder.json("run s.toml --turns 1 --save a")["outcome"], "playing");
        }
        // Looking is no part of a turn, so a failure then only leaves the lines out.
        "on_look" => {
            let library = load_library(&[folder.path("m")], Some(&cache_folder())).unwrap();
            let mut run = Stage::default().open_with(&library, SCENARIO);
            assert_has(
                &format!("{:?}", look_lines(run.world(), run.0.mods(), Pos::new(1, 0))),
                &["m:it"],
            );
            assert_eq!(run.press(".").world().turn, 1);
        }
        "on_migrate" => {
            let before = folder.json("run s.toml --turns 1 --save a");
            module.install(&folder, &format!("state_version = 2\n{DATA}"));
            let output = folder.shiver("run s.toml --turns 0 --save a");
            assert_has(&output.stderr, &["could not be migrated", detail]);
            module.install(&folder, DATA);
            assert_eq!(folder.json("run s.toml --turns 0 --save a")["actors"], before["actors"]);
        }
        _ => {
            let summary = folder.json("run s.toml --keys iau --turns 5 --save a");
            let fault = &summary["faults"][0];
            assert_eq!([&fault["hook"], &fault["cause"]], [hook, cause], "{summary}");
            assert_has(fault["detail"].as_str().unwrap(), &[detail]);
            assert_eq!(summary["turn"], 5);
            assert_eq!(folder.json("replay a"), summary);
        }
    }
}

#[test]
fn every_hook_can_fail_in_every_way_and_the_run_is_kept() {
    for (n, hook) in Occasion::HOOKS.into_iter().enumerate() {
        let failures = FAILURES.iter().cycle().skip(n);
        for failure in failures.take(sized(2, FAILURES.len())) {
            check(hook, failure);
        }
    }
}

/// The faults when `count` brains, each deep in its stack, ask the next, on a thread of 2 MiB.
fn chain(count: usize) -> Vec<String> {
    let folder = Folder::new();
    let mut mods = Vec::new();
    for n in 0..count {
        let mut module = Module::default();
        let id = format!("m{n}");
        let next = Query::Ask(Some(format!("m{}:it", n + 1).into()), 100);
        // The last goes on down until it overflows.
        let bottom =
            if n + 1 < count { module.query(&next) } else { "(call $down (i32.const -1))".into() };
        let down = format!(
            "(func $down (param $n i32)
                (if (local.get $n) (then (call $down (i32.sub (local.get $n) (i32.const 1))))
                    (else {bottom})))"
        );
        let module = module.item(&down).running("on_monster_turn", "(call $down (i32.const 3000))");
        folder.with_mod(&id, MONSTER).write(&format!("{id}/mod.wasm"), module.bytes());
        mods.push(folder.path(&id));
    }
    let play = move || {
        let library = load_library(&mods, Some(&cache_folder()));
        let mut run =
            Stage::default().open_with(&library.unwrap(), "map = '@m'\nlegend.m = 'm0:it'");
        run.act(shiver::Action::Wait);
        run.world().faults.iter().map(|fault| format!("{}: {}", fault.part, fault.detail)).collect()
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(play).unwrap().join().unwrap()
}

#[test]
fn the_longest_chain_of_brains_fits_a_small_thread_and_a_longer_one_is_refused() {
    assert_eq!(chain(8), ["m7:it: it recursed too deep, or put something too large on its stack"]);
    assert_eq!(chain(9), ["m7:it: brains ask each other over the limit of 8 times"]);
}
