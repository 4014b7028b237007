//! The fuzzers' targets reach what they are meant to test: each takes a good input to its end.

#[path = "../fuzz/src/lib.rs"]
mod targets;

use crate::rig::{Folder, repository};
use shiver_sdk::abi::{Query, Reply};
use shiver_sdk::wire::{Bytes, encode};

#[track_caller]
fn check(target: fn(&[u8]) -> Option<()>, good: impl AsRef<[u8]>) {
    let good = good.as_ref();
    assert_eq!((target(good), target(&[1, 255, 1, 255])), (Some(()), None));
    // Whether these are refused depends on the cut.
    for end in (0..good.len()).step_by(good.len().div_ceil(40)) {
        _ = target(&good[..end]);
    }
}

#[test]
fn journal() {
    let folder = Folder::new();
    folder
        .write("s.toml", "map = '@.s'\nlegend.s = 'skeleton'")
        .json("run s.toml --turns 3 --save a");
    let mut unsealed = folder.read("a");
    *unsealed.last_mut().unwrap() ^= 1;
    check(targets::journal, unsealed);
}

#[test]
fn pack() {
    let folder = Folder::new();
    folder.with_mod("m", "item.gem.glyph = '*'").json("mod pack m");
    check(targets::pack, folder.read("m.shiver"));
    check(targets::pack, folder.read("m/mod.toml"));
}

#[test]
fn replies() {
    check(
        targets::replies,
        encode(&(Bytes(encode(&Query::Level)), Bytes(encode(&Reply::default())))),
    );
}

#[test]
fn expression() {
    check(targets::expression, "min(2d6, gold) * -3 >= 4 || !has(key)");
}

#[test]
fn map() {
    check(targets::map, include_str!("../fuzz/src/scenario.toml"));
}

#[test]
fn script() {
    let good = "shiver.monster('it').on_monster_turn = function(_, turn) return turn:wander() end";
    assert_eq!(targets::script(good.as_bytes()), Some(()));
    for bad in [good.replace("wander", "wonder"), good.replace(" end", "")] {
        assert_eq!(targets::script(bad.as_bytes()), None);
    }
}

#[test]
fn profile() {
    check(targets::profile, std::fs::read(repository("tests/frozen/profile.json")).unwrap());
}
