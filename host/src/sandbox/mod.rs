//! Runs mods' code in wasmtime, with limits on its fuel, memory and stack.

mod cache;
mod effort;
mod engine;
mod failure;
mod guest;
mod imports;
mod inspect;
mod native;
mod program;

use crate::content::Module;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::rules::{CallOptions, CallResult, LogEntry, Mods, QueryHandler, TopicSet};
use guest::Guest;
use native::Native;
use program::Program;
use shiver_sdk::Id;
use shiver_sdk::abi::{Role, View};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

/// How many mods keep an instance between calls. With more, all start afresh.
const IDLE: usize = 12;
/// How many lines the mods may log in one command.
const LOG_LINES: usize = 200;

pub struct Sandbox {
    programs: BTreeMap<Id, Program>,
    natives: BTreeMap<Id, Native>,
    /// What each behaviour listens for, as far as that has been asked. It is asked very often.
    topics: RefCell<HashMap<Id, TopicSet, foldhash::fast::RandomState>>,
    all_topics: TopicSet,
    /// The instances that were made during this command and are not running.
    idle: RefCell<Vec<(Id, Guest)>>,
    logs: RefCell<Vec<LogEntry>>,
    /// The last view's bytes, kept for their capacity.
    scratch: Cell<Vec<u8>>,
}

impl Sandbox {
    /// Compiles `modules`, or loads them from `cache`, and asks each what it holds.
    pub fn new(modules: &[Module], cache: Option<&Path>) -> Result<Self> {
        let unusable =
            |error| Diagnostic::error(format!("cannot start the WebAssembly engine: {error:#}"));
        let linker = engine::new().and_then(|engine| imports::linker(&engine)).map_err(unusable)?;
        let (mut programs, mut problems) = (BTreeMap::new(), Vec::new());
        let loaded = in_parallel(modules, |module| Program::load(&linker, module, cache));
        for (module, loaded) in modules.iter().zip(loaded) {
            match loaded {
                Ok(program) => _ = programs.insert(module.owner.clone(), program),
                Err(problem) => problems.push(problem.at(&module.place)),
            }
        }
        Error::check(problems)?;
        let all_topics =
            programs.values().map(Program::all_topics).fold(TopicSet::default(), TopicSet::union);
        let (topics, idle, logs, scratch) = Default::default();
        let natives = BTreeMap::new();
        Ok(Self { programs, natives, topics, all_topics, idle, logs, scratch })
    }

    /// Runs the shared library at `path` in place of the module of the mod `owner`, with no limits.
    pub fn run_natively(&mut self, owner: Id, path: &Path) -> Result<()> {
        self.natives.insert(owner, Native::load(path)?);
        Ok(())
    }

    /// Takes a mod's instance out of reach while it runs, so that it is never entered twice.
    fn take_idle(&self, owner: &str) -> Option<Guest> {
        let mut idle = self.idle.borrow_mut();
        let place = idle.iter().position(|(id, _)| **id == *owner)?;
        Some(idle.swap_remove(place).1)
    }
}

/// What `work` makes of each of `items`, in their order. Two are done at a time where that can be.
fn in_parallel<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    // The mods that load last are built on the others, and tend to be the largest.
    let (first, second) = items.split_at(items.len() - items.len() / 3);
    let all = |items: &[T]| Vec::from_iter(items.iter().map(&work));
    std::thread::scope(|scope| {
        let other = std::thread::Builder::new().spawn_scoped(scope, || all(second));
        let mut done = all(first);
        done.extend(match other {
            Ok(other) => other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => all(second),
        });
        done
    })
}

impl Mods for Sandbox {
    fn refresh(&self) {
        self.idle.borrow_mut().clear();
        self.logs.borrow_mut().clear();
    }

    fn discard(&self, owner: &str) {
        self.take_idle(owner);
    }

    fn has(&self, part: &Id, role: Role) -> bool {
        self.programs
            .get(part.owner())
            .is_some_and(|program| program.topics(part.name(), role).is_some())
    }

    fn parts(&self, role: Role) -> Vec<Id> {
        let named =
            self.programs.iter().filter_map(|(owner, program)| Some((owner, program.parts(role)?)));
        named
            .flat_map(|(owner, names)| names.into_iter().map(|name| Id::from(name).within(owner)))
            .collect()
    }

    fn migration(&self, owner: &str) -> Option<Id> {
        let name = self
            .programs
            .get(owner)?
            .parts(Role::Migration)
            .map_or(Some("migration"), |names| names.first().copied());
        Some(Id::from(name?).within(owner)).filter(|part| self.has(part, Role::Migration))
    }

    fn topics(&self, part: &Id) -> TopicSet {
        *self.topics.borrow_mut().entry(part.clone()).or_insert_with(|| {
            let program = self.programs.get(part.owner());
            program.and_then(|it| it.topics(part.name(), Role::Behaviour)).unwrap_or_default()
        })
    }

    fn all_topics(&self) -> TopicSet {
        self.all_topics
    }

    fn call(&self, view: &View, options: CallOptions, queries: &dyn QueryHandler) -> CallResult {
        let Some((owner, program)) = self.programs.get_key_value(view.part.owner()) else {
            return CallResult { reply: Ok(Default::default()), fuel_used: 0 };
        };
        if let Some(native) = self.natives.get(owner) {
            let (called, logs) = native.call(view, queries);
            self.logs.borrow_mut().extend(
                logs.into_iter().map(|line| LogEntry { part: view.part.clone(), text: line }),
            );
            return called;
        }
        let idle = if options.throwaway { None } else { self.take_idle(owner) };
        let mut guest = match idle.map_or_else(|| Guest::new(program), Ok) {
            Ok(guest) => guest,
            Err(failure) => {
                return CallResult { reply: Err(failure), fuel_used: guest::START_FUEL };
            }
        };
        let mut bytes = self.scratch.take();
        let mut called = guest.call(view, &mut bytes, options.fuel, queries);
        self.scratch.set(bytes);
        called.fuel_used += guest.take_start_fuel();
        if !options.throwaway {
            let mut logs = self.logs.borrow_mut();
            let room = LOG_LINES.saturating_sub(logs.len());
            logs.extend(
                guest
                    .take_logs()
                    .take(room)
                    .map(|line| LogEntry { part: view.part.clone(), text: line }),
            );
            if called.reply.is_ok() {
                // A brain of the same mod that this one asked has left an instance of its own.
                self.discard(owner);
                let mut idle = self.idle.borrow_mut();
                if idle.len() == IDLE {
                    idle.clear();
                }
                idle.push((owner.clone(), guest));
            }
        }
        called
    }

    fn take_logs(&self) -> Vec<LogEntry> {
        self.logs.take()
    }

    fn engine(&self) -> String {
        format!("wasmtime {}", wasmtime::ModuleVersionStrategy::WasmtimeVersion.as_str())
    }
}
