//! Draws scenes in a browser: a server for playing, and a file for watching. It has no game logic.

mod address;
mod export;
mod frame;
mod gate;
mod input;
mod page;
mod server;

pub use export::{Export, Verified};
pub use server::Server;
