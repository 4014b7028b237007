//! Replaces the names in an expression with full ids, and reports its errors at their exact
//! characters.

use super::flags::{FlagUse, FlagUses};
use super::names::KnownIds;
use super::problems::ProblemList;
use crate::content::expr::{ExpressionError, ExpressionForm, NameUse};
use crate::content::tree::{TomlNode, TomlValue};
use crate::diagnostic::{Diagnostic, Location, near_miss};
use shiver_sdk::Id;

const MAX_SOURCE_BYTES: usize = 8192;
const MAX_FLAG_BYTES: usize = 128;

pub struct ExpressionResolver<'a> {
    pub names: &'a KnownIds,
    pub flags: &'a FlagUses,
    pub problems: &'a ProblemList,
}

impl ExpressionResolver<'_> {
    /// The text of `node` with every name in full. If it has a mistake, that is reported and
    /// something harmless takes its place, so that reading can go on.
    pub fn resolve(&self, form: ExpressionForm, node: &TomlNode) -> String {
        match self.try_resolve(form, node) {
            Ok(resolved) => resolved,
            Err(problem) => {
                self.problems.report(problem);
                let harmless = if form == ExpressionForm::Effects { "" } else { "1" };
                harmless.into()
            }
        }
    }

    fn try_resolve(&self, form: ExpressionForm, node: &TomlNode) -> Result<String, Diagnostic> {
        let source = source_of(form, node).map_err(|problem| problem.at(&node.location))?;
        match form.names_in(&source) {
            Ok(names) => Ok(self.with_full_ids(&source, &names, node)),
            Err(ExpressionError { problem, span }) => Err(problem.at(&node.location_within(span))),
        }
    }

    fn with_full_ids(&self, source: &str, names: &[NameUse], node: &TomlNode) -> String {
        let mut resolved = String::new();
        let mut copied_up_to = 0;
        for name in names {
            if self.problems.is_full() {
                break;
            }
            let written = &source[name.span.clone()];
            let location = node.location_within(name.span.clone());
            let found = if name.table == "flag" {
                self.look_up_flag(name, written, &node.owner, &location)
            } else {
                self.look_up_definition(name, written, &node.owner)
            };
            let found = found.map_err(|problem| problem.at(&location));
            let id = self.problems.ok_or_report(found).unwrap_or_else(|| written.into());

            resolved += &source[copied_up_to..name.span.start];
            // Outside a function, a `-` in a mod's name would be read as a minus.
            if name.stands_alone && id.contains('-') {
                resolved += &format!("stat({id})");
            } else {
                resolved += &id;
            }
            copied_up_to = name.span.end;
        }
        resolved + &source[copied_up_to..]
    }

    fn look_up_flag(
        &self,
        name: &NameUse,
        written: &str,
        owner: &str,
        location: &Location,
    ) -> Result<Id, Diagnostic> {
        let flag = Id::from(written).within(owner);
        if flag.len() > MAX_FLAG_BYTES || (name.is_assigned && flag.owner() != owner) {
            let problem = Diagnostic::error(format!("`{flag}` cannot be a flag of `{owner}`"));
            return Err(problem.hint("a mod sets only its own flags, and can read any"));
        }
        self.flags.add(FlagUse {
            flag: flag.clone(),
            is_assigned: name.is_assigned,
            location: location.clone(),
        });
        Ok(flag)
    }

    fn look_up_definition(
        &self,
        name: &NameUse,
        written: &str,
        owner: &str,
    ) -> Result<Id, Diagnostic> {
        let problem = match self.names.resolve(name.table, owner, written) {
            Ok(id) => return Ok(id),
            Err(problem) => problem,
        };
        if name.stands_alone
            && let Some(meant) = self.meant_instead_of_stat(written, owner)
        {
            return Err(problem.hint(format!("did you mean `{meant}`?")));
        }
        Err(problem)
    }

    /// A word that stands alone is taken for a stat. This is what else its writer may have meant.
    fn meant_instead_of_stat(&self, written: &str, owner: &str) -> Option<String> {
        let is_in = |table| !self.names.candidates(table, owner, written).is_empty();
        if let Some(keyword) = near_miss(written, ["depth", "turn"]) {
            Some(keyword.into())
        } else if is_in("item") {
            Some(format!("has({written})"))
        } else if is_in("status") {
            Some(format!("status({written})"))
        } else {
            None
        }
    }
}

/// The text of an expression. A weight may also be written as a plain number.
fn source_of(form: ExpressionForm, node: &TomlNode) -> Result<String, Diagnostic> {
    let is_weight = form == ExpressionForm::Weight;
    match &node.value {
        TomlValue::Text(text) if text.len() <= MAX_SOURCE_BYTES => Ok(text.clone()),
        TomlValue::Text(_) => {
            Err(Diagnostic::error("a text is over the limit of 8 KiB").hint("shorten it"))
        }
        TomlValue::Integer(number @ 0..) if is_weight => Ok(number.to_string()),
        _ => {
            let message = format!("expected a string, found {}", node.type_name());
            let hint =
                if is_weight { "write a whole number from 0 up" } else { "write it in quotes" };
            Err(Diagnostic::error(message).hint(hint))
        }
    }
}
