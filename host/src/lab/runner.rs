//! Plays a game by a pilot's orders.

use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Game, Played};
use crate::journal::{Command, Script};
use crate::player::{Order, Pilot, idling};
use crate::rules::explain;
use crate::world::World;
use shiver_sdk::{Action, Id};
use std::collections::VecDeque;

/// How long to play, unless the run ends first.
#[derive(Debug, Clone, Copy)]
pub enum Length {
    /// So many turns. Once the pilot is done, the player idles.
    Turns(u32),
    UntilDone,
    /// Until the run has come as far as this turn and this count of choices.
    Reaching(u32, u32),
}

/// Plays, and shows `watch` the game after each command.
pub fn drive(
    game: &mut Game,
    pilot: &mut dyn Pilot,
    length: Length,
    mut watch: impl FnMut(&Game, &Played),
) -> Result<()> {
    let goal = match length {
        Length::Turns(turns) => (game.world().turn.saturating_add(turns), 0),
        Length::UntilDone => (u32::MAX, 0),
        Length::Reaching(turn, choices) => (turn, choices),
    };
    while (game.world().turn, game.world().encounters.choices) < goal && !game.world().is_over() {
        let (command, is_idle) = match (pilot.next(game), length) {
            (Order::Play(command), _) => (command, false),
            (Order::Done, Length::Turns(_) | Length::Reaching(..)) => (idling(game.world()), true),
            (Order::Done | Order::Exit, _) => break,
            (Order::Fail(problem), _) => return Err(problem.into()),
        };
        // What a mod's bot logged would be lost when the command gives the mods fresh memory.
        let logs = game.mods().take_logs();
        let mut played = game.execute(command.clone())?;
        played.logs.splice(..0, logs);
        watch(game, &played);
        if let (Some(refusal), true, None) =
            (&played.refusal, is_idle, &game.world().encounters.open)
        {
            let why = explain(game.world(), &Action::Wait, refusal);
            let message = format!("the player can only wait, and a mod does not allow that: {why}");
            return Err(Diagnostic::error(message).into());
        }
        pilot.played(game, &command, &played);
    }
    Ok(())
}

/// A pilot that first repeats a script's commands, and answers encounters with its choices.
pub struct Prompted {
    pub pilot: Box<dyn Pilot>,
    commands: VecDeque<Command>,
    choices: VecDeque<Id>,
    /// A choice that was not on offer, at which it stopped.
    pub mistake: Option<Diagnostic>,
}

impl Prompted {
    pub fn new(pilot: Box<dyn Pilot>, script: &Script) -> Self {
        let (commands, choices) = (script.commands.clone().into(), script.choices.clone().into());
        Self { pilot, commands, choices, mistake: None }
    }
}

impl Pilot for Prompted {
    fn next(&mut self, game: &Game) -> Order {
        if let Some(command) = self.commands.pop_front() {
            return Order::Play(command);
        }
        let is_asked = game.world().encounters.open.is_some();
        match self
            .choices
            .pop_front_if(|_| is_asked)
            .map(|choice| option_named(game.world(), &choice))
        {
            Some(Ok(option)) => Order::Play(Command::Choose(option)),
            Some(Err(mistake)) => {
                self.mistake = Some(mistake);
                Order::Exit
            }
            None => self.pilot.next(game),
        }
    }

    fn played(&mut self, game: &Game, command: &Command, played: &Played) {
        self.pilot.played(game, command, played);
    }
}

/// The available option of the open encounter that has this id or number.
pub fn option_named(world: &World, name: &str) -> Result<Id, Diagnostic> {
    let Some(meeting) = &world.encounters.open else {
        return Err(Diagnostic::error(format!("`{name}` cannot be chosen: the encounter is over"))
            .hint("leave it out"));
    };
    let numbered = || meeting.options.get(name.parse::<usize>().ok()?.checked_sub(1)?);
    let hint =
        crate::diagnostic::suggest(name, meeting.available().map(|it| &*it.id).collect::<Vec<_>>());
    let why = match meeting.options.iter().find(|offer| *offer.id == *name).or_else(numbered) {
        Some(offer) => match &offer.unavailable {
            None => return Ok(offer.id.clone()),
            Some(reason) => format!("is not available: {reason}"),
        },
        None => "is not on offer".into(),
    };
    let encounter = &meeting.trigger.encounter;
    Err(Diagnostic::error(format!("the option `{name}` of `{encounter}` {why}")).hint(hint))
}
