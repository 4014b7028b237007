//! One pass over some data, as the loader and other readers of TOML files use it.

use super::deserializer::{NodeDeserializer, UnknownKeys};
use super::error::DeserializeError;
use super::names::KnownIds;
use super::parts::PartUse;
use super::resolver::NameResolver;
use crate::content::tree::TomlNode;
use crate::diagnostic::{Diagnostic, near_miss};
use serde::de::DeserializeOwned;
use shiver_sdk::Id;
use std::cell::RefCell;

/// Reads nodes into typed values. It goes on after a problem, so that all are reported at once.
pub struct DataReader<'a> {
    pub names: &'a KnownIds,
    resolver: NameResolver<'a>,
}

/// What a reader found in all that it read.
pub struct ReadReport {
    pub problems: Vec<Diagnostic>,
    /// Every part of a module that was named.
    pub parts: Vec<PartUse>,
}

/// A table, of which only the keys that `T` has a field for were read.
pub struct PartialRead<T> {
    /// This is `None` if the table has a mistake.
    pub value: Option<T>,
    pub unknown: UnknownKeys,
}

impl<'a> DataReader<'a> {
    pub fn new(names: &'a KnownIds) -> Self {
        Self { names, resolver: NameResolver::new(names) }
    }

    pub fn finish(self) -> ReadReport {
        ReadReport {
            problems: self.resolver.problems.into_vec(),
            parts: self.resolver.parts.into_inner(),
        }
    }

    pub fn report(&self, problem: Diagnostic) {
        self.resolver.problems.report(problem);
    }

    /// Gives back the value, or reports the problem and gives back `None`.
    pub fn ok_or_report<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        self.resolver.problems.ok_or_report(result)
    }

    /// Reports `key` as unknown, with a hint that is chosen from `known`.
    pub fn report_unknown_key<'k>(
        &self,
        key: &TomlNode,
        known: impl IntoIterator<Item = &'k str> + Clone,
    ) {
        self.resolver.problems.report_unknown_key(key, known);
    }

    /// Whether there are so many problems that it is not worth looking for more.
    pub fn has_too_many_problems(&self) -> bool {
        self.resolver.problems.is_full()
    }

    /// Reads `node`, and reports any key that `T` has no field for.
    pub fn read<T: DeserializeOwned>(&self, node: &TomlNode) -> Option<T> {
        let result = T::deserialize(NodeDeserializer::new(node, &self.resolver));
        self.ok_or_report(result.map_err(|error| error.into_diagnostic().at(&node.location)))
    }

    /// Reads a table, and gives back the entries that `T` has no field for. The caller must use or
    /// report them.
    pub fn read_known_keys<T: DeserializeOwned>(&self, node: &TomlNode) -> PartialRead<T> {
        let unknown = RefCell::default();
        let deserializer = NodeDeserializer::new(node, &self.resolver);
        let result = T::deserialize(deserializer.keeping_unknown_keys(&unknown));
        let unknown = unknown.into_inner();

        let value = match result {
            Ok(value) => Some(value),
            // The caller reports the misspelt key, and one mistake needs no second error.
            Err(DeserializeError::MissingKey { key, .. }) if is_misspelt(key, &unknown) => None,
            Err(error) => {
                self.report(error.into_diagnostic().at(&node.location));
                None
            }
        };
        PartialRead { value, unknown }
    }

    /// The full id that `node` names in `table`.
    pub fn resolve(&self, table: &'static str, node: &TomlNode) -> Result<Id, Diagnostic> {
        self.resolver.resolve_name(table, node)
    }

    /// Reports each flag that is read but can never be set. A mod that `has_code` may set any of
    /// its flags, so those cannot be judged.
    pub fn check_flags(&self, has_code: impl Fn(&str) -> bool) {
        let can_judge = |owner: &str| self.names.has_mod(owner) && !has_code(owner);
        self.resolver.flags.report_never_set(can_judge, &self.resolver.problems);
    }
}

/// Whether one of the `unknown` keys is a near miss for the key `missing`.
fn is_misspelt(missing: &str, unknown: &UnknownKeys) -> bool {
    let fields = unknown.fields.iter().copied();
    unknown.entries.iter().any(|(key, _)| near_miss(key.text(), fields.clone()) == Some(missing))
}
