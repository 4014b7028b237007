//! The tactician, and the four bots that differ from it only in their taste.

use super::arena::work_the_lenses;
use super::choices::{choose, choose_what_to_hone};
use super::chores::do_chores;
use super::fighting::fight;
use super::safety::{dodge, survive};
use super::situation::Situation;
use super::taste::Taste;
use shiver_sdk::prelude::*;

fn play(turn: &Turn, taste: Taste) -> Action {
    let situation = Situation::new(turn, taste);
    for tactic in [work_the_lenses, dodge, survive, fight, do_chores] {
        if let Some(action) = tactic(&situation) {
            return action;
        }
    }
    Action::Wait
}

macro_rules! bot {
    ($(#[$doc:meta])* $name:ident, $build:expr) => {
        $(#[$doc])*
        pub struct $name;

        impl Bot for $name {
            fn on_bot_turn(turn: &Turn) -> Action {
                play(turn, Taste($build))
            }

            fn on_bot_choice(cx: &Context, encounter: &Id, options: &[Id]) -> Option<Id> {
                choose(cx, Taste($build), encounter, options)
            }

            fn on_bot_answer(cx: &Context, _: &Id, _: &Id, question: &Question) -> Option<Input> {
                choose_what_to_hone(cx, Taste($build), question)
            }
        }
    };
}

bot!(
    /// Takes whatever is best on its own.
    Tactician,
    None
);
bot!(Cutthroat, Some("knife"));
bot!(Whaler, Some("throwing"));
bot!(Firebug, Some("burning"));
bot!(Docker, Some("force"));
