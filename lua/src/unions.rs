//! The SDK's enums whose variants Lua tells apart by the type of the value.

use crate::convert::{Converted, FromLua, ToLua, mismatch};
use crate::light::Light;
use crate::stack::{Kind, Slot, push_nil};
use shiver_sdk::{Argument, Grid, Place, Pos, Scope, Subject, Value};

impl ToLua for Value {
    fn push_value(self) {
        match self {
            Self::Flag(flag) => flag.push_value(),
            Self::Number(number) => number.push_value(),
            Self::Text(text) => text.push_value(),
            _ => push_nil(),
        }
    }
}

impl FromLua for Value {
    fn from_lua(slot: Slot) -> Converted<Self> {
        match slot.kind() {
            Kind::Nil => Ok(Self::Unknown),
            Kind::Boolean => Ok(Self::Flag(slot.is_true())),
            Kind::Number => i32::from_lua(slot).map(Self::Number),
            Kind::String => FromLua::from_lua(slot).map(Self::Text),
            _ => mismatch("a boolean, a whole number or a string", slot),
        }
    }
}

impl ToLua for Grid<bool> {
    fn push_value(self) {
        let values = self.values().iter().map(|&flag| Value::Flag(flag)).collect();
        Grid::from_values(self.bounds(), values).push_value();
    }
}

impl ToLua for Grid<u32> {
    fn push_value(self) {
        let values = self
            .values()
            .iter()
            .map(|&number| i32::try_from(number).map_or(Value::Unknown, Value::Number));
        Grid::from_values(self.bounds(), values.collect()).push_value();
    }
}

impl ToLua for Scope {
    fn push_value(self) {
        match self {
            Self::Mod => "mod".push_value(),
            Self::Level => "level".push_value(),
            Self::Profile => "profile".push_value(),
            Self::Cell(pos) => pos.push_value(),
            Self::Actor(id) => id.push_value(),
            Self::Group(id) => id.push_value(),
            Self::Item(id) => id.push_value(),
            _ => push_nil(),
        }
    }
}

impl FromLua for Scope {
    fn from_lua(slot: Slot) -> Converted<Self> {
        match (Light::of_or_id_of(slot), slot.as_str()) {
            (Some(Light::Pos(pos)), _) => Ok(Self::Cell(pos)),
            (Some(Light::Actor(id)), _) => Ok(Self::Actor(id)),
            (Some(Light::Item(id)), _) => Ok(Self::Item(id)),
            (Some(Light::Group(id)), _) => Ok(Self::Group(id)),
            (_, Some("mod")) => Ok(Self::Mod),
            (_, Some("level")) => Ok(Self::Level),
            (_, Some("profile")) => Ok(Self::Profile),
            _ => mismatch(
                r#""mod", "level", "profile", a position, an actor, an item or a group"#,
                slot,
            ),
        }
    }
}

impl ToLua for Place {
    fn push_value(self) {
        match self {
            Self::Floor(pos) => pos.push_value(),
            Self::Carried(holder) => holder.push_value(),
            _ => push_nil(),
        }
    }
}

impl FromLua for Place {
    fn from_lua(slot: Slot) -> Converted<Self> {
        match Light::of_or_id_of(slot) {
            Some(Light::Actor(holder)) => Ok(holder.into()),
            _ => Pos::from_lua(slot)
                .map(Self::Floor)
                .or_else(|_| mismatch("an actor or a position", slot)),
        }
    }
}

impl ToLua for Argument {
    fn push_value(self) {
        match self {
            Self::Actor(id) => id.push_value(),
            Self::Item(id) => id.push_value(),
            Self::Number(number) => number.push_value(),
            Self::Text(text) => text.push_value(),
            _ => push_nil(),
        }
    }
}

impl FromLua for Argument {
    fn from_lua(slot: Slot) -> Converted<Self> {
        match (Light::of_or_id_of(slot), slot.kind()) {
            (Some(Light::Actor(id)), _) => Ok(id.into()),
            (Some(Light::Item(id)), _) => Ok(id.into()),
            (_, Kind::Number) => i32::from_lua(slot).map(Self::Number),
            (_, Kind::String) => FromLua::from_lua(slot).map(Self::Text),
            _ => mismatch("an actor, an item, a whole number or a string", slot),
        }
    }
}

/// The subject that an actor, an item or the id of either stands for.
pub fn subject_of(slot: Slot) -> Option<Subject> {
    match Light::of_or_id_of(slot)? {
        Light::Actor(id) => Some(id.into()),
        Light::Item(id) => Some(id.into()),
        Light::Pos(_) | Light::Group(_) => None,
    }
}
