//! Reads a tree into typed definitions through serde, resolving names and collecting problems.

use super::tree::{Node, Value};
use super::values::HINT;
use crate::diagnostic::{Diagnostic, near_miss, suggest};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use shiver_sdk::Id;
use std::cell::RefCell;

mod expressions;
mod names;

pub use names::{Names, PartUse};

/// One pass over some data. It goes on after a problem, so that all are reported at once.
pub struct Reading<'a> {
    pub names: &'a Names,
    problems: RefCell<Vec<Diagnostic>>,
    parts: RefCell<Vec<PartUse>>,
    flags: RefCell<Vec<expressions::FlagUse>>,
}

/// The fields that a table's type has, and the entries that were none of them.
#[derive(Default)]
pub struct Leftovers {
    pub fields: &'static [&'static str],
    pub entries: Vec<(Node, Node)>,
}

impl<'a> Reading<'a> {
    /// Past this many, no time is spent on hints that nobody will see.
    const ENOUGH: usize = 100;

    pub fn new(names: &'a Names) -> Self {
        let (problems, parts, flags) = Default::default();
        Self { names, problems, parts, flags }
    }

    /// The problems found, and every part of a module that was named.
    pub fn finish(self) -> (Vec<Diagnostic>, Vec<PartUse>) {
        (self.problems.into_inner(), self.parts.into_inner())
    }

    pub fn report(&self, problem: Diagnostic) {
        self.problems.borrow_mut().push(problem);
    }

    /// The value, or `None` with its problem reported.
    pub fn ok<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    pub fn has_had_enough(&self) -> bool {
        self.problems.borrow().len() >= Self::ENOUGH
    }

    pub fn read<T: DeserializeOwned>(&self, node: &Node) -> Option<T> {
        self.ok(T::deserialize(Reader { node, reading: self, leftovers: None })
            .map_err(|it| it.at(&node.place)))
    }

    /// Reads a table, and hands back the entries that `T` has no field for.
    pub fn read_some<T: DeserializeOwned>(&self, node: &Node) -> (Option<T>, Leftovers) {
        let leftovers = RefCell::default();
        let value = T::deserialize(Reader { node, reading: self, leftovers: Some(&leftovers) });
        let leftovers = leftovers.into_inner();
        (self.unless_misspelt(value.map_err(|it| it.at(&node.place)), &leftovers), leftovers)
    }

    /// A field that is missing only because it is misspelt needs no second error.
    fn unless_misspelt<T>(&self, value: Result<T, Diagnostic>, leftovers: &Leftovers) -> Option<T> {
        let explains = |problem: &Diagnostic, key: &Node| {
            near_miss(key.text(), leftovers.fields.iter().copied())
                .is_some_and(|meant| problem.message() == format!("missing field `{meant}`"))
        };
        match value {
            Err(problem) if leftovers.entries.iter().any(|(key, _)| explains(&problem, key)) => {
                None
            }
            value => self.ok(value),
        }
    }

    pub fn unknown_field<'k>(&self, key: &Node, known: impl IntoIterator<Item = &'k str> + Clone) {
        if !self.has_had_enough() {
            let problem = Diagnostic::error(format!("unknown field `{}`", key.text()));
            self.report(problem.at(&key.place).hint(suggest(key.text(), known)));
        }
    }

    /// The full id that `node` names in `table`.
    pub fn resolve(&self, table: &'static str, node: &Node) -> Result<Id, Diagnostic> {
        if let Some(part) = PartUse::new(table, node) {
            let part = part?;
            self.parts.borrow_mut().push(part.clone());
            return Ok(part.id);
        }
        self.names
            .resolve(table, &node.owner, node.text())
            .map_err(|problem| problem.at(&node.place))
    }
}

impl de::Error for Diagnostic {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        let message = message.to_string();
        let (message, hint) = message.split_once(HINT).unwrap_or((&message, "change this value"));
        Self::error(message).hint(hint)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::error(format!("missing field `{field}`"))
            .hint(format!("add `{field} = …` to this table"))
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        Self::error(format!("unknown value `{variant}`"))
            .hint(suggest(variant, known.iter().copied()))
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    reading: &'a Reading<'a>,
    leftovers: Option<&'a RefCell<Leftovers>>,
}

impl<'a> Reader<'a> {
    fn inner<'b>(self, node: &'b Node) -> Reader<'b>
    where
        'a: 'b,
    {
        Reader { node, reading: self.reading, leftovers: None }
    }

    fn placed<T>(self, result: Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        result.map_err(|problem| problem.at(&self.node.place))
    }

    fn expect(self, fits: bool, wanted: &str, example: &str) -> Result<(), Diagnostic> {
        if fits {
            return Ok(());
        }
        let problem = Diagnostic::error(format!("expected {wanted}, found {}", self.node.kind()));
        Err(problem.at(&self.node.place).hint(format!("write it like {example}")))
    }

    fn visit_entries<'de, V: Visitor<'de>>(
        self,
        entries: impl Iterator<Item = &'a (Node, Node)>,
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        let entries =
            entries.map(|(key, value)| (Placed(self.inner(key)), Placed(self.inner(value))));
        self.placed(visitor.visit_map(Entries { entries, value: None }))
    }
}

/// Gives any error from reading a node that node's place.
struct Placed<'a>(Reader<'a>);

impl Placed<'_> {
    fn read<'de, S: de::DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Diagnostic> {
        self.0.placed(seed.deserialize(self.0))
    }
}

struct Entries<'a, I> {
    entries: I,
    value: Option<Placed<'a>>,
}

impl<'de, 'a, I: Iterator<Item = (Placed<'a>, Placed<'a>)>> de::MapAccess<'de> for Entries<'a, I> {
    type Error = Diagnostic;

    fn next_key_seed<S: de::DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Diagnostic> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        self.value = Some(value);
        key.read(seed).map(Some)
    }

    fn next_value_seed<S: de::DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, Diagnostic> {
        self.value.take().ok_or_else(|| Diagnostic::error("a value has no key"))?.read(seed)
    }
}

struct Items<I>(I);

impl<'de, 'a, I: Iterator<Item = Placed<'a>>> de::SeqAccess<'de> for Items<I> {
    type Error = Diagnostic;

    fn next_element_seed<S: de::DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Diagnostic> {
        self.0.next().map(|item| item.read(seed)).transpose()
    }
}

macro_rules! expecting {
    ($($($method:ident)*: $pattern:pat, $wanted:literal, $example:literal;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
            self.expect(matches!(self.node.value, $pattern), $wanted, $example)?;
            self.deserialize_any(visitor)
        }
    )*)*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Diagnostic;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        match &self.node.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Flag(flag) => visitor.visit_bool(*flag),
            Value::Integer(number) => match (i64::try_from(*number), u64::try_from(*number)) {
                (Ok(number), _) => visitor.visit_i64(number),
                (_, Ok(number)) => visitor.visit_u64(number),
                _ => Err(Diagnostic::error("this number is too large").hint("use a smaller one")),
            },
            Value::Other(kind) => {
                Err(Diagnostic::error(format!("{kind} cannot stand here"))
                    .hint("numbers are whole"))
            }
            Value::List(items) => {
                visitor.visit_seq(Items(items.iter().map(|item| Placed(self.inner(item)))))
            }
            Value::Table(entries) => self.visit_entries(entries.iter(), visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        if let Some(whole) = self.reading.expression(name, self.node) {
            return visitor
                .visit_newtype_struct(self.inner(&self.node.holding(Value::Text(whole))));
        }
        let resolved = match (name, &self.node.value) {
            ("mark", Value::Text(_)) => self.reading.names.mark(self.node)?,
            ("mark", _) => return visitor.visit_newtype_struct(self),
            (table, value) => {
                self.expect(matches!(value, Value::Text(_)), "a name", "\"this\", in quotes")?;
                let id =
                    self.reading.ok(self.reading.resolve(table, self.node)).unwrap_or_default();
                self.node.holding(Value::Text(id.to_string()))
            }
        };
        visitor.visit_newtype_struct(self.inner(&resolved))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        let entries = self.node.expect_table("`{ key = value }`, or under a `[heading]`")?;
        let is_field = |(key, _): &&(Node, Node)| fields.contains(&key.text());
        let unknown = entries.iter().filter(|entry| !is_field(entry));
        match self.leftovers {
            Some(leftovers) => {
                *leftovers.borrow_mut() = Leftovers { fields, entries: unknown.cloned().collect() }
            }
            None => {
                unknown.for_each(|(key, _)| self.reading.unknown_field(key, fields.iter().copied()))
            }
        }
        self.visit_entries(entries.iter().filter(is_field), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        let example = format!("\"{}\"", variants.first().unwrap_or(&""));
        self.expect(matches!(self.node.value, Value::Text(_)), "a word", &example)?;
        visitor.visit_enum(self.node.text().into_deserializer())
    }

    expecting! {
        deserialize_bool: Value::Flag(_), "true or false", "`true`, without quotes";
        deserialize_i32 deserialize_i64 deserialize_u32 deserialize_u64:
            Value::Integer(_), "a whole number", "`8`, without quotes";
        deserialize_str deserialize_string: Value::Text(_), "a string", "\"this\", in quotes";
        deserialize_seq: Value::List(_), "a list", "`[a, b]`";
        deserialize_map: Value::Table(_), "a table", "`{ key = value }`";
    }

    serde::forward_to_deserialize_any! {
        i8 i16 u8 u16 f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct identifier
        ignored_any
    }
}
