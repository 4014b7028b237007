//! Asks behaviours what they would do or say. Nothing here changes the world.

use super::hook_target::BrainChain;
use super::hooks::{HookCaller, TurnBudget};
use super::listeners::Listeners;
use super::mods::Mods;
use crate::world::World;
use shiver_sdk::abi::{Choice, Occasion, Owner};
use shiver_sdk::facts::{Facts, sees, sees_cell};
use shiver_sdk::{Action, ActorId, Pos, Rect, Refusal, Text, Topic};
use std::cell::RefCell;

/// At most this many behaviours add to one look, which may be at a heap of items.
const MAX_BEHAVIOURS_PER_LOOK: usize = 64;

/// What the player's `action` would come to, once behaviours had been asked.
pub fn foresee(world: &World, mods: &dyn Mods, action: Action) -> Result<Action, Refusal> {
    let budget = RefCell::new(TurnBudget::for_coming_turn(world));
    HookCaller::new(world, mods, &budget).preview_action(ActorId::PLAYER, action)
}

/// The lines that behaviours add when the player looks at `pos`.
pub fn look_lines(world: &World, mods: &dyn Mods, pos: Pos) -> Vec<Text> {
    let mut lines = Vec::new();
    if !mods.all_topics().contains(Topic::Look) || !sees_cell(world, ActorId::PLAYER, pos) {
        return lines;
    }
    let mut listeners = Listeners::new(world, mods, Topic::Look);
    if let Some(actor) = world.actor_at(pos).filter(|&actor| sees(world, ActorId::PLAYER, actor)) {
        listeners.add_actor(actor);
    }
    for (item, _) in world.items_in(Rect::around(pos, 0)).into_iter().take(MAX_BEHAVIOURS_PER_LOOK)
    {
        listeners.add_item(item);
    }
    listeners.add_cell(pos);
    listeners.add_global();

    let budget = RefCell::new(TurnBudget::for_coming_turn(world));
    let caller = HookCaller::new(world, mods, &budget).previewing();
    let behaviours = listeners.into_targets().into_iter().filter(|it| is_known(world, &it.owner));
    for behaviour in behaviours.take(MAX_BEHAVIOURS_PER_LOOK) {
        match caller.call(&behaviour, Occasion::Look(pos), BrainChain::default()) {
            Some(accepted) => {
                if let Some(Choice::Lines(more)) = accepted.reply.choice {
                    lines.extend(more);
                }
            }
            None => lines.push(format!("(`{}` is not working.)", behaviour.part).into()),
        }
    }
    lines
}

/// Whether the player knows what `owner` is. Otherwise its behaviours would give that away.
fn is_known(world: &World, owner: &Owner) -> bool {
    if let Some(item) = owner.item.and_then(|id| world.item(id)) {
        return world.item_appearance(item).is_kind_known;
    }
    match owner.actor.and_then(|id| world.actor(id)) {
        Some(actor) if owner.kind.as_ref() == Some(&actor.kind) => {
            world.actor_appearance(actor).is_kind_known
        }
        _ => true,
    }
}
