//! Games: their levels, the numbers of their rules, and how they are shown.

use super::defaults::yes;
use super::drawing::Legend;
use super::encounters::{EncounterDef, PoolRate};
use super::items::ItemDef;
use super::levels::LevelDef;
use super::monsters::MonsterDef;
use super::screens::{ConditionalText, SidebarRow};
use super::settings::SettingDef;
use super::stats::{StatDef, Stats};
use super::tiles::TileDef;
use crate::content::values::{Behaviours, Brain, CodedRules, Num, Ref};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shiver_sdk::Text;
use std::collections::BTreeMap;

/// A game is something that a player can start: a player, some levels and the rules for them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GameDef {
    /// This is the monster that the player plays.
    pub player: Ref<MonsterDef>,
    /// This tile lies under each monster and item that a drawn map places. It is also what digging
    /// leaves, unless the dug tile has `digs_to`.
    pub ground: Ref<TileDef>,
    /// This lists the levels in order. Taking the stairs down from the last level wins the run.
    #[serde(default)]
    pub levels: Vec<Ref<LevelDef>>,
    /// Every map in the game can use the characters of this legend.
    #[serde(default)]
    pub legend: Legend,
    /// This says whether actors can move diagonally. The default is `true`.
    #[serde(default = "yes")]
    pub diagonals: bool,
    /// This part of a mod's code decides attacks, time, noticing and what a kill earns, in place of
    /// the standard rules.
    pub rules: Option<Ref<CodedRules>>,
    /// For each sort of action that it lists, this names the stat that says how long the action
    /// takes, in percent of the usual time.
    #[serde(default)]
    pub time: ActionTimes,
    /// This encounter opens when a run begins, before the player sees the first level.
    pub opening: Option<Ref<EncounterDef>>,
    /// This lists what the sidebar shows of the player, from the top.
    pub sidebar: Option<Vec<SidebarRow>>,
    /// The end screen shows these lines in place of the turns and the experience.
    pub end_screen: Option<Vec<ConditionalText>>,
    /// For each stat that it lists, this gives what the game calls it, as in `gold = "pence"`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(with = "BTreeMap<String, String>")]
    pub stat_names: BTreeMap<Ref<StatDef>, Text>,
    /// By the standard rules, a blow rolls a number from 0 to this one. The default is 100.
    #[serde(default = "default_dice")]
    pub dice: Num<0, 10_000>,
    /// These stats apply to every actor whose own definition does not set them.
    #[serde(default)]
    pub stats: Stats,
    /// This lists the game's pools of encounters, and how often each is drawn from.
    #[serde(default)]
    pub encounters: Vec<PoolRate>,
    /// A monster uses this brain while its own brain is benched. If the game has no fallback, the
    /// monster waits.
    pub fallback: Option<Ref<Brain>>,
    /// This is the item that a dead monster leaves.
    pub corpse: Option<Ref<ItemDef>>,
    /// This says who acts first when the player and a monster are due at the same instant. The
    /// default is `player`.
    #[serde(default)]
    pub first: FirstToAct,
    /// This brain plays in place of the player, who only watches.
    pub brain: Option<Ref<Brain>>,
    /// This names a setting that holds a number of milliseconds. When a turn has been on the screen
    /// that long, the next turn is played by itself.
    pub clock: Option<Ref<SettingDef>>,
    /// This replaces the log's lines for attacks. In a line, `{a}` is the attacker, `{b}` is the
    /// target, `{roll}` is the roll and `{n}` is the damage.
    #[serde(default)]
    pub blows: AttackMessages,
    /// This is a picture, drawn in text, for the title screen.
    #[serde(default)]
    #[schemars(with = "String")]
    pub cover: Text,
    /// This is shown in a box, exactly as it is written, when a run opens.
    #[serde(default)]
    #[schemars(with = "String")]
    pub scroll: Text,
    /// This is the first line of the log.
    #[serde(default)]
    #[schemars(with = "String")]
    pub intro: Text,
    /// This is shown when the player wins by taking the last stairs.
    #[serde(default)]
    #[schemars(with = "String")]
    pub ending: Text,
    /// This says what the terminal does when the player dies. The default is `end`.
    #[serde(default)]
    pub death: OnDeath,
    /// These behaviours are called for everything in this game that matches their topics, and not
    /// only for what concerns one actor or item.
    #[serde(default)]
    pub behaviours: Behaviours,
}

fn default_dice() -> Num<0, 10_000> {
    Num(100)
}

/// The stat that holds the percentage of the usual time that each sort of action takes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ActionTimes {
    /// This stat is for a step.
    pub step: Option<Ref<StatDef>>,
    /// This stat is for a blow.
    pub attack: Option<Ref<StatDef>>,
    /// This stat is for a throw.
    pub throw: Option<Ref<StatDef>>,
    /// This stat is for using an item or an ability.
    #[serde(rename = "use")]
    pub using: Option<Ref<StatDef>>,
    /// This stat is for putting an item on, or taking it off.
    pub equip: Option<Ref<StatDef>>,
    /// This stat is for digging.
    pub dig: Option<Ref<StatDef>>,
}

/// What the terminal does when the player dies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum OnDeath {
    /// The run ends.
    #[default]
    End,
    /// A new run starts.
    Restart,
}

/// Who acts first when the player and a monster are due at the same instant.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FirstToAct {
    /// The player acts before the monsters.
    #[default]
    Player,
    /// The monsters act before the player.
    Monsters,
}

/// The game's own line for each way that an attack's roll can fall.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AttackMessages {
    /// This is the line for an attack that misses.
    #[schemars(with = "Option<String>")]
    pub miss: Option<Text>,
    /// This is the line for an attack that is blocked.
    #[schemars(with = "Option<String>")]
    pub block: Option<Text>,
    /// This is the line for the lower half of the ordinary hits.
    #[schemars(with = "Option<String>")]
    pub low: Option<Text>,
    /// This is the line for the upper half of the ordinary hits.
    #[schemars(with = "Option<String>")]
    pub high: Option<Text>,
    /// This is the line for a critical hit.
    #[schemars(with = "Option<String>")]
    pub critical: Option<Text>,
}
