//! Resting, exploring, travelling, gathering and chasing.

use super::at_the_keys::Player;
use super::{PROPS, stage};
use crate::rig::Stage;
use shiver_sdk::prelude::*;

fn player(scenario: &str) -> Player {
    Player::new(&stage(), scenario)
}

#[test]
fn an_enemy_that_cannot_get_at_the_player_stops_nothing() {
    let beyond = |monster: &str| {
        let data = "monster.archer = { extends = 'props:killer', reach = 5, brain = 'core:idle' }
            monster.bat = { extends = 'props:dummy', moves = ['core:fly'] }
            monster.slinger = { extends = 'props:dummy', items = ['props:dart'] }";
        let scenario = format!(
            "map = '#x::@..............#'\nlegend = {{ x = '{monster}', ':' = 'chasm' }}
            player = {{ hp = 25, max_hp = 30 }}"
        );
        Player::new(&stage().with_data("m", data), &scenario)
    };
    beyond("killer")
        .press("r")
        .sees("Resting does you no good")
        .press("o")
        .sees("You have seen all");
    for monster in ["m:archer", "m:bat", "m:slinger"] {
        beyond(monster).press("ro").sees("You see the").is_on_turn(0);
    }
}

#[test]
fn nor_does_what_it_says() {
    Stage::default().check(
        "game = 'lamp'\nkeys = 'r'\nmap = '#s::@..............#'
        legend = { s = 'core:skeleton', ':' = 'core:chasm' }\nplayer = { hp = 25, max_hp = 30 }
        expect = [{ hp = 30 }, { message = 'shivers' }]",
    );
}

#[test]
fn such_an_enemy_is_news_once_and_is_not_walked_up_to() {
    let scenario = "map = '''\n@..............>\n########:::#####\n########:K:#####'''
        legend = { K = 'killer', ':' = 'chasm' }\nplayer.sight = 4";
    player(scenario).press("o").sees("You see the killer").press("o").sees("stairway down");

    let data =
        "monster.pike = { extends = 'props:killer', moves = ['core:swim'], brain = 'core:idle' }";
    let scenario = "map = '''\n@......>\n####P###'''
        legend.P = { monster = 'pike', tile = 'deep_water' }";
    let mut by_the_water = Player::new(&stage().with_data("m", data), scenario);
    by_the_water.press(">>").sees("You see the pike").is_on_turn(3);
}

#[test]
fn exploring_goes_on_straight_after_an_encounter() {
    let data = "tile.sign = { glyph = '_', encounter = 'sign' }
        encounter.sign = { once = true, text = 'A sign.', options = [{ id = 'read', text = 'Read.', results = [{ text = 'East.' }] }] }";
    stage().with_data("m", data).check(
        "map = '#@w.................!#'\nlegend = { w = 'm:sign', '!' = 'apple' }
        keys = \"d1\\no\"\nexpect = [{ carries = 'apple' }]",
    );
}

#[test]
fn exploring_fetches_what_it_wants_before_it_looks_further() {
    let scenario = "map = '!......@+...'\nlegend.'!' = 'dart'";
    player(scenario).press("o").is_at(0, 0);
}

#[test]
fn a_way_round_that_the_player_has_not_seen_does_not_make_an_enemy_a_threat() {
    let scenario = "map = '''\n.K::@.........\n.############.\n..............'''
        legend = { K = 'dummy', ':' = 'chasm' }\nplayer = { sight = 4, hp = 25, max_hp = 30 }";
    player(scenario).press("r").sees("Resting does you no good");
}

#[test]
fn exploring_leaves_what_was_dropped_and_fetches_what_was_thrown() {
    let scenario = "map = '#@...............#'\nplayer.items = ['apple', 'dart']";
    let mut player = player(scenario);
    player.press("iadtbddd\no").sees("You pick up the dart").press("oo").sees("You have seen all");
    assert_eq!(player.run.0.summary().player.items.len(), 1);
    player.press_key(shiver::unstable::scene::Key::Click(Pos::new(1, 0)));
    player.press("g").sees("You pick up the apple");
}

#[test]
fn travel_remembers_a_hazard_that_has_gone_out_of_sight() {
    let scenario = "map = '''\n#########\n#.@....>#\n#.#####.#\n#.......#\n#########'''
        keys = \"iautaddd\\n>\"\nplayer = { sight = 3, items = ['lamp:chart', 'props:jar'] }
        expect = [{ position = [7, 1] }]";
    assert!(stage().check(scenario).world().turn < 20);
}

#[derive(Default, Serialize, Deserialize)]
struct Slide;

impl Behaviour for Slide {
    const TOPICS: &[Topic] = &[Topic::TurnEnd];

    fn on_turn_end(&mut self, cx: &mut Context) {
        cx.push(ActorId::PLAYER, Dir::West, 2);
    }
}

#[test]
fn a_walk_that_gets_nowhere_stops_and_says_so() {
    shiver_sdk::export!(Slide);
    let data = format!("{PROPS}\ntile.slope = {{ glyph = '/', behaviours = ['slide'] }}");
    let stage = Stage::of(shiver_parts(), &data.replace("props:", "test:"));
    let mut player = Player::new(&stage, "map = '@../.>'\nlegend.'/' = 'slope'");
    player.press(">").sees("You are getting nowhere");
    assert!(player.run.world().turn < 15);

    let rooted = "map = '@...>'\nplayer.statuses = ['rooted']";
    self::player(rooted).press(">").sees("You cannot move").is_on_turn(1);
}

#[test]
fn a_key_that_does_nothing_says_why() {
    let mut player = player("map = '#@#'");
    let answers = [
        ("&", "The key & does nothing"),
        ("v\n", "You are there already"),
        ("D", "The wall is in the way"),
        (">", "You know no way"),
        ("v>", "You know of no such stairs"),
        ("r", "You are fully rested"),
        ("o", "You have seen all"),
        ("\t", "No enemy is in sight"),
        ("g", "There is nothing here"),
    ];
    for (keys, answer) in answers {
        player.press(keys).sees(answer).is_on_turn(0);
    }
}

#[test]
fn a_pile_is_gathered_in_one_go() {
    let data = "monster.mule = { extends = 'props:dummy', hp = 1, asleep = true, items = ['props:dart', 'props:apple', 'props:club'] }";
    for keys in ["ddg", "do"] {
        let mut player =
            Player::new(&stage().with_data("m", data), "map = '@m'\nlegend.m = 'mule'");
        let carried = player.press(keys).run.0.summary().player.items;
        assert_eq!(carried.len(), 3, "and the corpse is left: {carried:?}");
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Runner;

impl Monster for Runner {
    fn on_monster_turn(&mut self, _: &mut Turn) -> Action {
        Action::Move(Dir::South)
    }
}

#[test]
fn fight_follows_an_enemy_round_a_corner_but_not_for_a_script() {
    shiver_sdk::export!(Runner);
    let stage =
        Stage::of(shiver_parts(), "monster.hare = { glyph = 'r', hp = 90, brain = 'runner' }");
    let scenario = "map = '''\n@....r\n#####.\n#####.'''\nlegend.r = 'hare'";
    Player::new(&stage, scenario).press(&"\t".repeat(6)).is_at(5, 1);
    assert!(stage.open(scenario).press(&"\t".repeat(6)).world().turn < 3);
}

#[test]
fn look_jumps_to_what_is_remembered_and_goes_there() {
    let scenario = "map = '!.>@..............'\nlegend.'!' = 'mace'\nplayer.sight = 3";
    let mut player = player(scenario);
    player
        .press("dddddddv>")
        .sees("You remember: stairway down")
        .press("\t")
        .sees("You remember: mace");
    player.press("\n").is_at(0, 0);
}
