//! The limits on one call.

use super::{check, check_with};
use crate::rig::Folder;
use crate::safety::module::{Module, asking, letters};
use shiver_sdk::abi::{Query, Reply, Thought};
use shiver_sdk::prelude::*;
use shiver_sdk::wire::{Bytes, Writer, encode};

const BRAIN: &str = "on_monster_turn";

fn with(folder: &Folder, module: Module) -> String {
    module.install(folder.write("s.toml", "mods = ['m']\nmap = '@.m'\nlegend.m = 'm:it'"), "");
    "run s.toml --turns 1".into()
}

#[track_caller]
fn check_reply(limit: usize, what: &str, reply: impl Fn(usize) -> Reply) {
    check(limit, &[what, &limit.to_string()], |folder, n| {
        with(folder, Module::default().replying(BRAIN, &reply(n)))
    });
}

/// A frame of `size` bytes in all, which starts with `inside` and goes on as a later version's might.
fn frame(inside: &[u8], size: usize) -> Vec<u8> {
    let mut inside = inside.to_vec();
    let mut out = Writer::new(Vec::new());
    inside.resize(size - 5, 0);
    out.bytes(&inside);
    out.finish()
}

#[test]
fn fuel_and_memory() {
    check_with(Some(9_900_000), 10_100_000, &["fuel", "10000000"], |folder, fuel| {
        // Each time round is seven instructions.
        let body = format!(
            "(loop (br_if 0 (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1)))
                (i32.const {}))))",
            fuel / 7
        );
        with(folder, Module::default().running(BRAIN, &body))
    });
    check(1024, &["memory", "64 MiB"], |folder, pages| {
        let body = format!("(drop (memory.grow (i32.sub (i32.const {pages}) (memory.size))))");
        with(folder, Module::default().running(BRAIN, &body))
    });
}

#[test]
fn replies_and_queries() {
    check(1 << 20, &["reply", "1 MiB"], |folder, n| {
        with(folder, Module::default().replying_bytes(BRAIN, &frame(&[], n)))
    });
    check(1 << 20, &["query", "1 MiB"], |folder, n| {
        let mut module = Module::default();
        let at = module.keep(&frame(&encode(&Query::Level)[1..], n));
        let body = format!("(drop (call $query (i32.const {at}) (i32.const {n})))");
        with(folder, module.running(BRAIN, &body))
    });
}

#[test]
fn what_a_reply_holds() {
    let me = ActorId(2);
    let one = |effect| asking(vec![effect]);
    let thinking =
        |text, marks| Reply { thought: Some(Thought { text, marks }), ..Reply::default() };
    check_reply(4096, "effects in one reply", |n| asking(vec![Effect::heal(me, 1); n]));
    check_reply(65_536, "bytes of memory", |n| Reply {
        memory: Some(Bytes(vec![1; n])),
        ..Reply::default()
    });
    check_reply(65_536, "bytes of state", |n| {
        one(Effect::store(Scope::Mod, "it".into(), Bytes(vec![1; n])))
    });
    check_reply(200, "bytes of thought", |n| thinking(letters(n), Vec::new()));
    check_reply(256, "marks", |n| thinking(letters(0), vec![Pos::default(); n]));
    check_reply(16, "arguments", |n| {
        one(Effect::say((0..n).fold(Message::new("a"), |message, _| message.with("a", 1))))
    });
    check_reply(8192, "bytes in a message", |n| {
        one(Effect::say(Message::new("{a}").with("a", letters(n - 3))))
    });
    check_reply(200_000_000, "damage", |n| {
        one(Effect::damage(me, n as i32, None, None, DamageSource::Other))
    });
    check_reply(200_000_000, "healing", |n| one(Effect::heal(me, n as i32)));
    check_reply(1_000_000, "a duration", |n| one(Effect::threaten(Vec::new(), n as u32)));
    check_reply(1024, "a push", |n| one(Effect::push(me, Dir::East, n as i32)));
}
