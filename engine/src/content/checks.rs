//! What must hold of a definition, beyond each of its values being well formed.

use super::builtin_stats::BuiltinStat;
use super::defs::*;
use super::encounter_checks::check_encounter;
use super::layout_checks::{check_legend, check_links, check_sidebar};
use super::registry::Definitions;
use super::tree::TomlNode;
use super::values::{Ref, Referable, Scalar};
use crate::diagnostic::{Diagnostic, Result};
use serde::de::DeserializeOwned;
use shiver_sdk::Id;
use shiver_sdk::abi::Layout;

/// Each entry of these lists is work on every event or on every new level, so they have a limit.
const LIMITED_LISTS: [&str; 4] = ["behaviours", "decorators", "vaults", "spawns"];
const MAX_LIST_LENGTH: usize = 64;

/// A type of definition that can be read from data and checked.
pub trait LoadableDef: Referable + Clone + DeserializeOwned {
    /// Whether a stat can be a key of its own in this table, as in `hp = 8`.
    const TAKES_STAT_KEYS: bool = false;
    /// Whether the table takes the key `disabled`. The rules must then obey it.
    const CAN_BE_DISABLED: bool = false;

    /// Checks it against the other definitions. `node` is its table, which locates the error.
    fn check(&self, _id: &Id, _node: &TomlNode, _defs: &Definitions) -> Result<(), Diagnostic> {
        Ok(())
    }
}

pub fn check_list_lengths(node: &TomlNode) -> Result<(), Diagnostic> {
    for key in LIMITED_LISTS {
        let length = node.items_of(key).len();
        if length > MAX_LIST_LENGTH {
            let message = format!("{length} `{key}` are over the limit of {MAX_LIST_LENGTH}");
            return Err(Diagnostic::error(message).at(node.location_of(key)).hint("list fewer"));
        }
    }
    Ok(())
}

/// Fails if one of `stats` is outside its bounds. They are keys of `node` or of its `stats`.
pub fn check_stats(stats: &Stats, node: &TomlNode, defs: &Definitions) -> Result<(), Diagnostic> {
    for (id, value) in stats {
        let Some(StatDef { min, max, .. }) = defs.stat(id) else { continue };
        if !(min.0..=max.0).contains(&value.0) {
            let written = find_stat_value(node, id).unwrap_or(node);
            return Err(Diagnostic::error(format!("{} is out of range for `{}`", value.0, id.0))
                .at(&written.location)
                .hint(format!("the limits are {} and {}", min.0, max.0)));
        }
    }

    if let Some(hp) = stats.get("hp")
        && let Some(max_hp) = stats.get("max_hp")
        && hp.0 > max_hp.0
    {
        return Err(Diagnostic::error("`hp` is above `max_hp`")
            .at(&find_stat_value(node, &"hp".into()).unwrap_or(node).location)
            .hint("lower it, or raise `max_hp`"));
    }
    Ok(())
}

/// Finds the value of `stat` in `node` or in its `stats`, under its full id or its bare name.
fn find_stat_value<'a>(node: &'a TomlNode, stat: &Id) -> Option<&'a TomlNode> {
    let find_in = |table: &'a TomlNode| table.get(stat).or(table.get(stat.name()));
    if let Some(value) = find_in(node) {
        return Some(value);
    }
    find_in(node.get("stats")?)
}

fn check_modifiers(modifiers: &Stats, scale: &Scales, node: &TomlNode) -> Result<(), Diagnostic> {
    if modifiers.contains_key("hp") || scale.contains_key("hp") {
        return Err(Diagnostic::error("`hp` cannot have a modifier")
            .at(node.location_of("modifiers"))
            .hint("modify `max_hp`"));
    }
    Ok(())
}

/// Fails unless `lay_out` can explain all of `map` in one of `games`. The error is the one for the
/// first game.
fn check_drawing(
    map: &Drawing,
    lay_out: impl Fn(&GameDef) -> Result<Layout, DrawingError>,
    node: &TomlNode,
    games: &[&GameDef],
) -> Result<(), Diagnostic> {
    let mut first_error = None;
    for game in games {
        match lay_out(game) {
            Ok(_) => return Ok(()),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    match first_error {
        Some(error) => Err(map.locate(error, node.location_of("map"))),
        None => Ok(()),
    }
}

fn all_games(defs: &Definitions) -> Vec<&GameDef> {
    defs.games.iter().map(|(_, game)| &game.fields).collect()
}

impl LoadableDef for MonsterDef {
    const TAKES_STAT_KEYS: bool = true;
    const CAN_BE_DISABLED: bool = true;

    fn check(&self, _: &Id, node: &TomlNode, defs: &Definitions) -> Result<(), Diagnostic> {
        if !self.stats.contains_key(BuiltinStat::Hp.name()) {
            return Err(Diagnostic::error("missing field `hp`")
                .at(&node.location)
                .hint("add `hp = …` to this table"));
        }

        let has_no_slot =
            |item: &Ref<ItemDef>| defs.items.get(item).is_some_and(|item| item.slot.is_none());
        if self.equipped.iter().any(has_no_slot) {
            return Err(Diagnostic::error("one of these cannot be equipped")
                .at(node.location_of("equipped"))
                .hint("give the item a `slot`, or list it under `items`"));
        }

        check_stats(&self.stats, node, defs)
    }
}

impl LoadableDef for StatDef {
    fn check(&self, _: &Id, node: &TomlNode, defs: &Definitions) -> Result<(), Diagnostic> {
        if !(self.min.0..=self.max.0).contains(&self.default.0) {
            return Err(Diagnostic::error("the default is not between `min` and `max`")
                .at(node.location_of("default"))
                .hint("change one of the three"));
        }

        if let Some(limit) = &self.limit
            && defs.stat(limit).is_some_and(|limit| limit.limit.is_some())
        {
            return Err(Diagnostic::error("this stat has a limit of its own")
                .at(node.location_of("limit"))
                .hint("name one that has none"));
        }
        Ok(())
    }
}

impl LoadableDef for SettingDef {
    fn check(&self, _: &Id, node: &TomlNode, _: &Definitions) -> Result<(), Diagnostic> {
        self.allows(&self.default).map_err(|problem| problem.at(node.location_of("default")))
    }
}

impl LoadableDef for MovementDef {
    fn check(&self, id: &Id, node: &TomlNode, defs: &Definitions) -> Result<(), Diagnostic> {
        if defs.gait_bit(id).is_none() {
            let limit = Definitions::MAX_MOVEMENTS;
            let message = format!("the mods are over the limit of {limit} ways of moving");
            return Err(Diagnostic::error(message)
                .at(&node.location)
                .hint("share one with another mod"));
        }
        Ok(())
    }
}

impl LoadableDef for TileDef {
    const CAN_BE_DISABLED: bool = true;

    fn check(&self, _: &Id, node: &TomlNode, _: &Definitions) -> Result<(), Diagnostic> {
        if self.opens_to.is_some() && !self.walkable {
            return Err(Diagnostic::error("a door must be walkable")
                .at(node.location_of("walkable"))
                .hint("it is opened by walking into it"));
        }
        Ok(())
    }
}

impl LoadableDef for StatusDef {
    const CAN_BE_DISABLED: bool = true;

    fn check(&self, _: &Id, node: &TomlNode, _: &Definitions) -> Result<(), Diagnostic> {
        check_modifiers(&self.modifiers, &self.scale, node)
    }
}

impl LoadableDef for ItemDef {
    const CAN_BE_DISABLED: bool = true;

    fn check(&self, _: &Id, node: &TomlNode, _: &Definitions) -> Result<(), Diagnostic> {
        if self.ability.is_some() && self.verb.is_none() {
            return Err(Diagnostic::error("the item cannot be used")
                .at(node.location_of("ability"))
                .hint("add `verb = \"use\"`"));
        }
        check_modifiers(&self.modifiers, &self.scale, node)
    }
}

impl LoadableDef for SpawnsDef {
    const CAN_BE_DISABLED: bool = true;

    fn check(&self, _: &Id, node: &TomlNode, _: &Definitions) -> Result<(), Diagnostic> {
        for (entry, entry_node) in self.entries.iter().zip(node.items_of("entries")) {
            let given = [entry.monster.is_some(), entry.item.is_some(), entry.tile.is_some()];
            if given.into_iter().filter(|&is_given| is_given).count() != 1 {
                return Err(Diagnostic::error("an entry needs a `monster`, an `item` or a `tile`")
                    .at(&entry_node.location)
                    .hint("give exactly one of them"));
            }
        }
        Ok(())
    }
}

impl LoadableDef for VaultDef {
    const CAN_BE_DISABLED: bool = true;

    fn check(&self, _: &Id, node: &TomlNode, defs: &Definitions) -> Result<(), Diagnostic> {
        check_legend(&self.legend, node, defs)?;
        let lay_out = |game: &GameDef| self.layout(&game.legend, &game.ground);
        check_drawing(&self.map, lay_out, node, &all_games(defs))
    }
}

impl LoadableDef for LevelDef {
    fn check(&self, id: &Id, node: &TomlNode, defs: &Definitions) -> Result<(), Diagnostic> {
        if self.map.is_some() == self.generator.is_some() {
            return Err(Diagnostic::error("a level needs a `map` or a `generator`")
                .at(&node.location)
                .hint("give exactly one of them"));
        }

        check_links(self, id, node)?;
        check_legend(&self.legend, node, defs)?;

        let Some(map) = &self.map else {
            if self.width.is_none() || self.height.is_none() || self.fill.is_none() {
                return Err(Diagnostic::error("a generated level needs its size")
                    .at(&node.location)
                    .hint("add `width`, `height` and `fill`"));
            }
            return Ok(());
        };

        // If no game lists the level, any game's legend may explain it.
        let has_level = |game: &&GameDef| game.levels.iter().any(|level| level.0 == *id);
        let mut games = all_games(defs);
        if games.iter().any(has_level) {
            games.retain(has_level);
        }
        let lay_out = |game: &GameDef| map.layout([&self.legend, &game.legend], &game.ground);
        check_drawing(map, lay_out, node, &games)
    }
}

impl LoadableDef for GameDef {
    fn check(&self, _: &Id, node: &TomlNode, defs: &Definitions) -> Result<(), Diagnostic> {
        if let Some(clock) = &self.clock
            && let Some(setting) = defs.settings.get(clock)
            && !matches!(setting.default, Scalar::Number(_))
        {
            return Err(Diagnostic::error("this setting is not a number")
                .at(node.location_of("clock"))
                .hint("give it a `default` in milliseconds"));
        }
        check_legend(&self.legend, node, defs)?;
        check_sidebar(self, node)?;
        check_stats(&self.stats, node, defs)
    }
}

impl LoadableDef for EncounterDef {
    const CAN_BE_DISABLED: bool = true;

    fn check(&self, _: &Id, node: &TomlNode, _: &Definitions) -> Result<(), Diagnostic> {
        check_encounter(self, node)
    }
}

impl LoadableDef for PoolDef {
    const CAN_BE_DISABLED: bool = true;
}

impl LoadableDef for FieldDef {
    const CAN_BE_DISABLED: bool = true;
}

impl LoadableDef for WrapperDef {
    const CAN_BE_DISABLED: bool = true;
}

impl LoadableDef for MeterDef {
    const CAN_BE_DISABLED: bool = true;
}

impl LoadableDef for CommandDef {
    const CAN_BE_DISABLED: bool = true;

    fn check(&self, _: &Id, node: &TomlNode, _: &Definitions) -> Result<(), Diagnostic> {
        if self.ability.is_some() == self.opens.is_some() {
            return Err(Diagnostic::error(
                "a command needs an `ability`, or an encounter that it `opens`",
            )
            .at(&node.location)
            .hint("give exactly one of them"));
        }
        Ok(())
    }
}

impl LoadableDef for PropertyDef {}
impl LoadableDef for SlotDef {}
impl LoadableDef for DamageDef {}
impl LoadableDef for FactionDef {}
impl LoadableDef for AbilityDef {}
