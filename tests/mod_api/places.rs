//! Levels that form a graph, and levels without end.

use crate::rig::{Folder, Stage, assert_has};
use shiver::unstable::replay::map_text;

const DATA: &str = "game.it = { extends = 'core:basic', levels = ['hub', 'pit'] }
    level.hub = { map = 'a.@.b>', legend = { a = { tile = 'core:stairs_down', leads_to = 'west' }, b = { tile = 'core:stairs_down', leads_to = 'east' } } }
    level.west = { map = '<.@>', above = 'hub', below = 'east' }
    level.east = { map = 'h.@.w', legend = { h = { tile = 'core:stairs_up', leads_to = 'hub' }, w = { tile = 'core:stairs_up', leads_to = 'west' } } }
    level.pit = { depth = 3, endless = true, generator = 'lamp:cellar', width = 40, height = 17, fill = 'core:wall' }";

fn stage() -> Stage {
    Stage::default().with_data("m", DATA)
}

#[test]
fn stairs_arrive_at_their_partner_all_the_way_round_a_loop() {
    stage().check(
        "game = 'it'
        commands = ['move west 2 times', 'stairs down', 'move east 3 times', 'stairs down', 'move west 4 times', 'stairs up']
        expect = [
            { at = 3, level = 'west', position = [0, 0] },
            { at = 7, level = 'east', position = [4, 0] },
            { at = 12, level = 'hub', position = [4, 0] },
        ]",
    );
}

#[test]
fn an_endless_level_goes_on_down_and_never_wins() {
    let mut run = stage().open("level = 'pit'");
    run.play_with_bot("brawler", 1500);
    assert!(run.world().here.depth > 6, "{}", run.world().here.id);
    assert_eq!(*run.world().here.id, format!("m:pit@{}", run.world().here.depth));
    assert!(!run.world().is_over());
}

#[test]
fn a_floor_depends_on_the_seed_and_its_depth_and_not_on_the_way_there() {
    let walls = |scenario: &str| {
        let run = stage().check(scenario);
        map_text(run.world()).replace(|c| c != '#' && c != '\n', ".")
    };
    let direct = walls("level = 'pit'\ndepth = 8\nexpect = [{ depth = 8 }]");
    assert_eq!(
        walls("level = 'pit'\ndepth = 9\ncommands = ['stairs up']\nexpect = [{ depth = 8 }]"),
        direct
    );
    assert_ne!(walls("level = 'pit'\ndepth = 9\nexpect = [{ depth = 9 }]"), direct);
    assert_ne!(walls("level = 'pit'\ndepth = 8\nseed = 1\nexpect = [{ depth = 8 }]"), direct);
}

#[test]
fn a_scenario_on_a_games_own_level_is_saved_verified_and_recorded_again() {
    let folder = Folder::new();
    folder.write(
        "s.toml",
        "level = 'lamp:cellar_2'\nseed = 4\nplayer.hp = 200\nexpect = [{ at = 0, depth = 2 }]",
    );
    let played = folder.json("run s.toml --bot brawler --turns 40 --save a");
    assert_eq!(played["game"], "lamp:lamp");
    assert_eq!(folder.json("replay a")["digest"], played["digest"]);
    folder.json("replay a --verify --mod repo:mods/lamp");
}

#[test]
fn mistakes_about_places_are_named() {
    let folder = Folder::new();
    for (scenario, words) in [
        ("level = 'cellar_2'\nmap = '@'", "`map` cannot go with `level`"),
        ("level = 'cellar_2'\ndepth = 7", "is not `endless`, so its depth is 2"),
        ("level = 'celar_2'", "cellar_2"),
        ("game = 'lamp'\nplayer.hp = 3", "`player` needs a `map` or a `level`"),
        ("map = '@x'\nlegend.x = { leads_to = 'cellar_2' }", "this cell has no stairs"),
        ("map = '@'\nexpect = [{ lit = true }]", "`lit` is about one cell"),
    ] {
        folder.write("s.toml", scenario).refuses("run s.toml", &[words]);
    }
    folder.with_mod("m", DATA);
    assert_has(&folder.shiver("mod check m").stdout, &["no problems"]);
}
