//! The plain text that describes an item or an ability, in a menu or under the cursor.

use crate::content::{Def, ItemDef};
use crate::words::{capitalised, counted};
use crate::world::{Item, World, known_overrides};
use shiver_sdk::abi::Offer;
use shiver_sdk::{Category, Id};
use std::collections::BTreeMap;

/// What an item does to its holder's stats, as far as the player knows.
#[derive(Default)]
struct StatChanges {
    added: BTreeMap<Id, i64>,
    /// For each stat that is scaled, by how many percent it goes up.
    scaled: BTreeMap<Id, i64>,
}

impl StatChanges {
    fn of_kind(def: &ItemDef) -> Self {
        let mut changes = Self::default();
        for (stat, amount) in &def.modifiers {
            changes.added.insert(stat.0.clone(), amount.0.into());
        }
        for (stat, percent) in &def.scale {
            changes.scaled.insert(stat.0.clone(), i64::from(percent.0) - 100);
        }
        changes
    }

    fn of(world: &World, item: &Item) -> Self {
        let is_known = world.is_kind_of_item_known(item);
        let mut changes = if is_known { Self::of_kind(&item.def) } else { Self::default() };
        for (stat, amount) in known_overrides(item.overrides.as_deref()).modifiers {
            *changes.added.entry(stat).or_default() += i64::from(amount);
        }
        changes
    }

    fn subtract(&mut self, other: Self) {
        for (stat, amount) in other.added {
            *self.added.entry(stat).or_default() -= amount;
        }
        for (stat, percent) in other.scaled {
            *self.scaled.entry(stat).or_default() -= percent;
        }
    }

    fn words(&self, world: &World) -> String {
        let mut phrases = Vec::new();
        for (stat, &amount) in self.added.iter().filter(|(_, amount)| **amount != 0) {
            phrases.push(world.stat_change(stat, amount));
        }
        for (stat, percent) in self.scaled.iter().filter(|(_, percent)| **percent != 0) {
            phrases.push(format!("{percent:+}% {}", world.stat_name(stat)));
        }
        phrases.join(", ")
    }
}

/// All that the player knows of `item`.
pub fn describe_item(world: &World, item: &Item) -> String {
    let appearance = world.item_appearance(item);
    let mut sentences = vec![appearance.description.to_string()];
    let is_compared = !item.equipped && appearance.is_kind_known;
    sentences.extend(stat_sentences(world, &item.def, StatChanges::of(world, item), is_compared));
    if appearance.is_kind_known {
        sentences.extend(throw_sentence(&item.def));
    }
    sentences.join(" ").trim().into()
}

/// An option's details, and what the item that it offers would do.
pub fn describe_offer(world: &World, offer: &Offer) -> String {
    let item = offer.item.as_ref().map(|kind| describe_item_kind(world, kind)).unwrap_or_default();
    format!("{item} {}", offer.details).trim().into()
}

/// What an item of `kind` would do. It is empty if the player has yet to learn that kind.
fn describe_item_kind(world: &World, kind: &Id) -> String {
    let disguise = world.overrides_of_kind(Category::Item, kind);
    let is_known = disguise.is_none_or(|disguise| disguise.name.is_none());
    let Some(def) = world.defs.items.get(kind).filter(|_| is_known) else { return String::new() };
    let mut sentences = vec![def.about.description.to_string()];
    sentences.extend(stat_sentences(world, def, StatChanges::of_kind(def), true));
    sentences.extend(throw_sentence(def));
    sentences.join(" ").trim().into()
}

fn stat_sentences(
    world: &World,
    def: &Def<ItemDef>,
    mut changes: StatChanges,
    is_compared: bool,
) -> Vec<String> {
    let mut sentences = Vec::new();
    let words = changes.words(world);
    if !words.is_empty() {
        let when = if def.slot.is_some() { "equipped" } else { "carried" };
        sentences.push(format!("While {when}: {words}."));
    }

    let is_in_its_slot = |item: &&Item| item.equipped && item.def.slot == def.slot;
    if is_compared && let Some(worn) = world.carried(world.player()).find(is_in_its_slot) {
        changes.subtract(StatChanges::of(world, worn));
        let difference = Some(changes.words(world)).filter(|words| !words.is_empty());
        let difference = difference.unwrap_or_else(|| "the same numbers".into());
        sentences.push(format!("Compared with your {}: {difference}.", world.item_name(worn)));
    }
    sentences
}

fn throw_sentence(def: &ItemDef) -> Option<String> {
    let range = counted(def.range.0, "cell");
    (def.thrown.0 > 0).then(|| format!("Thrown: {} damage, up to {range}.", def.thrown.0))
}

/// The ability's name, what it costs, when the player can use it again, and its description.
pub fn describe_ability(world: &World, id: &Id) -> String {
    let def = world.defs.abilities.get(id);
    let mut notes = Vec::new();
    if let Some(def) = def {
        for (stat, cost) in &def.cost {
            notes.push(format!("{} {}", cost.0, world.stat_name(stat)));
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
