//! Finds data that loads, but has no effect in play or less than its writer would expect.
//!
//! What is surely a mistake is a warning. What may well be intended is a note.

mod checked_mod;
mod commands;
mod essentials;
mod find;
mod inventories;
mod level_keys;
mod mentions;
mod meters;
mod reach;
mod unspawned;
mod vaults;

pub(super) use find::find_unused_data;
