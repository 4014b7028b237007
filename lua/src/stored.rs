//! A Lua value as the host keeps it. It is stored like any Rust state, so tools can show it.

use crate::convert::{Converted, FromLua, ToLua};
use crate::light::Light;
use crate::object::object_as;
use crate::show::describe;
use crate::stack::{
    Kind, Slot, make_room, push_bytes, push_float, push_integer, push_nil, push_table,
};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use shiver_sdk::{ActorId, GroupId, ItemId, Pos, Rect};
use std::cmp::Ordering;
use std::fmt;

/// Only a table that holds itself goes deeper than this.
const MAX_DEPTH: usize = 32;

/// A position, an id or a rectangle is a map with one key that starts with `@`, as in `{ @pos: [3, 4] }`.
#[derive(Debug, Clone, Default, PartialEq, PartialOrd)]
pub enum Stored {
    #[default]
    Nil,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    String(Vec<u8>),
    List(Vec<Self>),
    /// It is sorted by key, so that equal tables give equal bytes.
    Map(Vec<(Self, Self)>),
}

/// Why a value cannot be stored, and the keys that lead to it, innermost first.
pub struct Unstorable {
    why: String,
    keys: Vec<String>,
}

impl Unstorable {
    fn new(slot: Slot, advice: &str) -> Self {
        Self {
            why: format!("is {}, which cannot be stored: {advice}", describe(slot)),
            keys: Vec::new(),
        }
    }

    /// Says what is wrong, where the whole value is called `name`.
    pub fn explain(&self, name: &str) -> String {
        let path: String = self.keys.iter().rev().take(6).map(String::as_str).collect();
        format!("`{name}{path}` {}", self.why)
    }
}

impl Stored {
    pub fn of(slot: Slot, depth: usize) -> Result<Self, Unstorable> {
        Ok(match slot.kind() {
            Kind::Nil => Self::Nil,
            Kind::Boolean => Self::Boolean(slot.is_true()),
            Kind::Number => slot
                .as_float()
                .map_or_else(|| Self::Integer(slot.as_integer().unwrap_or(0)), Self::Float),
            Kind::String => Self::String(slot.as_bytes().unwrap_or_default().into()),
            Kind::Light => Light::of(slot).map_or(Self::Nil, Self::of_light),
            Kind::Function => {
                return Err(Unstorable::new(
                    slot,
                    "a save holds only data, so store a name for it",
                ));
            }
            Kind::Object => object_as(slot, |area: &Rect| {
                Self::marked("@rect", &[area.x, area.y, area.width, area.height])
            })
            .ok_or_else(|| {
                Unstorable::new(slot, "it is only how things were, so store its `id` or its `pos`")
            })?,
            Kind::Table if slot.has_metatable() => {
                return Err(Unstorable::new(slot, "its metatable would be lost"));
            }
            Kind::Table => Self::of_table(slot, depth)?,
        })
    }

    /// The contents of `table`, whatever its metatable.
    pub fn of_table(table: Slot, depth: usize) -> Result<Self, Unstorable> {
        if depth > MAX_DEPTH {
            return Err(Unstorable::new(table, "it holds itself, or is nested too deep"));
        }
        let mut pairs = Vec::new();
        table.try_each_pair(|key, value| {
            if matches!(key.kind(), Kind::Table | Kind::Object) {
                return Err(Unstorable::new(table, "a key of it is a table or an object"));
            }
            let value = Self::of(value, depth + 1).map_err(|mut problem| {
                problem.keys.push(
                    key.as_str()
                        .map_or_else(|| format!("[{}]", key.to_text()), |name| format!(".{name}")),
                );
                problem
            })?;
            pairs.push((Self::of(key, depth)?, value));
            Ok(())
        })?;
        pairs.sort_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        if pairs.iter().zip(1..).all(|((key, _), number)| *key == Self::Integer(number)) {
            return Ok(Self::List(pairs.into_iter().map(|(_, value)| value).collect()));
        }
        Ok(Self::Map(pairs))
    }

    fn of_light(light: Light) -> Self {
        match light {
            Light::Pos(pos) => Self::marked("@pos", &[pos.x, pos.y]),
            Light::Actor(id) => Self::marked("@actor", &[id.0 as i32]),
            Light::Item(id) => Self::marked("@item", &[id.0 as i32]),
            Light::Group(id) => Self::marked("@group", &[id.0 as i32]),
        }
    }

    fn marked(mark: &str, numbers: &[i32]) -> Self {
        let value = match numbers {
            [only] => Self::Integer((*only).into()),
            _ => Self::List(numbers.iter().map(|&number| Self::Integer(number.into())).collect()),
        };
        Self::Map(vec![(Self::String(mark.into()), value)])
    }

    /// Pushes what `pairs` stand for, if they are a marked value.
    fn push_marked(pairs: &[(Self, Self)]) -> Option<()> {
        let [(Self::String(mark), value)] = pairs else { return None };
        let values = match value {
            _ if !mark.starts_with(b"@") => return None,
            Self::List(values) => values,
            only => std::slice::from_ref(only),
        };
        let as_number = |value: &Self| {
            if let Self::Integer(number) = value { i32::try_from(*number).ok() } else { None }
        };
        let numbers: Vec<i32> = values.iter().map(as_number).collect::<Option<_>>()?;
        match (&mark[..], &numbers[..]) {
            (b"@pos", &[x, y]) => Pos::new(x, y).push_value(),
            (b"@actor", &[id]) => ActorId(id as u32).push_value(),
            (b"@item", &[id]) => ItemId(id as u32).push_value(),
            (b"@group", &[id]) => GroupId(id as u32).push_value(),
            (b"@rect", &[x, y, width, height]) => Rect::new(x, y, width, height).push_value(),
            _ => return None,
        }
        Some(())
    }

    pub fn push_copy(&self) {
        match self {
            Self::Nil => push_nil(),
            Self::Boolean(flag) => flag.push_value(),
            Self::Integer(number) => push_integer(*number),
            Self::Float(number) => push_float(*number),
            Self::String(bytes) => push_bytes(bytes),
            Self::List(values) => {
                make_room();
                let list = push_table(values.len(), 0);
                for (value, number) in values.iter().zip(1..) {
                    value.push_copy();
                    list.set_entry(number);
                }
            }
            Self::Map(pairs) if Self::push_marked(pairs).is_some() => {}
            Self::Map(pairs) => {
                make_room();
                let table = push_table(0, pairs.len());
                for (key, value) in pairs {
                    key.push_copy();
                    value.push_copy();
                    table.set_pair();
                }
            }
        }
    }
}

impl ToLua for Stored {
    fn push_value(self) {
        self.push_copy();
    }
}

impl FromLua for Stored {
    fn from_lua(slot: Slot) -> Converted<Self> {
        Self::of(slot, 0)
            .map_err(|problem| format!("is of no use, since {}", problem.explain("it")))
    }
}

impl Serialize for Stored {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nil => serializer.serialize_none(),
            Self::Boolean(flag) => serializer.serialize_bool(*flag),
            Self::Integer(number) => serializer.serialize_i64(*number),
            Self::Float(number) => serializer.serialize_f64(*number),
            Self::String(bytes) => match str::from_utf8(bytes) {
                Ok(text) => serializer.serialize_str(text),
                Err(_) => serializer.serialize_bytes(bytes),
            },
            Self::List(values) => serializer.collect_seq(values),
            Self::Map(pairs) => {
                serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Stored {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StoredVisitor)
    }
}

struct StoredVisitor;

impl<'de> Visitor<'de> for StoredVisitor {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_none<E: Error>(self) -> Result<Stored, E> {
        Ok(Stored::Nil)
    }

    fn visit_unit<E: Error>(self) -> Result<Stored, E> {
        Ok(Stored::Nil)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Stored, D::Error> {
        Stored::deserialize(inner)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Stored, E> {
        Ok(Stored::Boolean(flag))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Stored, E> {
        Ok(Stored::Integer(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Stored, E> {
        Ok(Stored::Integer(number as i64))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Stored, E> {
        Ok(Stored::Float(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Stored, E> {
        Ok(Stored::String(text.into()))
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Stored, E> {
        Ok(Stored::String(bytes.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Stored, A::Error> {
        let mut values = Vec::new();
        while let Some(value) = list.next_element()? {
            values.push(value);
        }
        Ok(Stored::List(values))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Stored, A::Error> {
        let mut pairs = Vec::new();
        while let Some(pair) = map.next_entry()? {
            pairs.push(pair);
        }
        Ok(Stored::Map(pairs))
    }
}
