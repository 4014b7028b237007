//! What a bot takes in an encounter: perks, wares, a chest's gear, and the rest.

use super::taste::Taste;
use crate::owner::number_of;
use shiver_sdk::prelude::*;

/// The options that it takes when it can, the best first. Otherwise it takes the last on offer.
const PREFERRED_OPTIONS: &[&str] = &[
    "buy", "hone", "oil", "stand", "give", "pennies", "bribe", "candle", "wages", "eat", "return",
    "wedge", "smash",
];
/// The sundries that it knows how to use, the best first.
const USEFUL_SUNDRIES: &[&str] = &[
    "caul",
    "lime",
    "flare",
    "signal_rocket",
    "hardtack",
    "boarding_axe",
    "laudanum",
    "coffee",
    "harpoon",
    "fire_flask",
    "squid_ink",
    "grog",
    "belaying_pin",
    "pearl",
    "fog_horn",
    "tarred_dart",
    "chain_shot",
    "dart",
    "sounding_lead",
    "bladder",
];
/// It buys gear that is worth at least this much more than what it has.
const MIN_GAIN: i32 = 8;
/// Above this depth it saves for something better than a sundry, unless it is rich.
const LAST_SHOP_DEPTH: i32 = 8;
const RICH: i32 = 35;

pub fn choose(cx: &Context, taste: Taste, encounter: &Id, options: &[Id]) -> Option<Id> {
    if encounter.is("level_up") {
        return choose_perk(cx, taste, options);
    }
    for preferred in PREFERRED_OPTIONS {
        if let Some(option) = options.iter().find(|option| ***option == **preferred) {
            return Some(option.clone());
        }
    }
    let pack = cx.omniscient().inventory(ActorId::PLAYER);
    let mut best = None;
    let mut best_appeal = 0;
    for option in options {
        let appeal = appeal_of(cx, taste, &pack, option);
        if appeal > best_appeal {
            best_appeal = appeal;
            best = Some(option.clone());
        }
    }
    best
}

pub fn choose_perk(cx: &Context, taste: Taste, options: &[Id]) -> Option<Id> {
    options.iter().max_by_key(|option| taste.of_perk(cx, option)).cloned()
}

/// How much it wants an option that names an item or a branch. With 0, it does not.
fn appeal_of(cx: &Context, taste: Taste, pack: &[Item], option: &str) -> i32 {
    let item = |name: &str| cx.definition(Category::Item, name).unwrap_or_default();
    if let Some(name) = option.strip_prefix("ask_") {
        return appeal_of_ware(cx, taste, pack, &item(name));
    }
    if let Some(name) = option.strip_prefix("take_") {
        // A chest is free, so the least bad of its things is still taken.
        return 1000 + taste.gain_from(cx, pack, &item(name.strip_prefix("lamp_").unwrap_or(name)));
    }
    i32::from(option.starts_with("enter_"))
}

/// It never haggles or makes amends, so her price is at most the ware's worth.
fn appeal_of_ware(cx: &Context, taste: Taste, pack: &[Item], ware: &Definition) -> i32 {
    let gold = cx.stat(ActorId::PLAYER, "gold").unwrap_or(0);
    let is_last_shop = cx.level().depth >= LAST_SHOP_DEPTH;
    if number_of(ware, "worth") > gold {
        return 0;
    }
    if ware.id.is("tonic") {
        let tonics = pack.iter().filter(|item| item.kind.is("tonic")).count();
        return if tonics < 2 || is_last_shop { 200 } else { 60 };
    }
    if ware.id.is("whetstone") {
        return 100;
    }
    if ware.has_tag("gear") {
        let gain = taste.gain_from(cx, pack, ware);
        return if gain >= MIN_GAIN { 90 + gain } else { 0 };
    }
    match USEFUL_SUNDRIES.iter().position(|kind| ware.id.is(kind)) {
        Some(place) if is_last_shop || gold >= RICH => 50 - place as i32,
        _ => 0,
    }
}

/// A thrower hones its line. Anyone else hones the weapon in hand and the coat by turns.
pub fn choose_what_to_hone(cx: &Context, taste: Taste, question: &Question) -> Option<Input> {
    let Question::Item(among) = question else { return None };
    let mut pack = cx.omniscient().inventory(ActorId::PLAYER);
    pack.retain(|item| among.contains(&item.id));
    if taste.0 == Some("throwing")
        && let Some((line, _)) = taste.best_tagged(cx, &pack, "tethered")
    {
        return Some(Input::Item(line.id));
    }
    let honing =
        |item: &&Item| cx.overrides(*item).modifiers.iter().map(|(_, amount)| amount).sum::<i32>();
    pack.iter().filter(|item| item.equipped).min_by_key(honing).map(|item| Input::Item(item.id))
}
