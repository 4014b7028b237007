//! Bots: programs that play, for `shiver run --bot` and `shiver sim`.

use super::context::{Context, HookInput};
use super::monster::Turn;
use crate::abi::{Choice, Host, Occasion, Reply, View};
use crate::{Action, Id, Input, Question};

/// Plays for the player, to measure a game's balance.
///
/// Every question, [`omniscient`](Context::omniscient) ones too, is answered from what the player
/// knows: remembered terrain, noticed items and the actors in sight. Stored state and flags read as
/// unset. A thing that the player has not learnt has an empty `kind`. Paths keep off hazards, as the player's own travel does.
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
///         if let Some(enemy) = turn.nearest_enemy() {
///             return turn.attack_or_approach(enemy);
///         }
///         turn.explore().unwrap_or(Action::Wait)
///     }
/// }
/// ```
pub trait Bot {
    /// Chooses the player's next action. If the action is refused, the player waits.
    fn on_bot_turn(turn: &Turn) -> Action;

    /// Chooses one of `options`, which are the ids of the available options of `encounter`. If this
    /// returns `None`, the last option is taken.
    #[expect(unused_variables, reason = "the names document the default method")]
    fn on_bot_choice(cx: &Context, encounter: &Id, options: &[Id]) -> Option<Id> {
        None
    }

    /// Answers the `question` of the `option` that it has chosen. If this returns `None`, the answer
    /// is the first item, the player's own cell, north, the least number or no text.
    #[expect(unused_variables, reason = "the names document the default method")]
    fn on_bot_answer(
        cx: &Context,
        encounter: &Id,
        option: &Id,
        question: &Question,
    ) -> Option<Input> {
        None
    }
}

pub(super) fn run_bot<T: Bot>(view: View, host: &dyn Host) -> Reply {
    let HookInput { context, occasion, .. } = HookInput::new(view, host);
    match occasion {
        Occasion::BotTurn(perception) => {
            let turn = Turn::new(context, perception);
            let action = T::on_bot_turn(&turn);
            turn.context.into_reply(Some(Choice::Action(action)), None)
        }
        Occasion::BotChoice(encounter, options) => {
            let option = T::on_bot_choice(&context, &encounter, &options);
            context.into_reply(option.map(Choice::Option), None)
        }
        Occasion::BotAnswer(encounter, option, question) => {
            let answer = T::on_bot_answer(&context, &encounter, &option, &question);
            context.into_reply(answer.map(Choice::Input), None)
        }
        // The other occasions are for other roles.
        _ => Reply::default(),
    }
}
