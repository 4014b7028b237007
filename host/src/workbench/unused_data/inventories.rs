//! Finds the monsters that start with more items than they can carry or equip.

use super::checked_mod::CheckedMod;
use crate::content::{BuiltinStat, Definitions, Glyph, ItemDef, Legend, MonsterDef, Ref, TomlNode};
use crate::diagnostic::Diagnostic;
use shiver_sdk::Id;
use std::collections::BTreeSet;

const CAPACITY: BuiltinStat = BuiltinStat::Capacity;

/// What is wrong with the items of the monsters and the legends that the mod wrote.
pub fn find_overfull_inventories(checked: &CheckedMod) -> Vec<Diagnostic> {
    let defs = checked.defs;
    let packer = Packer::new(defs);
    let mut findings = Vec::new();
    for (id, monster) in defs.monsters.iter() {
        if !checked.wrote_some_of(id, &monster.about) {
            continue;
        }
        let pack = packer.pack(monster, &[]);
        if let Some(warning) = pack.overflow_warning(id) {
            let key = if monster.items.is_empty() { "equipped" } else { "items" };
            findings.push(checked.locate(warning, "monster", id, key));
        }
        if let Some(item) = pack.first_unequipped {
            let note = Diagnostic::note(format!("`{id}` only carries `{item}`"))
                .hint("an earlier item of this list has its slot");
            findings.push(checked.locate(note, "monster", id, "equipped"));
        }
    }

    let mut seen = BTreeSet::new();
    let mut check_legend = |table, id: &Id, legend: &Legend| {
        let Some(node) = checked.content.written.get(table, id) else { return };
        findings.extend(find_in_legend(checked, &packer, legend, node, &mut seen));
    };
    for (id, level) in defs.levels.iter() {
        check_legend("level", id, &level.legend);
    }
    for (id, vault) in defs.vaults.iter() {
        check_legend("vault", id, &vault.legend);
    }
    for (id, game) in defs.games.iter() {
        check_legend("game", id, &game.legend);
    }
    findings
}

/// A warning for each entry of `legend` in which the mod gives a monster too many `items`. `node`
/// is the definition that has the legend. Many can inherit one entry, so `seen` holds the file and
/// the offset of each that has been looked at.
fn find_in_legend(
    checked: &CheckedMod,
    packer: &Packer,
    legend: &Legend,
    node: &TomlNode,
    seen: &mut BTreeSet<(String, usize)>,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (key, written) in node.get("legend").map(TomlNode::entries).unwrap_or_default() {
        let added_by_mod = written.items_of("items").iter().rfind(|item| item.owner == *checked.id);
        if let Some(TomlNode { location, .. }) = added_by_mod
            && seen.insert((location.source.name.clone(), location.span.start))
            && let Ok(glyph) = Glyph::parse(key.text())
            && let Some(entry) = legend.get(&glyph)
            && let Some(kind) = &entry.monster
            && let Some(monster) = checked.defs.monsters.get(kind)
            && let Some(warning) = packer.pack(monster, &entry.items).overflow_warning(kind)
        {
            warnings.push(warning.at(location));
        }
    }
    warnings
}

/// Hands out starting items as the rules do: first those to equip, and then the others.
struct Packer<'a> {
    defs: &'a Definitions,
    /// The most that a monster with no `capacity` of its own can carry in any game.
    usual_capacity: i32,
}

/// What became of one monster's starting items.
#[derive(Default)]
struct Pack<'a> {
    listed: usize,
    carried: usize,
    /// The first item that was to be equipped, but found its slot taken.
    first_unequipped: Option<&'a Id>,
    slots: BTreeSet<&'a Id>,
    /// The monster's capacity with the modifiers of its items, and the percentage that they scale
    /// it by.
    capacity: i64,
    percent: i64,
}

impl<'a> Packer<'a> {
    fn new(defs: &'a Definitions) -> Self {
        let of_games = defs.games.iter().filter_map(|(_, game)| game.stats.get(CAPACITY.name()));
        let usual_capacity = of_games.fold(CAPACITY.def().default.0, |most, of| most.max(of.0));
        Self { defs, usual_capacity }
    }

    fn pack(&self, monster: &'a MonsterDef, more_items: &'a [Ref<ItemDef>]) -> Pack<'a> {
        let capacity = monster.stats.get(CAPACITY.name()).map_or(self.usual_capacity, |own| own.0);
        let mut pack = Pack { capacity: capacity.into(), percent: 100, ..Pack::default() };

        for kind in monster.equipped.iter().take(MonsterDef::MAX_STARTING_ITEMS) {
            let Some(item) = self.defs.items.get_enabled(kind) else { continue };
            if !pack.try_to_carry() {
                continue;
            }
            if item.slot.as_ref().is_some_and(|slot| pack.slots.insert(slot)) {
                pack.take_effect_of(item);
            } else if pack.first_unequipped.is_none() {
                pack.first_unequipped = Some(kind);
            }
        }

        let carried = monster.items.iter().chain(more_items);
        for kind in carried.take(MonsterDef::MAX_STARTING_ITEMS) {
            let Some(item) = self.defs.items.get_enabled(kind) else { continue };
            if pack.try_to_carry() && item.slot.is_none() {
                pack.take_effect_of(item);
            }
        }
        let list_lengths = [monster.equipped.len(), monster.items.len() + more_items.len()];
        for length in list_lengths {
            pack.listed += length.saturating_sub(MonsterDef::MAX_STARTING_ITEMS);
        }
        pack
    }
}

impl Pack<'_> {
    fn try_to_carry(&mut self) -> bool {
        let capacity = self.capacity.saturating_mul(self.percent) / 100;
        let has_room = (self.carried as i64) < capacity.min(CAPACITY.def().max.0.into());
        self.listed += 1;
        self.carried += usize::from(has_room);
        has_room
    }

    fn take_effect_of(&mut self, item: &ItemDef) {
        if let Some(amount) = item.modifiers.get(CAPACITY.name()) {
            self.capacity += i64::from(amount.0);
        }
        if let Some(percent) = item.scale.get(CAPACITY.name()) {
            self.percent = self.percent.saturating_mul(percent.0.into()) / 100;
        }
    }

    fn overflow_warning(&self, monster: &Id) -> Option<Diagnostic> {
        let Self { listed, carried, .. } = self;
        if listed == carried {
            return None;
        }
        let message = format!("`{monster}` starts with {listed} items, but can carry {carried}");
        let most = CAPACITY.def().max.0;
        let hint = format!("the rest are dropped; list fewer, or raise `capacity` up to {most}");
        Some(Diagnostic::warning(message).hint(hint))
    }
}
