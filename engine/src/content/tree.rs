//! TOML as a tree in which every value knows where it is written and which mod wrote it.

use super::syntax_hints::syntax_hint;
use crate::diagnostic::{Diagnostic, Location, Source};
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::num::IntErrorKind;
use std::ops::Range;
use std::sync::{Arc, LazyLock};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The owner of a node that no mod has claimed. It is shared, so a large file allocates it once.
static NO_OWNER: LazyLock<Id> = LazyLock::new(Id::default);

/// The ways in which a string can open, longest first. A newline after three quotes is not part of
/// the string.
const OPENING_QUOTES: [&str; 6] = ["\"\"\"\n", "'''\n", "\"\"\"", "'''", "\"", "'"];

/// A key or a value in a TOML file.
#[derive(Debug, Clone)]
pub struct TomlNode {
    pub value: TomlValue,
    pub location: Location,
    /// The mod that wrote it, to which any bare names in it belong. It is empty outside a mod.
    pub owner: Id,
}

#[derive(Debug, Clone)]
pub enum TomlValue {
    Text(String),
    Integer(i128),
    Flag(bool),
    /// A value that no key takes, such as a fraction or a date. It holds what errors call it.
    Unsupported(&'static str),
    List(Vec<TomlNode>),
    /// Each key with its value, in the order in which they are written.
    Table(Vec<(TomlNode, TomlNode)>),
}

/// One step of an encounter, as it is written.
pub struct StepNode<'a> {
    /// Where a problem with the whole step is reported.
    pub location: &'a Location,
    pub table: &'a TomlNode,
}

impl TomlNode {
    /// Parses the whole of `source` as one table.
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let file = Location { source: source.clone(), span: 0..0 };
        match DeTable::parse(&source.text) {
            Ok(table) => {
                let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
                Ok(Self::from_toml(root, &file))
            }
            Err(error) => {
                let location = file.part(error.span().unwrap_or_default());
                Err(Diagnostic::error(error.message()).at(&location).hint(syntax_hint(&location)))
            }
        }
    }

    fn from_toml(toml: Spanned<DeValue>, file: &Location) -> Self {
        let location = file.part(toml.span());
        let value = match toml.into_inner() {
            DeValue::String(text) => TomlValue::Text(text.into()),
            DeValue::Integer(digits) => match i128::from_str_radix(digits.as_str(), digits.radix())
            {
                Ok(number) => TomlValue::Integer(number),
                Err(error) => TomlValue::Unsupported(match error.kind() {
                    IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                        "a number with too many digits"
                    }
                    IntErrorKind::Empty => "a number with no digits",
                    _ => "a malformed number",
                }),
            },
            DeValue::Boolean(flag) => TomlValue::Flag(flag),
            DeValue::Float(_) => TomlValue::Unsupported("a fraction"),
            DeValue::Datetime(_) => TomlValue::Unsupported("a date"),
            DeValue::Array(list) => {
                TomlValue::List(list.into_iter().map(|item| Self::from_toml(item, file)).collect())
            }
            DeValue::Table(table) => {
                let mut entries = Vec::with_capacity(table.len());
                for (key, value) in table {
                    let key = Spanned::new(key.span(), DeValue::String(key.into_inner()));
                    entries.push((Self::from_toml(key, file), Self::from_toml(value, file)));
                }
                TomlValue::Table(entries)
            }
        };
        Self { value, location, owner: NO_OWNER.clone() }
    }

    /// Marks it, and everything inside it, as written by the mod `owner`.
    pub(super) fn set_owner(&mut self, owner: &Id) {
        self.owner = owner.clone();
        if let TomlValue::List(items) = &mut self.value {
            for item in items {
                item.set_owner(owner);
            }
        }
        if let TomlValue::Table(entries) = &mut self.value {
            for (key, value) in entries {
                key.set_owner(owner);
                value.set_owner(owner);
            }
        }
    }

    /// Adds to `owners` every mod that wrote some of it.
    pub(super) fn collect_owners(&self, owners: &mut BTreeSet<Id>) {
        owners.insert(self.owner.clone());
        for item in self.items() {
            item.collect_owners(owners);
        }
        for (_, value) in self.entries() {
            value.collect_owners(owners);
        }
    }

    /// A node with the same location and owner, and another value.
    pub(super) fn with_value(&self, value: TomlValue) -> Self {
        Self { value, location: self.location.clone(), owner: self.owner.clone() }
    }

    /// Its string, which is empty if it is not a string.
    pub fn text(&self) -> &str {
        if let TomlValue::Text(text) = &self.value { text } else { "" }
    }

    /// Its keys and values, of which there are none if it is not a table.
    pub fn entries(&self) -> &[(Self, Self)] {
        if let TomlValue::Table(entries) = &self.value { entries } else { &[] }
    }

    /// Its elements, of which there are none if it is not a list.
    pub fn items(&self) -> &[Self] {
        if let TomlValue::List(items) = &self.value { items } else { &[] }
    }

    pub(super) fn is_table(&self) -> bool {
        matches!(self.value, TomlValue::Table(_))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let (_, value) = self.entries().iter().find(|(name, _)| name.text() == key)?;
        Some(value)
    }

    pub(super) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let TomlValue::Table(entries) = &mut self.value else { return None };
        let (_, value) = entries.iter_mut().find(|(name, _)| name.text() == key)?;
        Some(value)
    }

    /// The value under `key`. If there is none, it is an empty table that is written at `place`.
    pub(super) fn get_or_add_table(&mut self, key: &str, place: &Self) -> Option<&mut Self> {
        let TomlValue::Table(entries) = &mut self.value else { return None };
        if entries.iter().all(|(name, _)| name.text() != key) {
            let name = place.with_value(TomlValue::Text(key.into()));
            entries.reserve_exact(1);
            entries.push((name, place.with_value(TomlValue::Table(Vec::new()))));
        }
        self.get_mut(key)
    }

    /// The elements of the list under `key`, if there is one.
    pub fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map(Self::items).unwrap_or_default()
    }

    /// The location of the value under `key`, or of this table if it has no such key.
    pub fn location_of(&self, key: &str) -> &Location {
        &self.get(key).unwrap_or(self).location
    }

    /// In an encounter's table, finds where a step's name is written, and that step's table. The
    /// first step is not under `steps`: it is the encounter's own table.
    pub fn encounter_step(&self, name: &str) -> StepNode<'_> {
        let steps = self.get("steps").map(Self::entries).unwrap_or_default();
        match steps.iter().find(|(key, _)| key.text() == name) {
            Some((key, step)) => StepNode { location: &key.location, table: step },
            None => StepNode { location: &self.location, table: self },
        }
    }

    /// Where some bytes of its string are written, whatever its quotes and escapes.
    pub(super) fn location_within(&self, span: Range<usize>) -> Location {
        let written = self.location.text();
        let Some(quotes) = OPENING_QUOTES.into_iter().find(|quotes| written.starts_with(quotes))
        else {
            return self.location.clone();
        };
        let start = self.written_offset(quotes, span.start);
        let end = self.written_offset(quotes, span.end);
        self.location.part(start..end)
    }

    /// Turns an offset in its string into an offset in the written form, which opens with `quotes`.
    fn written_offset(&self, quotes: &str, offset: usize) -> usize {
        let written = self.location.text();
        let has_escapes = quotes.starts_with('"');
        let mut rest = &written[quotes.len()..];
        let mut characters_to_pass = self.text().get(..offset).unwrap_or_default().chars();
        loop {
            let escaped = match rest.strip_prefix('\\') {
                Some(after_backslash) if has_escapes => after_backslash.chars().next(),
                _ => None,
            };
            let written_length = match escaped {
                // A backslash that ends a line stands for nothing.
                Some(' ' | '\t' | '\n') => {
                    rest = rest[1..].trim_start_matches([' ', '\t', '\n']);
                    continue;
                }
                Some('U') => r"\U00000000".len(),
                Some('u') => r"\u0000".len(),
                Some('x') => r"\x00".len(),
                Some(_) => r"\n".len(),
                None => rest.chars().next().map_or(0, char::len_utf8),
            };
            if characters_to_pass.next().is_none() {
                return written.len() - rest.len();
            }
            rest = rest.get(written_length..).unwrap_or_default();
        }
    }

    /// Takes out the entries whose key is `wanted`, as a table of their own.
    pub fn split_off(&mut self, wanted: impl Fn(&str) -> bool) -> Self {
        let mut taken = Vec::new();
        if let TomlValue::Table(entries) = &mut self.value {
            taken.extend(entries.extract_if(.., |(key, _)| wanted(key.text())));
        }
        self.with_value(TomlValue::Table(taken))
    }

    /// Its keys and values. If it is not a table, the error shows `example` as the way to write
    /// one.
    pub fn expect_table(&self, example: &str) -> Result<&[(Self, Self)], Diagnostic> {
        if let TomlValue::Table(entries) = &self.value {
            return Ok(entries);
        }
        Err(Diagnostic::error(format!("expected a table, found {}", self.type_name()))
            .at(&self.location)
            .hint(format!("write it as {example}")))
    }

    /// Its meaning as text, which is the same whatever its layout, comments or order of keys.
    pub fn canonical(&self) -> String {
        match &self.value {
            TomlValue::Text(text) => serde_json::Value::from(&**text).to_string(),
            TomlValue::Integer(number) => number.to_string(),
            TomlValue::Flag(flag) => flag.to_string(),
            TomlValue::Unsupported(type_name) => (*type_name).into(),
            TomlValue::List(items) => {
                let items: Vec<String> = items.iter().map(Self::canonical).collect();
                format!("[{}]", items.join(","))
            }
            TomlValue::Table(entries) => {
                let mut pairs = Vec::new();
                for (key, value) in entries {
                    pairs.push(format!("{}={}", key.canonical(), value.canonical()));
                }
                pairs.sort();
                format!("{{{}}}", pairs.join(","))
            }
        }
    }

    /// Its type, in the words of an error.
    pub(super) fn type_name(&self) -> &'static str {
        match self.value {
            TomlValue::Text(_) => "a string",
            TomlValue::Integer(_) => "a number",
            TomlValue::Flag(_) => "true or false",
            TomlValue::Unsupported(type_name) => type_name,
            TomlValue::List(_) => "a list",
            TomlValue::Table(_) => "a table",
        }
    }
}
