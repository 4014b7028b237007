//! TOML as a tree in which every value knows its file, its place and its mod.

use crate::diagnostic::{Diagnostic, Location, Source};
use shiver_sdk::Id;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A key or a value.
#[derive(Debug, Clone)]
pub struct Node {
    pub value: Value,
    pub place: Location,
    /// The mod that wrote it, whose own its bare names are. Empty outside a mod.
    pub owner: Id,
}

#[derive(Debug, Clone)]
pub enum Value {
    Text(String),
    Integer(i128),
    Flag(bool),
    /// A fraction or a date, which no key takes.
    Other(&'static str),
    List(Vec<Node>),
    Table(Vec<(Node, Node)>),
}

impl Node {
    /// The table that is all of `source`.
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let start = Location { source: source.clone(), span: 0..0 };
        match DeTable::parse(&source.text) {
            Ok(table) => {
                Ok(Self::convert(Spanned::new(0..0, DeValue::Table(table.into_inner())), &start))
            }
            Err(error) => {
                let place = start.part(error.span().unwrap_or_default());
                let hint = syntax_hint(error.message(), &place);
                Err(Diagnostic::error(error.message()).at(&place).hint(hint))
            }
        }
    }

    fn convert(toml: Spanned<DeValue>, file: &Location) -> Self {
        let place = file.part(toml.span());
        let value = match toml.into_inner() {
            DeValue::String(text) => Value::Text(text.into()),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or(Value::Other("a number with too many digits"), Value::Integer),
            DeValue::Boolean(flag) => Value::Flag(flag),
            DeValue::Float(_) => Value::Other("a fraction"),
            DeValue::Datetime(_) => Value::Other("a date"),
            DeValue::Array(list) => {
                Value::List(list.into_iter().map(|item| Self::convert(item, file)).collect())
            }
            DeValue::Table(table) => {
                let entry = |(key, value): (Spanned<_>, _)| {
                    let key = Spanned::new(key.span(), DeValue::String(key.into_inner()));
                    (Self::convert(key, file), Self::convert(value, file))
                };
                Value::Table(table.into_iter().map(entry).collect())
            }
        };
        Self { value, place, owner: file_owner() }
    }

    /// Marks it, and all inside it, as written by the mod `owner`.
    pub(super) fn claim(&mut self, owner: &Id) {
        self.owner = owner.clone();
        match &mut self.value {
            Value::List(list) => list.iter_mut().for_each(|item| item.claim(owner)),
            Value::Table(table) => table.iter_mut().for_each(|(key, value)| {
                key.claim(owner);
                value.claim(owner);
            }),
            _ => {}
        }
    }

    /// Adds every mod that wrote some of it.
    pub(super) fn add_owners(&self, owners: &mut BTreeSet<Id>) {
        owners.insert(self.owner.clone());
        let inner = self.items().iter().chain(self.entries().iter().map(|(_, value)| value));
        inner.for_each(|node| node.add_owners(owners));
    }

    /// Another value in the same place.
    pub(super) fn holding(&self, value: Value) -> Self {
        Self { value, place: self.place.clone(), owner: self.owner.clone() }
    }

    /// The string; empty if it is not one.
    pub fn text(&self) -> &str {
        if let Value::Text(text) = &self.value { text } else { "" }
    }

    /// The keys and values; none if it is not a table.
    pub fn entries(&self) -> &[(Self, Self)] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    /// The elements; none if it is not a list.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| name.text() == key).map(|(_, value)| value)
    }

    /// The place of the value under `key`, or failing that this table's.
    pub fn place_of(&self, key: &str) -> &Location {
        &self.get(key).unwrap_or(self).place
    }

    /// Where some bytes of its string are written, whatever its quotes and escapes.
    pub fn place_within(&self, span: Range<usize>) -> Location {
        let raw = self.place.text();
        let Some(quote) = ["\"\"\"\n", "'''\n", "\"\"\"", "'''", "\"", "'"]
            .into_iter()
            .find(|it| raw.starts_with(it))
        else {
            return self.place.clone();
        };
        let written_at = |offset: usize| {
            let mut rest = &raw[quote.len()..];
            let mut decoded = self.text().get(..offset).unwrap_or_default().chars();
            loop {
                let escape = rest.strip_prefix('\\').filter(|_| quote.starts_with('"'));
                let length = match escape.and_then(|it| it.chars().next()) {
                    // A backslash that ends a line stands for nothing.
                    Some(' ' | '\t' | '\n') => {
                        rest = rest[1..].trim_start_matches([' ', '\t', '\n']);
                        continue;
                    }
                    Some('U') => 10,
                    Some('u') => 6,
                    Some('x') => 4,
                    Some(_) => 2,
                    None => rest.chars().next().map_or(0, char::len_utf8),
                };
                if decoded.next().is_none() {
                    return raw.len() - rest.len();
                }
                rest = rest.get(length..).unwrap_or_default();
            }
        };
        self.place.part(written_at(span.start)..written_at(span.end))
    }

    /// Takes out the entries whose key is `wanted`, as a table of their own.
    pub fn split_off(&mut self, wanted: impl Fn(&str) -> bool) -> Self {
        let taken = match &mut self.value {
            Value::Table(entries) => {
                entries.extract_if(.., |(key, _)| wanted(key.text())).collect()
            }
            _ => Vec::new(),
        };
        self.holding(Value::Table(taken))
    }

    /// Fails unless it is a table, showing `example` of one.
    pub fn expect_table(&self, example: &str) -> Result<&[(Self, Self)], Diagnostic> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(Diagnostic::error(format!("expected a table, found {}", self.kind()))
                .at(&self.place)
                .hint(format!("write it as {example}"))),
        }
    }

    /// Its meaning as text, whatever its layout, its comments or the order of its keys.
    pub fn canonical(&self) -> String {
        match &self.value {
            Value::Text(text) => serde_json::Value::from(&**text).to_string(),
            Value::Integer(number) => number.to_string(),
            Value::Flag(flag) => flag.to_string(),
            Value::Other(kind) => (*kind).into(),
            Value::List(items) => {
                format!("[{}]", items.iter().map(Self::canonical).collect::<Vec<_>>().join(","))
            }
            Value::Table(entries) => {
                let mut entries: Vec<String> = entries
                    .iter()
                    .map(|(key, value)| key.canonical() + "=" + &value.canonical())
                    .collect();
                entries.sort();
                format!("{{{}}}", entries.join(","))
            }
        }
    }

    /// What sort of value it is, for an error.
    pub(super) fn kind(&self) -> &'static str {
        match self.value {
            Value::Text(_) => "a string",
            Value::Integer(_) => "a number",
            Value::Flag(_) => "true or false",
            Value::Other(kind) => kind,
            Value::List(_) => "a list",
            Value::Table(_) => "a table",
        }
    }
}

/// The owner of a node that no mod has claimed, shared so that a large file allocates it once.
fn file_owner() -> Id {
    static NOBODY: std::sync::LazyLock<Id> = std::sync::LazyLock::new(Id::default);
    NOBODY.clone()
}

fn syntax_hint(message: &str, place: &Location) -> &'static str {
    let text = &place.source.text;
    let at = text.floor_char_boundary(place.span.start);
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes, \"like these\""
    } else if line.contains('\u{a0}') {
        "this line has a no-break space; type a plain one"
    } else if message.contains("duplicate") {
        "give each key and table once"
    } else if message.contains("unquoted key") {
        "put the key in quotes, as in \"mod:name\""
    } else if message.contains("quoted") {
        "put the value in quotes"
    } else if message.contains("escape") {
        "write a backslash twice, or use 'single quotes'"
    } else {
        "this is not valid TOML; a line is `key = value` or `[table]`"
    }
}
