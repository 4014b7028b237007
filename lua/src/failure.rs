//! Ends a call with an error, and says afterwards what that was and where.

use crate::ffi;
use crate::library::hint_for_lua_error;
use crate::stack::{Slot, state};
use shiver_sdk::Text;
use shiver_sdk::abi::{ScriptFault, ScriptFrame};
use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_int};

const MAX_FRAMES: usize = 6;
/// How far down a stack of C functions a script's own are looked for.
const MAX_LEVELS: c_int = 100;
/// A call that runs out of fuel or memory with this many functions running is blamed on its recursion.
const RUNAWAY_LEVELS: c_int = 4_000;
const TOO_DEEP: &str = "it recursed too deep";
const MAX_NAMES_LISTED: usize = 20;

thread_local! {
    static FAULT: RefCell<ScriptFault> = RefCell::default();
    /// The hook that is running, or nothing while the top level is.
    pub static RUNNING_HOOK: Cell<&'static str> = const { Cell::new("") };
}

/// Something that a script did wrong.
#[derive(Default)]
pub struct Problem {
    message: String,
    hint: String,
    /// The word of the script that is to blame.
    word: String,
    /// Without this, it is wherever the script is running.
    place: Option<ScriptFrame>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// Says that `owner` has no `sort` of thing called `name`, and what it does have.
    pub fn unknown<'a>(
        owner: &str,
        sort: &str,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        Self::new(format!("{owner} has no {sort} `{name}`")).hint(suggest(name, known)).word(name)
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub fn word(self, word: &str) -> Self {
        Self { word: word.into(), ..self }
    }

    pub fn at(self, place: ScriptFrame) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn fail(self) -> ! {
        FAULT.with_borrow_mut(|fault| {
            fault.message = Text::clipped(&self.message);
            fault.hint = Text::clipped(&self.hint);
            fault.word = Text::clipped(&self.word);
            fault.place = self.place;
        });
        std::arch::wasm32::unreachable()
    }
}

/// The one of `known` that `name` is most likely a misspelling of.
pub fn near_miss<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let edits = |other: &&str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    known.min_by_key(edits).filter(|nearest| edits(nearest) <= (name.len() / 3).max(1))
}

pub fn suggest<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    if let Some(meant) = near_miss(name, known.clone()) {
        return format!("did you mean `{meant}`?");
    }
    let listed: Vec<String> = known.map(|name| format!("`{name}`")).collect();
    if listed.is_empty() || listed.len() > MAX_NAMES_LISTED {
        return "the manual's reference lists what there is".into();
    }
    format!("expected one of {}", listed.join(", "))
}

pub fn overflow() -> ! {
    FAULT.with_borrow_mut(|fault| fault.is_stack_overflow = true);
    Problem::new(TOO_DEEP).fail()
}

/// The SDK panics when it is misused, and then the script is to blame.
pub fn catch_panics() {
    std::panic::set_hook(Box::new(|panic| {
        Problem::new(panic.payload_as_str().unwrap_or_default()).fail()
    }));
}

/// `c/lua.c` calls this for each of Lua's own errors.
#[unsafe(no_mangle)]
extern "C" fn shiver_lua_error(is_stack_overflow: c_int) -> ! {
    if is_stack_overflow != 0 {
        overflow();
    }
    let text = crate::show::show_plainly(Slot::top());
    let (place, message) =
        split_place(&text).map_or((None, &*text), |(place, rest)| (Some(place), rest));
    // Lua quotes the word that it blames last.
    let word = message.rsplit('\'').nth(1).unwrap_or_default();
    Problem { place, ..Problem::new(message).hint(hint_for_lua_error(message, word)).word(word) }
        .fail()
}

/// Takes the `FILE:LINE: ` off the start of one of Lua's messages.
fn split_place(text: &str) -> Option<(ScriptFrame, &str)> {
    let (place, message) = text.split_once(": ")?;
    let (file, line) = place.rsplit_once(':').filter(|(file, _)| file.ends_with(".lua"))?;
    Some((
        ScriptFrame { file: file.into(), line: line.parse().ok()?, function: Text::default() },
        message,
    ))
}

/// This only reads Lua's state, which a trap may have left half changed.
pub fn describe() -> ScriptFault {
    let mut fault = FAULT.take();
    if fault.message.is_empty() && has_level(RUNAWAY_LEVELS) {
        fault.is_stack_overflow = true;
        fault.message = TOO_DEEP.into();
    }
    fault.frames = running_frames();
    fault.place = fault.place.take().or(fault.frames.first().cloned());
    fault
}

/// Whether more than `level` functions are running.
fn has_level(level: c_int) -> bool {
    // SAFETY: all zeros is a valid `Debug`, and this only counts the levels.
    unsafe { ffi::lua_getstack(state(), level, &mut std::mem::zeroed()) != 0 }
}

/// The script's functions that are running, innermost first.
pub fn running_frames() -> Vec<ScriptFrame> {
    let mut frames = Vec::new();
    for level in 0..MAX_LEVELS {
        // SAFETY: all zeros is a valid `Debug`, and Lua fills it in.
        let mut info: ffi::Debug = unsafe { std::mem::zeroed() };
        // SAFETY: it is asked only about a level that it has said is there.
        let is_there = unsafe {
            ffi::lua_getstack(state(), level, &mut info) != 0
                && ffi::lua_getinfo(state(), c"Sln".as_ptr(), &mut info) != 0
        };
        if !is_there || frames.len() == MAX_FRAMES {
            break;
        }
        let function = match text_at(info.name) {
            _ if info.first_line == 0 => "the top level".into(),
            _ if !has_level(level + 1) => RUNNING_HOOK.get().into(),
            name if name.is_empty() => "a function".into(),
            name => name,
        };
        frames.extend(frame_of(&info, info.current_line, &function));
    }
    frames
}

/// Where `function` is written, and the name of its first parameter.
pub fn definition_of(function: Slot) -> (ScriptFrame, String) {
    function.push_copy();
    // SAFETY: all zeros is a valid `Debug`. Both calls are about the function on top, and the second
    // pops it.
    unsafe {
        let mut info: ffi::Debug = std::mem::zeroed();
        let first_parameter = text_at(ffi::lua_getlocal(state(), std::ptr::null(), 1));
        ffi::lua_getinfo(state(), c">S".as_ptr(), &mut info);
        (frame_of(&info, info.first_line, "").unwrap_or_default(), first_parameter)
    }
}

/// A function that is written in C has no frame.
fn frame_of(info: &ffi::Debug, line: c_int, function: &str) -> Option<ScriptFrame> {
    let file = text_at(info.source).strip_prefix('@')?.into();
    Some(ScriptFrame { file, line: line.max(1) as u32, function: function.into() })
}

fn text_at(start: *const c_char) -> String {
    if start.is_null() {
        return String::new();
    }
    // SAFETY: each text in a `Debug` is null or ends with a zero.
    unsafe { CStr::from_ptr(start) }.to_string_lossy().into_owned()
}
