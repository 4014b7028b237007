//! Implements the trait [`Mods`]: sends each call to its mod, and keeps instances between calls.

use super::compiled_mod::CompiledMod;
use super::engine::new_engine;
use super::imports::new_linker;
use super::instances::{Instance, Instances};
use super::limits::{MAX_LOG_LINES, MAX_START_FUEL};
use super::lua::{Interpreter, console_script};
use super::native::NativeLibrary;
use super::state::GuestState;
use crate::content::{Code, MAIN_SCRIPT, Module};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::rules::{CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet};
use crate::world::Cause;
use shiver_sdk::abi::{Reply, Role, View};
use shiver_sdk::{Id, Text};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use wasmtime::Linker;

/// The code of all the loaded mods.
pub struct Sandbox {
    compiled_mods: BTreeMap<Id, CompiledMod>,
    /// The extras, whose code is loaded when it is first needed.
    extras: BTreeMap<Id, Extra>,
    /// The shared libraries that run in place of some mods' modules.
    native_libraries: BTreeMap<Id, NativeLibrary>,
    /// What each behaviour listens for. The rules ask this very often, so each answer is kept.
    topic_cache: RefCell<HashMap<Id, TopicSet, foldhash::fast::RandomState>>,
    all_topics: TopicSet,
    instances: RefCell<Instances>,
    loader: CodeLoader,
    logs: RefCell<Vec<LogEntry>>,
    /// The last view's bytes, which are kept for their capacity.
    view_bytes: Cell<Vec<u8>>,
}

struct Extra {
    module: Module,
    compiled: OnceCell<Result<CompiledMod, Diagnostic>>,
}

/// Makes code ready to run.
struct CodeLoader {
    linker: Linker<GuestState>,
    cache: Option<PathBuf>,
    /// It is compiled when the first script needs it.
    interpreter: OnceLock<Result<Interpreter, Diagnostic>>,
}

impl CodeLoader {
    fn interpreter(&self) -> Result<&Interpreter, Diagnostic> {
        let load = || Interpreter::load(&self.linker, self.cache.as_deref());
        self.interpreter.get_or_init(load).as_ref().map_err(Clone::clone)
    }

    fn load(&self, module: &Module) -> Result<CompiledMod, Diagnostic> {
        match &module.code {
            Code::Module(bytes) => {
                CompiledMod::from_module(&self.linker, module, bytes, self.cache.as_deref())
            }
            Code::Scripts(scripts) => CompiledMod::from_scripts(self.interpreter()?, scripts),
        }
    }
}

impl Sandbox {
    /// Compiles `modules`, or loads them from `cache`, and asks each which parts it holds.
    pub fn new(modules: &[Module], cache: Option<&Path>) -> Result<Self> {
        let linker = new_engine().and_then(|engine| new_linker(&engine)).map_err(|error| {
            Diagnostic::error(format!("cannot start the WebAssembly engine: {error:#}"))
        })?;
        let loader =
            CodeLoader { linker, cache: cache.map(Path::to_owned), interpreter: OnceLock::new() };
        let mut extras = BTreeMap::new();
        for module in modules.iter().filter(|module| module.is_extra) {
            let extra = Extra { module: module.clone(), compiled: OnceCell::new() };
            extras.insert(module.owner.clone(), extra);
        }
        let modules: Vec<&Module> = modules.iter().filter(|module| !module.is_extra).collect();
        let results = load_on_two_threads(&modules, |module| loader.load(module));

        let mut compiled_mods = BTreeMap::new();
        let mut problems = Vec::new();
        for (module, result) in modules.iter().zip(results) {
            match result {
                Ok(compiled) => {
                    compiled_mods.insert(module.owner.clone(), compiled);
                }
                Err(problem) => problems.push(problem.at(&module.location)),
            }
        }
        Error::check(problems)?;

        let mut native_libraries = BTreeMap::new();
        for module in modules {
            if let Some(path) = &module.native_library {
                native_libraries.insert(module.owner.clone(), NativeLibrary::load(path)?);
            }
        }

        let mut all_topics = TopicSet::default();
        for compiled in compiled_mods.values() {
            all_topics = all_topics.union(compiled.all_topics());
        }
        Ok(Self {
            compiled_mods,
            extras,
            native_libraries,
            topic_cache: RefCell::default(),
            all_topics,
            instances: RefCell::default(),
            loader,
            logs: RefCell::default(),
            view_bytes: Cell::default(),
        })
    }

    /// The code of the mod `owner`, if it has any.
    fn code_of(&self, owner: &str) -> Option<Result<&CompiledMod, &Diagnostic>> {
        let Some(extra) = self.extras.get(owner) else {
            return self.compiled_mods.get(owner).map(Ok);
        };
        Some(extra.compiled.get_or_init(|| self.loader.load(&extra.module)).as_ref())
    }

    fn compiled(&self, owner: &str) -> Option<&CompiledMod> {
        self.code_of(owner)?.ok()
    }

    fn parts_of<'a>(&self, owners: impl Iterator<Item = &'a Id>, role: Role) -> Vec<Id> {
        let mut parts = Vec::new();
        for owner in owners {
            let names = self.compiled(owner).and_then(|compiled| compiled.part_names(role));
            for name in names.unwrap_or_default() {
                parts.push(Id::from(name).within(owner));
            }
        }
        parts
    }

    /// Adds what `part` logged, as far as there is room in this command's log.
    fn keep_logs(&self, part: &Id, lines: impl Iterator<Item = Text>) {
        let mut logs = self.logs.borrow_mut();
        let room = MAX_LOG_LINES.saturating_sub(logs.len());
        for text in lines.take(room) {
            logs.push(LogEntry { part: part.clone(), text });
        }
    }

    /// Runs a hook in a shared library. No limit applies, not even to the log.
    fn call_native(
        &self,
        library: &NativeLibrary,
        view: &View,
        queries: &dyn QueryHandler,
    ) -> CallResult {
        let outcome = library.call(view, queries);
        let mut logs = self.logs.borrow_mut();
        for text in outcome.logs {
            logs.push(LogEntry { part: view.part.clone(), text });
        }
        CallResult { reply: outcome.reply, fuel_used: 0 }
    }
}

impl Mods for Sandbox {
    fn refresh(&self) {
        self.instances.borrow_mut().retire_all();
        self.logs.borrow_mut().clear();
    }

    fn discard(&self, owner: &str) {
        self.instances.borrow_mut().retire_mod(owner);
    }

    fn has(&self, part: &Id, role: Role) -> bool {
        let compiled = self.compiled(part.owner());
        compiled.is_some_and(|compiled| compiled.topics(part.name(), role).is_some())
    }

    fn parts(&self, role: Role) -> Vec<Id> {
        self.parts_of(self.compiled_mods.keys().chain(self.extras.keys()), role)
    }

    fn parts_named(&self, role: Role, name: &str) -> Vec<Id> {
        let mut parts = self.parts_of(self.compiled_mods.keys(), role);
        if !parts.iter().any(|part| part.name() == name) {
            parts = self.parts_of(self.extras.keys(), role);
        }
        parts.retain(|part| part.name() == name);
        parts
    }

    fn migration(&self, owner: &str) -> Option<Id> {
        let name = match self.compiled(owner)?.part_names(Role::Migration) {
            Some(names) => *names.first()?,
            // A module that does not describe itself answers to any name.
            None => "migration",
        };
        let part = Id::from(name).within(owner);
        if self.has(&part, Role::Migration) { Some(part) } else { None }
    }

    fn topics(&self, part: &Id) -> TopicSet {
        let look_up = || {
            let compiled = self.compiled(part.owner())?;
            let in_role = |role| compiled.topics(part.name(), role);
            in_role(Role::Behaviour).or_else(|| in_role(Role::Rules))
        };
        let mut cache = self.topic_cache.borrow_mut();
        *cache.entry(part.clone()).or_insert_with(|| look_up().unwrap_or_default())
    }

    fn all_topics(&self) -> TopicSet {
        if self.extras.is_empty() { self.all_topics } else { TopicSet::ALL }
    }

    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        let owner = view.part.owner();
        let compiled = match self.code_of(owner) {
            Some(Ok(compiled)) => compiled,
            Some(Err(problem)) => {
                return CallResult {
                    reply: Err(CallFailure::new(Cause::Panic, problem.brief())),
                    fuel_used: 0,
                };
            }
            None => return CallResult { reply: Ok(Reply::default()), fuel_used: 0 },
        };
        if let Some(library) = self.native_libraries.get(owner) {
            return self.call_native(library, view, queries);
        }

        let idle =
            if options.throwaway { None } else { self.instances.borrow_mut().take_idle(owner) };
        let mut instance = match idle {
            Some(instance) => instance,
            None => match compiled.fresh_guest(self.instances.borrow_mut().take_spare(owner)) {
                Ok(guest) => {
                    Instance { owner: owner.into(), guest, is_reusable: compiled.has_scripts() }
                }
                Err(failure) => {
                    return CallResult { reply: Err(failure), fuel_used: MAX_START_FUEL };
                }
            },
        };
        let guest = &mut instance.guest;
        let mut view_bytes = self.view_bytes.take();
        let mut result = guest.call(view, &mut view_bytes, options.fuel, queries);
        self.view_bytes.set(view_bytes);
        result.fuel_used += guest.take_start_fuel();
        if !options.throwaway {
            self.keep_logs(&view.part, guest.take_logs());
        }

        match result.reply {
            // No hook ever runs again in an instance that has faulted.
            Err(failure) => result.reply = Err(compiled.explain(failure, guest)),
            Ok(_) if options.throwaway || compiled.is_littered(guest) => {
                self.instances.borrow_mut().retire(instance)
            }
            Ok(_) => self.instances.borrow_mut().keep_idle(instance),
        }
        result
    }

    fn evaluate(
        &self,
        expression: &str,
        view: &View,
        queries: &dyn QueryHandler,
    ) -> Result<Reply, String> {
        let script = console_script(expression);
        let compiled = self
            .loader
            .interpreter()
            .and_then(|interpreter| CompiledMod::from_scripts(interpreter, &script));
        let compiled = compiled.map_err(|problem| problem.brief())?;
        let mut guest = compiled.fresh_guest(None).map_err(|failure| failure.detail)?;
        let reply = guest.call(view, &mut Vec::new(), MAX_START_FUEL, queries).reply;
        reply.map_err(|failure| {
            // The script is not the modder's, so its name and line would only mislead.
            let detail = compiled.explain(failure, &mut guest).detail;
            let message = detail.strip_prefix(MAIN_SCRIPT).and_then(|rest| rest.split_once(": "));
            message.map_or(detail.as_str(), |(_line, message)| message).to_owned()
        })
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        self.logs.take()
    }

    fn engine(&self) -> String {
        format!("wasmtime {}", wasmtime::ModuleVersionStrategy::WasmtimeVersion.as_str())
    }
}

/// Calls `load` on each module, and returns the results in the modules' order. If no second thread
/// can be started, this one does all the work.
fn load_on_two_threads<T: Send>(modules: &[&Module], load: impl Fn(&Module) -> T + Sync) -> Vec<T> {
    // The mods that load last are built on the others and tend to be the largest, so the second
    // thread takes only a third.
    let (early, late) = modules.split_at(modules.len() - modules.len() / 3);
    let load_all = |modules: &[&Module]| -> Vec<T> { modules.iter().copied().map(&load).collect() };
    std::thread::scope(|scope| {
        let second_thread = std::thread::Builder::new().spawn_scoped(scope, || load_all(late));
        let mut results = load_all(early);
        let late_results = match second_thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => load_all(late),
        };
        results.extend(late_results);
        results
    })
}
