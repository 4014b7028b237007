//! A mod as a folder, as a zip that someone made by hand, and as a pack: all are the same mod.

use super::{RAT, zipped};
use crate::rig::{Folder, assert_has, repository};

const MANIFEST: &[u8] = b"id = 'zoo'\nversion = '1.0.0'";
/// What macOS writes beside each file, which is not text.
const RESOURCE_FORK: &[u8] = b"\0\x05\x16\x07\0\x02\0\0\xb0";

fn with_room(folder: &Folder) -> &Folder {
    folder.write("room.toml", "map = '@..r'\nlegend.r = 'zoo:rat'")
}

#[track_caller]
fn assert_has_the_rat(folder: &Folder, path: &str) {
    let summary = with_room(folder).json(&format!("run room.toml --turns 0 --mod {path}"));
    assert_eq!(summary["actors"][0]["kind"], "zoo:rat", "{path}");
}

#[test]
fn a_folder_its_zip_and_its_pack_have_the_same_data() {
    for name in ["data/RAT.TOML", "data/monsters/small/rat.toml", "Data/rat.toml"] {
        let files = [
            ("Mod.toml", MANIFEST),
            (name, RAT.as_bytes()),
            ("data/._rat.toml", RESOURCE_FORK),
            ("data/.drafts/rat.toml", RAT.as_bytes()),
            ("data/__MACOSX/rat.toml", RESOURCE_FORK),
        ];
        let folder = Folder::new();
        for (name, bytes) in files {
            folder.write(&format!("zoo/{name}"), bytes);
        }
        folder.write("zoo.zip", zipped(&files)).json("mod pack zoo");
        for path in ["zoo", "zoo.zip", "zoo.shiver"] {
            assert_has_the_rat(&folder, path);
        }
    }
}

#[test]
fn a_zip_from_any_system_installs() {
    let rat = RAT.as_bytes();
    let zips: [&[(&str, &[u8])]; 4] = [
        &[
            ("read me: first.txt", b""),
            ("zoo-main/mod.toml", MANIFEST),
            ("zoo-main/data/a.toml", rat),
        ],
        &[("zoo\\", b""), ("zoo\\mod.toml", MANIFEST), ("zoo\\data\\a.toml", rat)],
        &[("./mod.toml", MANIFEST), ("./data/a.toml", rat), ("./tests/other/mod.toml", b"")],
        &[
            ("zoo/mod.toml", MANIFEST),
            ("zoo/data/a.toml", rat),
            ("__MACOSX/mod.toml", RESOURCE_FORK),
        ],
    ];
    for files in zips {
        let folder = Folder::new();
        folder.write("download.zip", zipped(files)).json("mod install download.zip");
        assert_has_the_rat(&folder, "home/mods/zoo.shiver");
    }
}

#[test]
fn a_zip_that_could_mean_two_things_is_refused() {
    let folder = Folder::new();
    folder.write("a.zip", zipped(&[("one/mod.toml", MANIFEST), ("two/mod.toml", MANIFEST)]));
    folder.refuses("mod install a.zip", &["several mods", "one/ and two/"]);
    let twice = [("mod.toml", MANIFEST), ("data/a.toml", b""), ("data\\a.toml", b"")];
    folder.write("a.zip", zipped(&twice)).refuses("mod install a.zip", &["data/a.toml\" twice"]);
    let outside = [("mod.toml", MANIFEST), ("..\\a.toml", b"")];
    folder.write("a.zip", zipped(&outside)).refuses("mod install a.zip", &["leads out of it"]);
}

#[test]
fn a_mod_with_as_many_data_files_as_it_may_have_packs_and_installs() {
    let folder = Folder::new();
    for number in 0..1000 {
        folder.write(&format!("many/data/{number}.toml"), "");
    }
    folder.with_mod("many", "").write("many/README", "").json("mod pack many");
    folder.json("mod install many.shiver");
}

#[test]
#[cfg(unix)]
fn a_name_that_windows_cannot_hold_is_refused_when_packing() {
    for name in ["data/act:1.toml", "data/act\\1.toml", "README: old"] {
        let folder = Folder::new();
        folder.with_mod("saga", "").write(&format!("saga/{name}"), "");
        folder.refuses("mod pack saga", &[name, "rename the file"]);
        assert!(!folder.path("saga.shiver").exists());
    }
}

#[test]
fn a_pack_has_the_bytes_that_the_first_release_gave_it_on_linux() {
    let folder = Folder::new();
    folder.json("mod pack repo:tests/frozen/wolves.shiver");
    let released = std::fs::read(repository("tests/frozen/wolves.shiver")).unwrap();
    assert!(folder.read("wolves.shiver") == released);
}

#[test]
fn a_mod_that_keeps_old_copies_under_its_data_loads_without_them_and_is_told() {
    let unbuilt = b"monster.old = { glyph = 'o', hp = 1, brain = 'gone' }";
    for old_copy in [RAT.as_bytes(), unbuilt, b"not = toml = at all", b"\xff\xff"] {
        let folder = Folder::new();
        folder.with_mod("zoo", "").write("zoo/data/rat.toml", RAT);
        assert_has_the_rat(folder.write("zoo/data/old/rat.toml", old_copy), "zoo");
        let checked = folder.shiver("mod check zoo");
        assert_eq!(checked.status, 1);
        assert_has(
            &checked.stderr,
            &["warning: `zoo` is loaded without the subfolders", "rat.toml:1"],
        );
    }
}

#[test]
fn its_pack_leaves_those_copies_out() {
    let folder = Folder::new();
    folder.with_mod("zoo", RAT).json("mod pack zoo");
    let clean = folder.read("zoo.shiver");
    let packed = folder.write("zoo/data/old/rat.toml", RAT).shiver("mod pack zoo");
    assert_has(&packed.stderr, &["without the subfolders", "defined twice"]);
    assert!(packed.status == 0 && folder.read("zoo.shiver") == clean);
}

#[test]
fn a_mistake_in_a_subfolder_is_an_error_in_a_mod_that_relies_on_them() {
    let uses_it = "spawns.it.entries = [{ monster = 'rat' }]";
    for data in ["", "shiver = '>=0.2'\nslot.it = {}", uses_it] {
        let folder = Folder::new();
        folder
            .with_mod("zoo", data)
            .write("zoo/data/small/rat.toml", RAT.replace("glyph", "glpyh"));
        folder.refuses("run --mod zoo", &["did you mean `glyph`?", "rat.toml:1"]);
    }
}

#[test]
#[cfg(unix)]
fn links_under_the_data_are_followed_but_not_round_a_circle() {
    let folder = Folder::new();
    folder.with_mod("zoo", "").write("elsewhere/rat.toml", RAT).write("zoo/data/notes.txt", "");
    std::os::unix::fs::symlink(folder.path("elsewhere"), folder.path("zoo/data/shared")).unwrap();
    assert_has_the_rat(&folder, "zoo");
    std::os::unix::fs::symlink(".", folder.path("elsewhere/again")).unwrap();
    folder.refuses("run --mod zoo", &["cannot read", "loop"]);
}
