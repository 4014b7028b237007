//! What becomes of a save that is cut short, damaged, foreign or in use.

use crate::rig::{Folder, Stage, assert_has};
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Recording;

/// A save of six turns, with its length and digest after each.
fn save(folder: &Folder) -> (Vec<u8>, Vec<(usize, String)>) {
    let stage = Stage::default().saving_to(&folder.path("a"));
    let mut run = stage.open("map = '@....s'\nlegend.s = 'core:skeleton'");
    let turns = ["", "d", "d", "d", "d", "d", "d"].map(|keys| {
        let digest = run.press(keys).world().digest();
        (folder.read("a").len(), digest)
    });
    (folder.read("a"), turns.into())
}

#[test]
fn cut_at_any_byte_it_holds_every_whole_turn() {
    let folder = Folder::new();
    let (bytes, turns) = save(&folder);
    for length in turns[3].0..=bytes.len() {
        let recording =
            Recording::open(&Disk, &folder.write("b", &bytes[..length]).path("b"), None).unwrap();
        let (end, digest) = turns.iter().rfind(|(end, _)| *end <= length).unwrap();
        assert_eq!((&recording.world.digest(), recording.is_torn), (digest, *end < length));
    }
}

#[test]
fn a_torn_turn_is_played_again_as_if_nothing_had_happened() {
    let folder = Folder::new();
    let (bytes, _) = save(&folder);
    let output = folder.write("b", &bytes[..bytes.len() - 3]).shiver("run --save b --keys d");
    assert_has(&output.stderr, &["half-written turn"]);
    assert!(folder.read("b") == bytes);
}

#[test]
fn any_flipped_byte_is_reported() {
    let folder = Folder::new();
    let (bytes, turns) = save(&folder);
    for at in (0..40).chain(turns[3].0..bytes.len()) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        assert!(
            Recording::open(&Disk, &folder.write("b", damaged).path("b"), None).is_err(),
            "byte {at}"
        );
    }
}

#[test]
fn damage_is_named_and_the_file_is_kept() {
    let folder = Folder::new();
    let (mut bytes, turns) = save(&folder);
    bytes[turns[3].0 + 12] ^= 1;
    let place = format!("damaged at byte {}", turns[3].0);
    folder.write("b", &bytes).refuses("run --save b", &[&place, "replay b --turn 3"]);
    assert!(folder.read("b") == bytes);
    assert_eq!(folder.json("replay b --turn 3")["digest"], turns[3].1);
}

#[test]
fn another_kind_of_file_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("notes", "my novel").refuses("run --save notes", &["not a Shiver recording"]);
    assert_eq!(folder.read("notes"), b"my novel");
    let (mut bytes, _) = save(&folder);
    bytes[8] = 9;
    folder.write("b", bytes).refuses("replay b", &["format 9", "format 1"]);
}

#[test]
fn a_record_of_an_unknown_skippable_kind_is_passed_over() {
    let folder = Folder::new();
    let (bytes, turns) = save(&folder);
    let head = [200, 3, 0, 0, 0];
    let body = *b"new";
    let sum = |bytes: &[u8]| crc32fast::hash(bytes).to_le_bytes();
    let (before, after) = bytes.split_at(turns[2].0);
    folder.write("b", [before, &head, &sum(&head), &body, &sum(&body), after].concat());
    assert_eq!(folder.json("replay b")["digest"], turns[6].1);
}

#[test]
fn two_games_cannot_share_a_save_but_it_can_be_replayed_meanwhile() {
    let folder = Folder::new();
    let mut run = Stage::default().saving_to(&folder.path("a")).open("map = '@.'");
    folder.refuses("run --save a", &["open in another Shiver"]);
    assert_eq!(run.press("d").world().digest(), folder.json("replay a")["digest"]);
}

#[test]
fn resuming_with_the_same_mods_records_nothing() {
    let folder = Folder::new();
    folder.json("run --turns 3 --save a");
    let before = folder.read("a");
    folder.json("run --turns 0 --save a");
    assert!(folder.read("a") == before);
}

#[test]
fn cut_short_before_its_first_turn_it_is_reported_and_its_bytes_are_kept() {
    let folder = Folder::new();
    let (bytes, turns) = save(&folder);
    for (number, length) in [5, turns[0].0 / 2, turns[0].0 - 1].into_iter().enumerate() {
        let name = format!("cut{number}.journal");
        let kept = format!("cut{number}-cut-short.journal");
        folder.write(&name, &bytes[..length]).refuses(&format!("replay {name}"), &["cut short"]);
        let output = folder.shiver(&format!("run --save {name} --game classic --turns 1"));
        assert_eq!(output.status, 0);
        assert_has(&output.stderr, &[&format!("{name} was cut short"), &kept]);
        assert!(folder.read(&kept) == bytes[..length]);
    }
    assert_eq!(folder.write("empty", "").shiver("run --save empty --turns 1").stderr, "");
}
