//! Testing mods against recorded games: verify, capture, seeking, sim and the arena.

mod arena;
mod bots;
pub mod seeking;
mod sim;
mod story;
mod verify;
