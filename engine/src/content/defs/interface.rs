//! What a mod offers to players and to other mods: meters, commands, settings and properties.

use super::*;
use crate::content::{Color, Glyph, Scalar};
use crate::diagnostic::{Diagnostic, suggest};
use serde::{Deserialize, Serialize};
use shiver_sdk::{Id, Text};

/// The games that something is for. With none listed, it is for all.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Games(Vec<Ref<GameDef>>);

impl Games {
    pub fn has(&self, game: &Id) -> bool {
        self.0.is_empty() || self.0.iter().any(|listed| listed.0 == *game)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MeterDef {
    pub stat: Ref<StatDef>,
    #[serde(default)]
    pub color: Color,
    #[serde(default)]
    pub games: Games,
}

/// An ability that the player has, with a place in the menu. Its target is the ability's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CommandDef {
    pub ability: Ref<AbilityDef>,
    pub key: Option<Glyph>,
    #[serde(default)]
    pub games: Games,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PropertyDef {
    pub default: Scalar,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SettingDef {
    pub default: Scalar,
    pub min: Option<i32>,
    pub max: Option<i32>,
    #[serde(default)]
    pub choices: Vec<Text>,
}

impl SettingDef {
    /// Fails unless the setting can have `value`.
    pub fn allows(&self, value: &Scalar) -> Result<(), Diagnostic> {
        let (min, max) = (self.min.unwrap_or(i32::MIN), self.max.unwrap_or(i32::MAX));
        same_kind(&self.default, value)?;
        match value {
            Scalar::Number(number) if !(min..=max).contains(number) => {
                Err(Diagnostic::error(format!("{number} is out of range"))
                    .hint(format!("the limits are {min} and {max}")))
            }
            Scalar::Text(text) if !self.choices.is_empty() && !self.choices.contains(text) => {
                Err(Diagnostic::error(format!("unknown value `{text}`"))
                    .hint(suggest(text, self.choices.iter().map(|choice| &**choice))))
            }
            _ => Ok(()),
        }
    }
}

/// Fails unless `value` is of the same type as `default`.
pub fn same_kind(default: &Scalar, value: &Scalar) -> Result<(), Diagnostic> {
    if default.kind() == value.kind() {
        return Ok(());
    }
    Err(Diagnostic::error(format!("expected {}, found {}", default.kind(), value.kind()))
        .hint("it must be of the same type as its default"))
}
