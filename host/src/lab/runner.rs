//! Plays a game with the commands that a source gives.

use super::choices::find_choice;
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Game, Played};
use crate::journal::{Command, Script};
use crate::player::{CommandSource, NextCommand, idle_command};
use crate::rules::explain;
use crate::world::World;
use shiver_sdk::{Action, Text};
use std::collections::VecDeque;

/// How long to play, unless the run ends first.
#[derive(Debug, Clone, Copy)]
pub enum PlayLength {
    /// Play this many turns. Once the source is done, the player idles.
    Turns(u32),
    /// Play until the source is done.
    UntilDone,
    /// Play until the run has come this far. Once the source is done, the player idles.
    UntilReached(RunProgress),
}

/// How far a run has come. A choice in an encounter takes no turn, so the turn alone cannot say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunProgress {
    turn: u32,
    choices: u32,
}

impl RunProgress {
    pub fn of(world: &World) -> Self {
        Self { turn: world.turn, choices: world.encounters.choices }
    }

    fn at_turn(turn: u32) -> Self {
        Self { turn, choices: 0 }
    }
}

/// Lets `source` play `game`, and calls `after_command` after each command.
pub fn drive(
    game: &mut Game,
    source: &mut dyn CommandSource,
    length: PlayLength,
    mut after_command: impl FnMut(&Game, &Played),
) -> Result<()> {
    let goal = match length {
        PlayLength::Turns(turns) => RunProgress::at_turn(game.world().turn.saturating_add(turns)),
        PlayLength::UntilDone => RunProgress::at_turn(u32::MAX),
        PlayLength::UntilReached(progress) => progress,
    };

    while RunProgress::of(game.world()) < goal && !game.world().is_over() {
        let next = source.next(game);
        let is_pilot_done = matches!(next, NextCommand::Done);
        let command = match next {
            NextCommand::Play(command) => command,
            NextCommand::Done if matches!(length, PlayLength::UntilDone) => break,
            NextCommand::Done => idle_command(game.world()),
            NextCommand::Exit => break,
            NextCommand::Fail(problem) => return Err(problem.into()),
        };

        // What a mod's bot logged would be lost when the command gives the mods fresh memory.
        let bot_logs = game.mods().take_logs();
        let mut played = game.execute(command.clone())?;
        played.logs.splice(..0, bot_logs);
        after_command(game, &played);

        // If even idling is refused, no turn would ever pass.
        if is_pilot_done
            && game.world().encounters.open.is_none()
            && let Some(refusal) = &played.refusal
        {
            let why = explain(game.world(), &Action::Wait, refusal);
            let message = format!("the player can only wait, and a mod does not allow that: {why}");
            return Err(Diagnostic::error(message).into());
        }
        source.played(game, &command, &played);
    }
    Ok(())
}

/// A source of commands that first repeats a script's commands, and answers encounters with the
/// script's choices. It leaves everything else to another source.
pub struct ScriptedPlayer {
    fallback: Box<dyn CommandSource>,
    commands: VecDeque<Command>,
    choices: VecDeque<Text>,
    /// The error for a choice that was not on offer, if the source stopped at one.
    pub choice_error: Option<Diagnostic>,
}

impl ScriptedPlayer {
    pub fn new(fallback: Box<dyn CommandSource>, script: &Script) -> Self {
        Self {
            fallback,
            commands: script.commands.clone().into(),
            choices: script.choices.clone().into(),
            choice_error: None,
        }
    }
}

impl CommandSource for ScriptedPlayer {
    fn next(&mut self, game: &Game) -> NextCommand {
        if let Some(command) = self.commands.pop_front() {
            return NextCommand::Play(command);
        }
        if game.world().encounters.open.is_some()
            && let Some(choice) = self.choices.pop_front()
        {
            return match find_choice(game.world(), &choice) {
                Ok(command) => NextCommand::Play(command),
                Err(problem) => {
                    self.choice_error = Some(problem);
                    NextCommand::Exit
                }
            };
        }
        self.fallback.next(game)
    }

    fn played(&mut self, game: &Game, command: &Command, played: &Played) {
        self.fallback.played(game, command, played);
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.fallback.warnings()
    }
}
