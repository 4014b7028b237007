//! What a monster perceives, and what it can ask. A brain's assertion that fails is a fault.

use super::PLAYER;
use crate::rig::Stage;
use shiver_sdk::prelude::*;

/// Plays one turn, in which the brain must have got to its end and said so.
#[track_caller]
fn check(stage: Stage, scenario: &str) {
    let mut run = stage.open(&format!("legend.m = 'test:it'\n{scenario}"));
    assert_eq!(run.press(".").faults(), [""; 0]);
    assert_eq!(run.actors_of_kind("test:it")[0].last_action, Action::Wait);
}

fn ids<'a>(actors: impl IntoIterator<Item = &'a Actor>) -> Vec<u32> {
    actors.into_iter().map(|actor| actor.id.0).collect()
}

#[test]
fn equally_distant_actors_come_by_id() {
    let stage = thinking!("", |turn| {
        assert_eq!(ids(turn.actors()), [1, 2, 3, 5]);
        assert_eq!(
            ids(&turn.omniscient().actors(Find::all().near(turn.pos(), 1))),
            [4, 1, 2, 3, 5]
        );
        assert_eq!(ids(&turn.omniscient().actors(Find::tag("undead"))), [2, 3, 5]);
        assert_eq!(ids(&turn.omniscient().actors(Find::all().in_faction("player"))), [1]);
        Action::Wait
    });
    check(stage, "map = '''\n.s.\nsms\n.@.'''\nlegend.s = { monster = 'skeleton', asleep = true }");
}

#[test]
fn a_monster_sees_neither_through_walls_nor_hidden_enemies() {
    let stage = thinking!("", |turn| {
        assert_eq!(ids(turn.actors()), [3], "only its hidden ally");
        assert_eq!(turn.items().iter().map(|item| item.pos.x).collect::<Vec<_>>(), [2]);
        assert_eq!(turn.omniscient().items(Find::kind("lamp:tonic")).len(), 2);
        assert_eq!(turn.omniscient().player().pos.x, 7);
        Action::Wait
    });
    check(
        stage,
        "map = 'xa!m#!.@'\nlegend.'!' = 'tonic'
        legend.x = { monster = 'skeleton', hidden = true, asleep = true, faction = 'player' }
        legend.a = { monster = 'skeleton', hidden = true, asleep = true }",
    );
}

#[test]
fn lines_sight_and_free_cells() {
    let stage = thinking!("", |turn| {
        let me = turn.pos();
        let at = |x| Pos::new(x, 0);
        assert!(turn.line_of_sight(me, at(3)) && !turn.line_of_sight(me, at(5)));
        assert_eq!(turn.line_of_fire(me, at(3)), [at(1), at(2)], "it stops at the player");
        assert_eq!(turn.sight_from(at(5), 9), [at(4), at(5)]);
        assert_eq!(turn.free_cells(at(2), 3), [at(1), at(3), at(5)]);
        assert_eq!(turn.tiles(Find::kind("core:wall")), [at(4)]);
        assert!(turn.tile(at(4)).unwrap().diggable && turn.tile(at(6)).is_none());
        assert_eq!(turn.passable(Rect::new(3, 0, 4, 1)).values(), [true, false, true, false]);
        Action::Wait
    });
    check(stage, "map = 'm.@.#.'");
}

#[test]
fn paths_and_maps_follow_costs() {
    let stage = thinking!("", |turn| {
        let route = || Route::new(turn.pos(), Pos::new(4, 0));
        let area = turn.level().bounds;
        assert_eq!(turn.path(route()).unwrap().len(), 4);
        assert_eq!(turn.path(route().avoid_tag("wet", 900)).unwrap().len(), 8);
        assert_eq!(turn.path(route().avoid(Pos::new(1, 0), 900)).unwrap().len(), 8);
        let twice = |a, b| turn.path(route().avoid(Pos::new(1, 0), a).avoid(Pos::new(1, 0), b));
        let lengths =
            [twice(900, 1), twice(1, 900), twice(300, 300)].map(|path| path.unwrap().len());
        assert_eq!(lengths, [8, 8, 4], "only the larger cost of a cell counts");
        assert_eq!(turn.distance_map(&[Pos::new(4, 0)], area).at(turn.pos()), Some(450));
        let away = turn.flee_map(&[Pos::new(4, 0)], area);
        assert!(away.at(Pos::new(0, 2)) < away.at(Pos::new(3, 0)));
        Action::Wait
    });
    check(stage, "map = '''\nm.~.@\n.###.\n.....'''\nlegend.'~' = 'shallows'");
}

#[test]
fn ways_of_moving_have_their_own_costs() {
    let stage = thinking!("moves = ['core:swim']", |turn| {
        let cost = |x| turn.tile(Pos::new(x, 0)).unwrap().cost;
        assert_eq!([0, 1, 2, 3].map(cost), [Some(100), Some(100), None, None]);
        Action::Wait
    });
    check(
        stage,
        "map = 'M~:@'\nlegend.'~' = 'shallows'\nlegend.':' = 'chasm'
        legend.M = { monster = 'test:it', tile = 'deep_water' }",
    );
}

#[test]
fn definitions_stats_and_settings() {
    let data = "tags = ['odd']\nage = 3\nmana = 4
        [property.age]\ndefault = 1\n[stat.mana]\nmax = 9\n[setting.mood]\ndefault = 'calm'";
    let stage = thinking!(data, |turn| {
        let age = |id| turn.definition(Category::Monster, id).unwrap().property("age").number();
        assert_eq!((age("it"), age("core:skeleton")), (3, 1));
        assert_eq!(turn.definition(Category::Monster, "nobody"), None);
        assert_eq!(turn.definitions(Category::Monster, Some("odd")), ["test:it".into()]);
        assert_eq!(
            (turn.stat(turn.me().id, "mana"), turn.stat(PLAYER, "mana")),
            (Some(4), Some(0))
        );
        assert_eq!(turn.stat(PLAYER, "attack"), Some(4), "with the cutlass");
        assert_eq!(turn.setting("mood").text(), "cross");
        Action::Wait
    });
    check(stage, "map = '@.m'\nsettings.mood = 'cross'\nplayer.equipped = ['cutlass']");
}

#[test]
fn could_gives_the_refusal_that_the_action_would() {
    let stage = thinking!("", |turn| {
        assert_eq!(turn.could(Action::Move(Dir::East)), Err(Refusal::Blocked));
        assert_eq!(turn.could(Action::Attack(PLAYER)), Err(Refusal::OutOfReach));
        assert_eq!(turn.could(Action::Move(Dir::West)), Ok(()));
        Action::Wait
    });
    check(stage, "map = '@.m#'");
}

#[test]
fn a_refused_action_costs_the_turn_and_the_next_view_says_why() {
    thinking!("", |turn| {
        turn.think(format!("{:?} {:?}", turn.last_action(), turn.refusal()));
        Action::Move(Dir::East)
    })
    .check(
        "map = '@.m#'\nlegend.m = 'it'\nturns = 2
        expect = [
            { at = 1, actor = 'it', action = 'refused', thought = 'None None' },
            { at = 2, actor = 'it', thought = 'Some(Move(East)) Some(Blocked)' },
        ]",
    );
}

#[test]
fn a_fight_is_heard_through_a_wall_and_wakes_sleepers() {
    thinking!("asleep = true", |turn| {
        turn.think(turn.noises().iter().map(|noise| format!("{} at {}", noise.label, noise.pos)).collect::<String>());
        Action::Wait
    })
    .check(
        "map = '@s#m'\nkeys = '.d.'\nlegend = { m = 'it', s = { monster = 'skeleton', brain = 'core:idle' } }
        expect = [
            { at = 1, actor = 'it', asleep = true, action = 'none' },
            { at = 3, actor = 'it', thought = 'fight at (1, 0)' },
        ]",
    );
}

#[test]
fn the_id_of_the_dead_means_nobody_and_is_never_reused() {
    thinking!("", |turn| {
        let dead = ActorId(2);
        let new = turn.spawn(Spawn::new("core:skeleton", turn.pos()).asleep());
        assert!(
            new.0 > 3 && turn.omniscient().actor(dead).is_none() && turn.stat(dead, "hp").is_none()
        );
        assert_eq!(turn.refusal().is_some(), turn.turn_number() > 1);
        turn.damage(dead, 99);
        Action::Attack(dead)
    })
    .check(
        "map = '@s...m'\nkeys = 'd.'\nplayer.attack = 99
        legend = { m = 'it', s = { monster = 'skeleton', asleep = true } }
        expect = [{ actor = 'skeleton', hp = 7, count = 2 }, { actor = 'it', action = 'refused' }]",
    );
}
