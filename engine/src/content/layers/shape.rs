//! Asks serde where a type has lists, tables and names, so that no list of them is kept by hand.

use crate::content::defs::LegendEntry;
use crate::content::expr::ExpressionForm;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer};
use serde::de::{MapAccess, Visitor};
use std::fmt;

/// What a value in data is made of.
#[derive(Debug, PartialEq)]
pub enum Shape {
    /// A value that means the same whichever mod writes it.
    Plain,
    /// The name of something in this table, or of a part with this role.
    Name(&'static str),
    List(Box<Shape>),
    /// A table whose keys its writer chooses.
    Map {
        keys: Box<Shape>,
        values: Box<Shape>,
    },
    /// A table with fixed keys.
    Struct(Vec<Field>),
}

#[derive(Debug, PartialEq)]
pub struct Field {
    pub key: &'static str,
    pub shape: Shape,
}

impl Shape {
    pub fn of<T: DeserializeOwned>() -> Self {
        shape_at::<T>(&[])
    }

    /// Its fixed keys, of which there are none unless it is a struct.
    pub fn fields(&self) -> &[Field] {
        if let Self::Struct(fields) = self { fields } else { &[] }
    }

    /// The shape of the value under `key`, if it is a table that can have that key.
    pub fn under(&self, key: &str) -> Option<&Self> {
        if let Self::Map { values, .. } = self {
            return Some(values);
        }
        let field = self.fields().iter().find(|field| field.key == key)?;
        Some(&field.shape)
    }
}

/// One step from a value to something inside it.
#[derive(Clone, Copy)]
enum Step {
    Field(&'static str),
    Element,
    MapKey,
    MapValue,
}

fn shape_at<T: DeserializeOwned>(path: &[Step]) -> Shape {
    let inside = |step: Step| shape_at::<T>(&[path, &[step]].concat());
    match T::deserialize(Probe { path }) {
        Ok(_) | Err(Found::Plain) => Shape::Plain,
        Err(Found::Name(table)) => Shape::Name(table),
        Err(Found::List) => Shape::List(Box::new(inside(Step::Element))),
        Err(Found::Map) => Shape::Map {
            keys: Box::new(inside(Step::MapKey)),
            values: Box::new(inside(Step::MapValue)),
        },
        Err(Found::Struct(keys)) => {
            let mut fields = Vec::new();
            for &key in keys {
                fields.push(Field { key, shape: inside(Step::Field(key)) });
            }
            Shape::Struct(fields)
        }
    }
}

/// What a [`Probe`] was asked for at the end of its path. It has no data to give, so this is its
/// error.
#[derive(Debug)]
enum Found {
    Plain,
    Name(&'static str),
    List,
    Map,
    Struct(&'static [&'static str]),
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Found {}

impl serde::de::Error for Found {
    fn custom<T: fmt::Display>(_message: T) -> Self {
        Self::Plain
    }
}

/// A deserializer that leads a type along `path`, and notes what the type asks for there.
#[derive(Clone, Copy)]
struct Probe<'a> {
    path: &'a [Step],
}

impl IntoDeserializer<'_, Found> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Found;

    fn deserialize_any<V: Visitor<'de>>(self, _visitor: V) -> Result<V::Value, Found> {
        Err(Found::Plain)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Found> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        tag: &'static str,
        visitor: V,
    ) -> Result<V::Value, Found> {
        if tag == LegendEntry::TAG || ExpressionForm::from_tag(tag).is_some() {
            return visitor.visit_newtype_struct(self);
        }
        Err(Found::Name(tag))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Found> {
        let [Step::Element, path @ ..] = self.path else { return Err(Found::List) };
        visitor.visit_seq(SeqDeserializer::new([Probe { path }].into_iter()))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Found> {
        if self.path.is_empty() {
            return Err(Found::Map);
        }
        visitor.visit_map(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Found> {
        let [Step::Field(key), path @ ..] = self.path else { return Err(Found::Struct(keys)) };
        visitor.visit_map(MapDeserializer::new([(*key, Probe { path })].into_iter()))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        tuple tuple_struct enum identifier ignored_any
    }
}

/// The probe as a map of one entry, when its path starts at that entry's key or value.
impl<'de> MapAccess<'de> for Probe<'_> {
    type Error = Found;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Found> {
        match self.path {
            [Step::MapKey, path @ ..] => seed.deserialize(Probe { path }).map(Some),
            _ => seed.deserialize(AnyKey).map(Some),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Found> {
        seed.deserialize(Probe { path: &self.path[1..] })
    }
}

/// A key that every map takes, whether its keys are names or glyphs.
struct AnyKey;

impl<'de> Deserializer<'de> for AnyKey {
    type Error = Found;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Found> {
        visitor.visit_str("x")
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _tag: &'static str,
        visitor: V,
    ) -> Result<V::Value, Found> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use super::Shape;
    use crate::content::defs::GameDef;

    #[test]
    fn names_are_found_in_lists_keys_and_legends() {
        let game = Shape::of::<GameDef>();
        let list_of = |table| Shape::List(Box::new(Shape::Name(table)));
        assert_eq!(game.under("levels"), Some(&list_of("level")));
        assert_eq!(game.under("intro"), Some(&Shape::Plain));
        assert_eq!(game.under("no such key"), None);

        let stats =
            Shape::Map { keys: Box::new(Shape::Name("stat")), values: Box::new(Shape::Plain) };
        assert_eq!(game.under("stats"), Some(&stats));
        let legend_entry = game.under("legend").and_then(|legend| legend.under("@")).unwrap();
        assert_eq!(legend_entry.under("items"), Some(&list_of("item")));
    }
}
