//! The JSON Schemas have the keys that the loader takes, and shells get completions.

use crate::rig::{Folder, Stage, assert_has};
use serde_json::Value;
use shiver::unstable::workbench::Schema;
use std::collections::BTreeSet;

/// The keys that an error about the unknown key `zzzzzzzz` offers.
fn offered(error: &str) -> BTreeSet<String> {
    let hint = error
        .split("unknown field `zzzzzzzz`")
        .nth(1)
        .expect(error)
        .split("expected one of")
        .nth(1)
        .unwrap();
    let keys = hint.lines().next().unwrap().split('`').skip(1).step_by(2);
    // A key with a colon is a property that some mod declares.
    keys.filter(|key| !key.contains(':')).map(String::from).collect()
}

fn keys(schema: &Value) -> BTreeSet<String> {
    schema["properties"].as_object().unwrap().keys().cloned().collect()
}

/// The table that a list or a map in a schema holds.
fn inner(schema: &Value) -> Option<&Value> {
    let places = [
        &schema["anyOf"][0]["items"],
        &schema["additionalProperties"]["anyOf"][1],
        &schema["additionalProperties"],
    ];
    places.into_iter().find(|it| it["additionalProperties"] == false)
}

/// Checks the table that `wrap` writes, and each one inside it.
fn check(schema: &Value, wrap: &dyn Fn(&str) -> String, error_of: &dyn Fn(String) -> String) {
    assert_eq!(keys(schema), offered(&error_of(wrap("zzzzzzzz = 1"))), "{}", wrap("…"));
    for (key, value) in schema["properties"].as_object().unwrap() {
        let is_list = value["anyOf"].is_array();
        let nested = |text: &str| {
            wrap(&if is_list {
                format!("{key} = [{{ {text} }}]")
            } else {
                format!("{key}.x = {{ {text} }}")
            })
        };
        inner(value).into_iter().for_each(|inner| check(inner, &nested, error_of));
    }
}

#[test]
fn mods_and_data() {
    let schema = Schema::Mod.json();
    let error_of =
        |data: String| Stage::default().with("m", &data).library().err().unwrap().to_string();
    assert_eq!(keys(&schema), offered(&error_of("zzzzzzzz = 1".into())));
    for (table, definition) in schema["definitions"].as_object().unwrap() {
        check(
            &definition["additionalProperties"],
            &|text| format!("{table}.it = {{ {text} }}"),
            &error_of,
        );
    }
}

#[test]
fn scenarios() {
    let folder = Folder::new();
    let error_of = |text: String| folder.write("s.toml", text).shiver("run s.toml").stderr;
    check(&Schema::Scenario.json(), &|text| format!("map = '@'\n{text}"), &error_of);
}

#[test]
fn completions() {
    assert_has(&Folder::new().shiver("completions bash").stdout, &["--verify", "--template"]);
}
