//! What a key or a click does on the map, given what the player knows.

use super::cursor::CursorPurpose;
use super::inventory;
use super::menu::{Menu, MenuEntry};
use super::prompt::PromptKind;
use super::screen::{Intent, Screen};
use crate::player::{Goal, Knowledge, Recollection};
use crate::rules::check;
use crate::scene::key_commands::KeyCommand;
use crate::scene::key_map::KeyMap;
use crate::scene::keys::Key;
use crate::scene::labels::describe_ability;
use crate::scene::session::SessionRequest;
use crate::world::World;
use shiver_sdk::{Action, ActorId, Dir, Id, Pos, Rect, Text};

const ONLY_WATCHING: &str = "In this game you only watch.";

/// What a key does when no screen is open.
pub fn press_on_map(key: Key, world: &World, keys: &KeyMap) -> Intent {
    if let Key::Click(pos) = key {
        return if keys.steers {
            click(pos, world, keys)
        } else {
            Intent::Notify(ONLY_WATCHING.into())
        };
    }
    match keys.command(key) {
        Some(command) => Intent::Command(command),
        None if matches!(key, Key::Wheel(_) | Key::Entry(_) | Key::Escape) => Intent::Nothing,
        None => {
            let advice = keys.fill_in_keys("Press {help} for the keys that do.");
            Intent::Notify(format!("The key {key} does nothing. {advice}"))
        }
    }
}

pub fn command_intent(command: KeyCommand, world: &World, keys: &KeyMap) -> Intent {
    match command {
        KeyCommand::Move(_) | KeyCommand::Run(_) if !keys.steers => {
            Intent::Notify(ONLY_WATCHING.into())
        }
        KeyCommand::Move(dir) => step_or_dig(world, dir, keys),
        KeyCommand::Run(dir) => Intent::StartErrand(Goal::Run(dir)),
        KeyCommand::Wait => Intent::Act(Action::Wait),
        KeyCommand::Rest => Intent::StartErrand(Goal::Rest),
        KeyCommand::Explore if keys.is_scripted => Intent::StartErrand(Goal::ExploreItemByItem),
        KeyCommand::Explore if urgent_status(world, keys).is_some() => {
            Intent::StartErrand(Goal::Search)
        }
        KeyCommand::Explore => Intent::StartErrand(Goal::Explore),
        KeyCommand::Fight => Intent::Fight,
        KeyCommand::Stairs(way) if is_allowed(world, &Action::Stairs(way)) => {
            Intent::Act(Action::Stairs(way))
        }
        KeyCommand::Stairs(way) if urgent_status(world, keys).is_some() => {
            Intent::StartErrand(Goal::Flee(way))
        }
        KeyCommand::Stairs(way) => Intent::StartErrand(Goal::Stairs(way)),
        KeyCommand::PickUp => inventory::pick_up(world, keys),
        KeyCommand::Inventory => inventory::inventory_menu(world, keys),
        KeyCommand::Throw => inventory::throw_menu(world, keys),
        KeyCommand::Abilities => abilities_menu(world),
        KeyCommand::Ability(id) => Intent::open_cursor(CursorPurpose::Ability(id), world),
        KeyCommand::Encounter(id) => Intent::OpenEncounter(id),
        KeyCommand::CloseDoor => close_door(world),
        KeyCommand::Pause => Intent::TogglePause,
        KeyCommand::Faster => Intent::SpeedUp,
        KeyCommand::Slower => Intent::SlowDown,
        KeyCommand::Look => Intent::open_cursor(CursorPurpose::Look, world),
        KeyCommand::History => Intent::Push(Screen::History { lines_back: 0 }),
        KeyCommand::Menu => commands_menu(keys),
        KeyCommand::Help => Intent::Push(Screen::Help { scroll: 0 }),
        KeyCommand::Report => Intent::open_prompt(PromptKind::BugReport),
        KeyCommand::Mods => Intent::ShowMods,
        KeyCommand::Title => Intent::ShowTitle,
        KeyCommand::Abandon => {
            let question = "End this run for good? Press y if so.".into();
            Intent::confirm(question, Key::Char('y'), Intent::Abandon)
        }
        KeyCommand::Console => Intent::open_prompt(PromptKind::Console),
        KeyCommand::Overlay => Intent::ToggleDebugOverlay,
        KeyCommand::Redo => Intent::Session(SessionRequest::RedoLastTurn),
        KeyCommand::Exit if world.is_over() => Intent::Exit,
        KeyCommand::Exit => {
            let key = keys.key_for("exit").unwrap_or(Key::Enter);
            let question = format!("Press {key} again to exit. The run is saved.");
            Intent::confirm(question, key, Intent::Exit)
        }
    }
}

/// The status that should hurry the player, if there is one. None hurries a script.
pub fn urgent_status<'a>(world: &'a World, keys: &KeyMap) -> Option<(&'a Id, &'a Text)> {
    let mut statuses = world.player().active_statuses(&world.defs);
    let (id, status) = statuses.find(|(_, def)| def.urgent && !keys.is_scripted)?;
    Some((id, &status.about.description))
}

fn is_allowed(world: &World, action: &Action) -> bool {
    check(world, ActorId::PLAYER, action.clone()).is_ok()
}

/// A click attacks an enemy that is in reach, acts on the player's own cell, or else goes there.
fn click(pos: Pos, world: &World, keys: &KeyMap) -> Intent {
    let knowledge = Knowledge::of(world);
    if let Some(enemy) = knowledge.enemies().iter().find(|enemy| enemy.pos == pos)
        && is_allowed(world, &Action::Attack(enemy.id))
    {
        return Intent::Act(Action::Attack(enemy.id));
    }
    let here = world.player().pos;
    let Some(dir) = here.direction_to(pos) else { return click_on_player(&knowledge, keys) };
    let is_possible = |action| is_allowed(world, &action);
    if here + dir == pos && (is_possible(Action::Move(dir)) || is_possible(Action::Dig(dir))) {
        return step_or_dig(world, dir, keys);
    }
    Intent::StartErrand(Goal::Cell(pos))
}

/// Picks up what is underfoot, or else takes the stairs, or else waits.
fn click_on_player(knowledge: &Knowledge, keys: &KeyMap) -> Intent {
    let here = knowledge.world.player().pos;
    if knowledge.items(Rect::around(here, 0)).any(|(_, item)| item.corpse_of.is_none()) {
        return inventory::pick_up(knowledge.world, keys);
    }
    match knowledge.terrain(here).and_then(|terrain| terrain.def.stairs) {
        Some(way) => Intent::Act(Action::Stairs(way)),
        None => Intent::Act(Action::Wait),
    }
}

fn step_or_dig(world: &World, dir: Dir, keys: &KeyMap) -> Intent {
    if is_allowed(world, &Action::Move(dir)) || !is_allowed(world, &Action::Dig(dir)) {
        return Intent::Act(Action::Move(dir));
    }
    let dig = Intent::Act(Action::Dig(dir));
    // The player may have meant to step aside.
    if world.is_threatened(world.player().pos) && !keys.is_scripted {
        let question = "A blow is about to fall here. Dig anyway? Press Enter if so.";
        return Intent::confirm(question.into(), Key::Enter, dig);
    }
    dig
}

/// Attacks an enemy that is in reach, or else steps toward the nearest, or after one that has just
/// gone out of sight.
pub fn fight(world: &World, keys: &KeyMap, recollection: &Recollection) -> Intent {
    let knowledge = recollection.knowledge(world);
    let here = world.player().pos;
    let is_marked = |pos| !keys.is_scripted && world.is_threatened(pos);
    let ask = |question: &str, intent| {
        let key = Key::yes_after(keys.key_for("fight"));
        Intent::confirm(format!("{question} Press {key} if so."), key, intent)
    };

    let enemies = knowledge.enemies();
    for enemy in &enemies {
        let attack = Action::Attack(enemy.id);
        if !is_allowed(world, &attack) {
            continue;
        }
        if is_marked(here) {
            return ask("A blow is about to fall here. Attack anyway?", Intent::Act(attack));
        }
        return Intent::Act(attack);
    }
    let trail = recollection.trail(&knowledge).filter(|_| !keys.is_scripted);
    let Some(goal) = enemies.first().map(|enemy| enemy.pos).or(trail) else {
        return Intent::Notify("No enemy is in sight.".into());
    };
    let Some(dir) = knowledge.step_toward(&[goal]) else {
        return Intent::Notify("You know no way to it.".into());
    };
    let step = Intent::Act(Action::Move(dir));
    // A step from safety onto a mark raises a question whichever key asks for it.
    if is_marked(here + dir) && knowledge.danger(here).is_some() {
        return ask("A blow is about to fall there. Step there anyway?", step);
    }
    step
}

fn close_door(world: &World) -> Intent {
    match Dir::ALL.into_iter().map(Action::Close).find(|action| is_allowed(world, action)) {
        Some(action) => Intent::Act(action),
        None => Intent::Notify("No door beside you can be closed.".into()),
    }
}

fn abilities_menu(world: &World) -> Intent {
    let mut entries = Vec::new();
    for id in world.abilities(world.player()) {
        let aim = Intent::open_cursor(CursorPurpose::Ability(id.clone()), world);
        entries.push(MenuEntry::new(describe_ability(world, id), aim));
    }
    Intent::open_lettered_menu("Abilities", "You have no abilities.", entries)
}

fn commands_menu(keys: &KeyMap) -> Intent {
    let bindings = keys.listed().iter().filter(|binding| binding.command != KeyCommand::Menu);
    let entries = bindings.map(|binding| MenuEntry {
        key: binding.keys.first().copied(),
        ..MenuEntry::new(binding.label.clone(), Intent::Command(binding.command.clone()))
    });
    Intent::open_menu(Menu::new("Commands", String::new(), entries.collect()))
}
