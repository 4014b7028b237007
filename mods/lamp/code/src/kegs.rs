//! Powder kegs, the player's and the powder monkey's.

use crate::monsters::{actors_on, square};
use shiver_sdk::prelude::*;

const BLAST_DAMAGE: i32 = 12;

/// Puts a lit keg on `pos`, and marks the cells that it will blast after `fuse` more turns.
pub fn light_keg(cx: &Context, pos: Pos, fuse: u32) {
    let mut blast = Signal::new("blast");
    blast.item = Some(cx.give(pos, "lit_keg"));
    cx.timer(fuse, blast);
    cx.threaten(square(cx, pos), fuse);
}

/// A keg is lit by being thrown, and goes off wherever it has got to when its fuse runs out.
#[derive(Default, Serialize, Deserialize)]
pub struct Keg;

impl Behaviour for Keg {
    const TOPICS: &[Topic] = &[Topic::Landed, Topic::Signal];

    fn on_event(&mut self, cx: &mut Context, event: &Event) {
        let Some(keg) = cx.own_item().and_then(|id| cx.omniscient().item(id)) else { return };
        match event {
            Event::Landed { item, .. } if item.id == keg.id && !keg.kind.is("lit_keg") => {
                cx.destroy(keg.id);
                light_keg(cx, keg.pos, 1);
            }
            Event::Signal { signal, .. } if signal.item == Some(keg.id) => explode(cx, &keg),
            _ => {}
        }
    }
}

fn explode(cx: &Context, keg: &Item) {
    let cells = square(cx, keg.pos);
    cx.say(Message::new("The keg goes up!").if_seen(keg.pos));
    for victim in actors_on(cx, &cells) {
        cx.damage_from(victim.id, BLAST_DAMAGE, None, DamageSource::Other, None);
    }
    cx.destroy(keg.id);
    cx.show(cells, '*', "orange");
    cx.set_field("core:fire", [keg.pos], 2);
    cx.noise(keg.pos, 6, "crash");
}
