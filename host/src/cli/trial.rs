//! One run with no screen, as `run` and `sim` both play it.

use crate::content::Settings;
use crate::diagnostic::Result;
use crate::disk::Disk;
use crate::game::{Game, Library, Played, Request, Setup};
use crate::journal::{Recording, Script};
use crate::lab::{Failed, Judge, Length, Prompted, Scenario, drive};
use crate::player::Bot;
use crate::scene::Typist;
use std::path::Path;

/// How many turns are played when nothing says.
pub const CAP: u32 = 1000;
const BOT_CAP: u32 = 20_000;

pub struct Trial<'a> {
    pub scenario: Option<&'a Scenario>,
    pub game: Option<&'a str>,
    pub settings: Settings,
    pub turns: Option<u32>,
    pub keys: Option<&'a str>,
    pub bot: Option<&'a str>,
}

impl Trial<'_> {
    pub fn open(&self, library: &Library, seed: Option<u64>, save: Option<&Path>) -> Result<Game> {
        // A misspelt bot must leave no save behind.
        self.bot.map(|name| Bot::named(name, &*library.mods)).transpose()?;
        let (scenario, settings) =
            (self.scenario.map(|it| it as &dyn Setup), self.settings.clone());
        Request { game: self.game, seed, fallback_seed: 0, save, scenario, settings }
            .open(library, &Disk)
    }

    /// The scenario as it is now written, from where the save began it.
    fn script(&self, game: &Game) -> Script {
        let saved = game.script().cloned().unwrap_or_default();
        let Script { first_turn, commands, .. } = saved.clone();
        self.scenario.map_or(saved, |scenario| Script { first_turn, commands, ..scenario.script() })
    }

    /// How long to play, if anything says.
    pub fn length(&self, game: &Game) -> Option<Length> {
        let script = self.script(game);
        let played = game.world().turn.saturating_sub(script.first_turn);
        let left =
            script.turns.filter(|_| self.keys.is_none()).map(|turns| turns.saturating_sub(played));
        let turns = self.turns.or(left).or(self.bot.map(|_| BOT_CAP)).map(Length::Turns);
        turns.or((self.keys.is_some() || is_scripted(&script)).then_some(Length::UntilDone))
    }

    /// Plays, shows `watch` what comes of each command, and returns the expectations that failed.
    pub fn play(
        &self,
        game: &mut Game,
        library: &Library,
        mut watch: impl FnMut(&Played),
    ) -> Result<Vec<Failed>> {
        let (script, length) = (self.script(game), self.length(game).unwrap_or(Length::Turns(CAP)));
        let expectations =
            self.scenario.map(|it| it.expectations(&game.world().defs)).transpose()?;
        let mut judge = Judge::new(expectations.unwrap_or_default(), script.first_turn);
        let mut pilot = match (self.keys, self.bot) {
            (Some(keys), _) => Prompted::new(Box::new(Typist::new(game, keys)), &Script::default()),
            (_, Some(bot)) => {
                Prompted::new(Box::new(Bot::named(bot, game.mods())?), &Script::default())
            }
            _ => following(&script, game, library)?,
        };
        judge.observe(game.world());
        drive(game, &mut pilot, length, |game, played| {
            watch(played);
            judge.observe(game.world());
        })?;
        pilot.mistake.map_or(Ok(judge.finish(game.world())), |mistake| Err(mistake.into()))
    }
}

fn is_scripted(script: &Script) -> bool {
    !(script.keys.0.is_empty() && script.choices.is_empty() && script.commands.is_empty())
}

/// A pilot that follows `script` from where `game` has got to.
fn following(script: &Script, game: &Game, library: &Library) -> Result<Prompted> {
    let keys = String::from_utf8_lossy(&script.keys.0);
    let (world, pilot) =
        (game.world(), |game: &Game| Prompted::new(Box::new(Typist::new(game, &keys)), script));
    let has_begun = world.turn > script.first_turn || world.encounters.choices > 0;
    let Some(save) =
        game.save_path().filter(|_| has_begun && is_scripted(script) && !world.is_over())
    else {
        return Ok(pilot(game));
    };
    // A key can take many turns or none, so the only way to find the place in a scenario's keys is
    // to type them again, at a copy of its start.
    let mut copy = Game::resume(
        library,
        Recording::open(&Disk, save, Some(script.first_turn))?,
        None,
        &Settings::new(),
    )?;
    let mut pilot = pilot(&copy);
    drive(
        &mut copy,
        &mut pilot,
        Length::Reaching(world.turn, world.encounters.choices),
        |_, _| {},
    )?;
    Ok(pilot)
}
