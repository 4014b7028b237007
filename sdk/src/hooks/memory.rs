//! Stores a mod's state as CBOR with field names, so that tools can show it and new fields can take
//! their defaults.

use crate::cbor;
use crate::wire::Bytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A type that the host can keep: anything with `#[derive(Default, Serialize, Deserialize)]`.
///
/// A field that is added later, at any depth, takes its default, and one that is removed is ignored.
/// Any other change of shape needs a [`Migration`](crate::Migration). Use `BTreeMap` and
/// `BTreeSet`, since a `HashMap` has no fixed order.
///
/// A new field's default is what it holds in the `Default` of the whole type. If that has no place
/// for it, as it has none inside a `Vec` or a `None`, the field starts as zero, `false`, empty,
/// `None` or its enum's first variant. To have a struct's own `Default` used there, mark the struct
/// `#[serde(default)]`.
pub trait Memory: Default + Serialize + DeserializeOwned {}

impl<T: Default + Serialize + DeserializeOwned> Memory for T {}

/// Encodes `value` as CBOR.
pub(crate) fn encode_memory(value: &impl Serialize) -> Vec<u8> {
    cbor::encode(value).unwrap_or_else(|| panic!("this state cannot be serialized"))
}

/// Encodes `part`, unless it is still what the bytes `before` stand for.
pub(super) fn encode_if_changed<T: Memory>(part: &T, before: &[u8]) -> Option<Bytes> {
    // A struct with no fields has nothing to remember.
    if size_of::<T>() == 0 {
        return if before.is_empty() { None } else { Some(Bytes::default()) };
    }
    let now = encode_memory(part);
    let is_same = now == before || (before.is_empty() && now == encode_memory(&T::default()));
    if is_same { None } else { Some(Bytes(now)) }
}

/// Decodes stored state, or panics with advice if the bytes do not fit `T`.
pub(crate) fn decode_memory<T: Memory>(bytes: &[u8]) -> T {
    // A struct with no fields has nothing to remember.
    if size_of::<T>() == 0 {
        return T::default();
    }
    cbor::decode_with_defaults(bytes).unwrap_or_else(|| does_not_fit(std::any::type_name::<T>()))
}

#[cold]
#[inline(never)]
fn does_not_fit(type_name: &str) -> ! {
    panic!(
        "the stored state does not fit `{type_name}`: raise `state_version` in mod.toml and export a Migration"
    )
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
