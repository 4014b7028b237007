//! Being thrown back: into a wall, into somebody, or over an edge.

use shiver_sdk::prelude::*;

/// What someone meets who is sent one cell on.
#[derive(PartialEq)]
pub enum Ground {
    Open,
    Wall,
    /// A chasm or deep water, which is the end of them.
    Drop,
}

pub fn ground(cx: &Context, actor: &Actor, from: Pos, dir: Dir) -> Ground {
    let is_clear = |pos| cx.tile(pos).is_some_and(|tile| !tile.solid);
    let Some(tile) = cx
        .tile(from + dir)
        .filter(|it| !it.solid && shiver_sdk::geometry::can_step(from, dir, is_clear))
    else {
        return Ground::Wall;
    };
    let is_drop = tile.has_tag("chasm") || (tile.has_tag("deep") && !actor.has_tag("swimmer"));
    if is_drop && !actor.has_tag("flier") { Ground::Drop } else { Ground::Open }
}

/// Loses `actor` in the chasm or the water at `pos`. What it carried stays on the edge.
pub fn plunge(cx: &Context, actor: &Actor, pos: Pos) {
    let is_water = cx.tile(pos).is_some_and(|tile| tile.has_tag("deep"));
    let line =
        if is_water { "{it} goes under, and stays there." } else { "{it} goes over the edge." };
    cx.say(Message::new(line).with("it", actor).if_seen(actor.pos));
    cx.show([pos], '○', "white");
    cx.remove(actor.id);
    crate::growth::reward(cx, actor);
}

/// How many cells `target` would go if it were sent `distance`, and what would stop it.
pub fn flight(cx: &Context, target: &Actor, dir: Dir, distance: i32) -> (i32, Ground) {
    let distance = if target.has_tag("heavy") { distance.min(1) } else { distance };
    let mut at = target.pos;
    for flown in 0..if target.has_tag("boss") { 0 } else { distance } {
        match ground(cx, target, at, dir) {
            _ if cx.omniscient().actor_at(at + dir).is_some() => return (flown, Ground::Wall),
            Ground::Open => at = at + dir,
            other => return (flown, other),
        }
    }
    (at.distance(target.pos), Ground::Open)
}

/// Sends `target` back, and says whether it hit something.
pub fn knock(cx: &Context, target: &Actor, dir: Dir, distance: i32) -> bool {
    let ((flown, end), (dx, dy)) = (flight(cx, target, dir, distance), dir.delta());
    cx.push(target.id, dir, flown);
    if end == Ground::Drop && !target.is_player() {
        plunge(cx, target, target.pos.offset(dx * flown, dy * flown) + dir);
    }
    end == Ground::Wall
}
