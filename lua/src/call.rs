//! One call from Lua to a function of the SDK: its arguments, and its results.

use crate::convert::{FromLua, ToLua};
use crate::failure::Problem;
use crate::object::{Object, replace_object};
use crate::stack::{Kind, Slot, call_function, make_room, pop};
use shiver_sdk::{Id, Pos};
use std::ffi::c_int;
use std::fmt;

pub struct Signature {
    pub class: &'static str,
    pub name: &'static str,
    pub is_method: bool,
    pub parameters: &'static [&'static str],
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.is_method { ':' } else { '.' };
        write!(f, "`{}{separator}{}({})`", self.class, self.name, self.parameters.join(", "))
    }
}

/// What a method can be called on. Each function gives `None` if `slot` holds something else.
pub trait Receiver {
    fn lend<R>(slot: Slot, read: impl FnOnce(&Self) -> R) -> Option<R>;

    fn lend_mut<R>(_: Slot, _: impl FnOnce(&mut Self) -> R) -> Option<R> {
        None
    }
}

/// Makes `$type` a [`Receiver`] that is converted for each call.
macro_rules! receiver_by_value {
    ($type:ty) => {
        impl crate::call::Receiver for $type {
            fn lend<R>(slot: Slot, read: impl FnOnce(&Self) -> R) -> Option<R> {
                Self::from_lua(slot).ok().map(|value| read(&value))
            }
        }
    };
}
pub(crate) use receiver_by_value;

receiver_by_value!(Id);
receiver_by_value!(Pos);

#[derive(Clone, Copy)]
pub struct Call(&'static Signature);

impl Call {
    /// Fails if there are too many arguments. Any that are missing become nil.
    #[inline(never)]
    pub fn begin(signature: &'static Signature) -> Self {
        let last = Slot(signature.parameters.len() as c_int + c_int::from(signature.is_method));
        let given = Slot::top().0;
        if given > last.0 {
            let hint = if signature.is_method { "" } else { "call it with a dot, and not a colon" };
            Problem::new(format!("{signature} is given too many arguments"))
                .hint(hint)
                .word(signature.name)
                .fail();
        } else if given < last.0 {
            last.make_top();
        }
        Self(signature)
    }

    /// The argument at `index`, where the receiver of a method is the first.
    #[inline(never)]
    pub fn get<T: FromLua>(self, index: c_int) -> T {
        T::from_lua(Slot(index)).unwrap_or_else(|why| self.wrong_argument(index, &why))
    }

    pub fn callback(self, index: c_int) -> Callback {
        if Slot(index).kind() != Kind::Function {
            let why =
                crate::convert::mismatch::<()>("a function", Slot(index)).err().unwrap_or_default();
            self.wrong_argument(index, &why);
        }
        Callback { call: self, index }
    }

    /// Fails unless the first argument is a `T`. A dot in place of the colon shifts all the others, so
    /// this is checked before they are.
    #[inline(never)]
    pub fn check_receiver<T: Receiver>(self) {
        self.with(1, |_: &T| ());
    }

    pub fn with<T: Receiver, R>(self, index: c_int, read: impl FnOnce(&T) -> R) -> R {
        T::lend(Slot(index), read).unwrap_or_else(|| self.wrong_receiver())
    }

    pub fn change<T: Receiver, R>(self, change: impl FnOnce(&mut T) -> R) -> R {
        T::lend_mut(Slot(1), change).unwrap_or_else(|| self.wrong_receiver())
    }

    /// Changes the receiver, and returns it, so that calls can be chained or stand alone.
    pub fn build<T: Object>(self, change: impl FnOnce(T) -> T) -> c_int {
        replace_object(Slot(1), change).unwrap_or_else(|| self.wrong_receiver());
        give(Slot(1))
    }

    #[cold]
    fn wrong_receiver(self) -> ! {
        let Signature { name, .. } = self.0;
        Problem::new(format!("{} is called on {}", self.0, crate::show::describe(Slot(1))))
            .hint(format!(
                "call it with a colon, as in `it:{name}(…)`, on {}",
                crate::object::with_article(self.0.class)
            ))
            .word(name)
            .fail()
    }

    #[cold]
    fn wrong_argument(self, index: c_int, why: &str) -> ! {
        let position = (index as usize - 1).checked_sub(self.0.is_method.into());
        let Some(name) = position.and_then(|position| self.0.parameters.get(position)) else {
            self.wrong_receiver()
        };
        Problem::new(format!("in {}, `{name}` {why}", self.0)).word(self.0.name).fail()
    }
}

/// A function that a script has given as an argument.
pub struct Callback {
    call: Call,
    index: c_int,
}

impl Callback {
    pub fn call<R: FromLua>(&self, push_arguments: impl FnOnce()) -> R {
        make_room();
        Slot(self.index).push_copy();
        let function = Slot::top();
        push_arguments();
        call_function(function);
        let result = R::from_lua(function);
        pop();
        result.unwrap_or_else(|why| {
            self.call.wrong_argument(self.index, &format!("returns a value that {why}"))
        })
    }
}

/// Pushes a function's result, and returns how many values that is.
pub fn give(value: impl ToLua) -> c_int {
    value.push_value();
    1
}

pub fn give_both((first, second): (impl ToLua, impl ToLua)) -> c_int {
    give(first) + give(second)
}

/// Gives `true`, or else `false` and the reason.
pub fn give_result(result: Result<(), impl ToLua>) -> c_int {
    give_both((result.is_ok(), result.err()))
}
