//! Implements the trait [`Mods`]: sends each call to its mod, and keeps instances between calls.

use super::compiled_mod::CompiledMod;
use super::instances::{Instances, ModInstance};
use super::limits::{MAX_LOG_LINES, MAX_START_FUEL};
use super::lua::console_script;
use super::mod_code::{CodeLoader, ModCode};
use super::part_list::PartList;
use super::runtime::Runtime;
use crate::content::{MAIN_SCRIPT, Module};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::rules::{CallFailure, CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet};
use crate::world::Cause;
use shiver_sdk::abi::{Reply, Role, View};
use shiver_sdk::{Id, Text};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};

/// The code of all the loaded mods.
pub struct Sandbox<R: Runtime> {
    code: BTreeMap<Id, ModCode<R>>,
    /// Why the first code that was called, and would not load, did not.
    load_failure: OnceCell<Diagnostic>,
    /// What each behaviour listens for. The rules ask this very often, so each answer is kept.
    topic_cache: RefCell<HashMap<Id, TopicSet, foldhash::fast::RandomState>>,
    all_topics: TopicSet,
    instances: RefCell<Instances<R::Module>>,
    loader: CodeLoader<R>,
    logs: RefCell<Vec<LogEntry>>,
    /// The last view's bytes, which are kept for their capacity.
    view_bytes: Cell<Vec<u8>>,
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
        let loader = CodeLoader::new(runtime);
        let mut code = Vec::new();
        for module in modules {
            code.push(ModCode::new(module, &loader.runtime));
        }

        // Code that has never loaded may have a mistake, unless it is an extra's.
        let mut unchecked: Vec<&mut ModCode<R>> = code.iter_mut().collect();
        unchecked.retain(|code| code.known_parts().is_none() && !code.module.is_extra);
        let to_load: Vec<&Module> = unchecked.iter().map(|code| &code.module).collect();
        let results = load_all(&loader, &to_load);
        let mut problems = Vec::new();
        for (code, result) in unchecked.into_iter().zip(results) {
            match result {
                Ok(compiled) => code.set_compiled(compiled, &loader),
                Err(problem) => problems.push(problem.at(&code.module.location)),
            }
        }
        Error::check(problems)?;

        let mut all_topics = TopicSet::default();
        for code in &code {
            let topics = code.known_parts().map_or(TopicSet::ALL, PartList::all_topics);
            all_topics = all_topics.union(topics);
        }
        Ok(Self {
            code: code.into_iter().map(|code| (code.module.owner.clone(), code)).collect(),
            load_failure: OnceCell::new(),
            topic_cache: RefCell::default(),
            all_topics,
            instances: RefCell::new(Instances::new()),
            loader,
            logs: RefCell::default(),
            view_bytes: Cell::default(),
        })
    }

    fn part_list(&self, owner: &str) -> Option<&PartList> {
        self.code.get(owner)?.parts(&self.loader)
    }

    /// The parts in `role` of the extras, or else of all the other mods.
    fn parts_in(&self, role: Role, of_extras: bool) -> Vec<Id> {
        let mut parts = Vec::new();
        for (owner, code) in self.code.iter().filter(|(_, code)| code.module.is_extra == of_extras)
        {
            let names = code.parts(&self.loader).and_then(|list| list.names(role));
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
        self.part_list(part.owner()).is_some_and(|list| list.topics(part.name(), role).is_some())
    }

    fn parts(&self, role: Role) -> Vec<Id> {
        [self.parts_in(role, false), self.parts_in(role, true)].concat()
    }

    fn parts_named(&self, role: Role, name: &str) -> Vec<Id> {
        let mut parts = self.parts_in(role, false);
        if !parts.iter().any(|part| part.name() == name) {
            parts = self.parts_in(role, true);
        }
        parts.retain(|part| part.name() == name);
        parts
    }

    fn migration(&self, owner: &str) -> Option<Id> {
        let name = match self.part_list(owner)?.names(Role::Migration) {
            Some(names) => *names.first()?,
            // A module that does not describe itself answers to any name.
            None => "migration",
        };
        let part = Id::from(name).within(owner);
        if self.has(&part, Role::Migration) { Some(part) } else { None }
    }

    fn topics(&self, part: &Id) -> TopicSet {
        let look_up = || {
            let list = self.part_list(part.owner())?;
            let in_role = |role| list.topics(part.name(), role);
            in_role(Role::Behaviour).or_else(|| in_role(Role::Rules))
        };
        if let Some(&topics) = self.topic_cache.borrow().get(part) {
            return topics;
        }
        let topics = look_up().unwrap_or_default();
        self.topic_cache.borrow_mut().insert(part.clone(), topics);
        topics
    }

    fn all_topics(&self) -> TopicSet {
        self.all_topics
    }

    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        let owner = view.part.owner();
        let Some(code) = self.code.get(owner) else {
            return CallResult { reply: Ok(Reply::default()), fuel_used: 0 };
        };
        self.loader.runtime.will_run(&code.module.owner);
        let compiled = match code.compiled(&self.loader) {
            Ok(compiled) => compiled,
            Err(problem) => {
                self.load_failure.get_or_init(|| problem.clone());
                let failure = CallFailure::new(Cause::Panic, problem.brief());
                return CallResult { reply: Err(failure), fuel_used: 0 };
            }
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
                Ok(guest) => ModInstance { owner: code.module.owner.clone(), guest },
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

    fn load_failure(&self) -> Option<Diagnostic> {
        self.load_failure.get().cloned()
    }

    fn takes_brief_views(&self, owner: &str) -> bool {
        self.part_list(owner).is_some_and(PartList::takes_brief_views)
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        self.logs.take()
    }

    fn engine(&self) -> String {
        self.loader.runtime.name()
    }
}
