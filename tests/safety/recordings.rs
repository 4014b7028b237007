//! Recordings whose checksums are right, made to cost their reader dearly.

use super::confined::{FOUR_GIB, Measured, run};
use super::{BRAWL, sized};
use crate::rig::{Folder, Stage, assert_has};
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::{Command, Journal, OpenedJournal, Step};
use shiver::unstable::world::{Cause, Fault, LogLine, NewLevel, Word, WorldEvent};
use shiver_sdk::{Action, ActorId, Cell, Grid, Pos, Rect};

/// A folder whose save `a` is a sound beginning, and then a step of each list of events.
fn forge(steps: impl IntoIterator<Item = Vec<WorldEvent>>) -> Folder {
    let folder = Folder::new();
    drop(Stage::default().saving_to(&folder.path("a")).open(BRAWL));
    let OpenedJournal { mut journal, recording } = Journal::open(&Disk, &folder.path("a")).unwrap();
    let world = recording.unwrap().world;
    for events in steps {
        journal.append(&Step { command: Command::Act(Action::Wait), events }, &world).unwrap();
    }
    folder
}

fn replay(name: &str, folder: &Folder) -> Measured {
    let replayed = run(folder, FOUR_GIB, "replay a --json");
    println!("{name}, {} bytes: {replayed}", folder.path("a").metadata().unwrap().len());
    replayed
}

#[track_caller]
fn refuses(name: &str, folder: &Folder, words: &str) {
    let output = replay(name, folder).output;
    assert_eq!(output.status, 2);
    assert_has(&output.stderr, &[words, "left as it is"]);
}

fn largest_level(n: usize) -> WorldEvent {
    let palette = vec![Cell::of("core:floor")];
    let bounds = Rect::new(0, 0, 1024, 1024);
    let id = format!("m:l{n}").into();
    let cells = Grid::filled(bounds, 0);
    WorldEvent::LevelMade(NewLevel { id, palette, cells, ..NewLevel::default() }.into())
}

fn with_largest_levels(count: usize) -> Folder {
    forge((0..count).map(|n| vec![largest_level(n)]))
}

#[test]
fn cells_under_the_limit() {
    assert_eq!(replay("levels", &with_largest_levels(sized(1, 31))).json()["turn"], 0);
}

#[test]
fn too_many_cells() {
    refuses("too many levels", &with_largest_levels(32), "limit of 33,554,432 cells");
}

#[test]
fn a_record_that_unpacks_to_gigabytes() {
    let folder = forge([vec![largest_level(0); 300]]);
    refuses("300 levels in one record", &folder, "limit of 512 MiB");
}

#[test]
fn journeys_to_and_fro() {
    let journey = |level: &str| {
        let level = level.into();
        let actor = ActorId::PLAYER;
        [
            WorldEvent::Arrived { level, party: vec![actor] },
            WorldEvent::Returned { actor, at: Pos::default() },
        ]
    };
    let journeys = ["m:l0", "m:l1"].into_iter().cycle().take(20_000).flat_map(journey).collect();
    let folder = forge([vec![largest_level(0), largest_level(1)], journeys]);
    assert_eq!(replay("journeys", &folder).json()["level"], "m:l1");
}

#[test]
fn the_summary_has_every_one_of_many_faults() {
    let fault = |turn| Fault { part: "m:it".into(), turn, cause: Cause::Trap, ..Fault::default() };
    let faults =
        (1..=5_000).map(|turn| WorldEvent::Faulted { fault: fault(turn).into(), call: None });
    let summary = replay("faults", &forge([faults.collect()])).json();
    let turns =
        summary["faults"].as_array().unwrap().iter().map(|fault| fault["turn"].as_u64().unwrap());
    assert!(turns.eq(1..=5_000));
}

#[test]
fn a_file_over_the_limit_is_not_read() {
    let folder = forge([]);
    let resize = |size| std::fs::File::options().write(true).open(folder.path("a"))?.set_len(size);
    resize((1 << 30) + 1).unwrap();
    refuses("over 1 GiB", &folder, "limit of 1 GiB for a recording");
    resize(sized(1 << 20, 1 << 30)).unwrap();
    assert_eq!(replay("zeros", &folder).json()["turn"], 0);
}

#[test]
#[ignore = "takes seconds"]
fn a_save_takes_no_more_names_than_can_be_read_back() {
    let folder = forge([]);
    let OpenedJournal { mut journal, recording } = Journal::open(&Disk, &folder.path("a")).unwrap();
    let world = recording.unwrap().world;
    let refusal = (0..41).find_map(|step| {
        let words = (0..100_000).map(|n| (format!("{step}.{n}").into(), Word::You)).collect();
        let events = vec![WorldEvent::Said(LogLine { words, ..LogLine::default() })];
        journal.append(&Step { command: Command::Act(Action::Wait), events }, &world).err()
    });
    assert_has(&refusal.expect("it took every name").to_string(), &["4 million names"]);
    assert_eq!(replay("names", &folder).json()["turn"], 0);
}
