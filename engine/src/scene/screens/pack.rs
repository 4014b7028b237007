//! The menus of what the player carries and stands on.

use super::{Cursor, Entry, Intent, Menu, Purpose};
use crate::player::Knowledge;
use crate::scene::paint::describe_item;
use crate::world::{Item, World};
use shiver_sdk::{Action, Rect};

/// One of each sort among `items`, with a label that counts them.
fn sorts<'a>(world: &World, items: impl Iterator<Item = &'a Item>) -> Vec<(String, &'a Item)> {
    let mut sorts: Vec<(&Item, usize)> = Vec::new();
    for item in items {
        let is_alike = |it: &Item| {
            (&it.kind, it.equipped, &it.corpse_of) == (&item.kind, item.equipped, &item.corpse_of)
        };
        match sorts.iter_mut().find(|(first, _)| is_alike(first)) {
            Some((_, count)) => *count += 1,
            None => sorts.push((item, 1)),
        }
    }
    let label = |item: &Item, count| match count {
        _ if item.equipped => format!("{} (equipped)", world.item_name(item)),
        1 => world.item_name(item).to_string(),
        _ => format!("{} ×{count}", world.item_name(item)),
    };
    sorts.into_iter().map(|(item, count)| (label(item, count), item)).collect()
}

pub fn inventory(world: &World) -> Intent {
    let carried = sorts(world, world.carried(world.player())).into_iter();
    Menu::lettered(
        "Inventory",
        "You carry nothing.",
        carried.map(|(label, item)| (label, item_menu(world, item))),
    )
}

/// Offers what is made to be thrown or, if there is nothing of that sort, everything.
pub fn throw(world: &World) -> Intent {
    let mut carried = sorts(world, world.carried(world.player()));
    let is_missile =
        |(_, item): &(String, &Item)| item.def.thrown.0 > 0 || item.def.splash.is_some();
    if carried.iter().any(is_missile) {
        carried.retain(is_missile);
    }
    let entries = carried
        .into_iter()
        .map(|(label, item)| (label, Cursor::open(Purpose::Throw(item.id), world)));
    Menu::lettered("Throw what?", "You carry nothing.", entries)
}

pub fn pick_up(world: &World) -> Intent {
    let knowledge = Knowledge::of(world);
    let mut here =
        sorts(world, knowledge.items(Rect::around(world.player().pos, 0)).map(|(_, item)| item));
    here.sort_by_key(|(_, item)| item.corpse_of.is_some());
    let take = |item: &Item| Intent::Act(Action::PickUp(item.id));
    match &*here {
        [(_, only)] => take(only),
        _ => Menu::lettered(
            "Pick up what?",
            "There is nothing here.",
            here.into_iter().map(|(label, item)| (label, take(item))),
        ),
    }
}

fn item_menu(world: &World, item: &Item) -> Intent {
    let used = item
        .def
        .verb
        .as_ref()
        .map(|verb| Entry::new('u', verb, Cursor::open(Purpose::Use(item.id), world)));
    let worn = item.def.slot.as_ref().map(|_| match item.equipped {
        true => Entry::new('e', "take off", Intent::Act(Action::Unequip(item.id))),
        false => Entry::new('e', "equip", Intent::Act(Action::Equip(item.id))),
    });
    let always = [
        Entry::new('t', "throw", Cursor::open(Purpose::Throw(item.id), world)),
        Entry::new('d', "drop", Intent::Act(Action::Drop(item.id))),
    ];
    Menu::open(
        &world.item_name(item),
        describe_item(world, item),
        used.into_iter().chain(worn).chain(always).collect(),
    )
}
