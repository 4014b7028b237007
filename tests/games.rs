//! The bundled games, and the rules that they stand on.

use crate::rig::{Stage, assert_has};
use shiver::unstable::game::Inside;
use shiver::{Action, ActorId, Dir, Outcome, Pos, Refusal};
use shiver_sdk::facts::Gait;
use shiver_sdk::geometry::{DistanceMap, Steps};
use std::collections::BTreeSet;

#[test]
fn classic_starts_in_the_middle_of_a_field_that_is_all_in_view() {
    let mut run = Stage::default().game(Some("classic"), Some(1)).unwrap();
    let (player, visible) = (run.0.summary().player, run.0.summary().visible);
    assert_eq!((player.x, player.y, player.hp, player.max_hp), (15, 5, 10, 100));
    assert_eq!(visible, vec!["1".repeat(31); 11]);
    assert_eq!(run.act(Action::Move(Dir::NorthEast)), Some(Refusal::Blocked));
    assert_eq!([(); 6].map(|()| run.press(".").world().player().hp), [10, 10, 11, 11, 11, 12]);
}

#[test]
fn classic_sends_an_enemy_every_fifth_turn_until_six_are_alive() {
    let stage = Stage::default().with("m", "patch.monster.'classic:enemy'.attack = 0");
    let mut run = stage.game(Some("classic"), Some(1)).unwrap();
    let mut known = BTreeSet::new();
    for turn in 1..=100 {
        for enemy in run.press(".").all("classic:enemy") {
            if known.insert(enemy.id) {
                assert_eq!((turn % 5, enemy.pos, enemy.hp), (0, Pos::new(0, 5), 3));
            }
        }
    }
    assert_eq!(known.len(), 6);
}

#[test]
fn in_classic_every_attack_hits_for_one() {
    Stage::default().check(
        "game = 'classic'\nmap = '@e'\nlegend.e = 'enemy'\nkeys = 'ddd'\nturns = 20
        expect = [
            { at = 2, hp = 8 },
            { at = 2, actor = 'enemy', hp = 1 },
            { at = 3, stats.exp = 1 },
            { actor = 'enemy', count = 0 },
        ]",
    );
}

#[test]
fn the_cellars_can_be_finished_and_hold_every_monster() {
    let stage =
        Stage::default().with("m", "patch.monster.'lamp:lamplighter' = { hp = 9999, attack = 99 }");
    let mut log = String::new();
    for seed in 0..6 {
        let mut run = stage.game(None, Some(seed)).unwrap();
        assert_eq!(run.bot("brawler", 3000).world().outcome, Outcome::Won, "seed {seed}");
        assert_eq!((run.world().here.depth, run.faults()), (3, vec![]));
        for level in run.world().elsewhere.values().chain([&run.world().here]) {
            let cost = |pos| level.terrain(pos)?.cost(Gait::WALK);
            let map = DistanceMap::toward(level.bounds(), &[level.start], Steps::EIGHT_WAY, cost);
            assert!(level.bounds().cells().all(|pos| cost(pos).is_none() || map.at(pos).is_some()));
        }
        log += &run.log().concat();
    }
    assert_has(&log, &["The skeleton dies.", "The hound dies.", "The brute dies."]);
}

#[test]
fn hounds_hold_back_until_they_can_come_from_two_sides() {
    Stage::default().check(
        "turns = 10\nplayer.hp = 500\nlegend.h = { monster = 'hound', group = 1 }
        map = '''
            ...........
            ...........
            ...........
            ....@....hh
            ...........
            ...........
            ...........'''
        expect = [
            { at = 4, actor = 'hound', distance = 3, count = 2 },
            { by = 10, actor = 'hound', distance = 1, count = 2 },
        ]",
    );
}

#[test]
fn the_brute_hits_only_those_who_stay() {
    let hp = |keys| {
        Stage::default().open("map = '.@B'\nlegend.B = 'brute'").press(keys).world().player().hp
    };
    assert_eq!((hp(".."), hp(".a")), (21, 30));
}

#[test]
fn speed_is_actions_per_hundred_turns() {
    for (speed, steps) in [(50, 6), (100, 12), (150, 18), (300, 36)] {
        let data = format!(
            "monster.it = {{ glyph = 'm', hp = 1, brain = 'core:hunter', speed = {speed} }}"
        );
        let scenario = format!("map = '@{}m'\nlegend.m = 'it'", ".".repeat(49));
        let mut run = Stage::default().with("m", &data).open(&scenario);
        assert_eq!(run.press(&".".repeat(12)).all("m:it")[0].pos.x, 50 - steps, "speed {speed}");
    }
}

#[test]
fn a_door_hides_what_is_behind_it_and_what_was_seen_is_remembered() {
    let mut run = Stage::default().open("map = '@+..'");
    assert_eq!(run.0.summary().visible, ["1100"]);
    assert_eq!(run.press("d").0.summary().visible, ["1111"]);
    assert_eq!(run.world().player().pos, Pos::new(0, 0), "opening takes the turn");
    assert_eq!(run.press("+").0.summary().visible, ["1100"]);
    assert!(run.world().here.remembered_terrain(Pos::new(3, 0)).is_some());
}

#[test]
fn a_diagonal_needs_both_cells_beside_it_walkable() {
    for (beside, refusal) in
        [('.', None), ('#', Some(Refusal::Blocked)), ('~', Some(Refusal::Blocked))]
    {
        let scenario = format!("map = '''\n@{beside}\n..'''\nlegend.'~' = 'deep_water'");
        assert_eq!(Stage::default().open(&scenario).act(Action::Move(Dir::SouthEast)), refusal);
    }
}

#[test]
fn attacks_fall_as_the_odds_say() {
    let data = "monster.post = { glyph = 'p', hp = 100000, brain = 'core:idle' }";
    let mut run = Stage::default().with("m", data).open("map = '@p'\nlegend.p = 'post'");
    let odds = run.0.odds(ActorId::PLAYER, ActorId(2));
    assert_eq!((odds.rolls, odds.hits, odds.least, odds.most), (101, 86, 2, 8));
    let log = run.press(&"d".repeat(2020)).log();
    for (words, rolls) in
        [("You miss", 10), ("blocks you", 5), ("critically for 8", 5), ("for 3.", 27)]
    {
        let count = log.iter().filter(|line| line.contains(words)).count();
        assert!(count.abs_diff(rolls * 20) < 50, "{words}: {count}");
    }
    assert_has(&log.concat(), &["You hit the post for 2.", "You hit the post for 4."]);
}

#[test]
fn the_hunter_never_faults_on_the_largest_map_or_in_a_crowd() {
    let data = "monster.it = { glyph = 'm', hp = 1, brain = 'core:hunter', sight = 1024 }";
    let mut rows = vec![".".repeat(1024); 1024];
    rows[0].replace_range(..1, "@");
    rows[1021..].fill("m".repeat(1024));
    let scenario = format!("map = '''\n{}'''\nlegend.m = 'it'", rows.join("\n"));
    let mut run = Stage::default().with("m", data).open(&scenario);
    assert_eq!(run.press(".").faults(), [""; 0]);
    assert!(run.all("m:it")[..1000].iter().all(|it| it.pos.y == 1020), "the front rank steps up");
}
