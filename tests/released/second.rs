//! What Shiver 0.2 made. The save `export` was downloaded from an exported page of the mod `hall`.

use super::{check_save, frozen};
use crate::rig::{Folder, assert_has};

/// The flags that load these frozen mods.
fn mods(names: &[&str]) -> String {
    names.iter().map(|name| format!(" --mod repo:tests/frozen/0.2/{name}")).collect()
}

#[test]
fn saves_replay_to_their_digests_and_go_on() {
    check_save("0.2/lamp", "");
    check_save("0.2/tallow", "");
    check_save("0.2/belfry", &mods(&["belfry.shiver"]));
    check_save("0.2/export", &mods(&["hall"]));
}

#[test]
fn packs_and_scripts_decide_as_they_did() {
    for (save, name, part) in [
        ("lamp", "lamp.shiver", "lamp:"),
        ("tallow", "tallow.shiver", "tallow:"),
        ("belfry", "belfry.shiver", "belfry:"),
        ("export", "hall", "hall:clerk"),
    ] {
        let mods = mods(&["core.shiver", name]);
        let line = format!("replay repo:tests/frozen/0.2/{save}.journal --verify {mods}");
        assert_has(&Folder::new().json(&line)["judged"].to_string(), &[part]);
    }
}

#[test]
fn scenarios_pass() {
    let folder = Folder::new();
    for name in ["0.2/tallow.shiver", "0.2/tallow-tests.zip"] {
        let mut archive = zip::ZipArchive::new(std::io::Cursor::new(frozen(name))).unwrap();
        archive.extract(folder.path("tallow")).unwrap();
    }
    assert_eq!(folder.json(&format!("mod test tallow {}", mods(&["core.shiver"])))["passed"], 51);
}

#[test]
fn the_profile_is_read_and_added_to() {
    let folder = Folder::new();
    folder.json("run repo:tests/frozen/0.2/profile.toml");

    let read = |bytes: Vec<u8>| serde_json::from_slice::<serde_json::Value>(&bytes).unwrap();
    folder.write("p.json", frozen("0.2/profile.json"));
    folder.json(&format!("run --game hall --turns 1 --profile p.json {}", mods(&["hall"])));
    let mut now = read(folder.read("p.json"));
    assert!(now["mods"].as_object_mut().unwrap().remove("hall").is_some());
    assert_eq!(now, read(frozen("0.2/profile.json")));
}

#[test]
#[cfg(unix)]
fn settings_are_read() {
    let folder = Folder::new();
    folder.write("home/settings.toml", frozen("0.2/settings.toml"));
    let mut tty = crate::terminal::tty::Tty::start(&folder, "--seed 1");
    assert!(tty.sees("begin").press("\r").sees("Space explore").screen().is_ascii());
}
