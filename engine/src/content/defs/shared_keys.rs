//! The keys that every definition takes, whatever its table.

use crate::words::Article;
use schemars::JsonSchema;
use serde::Deserialize;
use shiver_sdk::{Id, Text};

/// The keys that describe a definition.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CommonKeys {
    /// This is what players call the thing. The default is its bare name, with spaces in place of
    /// underscores.
    #[schemars(with = "Option<String>")]
    pub name: Option<Text>,
    /// This says what goes before the name. By default that goes by how the name sounds, and one
    /// that starts with a capital letter takes nothing.
    pub article: Option<Article>,
    /// This is the name of several, if adding "s" or "es" does not make it.
    #[schemars(with = "Option<String>")]
    pub plural: Option<Text>,
    /// This is shown on the look screen and in menus.
    #[schemars(with = "String")]
    pub description: Text,
    /// This is shown the first time ever that the player meets the thing. A command's name in
    /// braces, such as `{look}`, is replaced by that command's key.
    #[schemars(with = "String")]
    pub hint: Text,
    /// This lists the tags that queries and wrappers can match.
    #[schemars(with = "Vec<String>")]
    pub tags: Vec<Id>,
    /// This lists the definition's earlier ids. Saved things of those ids load as this one.
    #[schemars(with = "Vec<String>")]
    pub was: Vec<Id>,
}

/// The key of the tables whose things appear in a run, and so can be kept from appearing.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DisablingKeys {
    /// If this is `true`, the thing is never spawned or drawn from a table. Those that a run
    /// already has stay.
    pub disabled: bool,
}

/// The keys that say how a definition's table is put together.
#[derive(Deserialize, JsonSchema)]
#[allow(dead_code, reason = "`layers` acts on these keys before any table is deserialized")]
pub struct InheritanceKeys {
    /// This names another definition in the same table to start from. Every key is inherited except
    /// `name`, `article`, `plural` and `was`, and `disabled` only from a template.
    extends: Option<String>,
    /// If this is `true`, the definition exists only for others to extend.
    template: Option<bool>,
}
