//! Things to drink and things that break, as their properties describe them.

use crate::properties::{grant_status, text_property};
use shiver_sdk::prelude::*;

/// When used, it `says` its line, `heals`, and `grants` a status.
#[derive(Default, Serialize, Deserialize)]
pub struct Draught;

impl Behaviour for Draught {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let definition = own_definition(cx);
        let user = cx.omniscient().actor(usage.user).unwrap_or_default();
        if user.hp == user.max_hp && text_property(&definition, "grants").is_none() {
            return Verdict::refuse("You are not hurt.");
        }
        if let Some(line) = text_property(&definition, "says") {
            cx.say(Message::new(line).if_seen(user.pos));
        }
        cx.heal(user.id, definition.property("heals").number());
        grant_status(cx, &definition, user.id);
        Verdict::Allow
    }
}

/// Breaks where it lands. Over its splash it `spills` a field, `paves` the ground, and `grants` a
/// status.
#[derive(Default, Serialize, Deserialize)]
pub struct Shatter;

impl Behaviour for Shatter {
    const TOPICS: &[Topic] = &[Topic::Landed];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Landed { item, cells, .. } = event else { return };
        // An item that is being carried also hears of any other item that hits its holder.
        if cx.own_item() != Some(item.id) {
            return;
        }
        let definition = own_definition(cx);
        if let Some(line) = text_property(&definition, "says") {
            cx.say(Message::new(line).if_seen(item.pos));
        }
        cx.destroy(item.id);
        cx.show(cells.clone(), '*', "white");
        if let Some(field) = text_property(&definition, "spills") {
            let strength = definition.property("strength").number().clamp(1, 255) as u8;
            cx.set_field(field, cells.clone(), strength);
        }
        for &pos in cells {
            if let Some(paving) = text_property(&definition, "paves")
                && cx.tile(pos).is_some_and(|tile| tile.has_tag("ground"))
            {
                cx.set_tile(pos, paving);
            }
            if let Some(actor) = cx.omniscient().actor_at(pos) {
                grant_status(cx, &definition, actor.id);
            }
        }
    }
}

/// The definition of the item whose behaviour is running.
fn own_definition(cx: &Context) -> Definition {
    let Some(kind) = cx.own_kind() else { return Definition::default() };
    cx.definition(Category::Item, kind).unwrap_or_default()
}
