//! The JSON Schema of a scenario's file, derived from the structs that it is read into.

use super::keys::{KeysThatNeedMods, ScenarioKeys};
use crate::content::schema::{
    add_builtin_stats, add_keys, allow_declared_keys, list_of, schema_of,
};
use crate::lab::expect::{Conditions, TimingKeys};
use serde_json::Value;

pub fn scenario_schema() -> Value {
    let mut file = schema_of::<ScenarioKeys>();
    add_keys::<KeysThatNeedMods>(&mut file);
    file["description"] =
        "A scenario is a map, what the player does on it, and what must come of that.".into();

    let player = &mut file["properties"]["player"];
    add_builtin_stats(player);
    allow_declared_keys(player);

    let mut expectation = schema_of::<Conditions>();
    add_keys::<TimingKeys>(&mut expectation);
    file["properties"]["expect"]["anyOf"] = list_of(expectation)["anyOf"].take();
    forbid_list_edits(&mut file);
    file
}

/// Takes `append` and `remove` away from every list in `schema`. A scenario inherits no list.
fn forbid_list_edits(schema: &mut Value) {
    match schema {
        Value::Object(keywords) => {
            for inner in keywords.values_mut() {
                forbid_list_edits(inner);
            }
        }
        Value::Array(alternatives) => {
            alternatives.retain(|alternative| alternative["properties"].get("append").is_none());
            for alternative in alternatives {
                forbid_list_edits(alternative);
            }
        }
        _ => {}
    }
}
