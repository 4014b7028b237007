//! Advice that is shown the first time it applies: the host's on keys, and the mods' on their things.

use super::KeyMap;
use crate::content::{About, BuiltinStat};
use crate::player::Knowledge;
use shiver_sdk::{Id, Rect};
use std::collections::BTreeSet;

/// The first hint that applies and is not yet `learnt`, which it then is.
pub fn next(knowledge: &Knowledge, keys: &KeyMap, learnt: &mut BTreeSet<String>) -> Option<String> {
    let (world, enemies) = (knowledge.world, knowledge.enemies());
    let (player, is_calm) = (world.player(), enemies.is_empty());
    let carries = |is_it: fn(&crate::world::Item) -> bool| world.carried(player).any(is_it);
    let own = [
        (
            "threat",
            world.here.threats.keys().any(|&pos| knowledge.sees(pos)),
            "A blow will fall on each × next turn. Be somewhere else.",
        ),
        (
            "enemy",
            !is_calm,
            "Walk into an enemy to attack, or press {fight}. {look} shows the odds.",
        ),
        (
            "rest",
            is_calm && world.turn > 0 && player.hp < player.number(BuiltinStat::MaxHp) * 2 / 3,
            "Press {rest} to rest until you are healed.",
        ),
        (
            "use",
            carries(|it| it.def.verb.is_some())
                && player.hp < player.number(BuiltinStat::MaxHp) / 2,
            "Press {inventory} for your pack. Something in it may help.",
        ),
        (
            "equip",
            is_calm && carries(|it| it.def.slot.is_some() && !it.equipped),
            "Press {inventory} for your pack, to equip what you have found.",
        ),
        (
            "throw",
            !is_calm && carries(|it| it.def.thrown.0 > 0),
            "Press {throw} to throw something. You will see where it will land.",
        ),
    ];
    let own = own
        .into_iter()
        .filter(|&(_, applies, _)| applies)
        .map(|(name, _, text)| (name.to_owned(), text));

    let view = Rect::around(player.pos, player.number(BuiltinStat::Sight).min(32));
    let tiles =
        view.cells().filter(|&pos| knowledge.sees(pos)).filter_map(|pos| knowledge.terrain(pos));
    let met = (player.live_statuses(&world.defs).map(|(id, def)| ("status", id, &def.about)))
        .chain(knowledge.actors().into_iter().map(|it| ("monster", &it.kind, &it.def.about)))
        .chain(world.commands().filter(|_| !is_calm).map(|(id, def)| ("command", id, &def.about)))
        .chain(world.carried(player).map(|it| ("item", &it.kind, &it.def.about)))
        .chain(tiles.map(|it| ("tile", &it.cell.tile, &it.def.about)));
    let mods = met.filter(|(.., about): &(&str, &Id, &About)| !about.hint.is_empty());
    let mods = mods.map(|(table, id, about)| (format!("{table} {id}"), &*about.hint));

    let (name, text) = own.chain(mods).find(|(name, _)| !learnt.contains(name))?;
    learnt.insert(name);
    Some(keys.spell(text))
}
