//! A run told as plain text, for the end screen and for sharing.

use crate::content::BuiltinStat;
use crate::rules::{DiceKey, evaluate, shown_texts};
use crate::words::{counted, listed};
use crate::world::{Item, Tone, World};
use shiver_sdk::Text;
use std::collections::BTreeMap;

/// How many of the log's last lines an account has.
const LAST_LINES: usize = 12;

/// The whole of a run, finished or not, in a page or two.
pub fn account(world: &World) -> String {
    let mut lines = vec![world.game.about.name.to_string(), String::new()];
    if world.is_over() {
        lines.push(world.last_words.to_string());
    } else {
        lines.push(format!("The run goes on. Level: {}.", world.defs.level_name(&world.here.id)));
    }
    lines.extend(totals(world));
    lines.extend(epilogue(world));
    lines.push(String::new());
    lines.extend(belongings_and_kills(world));

    if !world.chronicle.milestones.is_empty() {
        lines.push(String::new());
    }
    for milestone in &world.chronicle.milestones {
        lines.push(format!("Turn {:>5}  {}", milestone.turn, milestone.text));
    }

    lines.extend([String::new(), "The last messages:".into()]);
    for line in world.log.iter().skip(world.log.len().saturating_sub(LAST_LINES)) {
        lines.push(format!("  {line}"));
    }
    lines.join("\n") + "\n"
}

/// The game's own lines for the end screen or else the usual one, with the seed.
pub fn totals(world: &World) -> Vec<String> {
    let Some(texts) = &world.game.end_screen else {
        let exp = world.player().builtin_stat(BuiltinStat::Exp);
        let exp_name = world.stat_name(&BuiltinStat::Exp.name().into());
        return vec![format!(
            "{}, {exp} {exp_name}, on seed {}.",
            counted(world.turn, "turn"),
            world.seed
        )];
    };
    let texts = evaluate(world, DiceKey(0), |inputs| shown_texts(texts, inputs));
    let mut lines: Vec<String> = texts.iter().map(Text::to_string).collect();
    lines.push(format!("The seed was {}.", world.seed));
    lines
}

/// What the mods said as the run ended.
pub fn epilogue(world: &World) -> Vec<String> {
    let lines = world.log.iter().filter(|line| line.tone == Tone::Epilogue);
    lines.map(ToString::to_string).collect()
}

/// A sentence each for the player's gear, perks and kills, and for what was never used.
pub fn belongings_and_kills(world: &World) -> Vec<String> {
    let player = world.player();
    let perks = player.active_statuses(&world.defs).filter(|(_, def)| def.perk);
    let mut kills = world.chronicle.kills.clone();
    kills.sort_by_key(|entry| std::cmp::Reverse(entry.count));
    let is_used_up = |item: &Item| {
        let is_consumed = item.def.verb.is_some() && item.def.consumed;
        !item.equipped
            && (is_consumed || item.def.splash.is_some() || !world.is_kind_of_item_known(item))
    };

    let lists = [
        ("Equipped", counted_items(world, |item| item.equipped)),
        ("Perks", perks.map(|(_, def)| def.about.name.to_string()).collect()),
        ("Never used", counted_items(world, is_used_up)),
        ("Kills", kills.iter().map(|entry| entry.phrase.to_string()).collect()),
    ];
    let mut lines = Vec::new();
    for (heading, phrases) in lists {
        if !phrases.is_empty() {
            lines.push(format!("{heading}: {}.", listed(&phrases)));
        }
    }
    lines
}

/// Such as "a key" and "3 darts", for the player's items that are `wanted`.
fn counted_items(world: &World, wanted: impl Fn(&Item) -> bool) -> Vec<String> {
    let mut piles = BTreeMap::new();
    for item in world.carried(world.player()).filter(|item| wanted(item)) {
        let noun = world.item_noun(item);
        let (_, count) = piles.entry(noun.name.clone()).or_insert((noun, 0));
        *count += item.count;
    }
    piles.values().map(|(noun, count)| noun.counted(*count)).collect()
}
