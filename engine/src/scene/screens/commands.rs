//! What each command comes to, given what the player knows.

use super::{Asking, Cursor, Entry, Intent, Menu, Prompt, Purpose, Screen, pack};
use crate::player::{Goal, Knowledge};
use crate::rules::check;
use crate::scene::bindings::Command;
use crate::scene::paint::describe_ability;
use crate::scene::{Key, KeyMap, SessionRequest};
use crate::world::World;
use shiver_sdk::{Action, ActorId, Dir, Pos, Rect};

fn is_allowed(world: &World, action: &Action) -> bool {
    check(world, ActorId::PLAYER, action.clone()).is_ok()
}

fn confirm(question: String, yes: Key, then: Intent) -> Intent {
    Intent::Push(Screen::Confirm { question, yes, then: then.into() })
}

pub fn obey(command: Command, world: &World, keys: &KeyMap) -> Intent {
    let allowed = |action: &Action| is_allowed(world, action);
    match command {
        Command::Move(_) | Command::Run(_) if world.game.brain.is_some() => Intent::Nothing,
        Command::Move(dir) if !allowed(&Action::Move(dir)) && allowed(&Action::Dig(dir)) => {
            Intent::Act(Action::Dig(dir))
        }
        Command::Move(dir) => step(world, dir),
        Command::Run(dir) => Intent::Start(Goal::Run(dir)),
        Command::Wait => Intent::Act(Action::Wait),
        Command::Rest => Intent::Start(Goal::Rest),
        Command::Explore => Intent::Start(Goal::Explore),
        Command::Fight => fight(world),
        Command::Stairs(way) if allowed(&Action::Stairs(way)) => Intent::Act(Action::Stairs(way)),
        Command::Stairs(way) => Intent::Start(Goal::Stairs(way)),
        Command::PickUp => pack::pick_up(world),
        Command::Inventory => pack::inventory(world),
        Command::Throw => pack::throw(world),
        Command::Abilities => {
            let abilities = world.abilities(world.player()).into_iter();
            let entries = abilities.map(|id| {
                (describe_ability(world, id), Cursor::open(Purpose::Ability(id.clone()), world))
            });
            Menu::lettered("Abilities", "You have no abilities.", entries)
        }
        Command::Ability(id) => Cursor::open(Purpose::Ability(id), world),
        Command::CloseDoor => {
            let door = Dir::ALL.into_iter().map(Action::Close).find(allowed);
            door.map_or(Intent::Tell("No door beside you can be closed.".into()), Intent::Act)
        }
        Command::Look => Cursor::open(Purpose::Look, world),
        Command::Report => Prompt::open(Asking::Note),
        Command::Console => Prompt::open(Asking::Console),
        Command::Redo => Intent::Session(SessionRequest::RedoLastTurn),
        // These depend on the stack, which follows them itself.
        Command::Mods
        | Command::Overlay
        | Command::Title
        | Command::Pause
        | Command::Faster
        | Command::Slower => Intent::Nothing,
        Command::History => Intent::Push(Screen::History(0)),
        Command::Help => Intent::Push(Screen::Help(0)),
        Command::Menu => {
            let bindings = keys.listed().iter().filter(|it| it.command != Command::Menu);
            let entries = bindings.map(|it| Entry {
                key: it.keys.first().copied(),
                label: it.label.clone(),
                intent: Intent::Obey(it.command.clone()),
            });
            Menu::open("Commands", String::new(), entries.collect())
        }
        Command::Abandon => {
            confirm("End this run for good? Press y if so.".into(), Key::Char('y'), Intent::Abandon)
        }
        Command::Exit => {
            let key = keys.key("exit").unwrap_or(Key::Enter);
            confirm(format!("Press {key} again to exit. The run is saved."), key, Intent::Exit)
        }
    }
}

/// A click strikes an enemy that is in reach, does what is plain underfoot, or else goes there.
pub fn click(pos: Pos, world: &World, keys: &KeyMap) -> Intent {
    let (knowledge, here) = (Knowledge::of(world), world.player().pos);
    let blow = knowledge.enemies().iter().find(|it| it.pos == pos).map(|it| Action::Attack(it.id));
    let has_items =
        knowledge.items(Rect::around(here, 0)).any(|(_, item)| item.corpse_of.is_none());
    match (blow.filter(|blow| is_allowed(world, blow)), here.direction_to(pos)) {
        _ if world.game.brain.is_some() => Intent::Nothing,
        (Some(blow), _) => Intent::Act(blow),
        (_, None) if has_items => pack::pick_up(world),
        (_, None) => Intent::Act(
            knowledge
                .terrain(here)
                .and_then(|it| it.def.stairs)
                .map_or(Action::Wait, Action::Stairs),
        ),
        (_, Some(dir)) if here + dir == pos && is_allowed(world, &Action::Move(dir)) => {
            obey(Command::Move(dir), world, keys)
        }
        _ => Intent::Start(Goal::Cell(pos)),
    }
}

/// A step, which asks first if it leads from safety into danger. The answer is not the same key,
/// which may be held down.
fn step(world: &World, dir: Dir) -> Intent {
    let (knowledge, here, act) =
        (Knowledge::of(world), world.player().pos, Intent::Act(Action::Move(dir)));
    let is_a_step =
        knowledge.actor_at(here + dir).is_none() && is_allowed(world, &Action::Move(dir));
    match knowledge.danger(here + dir).filter(|_| is_a_step && knowledge.danger(here).is_none()) {
        Some(danger) => {
            confirm(format!("Step into the {danger}? Press Enter if so."), Key::Enter, act)
        }
        None => act,
    }
}

fn fight(world: &World) -> Intent {
    let knowledge = Knowledge::of(world);
    let enemies = knowledge.enemies();
    if let Some(attack) =
        enemies.iter().map(|enemy| Action::Attack(enemy.id)).find(|it| is_allowed(world, it))
    {
        return Intent::Act(attack);
    }
    match enemies.first().map(|enemy| knowledge.step_toward(&[enemy.pos])) {
        Some(Some(dir)) => step(world, dir),
        Some(None) => Intent::Tell("You know no way to it.".into()),
        None => Intent::Tell("No enemy is in sight.".into()),
    }
}
