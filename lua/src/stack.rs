//! Safe ways to use Lua's stack.
//!
//! There is one Lua state, and it lives as long as the module. A [`Slot`] is only made for a place on
//! the stack, and Lua itself treats one that is above the top as holding nothing. Whatever recurses
//! calls [`make_room`], and nothing else pushes more than the twenty values that Lua has room for.

use crate::ffi::{self, CFunction, State};
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;

thread_local! {
    static STATE: Cell<*mut State> = const { Cell::new(null_mut()) };
    static KEPT_COUNT: Cell<i64> = const { Cell::new(ffi::GLOBALS_IN_REGISTRY) };
}

pub fn start() {
    // SAFETY: the allocator keeps the promises that Lua's manual asks for.
    STATE.set(unsafe { ffi::shiver_lua_new_state(crate::heap::allocate_for_lua) });
}

pub fn state() -> *mut State {
    STATE.get()
}

/// Calls a function of Lua's API on the state.
macro_rules! lua {
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: see this module's comment.
        unsafe { ffi::$function(state(), $($argument),*) }
    };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Nil,
    Boolean,
    /// A position or an id.
    Light,
    Number,
    String,
    Table,
    Function,
    Object,
}

/// A place on the stack.
#[derive(Clone, Copy)]
pub struct Slot(pub c_int);

pub const REGISTRY: Slot = Slot(ffi::REGISTRY);
/// The first upvalue of the running C function.
pub const UPVALUE: Slot = Slot(ffi::REGISTRY - 1);

impl Slot {
    pub fn top() -> Self {
        Self(lua!(lua_gettop()))
    }

    /// Pops all that is above it.
    pub fn make_top(self) {
        lua!(lua_settop(self.0));
    }

    pub fn kind(self) -> Kind {
        match lua!(lua_type(self.0)) {
            1 => Kind::Boolean,
            2 => Kind::Light,
            3 => Kind::Number,
            4 => Kind::String,
            5 => Kind::Table,
            6 => Kind::Function,
            7 => Kind::Object,
            _ => Kind::Nil,
        }
    }

    pub fn is_nil(self) -> bool {
        self.kind() == Kind::Nil
    }

    pub fn is_table(self) -> bool {
        self.kind() == Kind::Table
    }

    pub fn is_true(self) -> bool {
        lua!(lua_toboolean(self.0)) != 0
    }

    /// Its value if it is a number with no fraction, such as `3` or `3.0`.
    pub fn as_integer(self) -> Option<i64> {
        let mut fits = 0;
        let value = lua!(lua_tointegerx(self.0, &mut fits));
        (fits != 0 && self.kind() == Kind::Number).then_some(value)
    }

    /// Its value if it is a number that Lua holds as a float.
    pub fn as_float(self) -> Option<f64> {
        let is_float = self.kind() == Kind::Number && lua!(lua_isinteger(self.0)) == 0;
        is_float.then(|| lua!(lua_tonumberx(self.0, null_mut())))
    }

    /// Its bytes if it is a string. They last as long as it stays on the stack.
    pub fn as_bytes<'a>(self) -> Option<&'a [u8]> {
        if self.kind() != Kind::String {
            return None;
        }
        let mut length = 0;
        let start = lua!(lua_tolstring(self.0, &mut length));
        // SAFETY: Lua has just said that they are there.
        Some(unsafe { std::slice::from_raw_parts(start, length) })
    }

    pub fn as_str<'a>(self) -> Option<&'a str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    /// What Lua's `tostring` gives for it.
    pub fn to_text(self) -> String {
        lua!(luaL_tolstring(self.0, null_mut()));
        let text = String::from_utf8_lossy(Self::top().as_bytes().unwrap_or_default()).into_owned();
        pop();
        text
    }

    /// The address of an object, or the bits of a light value.
    pub fn address(self) -> *mut c_void {
        lua!(lua_touserdata(self.0))
    }

    pub fn length(self) -> usize {
        lua!(lua_rawlen(self.0)) as usize
    }

    pub fn push_copy(self) {
        lua!(lua_pushvalue(self.0));
    }

    /// Replaces the key on top with its value in this table.
    pub fn look_up(self) -> Self {
        lua!(lua_rawget(self.0));
        Self::top()
    }

    /// Pushes a field of this table.
    pub fn field(self, name: &str) -> Self {
        push_bytes(name.as_bytes());
        self.look_up()
    }

    /// Pushes a field of this table, or what its metatable gives for that.
    pub fn inherited_field(self, name: &str) -> Self {
        push_bytes(name.as_bytes());
        lua!(lua_gettable(self.0));
        Self::top()
    }

    /// Pushes an entry of this list, counting from 1.
    pub fn entry(self, number: usize) -> Self {
        lua!(lua_rawgeti(self.0, number as i64));
        Self::top()
    }

    /// Pops a value and its key into this table.
    pub fn set_pair(self) {
        lua!(lua_rawset(self.0));
    }

    /// Pops a value into this list.
    pub fn set_entry(self, number: usize) {
        lua!(lua_rawseti(self.0, number as i64));
    }

    pub fn set_field(self, name: &str, push_value: impl FnOnce()) {
        push_bytes(name.as_bytes());
        push_value();
        self.set_pair();
    }

    pub fn set_function(self, name: &str, function: CFunction) {
        self.set_field(name, || push_function(function, 0));
    }

    /// Replaces the key on top with the next key of this table and its value, if there is one.
    pub fn next_pair(self) -> bool {
        lua!(lua_next(self.0)) != 0
    }

    /// Calls `visit` with each key and value of this table, until it fails.
    pub fn try_each_pair<E>(
        self,
        mut visit: impl FnMut(Self, Self) -> Result<(), E>,
    ) -> Result<(), E> {
        make_room();
        push_nil();
        let key = Self::top();
        while self.next_pair() {
            visit(key, Self(key.0 + 1))?;
            key.make_top();
        }
        Ok(())
    }

    pub fn each_pair(self, mut visit: impl FnMut(Self, Self)) {
        let Ok(()) = self.try_each_pair(|key, value| -> Result<(), std::convert::Infallible> {
            visit(key, value);
            Ok(())
        });
    }

    /// The keys of this table that are strings, sorted.
    pub fn names(self) -> Vec<String> {
        let mut names = Vec::new();
        self.each_pair(|key, _| names.extend(key.as_str().map(String::from)));
        names.sort();
        names
    }

    /// Pushes its metatable, if it has one.
    pub fn push_metatable(self) -> bool {
        lua!(lua_getmetatable(self.0)) != 0
    }

    pub fn has_metatable(self) -> bool {
        let has_one = self.push_metatable();
        if has_one {
            pop();
        }
        has_one
    }

    /// Pops a table, and makes it the metatable of this value.
    pub fn set_metatable(self) {
        lua!(lua_setmetatable(self.0));
    }

    /// Pushes the value that is attached to this object.
    pub fn attachment(self) -> Self {
        lua!(lua_getiuservalue(self.0, 1));
        Self::top()
    }

    /// Pops a value, and attaches it to this object.
    pub fn attach(self) {
        lua!(lua_setiuservalue(self.0, 1));
    }
}

/// A value that Lua keeps for good.
#[derive(Clone, Copy)]
pub struct Kept(i64);

impl Kept {
    pub const GLOBALS: Self = Self(ffi::GLOBALS_IN_REGISTRY);

    /// Pops a value, and keeps it.
    pub fn pop() -> Self {
        KEPT_COUNT.set(KEPT_COUNT.get() + 1);
        REGISTRY.set_entry(KEPT_COUNT.get() as usize);
        Self(KEPT_COUNT.get())
    }

    pub fn push_value(self) -> Slot {
        REGISTRY.entry(self.0 as usize)
    }
}

pub fn make_room() {
    const ROOM: c_int = 12;
    if lua!(lua_checkstack(ROOM)) == 0 {
        crate::failure::overflow();
    }
}

pub fn pop() {
    lua!(lua_settop(-2));
}

pub fn push_nil() {
    lua!(lua_pushnil());
}

pub fn push_boolean(value: bool) {
    lua!(lua_pushboolean(value.into()));
}

pub fn push_integer(value: i64) {
    lua!(lua_pushinteger(value));
}

pub fn push_float(value: f64) {
    lua!(lua_pushnumber(value));
}

pub fn push_bytes(bytes: &[u8]) {
    lua!(lua_pushlstring(bytes.as_ptr(), bytes.len()));
}

pub fn push_light(bits: usize) {
    lua!(lua_pushlightuserdata(std::ptr::without_provenance_mut(bits)));
}

/// Pops so many `upvalues` into it.
pub fn push_function(function: CFunction, upvalues: c_int) {
    lua!(lua_pushcclosure(function, upvalues));
}

pub fn push_table(entries: usize, fields: usize) -> Slot {
    lua!(lua_createtable(entries as c_int, fields as c_int));
    Slot::top()
}

/// Pushes an object of `size` bytes, and returns their address.
pub fn push_userdata(size: usize) -> *mut c_void {
    lua!(lua_newuserdatauv(size, 1))
}

/// Calls `function` with all that is above it, and leaves its first result in its place.
pub fn call_function(function: Slot) {
    let arguments = Slot::top().0 - function.0;
    lua!(lua_callk(arguments, 1, 0, 0));
}

/// Calls `function` like [`call_function`], for the three values that a `for` loop takes.
pub fn call_for_three_results(function: Slot) -> c_int {
    let arguments = Slot::top().0 - function.0;
    lua!(lua_callk(arguments, 3, 0, 0));
    3
}

/// Collects all garbage, and then puts the next collection off until the heap is five times as large.
pub fn collect_garbage() {
    lua!(lua_gc(ffi::GC_SET_PAUSE, 500));
    lua!(lua_gc(ffi::GC_COLLECT));
}
