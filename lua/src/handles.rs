//! What a hook is lent, such as its `turn`.
//!
//! Lua has one object for each of these types, which stands for whatever is lent now. So a script
//! that keeps one can never reach the memory of a call that has ended.

use crate::call::Receiver;
use crate::convert::{Converted, FromLua, ToLua, mismatch};
use crate::failure::Problem;
use crate::glue;
use crate::object::{AnyField, Class, Object, class_of, push_object};
use crate::stack::{Kept, Slot};
use shiver_sdk::{Context, Dice, Field, Level, OldState, Omniscient, Turn};
use std::any::Any;
use std::cell::Cell;
use std::ptr::null_mut;

/// One of the types that can be lent.
#[derive(Clone, Copy)]
enum Handle {
    Context,
    Turn,
    Omniscient,
    Level,
    Field,
    OldState,
    Dice,
}

static CLASSES: [&Class; 7] = [
    &glue::CONTEXT,
    &glue::TURN,
    &glue::OMNISCIENT,
    &glue::LEVEL,
    &glue::FIELD,
    &glue::OLD_STATE,
    &glue::DICE,
];

thread_local! {
    /// For each handle, the address of what it stands for, or null.
    static LENT: [Cell<*mut ()>; 7] = const { [const { Cell::new(null_mut()) }; 7] };
    static OBJECTS: [Cell<Option<Kept>>; 7] = const { [const { Cell::new(None) }; 7] };
}

impl Object for Handle {
    fn class(&self) -> &'static Class {
        CLASSES[*self as usize]
    }

    fn variant(&self) -> Option<&'static str> {
        None
    }

    fn field(&mut self, _: &str) -> Option<&mut dyn AnyField> {
        None
    }

    fn equals(&self, _: &dyn Any) -> bool {
        false
    }
}

impl Handle {
    const ALL: [Self; 7] = [
        Self::Context,
        Self::Turn,
        Self::Omniscient,
        Self::Level,
        Self::Field,
        Self::OldState,
        Self::Dice,
    ];

    fn is_in(self, slot: Slot) -> bool {
        class_of(slot).is_some_and(|class| std::ptr::eq(class, self.class()))
    }

    fn replace<T>(self, address: *const T) -> *mut () {
        LENT.with(|lent| lent[self as usize].replace(address.cast_mut().cast()))
    }

    /// Makes it stand for what is at `address`, and pushes it.
    fn lend<T>(self, address: *const T) {
        self.replace(address);
        OBJECTS.with(|objects| objects[self as usize].get().map(Kept::push_value));
    }

    fn lent<'a, T>(self) -> Option<&'a T> {
        // SAFETY: each handle is only ever lent its own type, and `take_back` runs before that is gone.
        unsafe { LENT.with(|lent| lent[self as usize].get()).cast::<T>().as_ref() }
    }

    fn require<'a, T>(self) -> &'a T {
        self.lent().unwrap_or_else(|| {
            Problem::new(format!(
                "this `{}` is not lent to the hook that is running",
                self.class().name
            ))
            .hint("use the one that the hook is given, and do not keep it")
            .fail()
        })
    }
}

pub fn open() {
    for handle in Handle::ALL {
        push_object(Box::new(handle));
        OBJECTS.with(|objects| objects[handle as usize].set(Some(Kept::pop())));
    }
}

/// Ends every loan. It must be called before a hook returns.
pub fn take_back() {
    LENT.with(|lent| lent.iter().for_each(|address| address.set(null_mut())));
}

/// The dice of the hook that is running, if it has any.
pub fn dice<'a>() -> Option<&'a Dice> {
    let of_level = Handle::Level.lent().map(Level::dice);
    of_level.or_else(|| Handle::Context.lent().map(Context::dice))
}

impl ToLua for &Context<'_> {
    fn push_value(self) {
        Handle::Context.lend(self);
    }
}

impl ToLua for &Turn<'_> {
    fn push_value(self) {
        Handle::Context.replace::<Context>(&**self);
        Handle::Turn.lend(self);
    }
}

/// It is made again from the context whenever it is used.
impl ToLua for Omniscient<'_> {
    fn push_value(self) {
        Handle::Omniscient.lend::<()>(std::ptr::null());
    }
}

impl ToLua for &Dice {
    fn push_value(self) {
        Handle::Dice.lend(self);
    }
}

impl FromLua for &Context<'_> {
    fn from_lua(slot: Slot) -> Converted<Self> {
        let is_context = Handle::Context.is_in(slot) || Handle::Turn.is_in(slot);
        if is_context { Ok(Handle::Context.require()) } else { mismatch("the hook's `cx`", slot) }
    }
}

impl FromLua for &Dice {
    fn from_lua(slot: Slot) -> Converted<Self> {
        if Handle::Dice.is_in(slot) {
            Ok(Handle::Dice.require())
        } else {
            mismatch("the dice, from `cx:dice()`", slot)
        }
    }
}

impl Receiver for Context<'_> {
    fn lend<R>(slot: Slot, read: impl FnOnce(&Self) -> R) -> Option<R> {
        <&Self>::from_lua(slot).ok().map(read)
    }
}

impl Receiver for Omniscient<'_> {
    fn lend<R>(slot: Slot, read: impl FnOnce(&Self) -> R) -> Option<R> {
        Handle::Omniscient
            .is_in(slot)
            .then(|| read(&Handle::Context.require::<Context>().omniscient()))
    }
}

macro_rules! shared {
    ($($handle:ident: $type:ty),*) => {$(
        impl Receiver for $type {
            fn lend<R>(slot: Slot, read: impl FnOnce(&Self) -> R) -> Option<R> {
                Handle::$handle.is_in(slot).then(|| read(Handle::$handle.require()))
            }
        }
    )*};
}

shared!(Turn: Turn<'_>, Dice: Dice);

macro_rules! mutable {
    ($($handle:ident: $type:ty),*) => {$(
        impl ToLua for &mut $type {
            fn push_value(self) {
                Handle::$handle.lend(std::ptr::from_mut(self));
            }
        }

        impl Receiver for $type {
            fn lend<R>(slot: Slot, read: impl FnOnce(&Self) -> R) -> Option<R> {
                Handle::$handle.is_in(slot).then(|| read(Handle::$handle.require()))
            }

            fn lend_mut<R>(slot: Slot, change: impl FnOnce(&mut Self) -> R) -> Option<R> {
                Self::lend(slot, |_| ())?;
                let address = Handle::$handle.replace::<()>(std::ptr::null());
                // SAFETY: it was lent as mutable, and no callback can reach it while the handle is empty.
                let result = change(unsafe { &mut *address.cast() });
                Handle::$handle.replace(address);
                Some(result)
            }
        }
    )*};
}

mutable!(Level: Level<'_>, Field: Field, OldState: OldState);
