//! Positions and ids, which are Lua's light userdata. So they compare by value, can be the keys of a
//! table, and take no memory.

use crate::call::give;
use crate::convert::{Converted, FromLua, ToLua, mismatch};
use crate::failure::Problem;
use crate::ffi::State;
use crate::glue::POS;
use crate::object::{object_as, protected_metatable};
use crate::stack::{Kind, Slot, UPVALUE, push_function, push_light};
use shiver_sdk::{Actor, ActorId, Dir, GroupId, Item, ItemId, Pos};
use std::ffi::c_int;
use std::fmt;

/// The top two bits say which sort it is, and the others hold an id or two coordinates.
const VALUE_BITS: u32 = 30;
const COORDINATE_BITS: u32 = 15;
const MAX_COORDINATE: i32 = (1 << (COORDINATE_BITS - 1)) - 1;

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Light {
    Pos(Pos),
    Actor(ActorId),
    Item(ItemId),
    Group(GroupId),
}

impl Light {
    pub fn of(slot: Slot) -> Option<Self> {
        if slot.kind() != Kind::Light {
            return None;
        }
        let bits = slot.address().addr() as u32;
        let id = bits & ((1 << VALUE_BITS) - 1);
        let coordinate =
            |shift: u32| (bits << (32 - COORDINATE_BITS - shift)) as i32 >> (32 - COORDINATE_BITS);
        Some(match bits >> VALUE_BITS {
            0 => Self::Pos(Pos::new(coordinate(COORDINATE_BITS), coordinate(0))),
            1 => Self::Actor(ActorId(id)),
            2 => Self::Item(ItemId(id)),
            _ => Self::Group(GroupId(id)),
        })
    }

    /// The same, but an actor or an item stands for its id.
    pub fn of_or_id_of(slot: Slot) -> Option<Self> {
        Self::of(slot)
            .or_else(|| object_as(slot, |actor: &Actor| Self::Actor(actor.id)))
            .or_else(|| object_as(slot, |item: &Item| Self::Item(item.id)))
    }

    pub fn push_value(self) {
        let coordinate = |value: i32| {
            if value.unsigned_abs() > MAX_COORDINATE as u32 {
                Problem::new(format!(
                    "a position's `x` and `y` must be within ±{MAX_COORDINATE}, and one is {value}"
                ))
                .fail();
            }
            value as u32 & ((1 << COORDINATE_BITS) - 1)
        };
        let bits = match self {
            Self::Pos(pos) => coordinate(pos.x) << COORDINATE_BITS | coordinate(pos.y),
            Self::Actor(id) => 1 << VALUE_BITS | id.0,
            Self::Item(id) => 2 << VALUE_BITS | id.0,
            Self::Group(id) => 3 << VALUE_BITS | id.0,
        };
        push_light(bits as usize);
    }
}

impl fmt::Display for Light {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pos(pos) => write!(f, "{pos}"),
            Self::Actor(id) => write!(f, "actor {id}"),
            Self::Item(id) => write!(f, "item {id}"),
            Self::Group(id) => write!(f, "group {id}"),
        }
    }
}

impl ToLua for Pos {
    fn push_value(self) {
        Light::Pos(self).push_value();
    }
}

impl FromLua for Pos {
    fn from_lua(slot: Slot) -> Converted<Self> {
        if let Some(Light::Pos(pos)) = Light::of(slot) {
            return Ok(pos);
        }
        if slot.is_table() {
            let top = Slot::top();
            if let (Ok(x), Ok(y)) = (i32::from_lua(slot.field("x")), i32::from_lua(slot.field("y")))
            {
                top.make_top();
                return Ok(Self::new(x, y));
            }
        }
        let advice = if slot.kind() == Kind::Object && Light::of_or_id_of(slot).is_some() {
            "; give its `.pos`"
        } else {
            ""
        };
        mismatch("a position", slot).map_err(|why| why + advice)
    }
}

macro_rules! ids {
    ($($type:ty: $variant:ident, $wanted:literal;)*) => {$(
        impl ToLua for $type {
            fn push_value(self) {
                Light::$variant(self).push_value();
            }
        }

        impl FromLua for $type {
            fn from_lua(slot: Slot) -> Converted<Self> {
                match Light::of_or_id_of(slot) {
                    Some(Light::$variant(id)) => Ok(id),
                    _ => mismatch($wanted, slot),
                }
            }
        }
    )*};
}

ids! {
    ActorId: Actor, "an actor or its id";
    ItemId: Item, "an item or its id";
    GroupId: Group, "a group's id";
}

/// Gives every light value its metatable. `methods` are those of a position.
pub fn open(methods: Slot) {
    push_light(0);
    let any_light = Slot::top();
    let metatable = protected_metatable();
    metatable.set_field("__index", || {
        methods.push_copy();
        push_function(index, 1);
    });
    metatable.set_function("__newindex", refuse_assignment);
    metatable.set_function("__add", add);
    metatable.set_function("__sub", subtract);
    metatable.set_function("__mul", multiply);
    metatable.set_function("__lt", is_less);
    metatable.set_function("__le", is_at_most);
    metatable.set_function("__concat", concatenate);
    metatable.set_function("__tostring", crate::show::to_string);
    any_light.set_metatable();
}

extern "C" fn index(_: *mut State) -> c_int {
    let name = Slot(2);
    let Some(Light::Pos(pos)) = Light::of(Slot(1)) else {
        let name = name.to_text();
        Problem::new(format!("{} is only an id, so it has no `{name}`", Slot(1).to_text()))
            .hint("ask for the whole of it, with `cx:omniscient():actor(id)` or `cx:omniscient():item(id)`")
            .word(&name)
            .fail()
    };
    match name.as_bytes() {
        Some(b"x") => give(pos.x),
        Some(b"y") => give(pos.y),
        _ => {
            name.push_copy();
            if UPVALUE.look_up().is_nil() {
                let known = ["x", "y"].into_iter().chain(POS.methods.iter().map(|(name, _)| *name));
                Problem::unknown("a position", "field or method", &name.to_text(), known).fail();
            }
            1
        }
    }
}

extern "C" fn refuse_assignment(_: *mut State) -> c_int {
    Problem::new("a position or an id cannot be changed")
        .hint("make another, as with `pos:offset(1, 0)`")
        .fail()
}

/// An operand of the operator `sign`.
pub fn operand<T: FromLua>(sign: char, index: c_int) -> T {
    let side = if index == 1 { "left" } else { "right" };
    T::from_lua(Slot(index)).unwrap_or_else(|why| {
        Problem::new(format!("the {side} side of this `{sign}` {why}")).fail()
    })
}

extern "C" fn add(_: *mut State) -> c_int {
    let pos: Pos = operand('+', 1);
    if Slot(2).kind() == Kind::String {
        return give(pos + operand::<Dir>('+', 2));
    }
    let offset: Pos = operand('+', 2);
    give(pos.offset(offset.x, offset.y))
}

extern "C" fn subtract(_: *mut State) -> c_int {
    let offset: Pos = operand('-', 2);
    give(operand::<Pos>('-', 1).offset(-offset.x, -offset.y))
}

extern "C" fn multiply(_: *mut State) -> c_int {
    let pos: Pos = operand('*', 1);
    let times: i32 = operand('*', 2);
    give(Pos::new(pos.x.saturating_mul(times), pos.y.saturating_mul(times)))
}

/// The two operands of a comparison, which must be of one sort.
fn compared() -> (Light, Light) {
    match (Light::of(Slot(1)), Light::of(Slot(2))) {
        (Some(a), Some(b)) if std::mem::discriminant(&a) == std::mem::discriminant(&b) => (a, b),
        _ => Problem::new(format!(
            "{} cannot be compared with {}",
            Slot(1).to_text(),
            Slot(2).to_text()
        ))
        .fail(),
    }
}

extern "C" fn is_less(_: *mut State) -> c_int {
    let (a, b) = compared();
    give(a < b)
}

extern "C" fn is_at_most(_: *mut State) -> c_int {
    let (a, b) = compared();
    give(a <= b)
}

extern "C" fn concatenate(_: *mut State) -> c_int {
    give(Slot(1).to_text() + &Slot(2).to_text())
}
