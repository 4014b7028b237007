//! The globals that a script starts with: Lua's own that are safe, and `shiver`.

use crate::call::{give, give_both};
use crate::convert::{FromLua, ToLua};
use crate::failure::{Problem, near_miss};
use crate::ffi::{self, CFunction, State};
use crate::light::{self, operand};
use crate::object::{self, Class, metatable_of, object_as, protected_metatable};
use crate::show::{self, show_plainly};
use crate::stack::{
    self, Kept, Kind, Slot, UPVALUE, call_function, push_float, push_function, push_nil, push_table,
};
use crate::{glue, handles, parts, require};
use shiver_sdk::rand::RngExt;
use shiver_sdk::{Roll, log};
use std::cell::Cell;
use std::ffi::c_int;

/// Lua's own functions and libraries that a script does not have, with what to tell one that looks.
const ABSENT: &[(&[&str], &str)] = &[
    (
        &["io", "dofile", "loadfile", "package"],
        "the sandbox has no files; split a script up with `require`",
    ),
    (&["os"], "the sandbox has no clock and no system; count turns with `cx:turn_number()`"),
    (&["load", "dump"], "code comes only from the mod's own scripts"),
    (
        &["debug", "collectgarbage", "warn"],
        "the sandbox leaves that out; `print` writes to the debug log",
    ),
    (
        &["pcall", "xpcall"],
        "an error cannot be caught: it ends the hook, and nothing that the hook asked for happens",
    ),
    (
        &["coroutine"],
        "a hook cannot be paused, since a save could not hold it; keep the next step in `self`",
    ),
    (&["randomseed"], "`math.random` rolls the hook's own dice, which need no seed"),
];

thread_local! {
    /// The table that holds the globals. Once they are frozen, that is not `_G`.
    static GLOBALS: Cell<Kept> = const { Cell::new(Kept::GLOBALS) };
}

pub fn open() {
    stack::start();
    let globals = open_lua_library(ffi::luaopen_base);
    let libraries = [
        ("math", ffi::luaopen_math as Opener),
        ("string", ffi::luaopen_string),
        ("table", ffi::luaopen_table),
        ("utf8", ffi::luaopen_utf8),
    ];
    for (name, opener) in libraries {
        globals.set_field(name, || _ = open_lua_library(opener));
    }
    let math = globals.field("math");
    let string = globals.field("string");
    for name in ABSENT.iter().flat_map(|(names, _)| *names) {
        for table in [globals, math, string] {
            table.set_field(name, push_nil);
        }
    }

    math.set_function("random", random);
    globals.set_function("print", print);
    globals.set_function("require", require::require);
    globals.set_function("next", next);
    globals.set_function("pairs", pairs);
    wrap(globals, "setmetatable", set_metatable);
    globals.set_field("shiver", || open_shiver(string));
    handles::open();
    Slot(0).make_top();
}

type Opener = unsafe extern "C" fn(*mut State) -> c_int;

fn open_lua_library(opener: Opener) -> Slot {
    // SAFETY: it is a C function like any other, and only Lua calls it.
    push_function(unsafe { std::mem::transmute::<Opener, CFunction>(opener) }, 0);
    call_function(Slot::top());
    Slot::top()
}

/// Replaces a function of `table` with `wrapper`, which has the old one as its upvalue.
fn wrap(table: Slot, name: &str, wrapper: CFunction) {
    table.set_field(name, || {
        table.field(name);
        push_function(wrapper, 1);
    });
}

/// Pushes the table `shiver`, and gives the SDK's types their methods.
fn open_shiver(string: Slot) {
    let shiver = push_table(0, 0);
    shiver.set_function("show", show::to_string);
    parts::open(shiver);
    for &class in glue::CLASSES {
        if !class.functions.is_empty() || !class.constants.is_empty() {
            shiver.set_field(class.name, || push_functions_of(class));
        }
        let methods = if class.is_string { string } else { push_table(0, class.methods.len()) };
        let inherited = if class.name == "Turn" { glue::CONTEXT.methods } else { &[] };
        for &(name, method) in inherited.iter().chain(class.methods) {
            methods.set_function(name, method);
        }
        if class.name == "Pos" {
            light::open(methods);
        } else if class.has_objects {
            object::register(class, methods);
        }
        shiver.make_top();
    }
    let roll = metatable_of(&glue::ROLL);
    roll.set_function("__add", add_rolls);
    roll.set_function("__sub", subtract_rolls);
    shiver.make_top();
    make_strict(shiver, "shiver");
}

fn push_functions_of(class: &Class) {
    let table = push_table(0, 0);
    for &(name, function) in class.functions {
        table.set_function(name, function);
    }
    for &(name, push_constant) in class.constants {
        table.set_field(name, push_constant);
    }
    make_strict(table, class.name);
}

/// Has it be an error to read what `table` does not have.
fn make_strict(table: Slot, name: &str) {
    extern "C" fn refuse(_: *mut State) -> c_int {
        let known = Slot(1).names();
        Problem::unknown(
            &format!("`{}`", UPVALUE.to_text()),
            "function or constant",
            &Slot(2).to_text(),
            known.iter().map(String::as_str),
        )
        .fail()
    }
    protected_metatable().set_field("__index", || {
        name.push_value();
        push_function(refuse, 1);
    });
    table.set_metatable();
}

/// From now on, assigning any global is an error. The globals move to a table behind `_G`.
pub fn freeze() {
    extern "C" fn refuse(_: *mut State) -> c_int {
        let name = Slot(2).to_text();
        Problem::new(format!("a hook assigns the global `{name}`, which cannot last, since every turn starts from the script's top level"))
            .hint("write `local` before it, or keep it in `self`, which is saved")
            .word(&name)
            .fail()
    }
    Slot(0).make_top();
    let globals = Kept::GLOBALS.push_value();
    let behind = push_table(0, 0);
    globals.each_pair(|key, value| {
        key.push_copy();
        value.push_copy();
        behind.set_pair();
        key.push_copy();
        push_nil();
        globals.set_pair();
    });
    let metatable = protected_metatable();
    metatable.set_field("__index", || behind.push_copy());
    metatable.set_function("__newindex", refuse);
    globals.set_metatable();
    GLOBALS.set(Kept::pop());
    Slot(0).make_top();
    stack::collect_garbage();
}

/// Advice on one of Lua's own errors. Those have no type, so their words are all there is to go by.
pub fn hint_for_lua_error(message: &str, word: &str) -> String {
    if !message.contains("a nil value (") {
        return String::new();
    }
    if let Some((_, why)) = ABSENT.iter().find(|(names, _)| names.contains(&word)) {
        return (*why).into();
    }
    stack::make_room();
    let globals = GLOBALS.get().push_value();
    let mut known = parts::names_in_running_part();
    if message.contains("(global ") {
        if !globals.field("shiver").field(word).is_nil() {
            return format!("write `local {word} = shiver.{word}` at the top of the file");
        }
        known = globals.names();
    } else if message.contains("attempt to call") {
        for library in ["math", "string", "table"].map(|name| globals.field(name)) {
            known.extend(if library.is_table() { library.names() } else { Vec::new() });
        }
    }
    match near_miss(word, known.iter().map(String::as_str)).filter(|meant| *meant != word) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("`{word}` is nil here: give it a value first, or check for that with `if`"),
    }
}

extern "C" fn print(_: *mut State) -> c_int {
    let own_text = |slot: Slot| {
        if slot.is_table() && slot.has_metatable() { Some(slot.to_text()) } else { None }
    };
    let text_of = |slot| {
        own_text(slot)
            .filter(|text| !text.starts_with("table: "))
            .unwrap_or_else(|| show_plainly(slot))
    };
    let texts: Vec<String> = (1..=Slot::top().0).map(Slot).map(text_of).collect();
    log!("{}", texts.join(" "));
    0
}

extern "C" fn random(_: *mut State) -> c_int {
    let Some(dice) = handles::dice() else {
        Problem::new("`math.random` has no dice here")
            .hint("roll in a hook, since the top level runs once for every run")
            .fail()
    };
    let bound = |index| {
        i32::from_lua(Slot(index)).unwrap_or_else(|why| {
            Problem::new(format!("each argument of `math.random` {why}")).fail()
        })
    };
    let range = match Slot::top().0 {
        0 => {
            push_float({ dice }.random());
            return 1;
        }
        1 => 1..=bound(1),
        _ => bound(1)..=bound(2),
    };
    if range.is_empty() {
        Problem::new(format!(
            "`math.random` has no number from {} to {}",
            range.start(),
            range.end()
        ))
        .fail();
    }
    give(dice.roll(range))
}

/// Lua orders keys that are tables by their addresses, which depend on what else has run this turn.
pub extern "C" fn next(_: *mut State) -> c_int {
    if !Slot(1).is_table() {
        Problem::new(format!("only a table has pairs, and this is {}", show::describe(Slot(1))))
            .fail();
    }
    Slot(2).make_top();
    if !Slot(1).next_pair() {
        return give(None::<bool>);
    }
    if matches!(Slot(2).kind(), Kind::Table | Kind::Function | Kind::Object) {
        Problem::new(format!(
            "this table has {} as a key, so its order could differ in a replay",
            show::describe(Slot(2))
        ))
        .hint("use an id, a position, a name or a number as the key")
        .fail();
    }
    2
}

extern "C" fn pairs(_: *mut State) -> c_int {
    Slot(1).make_top();
    let value = Slot(1);
    if value.push_metatable() && !Slot::top().field("__pairs").is_nil() {
        let custom = Slot::top();
        value.push_copy();
        return stack::call_for_three_results(custom);
    }
    push_function(next, 0);
    give_both((value, None::<bool>)) + 1
}

/// When garbage is collected also depends on what else has run this turn.
extern "C" fn set_metatable(_: *mut State) -> c_int {
    Slot(2).make_top();
    for name in ["__gc", "__mode"] {
        if Slot(2).is_table() && !Slot(2).field(name).is_nil() {
            Problem::new(format!(
                "a metatable cannot have `{name}`, since that could act differently in a replay"
            ))
            .fail();
        }
    }
    UPVALUE.push_copy();
    let original = Slot::top();
    give_both((Slot(1), Slot(2)));
    call_function(original);
    1
}

/// An operand of an operator on rolls, where a number is a roll that always gives it.
fn roll_operand(sign: char, index: c_int) -> Roll {
    object_as(Slot(index), Roll::clone).unwrap_or_else(|| Roll::fixed(operand(sign, index)))
}

extern "C" fn add_rolls(_: *mut State) -> c_int {
    give(roll_operand('+', 1) + roll_operand('+', 2))
}

extern "C" fn subtract_rolls(_: *mut State) -> c_int {
    give(roll_operand('-', 1) - roll_operand('-', 2))
}
