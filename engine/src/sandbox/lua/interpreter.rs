//! Has the interpreter load a mod's scripts. Its source is in `lua/`.

use super::fault::load_error;
use super::startup::StartupState;
use crate::content::{MAIN_SCRIPT, Scripts, source_from_text};
use crate::diagnostic::Diagnostic;
use crate::sandbox::guest::Guest;
use crate::sandbox::runtime::{GuestAccess, Instance, RunnableModule};
use shiver_sdk::abi::Description;
use std::sync::Arc;

/// The fuel for compiling all of a mod's scripts and running their top levels.
const MAX_LOAD_FUEL: u64 = 2_000_000_000;

/// Runs the top level of `scripts`. Returns the parts that it made, and the memory that it left.
pub fn run_top_level(
    interpreter: &impl RunnableModule,
    scripts: &Arc<Scripts>,
) -> Result<(Description, StartupState), Diagnostic> {
    let mut guest = Guest::new(interpreter).map_err(|failure| {
        Diagnostic::error(format!("the Lua interpreter cannot start: {}", failure.detail))
    })?;
    guest.instance.access().state().scripts = Some(scripts.clone());
    match guest.ask("shiver_lua_load", MAX_LOAD_FUEL) {
        Ok(description) => Ok((description, StartupState::of(guest)?)),
        Err(failure) => Err(load_error(failure, &mut guest, scripts)),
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
