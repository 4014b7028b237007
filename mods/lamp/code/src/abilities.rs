//! What the lamplighter can do without an item.

use crate::knacks::announce_feat;
use crate::knockback::{knock_back, predict_flight};
use shiver_sdk::prelude::*;

/// How many cells a shove sends an enemy.
pub const SHOVE_DISTANCE: i32 = 2;

/// Shoves one enemy away.
#[derive(Default, Serialize, Deserialize)]
pub struct Shove;

impl Behaviour for Shove {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let Some(target) = movable_enemies(cx, usage).pop() else {
            let mut there = usage.actors.iter().filter_map(|&id| cx.omniscient().actor(id));
            if there.any(|actor| actor.has_tag("boss")) {
                return Verdict::refuse("That one will not be moved.");
            }
            return Verdict::refuse("There is nobody there that you can shove.");
        };
        shove(cx, &user(cx, usage), &target);
        Verdict::Allow
    }
}

/// Shoves and hurts every enemy beside its user.
#[derive(Default, Serialize, Deserialize)]
pub struct Whirl;

impl Behaviour for Whirl {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let me = user(cx, usage);
        let targets = movable_enemies(cx, usage);
        if targets.is_empty() {
            return Verdict::refuse("Nobody is beside you.");
        }
        for target in targets {
            shove(cx, &me, &target);
            cx.damage(target.id, 3);
        }
        Verdict::Allow
    }
}

/// Carries its user several cells in a straight line.
#[derive(Default, Serialize, Deserialize)]
pub struct Dash;

impl Behaviour for Dash {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let me = user(cx, usage);
        let ahead = usage.target;
        let is_open = cx.free_cells(ahead, 0) == [ahead];
        if me.has_status("core:rooted") {
            return Verdict::refuse("You are stuck fast.");
        }
        if is_open && let Some(dir) = me.pos.direction_to(ahead) {
            cx.show_missile(usage.cells.clone(), '·', "white");
            cx.push(me.id, dir, usage.cells.len() as i32);
            announce_feat(cx, "dash", me.id, me.pos);
            return Verdict::Allow;
        }
        Verdict::refuse("There is no room to dash that way.")
    }
}

/// Heals a third of its user's most hit points.
#[derive(Default, Serialize, Deserialize)]
pub struct Rally;

impl Behaviour for Rally {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let me = user(cx, usage);
        if me.hp == me.max_hp {
            return Verdict::refuse("You are not hurt.");
        }
        cx.say("You have had worse.");
        cx.heal(me.id, me.max_hp / 3);
        Verdict::Allow
    }
}

fn user(cx: &Context, usage: &Usage) -> Actor {
    cx.omniscient().actor(usage.user).unwrap_or_default()
}

/// Sends `target` away from `shover`. It is stunned if it hits something. With the bully's perk it
/// is always stunned, and hurt too.
fn shove(cx: &Context, shover: &Actor, target: &Actor) {
    let Some(dir) = shover.pos.direction_to(target.pos) else { return };
    cx.say(Message::new("{me} {me:shove|shoves} {it}.").with("it", target).if_seen(shover.pos));
    cx.set_asleep(target.id, false);
    let landing = landing_of(cx, shover, target, dir);
    let hit_something = knock_back(cx, shover.id, target, dir, SHOVE_DISTANCE);
    let is_bully = shover.has_status("bully");
    if hit_something || is_bully {
        cx.add_status(target.id, "core:stunned", 1);
    }
    if is_bully {
        cx.damage(target.id, 3);
    }
    announce_feat(cx, "shove", shover.id, landing);
}

/// The cell on which a shove will leave `target`.
fn landing_of(cx: &Context, shover: &Actor, target: &Actor, dir: Dir) -> Pos {
    let flown = predict_flight(cx, shover.id, target, dir, SHOVE_DISTANCE).distance;
    let (dx, dy) = dir.delta();
    target.pos.offset(dx * flown, dy * flown)
}

/// The enemies that `usage` covers and that can be moved.
fn movable_enemies(cx: &Context, usage: &Usage) -> Vec<Actor> {
    let actors = usage.actors.iter().filter_map(|&id| cx.omniscient().actor(id));
    actors.filter(|actor| actor.is_enemy() && !actor.hidden && !actor.has_tag("boss")).collect()
}
