//! The serde deserializer for a TOML tree. Each error gets the location of the value at fault.

use super::error::DeserializeError;
use super::resolver::NameResolver;
use crate::content::defs::LegendEntry;
use crate::content::expr::ExpressionForm;
use crate::content::tree::{TomlNode, TomlValue};
use crate::diagnostic::Diagnostic;
use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use std::cell::RefCell;

type Result<T> = std::result::Result<T, DeserializeError>;

/// The entries of a table that its type has no field for.
#[derive(Default)]
pub struct UnknownKeys {
    /// The fields that the type does have.
    pub fields: &'static [&'static str],
    pub entries: Vec<(TomlNode, TomlNode)>,
}

#[derive(Clone, Copy)]
pub struct NodeDeserializer<'a> {
    node: &'a TomlNode,
    resolver: &'a NameResolver<'a>,
    /// Where this table's unknown keys are kept. Without it, they are reported.
    unknown_keys: Option<&'a RefCell<UnknownKeys>>,
}

impl<'a> NodeDeserializer<'a> {
    pub fn new(node: &'a TomlNode, resolver: &'a NameResolver<'a>) -> Self {
        Self { node, resolver, unknown_keys: None }
    }

    /// Keeps the unknown keys of this table in `unknown_keys`. Those of tables inside it are still
    /// reported.
    pub fn keeping_unknown_keys(self, unknown_keys: &'a RefCell<UnknownKeys>) -> Self {
        Self { unknown_keys: Some(unknown_keys), ..self }
    }

    /// Fails unless the node `is_right_type`. The error names the type that was `wanted`.
    fn require_type(self, is_right_type: bool, wanted: &str, example: &str) -> Result<()> {
        if is_right_type {
            return Ok(());
        }
        let message = format!("expected {wanted}, found {}", self.node.type_name());
        let hint = format!("write it like {example}");
        Err(Diagnostic::error(message).at(&self.node.location).hint(hint).into())
    }

    fn is_text(self) -> bool {
        matches!(self.node.value, TomlValue::Text(_))
    }

    fn visit_entries<'de, V: Visitor<'de>>(
        self,
        entries: impl Iterator<Item = &'a (TomlNode, TomlNode)>,
        visitor: V,
    ) -> Result<V::Value> {
        let access = TableAccess { entries, pending_value: None, resolver: self.resolver };
        visitor.visit_map(access).map_err(|error| error.at(&self.node.location))
    }
}

/// Deserializes a key, a value or an element, and gives any error the location of that node.
fn deserialize_child<'de, S: DeserializeSeed<'de>>(
    node: &TomlNode,
    resolver: &NameResolver,
    seed: S,
) -> Result<S::Value> {
    seed.deserialize(NodeDeserializer::new(node, resolver))
        .map_err(|error| error.at(&node.location))
}

struct TableAccess<'a, I> {
    entries: I,
    /// The value of the key that was read last.
    pending_value: Option<&'a TomlNode>,
    resolver: &'a NameResolver<'a>,
}

impl<'de, 'a, I: Iterator<Item = &'a (TomlNode, TomlNode)>> MapAccess<'de> for TableAccess<'a, I> {
    type Error = DeserializeError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        self.pending_value = Some(value);
        deserialize_child(key, self.resolver, seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let Some(value) = self.pending_value.take() else {
            return Err(Diagnostic::error("a value has no key").into());
        };
        deserialize_child(value, self.resolver, seed)
    }
}

struct ListAccess<'a> {
    items: std::slice::Iter<'a, TomlNode>,
    resolver: &'a NameResolver<'a>,
}

impl<'de> SeqAccess<'de> for ListAccess<'_> {
    type Error = DeserializeError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(item) = self.items.next() else { return Ok(None) };
        deserialize_child(item, self.resolver, seed).map(Some)
    }
}

impl<'de> Deserializer<'de> for NodeDeserializer<'_> {
    type Error = DeserializeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match &self.node.value {
            TomlValue::Text(text) => visitor.visit_str(text),
            TomlValue::Flag(flag) => visitor.visit_bool(*flag),
            TomlValue::Integer(number) => {
                if let Ok(signed) = i64::try_from(*number) {
                    visitor.visit_i64(signed)
                } else if let Ok(unsigned) = u64::try_from(*number) {
                    visitor.visit_u64(unsigned)
                } else {
                    let problem = Diagnostic::error("this number is too large");
                    Err(problem.hint("use a smaller one").into())
                }
            }
            TomlValue::Unsupported(type_name) => {
                let problem = Diagnostic::error(format!("{type_name} cannot stand here"));
                Err(problem.hint("numbers are whole").into())
            }
            TomlValue::List(items) => {
                visitor.visit_seq(ListAccess { items: items.iter(), resolver: self.resolver })
            }
            TomlValue::Table(entries) => self.visit_entries(entries.iter(), visitor),
        }
    }

    /// TOML has no null, so a value that is written is always `Some`.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    /// Resolves the names in a value that is read by `deserialize_tagged`. The tag says whether it
    /// is an expression, an entry of a legend, or a name from some table.
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        tag: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        let Self { node, resolver, .. } = self;
        let resolved = if let Some(form) = ExpressionForm::from_tag(tag) {
            node.with_value(TomlValue::Text(resolver.resolve_expression(form, node)))
        } else if tag == LegendEntry::TAG {
            if !self.is_text() {
                return visitor.visit_newtype_struct(self);
            }
            resolver.names.expand_legend_entry(node)?
        } else {
            self.require_type(self.is_text(), "a name", "\"this\", in quotes")?;
            // An empty id takes the place of an unknown one, so that reading can go on.
            let id = resolver.problems.ok_or_report(resolver.resolve_name(tag, node));
            node.with_value(TomlValue::Text(id.unwrap_or_default().to_string()))
        };
        visitor.visit_newtype_struct(NodeDeserializer::new(&resolved, resolver))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let entries = self.node.expect_table("`{ key = value }`, or under a `[heading]`")?;
        let is_field = |key: &TomlNode| fields.contains(&key.text());

        let unknown = entries.iter().filter(|(key, _)| !is_field(key));
        if let Some(unknown_keys) = self.unknown_keys {
            unknown_keys.replace(UnknownKeys { fields, entries: unknown.cloned().collect() });
        } else {
            for (key, _) in unknown {
                self.resolver.problems.report_unknown_key(key, fields.iter().copied());
            }
        }

        self.visit_entries(entries.iter().filter(|(key, _)| is_field(key)), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let example = format!("\"{}\"", variants.first().unwrap_or(&""));
        self.require_type(self.is_text(), "a word", &example)?;
        visitor.visit_enum(self.node.text().into_deserializer())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let is_flag = matches!(self.node.value, TomlValue::Flag(_));
        self.require_type(is_flag, "true or false", "`true`, without quotes")?;
        self.deserialize_any(visitor)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let is_integer = matches!(self.node.value, TomlValue::Integer(_));
        self.require_type(is_integer, "a whole number", "`8`, without quotes")?;
        self.deserialize_any(visitor)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_i64(visitor)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_i64(visitor)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_i64(visitor)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.require_type(self.is_text(), "a string", "\"this\", in quotes")?;
        self.deserialize_any(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let is_list = matches!(self.node.value, TomlValue::List(_));
        self.require_type(is_list, "a list", "`[a, b]`")?;
        self.deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.require_type(self.node.is_table(), "a table", "`{ key = value }`")?;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 u8 u16 f32 f64 char bytes byte_buf unit unit_struct tuple tuple_struct identifier
        ignored_any
    }
}
