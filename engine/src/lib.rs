//! The part of Shiver that knows no platform: content, the world, the rules, recordings, the
//! player's side and the screens.
//!
//! It has no file system, clock, thread, terminal or WebAssembly engine. A platform supplies those
//! through these traits:
//!
//! | Trait | What it gives the engine |
//! |---|---|
//! | [`sandbox::Runtime`] | A WebAssembly engine, for mods' code |
//! | [`profile::ProfileStore`] | A place for what outlasts a run |
//! | [`storage::Storage`] | A place for recordings |
//! | [`scene::Session`] | The player's saves, settings and installed mods, and the time |
//!
//! Nothing in this crate is promised to stay as it is. Programs use the `shiver` crate.

// The standard library's ways to reach a platform are listed in `clippy.toml`.
#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

pub mod browser;
pub mod content;
pub mod diagnostic;
pub mod game;
pub mod journal;
pub mod player;
pub mod profile;
pub mod replay;
pub mod rules;
pub mod sandbox;
pub mod scene;
pub mod storage;
pub mod words;
pub mod world;

// A guest trusts the bytes that it decodes. The engine decodes mods' bytes, also when built for
// wasm32.
const _: () = assert!(!shiver_sdk::wire::IS_GUEST);
