//! Which mods a command loads, and how.

use super::report;
use crate::content::identify;
use crate::content::{Settings, set_from_flag};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{Home, load_content, read_mod};
use crate::game::Library;
use crate::sandbox::Sandbox;
use crate::workbench::{Code, build, build_native, needs_building, staleness};
use clap::Args;
use std::path::PathBuf;

#[derive(Args, Clone, Default)]
pub struct Mods {
    /// Load the mod in this folder or pack, in place of any other of its id; repeatable
    #[arg(long = "mod", value_name = "PATH")]
    pub folders: Vec<PathBuf>,
    /// Give a mod's setting a value; repeatable
    #[arg(long = "set", value_name = "ID=VALUE")]
    settings: Vec<String>,
    /// Build each Rust --mod as a shared library and run that, with NO SANDBOX, for a debugger
    #[arg(long, requires = "folders")]
    native: bool,
}

impl Mods {
    pub fn of(folders: &[PathBuf]) -> Self {
        Self { folders: folders.into(), ..Self::default() }
    }

    /// The bundled mods, those in `first`, and then those named.
    pub fn load(&self, first: impl IntoIterator<Item = PathBuf>) -> Result<Library> {
        let first: Vec<PathBuf> = first.into_iter().collect();
        if self.native {
            report::aside("warning: --native runs these mods with no sandbox and no limits");
        } else {
            first
                .iter()
                .chain(&self.folders)
                .filter_map(|folder| staleness(folder))
                .for_each(report::aside);
        }
        self.load_quietly(first, true)
    }

    /// The same with no warnings. A compiler's words are shown only if it is to be `loud`.
    pub fn load_quietly(&self, first: Vec<PathBuf>, loud: bool) -> Result<Library> {
        let natives = self
            .folders
            .iter()
            .filter(|folder| self.native && Code::of(folder) == Some(Code::Rust));
        // The module still says which parts there are.
        natives
            .clone()
            .filter(|folder| needs_building(folder))
            .try_for_each(|folder| build(folder, loud))?;
        let content = load_content(&[first, self.folders.clone()].concat())?;
        let mut shared_libraries = Vec::new();
        for folder in natives {
            shared_libraries.push((identify(&read_mod(folder)?)?.id, build_native(folder, loud)?));
        }
        let mut sandbox = Sandbox::new(&content.modules, Home::find_cache().as_deref())?;
        for (owner, path) in shared_libraries {
            sandbox.run_natively(owner, &path)?;
        }
        Library::new(content, std::rc::Rc::new(sandbox))
    }

    pub fn settings(&self, library: &Library) -> Result<Settings, Diagnostic> {
        self.settings.iter().map(|flag| set_from_flag(flag, &library.content.defs)).collect()
    }
}
