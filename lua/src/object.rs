//! The SDK's structs and enums, as objects in Lua.
//!
//! An object holds the Rust value, and reading a field converts only that field. A field that is a
//! table or an object is remembered once it is read, so that a change to it, as in
//! `effect.spawn.hp = 3`, is written back before Rust next sees the value.

use crate::call::give;
use crate::convert::{Converted, FromLua, ToLua, mismatch};
use crate::failure::{Problem, suggest};
use crate::ffi::{CFunction, State};
use crate::stack::{
    Kind, REGISTRY, Slot, UPVALUE, make_room, pop, push_function, push_light, push_nil, push_table,
    push_userdata,
};
use std::any::Any;
use std::cell::RefCell;
use std::ffi::c_int;

/// What Lua knows of one of the SDK's types.
pub struct Class {
    pub name: &'static str,
    /// Whether its methods are those of strings.
    pub is_string: bool,
    /// Whether its values are objects, and not Lua's own.
    pub has_objects: bool,
    pub fields: &'static [&'static str],
    pub constants: &'static [(&'static str, fn())],
    pub methods: &'static [(&'static str, CFunction)],
    /// Those that take no `self`.
    pub functions: &'static [(&'static str, CFunction)],
}

pub trait Object: Any {
    fn class(&self) -> &'static Class;
    /// The name of its variant, if it is of an enum.
    fn variant(&self) -> Option<&'static str>;
    fn field(&mut self, name: &str) -> Option<&mut dyn AnyField>;
    fn equals(&self, other: &dyn Any) -> bool;
}

pub trait ObjectType: Object + Clone {
    const NAME: &str;

    /// The value that `slot` stands for if it is no object of this type, as a table of fields may.
    fn from_other(slot: Slot) -> Option<Converted<Self>>;
}

pub trait AnyField {
    fn push_copy(&self);
    fn assign(&mut self, value: Slot) -> Converted<()>;
}

impl<T: ToLua + FromLua + Clone> AnyField for T {
    fn push_copy(&self) {
        self.clone().push_value();
    }

    fn assign(&mut self, value: Slot) -> Converted<()> {
        T::from_lua(value).map(|value| *self = value)
    }
}

/// What is in an object's userdata. It is empty while a builder has taken the value.
type Contents = RefCell<Option<Box<dyn Object>>>;

fn contents<'a>(slot: Slot) -> Option<&'a Contents> {
    // SAFETY: `push_object` makes every userdata that a script can get.
    (slot.kind() == Kind::Object).then(|| unsafe { &*slot.address().cast::<Contents>() })
}

pub fn push_object(object: Box<dyn Object>) {
    let class = object.class();
    let address = push_userdata(size_of::<Contents>());
    // SAFETY: Lua has given that many bytes, aligned for any type.
    unsafe { address.cast::<Contents>().write(RefCell::new(Some(object))) };
    let slot = Slot::top();
    metatable_of(class);
    slot.set_metatable();
}

/// Pushes the metatable of the objects of `class`.
pub fn metatable_of(class: &'static Class) -> Slot {
    push_light(std::ptr::from_ref(class).addr());
    REGISTRY.look_up()
}

pub fn class_of(slot: Slot) -> Option<&'static Class> {
    Some(contents(slot)?.try_borrow().ok()?.as_ref()?.class())
}

/// Lends the value in `slot` to `read`, if it is a `T`.
pub fn object_as<T: Object, R>(slot: Slot, read: impl FnOnce(&T) -> R) -> Option<R> {
    write_back(slot);
    let object = contents(slot)?.borrow();
    (object.as_deref()? as &dyn Any).downcast_ref().map(read)
}

/// Replaces the value in `slot` with what `change` makes of it, if it is a `T`.
pub fn replace_object<T: Object>(slot: Slot, change: impl FnOnce(T) -> T) -> Option<()> {
    object_as(slot, |_: &T| ())?;
    let contents = contents(slot)?;
    let old = (contents.take()? as Box<dyn Any>).downcast().ok()?;
    contents.replace(Some(Box::new(change(*old))));
    // The fields that were read may now be out of date.
    push_nil();
    slot.attach();
    Some(())
}

pub fn from_lua<T: ObjectType>(slot: Slot) -> Converted<T> {
    match object_as(slot, T::clone) {
        Some(value) => Ok(value),
        None => T::from_other(slot).unwrap_or_else(|| mismatch(&with_article(T::NAME), slot)),
    }
}

pub fn with_article(class_name: &str) -> String {
    let article = if class_name.starts_with(['A', 'E', 'I', 'O']) { "an" } else { "a" };
    format!("{article} `{class_name}`")
}

/// The value that has the fields in `table`, and defaults for the others.
pub fn from_table<T: Object + Default>(table: Slot, required: &[&str]) -> Converted<T> {
    let mut object = T::default();
    fill(&mut object, table, required)?;
    Ok(object)
}

fn fill(object: &mut dyn Object, table: Slot, required: &[&str]) -> Converted<()> {
    let fields = object.class().fields;
    table.try_each_pair(|key, value| {
        let name = key.to_text();
        let Some(field) = object.field(&name) else {
            return Err(format!(
                "has no field `{name}`; {}",
                suggest(&name, fields.iter().copied())
            ));
        };
        field.assign(value).map_err(|why| format!("has a field `{name}` that {why}"))
    })?;
    for name in required {
        if table.field(name).is_nil() {
            return Err(format!("needs the field `{name}`"));
        }
        pop();
    }
    Ok(())
}

/// Gives the value in `slot` the fields that a script has read, as they are now.
fn write_back(slot: Slot) {
    let Some(contents) = contents(slot) else { return };
    let read_fields = slot.attachment();
    if read_fields.is_table()
        && let Ok(mut borrowed) = contents.try_borrow_mut()
        && let Some(object) = borrowed.as_deref_mut()
    {
        read_fields.each_pair(|name, value| assign(object, name, value));
    }
    pop();
}

fn assign(object: &mut dyn Object, name: Slot, value: Slot) {
    let name = name.as_str().unwrap_or_default();
    let class = object.class();
    let variant = object.variant();
    let owner = std::fmt::from_fn(|f| match variant {
        Some(variant) => write!(f, "the `{}` \"{variant}\"", class.name),
        None => f.write_str(&with_article(class.name)),
    });
    let Some(field) = object.field(name) else {
        Problem::new(format!("{owner} has no field `{name}` to set"))
            .hint(suggest(name, class.fields.iter().copied()))
            .word(name)
            .fail()
    };
    if let Err(why) = field.assign(value) {
        Problem::new(format!("the field `{name}` of {owner} {why}")).word(name).fail();
    }
}

/// Pushes a metatable that a script can neither read nor replace.
pub fn protected_metatable() -> Slot {
    let metatable = push_table(0, 0);
    metatable.set_field("__metatable", || false.push_value());
    metatable
}

/// Makes the metatable of the objects of `class`, which have `methods`.
pub fn register(class: &'static Class, methods: Slot) {
    push_light(std::ptr::from_ref(class).addr());
    let metatable = protected_metatable();
    metatable.set_field("__index", || {
        methods.push_copy();
        push_function(index, 1);
    });
    metatable.set_field("__name", || class.name.push_value());
    metatable.set_function("__newindex", set_index);
    metatable.set_function("__eq", are_equal);
    metatable.set_function("__pairs", pairs);
    metatable.set_function("__tostring", crate::show::to_string);
    metatable.set_function("__gc", drop_value);
    REGISTRY.set_pair();
}

/// Lends the value of the object that a metamethod is called for.
fn with_own_value<R>(slot: Slot, act: impl FnOnce(&mut dyn Object) -> R) -> R {
    let mut borrowed = contents(slot).and_then(|contents| contents.try_borrow_mut().ok());
    match borrowed.as_mut().and_then(|borrowed| borrowed.as_deref_mut()) {
        Some(object) => act(object),
        None => Problem::new("this cannot be used while one of its own methods is running").fail(),
    }
}

/// Pushes a field, and returns whether the class has one of that name. A field of another variant is nil.
fn push_field(object: &mut dyn Object, name: &str) -> bool {
    if let Some(field) = object.field(name) {
        field.push_copy();
        return true;
    }
    object.variant().filter(|_| name == "type").push_value();
    object.class().fields.contains(&name)
}

extern "C" fn index(_: *mut State) -> c_int {
    let (object, key) = (Slot(1), Slot(2));
    key.push_copy();
    if !UPVALUE.look_up().is_nil() {
        return 1;
    }
    let mut read_fields = object.attachment();
    if read_fields.is_table() {
        key.push_copy();
        if !read_fields.look_up().is_nil() {
            return 1;
        }
    }

    if !with_own_value(object, |object| push_field(object, key.as_str().unwrap_or_default())) {
        let class = with_own_value(object, |object| object.class());
        let methods = UPVALUE.names();
        let known = class.fields.iter().copied().chain(methods.iter().map(String::as_str));
        let sort = if class.fields.is_empty() { "method" } else { "field or method" };
        Problem::unknown(&with_article(class.name), sort, &key.to_text(), known).fail();
    }
    let value = Slot::top();
    if matches!(value.kind(), Kind::Table | Kind::Object) {
        if !read_fields.is_table() {
            read_fields = push_table(0, 1);
            read_fields.push_copy();
            object.attach();
        }
        key.push_copy();
        value.push_copy();
        read_fields.set_pair();
    }
    give(value)
}

extern "C" fn set_index(_: *mut State) -> c_int {
    let (object, key, value) = (Slot(1), Slot(2), Slot(3));
    write_back(value);
    with_own_value(object, |object| assign(object, key, value));
    let read_fields = object.attachment();
    if read_fields.is_table() {
        key.push_copy();
        push_nil();
        read_fields.set_pair();
    }
    0
}

extern "C" fn are_equal(_: *mut State) -> c_int {
    write_back(Slot(1));
    write_back(Slot(2));
    let (Some(first), Some(second)) = (contents(Slot(1)), contents(Slot(2))) else {
        return give(false);
    };
    let are_equal =
        first.borrow().as_deref().zip(second.borrow().as_deref()).is_some_and(|(a, b)| a.equals(b));
    give(are_equal)
}

/// Pushes a table with a copy of each field of the object in `slot`.
pub fn push_fields(slot: Slot) -> Slot {
    make_room();
    write_back(slot);
    let table = push_table(0, 0);
    with_own_value(slot, |object| {
        for name in object.class().fields {
            table.set_field(name, || _ = push_field(object, name));
        }
    });
    table
}

extern "C" fn pairs(_: *mut State) -> c_int {
    push_function(crate::library::next, 0);
    push_fields(Slot(1));
    2
}

extern "C" fn drop_value(_: *mut State) -> c_int {
    contents(Slot(1)).map(RefCell::take);
    0
}

/// Lets `$type`, which is an [`ObjectType`], cross to and from Lua.
macro_rules! object_conversions {
    ($type:ty) => {
        impl ToLua for $type {
            fn push_value(self) {
                crate::object::push_object(Box::new(self));
            }
        }

        impl FromLua for $type {
            fn from_lua(slot: Slot) -> Converted<Self> {
                crate::object::from_lua(slot)
            }
        }

        impl crate::call::Receiver for $type {
            fn lend<R>(slot: Slot, read: impl FnOnce(&Self) -> R) -> Option<R> {
                crate::object::object_as(slot, read)
            }

            fn lend_mut<R>(slot: Slot, change: impl FnOnce(&mut Self) -> R) -> Option<R> {
                let mut result = None;
                crate::object::replace_object(slot, |mut value| {
                    result = Some(change(&mut value));
                    value
                });
                result
            }
        }
    };
}
pub(crate) use object_conversions;
