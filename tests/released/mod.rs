//! What an earlier Shiver made, in `tests/frozen`, works with this one.

mod first;
mod second;

use crate::rig::{Folder, repository};

fn frozen(name: &str) -> Vec<u8> {
    std::fs::read(repository("tests/frozen").join(name)).unwrap()
}

/// Checks that the save `name` replays to its digest, and goes on with `mods` unless it is won.
#[track_caller]
fn check_save(name: &str, mods: &str) {
    let folder = Folder::new();
    let replayed = folder.write("a", frozen(&format!("{name}.journal"))).json("replay a");
    let digest = String::from_utf8(frozen(&format!("{name}.digest"))).unwrap();
    assert_eq!(replayed["digest"], digest.trim(), "{name}");
    let resumed = folder.json(&format!("run --save a --turns 5 {mods}"));
    let has_gone_on = resumed["turn"].as_u64() > replayed["turn"].as_u64();
    assert_eq!(has_gone_on, replayed["outcome"] != "won", "{name}");
    assert_eq!(resumed["faults"], replayed["faults"], "{name}");
}
