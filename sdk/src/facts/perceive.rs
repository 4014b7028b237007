//! Gathers what an actor knows at the start of its turn.

use super::reach::cuts_no_solid_corner;
use super::search::nearest_first;
use super::sight::{Eyes, is_hidden_from};
use super::standing::{is_free, terrain_allows_step};
use super::{Facts, FuelSpent};
use crate::abi::Perception;
use crate::{Actor, ActorId, Dir, Item, Pos, Rect, Stance};

/// The most enemies that a perception holds. It holds as many other actors, and as many items. In
/// a crowd the nearest are kept, so that decoding a view never takes much of a hook's fuel.
const MAX_PERCEIVED: usize = 32;

/// All that the actor `id` knows at the start of its turn.
pub fn perceive(facts: &impl Facts, id: ActorId) -> Option<Perception> {
    let mut perception = perceive_self(facts, id)?;
    perception.actors = seen_actors(facts, id, &mut FuelSpent::default());
    perception.items = seen_items(facts, id, &mut FuelSpent::default());
    Some(perception)
}

/// The same with only its enemies, which are all that most brains look at. It takes hardly longer
/// in a crowd of allies than alone.
pub fn perceive_briefly(facts: &impl Facts, id: ActorId) -> Option<Perception> {
    let mut perception = perceive_self(facts, id)?;
    let eyes = Eyes::of(facts, id)?;
    let enemies = facts.enemies_in(area_in_range(facts, eyes), id);
    perception.actors = visible_among(facts, id, eyes, enemies);
    perception.is_brief = true;
    Some(perception)
}

/// What the actor `id` knows without looking at anyone or anything else.
fn perceive_self(facts: &impl Facts, id: ActorId) -> Option<Perception> {
    let me = facts.describe_actor(id, id)?;
    let eye = me.pos;
    let gait = facts.gait(id);
    let can_move =
        |dir| is_free(facts, eye + dir, gait) && terrain_allows_step(facts, eye, dir, gait);
    let (last_action, refusal) = facts.last_action(id);
    Some(Perception {
        actors: Vec::new(),
        items: Vec::new(),
        noises: facts.noises_heard(id),
        free: direction_bits(facts, can_move),
        reachable: direction_bits(facts, |dir| cuts_no_solid_corner(facts, eye, dir)),
        reach: facts.stat_of(id, "reach")?,
        last_action,
        refusal,
        me,
        is_brief: false,
    })
}

fn area_in_range(facts: &impl Facts, eyes: Eyes) -> Rect {
    Rect::around(eyes.pos, eyes.range).intersection(facts.bounds())
}

/// The other actors that `viewer` sees, nearest first.
pub(super) fn seen_actors(facts: &impl Facts, viewer: ActorId, fuel: &mut FuelSpent) -> Vec<Actor> {
    let Some(eyes) = Eyes::of(facts, viewer) else { return Vec::new() };
    let nearby = facts.actors_in(area_in_range(facts, eyes));
    fuel.charge_objects(nearby.len());
    visible_among(facts, viewer, eyes, nearby)
}

/// Those of `nearby` that `viewer` sees with `eyes`, nearest first.
fn visible_among(
    facts: &impl Facts,
    viewer: ActorId,
    eyes: Eyes,
    nearby: Vec<(ActorId, Pos)>,
) -> Vec<Actor> {
    let mut actors = Vec::new();
    let mut enemy_count = 0;
    let mut other_count = 0;
    for (other, pos) in nearest_first(nearby, eyes.pos, eyes.range) {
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

/// The items on the floor that `viewer` sees, nearest first.
pub(super) fn seen_items(facts: &impl Facts, viewer: ActorId, fuel: &mut FuelSpent) -> Vec<Item> {
    let Some(eyes) = Eyes::of(facts, viewer) else { return Vec::new() };
    let nearby = facts.items_in(area_in_range(facts, eyes));
    fuel.charge_cells(nearby.len());
    nearest_first(nearby, eyes.pos, eyes.range)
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
