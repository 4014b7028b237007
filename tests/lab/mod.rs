//! Testing mods against recorded games: verify, capture, seeking, sim and the arena.

mod arena;
mod bots;
mod fuel;
mod mod_test;
mod mutants;
mod outcomes;
pub mod seeking;
mod sentences;
mod sim;
mod story;
mod verify;
