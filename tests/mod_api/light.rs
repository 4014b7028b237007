//! Dark levels, and what shines on them.

use super::PLAYER;
use crate::rig::{Stage, seeded_config};
use proptest::prelude::*;
use shiver_sdk::facts::{Facts, light_at, sees_cell, sight_of};
use shiver_sdk::prelude::*;

const DATA: &str = "tile.ember = { glyph = '*', shine = 2 }
    item.candle = { glyph = '!', shine = 2 }
    item.lantern = { glyph = '(', shine = 2, slot = 'core:hand' }
    field.glimmer.shine = 2
    monster.wisp = { glyph = 'w', hp = 1, brain = 'core:idle', shine = 2 }";

fn stage() -> Stage {
    Stage::default().with_data("m", DATA)
}

#[test]
fn tiles_items_fields_and_actors_shine_and_walls_stop_the_light() {
    for source in [
        "legend.x = 'ember'",
        "legend.x = 'candle'",
        "legend.x = 'lantern'",
        "legend.x = 'wisp'",
        "legend.x = { monster = 'skeleton', brain = 'core:idle', items = ['candle'] }",
        "legend.x = 'floor'\ncommands = ['field glimmer 1 at 5,0']",
    ] {
        stage().check(&format!(
            "dark = true\nmap = '@....x#.'\n{source}\nexpect = [
                {{ cell = [1, 0], lit = false, sees = true }}, {{ cell = [2, 0], lit = false, sees = false }},
                {{ cell = [3, 0], lit = true, sees = true }}, {{ cell = [7, 0], lit = false }}]"
        ));
    }
}

#[test]
fn a_lantern_in_the_pack_gives_no_light_and_darkvision_needs_none() {
    let check = |player: &str, expected: &str| {
        stage().check(&format!("dark = true\nmap = '@....'\nplayer.{player}\nexpect = [{{ cell = [2, 0], {expected} }}]"))
    };
    check("items = ['lantern']", "sees = false");
    check("equipped = ['lantern']", "sees = true, lit = true");
    check("darkvision = 2", "sees = true, lit = false");
}

#[test]
fn a_monster_sees_the_player_only_in_the_light() {
    let check = |items: &str, distance: i32| {
        stage().check(&format!(
            "dark = true\nturns = 9\nmap = '@....s'\nlegend.s = 'skeleton'\nplayer.items = [{items}]
            expect = [{{ actor = 'skeleton', distance = {distance} }}]"
        ))
    };
    check("", 5);
    check("'candle'", 1);
}

proptest! {
    #![proptest_config(seeded_config(40))]

    /// Sight of one open cell and sight of all of them are worked out apart.
    #[test]
    fn every_way_of_asking_agrees_with_a_world_that_is_read_afresh(seed: u64) {
        let dice = Dice::new(seed);
        let mut map = String::from("@");
        for index in 1..14 * 9 {
            map.extend((index % 14 == 0).then_some('\n'));
            map.push(*dice.pick(&"......................###++*!s".chars().collect::<Vec<_>>()).unwrap());
        }
        let folder = crate::rig::Folder::new();
        let mut run = stage().saving_to(&folder.path("a")).open(&format!(
            "dark = true\nseed = '{seed}'\nmap = '''\n{map}'''\nplayer = {{ hp = 999, dig = 1, items = ['candle'] }}
            legend = {{ '*' = 'ember', '!' = 'candle', s = {{ monster = 'wisp', brain = 'core:hunter' }} }}"
        ));
        for _ in 0..8 {
            let world = run.play_with_bot("random", 3).world();
            let disk = &shiver::unstable::disk::Disk;
            let afresh = shiver::unstable::journal::Recording::open(disk, &folder.path("a"), None).unwrap().world;
            let sight = sight_of(world, PLAYER);
            for pos in world.bounds().cells().filter(|&pos| !world.opaque(pos)) {
                prop_assert_eq!(light_at(world, pos), light_at(&afresh, pos), "{}", pos);
                prop_assert_eq!(sight.get(pos) == Some(&true), sees_cell(world, PLAYER, pos), "{}", pos);
            }
        }
    }
}
