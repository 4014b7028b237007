//! The browser's own WebAssembly engine as the runtime of the sandbox. `js/guests.js` has the other side.
//!
//! `shiver export` has already checked each module, and has written the sandbox's limits into it.

use shiver_engine::content::{Module, ModuleBytes};
use shiver_engine::diagnostic::Diagnostic;
use shiver_engine::rules::CallFailure;
use shiver_engine::sandbox::limits::{Exceeded, MAX_START_FUEL};
use shiver_engine::sandbox::{
    GuestAccess, GuestState, Instance, LUA_HOOK_EXPORT, RunnableModule, Runtime, START_EXPORT,
    imports,
};
use shiver_engine::world::Cause;
use shiver_sdk::abi::Occasion;
use std::borrow::Cow;
use std::cell::RefCell;

/// The most bytes of the browser's own words for an error.
const MAX_ERROR_BYTES: usize = 300;

// Modules and instances go by number, and 0 stands for one that could not be made.
#[link(wasm_import_module = "guests")]
unsafe extern "C" {
    fn compile(bytes: *const u8, len: usize) -> u32;
    fn has_export(module: u32, name: *const u8, name_len: usize) -> bool;
    safe fn instantiate(module: u32) -> u32;
    safe fn release(instance: u32);
    /// Writes what the export returns to `result`, and returns one of the `ENDED_` values.
    fn call(
        instance: u32,
        name: *const u8,
        name_len: usize,
        a: u32,
        b: u32,
        result: *mut u64,
    ) -> u32;
    /// Copies the words of the last error to `text`, and returns their length.
    fn last_error(text: *mut u8, room: usize) -> usize;
    safe fn get_fuel(instance: u32) -> i64;
    safe fn set_fuel(instance: u32, fuel: i64);
    safe fn memory_size(instance: u32) -> usize;
    safe fn grow_memory(instance: u32, size: usize) -> bool;
    fn read_memory(instance: u32, from: usize, to: *mut u8, len: usize);
    fn write_memory(instance: u32, to: usize, from: *const u8, len: usize);
}

// How a call can end. Any other value is for a trap.
const ENDED_WELL: u32 = 0;
const ENDED_BY_IMPORT: u32 = 1;
const ENDED_WITHOUT_FUEL: u32 = 2;
const ENDED_WITH_MEMORY_TOO_LARGE: u32 = 3;
const ENDED_WITH_TABLE_TOO_LARGE: u32 = 4;
const ENDED_WITH_STACK_FULL: u32 = 5;

thread_local! {
    /// The calls that are under way, with the innermost last. Its imports find their guest here.
    static CALLS: RefCell<Vec<RunningCall>> = const { RefCell::new(Vec::new()) };
}

struct RunningCall {
    instance: u32,
    state: GuestState,
    /// Why an import has ended it.
    failure: Option<CallFailure>,
}

pub struct Browser {
    pub interpreter: Vec<u8>,
}

impl Runtime for Browser {
    type Module = BrowserModule;

    fn compile(&self, _: &Module, bytes: &ModuleBytes) -> Result<BrowserModule, Diagnostic> {
        BrowserModule::new(bytes, Occasion::HOOKS)
    }

    fn interpreter(&self) -> Result<BrowserModule, Diagnostic> {
        BrowserModule::new(&self.interpreter, Occasion::HOOKS.map(|_| LUA_HOOK_EXPORT))
    }

    fn name(&self) -> String {
        "a browser".into()
    }
}

#[derive(Clone, Copy)]
pub struct BrowserModule {
    number: u32,
    /// The export for each of [`Occasion::HOOKS`], if there is one.
    hooks: [Option<&'static str>; Occasion::HOOKS.len()],
    has_start: bool,
}

impl BrowserModule {
    fn new(
        bytes: &[u8],
        hook_names: [&'static str; Occasion::HOOKS.len()],
    ) -> Result<Self, Diagnostic> {
        // SAFETY: the worker only reads the slice.
        let number = unsafe { compile(bytes.as_ptr(), bytes.len()) };
        if number == 0 {
            let problem =
                Diagnostic::error(format!("cannot be compiled here: {}", browsers_error()));
            return Err(problem.hint("try a newer browser"));
        }
        let hooks = hook_names.map(|name| exports(number, name).then_some(name));
        Ok(Self { number, hooks, has_start: exports(number, START_EXPORT) })
    }
}

fn exports(module: u32, name: &str) -> bool {
    // SAFETY: the worker only reads the name.
    unsafe { has_export(module, name.as_ptr(), name.len()) }
}

fn browsers_error() -> String {
    let mut text = [0; MAX_ERROR_BYTES];
    // SAFETY: the worker writes no more than it is given room for.
    let len = unsafe { last_error(text.as_mut_ptr(), text.len()) };
    String::from_utf8_lossy(&text[..len]).into_owned()
}

impl RunnableModule for BrowserModule {
    type Instance = BrowserInstance;

    fn has_hook(&self, index: usize) -> bool {
        self.hooks[index].is_some()
    }

    fn has_export(&self, name: &str) -> bool {
        exports(self.number, name)
    }

    fn instantiate(&self) -> Result<BrowserInstance, CallFailure> {
        let number = instantiate(self.number);
        if number == 0 {
            return Err(CallFailure::new(Cause::Memory, browsers_error()));
        }
        let mut instance = BrowserInstance { module: *self, number, state: GuestState::default() };
        instance.access().refuel(MAX_START_FUEL);
        if self.has_start {
            instance.call(START_EXPORT, 0, 0)?;
        }
        Ok(instance)
    }
}

pub struct BrowserInstance {
    module: BrowserModule,
    number: u32,
    state: GuestState,
}

impl BrowserInstance {
    fn call(&mut self, name: &str, a: u32, b: u32) -> Result<u64, CallFailure> {
        let state = std::mem::take(&mut self.state);
        CALLS.with_borrow_mut(|calls| {
            calls.push(RunningCall { instance: self.number, state, failure: None })
        });
        let mut result = 0;
        // SAFETY: the worker reads the name, and writes eight bytes to `result`.
        let ending = unsafe { call(self.number, name.as_ptr(), name.len(), a, b, &raw mut result) };
        let finished = CALLS.with_borrow_mut(Vec::pop).expect("each import puts its call back");
        self.state = finished.state;

        Err(match (ending, finished.failure) {
            (ENDED_WELL, _) => return Ok(result),
            (ENDED_BY_IMPORT, Some(failure)) => failure,
            (ENDED_WITHOUT_FUEL, _) => Exceeded::Fuel(self.state.fuel_limit).into(),
            (ENDED_WITH_MEMORY_TOO_LARGE, _) => Exceeded::Memory.into(),
            (ENDED_WITH_TABLE_TOO_LARGE, _) => Exceeded::Table.into(),
            (ENDED_WITH_STACK_FULL, _) => Exceeded::Stack.into(),
            _ => CallFailure::new(Cause::Trap, format!("wasm trap: {}", browsers_error())),
        })
    }
}

impl Drop for BrowserInstance {
    fn drop(&mut self) {
        release(self.number);
    }
}

impl Instance for BrowserInstance {
    fn access(&mut self) -> impl GuestAccess {
        Access { instance: self.number, state: &mut self.state }
    }

    fn call_buffer(&mut self, len: u32) -> Result<u32, CallFailure> {
        Ok(self.call("shiver_buffer", len, 0)? as u32)
    }

    fn call_hook(&mut self, index: usize, ptr: u32, len: u32) -> Result<u64, CallFailure> {
        self.call(self.module.hooks[index].unwrap_or_default(), ptr, len)
    }

    fn call_export(&mut self, name: &str) -> Result<u64, CallFailure> {
        self.call(name, 0, 0)
    }

    fn has_hook(&self, index: usize) -> bool {
        self.module.has_hook(index)
    }

    fn memory_size(&self) -> usize {
        memory_size(self.number)
    }

    fn grow_memory_to(&mut self, size: usize) -> Result<(), CallFailure> {
        if grow_memory(self.number, size) {
            return Ok(());
        }
        Err(CallFailure::new(Cause::Memory, browsers_error()))
    }
}

struct Access<'a> {
    instance: u32,
    state: &'a mut GuestState,
}

impl Access<'_> {
    fn holds(&self, ptr: usize, len: usize) -> bool {
        ptr.checked_add(len).is_some_and(|end| end <= memory_size(self.instance))
    }
}

impl GuestAccess for Access<'_> {
    fn state(&mut self) -> &mut GuestState {
        self.state
    }

    fn fuel(&self) -> u64 {
        get_fuel(self.instance).max(0) as u64
    }

    fn set_fuel(&mut self, fuel: u64) {
        set_fuel(self.instance, fuel as i64);
    }

    fn read(&self, ptr: usize, len: usize) -> Option<Cow<'_, [u8]>> {
        self.holds(ptr, len).then(|| {
            let mut bytes = vec![0; len];
            // SAFETY: the worker writes `len` bytes, for which there is room.
            unsafe { read_memory(self.instance, ptr, bytes.as_mut_ptr(), len) };
            Cow::Owned(bytes)
        })
    }

    fn write(&mut self, ptr: usize, bytes: &[u8]) -> Option<()> {
        // SAFETY: the worker only reads the slice.
        self.holds(ptr, bytes.len())
            .then(|| unsafe { write_memory(self.instance, ptr, bytes.as_ptr(), bytes.len()) })
    }
}

/// Serves the import that the running guest has called, by its index in the list in `js/guests.js`.
/// Returns its result, or -1 if the guest's call is to end.
#[unsafe(no_mangle)]
extern "C" fn serve_import(import: u32, a: u32, b: u32, c: u32, d: u32, e: u32) -> f64 {
    // A query can call another guest, so nothing stays borrowed while it is answered.
    let mut running =
        CALLS.with_borrow_mut(Vec::pop).expect("only a running guest calls an import");
    let guest = &mut Access { instance: running.instance, state: &mut running.state };
    let result = match import {
        0 => imports::query(guest, a, b),
        1 => imports::answer(guest, a).map(|()| 0),
        2 => imports::log(guest, a, b).map(|()| 0),
        3 => imports::panic(guest, a, b).map(|()| 0),
        _ => imports::read_script(guest, a, b, c, d, e),
    };
    let returned = result.as_ref().map_or(-1.0, |&value| f64::from(value));
    running.failure = result.err();
    CALLS.with_borrow_mut(|calls| calls.push(running));
    returned
}
