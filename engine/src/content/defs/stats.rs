//! Stats, and the types of damage that they resist.

use crate::content::values::{Num, Ref};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shiver_sdk::Text;
use std::collections::BTreeMap;

/// Any number that a stat can hold.
pub type Amount = Num<-2_000_000_000, 2_000_000_000>;
/// A number for each of some stats.
pub type Stats = BTreeMap<Ref<StatDef>, Amount>;
/// For each of some stats, the percentage that it is multiplied by.
pub type Scales = BTreeMap<Ref<StatDef>, Num<0, 10_000>>;

/// A stat is a number that every actor has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StatDef {
    /// This is the lowest value that the stat can have. The default is 0.
    pub min: Amount,
    /// This is the highest value that the stat can have.
    pub max: Amount,
    /// An actor has this value unless its definition gives another. The default is 0.
    pub default: Amount,
    /// This names another stat that caps this one, as `max_hp` caps `hp`.
    pub limit: Option<Ref<StatDef>>,
    /// This keeps the stat out of the changes that an encounter lists, if it is only bookkeeping.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unlisted: bool,
    /// These words tell the player of an increase, in place of "+2" and the name. `{n}` is the amount.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub more: Option<Text>,
    /// These words tell of a decrease in the same way.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub less: Option<Text>,
}

impl Default for StatDef {
    fn default() -> Self {
        Self {
            min: Num(0),
            max: Num(2_000_000_000),
            default: Num(0),
            limit: None,
            unlisted: false,
            more: None,
            less: None,
        }
    }
}

/// This defines a type of damage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DamageDef {
    /// This names the stat that holds the percentage by which an actor reduces this damage.
    pub resisted_by: Option<Ref<StatDef>>,
}
