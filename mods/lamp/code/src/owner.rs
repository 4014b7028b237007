//! What the running behaviour belongs to.

use shiver_sdk::prelude::*;

/// Whoever has the perk, holds the item or stands on the tile whose behaviour is running.
pub fn bearer(cx: &Context) -> Option<Actor> {
    cx.omniscient().actor(cx.own_actor()?)
}

/// The definition of the item, status or monster that lists the running behaviour.
pub fn own_definition(cx: &Context) -> Definition {
    let Some(kind) = cx.own_kind() else { return Definition::default() };
    let definition = if cx.own_item().is_some() {
        cx.definition(Category::Item, kind)
    } else {
        cx.definition(Category::Status, kind).or_else(|| cx.definition(Category::Monster, kind))
    };
    definition.unwrap_or_default()
}

/// The text of a property, or `None` if `definition` does not set it.
pub fn text_of<'a>(definition: &'a Definition, property: &str) -> Option<&'a str> {
    Some(value_of(definition, property)?.text()).filter(|text| !text.is_empty())
}

pub fn number_of(definition: &Definition, property: &str) -> i32 {
    value_of(definition, property).map_or(0, Value::number)
}

/// The empty definition that stands in for a missing one has no properties to ask for.
fn value_of<'a>(definition: &'a Definition, property: &str) -> Option<&'a Value> {
    if definition.id.is_empty() { None } else { Some(definition.property(property)) }
}

/// The cell of the tile that started the running encounter, or the player's if none did.
pub fn encounter_cell(cx: &Context) -> Pos {
    cx.own_cell().unwrap_or_else(|| cx.omniscient().player().pos)
}
