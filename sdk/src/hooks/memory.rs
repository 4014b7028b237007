//! A mod's state as CBOR with field names, so that tools can show it and new fields take defaults.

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

/// The bytes that stand for `value`.
#[inline(never)]
pub(crate) fn remember(value: &impl Serialize) -> Vec<u8> {
    let bytes = cbor4ii::serde::to_vec(Vec::with_capacity(64), value);
    bytes.unwrap_or_else(|_| panic!("this state cannot be serialized"))
}

/// A part's memory, if that is no longer `before`.
pub(crate) fn changed<T: Memory>(part: &T, before: &[u8]) -> Option<Bytes> {
    // A struct with no fields has nothing to remember.
    let now = if size_of::<T>() == 0 { Vec::new() } else { remember(part) };
    let is_same = now == before || (before.is_empty() && now == remember(&T::default()));
    (!is_same).then_some(Bytes(now))
}

/// The value that `bytes` stand for; the default if they are empty.
pub(crate) fn recall<T: Memory>(bytes: &[u8]) -> T {
    read(bytes).unwrap_or_else(|| {
        panic!(
            "the stored state does not fit `{}`: raise `state_version` in mod.toml and export a Migration",
            std::any::type_name::<T>()
        )
    })
}

pub(super) fn read<T: Memory>(bytes: &[u8]) -> Option<T> {
    if bytes.is_empty() {
        return Some(T::default());
    }
    let parse = |bytes: &[u8]| cbor4ii::serde::from_slice::<T>(bytes).ok();
    // Writing it back the same shows that no field was missing: serde alone would take a missing
    // `Option` for `None`, whatever its default is.
    parse(bytes)
        .filter(|value| remember(value) == bytes)
        .or_else(|| {
            let defaults = remember(&T::default());
            // Only when it must does it go deeper, where a map may be a collection and not a struct.
            [1, 16].into_iter().find_map(|depth| parse(&with_defaults(bytes, &defaults, depth)?))
        })
        .or_else(|| parse(bytes))
}

fn with_defaults(stored: &[u8], defaults: &[u8], depth: u32) -> Option<Vec<u8>> {
    let tree = |bytes| Value::decode(&mut SliceReader::new(bytes)).ok();
    let mut stored = tree(stored)?;
    fill(&mut stored, tree(defaults)?, depth);
    let mut out = BufWriter::new(Vec::new());
    stored.encode(&mut out).ok()?;
    Some(out.into_inner())
}

fn fill(stored: &mut Value, defaults: Value, depth: u32) {
    if let (Value::Map(stored), Value::Map(defaults), 1..) = (stored, defaults, depth) {
        for (name, default) in defaults {
            match stored.iter_mut().find(|(known, _)| *known == name) {
                Some((_, value)) => fill(value, default, depth - 1),
                None => stored.push((name, default)),
            }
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
        let old = remember(&Old { anger: 3, lair: OldLair { depth: 2 } });
        let lair = NewLair { depth: 2, bones: vec![] };
        assert_eq!(recall::<New>(&old), New { lair, anger: 3, patience: Some(5) });
    }

    #[test]
    fn old_code_ignores_new_fields() {
        let new = remember(&New { anger: 3, ..New::default() });
        assert_eq!(recall::<Old>(&new), Old { anger: 3, ..Old::default() });
    }

    #[test]
    fn the_bytes_name_their_fields() {
        assert_eq!(remember(&OldLair { depth: 2 }), b"\xa1\x65depth\x02");
    }

    #[test]
    #[should_panic(expected = "raise `state_version`")]
    fn another_shape_is_reported_and_never_misread() {
        recall::<Old>(&remember(&std::collections::BTreeMap::from([("anger", "very")])));
    }
}
