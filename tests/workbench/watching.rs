//! `--watch` notices each way in which a mod's files can change.

use crate::rig::Folder;
use shiver::unstable::workbench::{build, watch};
use std::os::unix::fs::symlink;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only a test that is failing ever waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A mod that is being watched.
struct Watched<'a> {
    folder: &'a Folder,
    /// For each reload, what a certain file held at that moment.
    reloads: Receiver<String>,
    witness: &'static str,
}

impl<'a> Watched<'a> {
    /// Watches the mod at `path`. `witness` is the path by which the mod reaches a file of its own.
    fn start(folder: &'a Folder, path: &str, witness: &'static str) -> Self {
        let (sender, reloads) = channel();
        let witness_path = folder.path(witness);
        let on_change = move |_| {
            let bytes = std::fs::read(&witness_path).unwrap_or_default();
            sender.send(String::from_utf8_lossy(&bytes).into_owned()).is_ok()
        };
        watch(&[folder.path(path)], on_change).unwrap();
        Self { folder, reloads, witness }
    }

    /// Waits for a reload at which the witness holds `text`.
    #[track_caller]
    fn reloads_with(&self, text: &str) {
        while !self.reloads.recv_timeout(PATIENCE).expect("it reloads").contains(text) {}
    }

    /// Checks that edits of the witness are still noticed. A reload that an earlier change has set
    /// off could see the first of them.
    #[track_caller]
    fn follows_edits(&self) {
        for text in ["first edit", "second edit"] {
            self.folder.write(self.witness, text);
            self.reloads_with(text);
        }
    }
}

fn rename(folder: &Folder, from: &str, to: &str) {
    std::fs::rename(folder.path(from), folder.path(to)).unwrap();
}

#[test]
fn a_pack_or_a_zip_that_is_written_again() {
    for name in ["m.shiver", "m.zip"] {
        let folder = Folder::new();
        let watched = Watched::start(folder.write(name, "old"), name, name);
        for text in ["one", "two", "three"] {
            rename(folder.write("new.tmp", text), "new.tmp", name);
            watched.reloads_with(text);
        }
        watched.follows_edits();
    }
}

#[test]
fn a_folder_that_is_swapped_or_is_removed_and_made_again() {
    let folder = Folder::new();
    folder.write("out/m/data/a.toml", "old").write("new/data/a.toml", "swapped");
    let watched = Watched::start(&folder, "out/m", "out/m/data/a.toml");
    rename(&folder, "out/m", "old");
    rename(&folder, "new", "out/m");
    watched.reloads_with("swapped");
    watched.follows_edits();

    std::fs::remove_dir_all(folder.path("out")).unwrap();
    while !watched.reloads.recv_timeout(PATIENCE).unwrap().is_empty() {}
    watched.follows_edits();
}

#[test]
fn data_in_a_new_subfolder_with_its_ending_in_capitals() {
    let folder = Folder::new();
    Watched::start(folder.with_mod("m", ""), "m", "m/data/deep/er/RAT.TOML").follows_edits();
}

#[test]
fn a_file_or_a_folder_behind_a_link() {
    let cases = [
        ("m/mod.toml", "../elsewhere/a.toml", "m/mod.toml"),
        ("m/data/a.toml", "../../elsewhere/a.toml", "m/data/a.toml"),
        ("m/data/a.toml", "../../hop.toml", "m/data/a.toml"),
        ("m/data/shared", "../../elsewhere", "m/data/shared/a.toml"),
        ("m/theme", "../elsewhere", "m/theme/a.toml"),
    ];
    for (link, target, witness) in cases {
        let folder = Folder::new();
        folder.write("elsewhere/a.toml", "old").write("m/data/b.toml", "");
        symlink("elsewhere/a.toml", folder.path("hop.toml")).unwrap();
        symlink("loop", folder.path("m/data/loop")).unwrap();
        symlink(target, folder.path(link)).unwrap();

        let watched = Watched::start(&folder, "m", witness);
        rename(folder.write("new.tmp", "replaced"), "new.tmp", "elsewhere/a.toml");
        watched.reloads_with("replaced");
        watched.follows_edits();
    }
}

#[test]
fn a_link_that_is_pointed_at_another_version() {
    let folder = Folder::new();
    folder.write("v1/m/mod.toml", "one").write("v2/m/mod.toml", "two");
    symlink("v1", folder.path("current")).unwrap();
    let watched = Watched::start(&folder, "current/m", "current/m/mod.toml");
    symlink("v2", folder.path("next")).unwrap();
    rename(&folder, "next", "current");
    watched.reloads_with("two");
    watched.follows_edits();
}

#[test]
fn other_files_beside_the_mod_or_in_it_reload_nothing() {
    let folder = Folder::new();
    folder.with_mod("m", "").write("m/data/a.toml", "old").write("m/code/target/old.rs", "");
    let watched = Watched::start(&folder, "m", "m/data/a.toml");
    for name in
        ["a.journal", "m/a.journal", "m/data/.a.toml.swp", "m/data/a.txt", "m/code/target/a.rs"]
    {
        folder.write(name, "");
    }
    // A slow machine can only make this pass when it should not.
    assert!(watched.reloads.recv_timeout(Duration::from_millis(200)).is_err());
    watched.follows_edits();
}

#[test]
#[ignore = "needs clang and lld"]
fn a_file_outside_the_mod_that_its_code_includes() {
    let folder = Folder::new();
    let code = "__attribute__((export_name(\"word\"))) const char *word(void) {
        return
        #include \"../../word.txt\"
        ; }";
    folder.with_mod("m", "").write("m/code/a.c", code).write("word.txt", "\"growl\"");
    build(&folder.path("m"), false).unwrap();
    let watched = Watched::start(&folder, "m", "m/mod.wasm");
    folder.write("word.txt", "\"whimper\"");
    watched.reloads_with("whimper");
}
