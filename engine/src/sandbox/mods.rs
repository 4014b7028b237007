//! Implements the trait [`Mods`]: sends each call to its mod, and keeps instances between calls.

use super::compiled_mod::CompiledMod;
use super::instances::{Instances, ModInstance};
use super::limits::{MAX_LOG_LINES, MAX_START_FUEL};
use super::lua::console_script;
use super::runtime::Runtime;
use crate::content::{Code, MAIN_SCRIPT, Module};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::rules::{CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet};
use crate::world::Cause;
use shiver_sdk::abi::{Reply, Role, View};
use shiver_sdk::{Id, Text};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

/// The code of all the loaded mods.
pub struct Sandbox<R: Runtime> {
    compiled_mods: BTreeMap<Id, CompiledMod<R::Module>>,
    /// The extras, whose code is loaded when it is first needed.
    extras: BTreeMap<Id, Extra<R::Module>>,
    /// What each behaviour listens for. The rules ask this very often, so each answer is kept.
    topic_cache: RefCell<HashMap<Id, TopicSet, foldhash::fast::RandomState>>,
    all_topics: TopicSet,
    instances: RefCell<Instances<R::Module>>,
    loader: CodeLoader<R>,
    logs: RefCell<Vec<LogEntry>>,
    /// The last view's bytes, which are kept for their capacity.
    view_bytes: Cell<Vec<u8>>,
}

struct Extra<M> {
    module: Module,
    compiled: OnceCell<Result<CompiledMod<M>, Diagnostic>>,
}

/// Makes code ready to run.
pub struct CodeLoader<R: Runtime> {
    runtime: R,
    /// It is compiled when the first script needs it.
    interpreter: OnceLock<Result<R::Module, Diagnostic>>,
}

impl<R: Runtime> CodeLoader<R> {
    fn interpreter(&self) -> Result<&R::Module, Diagnostic> {
        let compiled = self.interpreter.get_or_init(|| self.runtime.interpreter());
        compiled.as_ref().map_err(|problem| about("the Lua interpreter", problem))
    }

    /// Compiles `module`, and asks it which parts it holds.
    pub fn load(&self, module: &Module) -> Result<CompiledMod<R::Module>, Diagnostic> {
        match &module.code {
            Code::Module(bytes) => {
                let compiled =
                    self.runtime.compile(module, bytes).and_then(CompiledMod::from_module);
                compiled.map_err(|problem| {
                    about(&format!("the mod.wasm of `{}`", module.owner), &problem)
                })
            }
            Code::Scripts(scripts) => CompiledMod::from_scripts(self.interpreter()?, scripts),
        }
    }
}

fn about(subject: &str, problem: &Diagnostic) -> Diagnostic {
    Diagnostic::error(format!("{subject} {}", problem.message())).hint(problem.hint_text())
}

impl<R: Runtime> Sandbox<R> {
    /// `load_all` has the loader load each of some modules, on as many threads as the platform likes.
    pub fn new(
        runtime: R,
        modules: &[Module],
        load_all: impl FnOnce(
            &CodeLoader<R>,
            &[&Module],
        ) -> Vec<Result<CompiledMod<R::Module>, Diagnostic>>,
    ) -> Result<Self> {
        let loader = CodeLoader { runtime, interpreter: OnceLock::new() };
        let mut extras = BTreeMap::new();
        for module in modules.iter().filter(|module| module.is_extra) {
            let extra = Extra { module: module.clone(), compiled: OnceCell::new() };
            extras.insert(module.owner.clone(), extra);
        }
        let modules: Vec<&Module> = modules.iter().filter(|module| !module.is_extra).collect();
        let results = load_all(&loader, &modules);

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

        let mut all_topics = TopicSet::default();
        for compiled in compiled_mods.values() {
            all_topics = all_topics.union(compiled.all_topics());
        }
        Ok(Self {
            compiled_mods,
            extras,
            topic_cache: RefCell::default(),
            all_topics,
            instances: RefCell::new(Instances::new()),
            loader,
            logs: RefCell::default(),
            view_bytes: Cell::default(),
        })
    }

    /// The code of the mod `owner`, if it has any.
    fn code_of(&self, owner: &str) -> Option<Result<&CompiledMod<R::Module>, &Diagnostic>> {
        let Some(extra) = self.extras.get(owner) else {
            return self.compiled_mods.get(owner).map(Ok);
        };
        Some(extra.compiled.get_or_init(|| self.loader.load(&extra.module)).as_ref())
    }

    fn compiled(&self, owner: &str) -> Option<&CompiledMod<R::Module>> {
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
    fn keep_logs(&self, part: &Id, lines: Vec<Text>) {
        let mut logs = self.logs.borrow_mut();
        let room = MAX_LOG_LINES.saturating_sub(logs.len());
        for text in lines.into_iter().take(room) {
            logs.push(LogEntry { part: part.clone(), text });
        }
    }
}

impl<R: Runtime> Mods for Sandbox<R> {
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
        if let Some(call) = self.loader.runtime.call_unsandboxed(view, queries) {
            // No limit applies, not even to the log.
            let entries =
                call.logs.into_iter().map(|text| LogEntry { part: view.part.clone(), text });
            self.logs.borrow_mut().extend(entries);
            return CallResult { reply: call.reply, fuel_used: 0 };
        }

        let idle =
            if options.throwaway { None } else { self.instances.borrow_mut().take_idle(owner) };
        let mut instance = match idle {
            Some(instance) => instance,
            None => match compiled.fresh_guest(self.instances.borrow_mut().take_spare(owner)) {
                Ok(guest) => {
                    ModInstance { owner: owner.into(), guest, is_reusable: compiled.has_scripts() }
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
        self.loader.runtime.name()
    }
}
