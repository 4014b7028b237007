//! Makes the mods of a bundle ready to play.

use crate::runtime::Browser;
use shiver_engine::browser::Bundle;
use shiver_engine::content::{self, ModFiles, ModIdentity, unpack};
use shiver_engine::diagnostic::Result;
use shiver_engine::game::Library;
use shiver_engine::sandbox::Sandbox;
use std::path::Path;
use std::rc::Rc;

pub fn load_library(bundle: &Bundle) -> Result<Library> {
    let mut files = Vec::new();
    for bundled in &bundle.mods {
        let unpacked = unpack(Path::new(&*bundled.id), &bundled.pack.0)?;
        files.push(ModFiles { is_extra: bundled.is_extra, ..unpacked });
    }
    let mut content = content::load(files)?;
    for info in &mut content.defs.mods {
        if let Some(bundled) = bundle.mods.iter().find(|bundled| bundled.id == info.id) {
            info.module = bundled.code_hash.clone();
        }
    }
    // The author was warned of these by `shiver export`, and a player can do nothing about them.
    content.warnings.clear();

    let runtime = Browser { interpreter: bundle.interpreter.0.clone() };
    let sandbox = Sandbox::new(runtime, &content.modules, |loader, modules| {
        modules.iter().map(|module| loader.load(module)).collect()
    })?;
    let mut bundled = Vec::new();
    for (id, version) in &bundle.comes_with_shiver {
        bundled.push(ModIdentity { id: id.clone(), version: version.to_string() });
    }
    Ok(Library { bundled: bundled.into(), ..Library::new(content, Rc::new(sandbox))? })
}
