//! Gathers what an actor knows at the start of its turn.

use super::Facts;
use super::reach::cuts_no_solid_corner;
use super::search::nearest_first;
use super::sight::{Eyes, is_hidden_from};
use super::standing::{is_free, terrain_allows_step};
use crate::abi::Perception;
use crate::{Actor, ActorId, Dir, Item, Rect, Stance};

/// The most enemies that a perception holds. It holds as many other actors, and as many items. In
/// a crowd the nearest are kept, so that decoding a view never takes much of a hook's fuel.
const MAX_PERCEIVED: usize = 32;

/// All that the actor `id` knows at the start of its turn.
pub fn perceive(facts: &impl Facts, id: ActorId) -> Option<Perception> {
    let me = facts.describe_actor(id, id)?;
    let eye = me.pos;
    let eyes = Eyes::of(facts, id)?;
    let area = Rect::around(eye, eyes.range).intersection(facts.bounds());
    let actors = visible_actors(facts, id, eyes, area);
    let items = visible_items(facts, eyes, area);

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

/// The other actors in `area` that `viewer` sees with `eyes`, nearest first.
fn visible_actors(facts: &impl Facts, viewer: ActorId, eyes: Eyes, area: Rect) -> Vec<Actor> {
    let mut actors = Vec::new();
    let mut enemy_count = 0;
    let mut other_count = 0;
    for (other, pos) in nearest_first(facts.actors_in(area), eyes.pos, eyes.range) {
        let is_enemy = facts.stance(viewer, other) == Stance::Enemy;
        let count = if is_enemy { &mut enemy_count } else { &mut other_count };
        if other != viewer
            && *count < MAX_PERCEIVED
            && !is_hidden_from(facts, viewer, other)
            && eyes.see(facts, pos)
        {
            *count += 1;
            if let Some(actor) = facts.describe_actor(other, viewer) {
                actors.push(actor);
            }
        }
    }
    actors
}

/// The items on the floor in `area` that can be seen with `eyes`, nearest first.
fn visible_items(facts: &impl Facts, eyes: Eyes, area: Rect) -> Vec<Item> {
    nearest_first(facts.items_in(area), eyes.pos, eyes.range)
        .into_iter()
        .filter(|&(_, pos)| eyes.see(facts, pos))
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
