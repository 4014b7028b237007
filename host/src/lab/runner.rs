//! Plays a game by a pilot's orders.

use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Game, Inside, Played};
use crate::player::{Order, Pilot};
use shiver_sdk::Action;

/// How long to play, unless the run ends first.
#[derive(Debug, Clone, Copy)]
pub enum Length {
    /// So many turns. Once the pilot is done, the player waits.
    Turns(u32),
    UntilDone,
}

/// Plays, and shows `watch` the game after each action.
pub fn drive(
    game: &mut Game,
    pilot: &mut dyn Pilot,
    length: Length,
    mut watch: impl FnMut(&Game, &Played),
) -> Result<()> {
    let last = match length {
        Length::Turns(turns) => game.world().turn.saturating_add(turns),
        Length::UntilDone => u32::MAX,
    };
    while game.world().turn < last && !game.world().is_over() {
        let (action, is_idle) = match (pilot.next(game), length) {
            (Order::Act(action), _) => (action, false),
            (Order::Done, Length::Turns(_)) => (Action::Wait, true),
            (Order::Done | Order::Exit, _) => break,
        };
        let played = game.play(action.clone())?;
        watch(game, &played);
        if let (Some(refusal), true) = (&played.refusal, is_idle) {
            let why = crate::rules::explain(game.world(), &action, refusal);
            return Err(Diagnostic::error(format!(
                "the keys have run out, and a mod does not let the player wait: {why}"
            ))
            .into());
        }
        pilot.played(game, &action, &played);
    }
    Ok(())
}
