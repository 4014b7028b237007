//! Looks up the names in an expression, and places its errors at their exact characters.

use super::Reading;
use crate::content::expr::{Flaw, Name, names_in};
use crate::content::tree::{Node, Value};
use crate::diagnostic::{Diagnostic, Location, near_miss};
use shiver_sdk::Id;

const LONGEST: usize = 8192;

/// A place where data reads or sets a flag.
pub(super) struct FlagUse {
    flag: Id,
    is_set: bool,
    place: Location,
}

impl Reading<'_> {
    /// If `form` is one of the language's, `node`'s text with every name in full. A mistake is
    /// reported, and something harmless stands in, so that reading goes on.
    pub(super) fn expression(&self, form: &str, node: &Node) -> Option<String> {
        let source = match &node.value {
            Value::Text(text) if text.len() <= LONGEST => Ok(text.clone()),
            Value::Text(_) => {
                Err(Diagnostic::error("a text is over the limit of 8 KiB").hint("shorten it"))
            }
            Value::Integer(number @ 0..) if form == "weight" => Ok(number.to_string()),
            _ => Err(Diagnostic::error(format!("expected a string, found {}", node.kind())).hint(
                if form == "weight" {
                    "write a whole number from 0 up"
                } else {
                    "write it in quotes"
                },
            )),
        };
        let names = names_in(form, source.as_deref().unwrap_or("0"))?;
        let whole = source.map_err(|problem| problem.at(&node.place)).and_then(|source| {
            let names =
                names.map_err(|Flaw(problem, span)| problem.at(&node.place_within(span)))?;
            Ok(self.in_full(&source, &names, node))
        });
        Some(self.ok(whole).unwrap_or_else(|| if form == "effects" { "" } else { "1" }.into()))
    }

    fn in_full(&self, source: &str, names: &[Name], node: &Node) -> String {
        let (mut whole, mut copied) = (String::new(), 0);
        for name in names.iter().take_while(|_| !self.has_had_enough()) {
            let (written, place) =
                (&source[name.span.clone()], node.place_within(name.span.clone()));
            let found = self.look_up(name, written, &node.owner, &place);
            let id = self.ok(found.map_err(|problem| problem.at(&place))).unwrap_or(written.into());
            whole += &source[copied..name.span.start];
            // Alone, a `-` in a mod's name would read as a minus.
            whole += &if name.is_alone && id.contains('-') {
                format!("stat({id})")
            } else {
                id.to_string()
            };
            copied = name.span.end;
        }
        whole + &source[copied..]
    }

    fn look_up(
        &self,
        name: &Name,
        written: &str,
        owner: &str,
        place: &Location,
    ) -> Result<Id, Diagnostic> {
        if name.table == "flag" {
            let flag = Id::from(written).within(owner);
            if flag.len() > 128 || (name.is_set && flag.owner() != owner) {
                let problem = Diagnostic::error(format!("`{flag}` cannot be a flag of `{owner}`"));
                return Err(problem.hint("a mod sets only its own flags, and can read any"));
            }
            let used = FlagUse { flag: flag.clone(), is_set: name.is_set, place: place.clone() };
            self.flags.borrow_mut().push(used);
            return Ok(flag);
        }
        self.names.resolve(name.table, owner, written).map_err(|problem| {
            let is_a = |table| !self.names.candidates(table, owner, written).is_empty();
            match near_miss(written, ["depth", "turn"]) {
                _ if !name.is_alone => problem,
                Some(meant) => problem.hint(format!("did you mean `{meant}`?")),
                None if is_a("item") => problem.hint(format!("did you mean `has({written})`?")),
                None if is_a("status") => {
                    problem.hint(format!("did you mean `status({written})`?"))
                }
                None => problem,
            }
        })
    }

    /// Reports each flag that is read but can never be set: flags are not declared, so this is how
    /// a misspelt one shows. Those of mods that `may_set_any`, by having code, cannot be judged.
    pub fn check_flags(&self, may_set_any: impl Fn(&str) -> bool) {
        let uses = self.flags.borrow();
        let set: std::collections::BTreeSet<&str> =
            uses.iter().filter(|it| it.is_set).map(|it| &*it.flag).collect();
        let is_judged = |owner| self.names.has_mod(owner) && !may_set_any(owner);
        let idle = uses.iter().filter(|it| !set.contains(&*it.flag) && is_judged(it.flag.owner()));
        for FlagUse { flag, place, .. } in idle.take_while(|_| !self.has_had_enough()) {
            let hint = match near_miss(flag, set.iter().copied()) {
                Some(meant) if place.text().contains(':') => format!("did you mean `{meant}`?"),
                Some(meant) => format!(
                    "did you mean `{}`?",
                    meant.trim_start_matches(&format!("{}:", flag.owner()))
                ),
                None => format!("set it in an effect, with `flag({}) = 1`", flag.name()),
            };
            self.report(
                Diagnostic::error(format!("nothing sets the flag `{flag}`")).at(place).hint(hint),
            );
        }
    }
}
