//! Which key gives which command in a run.

use super::key_commands::{Availability, BUILTIN_COMMANDS, KeyCommand, move_name};
use super::keys::{Key, movement_chars};
use crate::diagnostic::Diagnostic;
use crate::world::{Pilot, World};
use shiver_sdk::{Dir, Id};

/// Other keys for a command. It takes them from whichever commands had them before.
#[derive(Debug, Clone)]
pub struct Rebinding {
    /// The command's name in the settings file.
    pub command: String,
    pub keys: Vec<Key>,
}

pub struct Binding {
    /// The command's name in the settings file.
    pub name: String,
    pub keys: Vec<Key>,
    pub label: String,
    pub command: KeyCommand,
}

/// Every command of a run, with its keys.
pub struct KeyMap {
    /// The moves come first, in the order of `Dir::ALL`.
    bindings: Vec<Binding>,
    /// A warning for each mod's command that asked for a key that was taken.
    pub clashes: Vec<Diagnostic>,
    /// Whether the keys steer the player. If not, those for moving only move a cursor.
    pub steers: bool,
    /// Whether the keys come from a script. They then keep the meanings that they have in Shiver 0.1.
    pub is_scripted: bool,
}

impl KeyMap {
    /// The default bindings, then the mods' commands in load order, and over those the player's
    /// own.
    pub fn new(
        world: &World,
        is_whole_game: bool,
        can_debug: bool,
        rebindings: &[Rebinding],
    ) -> Self {
        let steers = world.pilot() == Pilot::Commands;
        let mut map =
            Self { bindings: Vec::new(), clashes: Vec::new(), steers, is_scripted: false };
        for dir in Dir::ALL {
            let mut keys = movement_chars(dir).map(Key::Char).to_vec();
            keys.push(Key::Arrow(dir));
            map.add(move_name(dir), keys, "move", KeyCommand::Move(dir));
        }
        for builtin in BUILTIN_COMMANDS {
            let is_available = match builtin.availability {
                Availability::Always => true,
                Availability::PlayerActs => steers,
                Availability::HasClock => world.game.clock.is_some(),
                Availability::WholeGame => is_whole_game,
                Availability::Debugging => can_debug,
            };
            if is_available {
                map.add(
                    builtin.name,
                    builtin.keys.to_vec(),
                    builtin.label,
                    builtin.command.clone(),
                );
            }
        }
        map.add_mod_commands(world, rebindings);
        for rebinding in rebindings {
            map.rebind(rebinding);
        }
        map
    }

    /// Adds a command, with those of `keys` that are free.
    fn add(&mut self, name: &str, mut keys: Vec<Key>, label: &str, command: KeyCommand) {
        keys.retain(|&key| self.binding_of(key).is_none());
        self.bindings.push(Binding { name: name.into(), keys, label: label.into(), command });
    }

    fn add_mod_commands(&mut self, world: &World, rebindings: &[Rebinding]) {
        let load_order = |id: &Id| world.defs.mods.iter().position(|info| *info.id == *id.owner());
        let mut commands: Vec<_> = world.commands().collect();
        commands.sort_by_key(|(id, _)| load_order(id));
        for (id, def) in commands {
            let key = def.key.map(|key| Key::Char(key.0));
            let is_rebound = rebindings.iter().any(|rebinding| *rebinding.command == **id);
            if let Some(key) = key
                && !is_rebound
                && let Some(holder) = self.binding_of(key)
            {
                self.clashes.push(clash_warning(id, key, holder));
            }
            let command = match (&def.ability, &def.opens) {
                (Some(ability), _) => KeyCommand::Ability(ability.0.clone()),
                (None, Some(encounter)) => KeyCommand::Encounter(encounter.0.clone()),
                (None, None) => continue,
            };
            self.add(id, key.into_iter().collect(), &def.about.name, command);
        }
    }

    /// Does nothing if this run does not have the command.
    fn rebind(&mut self, rebinding: &Rebinding) {
        let found = self.bindings.iter().position(|binding| binding.name == rebinding.command);
        let Some(index) = found else { return };
        for binding in &mut self.bindings {
            binding.keys.retain(|key| !rebinding.keys.contains(key));
        }
        self.bindings[index].keys.clone_from(&rebinding.keys);
    }

    /// The binding that has `key`. A move also has its keys with Shift, unless something else does.
    pub fn binding_of(&self, key: Key) -> Option<&Binding> {
        if let Some(exact) = self.bindings.iter().find(|binding| binding.keys.contains(&key)) {
            return Some(exact);
        }
        let unshifted = key.unshifted()?;
        let mut moves = self.bindings.iter().take(Dir::ALL.len());
        moves.find(|binding| binding.keys.contains(&unshifted))
    }

    /// The letters that are bound with Control.
    pub fn control_letters(&self) -> String {
        let keys = self.bindings.iter().flat_map(|binding| &binding.keys);
        keys.filter_map(|key| if let Key::Control(letter) = key { Some(*letter) } else { None })
            .collect()
    }

    pub(super) fn move_keys(&self, dir: Dir) -> &[Key] {
        &self.bindings[dir as usize].keys
    }

    /// The bindings that the help and the menu list, which are all but the moves.
    pub(super) fn listed(&self) -> &[Binding] {
        &self.bindings[Dir::ALL.len()..]
    }

    pub(super) fn command(&self, key: Key) -> Option<KeyCommand> {
        let binding = self.binding_of(key)?;
        if let KeyCommand::Move(dir) = binding.command
            && !binding.keys.contains(&key)
        {
            // The key is the move's with Shift.
            return Some(KeyCommand::Run(dir));
        }
        Some(binding.command.clone())
    }

    /// The first key of the command that has this name in the settings file.
    pub(super) fn key_for(&self, name: &str) -> Option<Key> {
        self.keys_for(name).first().copied()
    }

    /// Every key of the command that has this name in the settings file.
    pub(super) fn keys_for(&self, name: &str) -> &[Key] {
        let binding = self.bindings.iter().find(|binding| binding.name == name);
        binding.map_or(&[], |binding| &binding.keys)
    }

    /// Replaces each command's name in braces, such as `{look}`, with the command's key.
    pub(super) fn fill_in_keys(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for binding in self.listed() {
            let key = match binding.keys.first() {
                Some(key) => key.to_string(),
                None => format!("\"{}\" in the menu", binding.label),
            };
            text = text.replace(&format!("{{{}}}", binding.name), &key);
        }
        text
    }
}

fn clash_warning(command: &Id, key: Key, holder: &Binding) -> Diagnostic {
    let label = &holder.label;
    Diagnostic::warning(format!(
        "the command `{command}` cannot have the key `{key}`, which is for \"{label}\""
    ))
    .hint("it is still in the menu, under Enter; give it another `key`")
}
