//! A set of mods that is ready to play: their definitions, and their code in the sandbox.

use crate::content::{self, Content, ModFiles, PartUse};
use crate::diagnostic::{Diagnostic, Error, Result, suggest};
use crate::rules::Mods;
use crate::sandbox::Sandbox;
use shiver_sdk::Id;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Clone)]
pub struct Library {
    pub content: Content,
    pub mods: Rc<dyn Mods>,
}

impl Library {
    /// The bundled mods and those in `folders`, each of which replaces any earlier one of its id.
    pub fn load(folders: &[PathBuf], cache: Option<&Path>) -> Result<Self> {
        Self::sandboxed(Self::content(folders)?, cache)
    }

    pub fn content(folders: &[PathBuf]) -> Result<Content> {
        let mut files = ModFiles::bundled();
        for folder in folders {
            files.push(ModFiles::read(folder)?);
        }
        content::load(files)
    }

    pub fn sandboxed(content: Content, cache: Option<&Path>) -> Result<Self> {
        let sandbox = Sandbox::new(&content.modules, cache)?;
        Self::new(content, Rc::new(sandbox))
    }

    /// Fails if the data names a part that the code does not have.
    pub fn new(content: Content, mods: Rc<dyn Mods>) -> Result<Self> {
        let library = Self { content, mods };
        library.check_parts(&library.content.parts).map(|()| library)
    }

    pub fn check_parts(&self, parts: &[PartUse]) -> Result<()> {
        let missing = parts.iter().filter(|part| !self.mods.has(&part.id, part.role));
        Error::check(missing.take(100).map(|part| self.explain(part)).collect())
    }

    fn explain(&self, part: &PartUse) -> Diagnostic {
        let (owner, word) = (part.id.owner(), part.word);
        let all = self.mods.parts(part.role);
        let as_written = all.iter().map(|id| {
            if id.owner() == owner && !part.place.text().contains(':') { id.name() } else { id }
        });
        let near = suggest(&part.id, as_written);
        let hint = if near.starts_with("did") {
            near
        } else if !self.content.defs.has_mod(owner) {
            format!("no mod `{owner}` is loaded: name its folder with --mod")
        } else if self.content.modules.iter().all(|module| *module.owner != *owner) {
            format!(
                "`{owner}` has no mod.wasm: run `shiver mod build`, or use another mod's {word} ({near})"
            )
        } else {
            let own = all.iter().filter(|id| id.owner() == owner).map(Id::name);
            format!(
                "add it to `export!(…)` and run `shiver mod build` ({})",
                suggest(part.id.name(), own)
            )
        };
        Diagnostic::error(format!("unknown {word} `{}`", part.id)).at(&part.place).hint(hint)
    }

    /// The game that `name` means, or the one whose rules a scenario has.
    pub fn scenario_game(&self, name: Option<&str>) -> Result<Id, Diagnostic> {
        match (name, &self.content.scenario_game) {
            (None, Some(game)) => Ok(game.clone()),
            (None, None) => {
                Err(Diagnostic::error("no mod names a `scenario_game`").hint("choose a game"))
            }
            (name, _) => self.game(name),
        }
    }

    /// The game that `name` means, or the default one.
    pub fn game(&self, name: Option<&str>) -> Result<Id, Diagnostic> {
        match name {
            Some(name) => self.content.defs.names().resolve("game", "", name),
            None => self.content.default_game.clone().ok_or_else(|| {
                Diagnostic::error("no mod names a `default_game`").hint("choose a game with --game")
            }),
        }
    }
}
