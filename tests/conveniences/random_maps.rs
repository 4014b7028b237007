//! Travel and explore end on any map, whatever comes into sight and goes out of it.

use super::PROPS;
use super::at_the_keys::Player;
use crate::rig::{Stage, seeded_config};
use proptest::prelude::*;
use shiver::unstable::journal::Command;
use shiver::unstable::scene::Key;
use shiver_sdk::{Effect, Pos};

const WIDTH: usize = 14;
const HEIGHT: usize = 7;
/// Floor and wall are the most common. The others are a door, a chasm, a hazard, a hermit, an
/// apple, tall grass, a pike in its pool, and tar.
const CELLS: &[u8] = b"......................########+:^n!'P~~";

const DATA: &str = "tile.thorns = { glyph = '^', hazard = true }
    tile.reeds = { glyph = ';', opaque = true }
    monster.pike = { extends = 'props:dummy', moves = ['core:swim'] }";

fn start(stage: &Stage, cells: &[u8], sight: i32) -> Player {
    let mut rows: Vec<String> =
        cells.chunks(WIDTH).map(|row| String::from_utf8_lossy(row).into()).collect();
    rows[0].replace_range(..1, "@");
    let map = rows.join("\n").replace('~', ".").replace('\'', ";");
    let scenario = format!(
        "map = '''\n{map}'''\nplayer.sight = {sight}
        legend = {{ ':' = 'chasm', '^' = 'thorns', n = 'hermit', '!' = 'apple', ';' = 'reeds', P = {{ monster = 'pike', tile = 'deep_water' }} }}"
    );
    let mut player = Player::new(stage, &scenario);
    let tarred = (1..cells.len()).filter(|&index| cells[index] == b'~');
    let tar = tarred.map(|index| (Pos::new((index % WIDTH) as i32, (index / WIDTH) as i32), 5));
    let effect = Effect::set_field("props:tar".into(), tar.collect());
    player.run.0.execute(Command::Conjure(effect.into())).unwrap();
    player
}

#[test]
fn travel_and_explore_always_end() {
    let stage = Stage::default().with_data("props", PROPS).with_data("m", DATA);
    let cells = prop::collection::vec(prop::sample::select(CELLS), WIDTH * HEIGHT);
    let goals = prop::collection::vec((0..WIDTH as i32, 0..HEIGHT as i32), 6);
    proptest!(seeded_config(60), |(cells in cells, sight in 1..5, goals in goals)| {
        let mut player = start(&stage, &cells, sight);

        // Pressed again and again, explore comes to a point from which it takes no more turns.
        let mut presses = 0;
        let mut last_turn = None;
        while last_turn != Some(player.run.world().turn) {
            last_turn = Some(player.run.world().turn);
            let screen = player.press("o").screen();
            presses += 1;
            prop_assert!(presses < 60 && !screen.contains("nowhere") && !screen.contains("breath"), "{screen}");
        }
        for (x, y) in goals {
            let before = player.run.world().turn;
            let screen = player.press_key(Key::Escape).press_key(Key::Click(Pos::new(x, y))).screen();
            prop_assert!(!screen.contains("nowhere"), "{screen}");
            prop_assert!(player.run.world().turn - before < (WIDTH * HEIGHT) as u32, "{screen}");
        }
    });
}
