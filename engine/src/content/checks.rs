//! What must hold of a definition beyond each value being well formed.

use super::defs::*;
use super::tree::Node;
use super::values::Kind;
use super::{BuiltinStat, Definitions, Drawing, Legend, Scalar};
use crate::diagnostic::{Diagnostic, Location};
use serde::de::DeserializeOwned;
use shiver_sdk::Id;

const LIST: usize = 64;

pub(super) type Checks = Result<(), Diagnostic>;

/// A kind of definition that can be read from data and checked.
pub(super) trait Checked: Kind + Clone + DeserializeOwned {
    /// Where a key that names a stat goes, if this kind takes such keys.
    fn stats(&mut self) -> Option<&mut Stats> {
        None
    }

    /// Checks it against the other definitions. `node` is its table, for placing the error.
    fn check(&self, _id: &Id, _node: &Node, _defs: &Definitions) -> Checks {
        Ok(())
    }
}

/// Holds to a limit the lists whose every entry is work on each event, or on each new level.
pub(super) fn check_lists(node: &Node) -> Checks {
    ["behaviours", "decorators", "vaults", "spawns"].into_iter().try_for_each(|key| {
        let count = node.get(key).map_or(0, |list| list.items().len());
        let message = || format!("{count} `{key}` are over the limit of {LIST}");
        match count <= LIST {
            true => Ok(()),
            false => Err(Diagnostic::error(message()).at(node.place_of(key)).hint("list fewer")),
        }
    })
}

pub(super) fn require(holds: bool, place: &Location, message: &str, hint: &str) -> Checks {
    if holds { Ok(()) } else { Err(Diagnostic::error(message).at(place).hint(hint)) }
}

/// Fails if one of `stats` is outside its bounds. They are keys of `node` or of its `stats`.
pub fn check_stats(stats: &Stats, node: &Node, defs: &Definitions) -> Checks {
    for (id, value) in stats {
        let Some(StatDef { min, max, .. }) = defs.stat(id) else { continue };
        if !(min.0..=max.0).contains(&value.0) {
            let tables = [Some(node), node.get("stats")].into_iter().flatten();
            let written =
                tables.flat_map(|table| [table.get(id), table.get(id.name())]).flatten().next();
            return Err(Diagnostic::error(format!("{} is out of range for `{}`", value.0, id.0))
                .at(&written.unwrap_or(node).place)
                .hint(format!("the limits are {} and {}", min.0, max.0)));
        }
    }
    let over = stats.get("hp").zip(stats.get("max_hp")).is_some_and(|(hp, most)| hp.0 > most.0);
    require(!over, node.place_of("hp"), "`hp` is above `max_hp`", "lower it, or raise `max_hp`")
}

fn check_modifiers(modifiers: &Stats, scale: &Scales, node: &Node) -> Checks {
    let on_hp = modifiers.contains_key("hp") || scale.contains_key("hp");
    require(!on_hp, node.place_of("modifiers"), "`hp` cannot have a modifier", "modify `max_hp`")
}

/// Fails unless some game's legend, with its own, explains all of `map`.
fn check_drawing(map: &Drawing, legend: &Legend, node: &Node, games: &[&GameDef]) -> Checks {
    let mut layouts = games.iter().map(|game| map.layout([legend, &game.legend], &game.ground));
    match layouts.next() {
        Some(Err(flaw)) if !layouts.any(|layout| layout.is_ok()) => {
            Err(map.locate(flaw, node.place_of("map")))
        }
        _ => Ok(()),
    }
}

fn all_games(defs: &Definitions) -> Vec<&GameDef> {
    defs.games.iter().map(|(_, game)| &game.fields).collect()
}

impl Checked for MonsterDef {
    fn stats(&mut self) -> Option<&mut Stats> {
        Some(&mut self.stats)
    }

    fn check(&self, _: &Id, node: &Node, defs: &Definitions) -> Checks {
        let has_hp = self.stats.contains_key(BuiltinStat::Hp.name());
        require(has_hp, &node.place, "missing field `hp`", "add `hp = …` to this table")?;
        let wearable = |id: &Id| defs.items.get(id).is_none_or(|item| item.slot.is_some());
        let hint = "give the item a `slot`, or list it under `items`";
        require(
            self.equipped.iter().all(|id| wearable(id)),
            node.place_of("equipped"),
            "one of these cannot be equipped",
            hint,
        )?;
        check_stats(&self.stats, node, defs)
    }
}

impl Checked for StatDef {
    fn check(&self, _: &Id, node: &Node, defs: &Definitions) -> Checks {
        let fits = (self.min.0..=self.max.0).contains(&self.default.0);
        require(
            fits,
            node.place_of("default"),
            "the default is not between `min` and `max`",
            "change one of the three",
        )?;
        let chained = self
            .limit
            .as_ref()
            .and_then(|limit| defs.stat(limit))
            .is_some_and(|it| it.limit.is_some());
        require(
            !chained,
            node.place_of("limit"),
            "this stat has a limit of its own",
            "name one that has none",
        )
    }
}

impl Checked for SettingDef {
    fn check(&self, _: &Id, node: &Node, _: &Definitions) -> Checks {
        self.allows(&self.default).map_err(|problem| problem.at(node.place_of("default")))
    }
}

impl Checked for MovementDef {
    fn check(&self, id: &Id, node: &Node, defs: &Definitions) -> Checks {
        let message =
            format!("the mods are over the limit of {} ways of moving", Definitions::MOVEMENTS);
        require(defs.gait_bit(id).is_some(), &node.place, &message, "share one with another mod")
    }
}

impl Checked for TileDef {
    fn check(&self, _: &Id, node: &Node, _: &Definitions) -> Checks {
        let passable = self.walkable || self.opens_to.is_none();
        require(
            passable,
            node.place_of("walkable"),
            "a door must be walkable",
            "it is opened by walking into it",
        )
    }
}

impl Checked for StatusDef {
    fn check(&self, _: &Id, node: &Node, _: &Definitions) -> Checks {
        check_modifiers(&self.modifiers, &self.scale, node)
    }
}

impl Checked for ItemDef {
    fn check(&self, _: &Id, node: &Node, _: &Definitions) -> Checks {
        let usable = self.verb.is_some() || self.ability.is_none();
        require(
            usable,
            node.place_of("ability"),
            "the item cannot be used",
            "add `verb = \"use\"`",
        )?;
        check_modifiers(&self.modifiers, &self.scale, node)
    }
}

impl Checked for SpawnsDef {
    fn check(&self, _: &Id, node: &Node, _: &Definitions) -> Checks {
        let written = node.get("entries").map_or(&[][..], Node::items);
        self.entries.iter().zip(written).try_for_each(|(entry, node)| {
            let given = [entry.monster.is_some(), entry.item.is_some(), entry.tile.is_some()];
            let one = given.into_iter().filter(|&is_given| is_given).count() == 1;
            require(
                one,
                &node.place,
                "an entry needs a `monster`, an `item` or a `tile`",
                "give exactly one of them",
            )
        })
    }
}

impl Checked for VaultDef {
    fn check(&self, _: &Id, node: &Node, defs: &Definitions) -> Checks {
        check_drawing(&self.map, &self.legend, node, &all_games(defs))
    }
}

impl Checked for LevelDef {
    fn check(&self, id: &Id, node: &Node, defs: &Definitions) -> Checks {
        let one = self.map.is_some() != self.generator.is_some();
        require(
            one,
            &node.place,
            "a level needs a `map` or a `generator`",
            "give exactly one of them",
        )?;
        let Some(map) = &self.map else {
            let sized = self.width.is_some() && self.height.is_some() && self.fill.is_some();
            return require(
                sized,
                &node.place,
                "a generated level needs its size",
                "add `width`, `height` and `fill`",
            );
        };
        let mut games = all_games(defs);
        if games.iter().any(|game| game.levels.iter().any(|level| level.0 == *id)) {
            games.retain(|game| game.levels.iter().any(|level| level.0 == *id));
        }
        check_drawing(map, &self.legend, node, &games)
    }
}

impl Checked for GameDef {
    fn check(&self, _: &Id, node: &Node, defs: &Definitions) -> Checks {
        let clock = self.clock.as_ref().and_then(|clock| defs.settings.get(clock));
        require(
            clock.is_none_or(|it| matches!(it.default, Scalar::Number(_))),
            node.place_of("clock"),
            "this setting is not a number",
            "give it a `default` in milliseconds",
        )?;
        check_stats(&self.stats, node, defs)
    }
}

impl Checked for EncounterDef {
    fn check(&self, _: &Id, node: &Node, _: &Definitions) -> Checks {
        super::flow::check(self, node)
    }
}

impl Checked for PoolDef {}
impl Checked for PropertyDef {}
impl Checked for SlotDef {}
impl Checked for DamageDef {}
impl Checked for FactionDef {}
impl Checked for FieldDef {}
impl Checked for AbilityDef {}
impl Checked for WrapperDef {}
impl Checked for MeterDef {}
impl Checked for CommandDef {}
