//! The menus of what the player carries and stands on.

use super::cursor::CursorPurpose;
use super::menu::{Menu, MenuEntry};
use super::screen::Intent;
use crate::player::{Goal, Knowledge};
use crate::scene::key_map::KeyMap;
use crate::scene::keys::Key;
use crate::scene::labels::describe_item;
use crate::world::{Item, World, known_overrides};
use shiver_sdk::{Action, ItemId, Rect};
use std::collections::BTreeMap;

/// Items that are alike, and so share one entry of a menu.
struct Pile<'a> {
    /// The first of them, on which the entry acts.
    item: &'a Item,
    count: u32,
}

impl Pile<'_> {
    fn entry(&self, world: &World, intent: Intent) -> MenuEntry<Intent> {
        let name = world.item_name(self.item);
        let label = if self.item.equipped {
            format!("{} (equipped)", world.stack_name(self.item))
        } else if self.count == 1 {
            name.to_string()
        } else {
            format!("{name} ×{}", self.count)
        };
        MenuEntry::new(label, intent)
    }
}

fn piles<'a>(world: &World, items: impl Iterator<Item = &'a Item>) -> Vec<Pile<'a>> {
    let mut piles: Vec<Pile> = Vec::new();
    for item in items {
        match piles.iter_mut().find(|pile| look_alike(world, pile.item, item)) {
            Some(pile) => pile.count = pile.count.saturating_add(item.count),
            None => piles.push(Pile { item, count: item.count }),
        }
    }
    piles
}

/// Whether the player can tell no difference between two items.
fn look_alike(world: &World, a: &Item, b: &Item) -> bool {
    let is_one_kind = a.kind == b.kind && a.corpse_of == b.corpse_of;
    let are_both_unknown = || !world.is_kind_of_item_known(a) && !world.is_kind_of_item_known(b);
    let known = |item: &Item| known_overrides(item.overrides.as_deref());
    a.equipped == b.equipped
        && (is_one_kind || are_both_unknown())
        && world.item_appearance(a) == world.item_appearance(b)
        && known(a) == known(b)
}

/// A menu of carried piles, each under its own letter. A script's menu is lettered in order.
fn menu_of_carried(
    title: &str,
    world: &World,
    keys: &KeyMap,
    carried: &[Pile],
    intent_of: fn(&World, &Item) -> Intent,
) -> Intent {
    let entries = carried.iter().map(|pile| pile.entry(world, intent_of(world, pile.item)));
    let mut entries: Vec<_> = entries.collect();
    if keys.is_scripted || entries.is_empty() {
        return Intent::open_lettered_menu(title, "You carry nothing.", entries);
    }
    let letters = item_letters(world);
    for (entry, pile) in entries.iter_mut().zip(carried) {
        entry.key = letters.get(&pile.item.id).copied().map(Key::Char);
    }
    let place_of = |key| Item::letters().position(|letter| Some(Key::Char(letter)) == key);
    entries.sort_by_key(|entry| place_of(entry.key).unwrap_or(usize::MAX));
    Intent::open_menu(Menu::new(title, String::new(), entries))
}

/// The letter of the first item of each carried pile. Where items that share a letter have come to
/// differ, the later pile gets one that is free.
pub fn item_letters(world: &World) -> BTreeMap<ItemId, char> {
    let carried = piles(world, world.carried(world.player()));
    let is_free =
        |letter: &char| world.carried(world.player()).all(|item| item.letter != Some(*letter));
    let mut free = Item::letters().filter(is_free);
    let mut letters = BTreeMap::new();
    for pile in carried {
        let own = pile.item.letter.filter(|own| letters.values().all(|taken| taken != own));
        if let Some(letter) = own.or_else(|| free.next()) {
            letters.insert(pile.item.id, letter);
        }
    }
    letters
}

pub fn inventory_menu(world: &World, keys: &KeyMap) -> Intent {
    let carried = piles(world, world.carried(world.player()));
    menu_of_carried("Inventory", world, keys, &carried, item_menu)
}

/// Offers what is made to be thrown or, if there is nothing of that sort, everything.
pub fn throw_menu(world: &World, keys: &KeyMap) -> Intent {
    let mut carried = piles(world, world.carried(world.player()));
    // An unknown thing may be one, for all that the player can tell.
    let is_missile = |&Pile { item, .. }: &Pile| {
        let def = &item.def;
        let has_no_other_use =
            def.verb.is_none() && def.slot.is_none() && !def.behaviours.is_empty();
        def.thrown.0 > 0
            || def.splash.is_some()
            || !world.is_kind_of_item_known(item)
            || (has_no_other_use && !keys.is_scripted)
    };
    if carried.iter().any(is_missile) {
        carried.retain(is_missile);
    }
    menu_of_carried("Throw what?", world, keys, &carried, aim_throw)
}

/// Picks up all that is underfoot. It asks what to take if an enemy is in sight, since each item
/// takes a turn, or if the player has left something there.
pub fn pick_up(world: &World, keys: &KeyMap) -> Intent {
    let knowledge = Knowledge::of(world);
    let items = knowledge.items(Rect::around(world.player().pos, 0)).map(|(_, item)| item);
    let mut underfoot = piles(world, items);
    underfoot.sort_by_key(|pile| pile.item.corpse_of.is_some());
    let is_all_wanted = underfoot.first().is_some_and(|pile| pile.item.corpse_of.is_none())
        && underfoot.iter().all(|pile| !pile.item.was_dropped);
    if !keys.is_scripted && is_all_wanted && knowledge.enemies().is_empty() {
        return Intent::StartErrand(Goal::Gather);
    }
    let take = |pile: &Pile| Intent::Act(Action::PickUp(pile.item.id));
    if let [only] = underfoot.as_slice() {
        return take(only);
    }
    let entries = underfoot.iter().map(|pile| pile.entry(world, take(pile)));
    Intent::open_lettered_menu("Pick up what?", "There is nothing here.", entries.collect())
}

/// The menu of what can be done with one carried item.
fn item_menu(world: &World, item: &Item) -> Intent {
    let mut entries = Vec::new();
    if let Some(verb) = &item.def.verb {
        let aim = Intent::open_cursor(CursorPurpose::Use(item.id), world);
        entries.push(MenuEntry::with_key('u', verb, aim));
    }
    if item.def.slot.is_some() {
        entries.push(if item.equipped {
            MenuEntry::with_key('e', "take off", Intent::Act(Action::Unequip(item.id)))
        } else {
            MenuEntry::with_key('e', "equip", Intent::Act(Action::Equip(item.id)))
        });
    }
    entries.push(MenuEntry::with_key('t', "throw", aim_throw(world, item)));
    entries.push(MenuEntry::with_key('d', "drop", Intent::Act(Action::Drop(item.id))));
    Intent::open_menu(Menu::new(&world.stack_name(item), describe_item(world, item), entries))
}

fn aim_throw(world: &World, item: &Item) -> Intent {
    Intent::open_cursor(CursorPurpose::Throw(item.id), world)
}
