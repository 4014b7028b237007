//! Fills a floor with the monsters of the run's variant.
//!
//! A spawn table cannot know the variant, so it places a stranger, and the stranger chooses.

use super::variants::{variant_here, zone_at};
use crate::fortune::{draw, fated_dice};
use crate::legacy::Height;
use crate::owner::{bearer, number_of, text_of};
use shiver_sdk::prelude::*;

/// The percentage chance that two kinds come together, and ask their questions at once.
const COMPANY_CHANCE: i32 = 50;

/// Replaces its monster with a pack of one kind that lives here, or of two.
#[derive(Default, Serialize, Deserialize)]
pub struct TakeShape;

impl Behaviour for TakeShape {
    const TOPICS: &[Topic] = &[Topic::Spawned];

    fn on_event(&mut self, cx: &mut Context, _: &Event) {
        let Some(me) = bearer(cx) else { return };
        cx.remove(me.id);
        let Some(variant) = variant_here(cx) else { return };
        let depth = cx.level().depth;
        let dice = fated_dice(cx, "stranger", &[depth, me.pos.x, me.pos.y]);
        let mut natives = cx.definitions(Category::Monster, Some(variant.name()));
        let (_, is_first_floor) = zone_at(depth);
        let chance_of_company = if Height::of_run(cx) >= Height::King {
            100
        } else if is_first_floor {
            0
        } else {
            COMPANY_CHANCE
        };
        let packs = if dice.chance(chance_of_company) { 2 } else { 1 };
        for _ in 0..packs {
            if let Some(kind) = draw(&dice, &mut natives) {
                place_pack(cx, &me, &kind, &dice);
            }
        }
    }
}

/// Puts a pack of `kind` where `stranger` stood. On a zone's first floor it is small, and has no escort.
fn place_pack(cx: &Context, stranger: &Actor, kind: &str, dice: &Dice) {
    let place = |kind: &str| {
        let mut spawn = Spawn::new(kind, stranger.pos).group(stranger.group);
        spawn.asleep = Some(stranger.asleep);
        cx.spawn(spawn);
    };
    let monster = cx.definition(Category::Monster, kind).unwrap_or_default();
    let (_, is_first_floor) = zone_at(cx.level().depth);
    let largest = number_of(&monster, "pack");
    let smallest = (largest + 1) / 2;
    for _ in 0..if is_first_floor { smallest } else { dice.roll(smallest..=largest) } {
        place(kind);
    }
    if !is_first_floor && let Some(escort) = text_of(&monster, "escort") {
        place(escort);
    }
}
