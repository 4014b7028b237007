//! Installing, upgrading and removing, which change all or nothing and destroy nothing of the user's.

use super::{RAT, installed, versioned, zipped};
use crate::rig::{Folder, assert_has, repository};

/// The names in the folder `path`, with the hidden ones.
fn names_in(folder: &Folder, path: &str) -> Vec<String> {
    let entries = folder.path(path).read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// `base` and `addon` are installed at version 1, and each also has a folder of version 2.
fn with_two_upgrades() -> Folder {
    let folder = Folder::new();
    for version in [1, 2] {
        let needs = format!("needs.base = '^{version}'");
        let number = format!("{version}.0.0");
        folder.write(&format!("base-{version}/mod.toml"), versioned("base", &number, RAT));
        folder.write(&format!("addon-{version}/mod.toml"), versioned("addon", &number, &needs));
    }
    folder.json("mod install addon-1 base-1");
    folder
}

const OLD_VERSIONS: [&str; 2] = ["addon 1.0.0 enabled", "base 1.0.0 enabled"];
const NEW_VERSIONS: [&str; 2] = ["addon 2.0.0 enabled", "base 2.0.0 enabled"];

#[test]
fn mods_that_need_each_others_new_versions_are_upgraded_together() {
    let folder = with_two_upgrades();
    folder.refuses("mod install base-2", &["`addon` 1.0.0 would no longer load"]);
    folder.refuses("mod install addon-2", &["`addon` 2.0.0 would not load", "but 1.0.0 is loaded"]);
    folder.refuses("mod install base-1 base-2", &["are both `base`"]);
    folder.with_mod("bad", "monster.it = {}").refuses("mod install base-2 addon-2 bad", &["`bad`"]);
    assert_eq!(installed(&folder), OLD_VERSIONS);

    let ids = &folder.json("mod install base-2 addon-2")["ids"];
    assert_eq!(*ids, serde_json::json!(["base", "addon"]));
    assert_eq!(installed(&folder), NEW_VERSIONS);
    assert_eq!(names_in(&folder, "home/mods"), ["addon.shiver", "base.shiver"]);
}

#[test]
fn an_install_that_was_killed_is_undone_or_completed() {
    let finished = with_two_upgrades();
    finished.json("mod install base-2 addon-2");
    let addon = finished.read("home/mods/addon.shiver");
    let base = finished.read("home/mods/base.shiver");

    let folder = with_two_upgrades();
    folder.write("home/mods/.shiver-staging/addon.shiver", &addon);
    folder.write("home/mods/.shiver-staging/.shiver-abc123.tmp", &base[..20]);
    assert_eq!(installed(&folder), OLD_VERSIONS);
    folder.json("mod install base-1");
    assert_eq!(installed(&folder), OLD_VERSIONS);
    assert_eq!(names_in(&folder, "home/mods"), ["addon.shiver", "base.shiver"]);

    folder
        .write("home/mods/addon.shiver", addon)
        .write("home/mods/.shiver-committed/base.shiver", base);
    assert_eq!(installed(&folder), NEW_VERSIONS);
    assert_eq!(names_in(&folder, "home/mods"), ["addon.shiver", "base.shiver"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_that_fills_at_the_second_pack_leaves_both_as_they_were() {
    use crate::safety::confined::{LEAST_ROOM, run};
    let folder = with_two_upgrades();
    let dice = shiver_sdk::Dice::new(1);
    let noise: Vec<u8> = (0..2 * LEAST_ROOM).map(|_| dice.roll(0..=255) as u8).collect();
    folder.write("addon-2/README", noise);
    let output =
        run(&folder, &format!("--fsize={LEAST_ROOM}"), "mod install base-2 addon-2").output;
    assert_has(&output.stderr, &["cannot write", "addon.shiver"]);
    assert_eq!(names_in(&folder, "home/mods"), ["addon.shiver", "base.shiver"]);
    assert_eq!(installed(&folder), OLD_VERSIONS);
}

#[test]
fn a_pack_clears_away_only_what_a_killed_one_left() {
    let folder = Folder::new();
    folder.with_mod("m", "").write(".shiver-killed.tmp", "PK").write(".tmpOthers", "");
    let in_use = std::fs::File::create(folder.path(".shiver-in-use.tmp")).unwrap();
    in_use.lock().unwrap();
    folder.json("mod pack m");
    assert_eq!(
        names_in(&folder, ""),
        [".shiver-in-use.tmp", ".tmpOthers", "home", "m", "m.shiver"]
    );
}

#[test]
fn a_renamed_mod_replaces_its_old_self_and_serves_those_that_need_that() {
    let folder = Folder::new();
    let addon = "needs.wolfpack = '0.1'\npatch.monster.'wolfpack:rat'.hp = 9";
    folder.with_mod("wolfpack", RAT).with_mod("addon", addon).json("mod install wolfpack addon");
    let upgrade = folder
        .with_mod("wolves", &format!("was = ['wolfpack']\n{RAT}"))
        .shiver("mod install wolves");
    assert_has(&upgrade.stdout, &["`wolfpack` is removed"]);
    assert_has(&upgrade.stderr, &["`addon` uses `wolfpack`, which is now called `wolves`"]);
    assert_eq!(installed(&folder), ["addon 0.1.0 enabled", "wolves 0.1.0 enabled"]);

    folder.write("s.toml", "map = '@..r'\nlegend.r = 'wolves:rat'");
    assert_eq!(folder.json("run s.toml --turns 0 --mod addon --mod wolves")["actors"][0]["hp"], 9);
    folder.refuses("mod install wolfpack", &["it is now called `wolves`"]);
    folder.refuses("mod remove wolfpack", &["it is now called `wolves`"]);
}

#[test]
fn a_renamed_mod_that_was_switched_off_stays_off() {
    let folder = Folder::new();
    folder.with_mod("old", "").with_mod("new", "was = ['old']").json("mod install old");
    folder.json("mod disable old");
    assert_has(&folder.shiver("mod install new").stdout, &["stays off"]);
    assert_eq!(names_in(&folder, "home/mods"), ["new.disabled", "new.shiver"]);
}

#[test]
fn ids_that_differ_only_in_case_are_refused() {
    let folder = Folder::new();
    folder.write("upper/mod.toml", versioned("Rats", "1.0.0", "")).with_mod("rats", "");
    folder.refuses("mod install rats upper", &["`Rats` and `rats` differ only in case"]);
    folder.json("mod install rats");
    folder.refuses("mod install upper", &["differ only in case"]);
    folder.with_mod("Lamp", "").refuses("mod install Lamp", &["`Lamp` and `lamp`"]);
}

#[test]
fn remove_leaves_alone_what_a_person_put_there() {
    let folder = Folder::new();
    let by_hand = |id: &str| zipped(&[("m/mod.toml", versioned(id, "1.0.0", "").as_bytes())]);
    folder.write("home/mods/source/mod.toml", versioned("source", "1.0.0", ""));
    folder.write("home/mods/source/notes.txt", "ideas for 2.0");
    folder.write("home/mods/a.zip", by_hand("a")).write("home/mods/b.shiver", by_hand("b"));
    folder.with_mod("c", "").json("mod pack c");
    folder.write("home/mods/c-0.1.shiver", folder.read("c.shiver"));
    let mut ids = vec!["source", "a", "b", "c"];
    #[cfg(unix)]
    {
        folder.with_mod("d", "").json("mod pack d");
        std::os::unix::fs::symlink(folder.path("d.shiver"), folder.path("home/mods/d.shiver"))
            .unwrap();
        ids.push("d");
    }

    let before = names_in(&folder, "home/mods");
    for id in ids {
        folder.refuses(&format!("mod remove {id}"), &["will not delete", &format!("disable {id}")]);
    }
    assert_eq!(names_in(&folder, "home/mods"), before);
    assert_eq!(folder.read("home/mods/source/notes.txt"), b"ideas for 2.0");
}

#[test]
fn a_pack_that_the_first_release_may_have_installed_is_removed_but_kept() {
    let folder = Folder::new();
    let released = std::fs::read(repository("tests/frozen/wolves.shiver")).unwrap();
    for kept_as in ["wolves.shiver", "wolves-2.shiver"] {
        let removed =
            folder.write("home/mods/wolves.shiver", &released).shiver("mod remove wolves");
        assert_has(&removed.stdout, &["`wolves` is removed", kept_as]);
        assert!(folder.read(&format!("home/mods/.removed/{kept_as}")) == released);
        assert_eq!(installed(&folder), [""; 0]);
    }
}

#[test]
fn an_installed_pack_that_someone_has_edited_is_theirs() {
    use std::io::{Cursor, Write};
    let folder = Folder::new();
    folder.with_mod("m", "").json("mod install m");
    let mut archive =
        zip::ZipWriter::new_append(Cursor::new(folder.read("home/mods/m.shiver"))).unwrap();
    let today = zip::DateTime::from_date_and_time(2026, 1, 1, 0, 0, 0).unwrap();
    let options = zip::write::SimpleFileOptions::default().last_modified_time(today);
    archive.start_file("data/mine.toml", options).unwrap();
    archive.write_all(RAT.as_bytes()).unwrap();
    folder.write("home/mods/m.shiver", archive.finish().unwrap().into_inner());
    folder.refuses("mod remove m", &["will not delete"]);
}

#[test]
fn install_and_pack_overwrite_only_packs() {
    let manifest = versioned("m", "0.0.1", "");
    let by_hand = zipped(&[("notes.txt", b"mine"), ("mod.toml", manifest.as_bytes())]);
    for content in [b"my notes".to_vec(), by_hand] {
        let folder = Folder::new();
        folder.with_mod("m", "").write("m.shiver", &content).write("home/mods/m.shiver", &content);
        folder.refuses("mod pack m", &["m.shiver is there"]);
        folder.refuses("mod install m", &["m.shiver is there"]);
        assert!(folder.read("m.shiver") == content && folder.read("home/mods/m.shiver") == content);
    }
}

#[test]
fn only_a_newer_version_installs_beside_a_persons_own_copy() {
    let folder = Folder::new();
    folder.write("home/mods/mine/mod.toml", versioned("m", "0.1.0", ""));
    folder.with_mod("m", "").refuses("mod install m", &["`m` 0.1.0 is already there"]);
    folder.write("m/mod.toml", versioned("m", "0.2.0", "")).json("mod install m");
    assert_eq!(installed(&folder), ["m 0.2.0 enabled", "m 0.1.0 left out"]);
    assert_has(&folder.shiver("mod remove m").stdout, &["Another copy", "mine"]);
    assert_eq!(installed(&folder), ["m 0.1.0 enabled"]);
}

#[test]
fn enabling_does_not_delete_a_file_that_only_has_the_markers_name() {
    let folder = Folder::new();
    folder.write("home/mods/m/mod.toml", versioned("m", "1.0.0", ""));
    folder.write("home/mods/m.disabled", "an old pack").refuses("mod enable m", &["rename it"]);
    assert_eq!(folder.read("home/mods/m.disabled"), b"an old pack");
}

#[test]
fn the_tools_load_the_installed_mods_that_are_needed_and_no_others() {
    let folder = Folder::new();
    let meddling = "needs.base = '*'\npatch.monster.'base:rat'.hp = 1";
    folder.with_mod("base", RAT).with_mod("middle", "needs.base = '*'").with_mod("z", meddling);
    folder.json("mod install base middle z");
    folder.write("home/mods/broken.zip", "rubbish");
    folder.with_mod("addon", "needs.middle = '*'\npatch.monster.'base:rat'.hp = 9");
    let expectation = "expect = [{ actor = 'base:rat', hp = 9 }]";
    folder.write(
        "addon/tests/a.toml",
        format!("map = '@...r'\nlegend.r = 'rat'\nturns = 1\n{expectation}"),
    );
    for task in ["check", "test", "pack"] {
        folder.json(&format!("mod {task} addon"));
    }
    folder
        .with_mod("base", "")
        .refuses("mod pack addon --mod base", &["unknown monster `base:rat`"]);
}
