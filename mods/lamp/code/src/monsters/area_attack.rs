//! Who is hit by an attack on several cells, how hard, and what look says of that.

use crate::owner::own_definition;
use shiver_sdk::prelude::*;

/// Whoever stands on `cells`, in the order of the cells.
pub fn actors_on(cx: &Context, cells: &[Pos]) -> Vec<Actor> {
    cells.iter().filter_map(|&pos| cx.omniscient().actor_at(pos)).collect()
}

/// The most that `monster`'s announced attack does. With no `heft`, that is its best ordinary blow.
pub fn announced_damage(cx: &Context, monster: ActorId) -> i32 {
    let stat = |name| cx.stat(monster, name).unwrap_or(0);
    match stat("heft") {
        0 => stat("attack").saturating_add(stat("spread")),
        heft => stat("attack").min(100_000) * heft / 100,
    }
}

/// Lands the monster's announced attack on everyone else on `cells`, friend or foe, whatever their
/// armour.
pub fn hit_all(turn: &Turn, cells: &[Pos]) {
    let damage = announced_damage(turn, turn.me().id);
    turn.show(cells.to_vec(), '*', "orange");
    for victim in victims_on(turn, cells) {
        turn.damage(victim.id, damage);
    }
}

/// Whoever stands on `cells`, but for the monster itself.
pub fn victims_on(turn: &Turn, cells: &[Pos]) -> Vec<Actor> {
    let mut victims = actors_on(turn, cells);
    victims.retain(|victim| victim.id != turn.me().id);
    victims
}

/// Adds the line that its monster `warns` with to look, so that the player knows the worst.
#[derive(Default, Serialize, Deserialize)]
pub struct Warning;

impl Behaviour for Warning {
    const TOPICS: &[Topic] = &[Topic::Look];

    fn on_look(&self, cx: &Context, _: Pos) -> Vec<Text> {
        let Some(me) = cx.own_actor() else { return Vec::new() };
        let damage = announced_damage(cx, me).to_string();
        vec![own_definition(cx).property("warns").text().replace("{n}", &damage).into()]
    }
}
