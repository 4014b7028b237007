//! Times opening, seeking in and verifying a recording of 100,000 turns, beside playing it.

use crate::rig::Folder;
use crate::{IMMORTAL, Result, heading, timed};
use shiver::unstable::disk::Disk;
use shiver::unstable::game::Request;
use shiver::unstable::journal::Recording;
use shiver::unstable::lab::{Length, drive};
use shiver::unstable::loader::load_library;
use shiver::unstable::player::Bot;
use shiver::unstable::replay::verify::verify;

const TURNS: u32 = 100_000;
const SEEKS: u32 = 200;

pub fn run() -> Result {
    let folder = Folder::new();
    let (library, save) =
        (load_library(&[folder.with_mod("m", IMMORTAL).path("m")], None)?, folder.path("save"));
    let mut game = Request { game: Some("classic"), save: Some(&save), ..Request::default() }
        .open(&library, &Disk)?;
    let mut bot = Bot::named("random", &*library.mods)?;
    let (played, playing) = timed(|| drive(&mut game, &mut bot, Length::Turns(TURNS), |_, _| {}));
    played?;

    let (recording, opening) = timed(|| Recording::open(&Disk, &save, None));
    let mut recording = recording?;
    assert_eq!((recording.world.turn, recording.world.digest()), (TURNS, game.summary().digest));
    let mut seeks = Vec::new();
    for turn in (1..=SEEKS).map(|n| n * 61_803 % TURNS) {
        let (sought, time) = timed(|| recording.seek(Some(turn)));
        seeks.push(sought.map(|()| time)?);
    }
    seeks.sort_by(f64::total_cmp);
    let (findings, verifying) = timed(|| verify(&mut recording, None, &library, None));
    let findings = findings?;
    assert!(findings.changed.is_empty());

    let decisions: u64 = findings.judged.values().map(|tally| tally.decisions).sum();
    heading(&[&format!("{TURNS} turns of `classic`, {decisions} decisions"), "ms"]);
    println!("| Playing it | {playing:.0} |");
    println!("| Verifying it | {verifying:.0} ({:.2}× playing) |", verifying / playing);
    println!("| Opening it at its end | {opening:.0} |");
    println!(
        "| Seeking: the median and the slowest of {SEEKS} | {:.0}, {:.0} |",
        seeks[seeks.len() / 2],
        seeks[seeks.len() - 1]
    );
    Ok(())
}
