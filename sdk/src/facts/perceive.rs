//! Gathers what an actor knows at the start of its turn.

use super::Facts;
use super::reach::cuts_no_solid_corner;
use super::search::nearest_first;
use super::sight::{is_hidden_from, is_in_sight};
use super::standing::{is_free, terrain_allows_step};
use crate::abi::Perception;
use crate::{Actor, ActorId, Dir, Item, Pos, Rect, Stance};

/// The most enemies that a perception holds. It holds as many other actors, and as many items. In
/// a crowd the nearest are kept, so that decoding a view never takes much of a hook's fuel.
const MAX_PERCEIVED: usize = 32;

/// All that the actor `id` knows at the start of its turn.
pub fn perceive(facts: &impl Facts, id: ActorId) -> Option<Perception> {
    let me = facts.describe_actor(id, id)?;
    let eye = me.pos;
    let range = facts.stat_of(id, "sight")?;
    let area = Rect::around(eye, range).intersection(facts.bounds());
    let actors = visible_actors(facts, id, eye, range, area);
    let items = visible_items(facts, eye, range, area);

    let gait = facts.gait(id);
    let can_move =
        |dir| is_free(facts, eye + dir, gait) && terrain_allows_step(facts, eye, dir, gait);
    let (last_action, refusal) = facts.last_action(id);
    Some(Perception {
        actors,
        items,
        noises: facts.noises_heard(id),
        free: direction_bits(facts, can_move),
        reachable: direction_bits(facts, |dir| cuts_no_solid_corner(facts, eye, dir)),
        reach: facts.stat_of(id, "reach")?,
        last_action,
        refusal,
        me,
    })
}

/// The other actors in `area` that `viewer` sees from `eye`, nearest first.
fn visible_actors(
    facts: &impl Facts,
    viewer: ActorId,
    eye: Pos,
    range: i32,
    area: Rect,
) -> Vec<Actor> {
    let mut actors = Vec::new();
    let mut enemy_count = 0;
    let mut other_count = 0;
    for (other, pos) in nearest_first(facts.actors_in(area), eye, range) {
        let is_enemy = facts.stance(viewer, other) == Stance::Enemy;
        let count = if is_enemy { &mut enemy_count } else { &mut other_count };
        if other != viewer
            && *count < MAX_PERCEIVED
            && !is_hidden_from(facts, viewer, other)
            && is_in_sight(facts, eye, range, pos)
        {
            *count += 1;
            if let Some(actor) = facts.describe_actor(other, viewer) {
                actors.push(actor);
            }
        }
    }
    actors
}

/// The items on the floor in `area` that can be seen from `eye`, nearest first.
fn visible_items(facts: &impl Facts, eye: Pos, range: i32, area: Rect) -> Vec<Item> {
    nearest_first(facts.items_in(area), eye, range)
        .into_iter()
        .filter(|&(_, pos)| is_in_sight(facts, eye, range, pos))
        .filter_map(|(item, _)| facts.describe_item(item))
        .take(MAX_PERCEIVED)
        .collect()
}

/// Sets bit `n` if the game has direction `n` and it `is_allowed`.
fn direction_bits(facts: &impl Facts, is_allowed: impl Fn(Dir) -> bool) -> u8 {
    let mut bits = 0;
    for &dir in facts.steps().directions() {
        if is_allowed(dir) {
            bits |= 1 << dir as u8;
        }
    }
    bits
}
