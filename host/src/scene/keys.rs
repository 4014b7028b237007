//! Keys, and the commands that they are bound to.

use crate::content::Definitions;
use crate::diagnostic::Diagnostic;
use shiver_sdk::{Dir, Id, Way};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// An arrow, or a key of the number pad that does not send a digit.
    Arrow(Dir),
    ShiftArrow(Dir),
    Enter,
    Escape,
    Tab,
    Backspace,
}

impl From<char> for Key {
    fn from(c: char) -> Self {
        match c {
            '\n' | '\r' => Self::Enter,
            '\x1b' => Self::Escape,
            '\t' => Self::Tab,
            '\x08' | '\x7f' => Self::Backspace,
            c => Self::Char(c),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(c) => write!(f, "{c}"),
            other => write!(f, "{other:?}"),
        }
    }
}

impl Key {
    /// Types it into `text`, which holds at most so many bytes.
    pub fn edit(self, text: &mut String, limit: usize) {
        match self {
            Self::Char(c) if text.len() < limit && !c.is_control() => text.push(c),
            Self::Backspace => _ = text.pop(),
            _ => {}
        }
    }

    /// The direction that it stands for, and whether it is shifted.
    pub fn direction(self) -> Option<(Dir, bool)> {
        // In the order of `Dir::ALL`.
        const LAYOUTS: [&str; 3] = ["wdsaeczq", "kljhunby", "86249317"];
        match self {
            Self::Arrow(dir) => Some((dir, false)),
            Self::ShiftArrow(dir) => Some((dir, true)),
            Self::Char(c) => {
                let place = LAYOUTS.iter().find_map(|keys| keys.find(c.to_ascii_lowercase()))?;
                Some((Dir::ALL[place], c.is_ascii_uppercase()))
            }
            _ => None,
        }
    }
}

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
    Look,
    History,
    Menu,
    Help,
    Report,
    Mods,
    Console,
    Overlay,
    Redo,
    Exit,
    /// A mod's command, by its ability.
    Ability(Id),
}

pub struct Binding {
    /// `None` for a mod's command that has no key, or lost it in a clash.
    pub key: Option<Key>,
    pub label: String,
    pub command: Command,
}

/// Every command but the moves, with its key.
pub struct KeyMap {
    pub(super) bindings: Vec<Binding>,
    pub clashes: Vec<Diagnostic>,
}

impl KeyMap {
    /// The default bindings, then the mods' commands in load order.
    pub fn new(defs: &Definitions, can_debug: bool) -> Self {
        let built_in = [
            ('.', "wait a turn", Command::Wait),
            ('r', "rest until healed", Command::Rest),
            ('o', "explore", Command::Explore),
            ('\t', "fight the nearest enemy", Command::Fight),
            ('>', "go down, or to the stairs", Command::Stairs(Way::Down)),
            ('<', "go up, or to the stairs", Command::Stairs(Way::Up)),
            ('g', "pick up", Command::PickUp),
            ('i', "inventory", Command::Inventory),
            ('t', "throw", Command::Throw),
            ('f', "use an ability", Command::Abilities),
            ('+', "close a door", Command::CloseDoor),
            ('v', "look", Command::Look),
            ('m', "message history", Command::History),
            ('\n', "menu of commands", Command::Menu),
            ('?', "help", Command::Help),
            ('M', "mods and settings", Command::Mods),
            ('!', "report a bug at this turn", Command::Report),
            ('x', "exit; the run is saved", Command::Exit),
        ];
        let debugging = [
            ('`', "debug console", Command::Console),
            ('~', "debug overlay", Command::Overlay),
            ('\\', "play the last turn again", Command::Redo),
        ];
        let bindings = built_in.into_iter().chain(debugging.into_iter().filter(|_| can_debug)).map(
            |(key, label, command)| Binding { key: Some(key.into()), label: label.into(), command },
        );
        let mut map = Self { bindings: bindings.collect(), clashes: Vec::new() };
        let mut commands: Vec<_> = defs.commands.iter().collect();
        commands.sort_by_key(|(id, _)| defs.mods.iter().position(|info| *info.id == *id.owner()));
        for (id, def) in commands {
            let mut key = def.key.map(|key| Key::Char(key.0));
            if let Some(taken) = key.take_if(|key| map.command(*key).is_some()) {
                let holder = map
                    .bindings
                    .iter()
                    .find(|it| it.key == Some(taken))
                    .map_or("move", |it| &it.label);
                let clash = Diagnostic::warning(format!(
                    "the command `{id}` cannot have the key `{taken}`, which is for \"{holder}\""
                ));
                map.clashes.push(
                    clash.hint("it is still in the menu, under Enter; give it another `key`"),
                );
            }
            map.bindings.push(Binding {
                key,
                label: def.about.name.to_string(),
                command: Command::Ability(def.ability.0.clone()),
            });
        }
        map
    }

    pub(super) fn command(&self, key: Key) -> Option<Command> {
        match (key.direction(), key) {
            (Some((dir, false)), _) => Some(Command::Move(dir)),
            (Some((dir, true)), _) => Some(Command::Run(dir)),
            (None, Key::Char('5')) => Some(Command::Wait),
            _ => self
                .bindings
                .iter()
                .find(|binding| binding.key == Some(key))
                .map(|binding| binding.command.clone()),
        }
    }
}
