//! Tests of what the derived schemas say.

use super::*;
use crate::content::layers::{APPEND_KEY, REMOVE_KEY};
use serde_json::{Value, json};

/// Adds the path of each key under `schema` whose description is not a whole sentence.
fn find_undescribed_keys(schema: &Value, path: &str, found: &mut Vec<String>) {
    for (key, value) in schema["properties"].as_object().into_iter().flatten() {
        let is_described = value["description"].as_str().is_some_and(|text| text.ends_with('.'));
        let is_reference = value["$ref"].is_string();
        if !is_described && !is_reference && key != APPEND_KEY && key != REMOVE_KEY {
            found.push(format!("{path}.{key}"));
        }
        find_undescribed_keys(value, &format!("{path}.{key}"), found);
    }
    for keyword in ["items", "additionalProperties"] {
        if let Some(inner) = schema.get(keyword) {
            find_undescribed_keys(inner, path, found);
        }
    }
    for alternative in schema["anyOf"].as_array().into_iter().flatten() {
        find_undescribed_keys(alternative, path, found);
    }
}

#[test]
fn every_key_has_a_description() {
    let schema = manifest_schema();
    let mut undescribed = Vec::new();
    find_undescribed_keys(&schema, "mod.toml", &mut undescribed);
    for (name, table) in schema["definitions"].as_object().unwrap() {
        find_undescribed_keys(table, name, &mut undescribed);
    }
    assert!(undescribed.is_empty(), "give these fields a doc comment: {undescribed:?}");
}

#[test]
fn only_the_id_and_the_version_are_required() {
    assert_eq!(manifest_schema()["required"], json!(["id", "version"]));
    assert!(!data_file_schema().to_string().contains("\"required\""));
}

#[test]
fn an_optional_list_can_be_edited_and_is_never_null() {
    let list = json!({ "type": "array", "items": { "type": "string" } });
    let edit = table_of(json!({ "append": list, "remove": list }));
    assert_eq!(schema_of::<Option<Vec<String>>>(), json!({ "anyOf": [list, edit] }));
}

#[test]
fn a_weight_is_a_number_or_an_expression() {
    let encounter = &data_file_schema()["definitions"]["encounter"]["additionalProperties"];
    assert_eq!(encounter["properties"]["weight"]["type"], json!(["string", "integer"]));
}
