//! What the sandbox needs of a WebAssembly engine.

use crate::content::{Module, ModuleBytes, Scripts};
use crate::diagnostic::Diagnostic;
use crate::rules::{CallFailure, QueryHandler};
use shiver_sdk::abi::{Description, Reply, View};
use shiver_sdk::{Id, Text};
use std::borrow::Cow;
use std::ptr::NonNull;
use std::sync::Arc;

/// A module's start function is exported under this name, so that it can be called with fuel of its own.
pub const START_EXPORT: &str = "\0start";
/// The interpreter has this one export for every hook.
pub const LUA_HOOK_EXPORT: &str = "shiver_lua_hook";

/// A WebAssembly engine. The message of each error here is worded to follow the module's name.
pub trait Runtime {
    type Module: RunnableModule;

    /// Compiles `bytes`, which are the code of `module`, and checks that they speak ABI 1.
    fn compile(&self, module: &Module, bytes: &ModuleBytes) -> Result<Self::Module, Diagnostic>;

    /// What the code of `module` said of itself, if the very same code has loaded here before.
    fn remembered_description(&self, _module: &Module) -> Option<Description> {
        None
    }

    fn remember_description(&self, _module: &Module, _description: &Description) {}

    /// Is told which mod's code is about to run, so that a waiting player can be told too.
    fn will_run(&self, _owner: &Id) {}

    /// Compiles the Lua interpreter.
    fn interpreter(&self) -> Result<Self::Module, Diagnostic>;

    /// Runs the hook that `view` is for, if the user has asked for its mod to run with no sandbox.
    fn call_unsandboxed(
        &self,
        _view: &View,
        _queries: &dyn QueryHandler,
    ) -> Option<UnsandboxedCall> {
        None
    }

    /// The engine's name and version, for the recording.
    fn name(&self) -> String;
}

pub struct UnsandboxedCall {
    pub reply: Result<Reply, CallFailure>,
    pub logs: Vec<Text>,
}

/// A module that has been compiled.
pub trait RunnableModule: Clone {
    type Instance: Instance;

    /// Whether it has the hook at this index of `Occasion::HOOKS`.
    fn has_hook(&self, index: usize) -> bool;

    fn has_export(&self, name: &str) -> bool;

    /// Makes an instance with fresh memory, gives it `MAX_START_FUEL`, and runs its start function.
    fn instantiate(&self) -> Result<Self::Instance, CallFailure>;

    /// Gives what [`Self::instantiate`] would, and may make it of `used` if that is quicker.
    fn renew(&self, used: Self::Instance) -> Result<Self::Instance, CallFailure> {
        drop(used);
        self.instantiate()
    }
}

/// A running instance. Its calls burn the fuel that it has been given.
///
/// A hook, or an export of the same type, returns the address of its reply in the high 32 bits and the
/// reply's length in the low 32.
pub trait Instance {
    fn access(&mut self) -> impl GuestAccess;

    /// Calls `shiver_buffer`, which returns the address at which to write a view of this length.
    fn call_buffer(&mut self, len: u32) -> Result<u32, CallFailure>;

    /// Calls the hook at this index of `Occasion::HOOKS`.
    fn call_hook(&mut self, index: usize, ptr: u32, len: u32) -> Result<u64, CallFailure>;

    /// Calls an export that has the type of a hook, and takes no view.
    fn call_export(&mut self, name: &str) -> Result<u64, CallFailure>;

    fn has_hook(&self, index: usize) -> bool;

    fn memory_size(&self) -> usize;

    /// Grows its memory to `size` bytes, if it is smaller.
    fn grow_memory_to(&mut self, size: usize) -> Result<(), CallFailure>;
}

/// The way to an instance's memory and fuel, between its calls or from inside one of its imports.
pub trait GuestAccess {
    fn state(&mut self) -> &mut GuestState;

    fn fuel(&self) -> u64;

    fn set_fuel(&mut self, fuel: u64);

    /// The bytes at `ptr`, unless any of them are outside the memory.
    fn read(&self, ptr: usize, len: usize) -> Option<Cow<'_, [u8]>>;

    /// Writes `bytes` at `ptr`, unless any of them would be outside the memory.
    fn write(&mut self, ptr: usize, bytes: &[u8]) -> Option<()>;

    /// Gives the guest the fuel for a new call.
    fn refuel(&mut self, fuel: u64) {
        self.state().fuel_limit = fuel;
        self.set_fuel(fuel);
    }
}

/// What the imported functions need in order to serve one guest.
#[derive(Default)]
pub struct GuestState {
    /// Set by `Guest::call`, and only while a hook runs. It is a pointer because an instance cannot
    /// borrow.
    pub(super) queries: Option<NonNull<dyn QueryHandler>>,
    pub(super) logs: Vec<Text>,
    /// The encoded answer to the last query, which the guest fetches with the import `answer`.
    pub(super) answer: Vec<u8>,
    /// What the Lua interpreter can read, while it loads a mod.
    pub(super) scripts: Option<Arc<Scripts>>,
    /// The fuel that the running call was given.
    pub fuel_limit: u64,
}
