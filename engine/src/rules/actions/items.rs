//! Picking up, dropping, equipping and throwing.

use crate::rules::changes::Changes;
use crate::rules::changes::items::{equipped_in_slot_of, move_item, set_equipped};
use crate::rules::dispatcher::Dispatcher;
use crate::rules::event_log::EventLog;
use crate::rules::hook_target::actor_as_owner;
use crate::rules::hooks::intercept_action;
use crate::rules::legality::splash;
use crate::world::World;
use shiver_sdk::facts::{Facts, line_of_fire};
use shiver_sdk::{Action, ActorId, Effect, Event, Flash, ItemId, Pos, Refusal};

pub fn pick_up(changes: &mut Changes, actor: ActorId, item: ItemId) {
    say_of_item(&mut changes.log, actor, item, "{a} {a:pick|picks} up {item}.");
    move_item(changes, item, actor.into());
}

pub fn drop_item(changes: &mut Changes, actor: ActorId, item: ItemId, at: Pos) {
    say_of_item(&mut changes.log, actor, item, "{a} {a:drop|drops} {item}.");
    move_item(changes, item, at.into());
}

pub fn equip(changes: &mut Changes, actor: ActorId, item: ItemId) {
    if carries(changes.world(), actor, item) {
        say_of_item(&mut changes.log, actor, item, "{a} {a:equip|equips} {item}.");
        set_equipped(changes, actor, item, true);
    }
}

pub fn unequip(changes: &mut Changes, actor: ActorId, item: ItemId) {
    if carries(changes.world(), actor, item) {
        say_of_item(&mut changes.log, actor, item, "{a} {a:take|takes} off {item}.");
        set_equipped(changes, actor, item, false);
    }
}

/// Takes off whatever is in the slot that `item` needs, as an action that behaviours can forbid.
pub fn clear_slot(
    dispatcher: &mut Dispatcher,
    actor: ActorId,
    item: ItemId,
) -> Result<(), Refusal> {
    let Some(worn) = equipped_in_slot_of(dispatcher.world(), actor, item) else { return Ok(()) };
    if intercept_action(dispatcher, actor, Action::Unequip(worn))? != Action::Unequip(worn) {
        return Err(Refusal::Unable);
    }
    unequip(&mut dispatcher.changes, actor, worn);
    Ok(())
}

pub fn throw(dispatcher: &mut Dispatcher, thrower: ActorId, item: ItemId, from: Pos, target: Pos) {
    let world = dispatcher.world();
    let Some(def) = world.item(item).map(|item| item.def.clone()) else { return };
    let path = line_of_fire(world, from, target);
    let end = path.last().copied().unwrap_or(from);
    let victim = world.actor_at(end).filter(|&actor| actor != thrower);
    let owner = actor_as_owner(thrower);

    let mut flash = Flash::default();
    flash.cells = path;
    flash.travels = true;
    flash.glyph = def.glyph.0;
    flash.color = def.color.to_string().into();
    dispatcher.request_effect(Effect::show(flash), &owner);

    let changes = &mut dispatcher.changes;
    say_of_item(&mut changes.log, thrower, item, "{a} {a:throw|throws} {item}.");
    move_item(changes, item, end.into());
    if let Some(landed) = changes.world().describe_item(item) {
        let cells = splash(changes.world(), &def, end);
        changes.announce(Event::landed(landed, thrower, victim, cells));
    }

    if let Some(victim) = victim
        && def.thrown.0 > 0
    {
        let kind = def.damage.as_deref().cloned();
        dispatcher
            .request_effect(Effect::damage(victim, def.thrown.0, kind, Some(thrower)), &owner);
    }
}

fn carries(world: &World, actor: ActorId, item: ItemId) -> bool {
    world.item(item).is_some_and(|item| item.holder() == Some(actor))
}

fn say_of_item(log: &mut EventLog, actor: ActorId, item: ItemId, template: &str) {
    log.say_if_seen(actor, template, [("item", log.item_word(item))]);
}
