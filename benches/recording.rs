//! Times opening, seeking in and verifying a recording of 100,000 turns, beside playing it.

use crate::measure::{IMMORTAL_PLAYERS, Result, print_heading, timed};
use crate::rig::Folder;
use shiver::unstable::disk::Disk;
use shiver::unstable::game::Request;
use shiver::unstable::journal::Recording;
use shiver::unstable::lab::{PlayLength, drive};
use shiver::unstable::loader::load_library;
use shiver::unstable::player::Bot;
use shiver::unstable::replay::verify::Verifier;

const TURNS: u32 = 100_000;
const SEEKS: u32 = 200;
/// Steps of this size, the golden ratio's part of the whole, scatter the seeks evenly.
const SEEK_STRIDE: u32 = 61_803;

pub fn run() -> Result {
    let folder = Folder::new();
    folder.with_mod("m", IMMORTAL_PLAYERS);
    let library = load_library(&[folder.path("m")], None)?;
    let save = folder.path("save");
    let request = Request { game: Some("classic"), save: Some(&save), ..Request::default() };
    let mut game = request.open(&library, &Disk)?;
    let mut bot = Bot::named("random", &*library.mods)?;

    let playing = timed(|| drive(&mut game, &mut bot, PlayLength::Turns(TURNS), |_, _| {}));
    playing.value?;

    let opening = timed(|| Recording::open(&Disk, &save, None));
    let mut recording = opening.value?;
    assert_eq!(recording.world.turn, TURNS);
    assert_eq!(recording.world.digest(), game.summary().digest);

    let mut seek_times = Vec::new();
    for count in 1..=SEEKS {
        let turn = count * SEEK_STRIDE % TURNS;
        let seeking = timed(|| recording.seek(Some(turn)));
        seeking.value?;
        seek_times.push(seeking.milliseconds);
    }
    seek_times.sort_by(f64::total_cmp);

    let verifying = timed(|| Verifier::of(&library).verify(&mut recording));
    let findings = verifying.value?;
    assert!(!findings.has_changes());

    let decisions: u64 = findings.judged.values().map(|tally| tally.decisions).sum();
    print_heading(&[&format!("{TURNS} turns of `classic`, {decisions} decisions"), "ms"]);
    println!("| Playing it | {:.0} |", playing.milliseconds);
    println!(
        "| Verifying it | {:.0} ({:.2}× playing) |",
        verifying.milliseconds,
        verifying.milliseconds / playing.milliseconds
    );
    println!("| Opening it at its end | {:.0} |", opening.milliseconds);
    println!(
        "| Seeking: the median and the slowest of {SEEKS} | {:.0}, {:.0} |",
        seek_times[seek_times.len() / 2],
        seek_times[seek_times.len() - 1]
    );
    Ok(())
}
