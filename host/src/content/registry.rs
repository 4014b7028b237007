//! Every definition of every mod: what a run plays by, and what its recording keeps.

use super::defs::*;
use super::values::Kind;
use super::{Builtin, Names, Ref, Scalar, Settings};
use serde::{Deserialize, Serialize};
use shiver_sdk::facts::Gait;
use shiver_sdk::wire::{Malformed, Reader, Wire, Writer};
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
pub struct Table<T>(pub(super) BTreeMap<Id, Arc<Def<T>>>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Clone> Table<T> {
    /// A definition, even an absent one.
    pub fn recorded(&self, id: &str) -> Option<&Arc<Def<T>>> {
        self.0.get(id)
    }

    /// A definition that is in force.
    pub fn get(&self, id: &str) -> Option<&Arc<Def<T>>> {
        self.recorded(id).filter(|def| !def.about.absent)
    }

    /// The definitions in force, by id.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, &Def<T>)> + Clone {
        self.0.iter().map(|(id, def)| (id, &**def)).filter(|(_, def)| !def.about.absent)
    }

    /// What players call `id`.
    pub fn name(&self, id: &Id) -> Text {
        self.recorded(id)
            .map_or_else(|| id.name().replace('_', " ").into(), |def| def.about.name.clone())
    }

    fn keep_unknown(&mut self, recorded: &Self, is_gone: impl Fn(&Id) -> bool) {
        for (id, def) in &recorded.0 {
            if def.about.absent || !self.0.contains_key(id) || def.about.others.iter().any(&is_gone)
            {
                self.0.insert(id.clone(), def.clone());
            }
        }
    }

    fn keep_absent(&mut self, recorded: &Self, failed: &[Id]) {
        self.0.retain(|id, _| !failed.iter().any(|failed| **failed == *id.owner()));
        for (id, def) in &recorded.0 {
            self.0.entry(id.clone()).or_insert_with(|| {
                let about = About { absent: true, ..def.about.clone() };
                Arc::new(Def { about, fields: def.fields.clone() })
            });
        }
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
                $(self.$field.0.keys().for_each(|id| names.add($name, id.clone()));)*
                names
            }

            /// These definitions in place of `recorded`, for judging a recording. What a mod that
            /// is not here defined or patched, and what was absent, stays as it was recorded.
            pub fn in_place_of(&self, recorded: &Self) -> Self {
                let mut defs = Self { chosen: recorded.chosen.clone(), ..self.clone() };
                $(defs.$field.keep_unknown(&recorded.$field, |id| !self.has_mod(id));)*
                let now = |old: &ModInfo| self.mod_info(&old.id).filter(|_| !old.absent);
                defs.mods.retain(|info| recorded.mod_info(&info.id).is_none());
                defs.mods.splice(..0, recorded.mods.iter().map(|old| now(old).unwrap_or(old).clone()));
                defs
            }

            /// These definitions, plus as absent whatever only `recorded` has. The mods in
            /// `failed` count as missing.
            pub fn over(mut self, recorded: &Self, failed: &[Id]) -> Self {
                $(self.$field.keep_absent(&recorded.$field, failed);)*
                self.mods.retain(|info| !failed.contains(&info.id));
                let gone = recorded.mods.iter().filter(|old| self.mod_info(&old.id).is_none());
                let gone: Vec<_> = gone.map(|old| ModInfo { absent: true, ..old.clone() }).collect();
                self.mods.extend(gone);
                self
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
        Builtin::named(id).map(Builtin::def).or_else(|| Some(&self.stats.recorded(id)?.fields))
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
                    .recorded(one)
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

/// Definitions are recorded as CBOR, by field name.
impl Wire for Definitions {
    fn put(&self, out: &mut Writer) {
        out.bytes(&cbor4ii::serde::to_vec(Vec::new(), self).unwrap_or_default());
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        cbor4ii::serde::from_slice(input.bytes()?)
            .map_err(|_| Malformed("its definitions cannot be read"))
    }
}
