//! Every definition of every mod: what a run plays by, and what its recording keeps.

use super::defs::*;
use super::values::Kind;
use super::{BuiltinStat, Names, Ref, Scalar, Settings};
use serde::{Deserialize, Serialize};
use shiver_sdk::facts::Gait;
use shiver_sdk::{Id, Stance, Text};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// One table of data: what all have in common, and its own fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Def<T> {
    pub about: About,
    pub fields: T,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub name: Text,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub description: Text,
    /// Advice for a player who meets it for the first time.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub hint: Text,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<Id>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub properties: BTreeMap<Id, Scalar>,
    /// The mods besides its own that have a hand in it, by a patch or by being extended.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub others: BTreeSet<Id>,
    /// Known only from the recording: its mod is missing, or no longer defines it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub absent: bool,
}

impl<T> std::ops::Deref for Def<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.fields
    }
}

/// The definitions of one kind, by id.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Table<T> {
    pub entries: BTreeMap<Id, Arc<Def<T>>>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: BTreeMap::new() }
    }
}

impl<T: Clone> Table<T> {
    /// A definition, even an absent one.
    pub fn get_even_if_absent(&self, id: &str) -> Option<&Arc<Def<T>>> {
        self.entries.get(id)
    }

    /// A definition that is in force.
    pub fn get(&self, id: &str) -> Option<&Arc<Def<T>>> {
        self.get_even_if_absent(id).filter(|def| !def.about.absent)
    }

    /// The definitions in force, by id.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, &Def<T>)> + Clone {
        self.entries.iter().map(|(id, def)| (id, &**def)).filter(|(_, def)| !def.about.absent)
    }

    /// What players call `id`.
    pub fn name(&self, id: &Id) -> Text {
        self.get_even_if_absent(id)
            .map_or_else(|| id.name().replace('_', " ").into(), |def| def.about.name.clone())
    }
}

/// A mod as a recording knows it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModInfo {
    pub id: Id,
    pub version: Text,
    /// The SHA-256 of its module, in hex; empty if it has none.
    pub module: Id,
    pub state_version: u32,
    /// Its behaviours that hear everything.
    pub behaviours: Behaviours,
    pub absent: bool,
}

/// Something to do with each table in turn.
pub(super) trait EachTable {
    fn visit<T: super::checks::Checked>(&mut self, table: &mut Table<T>);
}

/// A way to combine two tables of any one kind.
pub trait MergeTables {
    fn merge<T: Clone>(&self, table: &mut Table<T>, other: &Table<T>);
}

macro_rules! tables {
    ($($field:ident: $type:ident = $name:literal,)*) => {
        $(impl Kind for $type {
            const TABLE: &'static str = $name;
        })*

        /// All definitions, the mods that they come from, and the settings' values.
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Definitions {
            /// In load order, then the absent ones.
            pub mods: Vec<ModInfo>,
            /// The settings that were given a value.
            pub chosen: Settings,
            $(pub $field: Table<$type>,)*
        }

        impl Definitions {
            pub(super) const TABLES: &[&str] = &[$($name),*];

            /// Visits every table, the properties first, since all others may use them.
            pub(super) fn each_table(&mut self, visitor: &mut impl EachTable) {
                $(visitor.visit(&mut self.$field);)*
            }

            /// The ids that a scenario or a flag can name, absent ones included.
            pub fn names(&self) -> Names {
                let mut names = Names::new(self.mods.iter().map(|info| info.id.clone()));
                $(self.$field.entries.keys().for_each(|id| names.add($name, id.clone()));)*
                names
            }

            /// Has `merger` combine each table with the same table of `other`.
            pub fn merge_tables(&mut self, other: &Self, merger: &impl MergeTables) {
                $(merger.merge(&mut self.$field, &other.$field);)*
            }
        }
    };
}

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
    pub const MOVEMENTS: usize = 7;

    pub fn mod_info(&self, id: &str) -> Option<&ModInfo> {
        self.mods.iter().find(|info| *info.id == *id)
    }

    /// Whether the mod `id` is in force.
    pub fn has_mod(&self, id: &str) -> bool {
        self.mod_info(id).is_some_and(|info| !info.absent)
    }

    /// A built-in or declared stat.
    pub fn stat(&self, id: &str) -> Option<&StatDef> {
        BuiltinStat::named(id)
            .map(BuiltinStat::def)
            .or_else(|| Some(&self.stats.get_even_if_absent(id)?.fields))
    }

    pub fn setting(&self, id: &str) -> Option<&Scalar> {
        let def = self.settings.get(id)?;
        Some(self.chosen.get(id).filter(|value| def.allows(value).is_ok()).unwrap_or(&def.default))
    }

    /// The bit of a [`Gait`] that stands for a way of moving.
    pub fn gait_bit(&self, movement: &str) -> Option<usize> {
        let declared = self.movements.iter().map(|(id, _)| &**id).take(Self::MOVEMENTS);
        ["walk"].into_iter().chain(declared).position(|id| id == movement)
    }

    pub fn gait<'a>(&self, moves: impl IntoIterator<Item = &'a Ref<MovementDef>>) -> Gait {
        Gait(
            moves
                .into_iter()
                .filter_map(|id| self.gait_bit(id))
                .fold(0, |bits, bit| bits | 1 << bit),
        )
    }

    pub fn stance(&self, a: &Id, b: &Id) -> Stance {
        let either_lists = |list: fn(&FactionDef) -> &[Ref<FactionDef>]| {
            [(a, b), (b, a)].into_iter().any(|(one, other)| {
                self.factions
                    .get_even_if_absent(one)
                    .is_some_and(|def| list(def).iter().any(|id| id.0 == *other))
            })
        };
        if a == b || either_lists(|def| &def.allies) {
            Stance::Ally
        } else if either_lists(|def| &def.neutral) {
            Stance::Neutral
        } else {
            Stance::Enemy
        }
    }
}
