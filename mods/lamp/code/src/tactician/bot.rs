//! The bot's two hooks: which tactic gets the turn, and which option it takes in an encounter.

use super::chores::do_chores;
use super::fighting::fight;
use super::safety::{dodge, survive};
use super::situation::Situation;
use shiver_sdk::prelude::*;

/// The options that it takes when it can, the best first. Otherwise it takes the last on offer.
const PREFERRED_OPTIONS: [&str; 12] = [
    "lamp_hardened",
    "lamp_strong",
    "lamp_tough",
    "lamp_dogged",
    "lamp_nimble",
    "lamp_keen",
    "lamp_bully",
    "lamp_hale",
    "lamp_deadeye",
    "stand",
    "give",
    "pennies",
];

pub struct Tactician;

impl Bot for Tactician {
    fn on_bot_turn(turn: &Turn) -> Action {
        let situation = Situation::new(turn);
        for tactic in [survive, dodge, fight, do_chores] {
            if let Some(action) = tactic(&situation) {
                return action;
            }
        }
        Action::Wait
    }

    fn on_bot_choice(_: &Context, _: &Id, options: &[Id]) -> Option<Id> {
        for preferred in PREFERRED_OPTIONS {
            for option in options {
                if &**option == preferred {
                    return Some(option.clone());
                }
            }
        }
        None
    }
}
