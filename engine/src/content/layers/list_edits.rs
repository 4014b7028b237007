//! Changes an inherited list, as `tags.append = ["wet"]` and `tags.remove = ["dry"]` do.

use super::shape::Shape;
use super::warnings::Warnings;
use crate::content::read::{KnownIds, role_named};
use crate::content::tree::{TomlNode, TomlValue};
use crate::diagnostic::{Diagnostic, near_miss, suggest};
use std::collections::{BTreeMap, BTreeSet};

pub const APPEND_KEY: &str = "append";
pub const REMOVE_KEY: &str = "remove";

/// What one layer does to a list.
#[derive(Default)]
pub struct ListEdit<'a> {
    pub to_remove: &'a [TomlNode],
    pub to_append: &'a [TomlNode],
}

impl<'a> ListEdit<'a> {
    /// Reads `table`, which stands where a list is expected.
    pub fn read(table: &'a TomlNode) -> Result<Self, Diagnostic> {
        let mut edit = Self::default();
        for (key, list) in table.entries() {
            let name = key.text();
            match name {
                APPEND_KEY => edit.to_append = list.items(),
                REMOVE_KEY => edit.to_remove = list.items(),
                _ => {
                    let hint = match near_miss(name, [APPEND_KEY, REMOVE_KEY]) {
                        Some(meant) => format!("did you mean `{meant}`?"),
                        None => "write it like `[a, b]`, or use `append` or `remove`".into(),
                    };
                    let problem = Diagnostic::error("expected a list, found a table");
                    return Err(problem.at(&key.location).hint(hint));
                }
            }
            if !matches!(list.value, TomlValue::List(_)) {
                let message = format!("expected a list, found {}", list.type_name());
                let hint = format!("write it like `{name} = [a, b]`");
                return Err(Diagnostic::error(message).at(&list.location).hint(hint));
            }
        }
        Ok(edit)
    }

    /// Whether `value` is written as an edit, whatever it stands in place of.
    pub fn is_written_in(value: &TomlNode) -> bool {
        let has_list =
            |key| value.get(key).is_some_and(|list| matches!(list.value, TomlValue::List(_)));
        has_list(APPEND_KEY) || has_list(REMOVE_KEY)
    }
}

/// Takes entries out of lists whose entries have one shape.
pub struct EntryRemover<'a> {
    pub shape: &'a Shape,
    pub names: &'a KnownIds,
}

/// The meanings of some patterns, grouped by the fields that they give. An entry is then looked up
/// once for each group, however many patterns there are.
type PatternGroups<'a> = BTreeMap<Vec<&'a str>, BTreeSet<String>>;

impl EntryRemover<'_> {
    /// Removes each entry that equals one of `patterns` or, if that is a table, has all its fields.
    /// A pattern that matches nothing gets a warning, which calls the list `list_name`.
    pub fn remove(
        &self,
        list: &mut Vec<TomlNode>,
        patterns: &[TomlNode],
        list_name: &str,
        warnings: &mut Warnings,
    ) {
        let mut groups = PatternGroups::new();
        for pattern in patterns {
            if let Some(fields) = self.fields_of(pattern) {
                groups.entry(fields).or_default().insert(self.meaning(pattern, self.shape));
            }
        }

        let mut matched = BTreeSet::new();
        list.retain(|entry| {
            let mut is_kept = true;
            for (fields, meanings) in &groups {
                let meaning = self.meaning_of_fields(entry, fields);
                if meanings.contains(&meaning) {
                    matched.insert(meaning);
                    is_kept = false;
                }
            }
            is_kept
        });

        for pattern in patterns {
            let is_matched = matched.contains(&self.meaning(pattern, self.shape));
            if !is_matched && !self.waits_for_optional_mod(pattern) {
                warnings.add(&pattern.location, || {
                    Diagnostic::warning(format!("{list_name} has no such entry to remove"))
                        .hint(self.hint_for_unmatched(pattern, list))
                });
            }
        }
    }

    /// The sorted keys of `pattern`, or `None` if it has one that no entry can have.
    fn fields_of<'p>(&self, pattern: &'p TomlNode) -> Option<Vec<&'p str>> {
        let mut fields = Vec::new();
        for (key, _) in pattern.entries() {
            self.shape.under(key.text())?;
            fields.push(key.text());
        }
        fields.sort_unstable();
        Some(fields)
    }

    /// The meaning that `entry` would have with only these `fields`.
    fn meaning_of_fields(&self, entry: &TomlNode, fields: &[&str]) -> String {
        if !entry.is_table() {
            return self.meaning(entry, self.shape);
        }
        let wanted = entry.entries().iter().filter(|(key, _)| fields.contains(&key.text()));
        self.meaning_of_table(wanted, self.shape)
    }

    /// A text that is the same for two values exactly if they mean the same.
    fn meaning(&self, node: &TomlNode, shape: &Shape) -> String {
        match (&node.value, shape) {
            (TomlValue::Text(_), Shape::Name(table)) => {
                format!("{:?}", self.names.full_id(table, node))
            }
            (TomlValue::List(items), Shape::List(item_shape)) => {
                let items: Vec<String> =
                    items.iter().map(|item| self.meaning(item, item_shape)).collect();
                format!("[{}]", items.join(","))
            }
            // The range `[2, 2]` is the number 2.
            (TomlValue::List(ends), Shape::Plain)
                if ends.len() == 2 && ends[0].canonical() == ends[1].canonical() =>
            {
                ends[0].canonical()
            }
            (TomlValue::Table(entries), _) => self.meaning_of_table(entries.iter(), shape),
            _ => node.canonical(),
        }
    }

    fn meaning_of_table<'n>(
        &self,
        entries: impl Iterator<Item = &'n (TomlNode, TomlNode)>,
        shape: &Shape,
    ) -> String {
        let mut pairs = Vec::new();
        for (key, value) in entries {
            let value_shape = shape.under(key.text()).unwrap_or(&Shape::Plain);
            pairs.push(format!("{}={}", key.canonical(), self.meaning(value, value_shape)));
        }
        pairs.sort();
        format!("{{{}}}", pairs.join(","))
    }

    fn waits_for_optional_mod(&self, pattern: &TomlNode) -> bool {
        let is_missing = |node: &TomlNode| self.names.is_of_missing_optional_mod(node);
        is_missing(pattern) || pattern.entries().iter().any(|(_, value)| is_missing(value))
    }

    fn hint_for_unmatched(&self, pattern: &TomlNode, list: &[TomlNode]) -> String {
        let fields = self.shape.fields().iter().map(|field| field.key);
        if !self.shape.fields().is_empty() && !pattern.is_table() {
            return "give some fields of the entry, like `{ key = value }`".into();
        }
        for (key, value) in pattern.entries() {
            match self.shape.under(key.text()) {
                None => return suggest(key.text(), fields),
                Some(Shape::Name(table)) if role_named(table).is_none() => {
                    if let Err(unknown) = self.names.resolve(table, &value.owner, value.text()) {
                        return unknown.brief();
                    }
                }
                Some(_) => {}
            }
        }

        let mut entries = Vec::new();
        for entry in list.iter().filter(|entry| !entry.text().is_empty()) {
            entries.push(match self.shape {
                Shape::Name(table) => self.names.full_id(table, entry),
                _ => entry.text().into(),
            });
        }
        match near_miss(pattern.text(), entries.iter().map(|entry| &**entry)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "leave this out, unless another version of the list has it".into(),
        }
    }
}
