//! What each effect does, and what comes of one that makes no sense.

use super::PLAYER;
use crate::rig::assert_has;
use shiver_sdk::prelude::*;

#[test]
fn damage_has_types_and_stats_have_bounds() {
    let data = "[stat.fireproof]\nmax = 100\n[damage.fire]\nresisted_by = 'fireproof'
        [stat.max_mana]\ndefault = 6\n[stat.mana]\nlimit = 'max_mana'";
    thinking!(data, |turn| {
        match turn.turn_number() {
            1 => turn.damage_by(PLAYER, 10, "fire"),
            2 => turn.heal(PLAYER, 999),
            3 => turn.change_stat(PLAYER, "mana", i32::MAX),
            4 => turn.change_stat(PLAYER, "gold", -5),
            _ => turn.set_stat(PLAYER, "max_hp", 12),
        }
        Action::Wait
    })
    .check(
        "map = '@m'\nturns = 5\nlegend.m = 'it'\nplayer = { fireproof = 30, gold = 3 }
        expect = [
            { at = 1, hp = 23, message = 'You take 7 fire damage.' },
            { at = 2, hp = 30 },
            { hp = 12, stats = { mana = 6, gold = 0 } },
        ]",
    );
}

#[test]
fn a_status_modifies_stats_while_it_lasts_and_a_perk_stays() {
    let data = "[status.weak]\nmodifiers.attack = -1\nscale.sight = 50
        [status.tough]\nperk = true\nmodifiers.max_hp = 5";
    thinking!(data, |turn| {
        if turn.turn_number() == 1 {
            turn.add_status(PLAYER, "weak", 2);
            turn.add_status(PLAYER, "tough", None);
        }
        Action::Wait
    })
    .check(
        "map = '@m'\nturns = 9\nlegend.m = 'it'\nplayer.sight = 8
        expect = [
            { at = 2, status = 'weak', stats = { attack = 1, sight = 4 } },
            { at = 3, stats = { attack = 2, sight = 8 } },
            { status = 'tough', stats.max_hp = 35 },
        ]",
    );
}

#[test]
fn pushes_stop_at_walls_and_teleports_find_a_free_cell() {
    thinking!("", |turn| {
        match turn.turn_number() {
            1 => turn.push(PLAYER, Dir::West, 9),
            _ => turn.teleport(PLAYER, turn.pos()),
        }
        Action::Wait
    })
    .check(
        "map = '.#..@m'\nturns = 2\nlegend.m = 'it'
        expect = [{ at = 1, position = [2, 0] }, { at = 2, position = [4, 0] }]",
    );
}

#[test]
fn a_new_id_is_usable_at_once() {
    thinking!("", |turn| {
        let friend = turn.spawn(Spawn::new("core:skeleton", turn.pos()));
        let gift = turn.give(turn.pos(), "lamp:tonic");
        turn.take(gift, friend);
        turn.transform(friend, "lamp:brute");
        turn.set_faction(friend, "player");
        turn.set_brain(friend, "core:idle");
        turn.remove(turn.me().id);
        Action::Wait
    })
    .check(
        "map = '@..m'\nturns = 3\nlegend.m = 'it'
        expect = [
            { actor = 'brute', hp = 20, faction = 'player', carries = 'tonic', position = [2, 0], count = 1 },
            { actor = 'it', count = 0 },
        ]",
    );
}

#[test]
fn a_cell_can_differ_from_its_kind_and_be_revealed() {
    let stage = thinking!("", |turn| {
        turn.set_tile(Pos::new(1, 0), Cell::of("core:floor").name("mist").glyph('?').opaque(true));
        turn.reveal(Pos::new(5, 0), 0);
        Action::Wait
    });
    let mut run = stage.open("map = '@.m#..'\nlegend.m = 'it'");
    assert_eq!(run.press(".").0.summary().visible, ["110000"]);
    let glyph =
        |x| run.world().here.remembered_terrain(Pos::new(x, 0)).map(|terrain| terrain.glyph);
    assert_eq!([1, 4, 5].map(glyph), [Some('?'), None, Some('.')]);
}

#[test]
fn a_mod_can_end_the_run() {
    thinking!("", |turn| {
        turn.win("The lamp is lit.");
        turn.damage(PLAYER, 999);
        Action::Wait
    })
    .check(
        "map = '@m'\nturns = 5\nlegend.m = 'it'\nexpect = [{ at = 1, outcome = 'won', hp = 30 }]",
    );
}

#[test]
fn state_is_kept_apart_by_scope_and_flags_are_shared() {
    let stage = thinking!("", |turn| {
        let me = turn.me();
        let item = turn.items()[0].id;
        let scopes =
            [Scope::Mod, Scope::Level, me.pos.into(), me.id.into(), me.group.into(), item.into()];
        let counts = scopes.map(|scope| turn.load::<u32>(scope, "count"));
        for (scope, count) in scopes.into_iter().zip(counts) {
            turn.store(scope, "count", &(count + 1));
        }
        turn.think(format!("{counts:?}"));
        turn.set_flag("seen", turn.flag("test:seen") + 1);
        Action::Wait
    });
    stage.check(
        "map = '@!mm'\nturns = 2\nlegend = { m = 'it', '!' = 'tonic' }
        expect = [
            { actor = 'it', position = [3, 0], thought = '[3, 3, 1, 1, 1, 3]' },
            { flags = { 'test:seen' = 4 } },
        ]",
    );
}

#[test]
fn what_names_nothing_or_is_out_of_range_is_a_fault_and_nothing_else_happens() {
    let stage = thinking!("", |turn| {
        turn.damage(PLAYER, 1);
        match turn.pos().x {
            1 => _ = turn.spawn(Spawn::new("core:skelton", turn.pos())),
            2 => turn.change_stat(PLAYER, "atack", 1),
            3 => turn.damage(PLAYER, -1),
            4 => turn.push(PLAYER, Dir::East, i32::MAX),
            5 => turn.set_brain(PLAYER, "nobody"),
            6 => turn.set_flag("lamp:lit", 1),
            7 => _ = turn.sight_from(turn.pos(), -1),
            _ => turn.store(Scope::Mod, "hoard", &"x".repeat(70_000)),
        }
        Action::Wait
    });
    let mut run = stage.open("map = '@mmmmmmmm'\nlegend.m = 'it'");
    let expected = [
        "reply: unknown monster `core:skelton`; did you mean `core:skeleton`?",
        "reply: unknown stat `atack`; did you mean `attack`?",
        "reply: damage of -1 is outside the limits of 0 and 200000000",
        "reply: a push of 2147483647 is outside the limits of 0 and 1024",
        "reply: no mod has a brain `test:nobody`",
        "reply: `lamp:lit` is another mod's flag",
        "reply: a range of -1 is outside the limit of 0 to 1024",
        "reply: 70005 bytes of state are over the limit of 65536",
    ];
    assert_eq!(run.press(".").faults(), expected);
    assert_eq!(run.world().player().hp, 30);
    assert_has(&run.log()[0], &["test: `it` #2 asked for something invalid on turn 1"]);
}

#[test]
fn a_spawn_counts_as_one_effect_more_for_each_item_that_it_brings() {
    const MULE: &str = "[monster.mule]\nglyph = 'u'\nhp = 1\nbrain = 'core:hunter'\nasleep = true
        items = ['pebble', 'pebble']\nequipped = ['pebble']\n[item.pebble]\nglyph = '*'\nslot = 'hand'\n[slot.hand]";
    // The monster at x = 1 asks for 2,020 mules, and the one at x = 2 for one more.
    let stage = thinking!(MULE, |turn| {
        for _ in 0..2_019 + turn.pos().x {
            let mut mule = Spawn::new("mule", turn.pos());
            mule.items.push("pebble".into());
            turn.spawn(mule);
        }
        Action::Wait
    });
    let faults =
        |map: &str| stage.open(&format!("map = '{map}'\nlegend.m = 'it'")).press(".").faults();

    // Each mule counts as five, and with two actors awake the limit is 10,100.
    assert_eq!(faults("@m."), [""; 0]);
    assert_eq!(
        faults("@.m"),
        ["cascade: the mod is over its limit of 10100 effects for this turn"]
    );
}
