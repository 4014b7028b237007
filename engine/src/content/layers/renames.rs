//! Reads the earlier ids that definitions list under `was`, and makes sure that each has one heir.

use super::list_edits::APPEND_KEY;
use super::warnings::Warnings;
use crate::content::name_rules::is_name;
use crate::content::read::KnownIds;
use crate::content::tree::TomlNode;
use crate::diagnostic::{Diagnostic, Location};
use shiver_sdk::Id;
use std::collections::BTreeMap;

pub const WAS_KEY: &str = "was";

/// The definition that each earlier id of one table now stands for.
pub struct Renames {
    table: &'static str,
    pub claims: BTreeMap<Id, Claim>,
}

/// One entry of a `was`.
pub struct Claim {
    /// The definition that lists it.
    pub id: Id,
    location: Location,
}

impl Renames {
    pub fn new(table: &'static str) -> Self {
        Self { table, claims: BTreeMap::new() }
    }

    /// Adds the earlier ids of the definition `id`, whose own table is `body`. One that is still
    /// among the `defined` keeps its meaning.
    pub fn add(
        &mut self,
        id: &Id,
        body: &TomlNode,
        defined: &KnownIds,
        warnings: &mut Warnings,
    ) -> Result<(), Diagnostic> {
        let Some(list) = body.get(WAS_KEY) else { return Ok(()) };
        let table = self.table;
        for entry in list.items().iter().chain(list.items_of(APPEND_KEY)) {
            let earlier = Id::from(entry.text()).within(id.owner());
            if !is_name(earlier.owner()) || !is_name(earlier.name()) {
                return Err(Diagnostic::error("this is not an id")
                    .at(&entry.location)
                    .hint("write it like \"name\" or \"mod:name\""));
            }
            if defined.contains(table, &earlier) {
                warnings.add(&entry.location, || {
                    Diagnostic::warning(format!("the {table} `{earlier}` is still defined"))
                        .hint(format!("its things stay as they are, and do not become `{id}`"))
                });
                continue;
            }

            let claim = Claim { id: id.clone(), location: entry.location.clone() };
            let first = self.claims.entry(earlier.clone()).or_insert(claim);
            if first.id != *id {
                let message =
                    format!("both `{}` and `{id}` were the {table} `{earlier}`", first.id);
                return Err(Diagnostic::error(message)
                    .at(&entry.location)
                    .hint("a saved thing can load as only one of them; remove this or the other")
                    .also_at(&first.location, "first here"));
            }
        }
        Ok(())
    }
}
