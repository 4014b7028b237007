//! Advice that is shown the first time it applies: the host's advice about keys, and each mod's
//! about what it defines.

use super::key_map::KeyMap;
use crate::content::{BuiltinStat, DefInfo};
use crate::player::Knowledge;
use shiver_sdk::{Id, Rect};
use std::collections::BTreeSet;

/// How far from the player a tile can be and still give its hint.
const MAX_TILE_DISTANCE: i32 = 32;

/// A hint that is on the screen.
pub struct Hint {
    pub text: String,
    /// The turn when it was given.
    pub turn: u32,
}

/// Picks the first hint that is offered to it and has not been shown before.
struct HintPicker<'a> {
    /// The names of the hints that have been shown. The name of the one that is picked is added.
    shown: &'a mut BTreeSet<String>,
    picked: Option<&'a str>,
}

impl<'a> HintPicker<'a> {
    fn offer(&mut self, name: &str, text: &'a str) {
        if self.picked.is_none() && !self.shown.contains(name) {
            self.shown.insert(name.into());
            self.picked = Some(text);
        }
    }

    /// Offers the hint of a definition, if it has one.
    fn offer_definition(&mut self, table: &str, id: &Id, about: &'a DefInfo) {
        if self.picked.is_some() || about.hint.is_empty() {
            return;
        }
        // Definitions that extend one template have the same hint, which is worth reading only once.
        let name_of_text = format!("text {:08x}", crc32fast::hash(about.hint.as_bytes()));
        if self.shown.insert(name_of_text) {
            self.offer(&format!("{table} {id}"), &about.hint);
        }
    }
}

/// The first hint that applies and has not been `shown`. It is added to those that have.
pub fn next(knowledge: &Knowledge, keys: &KeyMap, shown: &mut BTreeSet<String>) -> Option<String> {
    if knowledge.world.is_over() {
        return None;
    }
    let is_calm = knowledge.enemies().is_empty();
    let mut picker = HintPicker { shown, picked: None };
    offer_builtin_hints(&mut picker, knowledge, is_calm);
    offer_mod_hints(&mut picker, knowledge, is_calm);
    Some(keys.fill_in_keys(picker.picked?))
}

fn offer_builtin_hints(picker: &mut HintPicker, knowledge: &Knowledge, is_calm: bool) {
    let world = knowledge.world;
    let player = world.player();
    let max_hp = player.builtin_stat(BuiltinStat::MaxHp);

    if world.here.threats.keys().any(|&pos| world.is_threatened(pos) && knowledge.sees(pos)) {
        picker.offer("threat", "A blow will fall on each × next turn. Be somewhere else.");
    }
    if !is_calm {
        picker.offer(
            "enemy",
            "Walk into an enemy to attack, or press {fight}. {look} shows the odds.",
        );
    }
    if is_calm && world.turn > 0 && player.hp < max_hp * 2 / 3 {
        picker.offer("rest", "Press {rest} to rest, for as long as it does you good.");
    }
    if player.hp < max_hp / 2 && world.carried(player).any(|item| item.def.verb.is_some()) {
        picker.offer("use", "Press {inventory} for your pack. Something in it may help.");
    }
    if is_calm && world.carried(player).any(|item| item.def.slot.is_some() && !item.equipped) {
        picker.offer("equip", "Press {inventory} for your pack, to equip what you have found.");
    }
    let mut known_items = world.carried(player).filter(|item| world.is_kind_of_item_known(item));
    if !is_calm && known_items.any(|item| item.def.thrown.0 > 0) {
        picker.offer("throw", "Press {throw} to throw something. You will see where it will land.");
    }
}

/// Offers the hints in the definitions of everything that the player has or sees.
fn offer_mod_hints<'a>(picker: &mut HintPicker<'a>, knowledge: &Knowledge<'a>, is_calm: bool) {
    let world = knowledge.world;
    let player = world.player();

    for (id, def) in player.active_statuses(&world.defs) {
        picker.offer_definition("status", id, &def.about);
    }
    for actor in knowledge.actors() {
        if world.is_kind_of_actor_known(actor) {
            picker.offer_definition("monster", &actor.kind, &actor.def.about);
        }
    }
    if !is_calm {
        for (id, def) in world.commands() {
            picker.offer_definition("command", id, &def.about);
        }
    }
    for item in world.carried(player).filter(|item| world.is_kind_of_item_known(item)) {
        picker.offer_definition("item", &item.kind, &item.def.about);
    }
    let radius = player.builtin_stat(BuiltinStat::Sight).min(MAX_TILE_DISTANCE);
    for pos in Rect::around(player.pos, radius).cells() {
        if knowledge.sees(pos)
            && let Some(terrain) = knowledge.terrain(pos)
        {
            picker.offer_definition("tile", &terrain.cell.tile, &terrain.def.about);
        }
    }
}
