//! The perks and gear that builds are made of, and how they combine.

use super::check;
use crate::rig::{Run, Stage};

/// Plays `commands` against posts, `p`, with 50 hit points each. A blow of the player's does 2.
#[track_caller]
fn against_posts(map: &str, player: &str, commands: &str, expected: &str) -> Run {
    let commands: Vec<&str> = commands.split(", ").collect();
    check(&format!(
        "map = \"{map}\"\ncommands = {commands:?}\nexpect = [{expected}]
        legend.p = {{ monster = 'wrecker', brain = 'core:idle', hp = 50 }}
        legend.w = {{ monster = 'hound', brain = 'core:idle', hp = 1, asleep = true }}
        legend.B = 'brute'
        player = {{ miss = 0, crit = 0, spread = 0, {player} }}"
    ))
}

#[test]
fn each_build_has_perks_and_gear_of_its_own() {
    let defs = Stage::default().library().unwrap().content.defs;
    for build in ["knife", "throwing", "burning", "force"] {
        let is_of_build = |tags: &[shiver_sdk::Id]| tags.iter().any(|tag| &**tag == build);
        let perks = defs.statuses.iter().filter(|(_, def)| is_of_build(&def.about.tags)).count();
        let gear = defs.items.iter().filter(|(_, def)| is_of_build(&def.about.tags)).count();
        assert!(perks >= 6 && gear >= 6, "{build} has {perks} perks and {gear} items");
    }
}

#[test]
fn an_ambusher_dashes_in_and_stabs_the_stunned() {
    // `merciless` adds 4 to the blow's 2, and the dagger triples that.
    against_posts(
        "@...p",
        "statuses = ['ambusher', 'merciless']",
        "ability dash at east, attack wrecker",
        "{ actor = 'wrecker', status = 'stunned', hp = 32 }",
    );
}

#[test]
fn only_a_step_off_a_marked_cell_is_a_dodge() {
    let player = "statuses = ['slippery'], equipped = ['eelskin_ring'], hp = 10, max_hp = 30";
    against_posts(".@B", player, "wait, move west", "{ status = 'poised', hp = 12 }");
    against_posts(
        ".@.",
        player,
        "wait, move west",
        "{ never = true, status = 'poised' }, { hp = 10 }",
    );
}

#[test]
fn a_line_harpoon_comes_back_and_must_be_coiled() {
    let throw = "throw line_harpoon at wrecker";
    let player = "items = ['line_harpoon']";
    let once = "{ carries = 'line_harpoon' }, { actor = 'wrecker', hp = 46 }";
    against_posts("@..p", player, &format!("{throw}, {throw}"), once);
    against_posts(
        "@..p",
        player,
        &format!("{throw}, wait 2 times, {throw}"),
        "{ actor = 'wrecker', hp = 42 }",
    );
}

#[test]
fn a_throw_carries_every_knack_of_the_thrower() {
    against_posts(
        "@..pp",
        "items = ['cobble', 'throwing_stick'], equipped = ['ember_ring'], statuses = ['ricochet']",
        "equip throwing_stick, throw cobble at wrecker",
        "{ actor = 'wrecker', position = [3, 0], hp = 42 },
        { actor = 'wrecker', position = [3, 0], status = 'burning' },
        { actor = 'wrecker', position = [4, 0], hp = 46 }",
    );
}

#[test]
fn a_greasy_coat_lays_the_oil_that_a_flask_lights() {
    against_posts(
        "@....",
        "equipped = ['greasy_coat']",
        "ability dash at east, move east, throw fire_flask at 1,0",
        "{ at = 1, cell = [0, 0], tile = 'oil' }, { at = 1, cell = [3, 0], tile = 'floor' },
        { cell = [0, 0], tile = 'ashes' }",
    );
}

#[test]
fn a_shove_kindles_where_its_target_lands_and_a_pyre_spreads() {
    against_posts(
        "@p...",
        "statuses = ['kindler']",
        "ability shove at east",
        "{ actor = 'wrecker', position = [3, 0], status = 'burning' }",
    );
    against_posts(
        "@wp",
        "statuses = ['pyre']",
        "attack hound",
        "{ actor = 'wrecker', status = 'burning' }, { hp = 30 }",
    );
}

#[test]
fn a_salamander_heals_as_it_burns() {
    against_posts(
        "@",
        "statuses = ['salamander', 'burning'], hp = 10, max_hp = 30",
        "wait 3 times",
        "{ hp = 16 }",
    );
}

#[test]
fn impact_adds_up_and_counts_only_against_something() {
    let player = "statuses = ['millstone'], equipped = ['knuckle_ring']";
    against_posts("@p#", player, "ability shove at east", "{ actor = 'wrecker', hp = 43 }");
    against_posts("@p...", player, "ability shove at east", "{ actor = 'wrecker', hp = 50 }");
}

#[test]
fn a_charm_spends_charge_that_new_ground_gives_back_and_waiting_does_not() {
    let map = format!("p@{}", ".".repeat(12));
    let zap = "use storm_glass at wrecker 3 times";
    let player = "items = ['storm_glass']";
    against_posts(
        &map,
        player,
        &format!("{zap}, wait 50 times"),
        "{ stats.charge = 0 }, { actor = 'wrecker', hp = 34 }",
    );
    let walk = "move east 12 times, move west 12 times, move east 12 times";
    // The corridor has three stretches, and each gives once.
    against_posts(&map, player, &format!("{zap}, {walk}"), "{ stats.charge = 3 }");
}

#[test]
fn a_whetstone_is_spent_for_good_on_one_thing() {
    let player = "items = ['whetstone', 'storm_glass']";
    let spent = "{ items = { whetstone = 0 } }";
    against_posts(
        "@p",
        player,
        "use whetstone, choose hone=dagger",
        &format!("{spent}, {{ stats.attack = 3, item_name = 'dagger +1' }}"),
    );
    against_posts(
        "@p",
        player,
        "use whetstone, choose hone=storm_glass, use storm_glass at wrecker",
        &format!("{spent}, {{ stats.attack = 2 }}, {{ actor = 'wrecker', hp = 40 }}"),
    );
    against_posts("@p", player, "use whetstone, choose keep", "{ items = { whetstone = 1 } }");
}

#[test]
fn a_lit_keg_can_be_thrown_back() {
    check(
        "map = '@...k'\nlegend.k = { monster = 'powder_monkey', hp = 9 }
        commands = ['wait', 'status core:rooted 5 at powder_monkey', 'pick_up lit_keg', 'throw lit_keg at powder_monkey']
        expect = [{ always = true, hp = 30 }, { actor = 'powder_monkey', count = 0 }]",
    );
}

#[test]
fn fire_scalds_whoever_is_too_wet_to_burn() {
    let shove = "ability shove at east";
    let dry = against_posts(
        "@p...",
        "statuses = ['kindler']",
        shove,
        "{ actor = 'wrecker', status = 'burning' }",
    );
    assert!(dry.actors_of_kind("lamp:wrecker")[0].hp > 41);
    check(
        "map = '@p~~.'\ncommands = ['ability shove at east']\nplayer.statuses = ['kindler']
        legend.'~' = 'core:shallows'
        legend.p = { monster = 'wrecker', brain = 'core:idle', hp = 50, tile = 'core:shallows' }
        expect = [{ actor = 'wrecker', hp = 41 }, { message = 'Steam scalds' }]",
    );
}
