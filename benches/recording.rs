//! Times opening, seeking in and verifying a recording of 100,000 turns, beside playing it.
//!
//! Run `cargo bench -p shiver --bench recording`.

use shiver::unstable::game::{Library, Request};
use shiver::unstable::journal::Recording;
use shiver::unstable::lab::verify::verify;
use shiver::unstable::lab::{Length, drive};
use shiver::unstable::player::Bot;
use std::time::Instant;

const TURNS: u32 = 100_000;
const SEEKS: u32 = 200;
/// `classic`, with a player who cannot die: up to six monsters think in every turn.
const IMMORTAL: &str = "id = 'immortal'\nversion = '1.0.0'
    patch.monster.'classic:defender' = { hp = 1000000, max_hp = 1000000 }";

/// What `work` returns, and its milliseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("mod.toml"), IMMORTAL)?;
    let (library, save) =
        (Library::load(&[folder.path().into()], None)?, folder.path().join("save"));
    let mut game = Request { game: Some("classic"), save: Some(&save), ..Request::default() }
        .open(&library)?;
    let mut bot = Bot::named("random", &*library.mods)?;
    let (played, playing) = timed(|| drive(&mut game, &mut bot, Length::Turns(TURNS), |_, _| {}));
    played?;

    let (recording, opening) = timed(|| Recording::open(&save, None));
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
    println!(
        "{TURNS} turns, {decisions} decisions, {} bytes a turn\n",
        save.metadata()?.len() / u64::from(TURNS)
    );
    println!("| | ms |\n|---|---|");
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
