//! Settings, which players give values to, and properties, which definitions give values to.

use crate::content::values::Scalar;
use crate::diagnostic::{Diagnostic, suggest};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shiver_sdk::Text;

/// A property is a key that any definition can set, and that mods' code can read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PropertyDef {
    /// A definition has this value unless it sets another. It also fixes the type of the values.
    pub default: Scalar,
    /// This names a table, such as `status`. Each value must then be the id of a definition in that
    /// table, or an empty string for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<String>,
}

/// A setting is a value that the player can change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SettingDef {
    /// The setting has this value until the player changes it. It is a boolean, a number or a
    /// string, and fixes the type of the values.
    pub default: Scalar,
    /// This is the lowest value that a number can have.
    pub min: Option<i32>,
    /// This is the highest value that a number can have.
    pub max: Option<i32>,
    /// If this lists any strings, the value must be one of them.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub choices: Vec<Text>,
}

impl SettingDef {
    /// Fails unless the setting can have `value`.
    pub fn allows(&self, value: &Scalar) -> Result<(), Diagnostic> {
        check_same_type(&self.default, value)?;

        match value {
            Scalar::Flag(_) => {}
            Scalar::Number(number) => {
                let min = self.min.unwrap_or(i32::MIN);
                let max = self.max.unwrap_or(i32::MAX);
                if !(min..=max).contains(number) {
                    return Err(Diagnostic::error(format!("{number} is out of range"))
                        .hint(format!("the limits are {min} and {max}")));
                }
            }
            Scalar::Text(text) => {
                if !self.choices.is_empty() && !self.choices.contains(text) {
                    let choices = self.choices.iter().map(|choice| &**choice);
                    return Err(Diagnostic::error(format!("unknown value `{text}`"))
                        .hint(suggest(text, choices)));
                }
            }
        }
        Ok(())
    }
}

/// Fails unless `value` is of the same type as `default`.
pub fn check_same_type(default: &Scalar, value: &Scalar) -> Result<(), Diagnostic> {
    if std::mem::discriminant(default) == std::mem::discriminant(value) {
        return Ok(());
    }
    let message = format!("expected {}, found {}", default.type_name(), value.type_name());
    Err(Diagnostic::error(message).hint("it must be of the same type as its default"))
}
