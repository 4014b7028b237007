//! One run has one digest, however it is stopped, resumed or replayed.

use crate::rig::{Folder, Stage, seeded_config};
use proptest::prelude::*;
use shiver::unstable::disk::Disk;
use shiver::unstable::journal::Recording;
use shiver::{Action, Dir, Way};

/// Commands that get about and into fights. Each is complete, so a run can stop after any.
fn commands() -> impl Strategy<Value = Vec<&'static str>> {
    let all =
        ["o", "o", "o", "\t\t\t\t", "\t\t\t\t", ">", ">>", "g", ".", "w", "D", "ta\n\x1b", "1"];
    prop::collection::vec(prop::sample::select(all.to_vec()), 1..40)
}

proptest! {
    #![proptest_config(seeded_config(24))]

    #[test]
    fn a_run_its_replay_and_its_resumption_agree(
        seed: u64,
        game in prop::sample::select(vec!["lamp", "lamp", "classic"]),
        commands in commands(),
        stride in 1..6_usize,
    ) {
        let mut unbroken = Stage::default().game(Some(game), Some(seed)).unwrap();
        let folder = Folder::new();
        let stage = Stage::default().saving_to(&folder.path("save"));
        for batch in commands.chunks(stride) {
            let mut resumed = stage.game(Some(game), Some(seed)).unwrap();
            for keys in batch {
                unbroken.press(keys);
                resumed.press(keys);
            }
            prop_assert_eq!(resumed.0.summary(), unbroken.0.summary());
        }
        let replayed = Recording::open(&Disk, &folder.path("save"), None).unwrap();
        prop_assert_eq!(replayed.world.digest(), unbroken.world().digest());
        prop_assert_eq!(unbroken.faults(), [""; 0]);
    }
}

#[test]
fn large_seeds_are_shown_stored_and_told_apart_exactly() {
    let folder = Folder::new();
    let mut digests = std::collections::BTreeSet::new();
    for seed in [0, 1 << 32, 1 << 53, (1 << 53) + 1, 1 << 63, u64::MAX] {
        let whole = folder.json(&format!("run --seed {seed} --turns 20"));
        folder.json(&format!("run --seed {seed} --turns 7 --save {seed}"));
        assert_eq!(folder.json(&format!("run --turns 13 --save {seed}")), whole);
        assert_eq!(folder.json(&format!("replay {seed}")), whole);
        assert_eq!(whole["seed"], seed.to_string());
        assert!(digests.insert(whole["actors"].to_string()));
        folder.write("s.toml", format!("seed = '{seed}'\nmap = '@'"));
        assert_eq!(folder.json("run s.toml --turns 0")["seed"], seed.to_string());
    }
}

#[test]
fn screens_and_refused_commands_leave_the_digest_alone() {
    let scenario = "map = '@......s'\nlegend.s = 'core:skeleton'\nplayer.items = ['lamp:tonic']";
    let digest = |keys| Stage::default().open(scenario).press(keys).world().digest();
    assert_eq!(digest("d?\x1bv\t\x1bia\x1b\x1bm\x1bxnwiau\n\x1bd"), digest("dd"));
    assert_ne!(digest("d."), digest("dd"));
}

#[test]
fn a_seed_gives_the_same_floor_however_it_is_reached() {
    let data = "[level.porch]\nmap = '@>..s'\nlegend.s = 'core:skeleton'
        [patch.game.'lamp:lamp']\nlevels = ['porch', 'lamp:cellar_2']";
    let floor = |dawdling: usize| {
        let mut run = Stage::default().with_data("m", data).game(None, Some(11)).unwrap();
        run.press(&"\t".repeat(dawdling));
        while run.world().player().pos.x != 1 {
            let is_past = run.world().player().pos.x > 1;
            run.act(Action::Move(if is_past { Dir::West } else { Dir::East }));
        }
        assert_eq!(run.act(Action::Stairs(Way::Down)), None);
        let level = &run.world().here;
        let monsters = level.actors.values().map(|actor| format!("{} {}", actor.kind, actor.pos));
        let items = level.items.values().map(|item| format!("{} {:?}", item.kind, item.place));
        (level.cells.clone(), monsters.chain(items).collect::<Vec<_>>())
    };
    assert_eq!(floor(0), floor(12));
}

#[test]
fn one_monsters_rolls_change_nobody_elses() {
    let player_hp = |far_room: &str| {
        let scenario = format!(
            "map = '@h#{far_room}'\nplayer.hp = 500
            [legend]\nh = 'lamp:hound'\nw = 'classic:enemy'"
        );
        let mut run = Stage::default().open(&scenario);
        [(); 30].map(|()| run.press(".").world().player().hp)
    };
    assert_eq!(player_hp("......"), player_hp(".w..w."));
}
