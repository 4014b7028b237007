//! Derives the schema of a type as a TOML file writes it, and joins such schemas together.

use crate::content::builtin_stats::BuiltinStat;
use crate::content::defs::Amount;
use crate::content::layers::{APPEND_KEY, REMOVE_KEY};
use crate::content::values::Scalar;
use schemars::generate::SchemaSettings;
use schemars::transform::transform_subschemas;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

/// The keywords that `schemars` derives and these schemas leave out. No key is required, because a
/// patch or a definition that extends another gives only some keys. The loader checks limits.
const OMITTED_KEYWORDS: [&str; 5] = ["required", "default", "format", "minimum", "maximum"];

/// The schema of a `T` in a TOML file. The table of a struct takes only that struct's keys.
pub fn schema_of<T: JsonSchema>() -> Value {
    let mut schema = derive_schema::<T>();
    adapt_to_toml(&mut schema);
    schema.into()
}

/// The keys that the struct `T` cannot do without.
pub(super) fn required_keys<T: JsonSchema>() -> Value {
    derive_schema::<T>().remove("required").unwrap_or(json!([]))
}

/// The schema of a table that takes only `keys`, which is an object of schemas by key.
pub fn table_of(keys: Value) -> Value {
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

/// The schema of a list. Data may also change an inherited list, with `append` and `remove`.
pub fn list_of(item: Value) -> Value {
    let list = json!({ "type": "array", "items": item });
    json!({ "anyOf": [list, table_of(json!({ APPEND_KEY: list, REMOVE_KEY: list }))] })
}

/// Makes `table` take the keys of the struct `T` too.
pub fn add_keys<T: JsonSchema>(table: &mut Value) {
    let Value::Object(keys) = schema_of::<T>()["properties"].take() else { return };
    for (key, schema) in keys {
        table["properties"][key] = schema;
    }
}

/// Makes `table` take each built-in stat as a key.
pub fn add_builtin_stats(table: &mut Value) {
    for stat in BuiltinStat::ALL {
        let mut schema = schema_of::<Amount>();
        schema["description"] = stat.description().into();
        table["properties"][stat.name()] = schema;
    }
}

/// Makes `table` take the stats and properties that mods declare, which no schema can list.
pub fn allow_declared_keys(table: &mut Value) {
    table["additionalProperties"] = schema_of::<Scalar>();
}

fn derive_schema<T: JsonSchema>() -> Schema {
    let mut settings = SchemaSettings::draft07();
    settings.inline_subschemas = true;
    settings.into_generator().subschema_for::<T>()
}

/// Turns a schema of what serde accepts in JSON into one of what the loader accepts in TOML.
fn adapt_to_toml(schema: &mut Schema) {
    transform_subschemas(&mut adapt_to_toml, schema);
    let Some(keywords) = schema.as_object_mut() else { return };

    for keyword in OMITTED_KEYWORDS {
        keywords.remove(keyword);
    }
    remove_null(keywords);

    // A doc comment's line breaks are only there to fit the source file.
    if let Some(Value::String(description)) = keywords.get_mut("description") {
        *description = description.replace('\n', " ");
    }
    if keywords.contains_key("properties") {
        keywords.insert("additionalProperties".into(), false.into());
    }
    if keywords.get("type") == Some(&json!("array"))
        && let Some(item) = keywords.remove("items")
    {
        keywords.remove("type");
        add_missing_keywords(keywords, list_of(item));
    }
}

/// Removes the null that an `Option` allows. TOML has no null, and leaves the key out instead.
fn remove_null(keywords: &mut Map<String, Value>) {
    if let Some(Value::Array(types)) = keywords.get_mut("type") {
        types.retain(|name| name != "null");
        if types.len() == 1 {
            keywords["type"] = types.remove(0);
        }
    }
    if let Some(Value::Array(values)) = keywords.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if let Some(Value::Array(alternatives)) = keywords.get_mut("anyOf") {
        alternatives.retain(|alternative| alternative["type"] != "null");
        if alternatives.len() == 1 {
            let only = alternatives.remove(0);
            keywords.remove("anyOf");
            add_missing_keywords(keywords, only);
        }
    }
}

/// Merges `schema` into `keywords`, which keeps its own description if it has one.
fn add_missing_keywords(keywords: &mut Map<String, Value>, schema: Value) {
    let Value::Object(more) = schema else { return };
    for (keyword, value) in more {
        keywords.entry(keyword).or_insert(value);
    }
}
