//! A set of mods that is ready to play: their definitions, and a way to call their code.

use crate::content::{Code, Content, ModIdentity, ModInfo, PartUse};
use crate::diagnostic::{Diagnostic, Error, Result, near_miss, suggest};
use crate::rules::Mods;
use crate::world::game_once_called;
use shiver_sdk::Id;
use shiver_sdk::abi::Role;
use std::rc::Rc;

const MAX_MISSING_PARTS_REPORTED: usize = 100;

#[derive(Clone)]
pub struct Library {
    pub content: Content,
    pub mods: Rc<dyn Mods>,
    /// The mods that come with Shiver. A player is not told when one of them is added or updated.
    pub bundled: Rc<[ModIdentity]>,
}

impl Library {
    /// Fails if the data names a part that the code does not have.
    pub fn new(content: Content, mods: Rc<dyn Mods>) -> Result<Self> {
        let library = Self { content, mods, bundled: Rc::new([]) };
        library.check_parts(&library.content.parts)?;
        Ok(library)
    }

    pub(super) fn is_bundled(&self, info: &ModInfo) -> bool {
        self.bundled.iter().any(|own| own.id == info.id && *own.version == *info.version)
    }

    /// Fails if any of `parts` is not in the mods' code.
    pub fn check_parts(&self, parts: &[PartUse]) -> Result<()> {
        // An extra is checked before it is shipped. To check it here would run its scripts.
        let unchecked = parts.iter().filter(|part| !self.content.defs.is_extra(&part.user));
        let missing = unchecked.filter(|part| !self.mods.has(&part.id, part.role));
        let mut problems = Vec::new();
        for part in missing.take(MAX_MISSING_PARTS_REPORTED) {
            let problem = Diagnostic::error(format!("unknown {} `{}`", part.role_name, part.id));
            problems.push(problem.at(&part.location).hint(self.hint_for_missing(part)));
        }
        Error::check(problems)
    }

    fn hint_for_missing(&self, part: &PartUse) -> String {
        let owner = part.id.owner();
        let existing = self.mods.parts(part.role);
        // A suggestion is spelt the way the author wrote the name: bare, or with its mod.
        let is_written_bare = !part.location.text().contains(':');
        let spellings = existing
            .iter()
            .map(|id| if is_written_bare && id.owner() == owner { id.name() } else { id });
        let suggestion = suggest(&part.id, spellings.clone());
        // A bare name that is only somewhat like another mod's is more likely a part that is yet to be made.
        let is_likely = |meant: &str| match meant.split_once(':') {
            Some((_, name)) if is_written_bare => strsim::osa_distance(name, part.id.name()) <= 1,
            _ => true,
        };
        if near_miss(&part.id, spellings).is_some_and(is_likely) {
            return suggestion;
        }
        if !self.content.defs.has_mod(owner) {
            return format!("no mod `{owner}` is loaded: name its folder with --mod");
        }
        let Some(module) = self.content.modules.iter().find(|module| *module.owner == *owner)
        else {
            return format!(
                "`{owner}` has no mod.wasm: run `shiver mod build`, write scripts/main.lua, or use another mod's {} ({suggestion})",
                part.role_name
            );
        };
        let own_names = existing.iter().filter(|id| id.owner() == owner).map(Id::name);
        let suggestion = suggest(part.id.name(), own_names);
        if let Code::Scripts(_) = module.code {
            let maker = match part.role {
                Role::Brain => "monster",
                Role::Encounter => "encounter",
                _ => part.role_name,
            };
            return format!(
                "make it with `shiver.{maker}({:?})`, in a script that main.lua requires ({suggestion})",
                part.id.name()
            );
        }
        format!("add it to `export!(…)` and run `shiver mod build` ({suggestion})")
    }

    /// The games that have levels, with the default one first and the extras last.
    pub fn playable_games(&self) -> Vec<Id> {
        let Content { defs, default_game, .. } = &self.content;
        let playable = defs.games.iter().filter(|(_, def)| !def.levels.is_empty());
        let mut games: Vec<Id> = playable.map(|(id, _)| id.clone()).collect();
        // `false` sorts before `true`.
        games.sort_by_key(|id| (Some(id) != default_game.as_ref(), defs.is_extra(id.owner())));
        games
    }

    /// The game that `name` means, or with no name the one whose rules a scenario has.
    pub fn scenario_game(&self, name: Option<&str>) -> Result<Id, Diagnostic> {
        if name.is_some() {
            return self.game(name);
        }
        self.content.scenario_game.clone().ok_or_else(|| {
            Diagnostic::error("no mod names a `scenario_game`").hint("choose a game")
        })
    }

    /// The game that `name` means or once meant, or with no name the default one.
    pub fn game(&self, name: Option<&str>) -> Result<Id, Diagnostic> {
        if let Some(name) = name {
            if let Some(renamed) = game_once_called(&self.content.defs, name) {
                return Ok(renamed.clone());
            }
            return self.content.defs.names().resolve("game", "", name);
        }
        self.content.default_game.clone().ok_or_else(|| {
            Diagnostic::error("no mod names a `default_game`").hint("choose a game with --game")
        })
    }
}
