//! Overrides on things and kinds, stacks, and equipping by effect.

use super::PLAYER;
use crate::rig::{Folder, Run, Stage, assert_has};
use shiver_sdk::prelude::*;

const DATA: &str = "item.dart = { glyph = '-', stacks = true, thrown = 1 }
    item.sword = { glyph = '/', slot = 'core:hand', modifiers.attack = 1 }
    item.pill = { glyph = '!', verb = 'take', stacks = true, tags = ['cure'] }
    item.wand = { glyph = '/', verb = 'wave', consumed = false, behaviours = ['spell'] }";

/// A stage whose item `wand` does what the closure's body does.
macro_rules! casting {
    (|$cx:ident| $body:expr) => {{
        parts! {
            Spell: Behaviour {
                const TOPICS: &[Topic] = &[Topic::Use];

                fn on_use(&mut self, $cx: &mut Context, _: &Usage) -> Verdict {
                    $body;
                    Verdict::Allow
                }
            }
            Snoop: Bot {
                fn on_bot_turn(turn: &Turn) -> Action {
                    let pack = turn.omniscient().inventory(PLAYER);
                    let is_told = |item: &Item| item.kind.is("pill") || item.has_tag("cure") || item.has_tag("keen");
                    if pack.iter().any(is_told) { Action::Move(Dir::East) } else { Action::Wait }
                }
            }
        }
        Stage::of(shiver_parts(), DATA)
    }};
}

fn carried(cx: &Context, kind: &str) -> ItemId {
    cx.omniscient().inventory(PLAYER).iter().find(|item| item.kind.is(kind)).unwrap().id
}

fn pack(run: &Run) -> Vec<String> {
    let world = run.world();
    world.carried(world.player()).map(|item| world.stack_name(item).to_string()).collect()
}

#[test]
fn one_sword_can_be_better_than_its_kind_and_a_mod_can_put_it_on() {
    let stage = casting!(|cx| {
        let sword = carried(cx, "sword");
        cx.set_overrides(sword, Overrides::new().name("+2 sword").modifier("attack", 2));
        cx.equip(sword);
    });
    let run = stage.check(
        "map = '@'\nplayer = { attack = 1, items = ['test:sword', 'test:sword', 'wand'] }\ncommands = ['use wand']
        expect = [{ equipped = 'test:sword', stats.attack = 4 }]",
    );
    assert_eq!(pack(&run), ["+2 sword", "sword", "wand"]);
}

#[test]
fn a_named_monster_is_called_by_its_name_and_keeps_it_in_a_save() {
    let folder = Folder::new();
    let stage = casting!(|cx| cx
        .set_overrides(ActorId(2), Overrides::new().name("Old Rattle").modifier("armour", 3)));
    let stage = stage.saving_to(&folder.path("a"));
    let run = stage.check(
        "map = '@s'\nlegend.s = { monster = 'skeleton', brain = 'core:idle' }\nplayer.items = ['wand']
        commands = ['use wand', 'attack east']
        expect = [{ actor = 'skeleton', name = 'Old Rattle', stats.armour = 3, message = 'Old Rattle' }]",
    );
    let digest = run.world().digest();
    drop(run);
    assert_eq!(stage.resume().world().digest(), digest);
}

#[test]
fn equal_items_stack_and_are_thrown_and_used_one_at_a_time() {
    let run = casting!(|cx| cx.say("Nothing happens.")).check(
        "map = '@d..'\nlegend.d = 'test:dart'\nplayer.items = ['test:dart', 'pill', 'test:dart', 'pill']
        commands = ['move east', 'pick_up test:dart', 'throw test:dart at 3,0', 'use pill']
        expect = [{ at = 2, items.'test:dart' = 3 }, { item = 'test:dart', cell = [3, 0] }]",
    );
    assert_eq!(pack(&run), ["dart ×2", "pill"]);
}

#[test]
fn an_item_that_differs_leaves_its_stack_and_joins_it_again_when_it_no_longer_does() {
    let stage = casting!(|cx| {
        let darts =
            cx.omniscient().inventory(PLAYER).into_iter().filter(|item| item.kind.is("dart"));
        match darts.collect::<Vec<_>>().as_slice() {
            [stack] => {
                cx.set_overrides(cx.split(stack.id, 1), Overrides::new().name("red dart"));
                cx.store(cx.split(stack.id, 1), "notch", &1);
            }
            darts => {
                for dart in darts {
                    cx.set_overrides(dart, Overrides::new());
                    cx.forget(dart.id, "notch");
                }
            }
        }
    });
    let mut run = stage.open(
        "map = '@'\nplayer.items = ['wand', 'test:dart', 'test:dart', 'test:dart', 'test:dart']",
    );
    assert_eq!(pack(run.press("iau")), ["wand", "dart ×2", "red dart", "dart"]);
    assert_eq!(pack(run.press("iau")), ["wand", "dart ×4"]);
}

#[test]
fn neither_the_log_nor_a_bot_gives_away_what_is_not_learnt() {
    let stage = casting!(|cx| {
        let sword = carried(cx, "sword");
        if cx.turn_number() == 1 {
            cx.set_overrides(Subject::item_kind("pill"), Overrides::new().name("white speck"));
            cx.set_overrides(sword, Overrides::new().tag("keen").secret(true));
        } else {
            cx.learn(sword);
        }
    });
    let mut run = stage.open("map = '@...'\nplayer.items = ['wand', 'test:sword', 'pill', 'pill']");
    run.press("iauicd").play_with_bot("snoop", 1);
    assert_has(&run.log().concat(), &["white speck"]);
    assert!(!run.log().concat().contains("pill"));
    assert_eq!(run.world().player().pos.x, 0);
    assert_eq!(run.press("iau").play_with_bot("snoop", 1).world().player().pos.x, 1);
}
