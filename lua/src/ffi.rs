//! The parts of Lua's C API that are used. Lua's reference manual explains each.

use std::ffi::{c_char, c_int, c_void};

pub enum State {}

pub type CFunction = extern "C" fn(*mut State) -> c_int;
pub type Allocator = extern "C" fn(*mut c_void, *mut u8, usize, usize) -> *mut u8;
pub type Reader = extern "C" fn(*mut State, *mut c_void, *mut usize) -> *const u8;

/// This follows from `LUAI_MAXSTACK` in `c/lua.c`.
pub const REGISTRY: c_int = -20_000 - 1_000;
pub const GLOBALS_IN_REGISTRY: i64 = 2;
pub const GC_COLLECT: c_int = 2;
pub const GC_SET_PAUSE: c_int = 6;

#[repr(C)]
pub struct Debug {
    event: c_int,
    pub name: *const c_char,
    name_kind: *const c_char,
    function_kind: *const c_char,
    pub source: *const c_char,
    source_length: usize,
    pub current_line: c_int,
    pub first_line: c_int,
    last_line: c_int,
    counts: [u8; 4],
    transfers: [u16; 2],
    /// Its length is `LUA_IDSIZE` in `c/lua.c`.
    short_source: [c_char; 256],
    call: *mut c_void,
}

unsafe extern "C" {
    pub fn shiver_lua_new_state(allocate: Allocator) -> *mut State;
    pub fn luaopen_base(state: *mut State) -> c_int;
    pub fn luaopen_math(state: *mut State) -> c_int;
    pub fn luaopen_string(state: *mut State) -> c_int;
    pub fn luaopen_table(state: *mut State) -> c_int;
    pub fn luaopen_utf8(state: *mut State) -> c_int;
    pub fn luaL_tolstring(state: *mut State, index: c_int, length: *mut usize) -> *const u8;

    pub fn lua_gettop(state: *mut State) -> c_int;
    pub fn lua_settop(state: *mut State, index: c_int);
    pub fn lua_checkstack(state: *mut State, more: c_int) -> c_int;
    pub fn lua_type(state: *mut State, index: c_int) -> c_int;
    pub fn lua_isinteger(state: *mut State, index: c_int) -> c_int;
    pub fn lua_toboolean(state: *mut State, index: c_int) -> c_int;
    pub fn lua_tointegerx(state: *mut State, index: c_int, fits: *mut c_int) -> i64;
    pub fn lua_tonumberx(state: *mut State, index: c_int, fits: *mut c_int) -> f64;
    pub fn lua_tolstring(state: *mut State, index: c_int, length: *mut usize) -> *const u8;
    pub fn lua_touserdata(state: *mut State, index: c_int) -> *mut c_void;
    pub fn lua_rawlen(state: *mut State, index: c_int) -> u64;

    pub fn lua_pushvalue(state: *mut State, index: c_int);
    pub fn lua_pushnil(state: *mut State);
    pub fn lua_pushboolean(state: *mut State, value: c_int);
    pub fn lua_pushinteger(state: *mut State, value: i64);
    pub fn lua_pushnumber(state: *mut State, value: f64);
    pub fn lua_pushlstring(state: *mut State, bytes: *const u8, length: usize) -> *const u8;
    pub fn lua_pushlightuserdata(state: *mut State, value: *mut c_void);
    pub fn lua_pushcclosure(state: *mut State, function: CFunction, upvalues: c_int);
    pub fn lua_createtable(state: *mut State, entries: c_int, fields: c_int);
    pub fn lua_newuserdatauv(state: *mut State, size: usize, values: c_int) -> *mut c_void;

    pub fn lua_gettable(state: *mut State, index: c_int) -> c_int;
    pub fn lua_rawget(state: *mut State, index: c_int) -> c_int;
    pub fn lua_rawgeti(state: *mut State, index: c_int, key: i64) -> c_int;
    pub fn lua_rawset(state: *mut State, index: c_int);
    pub fn lua_rawseti(state: *mut State, index: c_int, key: i64);
    pub fn lua_next(state: *mut State, index: c_int) -> c_int;
    pub fn lua_getmetatable(state: *mut State, index: c_int) -> c_int;
    pub fn lua_setmetatable(state: *mut State, index: c_int) -> c_int;
    pub fn lua_getiuservalue(state: *mut State, index: c_int, number: c_int) -> c_int;
    pub fn lua_setiuservalue(state: *mut State, index: c_int, number: c_int) -> c_int;

    pub fn lua_callk(
        state: *mut State,
        arguments: c_int,
        results: c_int,
        context: isize,
        resume: usize,
    );
    pub fn lua_load(
        state: *mut State,
        reader: Reader,
        data: *mut c_void,
        name: *const c_char,
        mode: *const c_char,
    ) -> c_int;
    pub fn lua_gc(state: *mut State, what: c_int, ...) -> c_int;
    pub fn lua_getstack(state: *mut State, level: c_int, info: *mut Debug) -> c_int;
    pub fn lua_getinfo(state: *mut State, what: *const c_char, info: *mut Debug) -> c_int;
    pub fn lua_getlocal(state: *mut State, info: *const Debug, number: c_int) -> *const c_char;
}
