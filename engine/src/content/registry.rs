//! Every definition of every mod, which is what a run is played by.

use super::builtin_stats::BuiltinStat;
use super::defs::*;
use super::read::KnownIds;
use super::values::{Behaviours, Ref, Referable, Scalar};
use crate::words::{Article, Noun};
use serde::{Deserialize, Serialize};
use shiver_sdk::facts::Gait;
use shiver_sdk::{Id, Stance, Text};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A value for each of some settings.
pub type Settings = BTreeMap<Id, Scalar>;

/// One definition: what all definitions have in common, and the fields of its own table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Def<T> {
    pub about: DefInfo,
    pub fields: T,
}

impl<T> std::ops::Deref for Def<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.fields
    }
}

/// What every definition has, whatever its table.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DefInfo {
    pub name: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub article: Option<Article>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plural: Option<Text>,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub description: Text,
    /// Advice for a player who meets it for the first time.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub hint: Text,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<Id>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub properties: BTreeMap<Id, Scalar>,
    /// Its earlier ids, in full. Saved things of those ids load as this one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub was: Vec<Id>,
    /// Whether no more of it may appear. What a run already has of it stays.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub disabled: bool,
    /// The other mods that wrote some of it, by patching it or by defining what it extends.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub others: BTreeSet<Id>,
    /// If several mods wrote it, a checksum of what each of them wrote.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub contributions: BTreeMap<Id, u32>,
    /// Whether it is kept only because a run once had it: its mod is missing, or no longer defines
    /// it. The loader never sets this.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
}

impl DefInfo {
    pub fn noun(&self) -> Noun {
        Noun { name: self.name.clone(), article: self.article, plural: self.plural.clone() }
    }

    /// The noun of a thing of this kind that goes by `name`, which may be a name of its own.
    pub fn noun_called(&self, name: Text) -> Noun {
        if name == self.name { self.noun() } else { Noun::new(name) }
    }
}

/// What players call `id` if its definition gives no name.
pub(super) fn default_name(id: &Id) -> Text {
    id.name().replace('_', " ").into()
}

/// The definitions of one type, by id.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DefTable<T> {
    /// Copies of a table share these, so starting a run takes no longer with many definitions.
    pub entries: Arc<BTreeMap<Id, Arc<Def<T>>>>,
}

impl<T> Default for DefTable<T> {
    fn default() -> Self {
        Self { entries: Arc::default() }
    }
}

impl<T: Clone> DefTable<T> {
    pub fn entries_mut(&mut self) -> &mut BTreeMap<Id, Arc<Def<T>>> {
        Arc::make_mut(&mut self.entries)
    }

    pub fn get_even_if_absent(&self, id: &str) -> Option<&Arc<Def<T>>> {
        self.entries.get(id)
    }

    /// The definition `id`, unless it is absent.
    pub fn get(&self, id: &str) -> Option<&Arc<Def<T>>> {
        self.get_even_if_absent(id).filter(|def| !def.about.absent)
    }

    /// The definition `id`, if more of it may appear: it is neither absent nor disabled.
    pub fn get_enabled(&self, id: &str) -> Option<&Arc<Def<T>>> {
        self.get(id).filter(|def| !def.about.disabled)
    }

    /// Whether `id` is defined, and disabled.
    pub fn is_disabled(&self, id: &str) -> bool {
        self.get(id).is_some_and(|def| def.about.disabled)
    }

    /// The definitions that are not absent, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, &Def<T>)> + Clone {
        self.entries.iter().map(|(id, def)| (id, &**def)).filter(|(_, def)| !def.about.absent)
    }

    /// What players call `id`.
    pub fn name(&self, id: &Id) -> Text {
        match self.get_even_if_absent(id) {
            Some(def) => def.about.name.clone(),
            None => default_name(id),
        }
    }

    pub fn noun(&self, id: &Id) -> Noun {
        match self.get_even_if_absent(id) {
            Some(def) => def.about.noun(),
            None => Noun::new(default_name(id)),
        }
    }
}

/// What a run needs to know about a mod, besides its definitions.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModInfo {
    pub id: Id,
    pub version: Text,
    /// Its earlier ids.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub was: Vec<Id>,
    /// The SHA-256 of its module, in hex. It is empty if the mod has no module.
    pub module: Id,
    pub state_version: u32,
    /// Its behaviours that are called for every event, and not only for one actor's or item's.
    pub behaviours: Behaviours,
    /// Whether it is kept only because a run once had it. The loader never sets this.
    pub absent: bool,
    /// Whether a bare name is its own only if it is no other mod's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_extra: bool,
}

/// Something to do with the table of `T`s. A visitor implements this for every type of definition.
pub(super) trait VisitTable<T> {
    fn visit(&mut self, table: &mut DefTable<T>);
}

/// A way to combine two tables of any one type.
pub trait MergeTables {
    fn merge<T: Clone + Referable>(&self, table: &mut DefTable<T>, other: &DefTable<T>);
}

/// Declares [`Definitions`] from one line for each table: its field, its type and its name in data.
macro_rules! tables {
    ($($field:ident: $type:ident = $name:literal,)*) => {
        $(impl Referable for $type {
            const TABLE: &'static str = $name;
        })*

        /// All definitions, the mods that they come from, and the settings' values.
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Definitions {
            /// The mods in load order, followed by the absent ones.
            pub mods: Vec<ModInfo>,
            /// The settings that were given a value.
            pub chosen: Settings,
            $(pub $field: DefTable<$type>,)*
        }

        impl Definitions {
            pub(super) const TABLES: &[&str] = &[$($name),*];

            /// Visits every table, in the order in which they are listed below.
            pub(super) fn visit_tables<V>(&mut self, visitor: &mut V)
            where
                $(V: VisitTable<$type>,)*
            {
                $(visitor.visit(&mut self.$field);)*
            }

            /// The ids that a scenario or a flag can name, including absent ones.
            pub fn names(&self) -> KnownIds {
                let mut names = KnownIds::new(self.mods.iter().map(|info| info.id.clone()));
                for info in &self.mods {
                    if info.is_extra {
                        names.add_extra_mod(info.id.clone());
                    }
                    for earlier in &info.was {
                        names.add_earlier_mod(earlier.clone(), info.id.clone());
                    }
                }
                $(names.add_all($name, self.$field.entries.keys().cloned());)*
                $(for (id, def) in self.$field.entries.iter() {
                    for earlier in &def.about.was {
                        names.add_earlier_id($name, earlier.clone(), id.clone());
                    }
                })*
                names
            }

            /// The table, the id and the common keys of every definition, including absent ones.
            pub fn all(&self) -> Vec<(&'static str, &Id, &DefInfo)> {
                let mut all = Vec::new();
                $(for (id, def) in self.$field.entries.iter() {
                    all.push(($name, id, &def.about));
                })*
                all
            }

            /// Has `merger` combine each table with the same table of `other`.
            pub fn merge_tables(&mut self, other: &Self, merger: &impl MergeTables) {
                $(merger.merge(&mut self.$field, &other.$field);)*
            }

            /// These, without the definitions that are just the same in `old`.
            pub fn changes_since(&self, old: &Self) -> Self {
                let mut changes = self.clone();
                $(changes.$field.entries_mut().retain(|id, def| old.$field.entries.get(id) != Some(def));)*
                changes
            }

            /// The definitions that [`Self::changes_since`] made `changes` of.
            pub fn with_changes(&self, changes: &Self) -> Self {
                let mut changed = Self { mods: changes.mods.clone(), chosen: changes.chosen.clone(), ..self.clone() };
                $(for (id, def) in changes.$field.entries.iter() {
                    changed.$field.entries_mut().insert(id.clone(), def.clone());
                })*
                changed
            }
        }
    };
}

// The properties are read first, because any other definition may set them.
tables! {
    properties: PropertyDef = "property",
    settings: SettingDef = "setting",
    stats: StatDef = "stat",
    movements: MovementDef = "movement",
    slots: SlotDef = "slot",
    damages: DamageDef = "damage",
    factions: FactionDef = "faction",
    tiles: TileDef = "tile",
    fields: FieldDef = "field",
    abilities: AbilityDef = "ability",
    statuses: StatusDef = "status",
    items: ItemDef = "item",
    monsters: MonsterDef = "monster",
    wrappers: WrapperDef = "wrapper",
    meters: MeterDef = "meter",
    commands: CommandDef = "command",
    encounters: EncounterDef = "encounter",
    pools: PoolDef = "pool",
    spawns: SpawnsDef = "spawns",
    vaults: VaultDef = "vault",
    levels: LevelDef = "level",
    games: GameDef = "game",
}

impl Definitions {
    /// The most ways of moving besides walking: one for each other bit of a [`Gait`].
    pub const MAX_MOVEMENTS: usize = 7;

    pub fn mod_info(&self, id: &str) -> Option<&ModInfo> {
        self.mods.iter().find(|info| *info.id == *id)
    }

    /// Whether the mod `id` is an [extra](ModInfo::is_extra).
    pub fn is_extra(&self, id: &str) -> bool {
        self.mod_info(id).is_some_and(|info| info.is_extra)
    }

    /// Whether the mod `id` is known and is not absent.
    pub fn has_mod(&self, id: &str) -> bool {
        self.mod_info(id).is_some_and(|info| !info.absent)
    }

    /// The meters of `game`, in the order in which the sidebar shows as many as it has room for.
    pub fn meters_of(&self, game: &Id) -> impl Iterator<Item = (&Id, &Def<MeterDef>)> {
        self.meters.iter().filter(|(_, meter)| !meter.about.disabled && meter.games.includes(game))
    }

    /// Whether the monster, item or tile that `entry` places is disabled. A disabled leader only
    /// leaves its group without one.
    pub fn is_entry_disabled(&self, entry: &SpawnEntry) -> bool {
        entry.monster.as_ref().is_some_and(|kind| self.monsters.is_disabled(kind))
            || entry.item.as_ref().is_some_and(|kind| self.items.is_disabled(kind))
            || entry.tile.as_ref().is_some_and(|kind| self.tiles.is_disabled(kind))
    }

    /// A built-in or declared stat.
    pub fn stat(&self, id: &str) -> Option<&StatDef> {
        if let Some(builtin) = BuiltinStat::named(id) {
            return Some(builtin.def());
        }
        let declared = self.stats.get_even_if_absent(id)?;
        Some(&declared.fields)
    }

    /// The value that was chosen for a setting if the setting allows it, or else its default.
    pub fn setting(&self, id: &str) -> Option<&Scalar> {
        let def = self.settings.get(id)?;
        match self.chosen.get(id) {
            Some(value) if def.allows(value).is_ok() => Some(value),
            _ => Some(&def.default),
        }
    }

    /// The bit of a [`Gait`] that stands for a way of moving.
    pub fn gait_bit(&self, movement: &str) -> Option<usize> {
        let declared = self.movements.iter().map(|(id, _)| &**id).take(Self::MAX_MOVEMENTS);
        ["walk"].into_iter().chain(declared).position(|id| id == movement)
    }

    pub fn gait<'a>(&self, moves: impl IntoIterator<Item = &'a Ref<MovementDef>>) -> Gait {
        let mut bits = 0;
        for movement in moves {
            if let Some(bit) = self.gait_bit(movement) {
                bits |= 1 << bit;
            }
        }
        Gait(bits)
    }

    /// How two factions stand to each other. It is enough for either one to list the other.
    pub fn stance(&self, first: &Id, second: &Id) -> Stance {
        if first == second {
            return Stance::Ally;
        }
        let first_def = self.factions.get_even_if_absent(first);
        let second_def = self.factions.get_even_if_absent(second);
        let lists = |list: &[Ref<FactionDef>], faction: &Id| list.iter().any(|id| id.0 == *faction);

        if first_def.is_some_and(|def| lists(&def.allies, second))
            || second_def.is_some_and(|def| lists(&def.allies, first))
        {
            Stance::Ally
        } else if first_def.is_some_and(|def| lists(&def.neutral, second))
            || second_def.is_some_and(|def| lists(&def.neutral, first))
        {
            Stance::Neutral
        } else {
            Stance::Enemy
        }
    }
}
