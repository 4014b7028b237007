//! Checks the values that definitions give to properties, and writes each id among them in full.

use super::defs::{PropertyDef, check_same_type};
use super::layers::Warnings;
use super::read::KnownIds;
use super::registry::Definitions;
use super::tree::TomlNode;
use super::values::Scalar;
use crate::diagnostic::{Diagnostic, suggest};
use shiver_sdk::Id;

/// The values that one property takes.
pub struct PropertyType {
    /// The mod that declares the property.
    owner: Id,
    default: Scalar,
    /// The table whose ids it holds, if it holds ids.
    table: Option<&'static str>,
}

impl PropertyType {
    /// The type of the property `id`, whose table is `node`.
    pub fn new(id: &Id, def: &PropertyDef, node: &TomlNode) -> Result<Self, Diagnostic> {
        let mut table = None;
        if let Some(name) = &def.holds {
            let tables = Definitions::TABLES.iter().copied();
            table = tables.clone().find(|table| table == name);
            if table.is_none() {
                return Err(Diagnostic::error(format!("unknown table `{name}`"))
                    .at(node.location_of("holds"))
                    .hint(suggest(name, tables)));
            }
            if !matches!(def.default, Scalar::Text(_)) {
                return Err(Diagnostic::error("the default of a property that `holds` is an id")
                    .at(node.location_of("default"))
                    .hint("write `default = \"\"` for none"));
            }
        }
        Ok(Self { owner: id.owner().into(), default: def.default.clone(), table })
    }

    /// What the property is when it is given `value`, which is written at `node`.
    pub fn accept(
        &self,
        value: Scalar,
        node: &TomlNode,
        names: &KnownIds,
        warnings: &mut Warnings,
    ) -> Result<Scalar, Diagnostic> {
        check_same_type(&self.default, &value).map_err(|problem| problem.at(&node.location))?;
        let name = node.text();
        let Some(table) = self.table else { return Ok(value) };
        if name.is_empty() {
            return Ok(value);
        }
        if names.is_of_missing_optional_mod(node) {
            return Ok(Scalar::Text("".into()));
        }

        // The code that reads a property takes a bare name for one of its own mod, and released
        // mods may count on that.
        let declarers_id = Id::from(name).within(&self.owner);
        if node.owner != self.owner && !name.contains(':') && names.contains(table, &declarers_id) {
            if let Some(own_id) = names.look_up(table, node) {
                warnings.add(&node.location, || {
                    Diagnostic::warning(format!("`{name}` means `{declarers_id}` here"))
                        .hint(format!("write that or `{own_id}` in full"))
                });
            }
            return Ok(value);
        }

        match names.resolve(table, &node.owner, name) {
            Ok(id) => Ok(Scalar::Text((*id).into())),
            Err(problem) => Err(problem.at(&node.location)),
        }
    }
}
