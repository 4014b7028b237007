//! Converts Rust's own types, and the SDK's names and texts, to and from Lua.

use crate::show::describe;
use crate::stack::{
    Kind, Slot, make_room, pop, push_boolean, push_bytes, push_integer, push_nil, push_table,
};
use shiver_sdk::wire::Bytes;
use shiver_sdk::{Id, Text};

/// The error says what is wrong with a value, in words that can follow its name.
pub type Converted<T> = Result<T, String>;

pub trait ToLua: Sized {
    /// Whether a list of pairs that start with it is a table by those names.
    const IS_NAME: bool = false;

    /// Pushes exactly one value.
    fn push_value(self);

    fn push_list(items: impl ExactSizeIterator<Item = Self>) {
        push_sequence(items);
    }
}

pub trait FromLua: Sized {
    const IS_NAME: bool = false;

    fn from_lua(slot: Slot) -> Converted<Self>;

    fn list_from_lua(table: Slot) -> Converted<Vec<Self>> {
        sequence_from_lua(table)
    }
}

#[cold]
pub fn mismatch<T>(wanted: &str, slot: Slot) -> Converted<T> {
    Err(format!("must be {wanted}, but is {}", describe(slot)))
}

fn push_sequence<T: ToLua>(items: impl ExactSizeIterator<Item = T>) {
    let list = push_table(items.len(), 0);
    for (index, item) in items.enumerate() {
        item.push_value();
        list.set_entry(index + 1);
    }
}

fn sequence_from_lua<T: FromLua>(table: Slot) -> Converted<Vec<T>> {
    make_room();
    let mut items = Vec::new();
    for number in 1..=table.length() {
        items.push(
            T::from_lua(table.entry(number))
                .map_err(|why| format!("has an entry {number} that {why}"))?,
        );
        pop();
    }
    if items.is_empty() {
        table.try_each_pair(|_, _| {
            Err("must be a list, as in `{ first, second }`, but has other keys")
        })?;
    }
    Ok(items)
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl ToLua for $type {
            fn push_value(self) {
                push_integer(self as i64);
            }
        }

        impl FromLua for $type {
            fn from_lua(slot: Slot) -> Converted<Self> {
                match slot.as_integer().map(Self::try_from) {
                    Some(Ok(number)) => Ok(number),
                    Some(Err(_)) => mismatch(&format!("from {} to {}", Self::MIN, Self::MAX), slot),
                    None => not_whole(slot),
                }
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 i32 usize);

fn not_whole<T>(slot: Slot) -> Converted<T> {
    let advice =
        if slot.kind() == Kind::Number { "; divide with `//`, or use `math.floor`" } else { "" };
    mismatch("a whole number", slot).map_err(|why| why + advice)
}

impl ToLua for bool {
    fn push_value(self) {
        push_boolean(self);
    }
}

/// As everywhere in Lua, only `nil` and `false` are false.
impl FromLua for bool {
    fn from_lua(slot: Slot) -> Converted<Self> {
        Ok(slot.is_true())
    }
}

/// Whatever a callback that has no result returns is passed over.
impl FromLua for () {
    fn from_lua(_: Slot) -> Converted<Self> {
        Ok(())
    }
}

impl ToLua for &str {
    fn push_value(self) {
        push_bytes(self.as_bytes());
    }
}

impl FromLua for &str {
    fn from_lua(slot: Slot) -> Converted<Self> {
        slot.as_str().map_or_else(|| mismatch("a string", slot), Ok)
    }
}

macro_rules! texts {
    ($($type:ty: $is_name:literal),*) => {$(
        impl ToLua for $type {
            const IS_NAME: bool = $is_name;

            fn push_value(self) {
                push_bytes(self.as_bytes());
            }
        }

        impl FromLua for $type {
            const IS_NAME: bool = $is_name;

            fn from_lua(slot: Slot) -> Converted<Self> {
                <&str>::from_lua(slot).map(Self::from)
            }
        }
    )*};
}

texts!(Id: true, Text: false, String: false);

impl ToLua for char {
    fn push_value(self) {
        push_bytes(self.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

impl FromLua for char {
    fn from_lua(slot: Slot) -> Converted<Self> {
        slot.as_str()
            .and_then(|text| text.parse().ok())
            .map_or_else(|| mismatch("one character", slot), Ok)
    }
}

impl ToLua for Bytes {
    fn push_value(self) {
        push_bytes(&self.0);
    }
}

impl FromLua for Bytes {
    fn from_lua(slot: Slot) -> Converted<Self> {
        slot.as_bytes().map_or_else(|| mismatch("a string", slot), |bytes| Ok(Self(bytes.into())))
    }
}

impl ToLua for Slot {
    fn push_value(self) {
        self.push_copy();
    }
}

impl FromLua for Slot {
    fn from_lua(slot: Slot) -> Converted<Self> {
        Ok(slot)
    }
}

impl<T: ToLua + Clone> ToLua for &T {
    fn push_value(self) {
        self.clone().push_value();
    }
}

impl<T: ToLua> ToLua for Box<T> {
    fn push_value(self) {
        (*self).push_value();
    }
}

impl<T: FromLua> FromLua for Box<T> {
    fn from_lua(slot: Slot) -> Converted<Self> {
        T::from_lua(slot).map(Self::new)
    }
}

impl<T: ToLua> ToLua for Option<T> {
    fn push_value(self) {
        self.map_or_else(push_nil, T::push_value);
    }
}

impl<T: FromLua> FromLua for Option<T> {
    fn from_lua(slot: Slot) -> Converted<Self> {
        if slot.is_nil() {
            return Ok(None);
        }
        // `wanted and value` gives `false` where `nil` is meant.
        T::from_lua(slot).map(Some).or_else(|why| if slot.is_true() { Err(why) } else { Ok(None) })
    }
}

impl<T: ToLua> ToLua for Vec<T> {
    fn push_value(self) {
        T::push_list(self.into_iter());
    }
}

impl<T: ToLua + Clone> ToLua for &[T] {
    fn push_value(self) {
        T::push_list(self.iter().cloned());
    }
}

impl<T: ToLua, const N: usize> ToLua for [T; N] {
    fn push_value(self) {
        T::push_list(self.into_iter());
    }
}

impl<T: FromLua> FromLua for Vec<T> {
    fn from_lua(slot: Slot) -> Converted<Self> {
        if slot.is_table() { T::list_from_lua(slot) } else { mismatch("a table", slot) }
    }
}

impl<A: ToLua, B: ToLua> ToLua for (A, B) {
    fn push_value(self) {
        let pair = push_table(2, 0);
        self.0.push_value();
        pair.set_entry(1);
        self.1.push_value();
        pair.set_entry(2);
    }

    fn push_list(items: impl ExactSizeIterator<Item = Self>) {
        if !A::IS_NAME {
            return push_sequence(items);
        }
        let table = push_table(0, items.len());
        for (name, value) in items {
            name.push_value();
            value.push_value();
            table.set_pair();
        }
    }
}

impl<A: FromLua + Ord, B: FromLua> FromLua for (A, B) {
    fn from_lua(slot: Slot) -> Converted<Self> {
        if !slot.is_table() {
            return mismatch("a list of two", slot);
        }
        let top = Slot::top();
        let pair = (A::from_lua(slot.entry(1))?, B::from_lua(slot.entry(2))?);
        top.make_top();
        Ok(pair)
    }

    fn list_from_lua(table: Slot) -> Converted<Vec<Self>> {
        if !A::IS_NAME {
            return sequence_from_lua(table);
        }
        let mut pairs = Vec::new();
        table.try_each_pair(|key, value| -> Converted<()> {
            let name = A::from_lua(key).map_err(|why| format!("has a key that {why}"))?;
            pairs
                .push((name, B::from_lua(value).map_err(|why| format!("has a value that {why}"))?));
            Ok(())
        })?;
        pairs.sort_by(|(a, _), (b, _)| a.cmp(b));
        Ok(pairs)
    }
}

/// Makes an enum with no fields a string in Lua.
macro_rules! names {
    ($type:ty: $(($name:literal, $variant:path)),*) => {
        impl ToLua for $type {
            #[allow(unreachable_patterns, reason = "only some of the enums have `Unknown`")]
            fn push_value(self) {
                match self {
                    $($variant => $name,)*
                    _ => "unknown",
                }
                .push_value()
            }
        }

        impl FromLua for $type {
            fn from_lua(slot: Slot) -> Converted<Self> {
                match slot.as_bytes() {
                    $(Some(bytes) if bytes == $name.as_bytes() => Ok($variant),)*
                    _ => crate::convert::unknown_name(stringify!($type), &[$($name),*], slot),
                }
            }
        }

        crate::call::receiver_by_value!($type);
    };
}
pub(crate) use names;

#[cold]
pub fn unknown_name<T>(type_name: &str, names: &[&str], slot: Slot) -> Converted<T> {
    let hint = crate::failure::suggest(slot.as_str().unwrap_or_default(), names.iter().copied());
    mismatch(&format!("the name of a `{type_name}`"), slot).map_err(|why| format!("{why}; {hint}"))
}
