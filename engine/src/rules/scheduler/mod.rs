//! The order of a turn: the player, every monster that is due, and then the turn's end.

mod monster_queue;
mod monsters;
mod turn;
mod turn_end;

pub use turn::{pass_turn, play_turn};
