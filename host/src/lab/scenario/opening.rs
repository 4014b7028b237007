//! Reads the level and the player that a scenario with a `map` or a `level` starts with.

use super::keys::{PlayerKeys, ScenarioKeys};
use crate::content::{
    BuiltinStat, DataReader, Definitions, Drawing, EncounterDef, GameDef, Legend, LevelDef,
    MAX_FLAGS, PartialRead, Ref, Stats, TomlNode, check_legend, check_stats,
};
use crate::diagnostic::Diagnostic;
use crate::rules::Opening;
use crate::world::EncounterTrigger;
use shiver_sdk::Id;
use shiver_sdk::abi::Layout;

/// How the scenario in `root` starts. Its mistakes are reported to `reader`.
pub fn read_opening(
    root: &TomlNode,
    keys: &ScenarioKeys,
    game: &Id,
    defs: &Definitions,
    reader: &DataReader,
) -> Option<Opening> {
    let mut opening = match &keys.map {
        Some(map) => Opening {
            layout: read_layout(root, map, defs.games.get(game)?, defs, reader)?,
            depth: keys.depth.map_or(0, |depth| depth.0),
            is_dark: keys.dark,
            ..Opening::default()
        },
        None => {
            Opening { level: Some(read_level(root, keys, defs, reader)?), ..Opening::default() }
        }
    };

    if let Some(name) = root.get("encounter")
        && let Some(encounter) = reader.read::<Ref<EncounterDef>>(name)
    {
        opening.encounter =
            Some(EncounterTrigger { encounter: encounter.0, ..EncounterTrigger::default() });
    }

    if let Some(bare_name) = keys.flags.keys().find(|flag| flag.owner().is_empty()) {
        let problem = Diagnostic::error(format!("`{bare_name}` needs its mod's name"))
            .at(root.location_of("flags"))
            .hint(format!("write it as \"mod:{bare_name}\""));
        reader.report(problem);
    }
    if keys.flags.len() > MAX_FLAGS {
        let message = format!("there are {} flags, over the limit of 10,000", keys.flags.len());
        reader.report(Diagnostic::error(message).at(root.location_of("flags")).hint("set fewer"));
    }
    opening.flags = keys.flags.clone().into_iter().collect();

    match root.get("player") {
        Some(table) => with_player(opening, table, defs, reader),
        None => Some(opening),
    }
}

fn read_layout(
    root: &TomlNode,
    map: &Drawing,
    game: &GameDef,
    defs: &Definitions,
    reader: &DataReader,
) -> Option<Layout> {
    let legend: Legend = match root.get("legend") {
        Some(table) => reader.read(table)?,
        None => Legend::new(),
    };
    reader.ok_or_report(check_legend(&legend, root, defs))?;

    let map_location = root.location_of("map");
    let layout = map.layout([&legend, &game.legend], &game.ground);
    let layout = reader.ok_or_report(layout.map_err(|error| map.locate(error, map_location)))?;
    if layout.start.is_none() {
        let problem = Diagnostic::error("the map has no player").at(map_location);
        reader.report(problem.hint("draw an `@`"));
        return None;
    }
    Some(layout)
}

/// The id of the floor that `level` and `depth` name.
fn read_level(
    root: &TomlNode,
    keys: &ScenarioKeys,
    defs: &Definitions,
    reader: &DataReader,
) -> Option<Id> {
    let level: Ref<LevelDef> = reader.read(root.get("level")?)?;
    let Some(depth) = keys.depth else { return Some(level.0) };
    let floor = defs.floor_at(&level.0, depth.0);
    reader.ok_or_report(floor.map_err(|why| Diagnostic::error(why).at(root.location_of("depth"))))
}

/// Adds what the `[player]` table says to `opening`.
fn with_player(
    opening: Opening,
    table: &TomlNode,
    defs: &Definitions,
    reader: &DataReader,
) -> Option<Opening> {
    let PartialRead { value: player_keys, unknown } = reader.read_known_keys::<PlayerKeys>(table);

    // Every other key must be the name of a stat.
    let mut stats = Stats::new();
    for (key, value) in &unknown.entries {
        if reader.names.candidates("stat", "", key.text()).is_empty() {
            let builtin_stats = BuiltinStat::ALL.iter().map(|stat| stat.name());
            let declared_stats = defs.stats.iter().map(|(id, _)| id.name());
            let known = builtin_stats.chain(declared_stats).chain(unknown.fields.iter().copied());
            reader.report_unknown_key(key, known);
            continue;
        }
        // Both are read, so that a mistake in each is reported.
        if let (Some(stat), Some(amount)) = (reader.read(key), reader.read(value)) {
            stats.insert(stat, amount);
        }
    }
    reader.ok_or_report(check_stats(&stats, table, defs))?;

    let PlayerKeys { items, equipped, statuses } = player_keys?;
    Some(Opening {
        stats: stats.into_iter().map(|(stat, amount)| (stat.0, amount.0)).collect(),
        items: items.into_iter().map(|item| item.0).collect(),
        equipped: equipped.into_iter().map(|item| item.0).collect(),
        statuses: statuses.into_iter().map(|status| status.0).collect(),
        ..opening
    })
}
