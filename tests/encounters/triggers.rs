//! What sets an encounter off, and when nothing does.

use super::with_result;
use crate::rig::Stage;
use shiver::unstable::lab::{PlayLength, drive};
use shiver::unstable::player::{Bot, Knowledge};

fn stage(more: &str) -> Stage {
    let things = "tile.plate = { glyph = '^', encounter = 'it' }
        faction.monks.neutral = ['player']
        monster.monk = { glyph = 'm', hp = 99, brain = 'core:idle', encounter = 'it' }";
    Stage::default()
        .with_data("m", &format!("{}{things}\n{more}", with_result("effect = 'gold++'")))
}

#[test]
fn entering_a_cell_starts_it_unless_it_is_spent_or_cooling_down() {
    for (rule, times) in
        [("", 4), ("once = true", 1), ("cooldown = 3", 2), ("prereq = 'gold < 3'", 3)]
    {
        stage(&format!("[patch.encounter.it]\n{rule}")).check(&format!(
            "map = '@^'\nlegend.'^' = 'plate'\nkeys = 'dadadada'\nchoices = ['go', 'go', 'go', 'go']
            expect = [{{ at = 1, encounter = 'it', option = 'go' }}, {{ met.it = {times}, stats.gold = {times} }}]"
        ));
    }
}

#[test]
fn bumping_an_actor_starts_it_but_an_enemy_talks_only_once() {
    for (faction, times, action) in [("monks", 2, "talk"), ("monsters", 1, "attack")] {
        stage("").check(&format!(
            "map = '@m'\nlegend.m = {{ monster = 'monk', faction = '{faction}' }}\nkeys = 'dd'\nchoices = ['go', 'go']
            expect = [{{ met.it = {times}, action = '{action}' }}]"
        ));
    }
}

#[test]
fn an_effect_starts_it_when_the_one_that_is_open_is_over() {
    let first = "[encounter.first]\ntext = ''\noptions = [{ id = 'a', text = '', results = [{ effect = 'start(it)' }] }]";
    let mut run = stage(first).open("map = '@'\nencounter = 'first'");
    assert_eq!(run.choose("a").options(), ["go"]);
}

#[test]
fn a_digit_that_is_held_down_to_walk_does_not_choose() {
    let mut run = stage("").open("map = '''\n.@\n^.'''\nlegend.'^' = 'plate'");
    assert_eq!(run.press("111").options(), ["go"]);
    assert_eq!(
        run.press("1d").world().player().pos.x,
        1,
        "and the result does not eat the next key"
    );
}

fn pool(rate: &str) -> Stage {
    stage(&format!(
        "pool.all.encounters = ['it', 'core:beggar']
        patch.monster.'lamp:lamplighter' = {{ hp = 9999, attack = 99 }}
        patch.game.'lamp:lamp'.encounters = [{{ pool = 'all', {rate} }}]"
    ))
}

#[test]
fn random_ones_come_while_exploring_and_never_with_an_enemy_in_sight() {
    let mut run = pool("every = 3").game(None, Some(1)).unwrap();
    let mut times = 0;
    let mut bot = Bot::named("brawler", run.0.mods()).unwrap();
    drive(&mut run.0, &mut bot, PlayLength::Turns(400), |game, _| {
        let is_random = |id: &str| ["m:it", "core:beggar"].contains(&id);
        if game
            .world()
            .encounters
            .open
            .as_ref()
            .is_some_and(|open| is_random(&open.trigger.encounter))
        {
            assert!(Knowledge::of(game.world()).enemies().is_empty());
            times += 1;
        }
    })
    .unwrap();
    assert!(times > 30, "{times}");
    let mut run = pool("every = 1").game(None, Some(1)).unwrap();
    assert_eq!(
        run.play_with_bot("idle", 50).world().encounters.choices,
        0,
        "waiting is not exploring"
    );
}

#[test]
fn a_pool_can_offer_each_once_and_when_none_is_eligible_nothing_happens() {
    let mut run = pool("every = 1, once = true").game(None, Some(1)).unwrap();
    let met = &run.play_with_bot("brawler", 100).world().encounters;
    assert_eq!([met.times_met("m:it"), met.times_met("core:beggar")], [1, 1]);
}

#[test]
fn a_scenario_has_no_random_ones() {
    let mut run = pool("every = 1")
        .open(&format!("game = 'lamp'\nplayer.sight = 2\nmap = '@{}'", ".".repeat(30)));
    assert_eq!(run.press(&"d".repeat(30)).world().turn, 30);
}
