//! Generators, decorators and vaults, and going between levels.

use crate::rig::{Run, Stage, assert_has};
use shiver_sdk::prelude::*;

parts! {
    // A hall whose stairs a lake cuts off, more often than not.
    Lakeside: Generator {
        fn on_generate_level(&mut self, level: &mut Level) {
            level.fill(level.bounds(), "core:floor");
            level.set_start(Pos::new(0, 0));
            level.set(Pos::new(8, 0), "core:stairs_down");
            let shore = i32::from(level.dice().chance(40));
            level.fill(Rect::new(4, shore, 1, 9), "core:deep_water");
        }
    }
    Dam: Generator {
        fn on_generate_level(&mut self, level: &mut Level) {
            level.fill(Rect::new(2, 0, 1, 9), "core:wall");
        }
    }
    Gardener: Generator {
        fn on_generate_level(&mut self, level: &mut Level) {
            level.set(Pos::new(1, 0), "core:grass");
            level.place_item(Pos::new(1, 0), "lamp:tonic");
        }
    }
}

fn open(level: &str, seed: u64) -> Result<Run, shiver::unstable::diagnostic::Error> {
    let data = format!(
        "game.it = {{ extends = 'core:basic', levels = ['hall'] }}
        vault.plug = {{ map = '###' }}
        [level.hall]\nwidth = 9\nheight = 5\nfill = 'core:wall'\n{level}"
    );
    Stage::of(shiver_parts(), &data).game(Some("it"), Some(seed))
}

fn can_be_won(mut run: Run) -> bool {
    run.press("oooooo>>").world().outcome == shiver::Outcome::Won
}

#[test]
fn a_level_whose_stairs_are_cut_off_is_made_again() {
    assert!((0..20).all(|seed| can_be_won(open("generator = 'lakeside'", seed).unwrap())));
}

#[test]
fn a_vault_is_never_put_where_it_cuts_off_the_stairs() {
    let level = "map = '''\n#########\n#@.....>#\n#########'''\nvaults = [{ vault = 'plug' }]";
    assert!((0..20).all(|seed| can_be_won(open(level, seed).unwrap())));
}

#[test]
fn a_decorator_that_cuts_them_off_is_left_out_and_the_next_still_runs() {
    let run = open("generator = 'lakeside'\ndecorators = ['dam', 'gardener']", 1).unwrap();
    assert_has(
        &run.faults()[0],
        &["`test:dam` failed 20 times", "no way leads to the stairs at (8, 0)"],
    );
    assert_eq!(&*run.world().here.terrain(Pos::new(1, 0)).unwrap().cell.tile, "core:grass");
    assert!(can_be_won(run));
}

#[test]
fn a_game_with_no_first_level_says_why() {
    let error = open("generator = 'dam'", 1).err().unwrap().to_string();
    assert_has(&error, &["cannot start", "neither a start nor stairs up"]);
}

#[test]
fn a_level_waits_as_it_was_left_and_allies_come_along() {
    let data = "game.it = { extends = 'core:basic', levels = ['top', 'bottom'] }
        level.bottom.map = '<....>'
        [level.top]\nmap = 'a@>!..h'
        legend.a = { monster = 'core:skeleton', brain = 'core:hunter', faction = 'player' }
        legend.h = { monster = 'lamp:brute', asleep = true, hp = 3 }
        legend.'!' = 'lamp:tonic'";
    let mut run = Stage::default().with_data("m", data).game(Some("it"), None).unwrap();
    assert_eq!(&*run.press("d>").world().here.id, "m:bottom");
    assert_eq!(
        (run.actors_of_kind("core:skeleton").len(), run.actors_of_kind("lamp:brute").len()),
        (1, 0)
    );
    assert_eq!(run.press(".........<").world().player().pos, Pos::new(2, 0));
    assert_eq!(
        (run.actors_of_kind("lamp:brute")[0].pos.x, run.actors_of_kind("lamp:brute")[0].hp),
        (6, 3)
    );
    assert_eq!((run.actors_of_kind("core:skeleton").len(), run.world().here.items.len()), (1, 1));
}

#[test]
fn what_a_flier_carries_can_be_had_when_it_dies_over_a_chasm() {
    thinking!("moves = ['core:fly']\nitems = ['lamp:tonic']", |turn| {
        turn.damage(turn.me().id, 99);
        Action::Wait
    })
    .check(
        "map = '@.::m'\nturns = 1\nlegend = { ':' = 'chasm', m = { monster = 'it', tile = 'chasm' } }
        expect = [{ cell = [1, 0], item = 'tonic' }]",
    );
}

#[test]
fn furnishing_a_level_ends_however_much_its_data_asks_for() {
    // A tile goes only in the open, so in one corridor every place for it is looked at in vain.
    let corridor = format!("#@{}>#", ".".repeat(1020));
    let map = format!("{0}\n{corridor}\n{0}", "#".repeat(1024));
    let data = format!(
        "game.it = {{ extends = 'core:basic', levels = ['hall'] }}
        spawns.never.entries = [{{ tile = 'core:grass' }}]
        spawns.late.entries = [{{ monster = 'core:skeleton' }}]
        level.hall.map = '''\n{map}'''
        level.hall.spawns = [{} {{ table = 'late', count = 1 }}]",
        "{ table = 'never', count = 1000 },".repeat(63)
    );
    let run = Stage::default().with_data("m", &data).game(Some("it"), Some(0)).unwrap();
    assert!(run.actors_of_kind("core:skeleton").is_empty() && can_be_won(run));
}

#[test]
fn what_a_thief_takes_into_a_chasm_too_wide_to_land_beside_comes_to_the_player() {
    thinking!("moves = ['core:fly']\nitems = ['lamp:tonic']", |turn| {
        turn.damage(turn.me().id, 99);
        Action::Wait
    })
    .check(
        "map = '@::::::::::::m'\nturns = 1
        legend = { ':' = 'chasm', m = { monster = 'it', tile = 'chasm' } }
        expect = [{ cell = [0, 0], item = 'tonic' }]",
    );
}

#[test]
fn a_snapshot_keeps_a_follower_that_found_no_room() {
    let data = "faction = 'player'\n[level.closet]\nmap = '@'";
    let stage = thinking!(data, |turn| {
        turn.travel("closet");
        Action::Wait
    });
    let mut run = stage.open("map = '....@m'\nlegend.m = 'test:it'");
    run.press(".");

    let follower = run.world().here.dormant.values().next().unwrap();
    assert!(!run.world().here.bounds().contains(follower.pos));
    crate::lab::seeking::check_snapshot(run.world());
}
