//! Compiles the interpreter, and has it load a mod's scripts. Its source is in `lua/`.

use super::fault::load_error;
use super::startup::StartupState;
use crate::content::{MAIN_SCRIPT, Scripts, hex, source_from_text};
use crate::diagnostic::Diagnostic;
use crate::sandbox::cache::{self, Binary};
use crate::sandbox::exports::Exports;
use crate::sandbox::guest::Guest;
use crate::sandbox::imports::link;
use crate::sandbox::state::GuestState;
use sha2::{Digest, Sha256};
use shiver_sdk::abi::Description;
use std::path::Path;
use std::sync::Arc;
use wasmtime::{InstancePre, Linker};

const INTERPRETER: &[u8] = include_bytes!("../../../lua/interpreter.wasm");
/// The fuel for compiling all of a mod's scripts and running their top levels.
const MAX_LOAD_FUEL: u64 = 2_000_000_000;

pub struct Interpreter {
    pub template: InstancePre<GuestState>,
    pub exports: Exports,
}

impl Interpreter {
    pub fn load(linker: &Linker<GuestState>, cache: Option<&Path>) -> Result<Self, Diagnostic> {
        Self::compile(linker, cache).map_err(|problem| {
            Diagnostic::error(format!("the Lua interpreter {}", problem.message()))
                .hint(problem.hint_text())
        })
    }

    fn compile(linker: &Linker<GuestState>, cache: Option<&Path>) -> Result<Self, Diagnostic> {
        let hash = hex(&Sha256::digest(INTERPRETER));
        let binary = Binary { bytes: &INTERPRETER.into(), hash: &hash, is_trusted: true };
        let compiled = cache::compile(linker.engine(), &binary, cache)?;
        let mut exports = Exports::find(&compiled)?;
        exports.hooks.fill(compiled.get_export_index("shiver_lua_hook"));
        Ok(Self { template: link(linker, &compiled)?, exports })
    }

    /// Runs the top level of `scripts`. Returns the parts that it made, and the memory that it left.
    pub fn run_top_level(
        &self,
        scripts: &Arc<Scripts>,
    ) -> Result<(Description, StartupState), Diagnostic> {
        let mut guest = Guest::new(&self.template, &self.exports).map_err(|failure| {
            Diagnostic::error(format!("the Lua interpreter cannot start: {}", failure.detail))
        })?;
        guest.state().scripts = Some(scripts.clone());
        match guest.ask("shiver_lua_load", MAX_LOAD_FUEL) {
            Ok(description) => Ok((description, StartupState::of(guest)?)),
            Err(failure) => Err(load_error(failure, &mut guest, scripts)),
        }
    }
}

/// A mod whose one part gives the value of `expression` as the only line of its `on_look`.
pub fn console_script(expression: &str) -> Arc<Scripts> {
    let text = format!(
        "shiver.behaviour('console').on_look = function(_, cx) \
        local player = cx:omniscient():player() return {{ shiver.show({expression}\n) }} end"
    );
    Arc::new([(MAIN_SCRIPT.into(), source_from_text("console", &text))].into())
}
