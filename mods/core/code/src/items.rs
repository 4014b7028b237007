//! Things to drink and things that break, as their properties describe them.

use shiver_sdk::prelude::*;

fn own_definition(cx: &Context) -> Definition {
    cx.own_kind().and_then(|kind| cx.definition(Category::Item, kind)).unwrap_or_default()
}

fn given<'a>(def: &'a Definition, property: &str) -> Option<&'a str> {
    Some(def.property(property).text()).filter(|text| !text.is_empty())
}

/// Gives `actor` the status that `def` `grants`, if it grants one.
pub fn grant(cx: &Context, def: &Definition, actor: ActorId) {
    if let Some(status) = given(def, "grants") {
        cx.add_status(actor, status, def.property("lasts").number().unsigned_abs());
    }
}

/// When used, it `says` its line, `heals`, and `grants` a status.
#[derive(Default, Serialize, Deserialize)]
pub struct Draught;

impl Behaviour for Draught {
    const TOPICS: &[Topic] = &[Topic::Use];

    fn on_use(&mut self, cx: &mut Context, usage: &Usage) -> Verdict {
        let (def, user) =
            (own_definition(cx), cx.omniscient().actor(usage.user).unwrap_or_default());
        if user.hp == user.max_hp && given(&def, "grants").is_none() {
            return Verdict::refuse("You are not hurt.");
        }
        given(&def, "says")
            .into_iter()
            .for_each(|line| cx.say(Message::new(line).if_seen(user.pos)));
        cx.heal(user.id, def.property("heals").number());
        grant(cx, &def, user.id);
        Verdict::Allow
    }
}

/// Where it lands it breaks. Over its splash it `spills` a field, `paves` the ground, and `grants` a
/// status.
#[derive(Default, Serialize, Deserialize)]
pub struct Shatter;

impl Behaviour for Shatter {
    const TOPICS: &[Topic] = &[Topic::Landed];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Event::Landed { item, cells, .. } = event else { return };
        // One that is carried also hears of whatever hits its holder.
        if cx.own_item() != Some(item.id) {
            return;
        }
        let def = own_definition(cx);
        given(&def, "says")
            .into_iter()
            .for_each(|line| cx.say(Message::new(line).if_seen(item.pos)));
        cx.destroy(item.id);
        cx.show(cells.clone(), '*', "white");
        if let Some(field) = given(&def, "spills") {
            cx.set_field(
                field,
                cells.clone(),
                def.property("strength").number().clamp(1, 255) as u8,
            );
        }
        for &pos in cells {
            let is_ground = || cx.tile(pos).is_some_and(|tile| tile.has_tag("ground"));
            given(&def, "paves")
                .filter(|_| is_ground())
                .into_iter()
                .for_each(|tile| cx.set_tile(pos, tile));
            cx.omniscient().actor_at(pos).into_iter().for_each(|actor| grant(cx, &def, actor.id));
        }
    }
}
