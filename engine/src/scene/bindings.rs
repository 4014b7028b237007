//! The commands, and the keys that they are bound to.

use super::keys::{Key, LAYOUTS};
use crate::diagnostic::Diagnostic;
use crate::world::World;
use shiver_sdk::{Dir, Id, Way};

/// Something that a key does on the map.
#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    Move(Dir),
    Run(Dir),
    Wait,
    Rest,
    Explore,
    Fight,
    Stairs(Way),
    PickUp,
    Inventory,
    Throw,
    Abilities,
    CloseDoor,
    Pause,
    Faster,
    Slower,
    Look,
    History,
    Menu,
    Help,
    Report,
    Mods,
    Title,
    Abandon,
    Console,
    Overlay,
    Redo,
    Exit,
    /// A mod's command, by its ability.
    Ability(Id),
}

/// Which runs have a command.
#[derive(Clone, Copy)]
enum When {
    Always,
    /// The player is not played by a brain.
    Acting,
    Clocked,
    /// It is a whole game, not a scenario.
    Whole,
    Debugging,
}

/// In the order of `Dir::ALL`.
const MOVES: [&str; 8] =
    ["north", "east", "south", "west", "north_east", "south_east", "south_west", "north_west"];

/// Each command's name in the settings, its keys, and its label.
const BUILT_IN: [(&str, &str, &str, Command, When); 26] = [
    ("wait", ". 5", "wait a turn", Command::Wait, When::Always),
    ("rest", "r", "rest until healed", Command::Rest, When::Acting),
    ("explore", "o", "explore", Command::Explore, When::Acting),
    ("fight", "Tab", "fight the nearest enemy", Command::Fight, When::Acting),
    ("down", ">", "go down, or to the stairs", Command::Stairs(Way::Down), When::Acting),
    ("up", "<", "go up, or to the stairs", Command::Stairs(Way::Up), When::Acting),
    ("pick_up", "g ,", "pick up", Command::PickUp, When::Acting),
    ("inventory", "i", "inventory", Command::Inventory, When::Acting),
    ("throw", "t", "throw", Command::Throw, When::Acting),
    ("abilities", "f", "use an ability", Command::Abilities, When::Acting),
    ("close", "+", "close a door", Command::CloseDoor, When::Acting),
    ("pause", "Space", "pause, or go on", Command::Pause, When::Clocked),
    ("faster", "+ =", "speed the clock up", Command::Faster, When::Clocked),
    ("slower", "-", "slow the clock down", Command::Slower, When::Clocked),
    ("look", "v", "look", Command::Look, When::Always),
    ("history", "m", "message history", Command::History, When::Always),
    ("menu", "Enter", "menu of commands", Command::Menu, When::Always),
    ("help", "?", "help", Command::Help, When::Always),
    ("mods", "M", "mods and settings", Command::Mods, When::Always),
    ("report", "!", "report a bug at this turn", Command::Report, When::Always),
    ("title", "T", "other games and past runs", Command::Title, When::Whole),
    ("abandon", "", "abandon this run", Command::Abandon, When::Whole),
    ("exit", "x", "exit; the run is saved", Command::Exit, When::Always),
    ("console", "`", "debug console", Command::Console, When::Debugging),
    ("overlay", "~", "debug overlay", Command::Overlay, When::Debugging),
    ("redo", "\\", "play the last turn again", Command::Redo, When::Debugging),
];

/// The names of the commands that no mod supplies.
pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
    MOVES.into_iter().chain(BUILT_IN.iter().map(|command| command.0))
}

/// Other keys for some commands, by name. Each takes its keys from whatever had them before.
pub type Rebinding = Vec<(String, Vec<Key>)>;

pub struct Binding {
    pub name: String,
    pub keys: Vec<Key>,
    pub label: String,
    pub command: Command,
}

/// Every command of a run, with its keys.
pub struct KeyMap {
    bindings: Vec<Binding>,
    pub clashes: Vec<Diagnostic>,
}

impl KeyMap {
    /// The default bindings, the mods' commands in load order, and over those the player's own.
    pub fn new(world: &World, is_whole: bool, can_debug: bool, rebinding: &Rebinding) -> Self {
        let mut map = Self { bindings: Vec::new(), clashes: Vec::new() };
        for (dir, name) in Dir::ALL.into_iter().zip(MOVES) {
            let letters = LAYOUTS.map(|layout| Key::Char(layout.as_bytes()[dir as usize].into()));
            map.add(name, [&letters[..], &[Key::Arrow(dir)]].concat(), "move", Command::Move(dir));
        }
        for (name, keys, label, command, when) in BUILT_IN {
            let has =
                [true, world.game.brain.is_none(), world.game.clock.is_some(), is_whole, can_debug];
            if has[when as usize] {
                map.add(name, keys.split(' ').filter_map(Key::named).collect(), label, command);
            }
        }
        let mut commands: Vec<_> = world.commands().collect();
        commands
            .sort_by_key(|(id, _)| world.defs.mods.iter().position(|info| *info.id == *id.owner()));
        for (id, def) in commands {
            let key = def.key.map(|key| Key::Char(key.0));
            let taken = key.filter(|_| rebinding.iter().all(|(name, _)| **name != **id));
            if let Some((taken, holder)) = taken.and_then(|key| Some((key, map.holder(key)?))) {
                let clash = Diagnostic::warning(format!(
                    "the command `{id}` cannot have the key `{taken}`, which is for \"{}\"",
                    holder.label
                ));
                map.clashes.push(
                    clash.hint("it is still in the menu, under Enter; give it another `key`"),
                );
            }
            map.add(
                id,
                key.into_iter().collect(),
                &def.about.name,
                Command::Ability(def.ability.0.clone()),
            );
        }
        for (name, keys) in rebinding {
            if let Some(at) = map.bindings.iter().position(|it| it.name == *name) {
                map.bindings.iter_mut().for_each(|it| it.keys.retain(|key| !keys.contains(key)));
                map.bindings[at].keys.clone_from(keys);
            }
        }
        map
    }

    /// Adds a command, with those of `keys` that are free.
    fn add(&mut self, name: &str, mut keys: Vec<Key>, label: &str, command: Command) {
        keys.retain(|&key| self.holder(key).is_none());
        self.bindings.push(Binding { name: name.into(), keys, label: label.into(), command });
    }

    /// What has `key`. A move has it with Shift too, unless something else does.
    fn holder(&self, key: Key) -> Option<&Binding> {
        let exact = self.bindings.iter().find(|it| it.keys.contains(&key));
        exact.or_else(|| {
            self.moves().iter().find(|it| key.unshifted().is_some_and(|key| it.keys.contains(&key)))
        })
    }

    pub(super) fn moves(&self) -> &[Binding] {
        &self.bindings[..MOVES.len().min(self.bindings.len())]
    }

    /// All but the moves.
    pub(super) fn listed(&self) -> &[Binding] {
        &self.bindings[MOVES.len()..]
    }

    pub(super) fn command(&self, key: Key) -> Option<Command> {
        let binding = self.holder(key)?;
        Some(match binding.command {
            Command::Move(dir) if !binding.keys.contains(&key) => Command::Run(dir),
            ref command => command.clone(),
        })
    }

    /// The first key of the command that has this name in the settings.
    pub(super) fn key(&self, name: &str) -> Option<Key> {
        self.bindings.iter().find(|it| it.name == name)?.keys.first().copied()
    }

    /// `text`, with the key of each command that it names in braces.
    pub(super) fn spell(&self, text: &str) -> String {
        self.listed().iter().fold(text.into(), |text, binding| {
            let key = binding
                .keys
                .first()
                .map_or_else(|| format!("\"{}\" in the menu", binding.label), Key::to_string);
            text.replace(&format!("{{{}}}", binding.name), &key)
        })
    }
}
