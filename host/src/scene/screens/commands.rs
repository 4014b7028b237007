//! What each command comes to, given what the player knows.

use super::menu::Entry;
use super::{Asking, Chore, Cursor, Intent, Menu, Prompt, Purpose, Screen};
use crate::content::Target;
use crate::player::{Goal, Knowledge};
use crate::rules::check;
use crate::scene::keys::{Command, Key, KeyMap};
use crate::scene::paint::{describe_ability, describe_item};
use crate::world::{Item, World};
use shiver_sdk::{Action, ActorId, Dir, Id, Rect};

pub fn obey(command: Command, world: &World, keys: &KeyMap) -> Intent {
    let player = world.player();
    let allowed = |action: &Action| check(world, ActorId::PLAYER, action.clone()).is_ok();
    let carried = || world.carried(player).map(|item| (label(world, item), item));
    match command {
        Command::Move(dir) if !allowed(&Action::Move(dir)) && allowed(&Action::Dig(dir)) => {
            Intent::Act(Action::Dig(dir))
        }
        Command::Move(dir) => Intent::Act(Action::Move(dir)),
        Command::Run(dir) => Intent::Start(Goal::Run(dir)),
        Command::Wait => Intent::Act(Action::Wait),
        Command::Rest => Intent::Start(Goal::Rest),
        Command::Explore => Intent::Start(Goal::Explore),
        Command::Fight => fight(world),
        Command::Stairs(way) if allowed(&Action::Stairs(way)) => Intent::Act(Action::Stairs(way)),
        Command::Stairs(way) => Intent::Start(Goal::Stairs(way)),
        Command::PickUp => pick_up(world),
        Command::Inventory => Menu::lettered(
            "Inventory",
            "You carry nothing.",
            carried().map(|(label, item)| (label, item_menu(world, item))),
        ),
        Command::Throw => {
            let entries = carried()
                .map(|(label, item)| (label, Cursor::open(Purpose::Throw(item.id), world)));
            Menu::lettered("Throw what?", "You carry nothing.", entries)
        }
        Command::Abilities => {
            let entries = world
                .abilities(player)
                .into_iter()
                .map(|id| (describe_ability(world, id), ability(world, id)));
            Menu::lettered("Abilities", "You have no abilities.", entries)
        }
        Command::Ability(id) => ability(world, &id),
        Command::CloseDoor => {
            let door = Dir::ALL.into_iter().map(Action::Close).find(allowed);
            door.map_or(Intent::Tell("No door beside you can be closed.".into()), Intent::Act)
        }
        Command::Look => Cursor::open(Purpose::Look, world),
        Command::Report => Prompt::open(Asking::Note),
        Command::Console => Prompt::open(Asking::Console),
        Command::Redo => Intent::Chore(Chore::Redo),
        // These two depend on the stack, which follows them itself.
        Command::Mods | Command::Overlay => Intent::Nothing,
        Command::History => Intent::Push(Screen::History(0)),
        Command::Help => Intent::Push(Screen::Help(0)),
        Command::Menu => {
            let bindings = keys.bindings.iter().filter(|it| it.command != Command::Menu);
            let entries = bindings.map(|it| Entry {
                key: it.key,
                label: it.label.clone(),
                intent: Intent::Obey(it.command.clone()),
            });
            Menu::open("Commands", String::new(), entries.collect())
        }
        Command::Exit => {
            let question = "Press x again to exit. The run is saved.".into();
            Intent::Push(Screen::Confirm {
                question,
                yes: Key::Char('x'),
                then: Intent::Exit.into(),
            })
        }
    }
}

fn label(world: &World, item: &Item) -> String {
    format!("{}{}", world.item_name(item), if item.equipped { " (equipped)" } else { "" })
}

fn fight(world: &World) -> Intent {
    let knowledge = Knowledge::of(world);
    let enemies = knowledge.enemies();
    let mut attacks = enemies.iter().map(|enemy| Action::Attack(enemy.id));
    if let Some(attack) =
        attacks.find(|attack| check(world, ActorId::PLAYER, attack.clone()).is_ok())
    {
        return Intent::Act(attack);
    }
    match enemies.first().map(|enemy| knowledge.step_toward(&[enemy.pos])) {
        Some(Some(dir)) => Intent::Act(Action::Move(dir)),
        Some(None) => Intent::Tell("You know no way to it.".into()),
        None => Intent::Tell("No enemy is in sight.".into()),
    }
}

fn pick_up(world: &World) -> Intent {
    let knowledge = Knowledge::of(world);
    let mut here: Vec<&Item> =
        knowledge.items(Rect::around(world.player().pos, 0)).map(|(_, item)| item).collect();
    here.sort_by_key(|item| item.corpse_of.is_some());
    let take = |item: &Item| Intent::Act(Action::PickUp(item.id));
    match here.split_first() {
        Some((first, rest))
            if rest.iter().all(|it| it.kind == first.kind && it.corpse_of == first.corpse_of) =>
        {
            take(first)
        }
        _ => Menu::lettered(
            "Pick up what?",
            "There is nothing here.",
            here.iter().map(|item| (label(world, item), take(item))),
        ),
    }
}

fn needs_aim(world: &World, ability: &Id) -> bool {
    world.defs.abilities.get(ability).is_some_and(|def| def.target != Target::None)
}

fn ability(world: &World, id: &Id) -> Intent {
    match needs_aim(world, id) {
        true => Cursor::open(Purpose::Ability(id.clone()), world),
        false => Intent::Act(Action::Ability(id.clone(), None)),
    }
}

fn item_menu(world: &World, item: &Item) -> Intent {
    let entry =
        |key, label: &str, intent| Entry { key: Some(Key::Char(key)), label: label.into(), intent };
    let used = item.def.verb.as_ref().map(|verb| {
        match item.def.ability.as_ref().is_some_and(|it| needs_aim(world, it)) {
            true => entry('u', verb, Cursor::open(Purpose::Use(item.id), world)),
            false => entry('u', verb, Intent::Act(Action::Use(item.id, None))),
        }
    });
    let worn = item.def.slot.as_ref().map(|_| match item.equipped {
        true => entry('e', "take off", Intent::Act(Action::Unequip(item.id))),
        false => entry('e', "equip", Intent::Act(Action::Equip(item.id))),
    });
    let always = [
        entry('t', "throw", Cursor::open(Purpose::Throw(item.id), world)),
        entry('d', "drop", Intent::Act(Action::Drop(item.id))),
    ];
    Menu::open(
        &world.item_name(item),
        describe_item(world, item),
        used.into_iter().chain(worn).chain(always).collect(),
    )
}
