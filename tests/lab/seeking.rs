//! Snapshots give the same world as the events that they stand for.

use crate::rig::{Folder, Stage};
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Recording;
use shiver::unstable::world::{Snapshot, World};
use shiver_sdk::wire::{decode, encode};

const STURDY: &str = "patch.monster.'lamp:lamplighter' = { hp = 99999, attack = 5 }
    patch.game.'lamp:lamp'.levels = ['lamp:caves_4', 'lamp:forge_7', 'lamp:lamp_room']";

/// Checks that a snapshot of `world` gives it back.
pub fn check_snapshot(world: &World) {
    let mut with_more = (*world.defs).clone();
    let (_, any_tile) = world.defs.tiles.entries.first_key_value().unwrap();
    with_more.tiles.entries_mut().insert("gone:tile".into(), any_tile.clone());
    // The run may have begun with the same definitions, with fewer, or with one that it has lost.
    for first_defs in [(*world.defs).clone(), Default::default(), with_more] {
        let snapshot: Snapshot = decode(&encode(&Snapshot::of(world, &first_defs))).unwrap();
        let restored = snapshot.clone().restore(world.seed, &first_defs).unwrap();
        assert_eq!(restored.digest(), world.digest());
        assert!(restored.defs == world.defs && Snapshot::of(&restored, &first_defs) == snapshot);
    }
}

#[test]
fn a_snapshot_gives_back_every_world_of_a_run() {
    let mut run = Stage::default().with_data("m", STURDY).game(None, Some(4)).unwrap();
    while !run.world().is_over() {
        check_snapshot(run.world());
        run.play_with_bot("brawler", 23);
    }
    assert_eq!(run.world().elsewhere.len(), 2);
}

#[test]
fn seeking_in_any_order_and_resuming_from_a_snapshot_agree_with_the_run() {
    let folder = Folder::new();
    let stage = Stage::default().with_data("m", STURDY);
    let saved = stage.clone().saving_to(&folder.path("a"));
    let mut run = saved.game(None, Some(1)).unwrap();
    let digests = [(); 10].map(|()| run.play_with_bot("random", 250).world().digest());
    let log = run.log();
    drop(run);

    let mut recording = Recording::open(&Disk, &folder.path("a"), None).unwrap();
    for n in [9, 0, 5, 4, 8, 8, 1] {
        recording.seek(Some(250 * (n + 1))).unwrap();
        assert_eq!(recording.world.digest(), digests[n as usize]);
    }
    let mut resumed = saved.resume();
    assert_eq!(resumed.log(), log);
    let mut unbroken = stage.game(None, Some(1)).unwrap();
    assert_eq!(
        resumed.play_with_bot("random", 50).0.summary(),
        unbroken.play_with_bot("random", 2550).0.summary()
    );
    assert!(
        kinds(&folder.read("a")).iter().filter(|&&kind| kind == 128).count() >= 2,
        "snapshots were used"
    );
}

/// The kind of each record.
fn kinds(journal: &[u8]) -> Vec<u8> {
    let mut rest = &journal[12..];
    let mut kinds = Vec::new();
    while let [kind, a, b, c, d, ..] = *rest {
        kinds.push(kind);
        rest = &rest[13 + u32::from_le_bytes([a, b, c, d]) as usize..];
    }
    kinds
}
