//! Warns of a mod whose code is not what would run.

use super::stamp::{needs_building, stale_module_warning};
use crate::diagnostic::Diagnostic;
use std::path::Path;

/// A warning, if the mod in `folder` has code and a module that is missing or stale. Such a mod is
/// never built unasked, because building runs its code with no sandbox.
pub fn unbuilt_code_warning(folder: &Path) -> Option<Diagnostic> {
    if folder.join("mod.wasm").exists() {
        return stale_module_warning(folder);
    }
    if !needs_building(folder) {
        return None;
    }
    let folder = folder.display();
    let warning = Diagnostic::warning(format!("{folder} has code that has never been built"));
    Some(warning.hint(format!("if you trust it, run `shiver mod build {folder}`")))
}
