//! Where a vault goes in its level, and what it holds.

use crate::rig::{Run, Stage, assert_has};
use shiver::Pos;
use shiver::unstable::world::World;
use shiver_sdk::facts::{Facts, Gait};
use shiver_sdk::geometry::{Steps, find_path};

/// A short corridor, with nothing but rock to the east and the south of it.
fn mine(vault: &str, entry: &str) -> Stage {
    let rock = format!("{}\n", "#".repeat(30));
    let map = format!("{rock}#@..>{}\n{}", "#".repeat(25), rock.repeat(12));
    let data = format!(
        "game.it = {{ extends = 'core:basic', levels = ['mine'] }}
        level.mine = {{ map = '''\n{map}''', vaults = [{{ vault = 'den', {entry} }}] }}
        [vault.den]\n{vault}"
    );
    Stage::default().with_data("m", &data)
}

fn start(stage: &Stage, seed: u64) -> Run {
    stage.game(Some("it"), Some(seed)).unwrap()
}

fn can_walk_to(world: &World, goal: Pos) -> bool {
    let cost = |pos| world.cost(pos, Gait::WALK);
    find_path(world.bounds(), world.player().pos, goal, Steps::FOUR_WAY, cost).is_some()
}

#[test]
fn its_legend_can_give_the_at_sign_a_meaning() {
    let run = start(&mine("map = '@.@'\nlegend.'@' = 'core:skeleton'", ""), 0);
    assert_eq!(run.actors_of_kind("core:skeleton").len(), 2);
    assert_eq!(run.world().player().pos, Pos::new(1, 1));

    let error = mine("map = '@.@'", "").library().err().unwrap().to_string();
    assert_has(&error, &["`@` is not in the legend"]);
}

#[test]
fn a_dug_vault_lies_anywhere_in_the_rock_with_a_passage_to_its_door() {
    let stage = mine("map = '''\n#####\n#s..+\n#####'''\nlegend.s = 'core:skeleton'", "dig = true");
    let mut farthest = 0;
    for seed in 0..12 {
        let run = start(&stage, seed);
        let world = run.world();
        let guard = run.actors_of_kind("core:skeleton")[0].pos;
        assert!(can_walk_to(world, guard), "{seed}");
        farthest = farthest.max(guard.distance(world.player().pos));

        let is_solid = |pos| world.here.terrain(pos).unwrap().is_solid();
        let vault_sides = (-1..=3).flat_map(|dx| [guard.offset(dx, -1), guard.offset(dx, 1)]);
        let inside = world.bounds().grown(-1);
        let border = world.bounds().cells().filter(|&pos| !inside.contains(pos));
        assert!(vault_sides.chain(border).all(is_solid), "{seed}");
    }
    assert!(farthest > 15, "it is never more than {farthest} cells away");
}

#[test]
fn a_passage_breaks_into_a_vault_that_has_no_door() {
    let vault = "map = '''\n###\n#!#\n###'''\nlegend.'!' = 'lamp:tonic'";
    let tonics = |entry| {
        let run = start(&mine(vault, entry), 3);
        let world = run.world();
        let items = world.here.floor_items(world.bounds());
        items.filter(|&(pos, _)| can_walk_to(world, pos)).count()
    };
    assert_eq!([tonics("dig = false"), tonics("dig = true")], [0, 1]);
}
