//! Reads the properties by which a mod's data tells this code what an item or a field does.

use shiver_sdk::prelude::*;

/// The text of a property, or `None` if the definition does not set it.
pub fn text_property<'a>(definition: &'a Definition, property: &str) -> Option<&'a str> {
    let text = definition.property(property).text();
    if text.is_empty() { None } else { Some(text) }
}

/// Gives `actor` the status that `definition` `grants`, if any, for as long as that `lasts`.
pub fn grant_status(cx: &Context, definition: &Definition, actor: ActorId) {
    if let Some(status) = text_property(definition, "grants") {
        let turns = definition.property("lasts").number().unsigned_abs();
        cx.add_status(actor, status, turns);
    }
}
