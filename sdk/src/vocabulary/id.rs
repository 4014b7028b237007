//! Names of definitions, and numbers of the things in a run.

use crate::wire::{IS_GUEST, Malformed, Reader, Wire, Writer, malformed};
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;
use std::cell::RefCell;
use std::sync::Arc;
use std::{fmt, ops};

const MAX_ID_LENGTH: usize = 128;

thread_local! {
    /// The part whose hook is running, which gives bare names their meaning.
    static RUNNING_PART: RefCell<Option<Id>> = const { RefCell::new(None) };
}

/// The name of a definition, written `mod:name`, or a tag.
///
/// Ids that come from the host are always written in full. In an id that a mod gives to the host,
/// the `mod:` can be left out. Such a *bare* name means this mod's own definition, or a built-in
/// one such as `hp`.
///
/// An id is at most 128 characters of printable ASCII.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(Arc<str>);

impl Id {
    /// Whether this is `name`, where a bare name is the running mod's own or a built-in one.
    ///
    /// ```
    /// # use shiver_sdk::Id;
    /// assert!(Id::from("core:skeleton").is("core:skeleton"));
    /// assert!(!Id::from("core:skeleton").is("skeleton")); // true only inside `core`
    /// ```
    pub fn is(&self, name: &str) -> bool {
        **self == *name || (self.name() == name && self.belongs_to_running_mod())
    }

    /// The mod's name, which comes before the colon. It is empty if there is no colon.
    #[cfg_attr(not(shiver_guest), inline)]
    pub fn owner(&self) -> &str {
        self.colon_index().and_then(|colon| self.0.get(..colon)).unwrap_or("")
    }

    /// The name after the colon, or the whole id if there is no colon.
    #[cfg_attr(not(shiver_guest), inline)]
    pub fn name(&self) -> &str {
        self.colon_index().and_then(|colon| self.0.get(colon + 1..)).unwrap_or(&self.0)
    }

    /// This id in full: a bare name gets the mod `owner` in front, and any other id stays as it is.
    pub fn within(&self, owner: &str) -> Self {
        if self.colon_index().is_some() { self.clone() } else { [owner, ":", self].concat().into() }
    }

    fn belongs_to_running_mod(&self) -> bool {
        RUNNING_PART
            .with_borrow(|part| part.as_ref().is_some_and(|part| part.owner() == self.owner()))
    }

    #[cfg_attr(not(shiver_guest), inline)]
    fn colon_index(&self) -> Option<usize> {
        self.0.bytes().position(|byte| byte == b':')
    }

    /// Makes `part` the running part, and returns the one that was running before.
    pub(crate) fn replace_running_part(part: Option<Self>) -> Option<Self> {
        RUNNING_PART.replace(part)
    }

    fn check(id: &str) -> Result<(), &'static str> {
        if id.len() <= MAX_ID_LENGTH && id.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            Ok(())
        } else {
            Err("an id must be at most 128 characters of printable ASCII")
        }
    }
}

impl ops::Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        self
    }
}

impl From<&str> for Id {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl From<String> for Id {
    fn from(id: String) -> Self {
        Self(id.into())
    }
}

impl From<&Id> for Id {
    fn from(id: &Id) -> Self {
        id.clone()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer)?;
        Self::check(&id).map_err(serde::de::Error::custom)?;
        Ok(id.into())
    }
}

impl Wire for Id {
    fn put(&self, out: &mut Writer) {
        out.string(self);
    }

    fn take(input: &mut Reader) -> Result<Self, Malformed> {
        let id = match input.interned()? {
            Some(text) => Self(text.to_arc()),
            None => input.string()?.into(),
        };
        if !IS_GUEST {
            Self::check(&id).map_err(malformed)?;
        }
        Ok(id)
    }
}

macro_rules! numeric_ids {
    ($($(#[$meta:meta])* $name:ident,)*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "#{}", self.0)
            }
        }

        impl Wire for $name {
            fn put(&self, out: &mut Writer) {
                self.0.put(out);
            }

            fn take(input: &mut Reader) -> Result<Self, Malformed> {
                u32::take(input).map(Self)
            }
        }
    )*};
}

numeric_ids! {
    /// An actor's number. It is never reused, so it is safe to remember.
    ActorId,
    /// An item's number. It is never reused, so it is safe to remember.
    ItemId,
    /// The number shared by actors that were placed together, such as a pack.
    GroupId,
}

impl ActorId {
    /// The player.
    pub const PLAYER: Self = Self(1);
}
