//! Opens and plays one run with no screen, for `shiver run`, `shiver sim` and `shiver mod test`.

use super::expect::{ExpectationChecker, FailedExpectation};
use super::runner::{PlayLength, RunProgress, ScriptedPlayer, drive};
use super::scenario::{CommandList, Scenario};
use crate::content::Settings;
use crate::diagnostic::Result;
use crate::disk::{Disk, ProfileFile};
use crate::game::{Game, Library, Played, Request, Setup};
use crate::journal::{Recording, Script};
use crate::player::{Bot, CommandSource};
use crate::profile::{Profile, ProfileSource};
use crate::scene::TypedKeys;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::Mutex;

/// How many turns are played when neither a flag nor a scenario says.
pub const DEFAULT_TURNS: u32 = 1000;
const DEFAULT_BOT_TURNS: u32 = 20_000;

/// What to play, who plays it, and for how long. `turns`, `keys` and `bot` override the scenario.
#[derive(Default)]
pub struct RunPlan<'a> {
    pub scenario: Option<&'a Scenario>,
    pub game: Option<&'a str>,
    pub settings: Settings,
    pub turns: Option<u32>,
    pub keys: Option<&'a str>,
    pub bot: Option<&'a str>,
    /// The profile that each run starts from, unless there is a `profile_file`.
    pub profile: Profile,
    /// The file of a profile that each run reads and writes.
    pub profile_file: Option<&'a Path>,
    /// What the runs so far have shown to have no effect in the scenario, each thing once.
    pub warnings: Mutex<BTreeSet<String>>,
}

impl RunPlan<'_> {
    pub fn open(&self, library: &Library, seed: Option<u64>, save: Option<&Path>) -> Result<Game> {
        // The bot is looked up first, so that a misspelt name leaves no save behind.
        if let Some(name) = self.bot {
            Bot::named(name, &*library.mods)?;
        }

        let profile = match self.profile_file {
            Some(path) => ProfileSource::Stored(Rc::new(ProfileFile(path.into()))),
            None => ProfileSource::Given(self.profile.clone()),
        };
        let request = Request {
            profile,
            game: self.game,
            seed,
            fallback_seed: 0,
            save,
            scenario: self.scenario.map(|scenario| scenario as &dyn Setup),
            settings: self.settings.clone(),
        };
        request.open(library, &Disk)
    }

    /// How long to play `game`, if a flag or its scenario says.
    pub fn length(&self, game: &Game) -> Option<PlayLength> {
        if let Some(turns) = self.turns {
            return Some(PlayLength::Turns(turns));
        }

        let script = self.script(game);
        if self.keys.is_none()
            && let Some(turns) = script.turns
        {
            let already_played = game.world().turn.saturating_sub(script.first_turn);
            return Some(PlayLength::Turns(turns.saturating_sub(already_played)));
        }
        if self.bot.is_some() {
            return Some(PlayLength::Turns(DEFAULT_BOT_TURNS));
        }
        if self.keys.is_some() || has_input(&script) {
            return Some(PlayLength::UntilDone);
        }
        None
    }

    /// Plays `game`, calls `after_command` after each command, and returns the expectations that
    /// failed.
    pub fn play(
        &self,
        game: &mut Game,
        library: &Library,
        mut after_command: impl FnMut(&Played),
    ) -> Result<Vec<FailedExpectation>> {
        let script = self.script(game);
        let length = self.length(game).unwrap_or(PlayLength::Turns(DEFAULT_TURNS));
        let expectations = match self.scenario {
            Some(scenario) => scenario.expectations(&game.world().defs)?,
            None => Vec::new(),
        };
        let mut checker = ExpectationChecker::new(expectations, script.first_turn);
        let mut source = self.command_source(&script, game, library)?;

        checker.observe(game.world());
        drive(game, &mut source, length, |game, played| {
            after_command(played);
            checker.observe(game.world());
        })?;

        if let Ok(mut warnings) = self.warnings.lock() {
            let new_warnings = [source.warnings(), checker.warnings()].concat();
            warnings.extend(new_warnings.iter().map(ToString::to_string));
        }
        if let Some(problem) = source.choice_error {
            return Err(problem.into());
        }
        Ok(checker.finish(game.world()))
    }

    /// Plays a new run on each of `seeds`, and stops at the first whose expectations fail. Each run
    /// replaces `game`, which is therefore left as the last one played.
    pub fn play_seeds_until_failure(
        &self,
        game: &mut Game,
        library: &Library,
        seeds: impl Iterator<Item = u64>,
    ) -> Result<Vec<FailedExpectation>> {
        for seed in seeds {
            *game = self.open(library, Some(seed), None)?;
            let failed = self.play(game, library, |_| {})?;
            if !failed.is_empty() {
                return Ok(failed);
            }
        }
        Ok(Vec::new())
    }

    /// The warnings of the runs that have been played since this was last called.
    pub fn take_warnings(&self) -> BTreeSet<String> {
        self.warnings.lock().map(|mut warnings| std::mem::take(&mut *warnings)).unwrap_or_default()
    }

    /// The scenario's script as its file is now written, but starting where the save started it.
    fn script(&self, game: &Game) -> Script {
        let saved = game.script().cloned().unwrap_or_default();
        let Some(scenario) = self.scenario else { return saved };
        Script { first_turn: saved.first_turn, commands: saved.commands, ..scenario.script() }
    }

    fn command_source(
        &self,
        script: &Script,
        game: &Game,
        library: &Library,
    ) -> Result<ScriptedPlayer> {
        if let Some(keys) = self.keys {
            return Ok(ScriptedPlayer::new(
                Box::new(TypedKeys::new(game, keys)),
                &Script::default(),
            ));
        }
        if let Some(name) = self.bot {
            let bot = Bot::named(name, game.mods())?;
            return Ok(ScriptedPlayer::new(Box::new(bot), &Script::default()));
        }
        resume_script(script, game, library)
    }
}

/// Whether `script` gives the player anything to do.
fn has_input(script: &Script) -> bool {
    !script.keys.0.is_empty()
        || !script.choices.is_empty()
        || !script.commands.is_empty()
        || !script.written_commands.is_empty()
}

/// A source of commands that follows `script` from its beginning.
fn start_script(script: &Script, game: &Game) -> ScriptedPlayer {
    if !script.written_commands.is_empty() {
        let list = CommandList::new(&script.written_commands, &game.world().defs);
        return ScriptedPlayer::new(Box::new(list), script);
    }
    let keys = String::from_utf8_lossy(&script.keys.0);
    ScriptedPlayer::new(Box::new(TypedKeys::new(game, &keys)), script)
}

/// A source of commands that follows `script` from the point that `game` has reached.
fn resume_script(script: &Script, game: &Game, library: &Library) -> Result<ScriptedPlayer> {
    let world = game.world();
    let has_begun = world.turn > script.first_turn || world.encounters.choices > 0;
    let is_partway = has_begun && has_input(script) && !world.is_over();
    let save = match game.save_path() {
        Some(save) if is_partway => save,
        _ => return Ok(start_script(script, game)),
    };

    // A key can take many turns or none, so the only way to find the place in a scenario's keys is
    // to type them again, into a copy of the game as it started.
    let start = Recording::open(&Disk, save, Some(script.first_turn))?;
    let mut copy = Game::resume(library, start, None, &Settings::new())?;
    let mut source = start_script(script, &copy);
    drive(&mut copy, &mut source, PlayLength::UntilReached(RunProgress::of(world)), |_, _| {})?;
    Ok(source)
}
