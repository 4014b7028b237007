//! What Shiver 0.1 made.

use super::{check_save, frozen};
use crate::rig::{Folder, assert_has, files_in};

const PACKS: &str = "--mod repo:tests/frozen/core.shiver --mod repo:tests/frozen/lamp.shiver";

/// A folder with `lamp` as it was written: its manifest, data, Rust and scenarios.
fn unpack_source(folder: &Folder) {
    let mut source = zip::ZipArchive::new(std::io::Cursor::new(frozen("lamp-source.zip"))).unwrap();
    source.extract(folder.path("lamp")).unwrap();
}

#[test]
fn saves_replay_to_their_digests_and_go_on() {
    for name in ["classic", "gauntlet", "lamp", "lamp-won", "mid_encounter", "wolves"] {
        check_save(name, "");
    }
}

#[test]
fn built_mods_decide_as_they_did() {
    for (name, mods) in [("wolves", "--mod repo:tests/frozen/wolves"), ("lamp", PACKS)] {
        let line = format!("replay repo:tests/frozen/{name}.journal --verify {mods}");
        let report = Folder::new().json(&line);
        assert!(report["judged"].as_object().unwrap().len() >= 2, "{report}");
    }
}

#[test]
fn a_pack_installs() {
    let folder = Folder::new();
    folder.json("mod install repo:tests/frozen/wolves.shiver");
    assert_has(&folder.shiver("mod list").stdout, &["wolves"]);
}

#[test]
fn scenarios_pass() {
    let folder = Folder::new();
    unpack_source(&folder);
    let scenarios = files_in(&folder.path("lamp/tests"), "toml");
    assert_eq!(scenarios.len(), 31);
    folder.write("lamp/mod.wasm", {
        let mut pack = zip::ZipArchive::new(std::io::Cursor::new(frozen("lamp.shiver"))).unwrap();
        let mut module = Vec::new();
        std::io::copy(&mut pack.by_name("mod.wasm").unwrap(), &mut module).unwrap();
        module
    });
    std::fs::remove_dir_all(folder.path("lamp/code")).unwrap();
    assert_eq!(folder.json("mod test lamp --mod repo:tests/frozen/core.shiver")["passed"], 31);
    folder.json(&format!("run repo:tests/frozen/captured/scenario.toml {PACKS}"));
}

#[test]
#[cfg(unix)]
fn settings_are_read() {
    let folder = Folder::new();
    folder.write("home/settings.toml", frozen("settings.toml"));
    let mut tty = crate::terminal::tty::Tty::start(&folder, "--seed 1");
    tty.sees("begin").press("\r").sees("Space explore").sees("F dash");
}

#[test]
#[ignore = "needs the WebAssembly target"]
fn source_builds_with_this_sdk_and_decides_as_it_did() {
    let folder = Folder::new().optimising();
    folder.json("mod new it");
    std::fs::rename(folder.path("it"), folder.path("lamp")).unwrap();
    std::fs::remove_dir_all(folder.path("lamp/tests")).unwrap();
    unpack_source(&folder);
    folder.json("mod build lamp");
    let mods = "--mod repo:tests/frozen/core.shiver --mod lamp";
    let report = folder.json(&format!("replay repo:tests/frozen/lamp-won.journal --verify {mods}"));
    assert!(report["judged"]["lamp:keeper"].is_object(), "{}", report["judged"]);
}
