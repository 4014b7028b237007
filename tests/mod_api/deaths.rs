//! Where damage comes from, and the one way to die.

use super::PLAYER;
use crate::rig::{Stage, assert_has};
use shiver_sdk::prelude::*;

parts! {
    Coroner: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Damaged, Topic::Died, Topic::Ended];

        fn on_event(&mut self, cx: &mut Context, event: &Event) {
            cx.say(match event {
                Event::Damaged { source, by, .. } => format!("hurt {source:?} {:?}", by.map(|by| by.0)),
                Event::Died { actor, source, by, .. } => format!("dead {} {source:?} {:?}", actor.id.0, by.map(|by| by.0)),
                _ => "ended".into(),
            });
        }
    }
    Undying: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Death];

        fn before_death(&mut self, _: &mut Context, _: &Death) -> Verdict {
            Verdict::refuse("")
        }
    }
    Zap: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Use];

        fn on_use(&mut self, cx: &mut Context, _: &Usage) -> Verdict {
            cx.damage(ActorId(2), 1);
            Verdict::Allow
        }
    }
    Wreck: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Use];

        fn on_use(&mut self, cx: &mut Context, _: &Usage) -> Verdict {
            cx.heal(PLAYER, 5);
            cx.kill(ActorId(2), DamageSource::Ability, Some(PLAYER));
            cx.set_tile(Pos::new(0, 0), "core:grass");
            cx.give(PLAYER, "lamp:tonic");
            cx.store(Scope::Profile, "uses", &1);
            Verdict::Allow
        }
    }
    Balk: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Use];

        fn on_use(&mut self, _: &mut Context, _: &Usage) -> Verdict {
            Verdict::refuse("No.")
        }
    }
    Moult: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Use];

        fn on_use(&mut self, cx: &mut Context, _: &Usage) -> Verdict {
            cx.transform(ActorId(2), "core:skeleton");
            Verdict::Allow
        }
    }
}

fn stage() -> Stage {
    Stage::of(
        shiver_parts(),
        "behaviours = ['coroner']
        status.undying.behaviours = ['undying']
        status.flying.moves = ['core:fly']
        item.wand = { glyph = '/', verb = 'zap', behaviours = ['zap'] }
        item.dud = { glyph = '/', verb = 'zap', behaviours = ['wreck', 'balk'] }
        item.wings = { glyph = '(', slot = 'core:body', moves = ['core:fly'] }
        item.kite = { glyph = '(', verb = 'burn', moves = ['core:fly'] }
        item.charm = { glyph = '/', verb = 'wave', behaviours = ['moult'] }
        monster.bird = { glyph = 'b', hp = 5, brain = 'core:idle', moves = ['core:fly'] }",
    )
}

#[test]
fn damage_says_where_it_came_from_and_who_is_answerable() {
    for (command, told) in [
        ("attack east", "hurt Blow Some(1)"),
        ("throw harpoon at east", "hurt Throw Some(1)"),
        ("use wand", "hurt Ability Some(1)"),
        ("status poisoned 3 at east', 'wait", "hurt Other None"),
    ] {
        let run = stage().check(&format!(
            "map = '@p'\nlegend.p = {{ monster = 'skeleton', brain = 'core:idle', hp = 99, asleep = true }}
            player.items = ['harpoon', 'wand']\ncommands = ['{command}']\nexpect = [{{ faults = 0 }}]"
        ));
        assert_has(&run.log().join("\n").to_lowercase(), &[&told.to_lowercase()]);
    }
}

#[test]
fn the_players_death_is_announced_once_and_then_the_end() {
    let run = stage().check(
        "map = '@'\nturns = 5\nplayer = { hp = 2, statuses = ['poisoned'] }\nexpect = [{ outcome = 'dead' }]",
    );
    let log = run.log().join("\n").to_lowercase();
    assert_eq!(log.matches("dead 1 other none").count(), 1, "{log}");
    assert!(log.find("dead 1") < log.find("ended"), "{log}");
}

#[test]
fn a_death_that_is_averted_leaves_one_hit_point_and_is_not_announced() {
    let run = stage().check(
        "map = '@'\nturns = 5\nplayer = { hp = 2, statuses = ['poisoned', 'undying'] }
        expect = [{ outcome = 'playing', hp = 1 }]",
    );
    assert!(!run.log().concat().to_lowercase().contains("dead"));
}

#[test]
fn a_refused_use_undoes_all_that_it_began() {
    let mut run = stage().open(
        "map = '.@s'\nlegend.s = 'skeleton'\nplayer = { hp = 9, max_hp = 30, items = ['dud'] }",
    );
    let before = (run.world().digest(), run.log());
    let dud = run.world().player().items[0];
    assert!(run.act(Action::Use(dud, None)).is_some());
    assert_eq!((run.world().digest(), run.log()), before);
    assert_eq!(run.world().profile_writes.count, 0);
}

#[test]
fn whoever_loses_what_holds_them_up_falls() {
    for tile in ["chasm", "deep_water"] {
        for (player, commands) in [
            ("", "'status flying 1 at self', 'move east', 'wait 3 times'"),
            ("equipped = ['wings']", "'move east', 'unequip wings'"),
            ("items = ['kite']", "'move east', 'drop kite'"),
            ("items = ['kite']", "'move east', 'use kite'"),
        ] {
            stage().check(&format!(
                "map = '@:'\nlegend.':' = '{tile}'\nplayer = {{ {player} }}\ncommands = [{commands}]
                expect = [{{ outcome = 'dead', message = 'ead 1 Fall None' }}, {{ message = 'killed by a fall' }}]"
            ));
        }
    }
    stage().check(
        "map = '@b'\nlegend.b = { monster = 'bird', tile = 'chasm' }\nplayer.items = ['charm']
        commands = ['use charm']\nexpect = [{ message = 'ead 2 Fall None' }]",
    );
}

#[test]
fn one_who_keeps_another_way_to_fly_stays_up_and_one_who_cannot_die_lands_on_the_edge() {
    let scenario =
        "map = '@:'\nlegend.':' = 'chasm'\ncommands = ['move east', 'unequip wings', 'wait']
        player.equipped = ['wings']";
    stage().check(&format!("{scenario}\nplayer.items = ['kite']\nexpect = [{{ position = [1, 0], outcome = 'playing' }}]"));
    stage().check(&format!("{scenario}\nplayer.statuses = ['undying']\nexpect = [{{ position = [0, 0], outcome = 'playing' }}]"));
}
