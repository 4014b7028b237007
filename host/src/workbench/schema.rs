//! The JSON Schema files that a new mod is given, for editors to complete and check keys with.

use crate::content::schema::{
    add_builtin_stats, allow_declared_keys, data_file_schema, list_of, manifest_schema, schema_of,
    table_of,
};
use crate::content::{Legend, NumberRange, Scalar};
use serde_json::{Value, json};
use std::collections::BTreeMap;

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

/// This one is written by hand. A test holds its keys to those that a scenario takes.
fn scenario_schema() -> Value {
    let string = schema_of::<String>();
    let strings = schema_of::<Vec<String>>();
    let integer = schema_of::<i32>();
    let integers = schema_of::<Vec<i32>>();
    let boolean = schema_of::<bool>();
    let range = schema_of::<NumberRange>();
    let ranges_by_name = schema_of::<BTreeMap<String, NumberRange>>();

    let mut player = table_of(json!({
        "items": strings,
        "equipped": strings,
        "statuses": strings,
    }));
    add_builtin_stats(&mut player);
    allow_declared_keys(&mut player);

    let expectation = table_of(json!({
        "at": integer,
        "by": integer,
        "always": boolean,
        "never": boolean,
        "actor": string,
        "id": integer,
        "count": range,
        "position": integers,
        "distance": range,
        "hp": range,
        "stats": ranges_by_name,
        "status": string,
        "carries": string,
        "equipped": string,
        "faction": string,
        "asleep": boolean,
        "action": string,
        "thought": string,
        "cell": integers,
        "tile": string,
        "item": string,
        "field": string,
        "message": string,
        "encounter": string,
        "option": string,
        "met": ranges_by_name,
        "level": string,
        "outcome": { "enum": ["playing", "won", "dead"] },
        "faults": range,
        "flags": ranges_by_name,
    }));

    table_of(json!({
        "seed": schema_of::<Scalar>(),
        "seeds": string,
        "turns": integer,
        "keys": string,
        "choices": strings,
        "depth": integer,
        "flags": schema_of::<BTreeMap<String, i32>>(),
        "game": string,
        "mods": strings,
        "map": string,
        "from": string,
        "repeat": boolean,
        "turn": integer,
        "encounter": string,
        "legend": schema_of::<Legend>(),
        "settings": schema_of::<BTreeMap<String, Scalar>>(),
        "player": player,
        "expect": list_of(expectation),
    }))
}
