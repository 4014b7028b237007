//! Every level is connected and can be finished, and a seed's levels stay as they are.

use crate::rig::{Run, Stage, assert_snapshot, sized};
use shiver::unstable::world::Level;
use shiver::{ActorId, Way};
use shiver_sdk::facts::Gait;
use shiver_sdk::geometry::{DistanceMap, Steps};
use shiver_sdk::prelude::*;
use std::fmt::Write;

const LEVELS: [&str; 10] = [
    "island",
    "cellar_1",
    "cellar_2",
    "cellar_3",
    "caves_4",
    "caves_5",
    "caves_6",
    "forge_7",
    "forge_8",
    "lamp_room",
];

/// Sends the player a level down on each turn, before any monster there has moved.
#[derive(Default, Serialize, Deserialize)]
struct Lift;

impl Behaviour for Lift {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        cx.heal(ActorId::PLAYER, 99);
        cx.travel(&format!("lamp:{}", LEVELS[cx.turn_number() as usize]));
    }
}

shiver_sdk::export!(Lift);

fn each_level(seeds: impl Iterator<Item = u64>, mut visit: impl FnMut(u64, &Level)) {
    let stage = Stage::of(shiver_parts(), "behaviours = ['lift']");
    for seed in seeds {
        let mut run: Run = stage.game(None, Some(seed)).unwrap();
        for (n, id) in LEVELS.into_iter().enumerate() {
            if n > 0 {
                assert_eq!(run.act(Action::Wait), None);
            }
            assert_eq!((run.world().here.id.name(), run.faults()), (id, vec![]), "seed {seed}");
            visit(seed, &run.world().here);
        }
    }
}

fn check(seed: u64, level: &Level) {
    let cost = |pos| level.terrain(pos)?.cost(Gait::WALK);
    let map = DistanceMap::toward(level.bounds(), &[level.start], Steps::EIGHT_WAY, cost);
    let place = format!("{} of seed {seed}", level.id);
    // Only the inside of a puzzle room is shut off, and `puzzles` opens those.
    let is_chest = |&pos: &Pos| &*level.terrain(pos).unwrap().cell.tile == "lamp:sea_chest";
    let chest = level.bounds().cells().find(is_chest);
    for pos in level.bounds().cells().filter(|&pos| cost(pos).is_some() && map.at(pos).is_none()) {
        assert!(chest.is_some_and(|chest| chest.distance(pos) <= 3), "{pos} of {place}");
    }
    let keeper =
        level.actors.values().find(|actor| &*actor.kind == "lamp:keeper").map(|actor| actor.pos);
    let stairs = level.stairs().find(|(_, terrain)| terrain.def.stairs == Some(Way::Down));
    let walk = map.at(stairs.map(|(pos, _)| pos).or(keeper).expect(&place)).unwrap() / 100;
    let allowed = if level.depth == 0 { 6..=36 } else { 12..=250 };
    assert!(allowed.contains(&walk), "{place} is finished in {walk} steps");
}

#[test]
fn sampled_seeds_can_be_finished() {
    each_level(0..sized(40, 1000), check);
}

#[test]
fn the_catalogue_of_seeds_is_as_it_was() {
    let mut catalogue = String::new();
    each_level([1, 7, u64::MAX].into_iter(), |seed, level| {
        let tiles: String =
            level.bounds().cells().map(|pos| &*level.terrain(pos).unwrap().cell.tile).collect();
        let monsters =
            level.actors.values().filter(|actor| !actor.is_player()).map(|actor| actor.kind.name());
        let items = level
            .items
            .values()
            .filter(|item| item.holder().is_none())
            .map(|item| item.kind.name());
        let sum = crc32fast::hash(tiles.as_bytes());
        let things = monsters.chain(items).collect::<Vec<_>>().join(" ");
        writeln!(catalogue, "{seed} {} {sum:08x} {things}", level.id.name()).unwrap();
    });
    assert_snapshot("tests/lamp/catalogue.txt", &catalogue);
}
