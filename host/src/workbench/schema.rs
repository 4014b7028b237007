//! The JSON Schema files that a new mod is given, for editors to complete and check keys with.

use crate::content::schema::{data_file_schema, manifest_schema};
use crate::lab::scenario_schema;
use serde_json::{Value, json};

/// A kind of file that has a schema.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Schema {
    Mod,
    Data,
    Scenario,
}

impl Schema {
    pub const ALL: [Self; 3] = [Self::Mod, Self::Data, Self::Scenario];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mod => "mod",
            Self::Data => "data",
            Self::Scenario => "scenario",
        }
    }

    pub fn json(self) -> Value {
        let mut schema = match self {
            Self::Mod => manifest_schema(),
            Self::Data => data_file_schema(),
            Self::Scenario => scenario_schema(),
        };
        schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
        schema["title"] = json!(format!("A Shiver {} file", self.name()));
        schema
    }
}
