//! Packs, and installing them.

use super::{RAT, installed, zipped};
use crate::rig::{Folder, files_in};

#[test]
fn a_pack_has_the_same_bytes_wherever_it_is_made_and_plays_as_its_folder_does() {
    let one = Folder::new();
    let other = Folder::new();
    one.with_mod("rats", "")
        .write("rats/data/rat.toml", RAT)
        .write("rats/notes.txt", "private")
        .json("mod pack rats");
    other
        .write("elsewhere/data/rat.toml", RAT)
        .write("elsewhere/mod.toml", one.read("rats/mod.toml"))
        .json("mod pack elsewhere");
    assert!(one.read("rats.shiver") == other.read("rats.shiver"));
    assert_eq!(one.read("rats.shiver")[10..14], [0, 0, 33, 0], "its time is the format's first");
    one.write("s.toml", "turns = 5\nmap = '@..r'\nlegend.r = 'rat'");
    assert_eq!(one.json("run s.toml --mod rats.shiver"), one.json("run s.toml --mod rats"));
}

#[test]
fn install_update_disable_enable_and_remove() {
    let folder = Folder::new();
    folder.with_mod("rats", RAT).with_mod("king", "needs.rats = '0.1'").json("mod pack rats");
    folder.refuses("mod install king", &["needs `rats`"]);
    folder.json("mod install rats.shiver");
    folder.json("mod install king");
    folder.refuses("mod remove rats", &["`king` needs `rats`"]);
    folder
        .write("rats/mod.toml", "id = 'rats'\nversion = '0.2.0'")
        .refuses("mod install rats", &["but 0.2.0 is loaded"]);
    assert_eq!(installed(&folder), ["king 0.1.0 enabled", "rats 0.1.0 enabled"]);
    folder.json("mod disable king");
    folder.json("mod install rats");
    folder.refuses("mod enable king", &["but 0.2.0 is loaded"]);
    assert_eq!(installed(&folder), ["king 0.1.0 disabled", "rats 0.2.0 enabled"]);
    folder.refuses("mod remove rat", &["did you mean `rats`?"]);
    folder.json("mod remove king");
    folder.json("mod remove rats");
    assert_eq!(folder.path("home/mods").read_dir().unwrap().count(), 0);
}

#[test]
fn a_broken_installed_mod_can_be_removed() {
    let folder = Folder::new();
    assert_eq!(installed(folder.write("home/mods/bad.shiver", "rubbish")), ["bad null left out"]);
    folder.json("mod remove bad");
    assert_eq!(installed(&folder), [""; 0]);
}

#[test]
fn a_bad_pack_is_refused_and_writes_nothing() {
    let folder = Folder::with_own_cache();
    let manifest = ("mod.toml", &b"id = 'm'\nversion = '1.0.0'"[..]);
    let cases = [
        (zipped(&[manifest, ("../escape.toml", b"")]), "leads out of it"),
        (zipped(&[manifest, ("/tmp/escape.toml", b"")]), "leads out of it"),
        (zipped(&[("mod.toml", b"id = '../m'\nversion = '1.0.0'")]), "cannot be a mod's id"),
        (zipped(&[manifest, ("data/big.toml", &vec![b'#'; 9 << 20])]), "8 MiB"),
        (zipped(&[("readme", b"")]), "no mod.toml"),
        (zipped(&[manifest])[..30].to_vec(), "is not a mod"),
    ];
    for (pack, why) in cases {
        folder.write("m.shiver", pack).refuses("mod install m.shiver", &[why]);
        assert!(
            !folder.path("home/mods").exists() && files_in(&folder.path(""), "toml").is_empty()
        );
    }
}
