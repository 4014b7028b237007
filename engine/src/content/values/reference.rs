//! References by name, to a definition or to a part of a mod's code.

use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shiver_sdk::Id;
use std::borrow::Borrow;
use std::marker::PhantomData;
use std::{cmp, fmt, ops};

/// Something that data can refer to by name.
pub trait Referable {
    /// The table that defines it. For a part of a mod's code, this is the name of its role.
    const TABLE: &'static str;
}

/// A brain in a mod's code.
pub enum Brain {}

impl Referable for Brain {
    const TABLE: &'static str = "brain";
}

/// A behaviour in a mod's code.
pub enum Behaviour {}

impl Referable for Behaviour {
    const TABLE: &'static str = "behaviour";
}

/// A generator in a mod's code.
pub enum Generator {}

impl Referable for Generator {
    const TABLE: &'static str = "generator";
}

/// An encounter in a mod's code.
pub enum CodedEncounter {}

impl Referable for CodedEncounter {
    const TABLE: &'static str = "coded encounter";
}

/// A level, for the definitions that a level's own is made of, which cannot name its type.
pub enum LevelName {}

impl Referable for LevelName {
    const TABLE: &'static str = "level";
}

/// A game's rules in a mod's code.
pub enum CodedRules {}

impl Referable for CodedRules {
    const TABLE: &'static str = "rules";
}

pub type Behaviours = Vec<Ref<Behaviour>>;

/// The full id of a `T`. When it is read from data, a bare name is resolved and an unknown name is
/// reported.
///
/// The traits below are implemented by hand, because a derive would require them of `T` too.
pub struct Ref<T>(pub Id, PhantomData<fn() -> T>);

impl<T> From<Id> for Ref<T> {
    fn from(id: Id) -> Self {
        Self(id, PhantomData)
    }
}

impl<T> ops::Deref for Ref<T> {
    type Target = Id;

    fn deref(&self) -> &Id {
        &self.0
    }
}

impl<T> Borrow<str> for Ref<T> {
    fn borrow(&self) -> &str {
        self
    }
}

impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        self.0.clone().into()
    }
}

impl<T> fmt::Debug for Ref<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl<T> PartialEq for Ref<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Ref<T> {}

impl<T> PartialOrd for Ref<T> {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Ref<T> {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Serialize for Ref<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T: Referable> Deserialize<'de> for Ref<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id: Id = deserialize_tagged(deserializer, T::TABLE)?;
        Ok(id.into())
    }
}

/// Deserializes a `T` as if it were inside a newtype called `tag`.
///
/// The tag tells the reader of mods' data how to resolve the names in the value before `T` sees it.
/// Other formats ignore the name of a newtype.
pub fn deserialize_tagged<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    tag: &'static str,
) -> Result<T, D::Error> {
    deserializer.deserialize_newtype_struct(tag, NewtypeVisitor(PhantomData))
}

struct NewtypeVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for NewtypeVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
        T::deserialize(inner)
    }
}
