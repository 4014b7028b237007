//! The folder of mods as people fill it. What cannot load is left out, and the rest loads.

use super::{RAT, installed, versioned, zipped};
use crate::rig::{Folder, assert_has};

fn put<'a>(folder: &'a Folder, id: &str, data: &str) -> &'a Folder {
    folder.write(&format!("home/mods/{id}/mod.toml"), versioned(id, "1.0.0", data))
}

/// Checks that exactly the mods in `expected` are left out, each for a reason with those words.
#[track_caller]
fn assert_left_out(folder: &Folder, expected: &[(&str, &str)]) {
    let listed = folder.json("mod list");
    let mut rows = listed.as_array().unwrap().clone();
    rows.retain(|row| row["state"] == "left out");
    assert_eq!(rows.len(), expected.len(), "{rows:#?}");
    for (id, words) in expected {
        let row = rows.iter().find(|row| row["id"] == *id).unwrap_or_else(|| panic!("{rows:#?}"));
        assert_has(row["reason"].as_str().unwrap(), &[words]);
    }
}

#[test]
fn each_kind_of_broken_mod_is_left_out_with_those_that_need_it() {
    let folder = Folder::new();
    put(&folder, "sound", RAT);
    put(&folder, "patient", "optional.data = '*'\npatch.monster.'data:rat'.hp = 1");
    put(&folder, "data", &RAT.replace("hp", "hpp"));
    put(&folder, "follower", "needs.data = '*'");
    put(&folder, "last", "needs.follower = '*'");
    put(&folder, "manifest", "verison = 1");
    put(&folder, "module", "").write("home/mods/module/mod.wasm", "rubbish");
    put(&folder, "theme", "").write("home/mods/theme/theme/a.png", "");
    put(&folder, "latin", "").write("home/mods/latin/data/a.toml", b"# b\xeate");
    put(&folder, "needy", "needs.gone = '*'");
    put(&folder, "picky", "needs.sound = '^2'");
    put(&folder, "rival", "conflicts.sound = '*'");
    put(&folder, "future", "shiver = '>=99'\nneeds.gone = '*'\nholograms = true");
    put(&folder, "clone", &RAT.replace("core:hunter", "rat")).write("home/mods/clone/code/a.c", "");
    put(&folder, "egg", "needs.hen = '*'");
    put(&folder, "hen", "needs.egg = '*'");
    let expected = [
        ("data", "unknown field `hpp` (data"),
        ("follower", "needs `data` *, which is left out"),
        ("last", "needs `follower`"),
        ("manifest", "did you mean `version`?"),
        ("module", "not valid WebAssembly"),
        ("theme", "no theme.css"),
        ("latin", "neither UTF-8 nor UTF-16"),
        ("needy", "which is not installed"),
        ("picky", "but 1.0.0 is loaded"),
        ("rival", "conflicts with `sound`"),
        ("future", "needs Shiver >=99"),
        ("clone", "shiver mod build"),
        ("egg", "needs `hen`"),
        ("hen", "egg → hen → egg"),
    ];
    assert_left_out(&folder, &expected);
}

#[test]
fn the_mod_that_spoils_another_is_the_one_left_out() {
    let folder = Folder::new();
    put(&folder, "base", "setting.pace.default = 5");
    put(&folder, "spoiler", "needs.base = '*'\npatch.setting.'base:pace'.max = 1");
    put(&folder, "vandal", "patch.setting.'gauntlet:tick'.max = 11");
    put(&folder, "sound", RAT);
    assert_left_out(
        &folder,
        &[("spoiler", "5 is out of range"), ("vandal", "1500 is out of range")],
    );
}

#[test]
fn of_two_mods_that_each_refuse_the_other_one_loads() {
    let folder = Folder::new();
    put(&folder, "cats", "conflicts.dogs = '*'");
    put(&folder, "dogs", "conflicts.cats = '*'");
    assert_eq!(installed(&folder), ["cats 1.0.0 enabled", "dogs 1.0.0 left out"]);
}

#[test]
fn stray_things_are_passed_over_unless_they_were_meant_as_mods() {
    let folder = Folder::new();
    let manifest = versioned("zipped", "1.0.0", "");
    folder.write("home/mods/Download (1).ZIP", zipped(&[("z/mod.toml", manifest.as_bytes())]));
    folder.write("home/mods/unzipped-1.0/unzipped/mod.toml", versioned("unzipped", "1.0.0", ""));
    for name in ["notes.txt", "Thumbs.db", ".DS_Store", ".git/HEAD", "__MACOSX/._a", "rats.rar"] {
        folder.write(&format!("home/mods/{name}"), "");
    }
    assert_left_out(&folder, &[("__MACOSX", "you can delete it"), ("rats", "nor a zip")]);
    assert_eq!(installed(&folder).len(), 4);

    folder.json("mod disable __MACOSX");
    folder.with_mod("m", "").json("mod install m");
    assert_left_out(&folder, &[("rats", "nor a zip")]);
}

#[test]
fn the_newest_version_that_can_load_does() {
    let folder = Folder::new();
    put(&folder, "plague", "needs.rats = '^1.10'");
    for (version, data) in [("1.10.0", ""), ("1.9.0", ""), ("2.0.0", "shiver = '>=99'")] {
        folder
            .write(&format!("home/mods/rats-{version}/mod.toml"), versioned("rats", version, data));
    }
    let expected = [
        "plague 1.0.0 enabled",
        "rats 1.10.0 enabled",
        "rats 1.9.0 left out",
        "rats 2.0.0 left out",
    ];
    assert_eq!(installed(&folder), expected);
    assert_has(&folder.shiver("mod list").stdout, &["left out: 1.10.0 in rats-1.10.0 is newer"]);
}

#[test]
fn a_mod_gives_way_to_what_it_was_renamed_to() {
    let folder = Folder::new();
    put(&folder, "wolfpack", "");
    put(&folder, "wolves", "was = ['wolfpack']");
    assert_left_out(&folder, &[("wolfpack", "it is now called `wolves`")]);
}
