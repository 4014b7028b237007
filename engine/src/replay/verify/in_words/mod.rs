//! Tells what was decided in whole sentences, with the names that the game uses.
//!
//! `wording` names actors, items and cells. `actions` and `effects` make phrases of those names,
//! such as "attack the rat #3", and `sentences` joins the phrases.

mod actions;
mod effects;
mod overrides;
mod sentences;
mod wording;

pub use sentences::{
    describe_action, describe_benched, describe_console_command, describe_fault, describe_refusal,
    describe_reply, describe_thought,
};
pub use wording::{Wording, cells};
