//! What the lamplighter can do without an item.

use crate::knock::knock;
use shiver_sdk::prelude::*;

fn user(cx: &Context, usage: &Usage) -> Actor {
    cx.omniscient().actor(usage.user).unwrap_or_default()
}

/// Sends `target` two cells from `by`. Whatever it hits stuns it.
fn hurl(cx: &Context, by: &Actor, target: &Actor) {
    let Some(dir) = by.pos.direction_to(target.pos) else { return };
    cx.say(Message::new("{me} {me:shove|shoves} {it}.").with("it", target).if_seen(by.pos));
    cx.set_asleep(target.id, false);
    let is_bully = by.has_status("bully");
    if knock(cx, target, dir, 2) || is_bully {
        cx.add_status(target.id, "core:stunned", 1);
    }
    if is_bully {
        cx.damage(target.id, 3);
    }
}

/// The enemies that `usage` covers and that can be moved.
fn movable(cx: &Context, usage: &Usage) -> Vec<Actor> {
    let actors = usage.actors.iter().filter_map(|&id| cx.omniscient().actor(id));
    actors.filter(|it| it.is_enemy() && !it.hidden && !it.has_tag("boss")).collect()
}

#[derive(Default, Serialize, Deserialize)]
pub struct Shove;

impl Behaviour for Shove {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let Some(target) = movable(cx, usage).pop() else {
            return Verdict::refuse("There is nobody there that you can shove.");
        };
        hurl(cx, &user(cx, usage), &target);
        Verdict::Allow
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Whirl;

impl Behaviour for Whirl {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let (me, targets) = (user(cx, usage), movable(cx, usage));
        if targets.is_empty() {
            return Verdict::refuse("Nobody is beside you.");
        }
        for target in targets {
            hurl(cx, &me, &target);
            cx.damage(target.id, 3);
        }
        Verdict::Allow
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Dash;

impl Behaviour for Dash {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let (me, ahead) = (user(cx, usage), usage.target);
        let is_open = cx.free_cells(ahead, 0) == [ahead];
        match me.pos.direction_to(ahead) {
            _ if me.has_status("core:rooted") => Verdict::refuse("You are stuck fast."),
            Some(dir) if is_open => {
                cx.show_missile(usage.cells.clone(), '·', "white");
                cx.push(me.id, dir, usage.cells.len() as i32);
                Verdict::Allow
            }
            _ => Verdict::refuse("There is no room to dash that way."),
        }
    }
}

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
