//! A long save, cut, zeroed or changed anywhere.

use super::{BRAWL, sized};
use crate::rig::{Folder, Stage, assert_has};
use shiver::Action;
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Journal;
use shiver_sdk::Dice;

/// A save, and how it stood after each turn.
pub struct Save {
    pub bytes: Vec<u8>,
    pub turns: Vec<SavedTurn>,
}

pub struct SavedTurn {
    /// How long the file was after this turn.
    pub end: usize,
    pub digest: String,
}

impl Save {
    fn of(last_turn: usize) -> Self {
        let folder = Folder::new();
        let mut run = Stage::default().saving_to(&folder.path("a")).open(BRAWL);
        let mut turns = Vec::new();
        for turn in 0..=last_turn {
            if turn > 0 {
                run.act(Action::Wait);
            }
            let end = folder.path("a").metadata().unwrap().len() as usize;
            turns.push(SavedTurn { end, digest: run.world().digest() });
        }
        Self { turns, bytes: folder.read("a") }
    }

    /// The last turn that lies wholly within `length` bytes.
    pub fn turn_within(&self, length: usize) -> Option<usize> {
        self.turns.iter().rposition(|turn| turn.end <= length)
    }

    /// Checks that `bytes` open at `turn`.
    #[track_caller]
    fn check(&self, folder: &Folder, bytes: &[u8], turn: Option<usize>) {
        let recording =
            Journal::open(&Disk, &folder.write("b", bytes).path("b")).unwrap().recording;
        let expected = turn.map(|turn| self.turns[turn].digest.clone());
        assert_eq!(recording.map(|recording| recording.world.digest()), expected);
        assert!(folder.read("b") == bytes, "opening changes nothing");
    }
}

#[test]
fn cut_anywhere_it_opens_at_its_last_whole_turn() {
    let save = Save::of(60);
    let folder = Folder::new();
    let opening = (0..24).chain((24..save.turns[0].end).step_by(sized(4_999, 97)));
    let lengths: Vec<_> = opening.chain(save.turns[sized(59, 10)].end..=save.bytes.len()).collect();
    for &length in &lengths {
        save.check(&folder, &save.bytes[..length], save.turn_within(length));
    }
    println!("{} cuts", lengths.len());
}

#[test]
fn with_zeros_for_its_last_bytes_as_after_a_power_cut_it_does_too() {
    let save = Save::of(20);
    let folder = Folder::new();
    let starts = save.turns[sized(17, 0)].end..save.turns[18].end;
    for start in starts.clone() {
        let mut bytes = save.bytes.clone();
        bytes[start..].fill(0);
        let unchanged = bytes.iter().zip(&save.bytes).take_while(|(now, was)| now == was).count();
        save.check(&folder, &bytes, save.turn_within(unchanged));
    }
    println!("{} tails of zeros", starts.len());
}

#[test]
fn a_changed_byte_anywhere_is_named_and_the_file_is_left_as_it_was() {
    let save = Save::of(sized(200, 10_000));
    let folder = Folder::new();
    let dice = Dice::new(1);
    let length = save.bytes.len();
    let count = sized(40, 3_000);
    let anywhere: Vec<_> = (0..count).map(|_| dice.roll(12..=length as i32 - 1) as usize).collect();
    for at in anywhere.into_iter().chain(length - 8..length) {
        let mut bytes = save.bytes.clone();
        // The last bytes are made zeros, which must not pass for a power cut.
        bytes[at] ^= if at + 8 >= length { bytes[at].max(1) } else { 1 << dice.roll(0..=7) };
        let refusal = Journal::open(&Disk, &folder.write("b", &bytes).path("b")).err().unwrap();
        assert_has(&refusal.to_string(), &["is damaged at byte", "left as it is"]);
        assert!(folder.read("b") == bytes);
    }
    println!("{} changed bytes in a save of {length}", count + 8);
}
