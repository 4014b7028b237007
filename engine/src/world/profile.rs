//! What a run has written to the player's profile.
//!
//! The run's own copy of the profile is ordinary state, in `Scope::Profile`. These notes are what
//! lets a platform bring the stored profile up to date at any later time. No hook can read them, so
//! the digest leaves them out.

use super::ModState;
use cbor4ii::core::Value;
use cbor4ii::core::dec::Decode;
use cbor4ii::core::enc::Encode;
use cbor4ii::core::utils::{BufWriter, SliceReader};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Id, record};
use std::collections::{BTreeMap, VecDeque};

/// At most this many additions to one list are kept. No list has room for more.
const MAX_WRITES_PER_NAME: usize = ModState::MAX_BYTES_PER_PIECE;

#[derive(Debug, Clone, Default)]
pub struct ProfileWrites {
    /// The number by which the profile knows this run, or 0 if the run has no profile.
    pub run: u64,
    /// How many writes the run has made.
    pub count: u64,
    /// For each name, the last value that was stored under it, and what was added after that.
    pub(super) by_name: BTreeMap<Id, VecDeque<ProfileWrite>>,
}

record! {
    pub struct ProfileWrite {
        /// The first write of a run is number 1.
        pub number: u64,
        /// The mod's `state_version` when it wrote this.
        pub state_version: u32,
        /// The new value, which is empty to forget it. For an addition, it is a list of one entry.
        pub value: Bytes,
        pub is_addition: bool,
    }
}

impl ProfileWrites {
    /// Each write with its name, as `mod:name`. Those of one name are in order.
    pub fn iter(&self) -> impl Iterator<Item = (&Id, &ProfileWrite)> {
        self.by_name.iter().flat_map(|(name, writes)| writes.iter().map(move |write| (name, write)))
    }

    pub(super) fn add(&mut self, name: &Id, write: ProfileWrite) {
        self.count = self.count.max(write.number);
        let writes = self.by_name.entry(name.clone()).or_default();
        if !write.is_addition {
            writes.clear();
        }
        if writes.len() == MAX_WRITES_PER_NAME {
            writes.pop_front();
        }
        writes.push_back(write);
    }
}

/// The CBOR of a list whose one entry is the CBOR `entry`, unless that is not CBOR.
pub fn list_of_one(entry: &[u8]) -> Option<Vec<u8>> {
    let entry = Value::decode(&mut SliceReader::new(entry)).ok()?;
    let list = encoded(&Value::Array(vec![entry]));
    entries_of(&list).map(|_| list)
}

/// The list `old` with the entries of the list `new` after its own, and without as many of its
/// first entries as do not fit. An empty `old` is an empty list. Returns `None` unless both are lists.
pub fn joined_lists(old: &[u8], new: &[u8]) -> Option<Vec<u8>> {
    let mut entries = if old.is_empty() { Vec::new() } else { entries_of(old)? };
    entries.extend(entries_of(new)?);

    // A list's own heading takes at most this many bytes.
    let mut size = 5;
    let mut first_kept = entries.len();
    for entry in entries.iter().rev() {
        size += encoded(entry).len();
        if size > ModState::MAX_BYTES_PER_PIECE {
            break;
        }
        first_kept -= 1;
    }
    Some(encoded(&Value::Array(entries.split_off(first_kept))))
}

fn entries_of(list: &[u8]) -> Option<Vec<Value>> {
    match Value::decode(&mut SliceReader::new(list)) {
        Ok(Value::Array(entries)) => Some(entries),
        _ => None,
    }
}

fn encoded(value: &Value) -> Vec<u8> {
    let mut writer = BufWriter::new(Vec::new());
    match value.encode(&mut writer) {
        Ok(()) => writer.into_inner(),
        Err(_) => Vec::new(),
    }
}
