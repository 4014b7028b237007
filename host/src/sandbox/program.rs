//! One mod's module: compiled, checked against the ABI, and asked what it holds.

use super::cache;
use super::guest::Guest;
use super::imports::Session;
use crate::content::Module;
use crate::diagnostic::Diagnostic;
use crate::rules::{CallFailure, TopicSet};
use shiver_sdk::Id;
use shiver_sdk::abi::{ABI, API, Occasion, Role};
use std::path::Path;
use wasmtime::{ExternType, InstancePre, Linker, ModuleExport, ValType};

pub struct Program {
    pub template: InstancePre<Session>,
    pub memory: ModuleExport,
    pub buffer: ModuleExport,
    pub hooks: [Option<ModuleExport>; Occasion::HOOKS.len()],
    /// `None` if it does not describe itself, in which case any name may be a part.
    parts: Option<Vec<(Id, Role, TopicSet)>>,
}

const REBUILD: &str = "build it with the SDK's `export!`, as a `cdylib`";

impl Program {
    pub fn load(
        linker: &Linker<Session>,
        module: &Module,
        cache: Option<&Path>,
    ) -> Result<Self, Diagnostic> {
        Self::link(linker, module, cache).and_then(Self::question).map_err(|problem| {
            Diagnostic::error(format!("the mod.wasm of `{}` {}", module.owner, problem.message()))
                .hint(problem.hint_text())
        })
    }

    fn link(
        linker: &Linker<Session>,
        module: &Module,
        cache: Option<&Path>,
    ) -> Result<Self, Diagnostic> {
        let compiled = cache::compile(linker.engine(), module, cache)?;
        // wasmtime keeps a memory's first state in a file of its own, and the system can refuse that.
        compiled.initialize_copy_on_write_image().map_err(|error| {
            Diagnostic::error(format!("cannot be given its memory: {error:#}")).hint(
                "the mod is not at fault: see whether `ulimit` caps the size or number of files",
            )
        })?;
        let template = linker.instantiate_pre(&compiled).map_err(|error| {
            Diagnostic::error(format!("has an import of the wrong type: {error:#}")).hint(REBUILD)
        })?;
        let function = |name: &str, params: usize, result: ValType| match compiled.get_export(name)
        {
            None => Ok(None),
            Some(ExternType::Func(ty))
                if ty.params().len() == params
                    && ty.params().all(|param| param.is_i32())
                    && ty.results().len() == 1
                    && ty.results().all(|found| ValType::eq(&found, &result)) =>
            {
                Ok(compiled.get_export_index(name))
            }
            Some(_) => Err(Diagnostic::error(format!("exports `{name}` with the wrong type"))
                .hint(format!(
                    "it must be a function ({}) -> {result}",
                    ["i32"; 2][..params].join(", ")
                ))),
        };
        let missing =
            |name: &str| Diagnostic::error(format!("does not export `{name}`")).hint(REBUILD);
        function("shiver_abi", 0, ValType::I32)?.ok_or_else(|| missing("shiver_abi"))?;
        // Another ABI may have other exports, so its number is read before they are looked at.
        let abi = Guest::abi(&template).map_err(failed_to_start)?;
        if abi != ABI {
            return Err(Diagnostic::error(format!(
                "is built for ABI {abi}, and this Shiver speaks ABI {ABI}"
            ))
            .hint("update Shiver, or build the mod with this version's SDK"));
        }
        let memory = compiled.get_export("memory").filter(|export| export.memory().is_some());
        let mut hooks = [None; Occasion::HOOKS.len()];
        for (hook, name) in hooks.iter_mut().zip(Occasion::HOOKS) {
            *hook = function(name, 2, ValType::I64)?;
        }
        function("shiver_describe", 2, ValType::I64)?;
        Ok(Self {
            memory: memory
                .and(compiled.get_export_index("memory"))
                .ok_or_else(|| missing("memory"))?,
            buffer: function("shiver_buffer", 1, ValType::I32)?
                .ok_or_else(|| missing("shiver_buffer"))?,
            template,
            hooks,
            parts: None,
        })
    }

    fn question(mut self) -> Result<Self, Diagnostic> {
        if let Some(description) =
            Guest::new(&self).and_then(Guest::describe).map_err(failed_to_start)?
        {
            if description.api > API {
                return Err(Diagnostic::error(format!(
                    "needs API level {}, and this Shiver has level {API}",
                    description.api
                ))
                .hint("update Shiver"));
            }
            let parts = description.parts.into_iter().take(10_000);
            self.parts = Some(
                parts
                    .map(|part| (part.name, part.role, part.topics.into_iter().collect()))
                    .collect(),
            );
        }
        Ok(self)
    }

    pub fn parts(&self, role: Role) -> Option<Vec<&str>> {
        Some(
            self.parts
                .as_ref()?
                .iter()
                .filter(|part| part.1 == role)
                .map(|part| &*part.0)
                .collect(),
        )
    }

    /// What the part `name` listens for, if it can be called in `role`.
    pub fn topics(&self, name: &str, role: Role) -> Option<TopicSet> {
        let Some(parts) = &self.parts else {
            let exports = |hook| {
                Occasion::HOOKS
                    .iter()
                    .zip(&self.hooks)
                    .any(|(name, export)| *name == hook && export.is_some())
            };
            return match role {
                Role::Brain => exports("on_monster_turn"),
                Role::Generator => exports("on_generate_level"),
                Role::Migration => exports("on_migrate"),
                Role::Encounter => exports("on_encounter_start"),
                Role::Bot => exports("on_bot_turn"),
                _ => true,
            }
            .then_some(TopicSet::ALL);
        };
        parts.iter().find(|part| *part.0 == *name && part.1 == role).map(|part| part.2)
    }

    pub fn all_topics(&self) -> TopicSet {
        let listed = |parts: &Vec<(Id, Role, TopicSet)>| {
            parts.iter().map(|part| part.2).fold(TopicSet::default(), TopicSet::union)
        };
        self.parts.as_ref().map_or(TopicSet::ALL, listed)
    }
}

fn failed_to_start(failure: CallFailure) -> Diagnostic {
    Diagnostic::error(format!("{} as it started: {}", failure.cause.words().1, failure.detail))
        .hint("its start function, `shiver_abi` and `shiver_describe` must return quickly")
}
