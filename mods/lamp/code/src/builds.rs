//! The four builds. Each is a tag that some perks and some gear share.

use crate::fortune::draw;
use shiver_sdk::prelude::*;

pub const BUILDS: [&str; 4] = ["knife", "throwing", "burning", "force"];

/// How many perks of `build` the player has.
pub fn perks_learnt(cx: &Context, build: &str) -> usize {
    let learnt = cx.omniscient().player().statuses;
    let perks = cx.definitions(Category::Status, Some(build));
    perks.iter().filter(|perk| learnt.contains(perk)).count()
}

/// The build that the player has most perks of, which is none before the first.
pub fn leading_build(cx: &Context) -> Option<&'static str> {
    let mut leading = None;
    let mut most = 0;
    for build in BUILDS {
        let count = perks_learnt(cx, build);
        if count > most {
            most = count;
            leading = Some(build);
        }
    }
    leading
}

/// The kinds of gear that the player does not carry.
pub fn unowned_gear(cx: &Context) -> Vec<Id> {
    let pack = cx.omniscient().inventory(ActorId::PLAYER);
    let mut gear = cx.definitions(Category::Item, Some("gear"));
    gear.retain(|kind| pack.iter().all(|item| item.kind != *kind));
    gear
}

/// Takes a kind of `build` out of `gear`, at random.
pub fn draw_of_build(cx: &Context, dice: &Dice, gear: &mut Vec<Id>, build: &str) -> Option<Id> {
    let mut fitting = cx.definitions(Category::Item, Some(build));
    fitting.retain(|kind| gear.contains(kind));
    let kind = draw(dice, &mut fitting)?;
    gear.retain(|other| *other != kind);
    Some(kind)
}
