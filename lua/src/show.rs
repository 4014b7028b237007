//! Writes Lua values as text, for `print`, the console and errors.

use crate::call::give;
use crate::ffi::State;
use crate::light::Light;
use crate::object::{class_of, push_fields, with_article};
use crate::stack::{Kind, Slot, pop};
use std::ffi::c_int;

const MAX_DEPTH: usize = 4;
const MAX_ENTRIES: usize = 40;
const MAX_QUOTED_CHARACTERS: usize = 30;

/// A few words for what is in `slot`, such as "the string "east"".
pub fn describe(slot: Slot) -> String {
    match slot.kind() {
        Kind::Nil => "nil".into(),
        Kind::Boolean | Kind::Number => slot.to_text(),
        Kind::String => format!(
            "the string {:?}",
            slot.to_text().chars().take(MAX_QUOTED_CHARACTERS).collect::<String>()
        ),
        Kind::Light if matches!(Light::of(slot), Some(Light::Pos(_))) => {
            format!("the position {}", show(slot, 0))
        }
        Kind::Light => format!("the id of {}", show(slot, 0)),
        Kind::Table => "a table".into(),
        Kind::Function => "a function".into(),
        Kind::Object => class_of(slot).map_or("an object".into(), |class| with_article(class.name)),
    }
}

/// The same as [`show`], except that a string has no quotes.
pub fn show_plainly(slot: Slot) -> String {
    match slot.as_bytes() {
        Some(bytes) => String::from_utf8_lossy(bytes).into_owned(),
        None => show(slot, 0),
    }
}

/// The whole value, which is `depth` tables deep.
pub fn show(slot: Slot, depth: usize) -> String {
    match slot.kind() {
        Kind::String => format!("{:?}", slot.to_text()),
        Kind::Light => Light::of(slot).map(|light| light.to_string()).unwrap_or_default(),
        Kind::Function => "function".into(),
        Kind::Table => show_table(slot, depth),
        Kind::Object => {
            let text = format!(
                "{} {}",
                class_of(slot).map_or("", |class| class.name),
                show_table(push_fields(slot), depth)
            );
            pop();
            text
        }
        Kind::Nil | Kind::Boolean | Kind::Number => slot.to_text(),
    }
}

fn show_table(table: Slot, depth: usize) -> String {
    if depth == MAX_DEPTH {
        return "{…}".into();
    }
    let length = table.length();
    let mut entries = Vec::new();
    for number in 1..=length.min(MAX_ENTRIES + 1) {
        entries.push(show(table.entry(number), depth + 1));
        pop();
    }
    let mut fields = Vec::new();
    table.each_pair(|key, value| {
        if !key.as_integer().is_some_and(|number| (1..=length as i64).contains(&number)) {
            let name =
                key.as_str().map_or_else(|| format!("[{}]", show(key, depth + 1)), String::from);
            fields.push(format!("{name} = {}", show(value, depth + 1)));
        }
    });
    fields.sort();
    entries.extend(fields);
    if entries.len() > MAX_ENTRIES {
        entries.truncate(MAX_ENTRIES);
        entries.push("…".into());
    }
    if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
}

pub extern "C" fn to_string(_: *mut State) -> c_int {
    Slot(1).make_top();
    give(show(Slot(1), 0))
}
