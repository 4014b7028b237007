//! Turns the names that data uses into full ids, and notes those that can only be checked later.

use super::expressions::ExpressionResolver;
use super::flags::FlagUses;
use super::names::KnownIds;
use super::parts::{PartUse, role_named};
use super::problems::ProblemList;
use crate::content::expr::ExpressionForm;
use crate::content::tree::TomlNode;
use crate::diagnostic::Diagnostic;
use shiver_sdk::Id;
use std::cell::RefCell;

pub struct NameResolver<'a> {
    pub names: &'a KnownIds,
    pub problems: ProblemList,
    pub parts: RefCell<Vec<PartUse>>,
    pub flags: FlagUses,
}

impl<'a> NameResolver<'a> {
    pub fn new(names: &'a KnownIds) -> Self {
        Self {
            names,
            problems: ProblemList::default(),
            parts: RefCell::default(),
            flags: FlagUses::default(),
        }
    }

    /// The full id that `node` names. `table` is a table of data, or the name of a part's role.
    pub fn resolve_name(&self, table: &'static str, node: &TomlNode) -> Result<Id, Diagnostic> {
        if let Some(role) = role_named(table) {
            let mut part = PartUse::new(role, table, node)?;
            part.id = self.names.in_present_mod(part.id);
            let id = part.id.clone();
            self.parts.borrow_mut().push(part);
            return Ok(id);
        }
        let found = self.names.resolve(table, &node.owner, node.text());
        found.map_err(|problem| problem.at(&node.location))
    }

    /// The text of the expression `node`, with every name in full.
    pub fn resolve_expression(&self, form: ExpressionForm, node: &TomlNode) -> String {
        let resolver =
            ExpressionResolver { names: self.names, flags: &self.flags, problems: &self.problems };
        resolver.resolve(form, node)
    }
}
