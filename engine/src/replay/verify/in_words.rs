//! Describes actors, actions, effects and choices in a few words.
//!
//! An action or an effect that has no wording of its own here is described from its `Debug` form,
//! so a new one needs no change to this file.

use shiver_sdk::abi::Choice;
use shiver_sdk::{Action, ActorId, Effect, Place};
use std::fmt;

/// Displays a value in a few words, such as `attack the player`.
pub struct InWords<'a, T>(pub &'a T);

impl fmt::Display for InWords<'_, ActorId> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self.0 == ActorId::PLAYER { f.write_str("the player") } else { self.0.fmt(f) }
    }
}

impl fmt::Display for InWords<'_, Action> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Action::Attack(target) => write!(f, "attack {}", InWords(target)),
            Action::Ability(ability, Some(pos)) => write!(f, "use {ability} at {pos}"),
            Action::Ability(ability, None) => write!(f, "use {ability}"),
            Action::Throw(item, pos) => write!(f, "throw {item} at {pos}"),
            other => f.write_str(&words_from_debug(other)),
        }
    }
}

impl fmt::Display for InWords<'_, Effect> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Effect::Damage { target, amount, kind, .. } => {
                write!(f, "damage {} by {amount}", InWords(target))?;
                if let Some(kind) = kind {
                    write!(f, " {kind}")?;
                }
                Ok(())
            }
            Effect::Heal { target, amount, .. } => {
                write!(f, "heal {} by {amount}", InWords(target))
            }
            Effect::ChangeStat { target, stat, by, .. } => {
                write!(f, "{by:+} {stat} for {}", InWords(target))
            }
            Effect::Spawn { spawn, .. } => write!(f, "spawn {} at {}", spawn.kind, spawn.pos),
            Effect::Give { kind, to: Place::Carried(to), .. } => {
                write!(f, "give {kind} to {}", InWords(to))
            }
            Effect::SetTile { pos, cell, .. } => write!(f, "make {pos} {}", cell.tile),
            Effect::Say { message, .. } => write!(f, "say {:?}", message.template),
            other => f.write_str(&words_from_debug(other)),
        }
    }
}

impl fmt::Display for InWords<'_, Choice> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Choice::Action(action) => InWords(action).fmt(f),
            Choice::Effect(effect) => write!(f, "change it to {}", InWords(&**effect)),
            Choice::Refuse(reason) => write!(f, "refuse with {reason:?}"),
            Choice::Level(layout) => {
                // A level is too large to describe, so a checksum shows whether two of them differ.
                let checksum = crc32fast::hash(&shiver_sdk::wire::encode(layout));
                let monsters = layout.monsters.len();
                let items = layout.items.len();
                write!(
                    f,
                    "lay out level {checksum:08x}, with {monsters} monsters and {items} items"
                )
            }
            Choice::Page(page) => {
                let text = format!("{} {}", page.result, page.text);
                write!(f, "tell {:?}", text.trim())?;
                for option in &page.options {
                    write!(f, " [{}] {}", option.id, option.text)?;
                }
                Ok(())
            }
            Choice::Option(_) | Choice::Unknown => f.write_str("something unknown"),
        }
    }
}

/// Turns a value's `Debug` form into lower-case words: `PickUp(ItemId(4))` becomes `pick up 4`.
fn words_from_debug(value: &impl fmt::Debug) -> String {
    let mut debug = format!("{value:?}");
    for wrapper in ["ActorId", "ItemId", "Some", "Pos"] {
        debug = debug.replace(wrapper, "");
    }

    let mut spaced = String::new();
    for character in debug.chars() {
        if matches!(character, '(' | ')' | '{' | '}') {
            spaced.push(' ');
            continue;
        }
        if character.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(character.to_ascii_lowercase());
    }

    let words: Vec<&str> = spaced.split_whitespace().collect();
    words.join(" ").replace(" ,", ",")
}
