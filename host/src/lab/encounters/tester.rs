//! Starts games in which a made-up player meets an encounter.

use crate::content::Settings;
use crate::diagnostic::Result;
use crate::disk::{Disk, names_for_users};
use crate::game::{Game, Library, Request};
use crate::lab::empty_room::EmptyRoom;
use crate::lab::find_choice;
use crate::rules::Opening;
use crate::world::EncounterTrigger;
use shiver_sdk::{Id, Rect};

const ROOM_SIZE: i32 = 11;

/// Puts a made-up player in the middle of an empty room, and opens encounters there.
pub struct EncounterTester<'a> {
    pub library: &'a Library,
    pub game: Option<&'a str>,
    pub settings: Settings,
    /// What the player has and is.
    pub opening: Opening,
}

impl EncounterTester<'_> {
    /// Starts a game with this player. `encounter` opens whether or not it is available.
    pub fn open(&self, encounter: Option<&Id>, seed: u64) -> Result<Game> {
        let bounds = Rect::new(0, 0, ROOM_SIZE, ROOM_SIZE);
        let mut opening = self.opening.clone();
        opening.layout.start = Some(bounds.centre());
        opening.encounter = encounter.map(|id| EncounterTrigger {
            encounter: id.clone(),
            is_forced: true,
            ..EncounterTrigger::default()
        });

        let room =
            EmptyRoom { game: self.library.scenario_game(self.game)?, room: bounds, opening };
        let request = Request {
            seed: Some(seed),
            scenario: Some(&room),
            settings: self.settings.clone(),
            ..Request::default()
        };
        request.open(self.library, &Disk)
    }

    /// Opens `encounter` and makes each of `choices`, as [`find_choice`] reads them.
    pub fn play(&self, encounter: &Id, choices: &[String], seed: u64) -> Result<Game> {
        let mut game = self.open(Some(encounter), seed)?;
        for choice in choices {
            game.execute(find_choice(game.world(), choice)?)?;
        }
        Ok(game)
    }

    /// The full id of the encounter that `name` means.
    pub fn resolve(&self, name: &str) -> Result<Id> {
        Ok(names_for_users(&self.library.content.defs).resolve("encounter", "", name)?)
    }

    /// A sentence that says that this player could not meet `encounter` in play, if that is so.
    pub fn why_unavailable(&self, encounter: &Id, seed: u64) -> Result<Option<String>> {
        if self.open(None, seed)?.is_available(encounter) {
            return Ok(None);
        }

        let mut why = format!("`{encounter}` is not available to this player");
        if let Some(def) = self.library.content.defs.encounters.get(encounter)
            && let Some(prereq) = &def.prereq
        {
            why += &format!("; its prereq is `{}`", prereq.source);
        }
        Ok(Some(why))
    }
}
