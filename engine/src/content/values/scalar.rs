//! The values that settings and properties hold.

use serde::{Deserialize, Serialize};
use shiver_sdk::{Text, Value};

/// A setting's or a property's value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected true, false, a whole number or a string")]
pub enum Scalar {
    Flag(bool),
    Number(i32),
    Text(Text),
}

impl Scalar {
    /// Its type, in the words of an error.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Flag(_) => "true or false",
            Self::Number(_) => "a whole number",
            Self::Text(_) => "a string",
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Flag(flag) => Value::Flag(*flag),
            Self::Number(number) => Value::Number(*number),
            Self::Text(text) => Value::Text(text.clone()),
        }
    }
}
