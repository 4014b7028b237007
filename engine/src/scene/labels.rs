//! The plain text that describes an item or an ability, in a menu or under the cursor.

use crate::world::{Item, World, known_overrides};
use shiver_sdk::Id;
use std::collections::BTreeMap;

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// All that the player knows of `item`.
pub fn describe_item(world: &World, item: &Item) -> String {
    let def = &item.def;
    let appearance = world.item_appearance(item);
    let mut amounts: BTreeMap<Id, i64> = BTreeMap::new();
    for (stat, amount) in known_overrides(item.overrides.as_deref()).modifiers {
        *amounts.entry(stat).or_default() += i64::from(amount);
    }
    let mut scales = Vec::new();
    if appearance.is_kind_known {
        for (stat, amount) in &def.modifiers {
            *amounts.entry(stat.0.clone()).or_default() += i64::from(amount.0);
        }
        for (stat, percent) in &def.scale {
            scales.push(format!("{}% {}", percent.0, world.defs.stats.name(stat)));
        }
    }
    let mut modifiers = Vec::new();
    for (stat, amount) in amounts {
        modifiers.push(format!("{amount:+} {}", world.defs.stats.name(&stat)));
    }
    modifiers.extend(scales);

    let mut text = format!("{} ", appearance.description);
    if !modifiers.is_empty() {
        let when = if def.slot.is_some() { "equipped" } else { "carried" };
        text += &format!("While {when}: {}. ", modifiers.join(", "));
    }
    if appearance.is_kind_known && def.thrown.0 > 0 {
        text += &format!("Thrown: {} damage, up to {} cells.", def.thrown.0, def.range.0);
    }
    text.trim().into()
}

/// The ability's name, what it costs, when the player can use it again, and its description.
pub fn describe_ability(world: &World, id: &Id) -> String {
    let def = world.defs.abilities.get(id);
    let mut notes = Vec::new();
    if let Some(def) = def {
        for (stat, cost) in &def.cost {
            notes.push(format!("{} {}", cost.0, world.defs.stats.name(stat)));
        }
    }
    if let Some(&ready_turn) = world.player().cooldowns.get(id)
        && ready_turn > world.turn
    {
        notes.push(format!("ready in {}", ready_turn - world.turn));
    }

    let mut text = capitalised(&world.defs.abilities.name(id));
    if !notes.is_empty() {
        text += &format!(" ({})", notes.join(", "));
    }
    if let Some(def) = def
        && !def.about.description.is_empty()
    {
        text += &format!(": {}", def.about.description);
    }
    text
}
