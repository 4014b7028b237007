//! Being thrown back: into a wall, into somebody, or over an edge.

use shiver_sdk::geometry::can_step;
use shiver_sdk::prelude::*;

/// What an actor meets when it is sent one cell on.
#[derive(PartialEq)]
pub enum Ground {
    Open,
    Wall,
    /// A chasm or deep water, which a monster does not come back from.
    Drop,
}

/// How a knockback would go.
pub struct Flight {
    /// How many cells the actor would cross.
    pub distance: i32,
    /// What would stop it, or `Open` if nothing would. Another actor counts as a `Wall`.
    pub stopped_by: Ground,
}

/// What `actor` would meet if it were sent one cell from `from`.
pub fn ground_ahead(cx: &Context, actor: &Actor, from: Pos, dir: Dir) -> Ground {
    let Some(tile) = cx.tile(from + dir) else { return Ground::Wall };
    let is_clear = |pos| cx.tile(pos).is_some_and(|tile| !tile.solid);
    if tile.solid || !can_step(from, dir, is_clear) {
        return Ground::Wall;
    }
    let is_drop = tile.has_tag("chasm") || (tile.has_tag("deep") && !actor.has_tag("swimmer"));
    if is_drop && !actor.has_tag("flier") { Ground::Drop } else { Ground::Open }
}

/// Loses `actor` in the chasm or the water at `pos`. What it carried stays on the edge.
pub fn plunge(cx: &Context, actor: &Actor, pos: Pos, pusher: Option<ActorId>) {
    let is_water = cx.tile(pos).is_some_and(|tile| tile.has_tag("deep"));
    let line =
        if is_water { "{it} goes under, and stays there." } else { "{it} goes over the edge." };
    cx.say(Message::new(line).with("it", actor).if_seen(actor.pos));
    cx.show([pos], '○', "white");
    cx.kill(actor.id, DamageSource::Fall, pusher);
}

/// Works out what would happen if `pusher` sent `target` `distance` cells, without sending it.
pub fn predict_flight(
    cx: &Context,
    pusher: ActorId,
    target: &Actor,
    dir: Dir,
    distance: i32,
) -> Flight {
    let is_strong =
        || cx.omniscient().actor(pusher).is_some_and(|pusher| pusher.has_status("strong"));
    let max_distance = if target.has_tag("boss") || target.has_status("hardened") {
        0
    } else if target.has_tag("heavy") && !is_strong() {
        distance.min(1)
    } else {
        distance
    };
    let mut pos = target.pos;
    for flown in 0..max_distance {
        let ground = ground_ahead(cx, target, pos, dir);
        if cx.omniscient().actor_at(pos + dir).is_some() {
            return Flight { distance: flown, stopped_by: Ground::Wall };
        }
        if ground != Ground::Open {
            return Flight { distance: flown, stopped_by: ground };
        }
        pos = pos + dir;
    }
    Flight { distance: pos.distance(target.pos), stopped_by: Ground::Open }
}

/// Sends `target` back, and returns whether it hit a wall or another actor, which costs it the
/// pusher's `impact`. A monster can go over an edge, but the player stops at it.
pub fn knock_back(cx: &Context, pusher: ActorId, target: &Actor, dir: Dir, distance: i32) -> bool {
    let flight = predict_flight(cx, pusher, target, dir, distance);
    cx.push(target.id, dir, flight.distance);
    if flight.stopped_by == Ground::Drop && !target.is_player() {
        let (dx, dy) = dir.delta();
        let edge = target.pos.offset(dx * flight.distance, dy * flight.distance);
        plunge(cx, target, edge + dir, Some(pusher));
    }
    let has_hit = flight.stopped_by == Ground::Wall;
    if has_hit && let Some(impact @ 1..) = cx.stat(pusher, "impact") {
        let line = Message::new("{it} {it:slam|slams} into what is behind.");
        cx.say(line.with("it", target).if_seen(target.pos));
        cx.damage_from(target.id, impact, None, DamageSource::Ability, Some(pusher));
    }
    has_hit
}
