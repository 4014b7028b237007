//! Bots: programs that play, for `shiver run --bot` and `shiver sim`.

use super::{Context, Turn};
use crate::abi::{Choice, Host, Occasion, Reply, View};
use crate::{Action, Id};

/// Plays for the player, to measure a game's balance.
///
/// Every question, [`omniscient`](Context::omniscient) ones too, is answered from what the player
/// knows: remembered terrain, noticed items and the actors in sight. Stored state and flags read as
/// unset. Paths keep off hazards, as the player's own travel does.
///
/// A bot has no memory and can request no effect, so a run that is stopped and resumed goes on as
/// it would have.
///
/// ```
/// use shiver_sdk::prelude::*;
///
/// struct Rambler;
///
/// impl Bot for Rambler {
///     fn on_bot_turn(turn: &Turn) -> Action {
///         let fight = turn.nearest_enemy().map(|enemy| turn.attack_or_approach(enemy));
///         fight.or_else(|| turn.explore()).unwrap_or(Action::Wait)
///     }
/// }
/// ```
pub trait Bot {
    /// The player's next action. If it is refused, the player waits.
    fn on_bot_turn(turn: &Turn) -> Action;

    /// One of the ids of an encounter's available `options`. With `None`, the last is taken.
    #[expect(unused_variables, reason = "the names document the default method")]
    fn on_bot_choice(cx: &Context, encounter: &Id, options: &[Id]) -> Option<Id> {
        None
    }
}

pub(crate) fn run_bot<T: Bot>(view: View, host: &dyn Host) -> Reply {
    match Context::open(view, host) {
        (context, Occasion::BotTurn(perceived), _) => {
            let turn = Turn { context, perceived };
            let action = T::on_bot_turn(&turn);
            turn.context.close(Some(Choice::Action(action)), None)
        }
        (cx, Occasion::BotChoice(encounter, options), _) => {
            let option = T::on_bot_choice(&cx, &encounter, &options);
            cx.close(option.map(Choice::Option), None)
        }
        _ => Reply::default(),
    }
}
