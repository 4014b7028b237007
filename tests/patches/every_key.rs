//! Each key of each table takes effect through a patch and through `extends`, or is refused.
//!
//! The keys come from the JSON Schema. What a layer should give is what the same value gives when
//! it is written in the definition itself.

use crate::rig::seeded_config;
use proptest::prelude::*;
use serde_json::{Map, Value, json};
use shiver::unstable::content::{ModFiles, load};
use shiver::unstable::workbench::Schema;

type Keys = Map<String, Value>;

/// The only keys that a patch may be refused for, since they say which ids exist.
const NOT_PATCHABLE: [&str; 2] = ["template", "was"];
/// The keys that stay with the definition that has them.
const NOT_INHERITED: [&str; 6] = ["name", "article", "plural", "was", "disabled", "template"];

/// Definitions that load, with enough variety that each key of `table` fits one of them.
fn starting_points(table: &str) -> Vec<Keys> {
    let option = json!({ "id": "go", "text": "Go." });
    let onward = json!({ "id": "on", "text": "On.", "results": [{ "next": "end" }] });
    let last_step = json!({ "text": "End.", "options": [option] });
    let list = match table {
        "property" | "setting" => json!([{ "default": "" }]),
        "stat" => json!([{ "default": 2 }]),
        "tile" => json!([{ "glyph": "x" }]),
        "item" => json!([{ "glyph": "x", "verb": "use" }]),
        "monster" => json!([{ "glyph": "x", "hp": 1, "brain": "brain" }]),
        "wrapper" => json!([{ "brain": "brain" }]),
        "meter" => json!([{ "stat": "gold" }]),
        "command" => json!([{ "ability": "first" }, { "opens": "first" }]),
        "encounter" => json!([
            { "text": "Hm.", "options": [option] },
            { "code": "code" },
            { "text": "Hm.", "results": [{ "text": "So." }] },
            { "text": "Hm.", "options": [onward], "steps": { "end": last_step } },
        ]),
        "vault" => json!([{ "map": "@" }]),
        "level" => json!([
            { "map": "@" },
            { "generator": "maker", "width": 9, "height": 9, "fill": "first" },
        ]),
        "game" => json!([{ "player": "first", "ground": "first" }]),
        _ => json!([{}]),
    };
    serde_json::from_value(list).unwrap()
}

/// What the definitions under test can name.
const SURROUNDINGS: &str = "id = 'm'\nversion = '1.0.0'
    tile = { first.glyph = '1', other.glyph = '2' }
    monster.first = { glyph = '1', hp = 1, brain = 'brain' }
    game.other = { player = 'first', ground = 'first', legend.'.'.tile = 'first' }
    ability = { first = {}, other = {} }
    item.other = { glyph = '2', slot = 'other' }
    monster.other.extends = 'first'
    encounter = { first.code = 'code', other.code = 'code' }
    level.other.map = '@'
    vault.other.map = '@'
    setting.other.default = 1
    slot.other = {}\nstat.other = {}\nmovement.other = {}\ndamage.other = {}\nfaction.other = {}
    pool.other = {}\nspawns.other = {}\n";

/// Values of the type that `schema` describes. Not all of them suit every key of that type.
fn samples(key: &str, schema: &Value) -> Vec<Value> {
    let special = match key {
        "extends" => json!(["described"]),
        "options" => json!([[{ "id": "a", "text": "A." }], [{ "id": "b", "text": "B." }]]),
        "steps" => {
            json!([{ "end": { "text": "Over.", "options": [{ "id": "a", "text": "A." }] } }])
        }
        "entries" => json!([[{ "monster": "other" }], [{ "item": "other" }]]),
        "vaults" => json!([[{ "vault": "other" }], [{ "vault": "other", "dig": true }]]),
        "spawns" => json!([[{ "table": "other", "count": 1 }]]),
        "paragraphs" | "end_screen" | "sidebar" | "results" => {
            json!([[{ "text": "A." }], [{ "text": "B." }]])
        }
        "time" => json!([{ "step": "other" }, { "step": "gold" }]),
        "stat_names" => json!([{ "gold": "pence" }, { "gold": "marks" }]),
        "choices" => json!([["", "a"], ["", "b"]]),
        "legend" => json!([{ ".": { "tile": "other" } }]),
        "blows" => json!([{ "miss": "Oh." }, { "miss": "No." }]),
        _ => json!([]),
    };
    let mut values = special.as_array().unwrap().clone();
    values.extend(schema["enum"].as_array().into_iter().flatten().cloned());
    values.extend(schema.get("const").cloned());
    for keyword in ["anyOf", "oneOf"] {
        for alternative in schema[keyword].as_array().into_iter().flatten() {
            values.extend(samples("", alternative));
        }
    }

    let types = schema["type"].as_array().cloned().unwrap_or(vec![schema["type"].clone()]);
    for name in types.iter().filter_map(Value::as_str) {
        match name {
            "boolean" => values.extend([json!(true), json!(false)]),
            "integer" => values.extend([1, 150, 2, 0].map(Value::from)),
            "string" => values.extend(["other", "Z", "red", "@.", "hp > 2"].map(Value::from)),
            "array" => {
                values.extend(samples("", &schema["items"]).into_iter().map(|item| json!([item])));
                values.push(json!([{ "pool": "other", "every": 9 }]));
            }
            "object" if schema.get("properties").is_none() => {
                values.extend([json!({ "other": 150 }), json!({ "other": 200 })]);
            }
            _ => {}
        }
    }
    values
}

fn to_toml(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(to_toml).collect::<Vec<_>>().join(", "))
        }
        Value::Object(keys) => {
            let pairs: Vec<String> =
                keys.iter().map(|(key, value)| format!("{key:?} = {}", to_toml(value))).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
        _ => value.to_string(),
    }
}

fn with(keys: &Keys, key: &str, value: &Value) -> Keys {
    let mut keys = keys.clone();
    keys.insert(key.into(), value.clone());
    keys
}

/// The definition `it` of `table`, as JSON, after loading each of `layers` under its name. The
/// layer `patch` is a patch to it. This is `None` if the mod is refused.
fn outcome(table: &str, layers: &[(&str, Keys)]) -> Option<Value> {
    let described = with(&starting_points(table)[0], "description", &json!("Described."));
    let mut data = format!("{table}.described = {}\n", to_toml(&described.into()));
    for (name, keys) in layers {
        let place =
            if *name == "patch" { format!("patch.{table}.it") } else { format!("{table}.{name}") };
        data += &format!("{place} = {}\n", to_toml(&keys.clone().into()));
    }
    let mut files = ModFiles::from_text("mod.toml", SURROUNDINGS);
    files.data.push(ModFiles::from_text("data.toml", &data).manifest);

    let defs = serde_json::to_value(load(vec![files]).ok()?.defs).unwrap();
    let found = defs.as_object().unwrap().values().find_map(|table| table.get("m:it"));
    Some(found.cloned().unwrap_or_default())
}

/// Checks that laying `key = value` over `base` gives `expected`, in each way that there is.
fn check_layers(table: &str, base: &Keys, key: &str, value: &Value, expected: &Value) {
    let context = format!("`{key} = {value}` over {table} {base:?}");
    let only_key = with(&Keys::new(), key, value);
    match outcome(table, &[("it", base.clone()), ("patch", only_key.clone())]) {
        Some(patched) => assert_eq!(patched, *expected, "a patch of {context}"),
        None => assert!(NOT_PATCHABLE.contains(&key), "a patch of {context} is refused"),
    }
    if key == "extends" {
        return;
    }

    let heir = with(&only_key, "extends", &json!("parent"));
    let extended = outcome(table, &[("parent", base.clone()), ("it", heir)]);
    assert_eq!(extended.as_ref(), Some(expected), "an heir with {context}");

    if !NOT_INHERITED.contains(&key) {
        let heir = with(&Keys::new(), "extends", &json!("parent"));
        let inherited = outcome(table, &[("parent", with(base, key, value)), ("it", heir)]);
        assert_eq!(inherited.as_ref(), Some(expected), "the heir of {context}");
    }
}

/// Checks `key` with a value that changes one of the starting points, and with another value laid
/// over that one. Returns whether there was any such value.
fn check_key(table: &str, key: &str, schema: &Value) -> bool {
    for start in starting_points(table) {
        let mut before = outcome(table, &[("it", start.clone())]).expect("a starting point loads");
        let mut base = start.clone();
        let mut changes = 0;
        for value in samples(key, schema) {
            let changed = with(&start, key, &value);
            let Some(expected) = outcome(table, &[("it", changed.clone())]) else { continue };
            if expected == before {
                continue;
            }
            check_layers(table, &base, key, &value, &expected);
            changes += 1;
            if changes == 2 || key == "extends" {
                break;
            }
            base = changed;
            before = expected;
        }
        if changes > 0 {
            return true;
        }
    }
    false
}

#[test]
fn each_key_of_each_table() {
    let schema = Schema::Mod.json();
    let mut checked = 0;
    let mut untried = Vec::new();
    for (table, definitions) in schema["definitions"].as_object().unwrap() {
        for (key, key_schema) in
            definitions["additionalProperties"]["properties"].as_object().unwrap()
        {
            if check_key(table, key, key_schema) {
                checked += 1;
            } else {
                untried.push(format!("{table}.{key}"));
            }
        }
    }
    assert!(untried.is_empty(), "no sample changes {untried:?}; add one, or a starting point");
    assert!(checked > 250, "the schema has only {checked} keys");
}

/// One layer of a monster, which sets a stat and changes a list.
#[derive(Debug, Clone)]
struct Layer {
    is_patch: bool,
    stat_key: &'static str,
    amount: i32,
    removed: Vec<&'static str>,
    appended: Vec<&'static str>,
}

fn layer() -> impl Strategy<Value = Layer> {
    let stat_key =
        prop::sample::select(vec!["other", "'m:other'", "stats.other", "stats.'m:other'"]);
    let names = || {
        prop::collection::vec(
            prop::sample::select(vec!["first", "m:first", "other", "m:other"]),
            0..3,
        )
    };
    (any::<bool>(), stat_key, 1..99, names(), names()).prop_map(
        |(is_patch, stat_key, amount, removed, appended)| Layer {
            is_patch,
            stat_key,
            amount,
            removed,
            appended,
        },
    )
}

proptest! {
    #![proptest_config(seeded_config(200))]

    #[test]
    fn any_stack_of_layers_in_any_spelling(layers in prop::collection::vec(layer(), 1..8)) {
        let mut files = ModFiles::from_text("mod.toml", SURROUNDINGS);
        let mut top = "first".to_owned();
        let mut abilities: Vec<String> = Vec::new();
        let in_full = |name: &&str| format!("m:{}", name.trim_start_matches("m:"));
        for (number, layer) in layers.iter().enumerate() {
            let mut text = format!("[patch.monster.{top}]\n");
            if !layer.is_patch {
                text = format!("[monster.heir{number}]\nextends = '{top}'\n");
                top = format!("heir{number}");
            }
            text += &format!("{} = {}\n", layer.stat_key, layer.amount);
            text += &format!("abilities.append = {:?}\n", layer.appended);
            text += &format!("abilities.remove = {:?}\n", layer.removed);
            files.data.push(ModFiles::from_text(&format!("{number}.toml"), &text).manifest);

            let removed: Vec<String> = layer.removed.iter().map(in_full).collect();
            abilities.retain(|ability| !removed.contains(ability));
            abilities.extend(layer.appended.iter().map(in_full));
        }

        let defs = load(vec![files]).unwrap().defs;
        let monster = defs.monsters.get(&format!("m:{top}")).unwrap();
        prop_assert_eq!(monster.stats["m:other"].0, layers.last().unwrap().amount);
        let loaded: Vec<String> = monster.abilities.iter().map(|id| id.to_string()).collect();
        prop_assert_eq!(loaded, abilities);
    }
}
