//! Each mod's code, which is made ready to run no sooner than it has to be.
//!
//! To start a game, it is enough to know which parts each mod holds. The platform remembers that for
//! code which has loaded before, and such code is loaded again only when one of its parts is called.

use super::compiled_mod::CompiledMod;
use super::part_list::PartList;
use super::runtime::Runtime;
use crate::content::{Code, Module};
use crate::diagnostic::Diagnostic;
use std::cell::OnceCell;
use std::sync::OnceLock;

/// Makes code ready to run.
pub struct CodeLoader<R: Runtime> {
    pub(super) runtime: R,
    /// It is compiled when the first script needs it.
    interpreter: OnceLock<Result<R::Module, Diagnostic>>,
}

impl<R: Runtime> CodeLoader<R> {
    pub(super) fn new(runtime: R) -> Self {
        Self { runtime, interpreter: OnceLock::new() }
    }

    pub(super) fn interpreter(&self) -> Result<&R::Module, Diagnostic> {
        let compiled = self.interpreter.get_or_init(|| self.runtime.interpreter());
        compiled.as_ref().map_err(|problem| about("the Lua interpreter", problem))
    }

    /// Compiles `module`, and asks it which parts it holds.
    pub fn load(&self, module: &Module) -> Result<CompiledMod<R::Module>, Diagnostic> {
        self.runtime.will_run(&module.owner);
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

pub struct ModCode<R: Runtime> {
    pub module: Module,
    /// It holds `None` if the code does not load.
    parts: OnceCell<Option<PartList>>,
    compiled: OnceCell<Result<CompiledMod<R::Module>, Diagnostic>>,
}

impl<R: Runtime> ModCode<R> {
    /// Code that is not loaded yet, with its parts if the platform remembers them.
    pub fn new(module: &Module, runtime: &R) -> Self {
        let parts = match runtime.remembered_description(module) {
            Some(description) => OnceCell::from(Some(PartList::described(&description))),
            None => OnceCell::new(),
        };
        Self { module: module.clone(), parts, compiled: OnceCell::new() }
    }

    /// Its parts, if those are known without loading it.
    pub fn known_parts(&self) -> Option<&PartList> {
        self.parts.get()?.as_ref()
    }

    /// Takes what `loader` has made of this code elsewhere.
    pub fn set_compiled(&mut self, compiled: CompiledMod<R::Module>, loader: &CodeLoader<R>) {
        self.compiled = OnceCell::from(Ok(compiled));
        self.parts(loader);
    }

    /// Its parts, or `None` if it does not load.
    pub fn parts(&self, loader: &CodeLoader<R>) -> Option<&PartList> {
        let parts = self.parts.get_or_init(|| {
            let compiled = self.compiled(loader).ok()?;
            if let Some(description) = &compiled.description {
                loader.runtime.remember_description(&self.module, description);
            }
            Some(compiled.part_list())
        });
        parts.as_ref()
    }

    pub fn compiled(&self, loader: &CodeLoader<R>) -> Result<&CompiledMod<R::Module>, &Diagnostic> {
        self.compiled.get_or_init(|| loader.load(&self.module)).as_ref()
    }
}
