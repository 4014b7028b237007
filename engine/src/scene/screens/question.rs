//! Opens the screen on which the player answers the question of an encounter's option.

use super::cursor::{Cursor, CursorPurpose};
use super::encounter::AskedQuestion;
use super::inventory::item_letters;
use super::menu::{Menu, MenuEntry};
use super::prompt::{Prompt, PromptKind};
use super::screen::{Intent, Screen};
use crate::rules::items_to_pick;
use crate::scene::key_map::KeyMap;
use crate::scene::keys::Key;
use crate::scene::labels::describe_item;
use crate::world::{Item, World};
use shiver_sdk::abi::Offer;
use shiver_sdk::{Input, ItemId, Question};

/// The screen for the question of `offer`, if it has one and can be chosen.
pub fn question_screen(offer: &Offer, world: &World, keys: &KeyMap) -> Option<Screen> {
    let question = offer.question.clone().filter(|_| offer.unavailable.is_none())?;
    let asked = AskedQuestion { option: offer.id.clone(), text: offer.text.clone(), question };
    Some(match &asked.question {
        Question::Item(among) => Screen::Menu(item_menu(&asked, among, world, keys)?),
        Question::Cell(_) | Question::Direction => {
            Screen::Cursor(Cursor::new(CursorPurpose::Answer(asked), world))
        }
        _ => Screen::Prompt(Prompt::new(PromptKind::Answer(asked))),
    })
}

fn item_menu(
    asked: &AskedQuestion,
    among: &[ItemId],
    world: &World,
    keys: &KeyMap,
) -> Option<Menu<Intent>> {
    let mut entries = Vec::new();
    let letters = item_letters(world);
    for item in items_to_pick(world, among) {
        let note = match item.holder() {
            Some(_) if item.equipped => " (equipped)",
            Some(_) => "",
            None => " (on the floor)",
        };
        let answer = Intent::Answer(asked.option.clone(), Input::Item(item.id));
        let entry = MenuEntry::new(format!("{}{note}", world.stack_name(item)), answer);
        let key = letters.get(&item.id).copied().map(Key::Char);
        entries.push(MenuEntry { key, details: describe_item(world, item), ..entry });
    }
    if entries.is_empty() {
        return None;
    }
    if keys.is_scripted {
        return Some(Menu::lettered(&asked.text, entries));
    }
    // What has no letter of its own gets one that nothing carried has.
    let mut free = Item::letters().filter(|letter| letters.values().all(|taken| taken != letter));
    for entry in entries.iter_mut().filter(|entry| entry.key.is_none()) {
        entry.key = free.next().map(Key::Char);
    }
    Some(Menu::new(&asked.text, String::new(), entries))
}
