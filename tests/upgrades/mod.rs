//! A run that survives its mods being renamed, upgraded, switched off and removed.

mod levels;
mod lineage;
mod manual;
mod renames;
mod sequences;
mod warnings;

use crate::rig::Run;

/// Every warning of a run, as it is printed.
fn warnings_of(run: &Run) -> String {
    let warnings: Vec<String> = run.0.warnings().iter().map(ToString::to_string).collect();
    warnings.join("\n")
}

/// The definition of a monster that has these earlier ids.
fn monster(name: &str, was: &[&str]) -> String {
    format!("monster.{name} = {{ glyph = 'm', hp = 5, brain = 'core:hunter', was = {was:?} }}\n")
}

/// The manifest of a mod, which `data` ends.
fn manifest(id: &str, version: u32, data: &str) -> String {
    format!("id = {id:?}\nversion = \"{version}.0.0\"\n{data}")
}
