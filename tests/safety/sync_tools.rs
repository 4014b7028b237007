//! Another program replaces, deletes or writes over a save while it is being played.

use super::BRAWL;
use crate::rig::{Folder, Run, Stage, assert_has, files_in};
use crate::terminal::tty::Tty;
use std::fs;

const SAVE: &str = "saves/a.journal";
const OTHER: &str = "saves/a-other.journal";

fn begin(folder: &Folder) -> Run {
    let mut run = Stage::default().saving_to(&folder.path(SAVE)).open(BRAWL);
    run.press("..");
    run
}

/// Puts a new file of `bytes` in the save's place, as a sync tool does.
fn replace(folder: &Folder, bytes: &[u8]) {
    fs::rename(folder.write("incoming", bytes).path("incoming"), folder.path(SAVE)).unwrap();
}

/// Plays on, and checks that `save` has every turn and that there is one warning, with `words`.
#[track_caller]
fn check_plays_on(folder: &Folder, run: &mut Run, save: &str, words: &[&str]) {
    for _ in 0..2 {
        let digest = run.press(".").world().digest();
        assert_eq!(folder.json(&format!("replay {save}"))["digest"], digest);
    }
    let [warning] = run.0.warnings() else { panic!("{:?}", run.0.warnings()) };
    assert_has(&warning.to_string(), words);
    folder.refuses(&format!("run --save {save}"), &["open in another Shiver"]);
}

#[test]
fn a_save_that_is_replaced_loses_no_turn_and_the_other_file_is_kept() {
    let folder = Folder::new();
    let mut run = begin(&folder);
    let copy = folder.read(SAVE);
    replace(&folder, &copy);
    check_plays_on(&folder, &mut run, SAVE, &["was replaced during play", OTHER]);

    replace(&folder, b"a second one");
    run.press(".");
    assert!(folder.read(OTHER) == copy);
    assert_eq!(folder.read("saves/a-other-2.journal"), b"a second one");
    assert_eq!(files_in(&folder.path("saves"), "journal").len(), 3);
}

#[test]
fn so_it_is_with_one_that_is_written_over_even_before_its_first_new_turn() {
    let folder = Folder::new();
    drop(begin(&folder));
    let mut run = Stage::default().saving_to(&folder.path(SAVE)).resume();
    folder.write(SAVE, "from another computer");
    check_plays_on(&folder, &mut run, SAVE, &["was replaced during play", OTHER]);
    assert_eq!(folder.read(OTHER), b"from another computer");
}

#[test]
fn a_save_that_is_deleted_with_its_folder_is_written_again() {
    let folder = Folder::new();
    let mut run = begin(&folder);
    fs::remove_dir_all(folder.path("saves")).unwrap();
    check_plays_on(&folder, &mut run, SAVE, &["was deleted during play"]);
    assert!(run.0.bookmark("a report").unwrap() == folder.read(SAVE));
}

#[test]
fn a_link_to_the_save_stays_a_link() {
    let folder = Folder::new();
    drop(begin(&folder));
    std::os::unix::fs::symlink(folder.path(SAVE), folder.path("link")).unwrap();
    let mut run = Stage::default().saving_to(&folder.path("link")).resume();
    replace(&folder, b"other");
    check_plays_on(&folder, &mut run, "link", &["was replaced during play"]);
    assert!(folder.path("link").is_symlink());
}

#[test]
fn if_another_shiver_has_taken_the_path_both_runs_go_on() {
    let folder = Folder::new();
    let mut run = begin(&folder);
    fs::remove_file(folder.path(SAVE)).unwrap();
    let mut second = begin(&folder);

    let rescued = "saves/a-rescued.journal";
    check_plays_on(&folder, &mut run, rescued, &["this run goes on in", rescued]);
    assert!(run.0.save_path().unwrap().ends_with(rescued));
    assert_eq!(
        second.press(".").world().digest(),
        folder.json(&format!("replay {SAVE}"))["digest"]
    );
    assert!(second.0.warnings().is_empty());
}

#[test]
fn a_save_that_cannot_be_written_again_is_reported_and_tried_each_turn() {
    let folder = Folder::new();
    let mut run = begin(&folder);
    fs::remove_dir_all(folder.path("saves")).unwrap();
    folder.write("saves", "a file in the folder's place");
    let [warning] = run.press("...").0.warnings() else { panic!("there is not one warning") };
    assert_has(warning.message(), &["the run is not being saved"]);

    fs::remove_file(folder.path("saves")).unwrap();
    assert_eq!(run.press(".").world().digest(), folder.json(&format!("replay {SAVE}"))["digest"]);
    assert_has(&run.0.warnings()[1].to_string(), &["written again, with every turn"]);
}

#[test]
fn a_save_that_was_only_looked_at_gives_way() {
    let folder = Folder::new();
    drop(begin(&folder));
    let run = Stage::default().saving_to(&folder.path(SAVE)).resume();
    replace(&folder, b"newer");
    drop(run);
    assert_eq!(folder.read(SAVE), b"newer");
}

#[test]
fn a_save_that_is_replaced_after_the_last_turn_is_put_back_on_leaving() {
    let folder = Folder::new();
    let mut tty =
        Tty::start(folder.write("s.toml", BRAWL), &format!("--scenario s.toml --save {SAVE}"));
    tty.sees("x exit").press("..").sees("Turn 2");
    replace(&folder, b"other");
    tty.press("xx").succeeds();
    assert_has(&tty.screen(), &["was replaced during play"]);
    assert_eq!(folder.json(&format!("replay {SAVE}"))["turn"], 2);
    assert_eq!(folder.read(OTHER), b"other");
}
