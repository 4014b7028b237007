//! Picking up, dropping, equipping and throwing.

use crate::rules::changes::Changes;
use crate::rules::changes::items::{equipped_in_slot_of, move_item, set_equipped};
use crate::rules::changes::stacks::take_one;
use crate::rules::consequences::{DrawnAttack, HookRunner};
use crate::rules::dispatcher::Dispatcher;
use crate::rules::event_log::EventLog;
use crate::rules::hook_target::actor_as_owner;
use crate::rules::hooks::intercept_action;
use crate::rules::legality::splash;
use crate::rules::situations;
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

/// The cells that something thrown crosses, and where it ends.
pub struct ThrowPath {
    pub cells: Vec<Pos>,
    pub end: Pos,
    /// Whoever stands at the end, unless that is the thrower.
    pub victim: Option<ActorId>,
}

pub fn throw_path(world: &World, from: Pos, target: Pos) -> ThrowPath {
    let cells = line_of_fire(world, from, target);
    let end = cells.last().copied().unwrap_or(from);
    ThrowPath { cells, end, victim: world.actor_at(end).filter(|_| end != from) }
}

/// Throws `item`, or one of it if it is a stack.
pub fn throw(dispatcher: &mut Dispatcher, thrower: ActorId, item: ItemId, from: Pos, target: Pos) {
    let item = take_one(&mut dispatcher.changes, item);
    let world = dispatcher.world();
    let Some(missile) = world.item(item).cloned() else { return };
    let ThrowPath { cells, end, victim } = throw_path(world, from, target);
    let owner = actor_as_owner(thrower);

    let appearance = world.item_appearance(&missile);
    let mut flash = Flash::default();
    flash.cells = cells;
    flash.travels = true;
    flash.glyph = appearance.glyph;
    flash.color = appearance.color.to_string().into();
    dispatcher.request_effect(Effect::show(flash), &owner);

    // The attack is drawn while the thrower still has the item, just as its odds were.
    let attack =
        victim.and_then(|victim| situations::throw(dispatcher.world(), thrower, victim, &missile));
    let drawn = attack.and_then(|attack| DrawnAttack::of_action(dispatcher, attack));
    let hit = victim.filter(|_| drawn.as_ref().is_none_or(DrawnAttack::has_landed));

    let changes = &mut dispatcher.changes;
    say_of_item(&mut changes.log, thrower, item, "{a} {a:throw|throws} {item}.");
    move_item(changes, item, end.into());
    if let Some(landed) = changes.world().describe_item(item) {
        let cells = splash(changes.world(), &missile.def, end);
        changes.announce(Event::landed(landed, thrower, hit, cells));
    }
    if let Some(drawn) = drawn {
        drawn.carry_out(dispatcher, &owner);
    }
}

fn carries(world: &World, actor: ActorId, item: ItemId) -> bool {
    world.item(item).is_some_and(|item| item.holder() == Some(actor))
}

fn say_of_item(log: &mut EventLog, actor: ActorId, item: ItemId, template: &str) {
    let Some(item) = log.world().item(item) else { return };
    log.say_if_seen(actor, template, [("item", log.world().stack_noun(item).into())]);
}
