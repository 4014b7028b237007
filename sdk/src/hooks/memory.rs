//! Stores a mod's state as CBOR with field names, so that tools can show it and new fields can take
//! their defaults.

use crate::wire::Bytes;
use cbor4ii::core::Value;
use cbor4ii::core::dec::Decode;
use cbor4ii::core::enc::Encode;
use cbor4ii::core::utils::{BufWriter, SliceReader};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A type that the host can keep: anything with `#[derive(Default, Serialize, Deserialize)]`.
///
/// A field added to it later takes its default, and one removed is ignored. Any other change of
/// shape needs a [`Migration`](crate::Migration). Use `BTreeMap` and `BTreeSet`, since a `HashMap`
/// has no fixed order.
pub trait Memory: Default + Serialize + DeserializeOwned {}

impl<T: Default + Serialize + DeserializeOwned> Memory for T {}

/// How many levels of nested structs get their missing fields filled in, at most.
const MAX_FILL_DEPTH: u32 = 16;

/// Encodes `value` as CBOR.
#[inline(never)]
pub(crate) fn encode_memory(value: &impl Serialize) -> Vec<u8> {
    let bytes = cbor4ii::serde::to_vec(Vec::with_capacity(64), value);
    bytes.unwrap_or_else(|_| panic!("this state cannot be serialized"))
}

/// Encodes `part`, unless it is still what the bytes `before` stand for.
pub(super) fn encode_if_changed<T: Memory>(part: &T, before: &[u8]) -> Option<Bytes> {
    // A struct with no fields has nothing to remember.
    let now = if size_of::<T>() == 0 { Vec::new() } else { encode_memory(part) };
    let is_same = now == before || (before.is_empty() && now == encode_memory(&T::default()));
    if is_same { None } else { Some(Bytes(now)) }
}

/// Like [`try_decode_memory`], but panics with advice if the bytes do not fit `T`.
pub(crate) fn decode_memory<T: Memory>(bytes: &[u8]) -> T {
    try_decode_memory(bytes).unwrap_or_else(|| {
        panic!(
            "the stored state does not fit `{}`: raise `state_version` in mod.toml and export a Migration",
            std::any::type_name::<T>()
        )
    })
}

/// Decodes stored state. Missing fields take their defaults, and empty bytes give the default.
pub(super) fn try_decode_memory<T: Memory>(bytes: &[u8]) -> Option<T> {
    if bytes.is_empty() {
        return Some(T::default());
    }
    let parse = |bytes: &[u8]| cbor4ii::serde::from_slice::<T>(bytes).ok();
    // If the value encodes to the same bytes, no field was missing. Parsing alone does not show
    // that, because serde takes a missing `Option` for `None`, whatever its default is.
    if let Some(value) = parse(bytes)
        && encode_memory(&value) == bytes
    {
        return Some(value);
    }
    // Below the top level a map may be a collection and not a struct, and a collection must not
    // regain its default entries. So deeper levels are filled only if the top one is not enough.
    let defaults = encode_memory(&T::default());
    for depth in [1, MAX_FILL_DEPTH] {
        if let Some(filled) = with_defaults(bytes, &defaults, depth)
            && let Some(value) = parse(&filled)
        {
            return Some(value);
        }
    }
    parse(bytes)
}

/// The CBOR `stored`, with the fields that it lacks copied from the CBOR `defaults`.
fn with_defaults(stored: &[u8], defaults: &[u8], depth: u32) -> Option<Vec<u8>> {
    let parse_tree = |bytes| Value::decode(&mut SliceReader::new(bytes)).ok();
    let mut stored = parse_tree(stored)?;
    fill_missing_fields(&mut stored, parse_tree(defaults)?, depth);
    let mut out = BufWriter::new(Vec::new());
    stored.encode(&mut out).ok()?;
    Some(out.into_inner())
}

/// Adds each field of `defaults` that `stored` lacks, down to `depth` levels of maps.
fn fill_missing_fields(stored: &mut Value, defaults: Value, depth: u32) {
    if depth == 0 {
        return;
    }
    let Value::Map(stored) = stored else { return };
    let Value::Map(defaults) = defaults else { return };
    for (name, default) in defaults {
        match stored.iter_mut().find(|(stored_name, _)| *stored_name == name) {
            Some((_, value)) => fill_missing_fields(value, default, depth - 1),
            None => stored.push((name, default)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde::Deserialize;

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Old {
        anger: i32,
        lair: OldLair,
    }

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct OldLair {
        depth: i32,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct New {
        lair: NewLair,
        anger: i32,
        patience: Option<u32>,
    }

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct NewLair {
        depth: i32,
        bones: Vec<u32>,
    }

    impl Default for New {
        fn default() -> Self {
            Self { lair: NewLair::default(), anger: 0, patience: Some(5) }
        }
    }

    #[test]
    fn new_fields_take_their_defaults_at_any_depth() {
        let old = encode_memory(&Old { anger: 3, lair: OldLair { depth: 2 } });
        let lair = NewLair { depth: 2, bones: vec![] };
        assert_eq!(decode_memory::<New>(&old), New { lair, anger: 3, patience: Some(5) });
    }

    #[test]
    fn old_code_ignores_new_fields() {
        let new = encode_memory(&New { anger: 3, ..New::default() });
        assert_eq!(decode_memory::<Old>(&new), Old { anger: 3, ..Old::default() });
    }

    #[test]
    fn the_bytes_name_their_fields() {
        assert_eq!(encode_memory(&OldLair { depth: 2 }), b"\xa1\x65depth\x02");
    }

    #[test]
    #[should_panic(expected = "raise `state_version`")]
    fn another_shape_is_reported_and_never_misread() {
        decode_memory::<Old>(&encode_memory(&std::collections::BTreeMap::from([(
            "anger", "very",
        )])));
    }
}
