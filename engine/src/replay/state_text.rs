//! Writes a piece of a mod's stored state as text.

use crate::content::hex;
use cbor4ii::core::Value;
use cbor4ii::core::dec::Decode;
use cbor4ii::core::utils::SliceReader;

/// The state in `bytes`, such as `{ steps: 3 }`. The order of a struct's fields does not show.
pub fn state_text(bytes: &[u8]) -> String {
    match Value::decode(&mut SliceReader::new(bytes)) {
        Ok(value) => value_text(&value),
        Err(_) => format!("bytes that are not CBOR, {}", hex(bytes)),
    }
}

fn value_text(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(value_text).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Map(entries) => {
            let mut entries: Vec<String> =
                entries.iter().map(|(key, value)| entry_text(key, value)).collect();
            entries.sort();
            format!("{{ {} }}", entries.join(", "))
        }
        // The SDK puts this tag before a `Some` that holds a `None`.
        Value::Tag(6, inner) => format!("some({})", value_text(inner)),
        other => format!("{other:?}"),
    }
}

/// One entry of a map. A key that is text is usually a field's name, so it has no quotes.
fn entry_text(key: &Value, value: &Value) -> String {
    let value = value_text(value);
    match key {
        Value::Text(name) => format!("{name}: {value}"),
        other => format!("{}: {value}", value_text(other)),
    }
}
