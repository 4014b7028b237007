//! The JSON Schemas have the keys that the loader takes, and shells get completions.

use crate::rig::{Folder, Stage, assert_has};
use serde_json::Value;
use shiver::unstable::workbench::Schema;
use std::collections::BTreeSet;

/// This key is like no real one, so the hint for it lists every key that its table takes.
const UNKNOWN_ENTRY: &str = "zzzzzzzz = 1";

/// The keys that are listed in the hint for [`UNKNOWN_ENTRY`].
fn keys_in_hint(error: &str) -> BTreeSet<String> {
    let (_, after_message) = error.split_once("unknown field `zzzzzzzz`").expect(error);
    let (_, hint) = after_message.split_once("expected one of").expect(error);
    let list = hint.lines().next().unwrap();
    let keys = list.split('`').skip(1).step_by(2);
    // A key with a colon is a property that some mod declares.
    keys.filter(|key| !key.contains(':')).map(String::from).collect()
}

fn keys_in_schema(table: &Value) -> BTreeSet<String> {
    table["properties"].as_object().unwrap().keys().cloned().collect()
}

/// Whether `schema` is that of a table that takes only the keys that it lists.
fn has_fixed_keys(schema: &Value) -> bool {
    schema["additionalProperties"] == false
}

/// Checks the keys of `table`, and of each table inside it. `error_for` puts some entries in such a
/// table, loads it, and gives the error.
fn check_table(table: &Value, path: &str, error_for: &dyn Fn(&str) -> String) {
    assert_eq!(keys_in_schema(table), keys_in_hint(&error_for(UNKNOWN_ENTRY)), "{path}");

    for (key, schema) in table["properties"].as_object().unwrap() {
        let path = format!("{path}.{key}");
        let list_item = &schema["anyOf"][0]["items"];
        if has_fixed_keys(list_item) {
            check_table(list_item, &path, &|entries| {
                error_for(&format!("{key} = [{{ {entries} }}]"))
            });
        }

        let named_value = &schema["additionalProperties"];
        let legend_entry = &named_value["anyOf"][1];
        for inner in [named_value, legend_entry] {
            if has_fixed_keys(inner) {
                check_table(inner, &path, &|entries| {
                    error_for(&format!("{key}.x = {{ {entries} }}"))
                });
            }
        }
    }
}

#[test]
fn mods_and_data() {
    let schema = Schema::Mod.json();
    let load_error =
        |data: &str| Stage::default().with_data("m", data).library().err().unwrap().to_string();
    assert_eq!(keys_in_schema(&schema), keys_in_hint(&load_error(UNKNOWN_ENTRY)));

    for (name, table) in schema["definitions"].as_object().unwrap() {
        let error_for = |entries: &str| load_error(&format!("{name}.it = {{ {entries} }}"));
        check_table(&table["additionalProperties"], name, &error_for);
    }
}

#[test]
fn scenarios() {
    let folder = Folder::new();
    let error_for = |entries: &str| {
        folder.write("s.toml", format!("map = '@'\n{entries}")).shiver("run s.toml").stderr
    };
    check_table(&Schema::Scenario.json(), "scenario", &error_for);
    assert!(!Schema::Scenario.json().to_string().contains(r#""append""#));
}

#[test]
fn completions() {
    assert_has(&Folder::new().shiver("completions bash").stdout, &["--verify", "--template"]);
}
