//! Finds the definitions that nothing can make appear in a run.

use super::checked_mod::CheckedMod;
use super::mentions::Mentions;
use super::reach::{Reach, Table, Thing, enabled_things};
use crate::content::SpawnEntry;
use crate::diagnostic::Diagnostic;
use std::collections::BTreeSet;
use std::path::Path;

/// A note for each such definition of the mod in `folder`, since a mod that is not loaded may use
/// it. One that the mod put in a spawn table at a depth that no level has gets a warning instead.
pub fn find_unspawned(checked: &CheckedMod, folder: &Path) -> Vec<Diagnostic> {
    let mut mentions = Mentions::in_code(checked, folder);
    let mut reported = BTreeSet::new();
    let mut findings = find_wrong_depths(checked, &Reach::of(checked, &mentions), &mut reported);

    mentions.add_scenarios(folder);
    let reach = Reach::of(checked, &mentions);
    for thing in enabled_things(checked.defs) {
        if reach.includes(thing) || reported.contains(&thing) {
            continue;
        }
        let Wording { table, verb, cure } = wording(thing.table);
        let Some(node) = checked.content.written.get(table, thing.id) else { continue };
        let note = Diagnostic::note(format!("nothing {verb} `{}`", thing.id));
        findings.push(note.at(&node.location).hint(cure));
    }
    findings
}

fn find_wrong_depths<'a>(
    checked: &CheckedMod<'a>,
    reach: &Reach<'a>,
    reported: &mut BTreeSet<Thing<'a>>,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (id, table) in checked.defs.spawns.iter() {
        let Some(depths) = reach.depths_of(id) else { continue };
        let Some(written) = checked.content.written.get("spawns", id) else { continue };
        for (entry, node) in table.entries.iter().zip(written.items_of("entries")) {
            if node.owner == *checked.id
                && !reach.has_depth_for(id, entry)
                && !checked.defs.is_entry_disabled(entry)
                && let Some(thing) = placed_by(entry)
                && !reach.includes(thing)
                && let Some(least) = depths.iter().map(|of_level| of_level.least).min()
                && let Some(most) = depths.iter().map(|of_level| of_level.most).max()
                && reported.insert(thing)
            {
                let message = format!(
                    "nothing can spawn `{}`: no level that draws from `{id}` has this `depth`",
                    thing.id
                );
                let hint = if least == most {
                    format!("the only depth is {least}")
                } else if most == i32::MAX {
                    format!("the least depth is {least}")
                } else {
                    format!("the least depth is {least}, and the greatest is {most}")
                };
                warnings
                    .push(Diagnostic::warning(message).at(node.location_of("depth")).hint(hint));
            }
        }
    }
    warnings
}

fn placed_by(entry: &SpawnEntry) -> Option<Thing<'_>> {
    match &entry.monster {
        Some(kind) => Some(Thing { table: Table::Monster, id: kind }),
        None => Some(Thing { table: Table::Item, id: entry.item.as_deref()? }),
    }
}

struct Wording {
    /// The table's name in data.
    table: &'static str,
    verb: &'static str,
    cure: &'static str,
}

fn wording(table: Table) -> Wording {
    const PLACE_IT: &str = "add it to a spawn table or a map, unless it is for other mods";
    let (table, verb, cure) = match table {
        Table::Level => ("level", "leads to the level", "add it to the `levels` of a game"),
        Table::Vault => ("vault", "places the vault", "add it to the `vaults` of a level"),
        Table::Spawns => ("spawns", "draws from the table", "add it to the `spawns` of a level"),
        Table::Pool => ("pool", "draws from the pool", "add it to the `encounters` of a game"),
        Table::Monster => ("monster", "can spawn the monster", PLACE_IT),
        Table::Item => ("item", "can spawn the item", PLACE_IT),
        Table::Encounter => {
            ("encounter", "starts the encounter", "add it to a pool, a monster or a tile")
        }
    };
    Wording { table, verb, cure }
}
