//! Tells whether a mod's module was built from its code as it is now.

use super::language::{CodeLanguage, code_files};
use crate::diagnostic::Diagnostic;
use shiver_builder::{Freshness, Stamp};
use std::path::Path;

const STAMP_SECTION: &str = "shiver.code";

/// The stamp that a module built from the code in `folder` would have now.
pub(super) fn current_stamp(folder: &Path) -> Stamp {
    Stamp::new(STAMP_SECTION, &code_files(folder))
}

/// A warning, if `shiver mod build` made the module in `folder` from other code than is there now.
pub fn stale_module_warning(folder: &Path) -> Option<Diagnostic> {
    if !is_stale(folder) {
        return None;
    }
    let message = format!("{} is older than its code", folder.join("mod.wasm").display());
    Some(Diagnostic::warning(message).hint(format!("run `shiver mod build {}`", folder.display())))
}

/// Whether the mod in `folder` has code, and a module that is missing or stale.
pub fn needs_building(folder: &Path) -> bool {
    CodeLanguage::of(folder).is_some() && (!folder.join("mod.wasm").exists() || is_stale(folder))
}

/// A module without a stamp was built in some other way, and is never called stale.
fn is_stale(folder: &Path) -> bool {
    let path = folder.join("mod.wasm");
    if CodeLanguage::of(folder).is_none() || !path.is_file() {
        return false;
    }
    let Ok(module) = std::fs::read(&path) else { return false };
    current_stamp(folder).freshness_of(&module) == Freshness::Stale
}
