//! Behaviours: their order, refusing and replacing, previews, timers, fields and cascades.

use super::PLAYER;
use crate::rig::{Stage, assert_has};
use shiver_sdk::prelude::*;

parts! {
    Witness: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Moved];

        fn on_event(&mut self, cx: &mut Context, _: &Event) {
            cx.say(format!("By {}", cx.own_kind().map_or("the world", |kind| kind.name())));
        }
    }
    Backwards: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Action];

        fn before_action(&mut self, _: &mut Context, _: ActorId, action: &mut Action) -> Verdict {
            match action {
                Action::Move(dir) => *dir = dir.opposite(),
                Action::Attack(_) => return Verdict::refuse("You are too dizzy."),
                _ => {}
            }
            Verdict::Allow
        }
    }
    Fickle: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Effect];

        fn before_effect(&mut self, cx: &mut Context, effect: &mut Effect) -> Verdict {
            if let Effect::Damage { amount, .. } = effect {
                cx.set_flag("asked", 1);
                *amount = cx.dice().roll(1..=1_000_000);
            }
            Verdict::Allow
        }
    }
    Fuse: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Landed, Topic::Signal];

        fn on_event(&mut self, cx: &mut Context, event: &Event) {
            match event {
                Event::Landed { item, .. } => cx.timer(2, Signal::new("bang").item(item.id).value(7)),
                Event::Signal { signal, .. } if signal.name.is("bang") => cx.damage(PLAYER, signal.value),
                _ => {}
            }
        }
    }
    Drift: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Field];

        fn on_field_turn(&mut self, _: &mut Context, field: &mut Field) {
            for (pos, intensity) in field.cells() {
                field.set(pos, 0);
                field.set(pos + Dir::East, intensity - 1);
            }
        }
    }
    Puff: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Arrived];

        fn on_event(&mut self, cx: &mut Context, _: &Event) {
            cx.set_field("smoke", [Pos::new(1, 0)], 3);
        }
    }
    Feud: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Died];

        fn on_event(&mut self, cx: &mut Context, event: &Event) {
            if let Event::Died { actor, .. } = event {
                cx.damage(cx.spawn(Spawn::new(&actor.kind, actor.pos)), 99);
            }
        }
    }
    Phoenix: Behaviour {
        const TOPICS: &[Topic] = &[Topic::Died];

        fn on_event(&mut self, cx: &mut Context, event: &Event) {
            if let Event::Died { actor, .. } = event {
                cx.spawn(Spawn::new(&actor.kind, actor.pos));
            }
        }
    }
    Flames: Behaviour {
        const TOPICS: &[Topic] = &[Topic::TurnEnd, Topic::Spawned];

        fn on_turn_end(&mut self, cx: &mut Context) {
            cx.damage(cx.own_actor().unwrap(), 99);
        }

        fn on_event(&mut self, cx: &mut Context, _: &Event) {
            if cx.turn_number() > 0 {
                self.on_turn_end(cx);
            }
        }
    }
    Hydra: Behaviour {
        const TOPICS: &[Topic] = &[Topic::TurnEnd, Topic::Signal];

        fn on_turn_end(&mut self, cx: &mut Context) {
            for _ in 0..3 {
                cx.signal("grow");
            }
        }

        fn on_event(&mut self, cx: &mut Context, _: &Event) {
            self.on_turn_end(cx);
        }
    }
}

fn stage(data: &str) -> Stage {
    Stage::of(shiver_parts(), data)
}

#[test]
fn the_tile_hears_first_then_kind_statuses_items_and_the_world() {
    let data = "behaviours = ['witness']
        tile.plate = { glyph = '^', behaviours = ['witness'] }
        patch.monster.'core:player'.behaviours = ['witness']
        status.b.behaviours = ['witness']
        status.a.behaviours = ['witness']
        item.bell = { glyph = '(', behaviours = ['witness'] }
        item.hat = { glyph = '[', slot = 'core:body', behaviours = ['witness'] }";
    let scenario = "map = '@^'\nlegend.'^' = 'plate'
        player = { statuses = ['b', 'a'], items = ['hat', 'bell'] }";
    let expected = ["By plate", "By player", "By a", "By b", "By bell", "By the world"];
    assert_eq!(stage(data).open(scenario).press("d").log(), expected, "and not the unworn hat");
}

#[test]
fn an_action_can_be_replaced_or_refused() {
    let mut run = stage("status.dizzy.behaviours = ['backwards']").open(
        "map = 's.@.'\nplayer.statuses = ['dizzy']\nlegend.s = { monster = 'skeleton', brain = 'core:idle' }",
    );
    assert_eq!(run.press("d").world().player().pos.x, 1);
    assert_eq!(
        run.act(Action::Move(Dir::West)),
        Some(Refusal::Forbidden("You are too dizzy.".into()))
    );
    assert_eq!((run.world().turn, run.0.odds(PLAYER, ActorId(2)).hits), (1, 0));
}

#[test]
fn a_preview_runs_the_hooks_but_leaves_no_trace_and_does_not_reveal_the_roll() {
    let open = || {
        stage("behaviours = ['fickle']").open(
            "map = '@s'\nplayer = { spread = 0, crit = 0 }
            legend.s = { monster = 'skeleton', hp = 2000000, asleep = true }",
        )
    };
    let mut run = open();
    let mut control = open();
    let odds = run.0.odds(PLAYER, ActorId(2));
    assert!(odds.most > 2, "the hook changed the damage");
    assert_eq!(run.world().digest(), control.world().digest());
    assert_eq!(run.press("d").world().digest(), control.press("d").world().digest());
    assert!(
        ![0, 2, odds.least, odds.most]
            .contains(&(2_000_000 - run.actors_of_kind("core:skeleton")[0].hp))
    );
}

#[test]
fn a_timer_comes_back_to_its_item() {
    stage("item.bomb = { glyph = '*', behaviours = ['fuse'] }").check(
        "map = '@..'\nplayer.items = ['bomb']\nkeys = \"tad\\n\"\nturns = 9
        expect = [{ at = 2, hp = 30 }, { at = 3, hp = 23 }, { hp = 23 }]",
    );
}

#[test]
fn a_field_moves_all_at_once_and_blocks_sight_while_it_is_thick() {
    let data = "behaviours = ['puff']\nfield.smoke = { opaque_at = 2, behaviours = ['drift'] }";
    let mut run = stage(data).open("map = '@....'");
    let sight = ["", ".", "."].map(|keys| run.press(keys).0.summary().visible.concat());
    assert_eq!(sight, ["11000", "11100", "11111"]);
    assert!(run.press(".").world().here.fields.is_empty());
}

#[test]
fn deaths_that_cause_deaths_in_a_circle_are_cut_as_a_cascade() {
    let run = stage("patch.monster.'core:skeleton'.behaviours = ['feud']").check(
        "map = '@s'\nlegend.s = { monster = 'skeleton', asleep = true }\nplayer.attack = 99
        keys = 'd.'\nexpect = [{ at = 2, faults = 1, outcome = 'playing' }]",
    );
    assert_has(&run.faults()[0], &["cascade", "64 deep"]);
}

#[test]
fn a_monster_that_revives_in_the_fire_that_killed_it_lets_the_turn_end() {
    let data = "patch.monster.'core:skeleton'.behaviours = ['phoenix']
        tile.fire = { glyph = '^', behaviours = ['flames'] }";
    let run = stage(data).check(
        "map = '@#s'\nlegend.s = { monster = 'skeleton', tile = 'fire' }\nturns = 5
        expect = [{ at = 1, faults = 1 }, { at = 5, outcome = 'playing' }]",
    );
    assert_has(&run.faults()[0], &["cascade"]);
}

#[test]
fn reactions_that_multiply_are_cut_at_the_turns_cap() {
    let mut run = stage("behaviours = ['hydra']").open("map = '@'");
    let faults = run.press(".....").faults();
    assert_eq!(faults, ["cascade: the mod is over its limit of 10050 effects for this turn"; 3]);
}

#[test]
fn asking_about_many_effects_in_a_row_is_no_chain_of_reactions() {
    parts! {
        Swarm: Monster {
            fn on_monster_turn(&mut self, turn: &mut Turn) -> Action {
                // This is more than the depth to which events may cause events.
                for _ in 0..100 {
                    turn.heal(PLAYER, 1);
                }
                Action::Wait
            }
        }
        Tally: Behaviour {
            const TOPICS: &[Topic] = &[Topic::Effect];

            fn before_effect(&mut self, cx: &mut Context, _: &mut Effect) -> Verdict {
                cx.set_flag("asked", cx.flag("test:asked") + 1);
                Verdict::Allow
            }
        }
    }
    let data = "behaviours = ['tally']\nmonster.it = { glyph = 'm', hp = 1, brain = 'swarm' }";
    Stage::of(shiver_parts(), data).check(
        "map = '@.m'\nturns = 1\nlegend.m = 'it'
        expect = [{ faults = 0, flags = { 'test:asked' = 100 } }]",
    );
}
